#include "serve/names.h"

#include "base/error.h"
#include "base/utf8.h"

#include <sha2.h>
#include <utf8proc.h>

#include <stdlib.h>
#include <string.h>

#define BLANK_BRAILLE 0x2800

/* Under each Latin letter, those that look like it as a capital or as a small letter: digits, Cyrillic and Greek. */
static const char *const look_alikes[] = {"aаα", "bвβ",  "cсϲ", "dԁ", "eеε", "hнһη", "jј", "kкκ", "li1|ıіӏι", "mмμ",
                                          "nν",  "o0оο", "pрρ", "qԛ", "sѕ",  "tтτ",  "wԝ", "xхχ", "yуүυ",     "zζ"};

static bool shows_nothing(uint32_t code) {
    const utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF || code == BLANK_BRAILLE;
}

static const char *latin_for(const char *letter) {
    for (size_t i = 0; i < BRIO_COUNT(look_alikes); i++) {
        if (strstr(look_alikes[i], letter)) return look_alikes[i];
    }
    return NULL;
}

static char *map(const char *text, int options) {
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped, (utf8proc_option_t)(options | UTF8PROC_NULLTERM));
    return (char *)mapped;
}

/* It is decomposed, so that a Cyrillic ё meets a Latin ë. */
static brio_result find_likeness(checked_name *name, brio_error *error) {
    char *folded = map(name->text, UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    if (!folded) return BRIO_NO_MEMORY(error);
    SHA2_CTX hash;
    SHA256Init(&hash);
    bool shows = false;
    for (const char *at = folded; *at;) {
        uint32_t code;
        char letter[BRIO_UTF8_MAX + 1] = {0};
        const size_t length = brio_utf8_decode(at, BRIO_UTF8_MAX, &code);
        memcpy(letter, at, length);
        at += length;
        if (shows_nothing(code)) continue;
        const char *latin = latin_for(letter);
        SHA256Update(&hash, (const uint8_t *)(latin ? latin : letter), latin ? 1 : length);
        shows = true;
    }
    free(folded);
    SHA256End(&hash, name->likeness);
    return shows ? BRIO_OK : BRIO_INVALID(error, "the name is empty");
}

static brio_result trim(const char *text, checked_name *out, brio_error *error) {
    size_t length = 0, count = 0;
    text += strspn(text, " ");
    size_t size = strlen(text);
    while (size > 0 && text[size - 1] == ' ') size--;
    for (size_t at = 0; at < size; at += length) {
        uint32_t code;
        length = brio_utf8_decode(text + at, size - at, &code);
        if (code < ' ' || code == 0x2028 || code == 0x2029 || !brio_utf8_plain_length(text + at, size - at))
            return BRIO_INVALID(error, "a name cannot have control characters");
        if (++count > MAX_NAME) return BRIO_INVALID(error, "a name can have %d characters at most", MAX_NAME);
    }
    memcpy(out->text, text, size);
    out->text[size] = '\0';
    return BRIO_OK;
}

brio_result name_check(const char *typed, checked_name *out, brio_error *error) {
    char *composed = map(typed, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    if (!composed) return BRIO_INVALID(error, "a name must be UTF-8 text");
    brio_result result = trim(composed, out, error);
    free(composed);
    return result == BRIO_OK ? find_likeness(out, error) : result;
}

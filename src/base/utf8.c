#include "base/utf8.h"

#include "base/error.h"

#include <string.h>

/* The length that a first byte announces; 0 if no character can start with it. */
static size_t announced_length(uint8_t first) {
    return first < 0x80 ? 1 : first < 0xc0 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf8 ? 4 : 0;
}

size_t brio_utf8_decode(const char *text, size_t size, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = (uint8_t)text[0];
    size_t length = announced_length((uint8_t)text[0]);
    if (length <= 1) return length;
    if (length > size) return 0;
    uint32_t decoded = *code & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!brio_utf8_is_continuation(text[i])) return 0;
        decoded = decoded << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    if (decoded < smallest[length] || decoded > 0x10ffff || (decoded >= 0xd800 && decoded <= 0xdfff)) return 0;
    *code = decoded;
    return length;
}

size_t brio_utf8_unfinished(const char *text, size_t size) {
    for (size_t back = 1; back < BRIO_UTF8_MAX && back <= size; back++) {
        if (brio_utf8_is_continuation(text[size - back])) continue;
        return announced_length((uint8_t)text[size - back]) > back ? back : 0;
    }
    return 0;
}

/* The bytes before the first malformed character, or before the NUL. */
static size_t valid_length(const char *string) {
    size_t at = 0;
    while (string[at]) {
        uint32_t code;
        size_t length = brio_utf8_decode(string + at, BRIO_UTF8_MAX, &code);
        if (length == 0) break;
        at += length;
    }
    return at;
}

bool brio_is_utf8(const char *string) {
    return !string[valid_length(string)];
}

brio_result brio_check_utf8(const char *name, const char *string, brio_error *error) {
    size_t at = valid_length(string);
    if (!string[at]) return BRIO_OK;
    return BRIO_INVALID(error, "%s is not UTF-8 (byte %zu is 0x%02X); save the file that holds it as UTF-8", name,
                        at + 1, (uint8_t)string[at]);
}

void brio_utf8_repair(char *string) {
    for (string += valid_length(string); *string; string += valid_length(string)) *string = '?';
}

void brio_utf8_drop_unfinished(char *string) {
    size_t length = strlen(string);
    string[length - brio_utf8_unfinished(string, length)] = '\0';
}

size_t brio_utf8_plain_length(const char *text, size_t size) {
    uint32_t code;
    size_t length = brio_utf8_decode(text, size, &code);
    bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) || reorders ? 0 : length;
}

/* Text from users and their files: its encoding, its numbers and its extensions. */
#ifndef BRIO_SCENE_TEXT_H
#define BRIO_SCENE_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* In either case. `extension` includes its dot. */
static inline bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Both scanners step over one number and the character `after`, which may be the text's end. They look at the
 * characters first because the C library would also take leading spaces, hexadecimal, "inf" and "nan". */
static inline bool scan_number(const char **text, char after, double low, double high, double *out) {
    size_t length = strspn(*text, "+-.0123456789eE");
    char *end;
    *out = strtod(*text, &end);
    if (length == 0 || end != *text + length || *end != after) return false;
    *text = end + 1;
    return *out >= low && *out <= high;
}

static inline bool scan_whole(const char **text, char after, int64_t low, int64_t high, int64_t *out) {
    size_t length = strspn(*text, "+-0123456789");
    char *end;
    *out = strtoll(*text, &end, 10); /* an overflow saturates, and so is out of range */
    if (length == 0 || end != *text + length || *end != after) return false;
    *text = end + 1;
    return *out >= low && *out <= high;
}

/* Of the UTF-8 character that starts there; 0 if none does. */
static inline size_t character_length(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = *at < 0x80 ? 1 : *at < 0xc0 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf8 ? 4 : 0;
    uint32_t code = *at & (0xffU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    return code < lowest[length] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : length;
}

static inline bool is_utf8(const char *text) {
    for (size_t length; *text; text += length) {
        length = character_length(text);
        if (length == 0) return false;
    }
    return true;
}

/* Puts a question mark for each byte that is no part of a character. */
static inline void mend_utf8(char *text) {
    while (*text) {
        if (character_length(text) == 0) *text = '?';
        text += character_length(text);
    }
}

/* Drops the last character if a cut has left only a part of it. */
static inline void mend_cut(char *text) {
    size_t start = strlen(text);
    while (start > 0 && (text[start - 1] & 0xc0) == 0x80) start--;
    if (start > 0 && character_length(text + start - 1) == 0) text[start - 1] = '\0';
}

#endif

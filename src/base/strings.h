/* Prefixes, extensions and numbers in text from users and their files. */
#ifndef BRIO_BASE_STRINGS_H
#define BRIO_BASE_STRINGS_H

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

static inline bool brio_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* In any letter case. `extension` includes its dot. */
static inline bool brio_has_extension(const char *name, const char *extension) {
    const char *rest = strrchr(name, '.');
    return rest && brio_scan_word(&rest, extension) && !*rest;
}

/* Both parsers step over one number and the character `after`, which may be the text's end. They look at the
 * characters first because the C library would also take leading spaces, hexadecimal, "inf" and "nan". */
static inline bool brio_parse_number(const char **text, char after, double low, double high, double *out) {
    size_t length = strspn(*text, "+-.0123456789eE");
    char *end;
    *out = strtod(*text, &end);
    if (length == 0 || end != *text + length || *end != after) return false;
    *text = end + 1;
    return *out >= low && *out <= high;
}

static inline bool brio_parse_integer(const char **text, char after, int64_t low, int64_t high, int64_t *out) {
    size_t length = strspn(*text, "+-0123456789");
    char *end;
    *out = strtoll(*text, &end, 10); /* an overflow saturates, and so is out of range */
    if (length == 0 || end != *text + length || *end != after) return false;
    *text = end + 1;
    return *out >= low && *out <= high;
}

#endif

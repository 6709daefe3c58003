#include "base/utf8.h"

#include "base/error.h"

/* The length of the character at `at`, or 0 if it is malformed, overlong, a surrogate, or past U+10FFFF. */
static size_t character_length(const uint8_t *at) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (at[0] < 0x80) return 1;
    if (at[0] < 0xc0 || at[0] >= 0xf8) return 0;
    size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    return code < smallest[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? 0 : length;
}

brio_result brio_check_utf8(const char *name, const char *string, brio_error *error) {
    const uint8_t *bytes = (const uint8_t *)string;
    for (size_t at = 0, length; bytes[at]; at += length) {
        length = character_length(bytes + at);
        if (length == 0) {
            return BRIO_INVALID(error, "%s is not UTF-8 (byte %zu is 0x%02X); save the file that holds it as UTF-8",
                                name, at + 1, bytes[at]);
        }
    }
    return BRIO_OK;
}

#include "base/utf16.h"

#include "base/utf8.h"

#include <string.h>

bool brio_is_utf16(const char *text, size_t size) {
    return size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0);
}

static uint32_t unit_at(const char *text, size_t at) {
    const size_t high = text[0] == '\xfe' ? 0 : 1;
    return (uint32_t)(uint8_t)text[at + high] << 8 | (uint8_t)text[at + 1 - high];
}

size_t brio_utf16_to_utf8(const char *text, size_t size, char *out) {
    size_t length = 0;
    for (size_t at = 2; at + 2 <= size; at += 2) {
        uint32_t code = unit_at(text, at);
        if (code >> 10 == 0xd800 >> 10 && at + 4 <= size && unit_at(text, at + 2) >> 10 == 0xdc00 >> 10) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(text, at) & 0x3ff));
        }
        length += brio_utf8_encode(code >> 11 == 0xd800 >> 11 ? 0xfffd : code, out + length);
    }
    return length;
}

/* Text that a byte order mark declares to be UTF-16, as Windows saves "Unicode". Not every target has iconv. */
#ifndef BRIO_BASE_UTF16_H
#define BRIO_BASE_UTF16_H

#include <brio/base.h>

bool brio_is_utf16(const char *text, size_t size);

/* Writes such a text as UTF-8 without a NUL, and returns its length, which is at most 3 / 2 of `size`. Half a
 * character becomes U+FFFD. */
size_t brio_utf16_to_utf8(const char *text, size_t size, char *out);

#endif

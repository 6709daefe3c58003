/* Decoding, checking and repairing UTF-8. */
#ifndef BRIO_BASE_UTF8_H
#define BRIO_BASE_UTF8_H

#include <brio/base.h>

#define BRIO_BYTE_ORDER_MARK "\xef\xbb\xbf"
enum { BRIO_UTF8_MAX = 4 }; /* bytes in a character */

static inline bool brio_utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Decodes the first character of `text`, reading at most `size` bytes (1 or more) and none past a NUL. Returns its
 * length, or 0 if it is malformed, cut short, overlong, a surrogate or past U+10FFFF; *code is then the first byte. */
size_t brio_utf8_decode(const char *text, size_t size, uint32_t *code);

/* The same length; or 0 for a character that a terminal would obey: a control other than tab and newline, or a mark
 * that reorders text. */
size_t brio_utf8_plain_length(const char *text, size_t size);

/* Writes a code point up to U+10FFFF, without a NUL, and returns its length. */
static inline size_t brio_utf8_encode(uint32_t code, char out[BRIO_UTF8_MAX]) {
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(length > 1 ? (0xff00U >> length & 0xff) | code : code);
    return length;
}

/* How many of the last bytes of `text` start a character without finishing it. */
size_t brio_utf8_unfinished(const char *text, size_t size);

bool brio_is_utf8(const char *string);
/* Fails, naming the first bad byte, unless `string` is well-formed UTF-8. */
brio_result brio_check_utf8(const char *name, const char *string, brio_error *error);

/* Replaces each byte that is not part of a character with a question mark. */
void brio_utf8_repair(char *string);
/* Drops the last character if truncation has left only a part of it. */
void brio_utf8_drop_unfinished(char *string);

#endif

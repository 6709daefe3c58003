/* Bytes that a file holds as base64, or compressed. */
#ifndef BRIO_ASSETS_FILES_ENCODING_H
#define BRIO_ASSETS_FILES_ENCODING_H

#include <brio/base.h>

/* All zero is empty. Free `bytes` to release it, after a failure too. */
typedef struct brio_bytes {
    uint8_t *bytes;
    size_t size, capacity;
} brio_bytes;

#define BRIO_BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* `out` must be empty. */
brio_result brio_decode_base64(const char *text, const brio_allocator *allocator, brio_bytes *out, brio_error *error);
/* Whether they start as gzip or zlib does. */
bool brio_is_deflated(const uint8_t *bytes, size_t size);
/* Replaces the data by what it inflates to, which may be `limit` bytes long, and has a zero byte after it. */
brio_result brio_inflate(brio_bytes *data, size_t limit, const brio_allocator *allocator, brio_error *error);

#endif

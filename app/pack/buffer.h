/* Bytes that grow. A lack of memory is remembered, so that a writer checks once, at its end. */
#ifndef APP_PACK_BUFFER_H
#define APP_PACK_BUFFER_H

#include "base/error.h"

typedef struct buffer {
    char *bytes; /* followed by a zero, once anything has been added */
    size_t size, capacity;
    bool failed;
} buffer;

/* Returns the new bytes, which are not yet set, or NULL. */
void *buffer_extend(buffer *self, size_t size);
void buffer_add(buffer *self, const void *bytes, size_t size);
void buffer_add_text(buffer *self, const char *text);
void buffer_add_number(buffer *self, uint32_t number, size_t size, bool big_endian);
void buffer_add_format(buffer *self, const char *format, ...) BRIO_PRINTF(2);
void buffer_add_zeros(buffer *self, size_t size);
/* Adds zeros until its size is a multiple of `unit`. */
void buffer_align(buffer *self, size_t unit);
void buffer_add_base64(buffer *self, const void *bytes, size_t size);
/* Decodes up to the first character that is neither base64 nor a space, and returns that. */
const char *buffer_add_from_base64(buffer *self, const char *text);
void buffer_add_gzip(buffer *self, const buffer *plain);
/* False unless it is whole gzip or zlib data that gives at most `limit` bytes. */
bool buffer_add_inflated(buffer *self, const buffer *packed, size_t limit);

brio_result buffer_check(const buffer *self, brio_error *error);
void buffer_release(buffer *self);
/* Releases what *self held, and leaves *other empty. */
void buffer_take(buffer *self, buffer *other);

/* At a byte's offset. Numbers are little-endian; one that lies past the end reads as 0, and is not set. */
uint32_t buffer_number(const buffer *self, size_t offset, size_t size);
void buffer_set_number(buffer *self, size_t offset, uint32_t number, size_t size);
bool buffer_has(const buffer *self, size_t offset, const char *text);

#endif

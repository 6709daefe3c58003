#ifndef BRIO_ASSETS_FILE_H
#define BRIO_ASSETS_FILE_H

#include <brio/base.h>

/* Reads a whole file, which must not be empty, into memory that the caller frees. A message gives the cause alone. */
brio_result brio_read_file(const char *path, const brio_allocator *allocator, uint8_t **bytes, size_t *size,
                           brio_error *error);
/* Reads no more than its first `capacity` bytes, though *size is that of the whole. */
brio_result brio_peek_file(const char *path, uint8_t *start, size_t capacity, size_t *size, brio_error *error);

#endif

/* PNG files, put together chunk by chunk. */
#ifndef TESTS_PNG_BUILDER_H
#define TESTS_PNG_BUILDER_H

#include <stddef.h>
#include <stdint.h>

typedef struct png_file {
    uint8_t bytes[1 << 15];
    size_t size;
} png_file;

/* The four bytes of a number, for a list of bytes. */
#define BIG(number) (uint8_t)((number) >> 24), (uint8_t)((number) >> 16), (uint8_t)((number) >> 8), (uint8_t)(number)
#define add_bytes(file, type, ...)                                                                                     \
    add_chunk(file, type, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

png_file begin_png(int width, int height, int depth, int color_type);
void add_chunk(png_file *file, const char *type, const void *data, size_t size);
/* The chunk is the `prefix`, and then the deflated data. */
void add_deflated(png_file *file, const char *type, const void *prefix, size_t prefix_size, const void *data,
                  size_t size);

#endif

#include "assets/png_builder.h"

#include "support/check.h"

#include <zlib.h>

png_file begin_png(int width, int height, int depth, int color_type) {
    png_file file = {"\x89PNG\r\n\x1a\n", 8};
    add_bytes(&file, "IHDR", BIG(width), BIG(height), (uint8_t)depth, (uint8_t)color_type, 0, 0, 0);
    return file;
}

void add_chunk(png_file *file, const char *type, const void *data, size_t size) {
    uint8_t *start = file->bytes + file->size;
    file->size += size + 12;
    assert_true(file->size <= sizeof file->bytes);
    memcpy(start, (uint8_t[]){BIG(size)}, 4);
    memcpy(start + 4, type, 4);
    memcpy(start + 8, data, size);
    uLong sum = crc32_z(0, start + 4, size + 4);
    memcpy(start + 8 + size, (uint8_t[]){BIG(sum)}, 4);
}

void add_deflated(png_file *file, const char *type, const void *prefix, size_t prefix_size, const void *data,
                  size_t size) {
    uint8_t chunk[sizeof file->bytes];
    uLongf packed = sizeof chunk - prefix_size;
    memcpy(chunk, prefix, prefix_size);
    assert_int_equal(compress(chunk + prefix_size, &packed, data, size), Z_OK);
    add_chunk(file, type, chunk, prefix_size + packed);
}

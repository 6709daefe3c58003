/* Chooses a decoder by a file's first bytes, because names lie. */
#include <brio/image_file.h>

#include "assets/file.h"
#include "assets/image_decoders.h"
#include "base/error.h"

#include <string.h>

typedef struct image_format {
    const char *name;
    const char *signature; /* '?' matches any byte */
    size_t signature_size;
    brio_image_decoder *decode; /* NULL for a format that is only recognised, to say what a file is */
} image_format;

static const image_format formats[] = {
    {"PNG", "\x89PNG", 4, brio_decode_png}, {"JPEG", "\xff\xd8\xff", 3, NULL}, {"GIF", "GIF8", 4, NULL},
    {"WebP", "RIFF????WEBP", 12, NULL},     {"TIFF", "II*\0", 4, NULL},        {"TIFF", "MM\0*", 4, NULL},
};

static bool has_signature(const image_format *format, const uint8_t *bytes, size_t size) {
    if (size < format->signature_size) return false;
    for (size_t i = 0; i < format->signature_size; i++) {
        if (format->signature[i] != '?' && (uint8_t)format->signature[i] != bytes[i]) return false;
    }
    return true;
}

brio_result brio_image_decode(const void *bytes, size_t size, const brio_allocator *allocator, brio_image **out,
                              brio_error *error) {
    *out = NULL;
    if (size == 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the file is empty");
    if (!bytes) return BRIO_INVALID(error, "image: bytes is NULL");
    brio_allocator memory = allocator ? *allocator : (brio_allocator){0};
    for (const image_format *format = formats; format < formats + BRIO_COUNT(formats); format++) {
        if (!has_signature(format, bytes, size)) continue;
        if (format->decode) return format->decode(bytes, size, &memory, out, error);
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is a %s image, and Brio reads only PNG; convert it", format->name);
    }
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a PNG image");
}

brio_result brio_image_load(const char *path, const brio_allocator *allocator, brio_image **out, brio_error *error) {
    *out = NULL;
    if (!path) return BRIO_INVALID(error, "image: the path is NULL");
    uint8_t *bytes;
    size_t size;
    brio_result result = brio_read_file(path, allocator, &bytes, &size, error);
    if (result == BRIO_OK) result = brio_image_decode(bytes, size, allocator, out, error);
    brio_free(allocator, bytes);
    return brio_within(error, result, path);
}

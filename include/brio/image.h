/* Images in memory. Reading them from files is in brio/image_file.h. */
#ifndef BRIO_IMAGE_H
#define BRIO_IMAGE_H

#include <brio/color.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_IMAGE_SIDE 16384       /* pixels; a render target's too */
#define BRIO_MAX_IMAGE_PIXELS (1 << 26) /* 8192 x 8192 */
#define BRIO_MAX_FRAMES 65536           /* of an animated image or an atlas */
#define BRIO_MAX_ATLAS_PIXELS (1 << 28) /* in all the frames of an animated image, or the pages of an atlas file */

/* Premultiplied RGBA8 with its mipmaps. It never changes, so any number of threads may draw it at once. */
typedef struct brio_image brio_image;

typedef enum brio_pixel_format {
    BRIO_PIXELS_STRAIGHT = 0,      /* bytes R, G, B, A */
    BRIO_PIXELS_PREMULTIPLIED = 1, /* bytes R, G, B, A, with R, G and B already multiplied by A */
    BRIO_PIXELS_COVERAGE = 2       /* one byte: the alpha of white */
} brio_pixel_format;

typedef struct brio_image_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    const void *pixels; /* rows from the top */
    int32_t width, height;
    size_t stride; /* bytes from one row to the next; 0 means packed */
    brio_pixel_format format;
} brio_image_desc;
#define BRIO_IMAGE_DESC(...) ((brio_image_desc){.struct_size = sizeof(brio_image_desc), __VA_ARGS__})

BRIO_API brio_result brio_image_create(const brio_image_desc *desc, brio_image **out, brio_error *error);
/* A copy, from the source's allocator, in which every opaque pixel of the colour `key` is transparent. */
BRIO_API brio_result brio_image_create_keyed(const brio_image *source, brio_color key, brio_image **out,
                                             brio_error *error);
BRIO_API void brio_image_destroy(brio_image *image);

/* Gives the image a version with `density` times as many pixels each way, which a world draws in its place on an output
 * of that scale. Sizes and regions stay the image's own. Add them from the least dense up, before the image is in use.
 * On success the image owns `denser`. */
BRIO_API brio_result brio_image_add_density(brio_image *image, brio_image *denser, int32_t density, brio_error *error);

/* Whether an image or a render target may have this size. A decoder asks before it allocates. */
BRIO_API brio_result brio_image_check_size(int64_t width, int64_t height, brio_error *error);

BRIO_API int32_t brio_image_width(const brio_image *image);
BRIO_API int32_t brio_image_height(const brio_image *image);
/* Premultiplied RGBA8 in packed rows, until the image is destroyed; but see brio_image_fetch for one in a cache. */
BRIO_API const uint8_t *brio_image_pixels(const brio_image *image);

#ifdef __cplusplus
}
#endif

#endif

/* An image's layout, for the rasteriser. */
#ifndef BRIO_DRAW_IMAGE_H
#define BRIO_DRAW_IMAGE_H

#include <brio/image.h>

#define BRIO_MAX_LEVELS 15 /* from BRIO_MAX_IMAGE_SIDE down to 1 */

/* Each level is half the one before, rounded up. Texel i of level n is the mean of the first level's texels from
 * i << n up to (i + 1) << n, as far as they exist. */
typedef struct brio_level {
    uint8_t *texels; /* premultiplied RGBA8, in packed rows */
    int32_t width, height;
} brio_level;

struct brio_image {
    brio_allocator allocator;
    int32_t level_count;
    brio_level levels[BRIO_MAX_LEVELS];
};

#endif

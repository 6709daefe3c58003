/* An image, made ready to be read at any point. */
#ifndef BRIO_RASTER_PAINTS_SAMPLER_H
#define BRIO_RASTER_PAINTS_SAMPLER_H

#include <brio/paint.h>

#include "draw/taps.h"

/* A region of one mip level. Along each axis, a coordinate times `scale`, plus `shift`, counts from the centre of its
 * first texel. */
typedef struct brio_sampled_level {
    const uint8_t *texels;
    int32_t stride; /* in texels */
    int32_t count[2];
    float scale[2], shift[2];
} brio_sampled_level;

/* Coordinates are in texels of the first level, from the region's top left. */
typedef struct brio_sampler {
    brio_sampled_level levels[2]; /* the first tap's, and the next */
    brio_tap taps[BRIO_MAX_TAPS];
    int32_t tap_count;
    bool nearest;
    brio_extend extend[2];
    float size[2];
    float pixels[2]; /* to a texel, for the edge of an image that does not extend */
} brio_sampler;

/* `steps` is the change of the coordinates from one pixel to the next: a and b along a row, c and d down a column. */
void brio_sampler_make(brio_sampler *sampler, const brio_image *image, brio_pixel_box region, brio_filter filter,
                       const brio_extend extend[2], const brio_transform *steps);

#endif

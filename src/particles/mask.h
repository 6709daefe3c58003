/* An image as an area: each pixel is as likely as it is opaque. */
#ifndef BRIO_PARTICLES_MASK_H
#define BRIO_PARTICLES_MASK_H

#include <brio/image.h>
#include <brio/math.h>

typedef struct brio_birth_mask {
    const brio_image *image;
    uint64_t *rows;   /* the sum of the alpha up to the end of each row */
    uint32_t *pixels; /* the same, from the start of the pixel's row */
    uint8_t *colors;  /* a copy, since an image in a cache may lose its pixels */
} brio_birth_mask;

brio_result brio_mask_init(brio_birth_mask *mask, const brio_image *image, const brio_allocator *allocator,
                           brio_error *error);
void brio_mask_release(brio_birth_mask *mask, const brio_allocator *allocator);

/* The top left corner of the pixel that a random fraction picks, and its colour, opaque. */
brio_vec2 brio_mask_pick(const brio_birth_mask *mask, double fraction, brio_color *color);

#endif

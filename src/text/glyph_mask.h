/* The coverage of one glyph, of its outline or of its shadow, as a cached image. */
#ifndef BRIO_TEXT_GLYPH_MASK_H
#define BRIO_TEXT_GLYPH_MASK_H

#include "text/glyph_source.h"

#include <brio/text.h>

/* What the masks of one layer of a text have in common. */
typedef struct brio_mask_style {
    brio_vec2 scale;     /* texels per em */
    brio_vec2 radius;    /* of the outline, in texels */
    brio_vec2 deviation; /* of the blur, in texels */
    brio_vec2 margin;    /* around the ink, in texels: room for both, and a transparent border */
    uint64_t key;
} brio_mask_style;

brio_mask_style brio_mask_style_make(brio_vec2 scale, brio_vec2 radius, brio_vec2 deviation);

/* A mask in its place. */
typedef struct brio_placed_mask {
    const brio_image *image;
    uint64_t key;
    brio_vec2 corner; /* the image's top left, in texels */
} brio_placed_mask;

/* Puts the glyph's origin exactly at `origin`, in texels. Most of its fraction is baked into the image, so the corner
 * is within an eighth of a texel of whole numbers and resampling hardly softens it. */
brio_result brio_place_mask(brio_glyph_cache *cache, const brio_mask_style *style, const brio_glyph_shape *glyph,
                            brio_vec2 origin, brio_placed_mask *out, brio_error *error);

/* The same for a glyph that is not plain, as a picture in colour. The style's outline and blur only widen its margin.
 * `text_color` is opaque, and only a mixed glyph looks at it. */
brio_result brio_place_picture(brio_glyph_cache *cache, const brio_mask_style *style, const brio_glyph_shape *glyph,
                               brio_vec2 origin, brio_color text_color, brio_placed_mask *out, brio_error *error);

#endif

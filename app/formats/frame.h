/* What is done to a frame between the rasteriser and a format. A frame is RGBA, in packed rows. */
#ifndef APP_FORMATS_FRAME_H
#define APP_FORMATS_FRAME_H

#include <brio/base.h>

/* In pixels. It is empty if its width is 0. */
typedef struct region {
    int32_t x, y, width, height;
} region;

region region_union(region a, region b);

/* The least region around the pixels that are not all zero. Added light counts, though it may have no alpha. */
region frame_content(const uint8_t *pixels, int32_t width, int32_t height);
/* The least region around the pixels that differ. */
region frame_difference(const uint8_t *pixels, const uint8_t *others, int32_t width, int32_t height);

bool frame_is_opaque(const uint8_t *pixels, size_t count);

/* Copies a part of a frame to rows that start `out_width` pixels apart. */
void frame_copy(const uint8_t *pixels, int32_t width, region part, uint8_t *out, int32_t out_width);
/* Leaves the part at the start of the frame's own memory, in packed rows. */
void frame_crop(uint8_t *pixels, int32_t width, region part);

/* Lays premultiplied pixels over a colour. With `keep_holes`, those that are all zero stay so. Returns whether
 * the colour shows through any. */
bool frame_flatten(uint8_t *pixels, size_t count, const uint8_t matte[3], bool keep_holes);

/* Gives each straight pixel of alpha 0 the colour of the nearest visible one, if that is close. A lossy codec mixes
 * neighbours' colours whatever their alpha, and would darken every edge with the black beyond it. `distances` is
 * working memory, of a byte for each pixel. */
void frame_bleed(uint8_t *pixels, int32_t width, int32_t height, uint8_t *distances);

#endif

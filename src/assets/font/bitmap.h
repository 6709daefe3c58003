/* A glyph that is a picture, and scaling it onto a canvas. */
#ifndef BRIO_ASSETS_FONT_BITMAP_H
#define BRIO_ASSETS_FONT_BITMAP_H

#include <brio/font.h>

typedef struct brio_glyph_bitmap {
    const uint8_t *pixels; /* four bytes each, premultiplied, in rows from the top */
    int32_t width, height;
    ptrdiff_t stride;
    uint8_t order[4];  /* which byte of a pixel has red, green, blue and alpha */
    brio_vec2 corner;  /* its top left, in its own pixels from the glyph's origin */
    double pixel_size; /* pixels per em */
    bool smooth;       /* when it is enlarged; otherwise each pixel stays a sharp square */
} brio_glyph_bitmap;

/* Writes RGBA if `in_color`, and otherwise the alpha alone. */
void brio_bitmap_draw(const brio_glyph_bitmap *bitmap, const brio_glyph_canvas *canvas, bool in_color);

#endif

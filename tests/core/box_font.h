/* A font whose letters are boxes, so that every expected pixel follows from geometry.
 *
 * A line is 1 em high, with its baseline at 3/4. Each byte advances 1/2 em, and all but the space show BOX_INK. A '^'
 * is an accent: it has no advance, and shows the same box 1/2 em higher over the letter before it. A '#' cannot be
 * shaped, and a '!' cannot be rasterised. */
#ifndef TESTS_BOX_FONT_H
#define TESTS_BOX_FONT_H

#include <brio/text.h>

#define BOX_INK ((brio_rect){0.125, 0.25, 0.25, 0.5}) /* in ems from the top left of the letter's cell */

typedef struct box_font {
    brio_font font;
    double ink_width; /* ems */
    brio_glyph glyphs[256];
    bool spaced;     /* as the last run asked */
    long rasterized; /* calls so far */
    int32_t largest_side;
} box_font;

void box_font_init(box_font *boxes);
brio_text *box_text(box_font *boxes, const char *string);

/* How much of the pixel at (x, y) the rectangle covers. */
double pixel_coverage(brio_rect rect, int x, int y);

#endif

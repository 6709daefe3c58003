/* What turns a letter into its outline or its shadow. Both work in place, on coverage with a clear margin as wide as
 * their reach, in zeroed scratch memory of the size that they ask for. */
#ifndef BRIO_TEXT_GLYPH_FILTER_H
#define BRIO_TEXT_GLYPH_FILTER_H

#include <brio/font.h>

/* Adds every point within an ellipse's reach of the shape. Both radii are positive, in texels. `fine` shows the same
 * area in as many texels or more, and gives the shape's edge. */
size_t brio_dilate_scratch_size(const brio_glyph_canvas *canvas);
void brio_dilate(const brio_glyph_canvas *canvas, const brio_glyph_canvas *fine, brio_vec2 radius, void *scratch);

/* Close to a Gaussian with that standard deviation, in texels. */
int32_t brio_blur_reach(double deviation);
size_t brio_blur_scratch_size(const brio_glyph_canvas *canvas);
void brio_blur(const brio_glyph_canvas *canvas, brio_vec2 deviation, void *scratch);

#endif

/* Moving quads by whole pixels, to draw a part of a frame into a target of its own. */
#ifndef BRIO_DRAW_MOVE_H
#define BRIO_DRAW_MOVE_H

#include "draw/quad.h"

/* It stops at the limits of a box's numbers. */
static inline brio_pixel_box brio_pixel_box_move(brio_pixel_box box, int32_t x, int32_t y) {
    return (brio_pixel_box){brio_to_pixel(box.left + x), brio_to_pixel(box.top + y), brio_to_pixel(box.right + x),
                            brio_to_pixel(box.bottom + y)};
}

/* With its clip. A mark's filters stay where they are. */
static inline void brio_move_quad(brio_quad *quad, int32_t x, int32_t y) {
    quad->matrix[4] += (float)x;
    quad->matrix[5] += (float)y;
    if (quad->flags & BRIO_QUAD_CLIP) quad->clip = brio_pixel_box_move(quad->clip, x, y);
}

#endif

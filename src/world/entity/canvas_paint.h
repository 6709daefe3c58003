/* A paint as it lies on a canvas. */
#ifndef BRIO_WORLD_ENTITY_CANVAS_PAINT_H
#define BRIO_WORLD_ENTITY_CANVAS_PAINT_H

#include <brio/gradient.h>
#include <brio/kind.h>

#include "draw/density.h"
#include "vector/curve.h"

/* As brio_paint_fit, with the canvas's filter, and the versions of a pattern's image that suit its viewport. */
static inline void brio_canvas_fit(const brio_canvas *canvas, const brio_paint *paint, brio_rect box,
                                   brio_paint_desc out[BRIO_MAX_PAINT_PARTS]) {
    brio_paint_fit(paint, box, canvas->pen.filter, out);
    const brio_transform *view = &canvas->viewport->transform;
    for (brio_paint_desc *part = out; part; part = part->other ? part + 1 : NULL) {
        if (part->image) brio_choose_pattern_density(part, brio_vec_length((brio_vec2){view->a, view->b}));
    }
}

#endif

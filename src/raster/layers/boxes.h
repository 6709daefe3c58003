/* Sums of pixel boxes. */
#ifndef BRIO_RASTER_LAYERS_BOXES_H
#define BRIO_RASTER_LAYERS_BOXES_H

#include "draw/move.h"
#include "raster/edges.h"

/* Layers exist within this box, which lies well round the largest frame, and whose sides fit a box's numbers. */
#define BRIO_EVERYWHERE ((brio_pixel_box){-7808, -7808, 24192, 24192})

static inline brio_pixel_box brio_pixel_box_union(brio_pixel_box a, brio_pixel_box b) {
    if (brio_pixel_box_is_empty(a)) return b;
    if (brio_pixel_box_is_empty(b)) return a;
    return (brio_pixel_box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                            a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline bool brio_pixel_box_holds(brio_pixel_box outer, brio_pixel_box inner) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

static inline uint64_t brio_pixel_box_area(brio_pixel_box box) {
    return brio_pixel_box_is_empty(box) ? 0 : (uint64_t)(box.right - box.left) * (uint64_t)(box.bottom - box.top);
}

static inline brio_pixel_box brio_at_origin(brio_pixel_box box) {
    return brio_pixel_box_move(box, -box.left, -box.top);
}

#endif

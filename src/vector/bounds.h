/* Upright rectangles by their edges. */
#ifndef BRIO_VECTOR_BOUNDS_H
#define BRIO_VECTOR_BOUNDS_H

#include <brio/math.h>

#include "base/number.h"

typedef struct brio_bounds {
    double left, top, right, bottom;
} brio_bounds;

static inline brio_bounds brio_bounds_at(brio_vec2 point) {
    return (brio_bounds){point.x, point.y, point.x, point.y};
}

static inline brio_bounds brio_bounds_with(brio_bounds bounds, brio_vec2 point) {
    return (brio_bounds){brio_min(bounds.left, point.x), brio_min(bounds.top, point.y), brio_max(bounds.right, point.x),
                         brio_max(bounds.bottom, point.y)};
}

static inline brio_bounds brio_bounds_grow(brio_bounds bounds, double margin) {
    return (brio_bounds){bounds.left - margin, bounds.top - margin, bounds.right + margin, bounds.bottom + margin};
}

/* The distance between them along the axis where it is greater: 0 or less if they meet. */
static inline double brio_bounds_gap(brio_bounds a, brio_bounds b) {
    return brio_max(brio_max(a.left - b.right, b.left - a.right), brio_max(a.top - b.bottom, b.top - a.bottom));
}

static inline bool brio_bounds_hold(brio_bounds outer, brio_bounds inner) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

static inline brio_vec2 brio_bounds_centre(brio_bounds bounds) {
    return (brio_vec2){(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2};
}

static inline brio_rect brio_bounds_rect(brio_bounds bounds) {
    return (brio_rect){bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top};
}

#endif

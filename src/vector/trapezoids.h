/* An area cut into trapezoids with upright sides, whatever its holes and however its edges cross. */
#ifndef BRIO_VECTOR_TRAPEZOIDS_H
#define BRIO_VECTOR_TRAPEZOIDS_H

#include "vector/edges.h"

typedef struct brio_trapezoid {
    double x[2], top[2], bottom[2]; /* at its left, and at its right */
    /* Neighbours that share a whole side, and are convex together, form a chain. */
    size_t next;    /* the index of the one to its right; 0 if it is the last */
    bool continues; /* it is not the first */
} brio_trapezoid;

/* All zero is empty. Free `items` to release it. */
typedef struct brio_trapezoids {
    brio_trapezoid *items;
    size_t count, capacity;
} brio_trapezoids;

/* Replaces what `out` held. The edges need no index. An area too tangled to cut in about a second is refused. */
brio_result brio_cut_trapezoids(const brio_edges *edges, const brio_allocator *allocator, brio_trapezoids *out,
                                brio_error *error);

static inline double brio_trapezoid_area(const brio_trapezoid *piece) {
    return (piece->x[1] - piece->x[0]) * (piece->bottom[0] - piece->top[0] + piece->bottom[1] - piece->top[1]) / 2;
}

#endif

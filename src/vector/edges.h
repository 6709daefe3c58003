/* An area as the straight edges round it, with a tree of boxes over them, so that a query looks at few. */
#ifndef BRIO_VECTOR_EDGES_H
#define BRIO_VECTOR_EDGES_H

#include <brio/outline.h>

#include "vector/flat.h"

typedef struct brio_edge {
    brio_vec2 from, to;
} brio_edge;

/* All zero is empty, with the nonzero rule. */
typedef struct brio_edges {
    brio_edge *items; /* contour by contour */
    size_t count, capacity;
    bool even_odd;
    brio_bounds *tree; /* node i has the children 2i + 1 and 2i + 2, which halve its edges */
} brio_edges;

/* What becomes of an outline's open contours. */
typedef enum brio_open_contours {
    BRIO_OPEN_KEPT,
    BRIO_OPEN_CLOSED,
    BRIO_OPEN_LEFT_OUT,
    BRIO_OPEN_ONLY
} brio_open_contours;

/* Each adds to the edges that are there. `tolerance` is how far an edge may lie from its curve. */
brio_result brio_edges_trace(brio_edges *edges, const brio_outline *outline, brio_open_contours open, double tolerance,
                             const brio_allocator *allocator, brio_error *error);
brio_result brio_edges_stroke(brio_edges *edges, const brio_outline *outline, const brio_stroke *stroke,
                              double tolerance, const brio_allocator *allocator, brio_error *error);
/* On the flat's allocator. */
brio_result brio_edges_add_flat(brio_edges *edges, const brio_flat *flat, brio_error *error);
/* Call it after the last contour, and before the queries below. */
brio_result brio_edges_index(brio_edges *edges, const brio_allocator *allocator, brio_error *error);
void brio_edges_release(brio_edges *edges, const brio_allocator *allocator);

/* Whether `test` holds for one of the edges that may reach into `within`. */
bool brio_edges_any(const brio_edges *edges, brio_bounds within, bool (*test)(void *user, const brio_edge *edge),
                    void *user);
/* By the fill rule. A point on an edge may count either way. */
bool brio_edges_surround(const brio_edges *edges, brio_vec2 point);

double brio_edge_length(const brio_edge *edge);
brio_vec2 brio_edge_point(const brio_edge *edge, double fraction);

/* The part of an outline that a stroke's trim leaves, in fractions of its length. It may run on past 1, from 0. */
typedef struct brio_stretch {
    double start, length;
} brio_stretch;

brio_stretch brio_trimmed_stretch(double from, double to, double offset);

#endif

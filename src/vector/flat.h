/* Outlines and their strokes as closed contours of straight edges, in doubles and in the outline's own space. */
#ifndef BRIO_VECTOR_FLAT_H
#define BRIO_VECTOR_FLAT_H

#include <brio/outline.h>

#include "vector/bounds.h"

enum { BRIO_MAX_FLAT_POINTS = 1 << 24 };

typedef struct brio_points {
    brio_vec2 *items;
    size_t count, capacity;
} brio_points;

/* Zero, with an allocator, is empty. Making it anew uses its memory again. */
typedef struct brio_flat {
    brio_allocator allocator;
    brio_points points; /* each contour ends with its first point again */
    uint32_t *ends;     /* for each contour, the index after its last point */
    size_t contour_count, contour_capacity;
    brio_fill_rule rule;
    brio_points spare[2]; /* scratch */
    brio_result result;   /* the first failure while it is made */
} brio_flat;

typedef struct brio_flatness {
    double tolerance;          /* how far an edge may lie from its curve; above 0 */
    const brio_bounds *window; /* optional: the result is cut to it, and no work goes into what lies outside */
} brio_flatness;

/* Each replaces what the flat held. */
brio_result brio_flatten_fill(brio_flat *flat, const brio_outline *outline, brio_fill_rule rule, brio_flatness flatness,
                              brio_error *error);
/* The result has the nonzero rule, and all its windings have one sign. */
brio_result brio_flatten_stroke(brio_flat *flat, const brio_outline *outline, const brio_stroke *stroke,
                                brio_flatness flatness, brio_error *error);
void brio_flat_free(brio_flat *flat);

brio_result brio_check_stroke(const brio_stroke *stroke, brio_error *error);
/* How far from its outline a stroke may reach. */
double brio_stroke_reach(const brio_stroke *stroke);

/* The rest is for those two, as they make a flat. */

void brio_flat_begin(brio_flat *flat, brio_fill_rule rule);
bool brio_flat_grow(brio_flat *flat, brio_points *points, size_t more);

/* Makes room for `more` in the flat's points or its scratch. False once the flat has failed. */
static inline bool brio_flat_room(brio_flat *flat, brio_points *points, size_t more) {
    return (flat->result == BRIO_OK && points->capacity - points->count >= more) || brio_flat_grow(flat, points, more);
}

static inline void brio_points_add(brio_points *points, brio_vec2 point) {
    points->items[points->count++] = point;
}

/* Closes the points since the last contour, and cuts them to the window, if there is one. It uses spare[1]. */
void brio_flat_end_contour(brio_flat *flat, const brio_bounds *window);
/* abutting.c: makes a finished fill anew, with the same area, if contours of it that run opposite ways abut. */
void brio_flat_close_seams(brio_flat *flat);
/* The first failure, with its message. */
brio_result brio_flat_finish(brio_flat *flat, brio_error *error);

#endif

/* Outlines and their strokes as closed contours of straight edges, in doubles and in the outline's own space. */
#ifndef BRIO_VECTOR_FLAT_H
#define BRIO_VECTOR_FLAT_H

#include <brio/outline.h>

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

typedef struct brio_bounds {
    double left, top, right, bottom;
} brio_bounds;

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

void brio_flat_transform(brio_flat *flat, const brio_transform *transform);
/* Left is greater than right if it has no points. */
brio_bounds brio_flat_bounds(const brio_flat *flat);
/* A point on an edge is inside. */
bool brio_flat_contains(const brio_flat *flat, brio_vec2 point);
/* Those that only touch overlap too. */
bool brio_flats_overlap(const brio_flat *a, const brio_flat *b);

#endif

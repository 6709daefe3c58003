/* Turns runs of lines and curves into the edges of their stroke. */
#ifndef BRIO_VECTOR_STROKER_H
#define BRIO_VECTOR_STROKER_H

#include "vector/curve.h"
#include "vector/flat.h"

/* The end of a run. */
typedef struct brio_stroke_end {
    brio_vec2 point, tangent;
    double room;   /* the length over which the stroke is a plain band from here, for an inner join to cut into */
    bool straight; /* it is a line's, so a miter may move its corner */
} brio_stroke_end;

typedef struct brio_stroker {
    brio_flat *flat;
    brio_flatness flatness;
    double radius, miter_limit;
    brio_cap cap;
    brio_join join;
    brio_points *sides[2]; /* left and right, each in the direction of travel */
    size_t left_start;     /* where the run begins in the left one */
    size_t steps;          /* in the run */
    brio_stroke_end first, last;
    int pivot_side;    /* of an inner join that waits for the next edge, or -1 */
    double pivot_room; /* what that join needs of the next step */
    int fold_side;     /* that is running backwards, or -1 */
    size_t fold_start; /* the first centre of curvature in that side */

    /* For inner joins that go without the pivot; see may_skip_pivot. */
    bool capped;             /* the run is open, and its caps hold a half disc */
    const brio_vec2 *goal;   /* where it will end, if the caller has said */
    brio_vec2 bevel, skip;   /* the corners of its last bevel, and of its last such join */
    bool unsafe, all_pivots; /* such a join proved too near a bevel, so the caller must start again with none */
} brio_stroker;

/* A miter of more than a million widths lies between lines whose angle is mostly rounding. */
static inline double brio_miter_limit(const brio_stroke *stroke) {
    return stroke->miter_limit == 0 ? 4 : brio_min(stroke->miter_limit, 1e6);
}

/* It passes over a line or a curve that is far shorter than the tolerance, whose direction may be only rounding. */
static inline bool brio_stroker_ignores(const brio_stroker *stroker, double length) {
    return length <= stroker->flatness.tolerance / 1000;
}

brio_stroker brio_stroker_make(brio_flat *flat, const brio_stroke *stroke, brio_flatness flatness);

void brio_stroker_begin(brio_stroker *stroker, brio_vec2 point);
void brio_stroker_line(brio_stroker *stroker, brio_vec2 to);
/* A line whose unit tangent is known, so its length may be 0. */
void brio_stroker_line_along(brio_stroker *stroker, brio_vec2 to, brio_vec2 tangent, double length);
/* The part of a curve between two parameters, which may be equal. */
void brio_stroker_curve(brio_stroker *stroker, const brio_cubic *curve, double from, double to);
void brio_stroker_end(brio_stroker *stroker, bool closed);

#endif

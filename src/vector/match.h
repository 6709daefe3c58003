/* Which contour of one outline becomes which of another. */
#ifndef BRIO_VECTOR_MATCH_H
#define BRIO_VECTOR_MATCH_H

#include "vector/outline.h"

#define BRIO_NO_CONTOUR UINT32_MAX

typedef struct brio_contour_match {
    uint32_t partner; /* in the other outline, or BRIO_NO_CONTOUR */
    bool opposed;     /* it winds against its partner; without one, against what it should in the other outline */
    brio_vec2 point;  /* without a partner: where in the other outline it has shrunk to nothing */

    /* What the choice rests on. */
    brio_bounds bounds;
    double area;     /* positive if it runs clockwise */
    uint32_t parent; /* the smallest contour around it, or BRIO_NO_CONTOUR */
    uint32_t depth;  /* the contours around it; a hole's is odd */
} brio_contour_match;

/* Fills a match for each contour of the two outlines. */
brio_result brio_match_contours(brio_outline *const outlines[2], bool in_order, brio_contour_match *const matches[2],
                                brio_error *error);

#endif

/* A contour as a morph sees it: segments, each at a share of the whole length. */
#ifndef BRIO_VECTOR_CHAIN_H
#define BRIO_VECTOR_CHAIN_H

#include "vector/outline.h"

typedef struct brio_link {
    brio_vec2 points[4];
    double place; /* of its start: 0 for the first, and 1 at the contour's end */
    bool straight;
} brio_link;

/* It has at least one link, and after the last a spare one that holds the end's place. */
typedef struct brio_chain {
    brio_link *links;
    size_t count;
    bool closed; /* it ends at its start, with or without a close */
} brio_chain;

/* `links` needs room for the contour's segments and one more. A close of no length is left out, unless it is kept. */
brio_chain brio_chain_of(const brio_outline *outline, const brio_contour *contour, bool keep_close, brio_link *links);
/* The same contour the other way; a closed one keeps its start. */
void brio_chain_reverse(brio_chain *chain);
/* Leaves out links of no length, and sets the places of the rest. */
void brio_chain_measure(brio_chain *chain);

/* How two chains lie against each other, once each is moved and scaled to the same centre and spread. */
typedef struct brio_fit {
    double cost;   /* the mean square of the distances between their points */
    double offset; /* the place on the second that goes with the first's start */
    bool turned;   /* the second is the first turned by more than 40 degrees */
} brio_fit;

/* Of chains with the same count, link by link. */
brio_fit brio_fit_in_order(const brio_chain *a, const brio_chain *b);
/* Of measured chains, by length, and from the best place on `b` if that is closed. */
brio_fit brio_fit_by_length(const brio_chain *a, const brio_chain *b);

/* Whether a measured chain is its own mirror image, within `tolerance` of a fit's cost, across a line that runs along
 * the unit vector `axis`. If so, it crosses that line at `place` and half its length further on. */
bool brio_find_mirror(const brio_chain *chain, brio_vec2 axis, double tolerance, double *place);
/* Of measured chains, by length, with the place `on_a` going with `on_b`. */
brio_fit brio_fit_at(const brio_chain *a, double on_a, const brio_chain *b, double on_b);

#endif

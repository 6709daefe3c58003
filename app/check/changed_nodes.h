/* The nodes that a viewer sees change where a loop starts again. Whether that is a fault is for seams.c to say. */
#ifndef APP_CHECK_CHANGED_NODES_H
#define APP_CHECK_CHANGED_NODES_H

#include "check/subject.h"
#include "check/tracing.h"

/* How long before the loop's end its last picture is taken: too short for motion, and more than one instant. */
#define SEAM_GAP 1e-8

typedef struct changed_node {
    brio_entity entity;
    brio_entity inset; /* one that it shows in, or zero */
    bool jumps;        /* if not, it is only a sprite whose animation is cut short */
    bool at_both_ends; /* it draws something before the seam and after it */
    bool carries_on;   /* it has particles, and some go on across the seam */
    bool strays;       /* the loop ends with another picture of it than the one that came before time 0 */
    bool layered;      /* the picture has layers, which may be the cause */
    bool unchanged;    /* its quads are the same, so only they can be */
} changed_node;

typedef struct changed_nodes {
    changed_node *items; /* from malloc */
    size_t count, capacity;
    bool incomplete;     /* a brief search has given up */
    size_t stray_pixels; /* those that change at the seam, away from every changed node */
    area stray_area;
} changed_nodes;

/* The scene must have a loop, and be at its start. Free the items even on failure. Where very many nodes change, a
 * `brief` search looks only at the newest. */
brio_result changed_nodes_find(const subject *target, const brio_frame_desc *picture, double fps, bool brief,
                               changed_nodes *out, brio_error *error);

/* How many cycles of a sprite's animation the loop holds, if they miss a whole number by half a frame or more; else
 * 0. */
double unfinished_cycles(brio_world *world, brio_entity entity, double fps);

#endif

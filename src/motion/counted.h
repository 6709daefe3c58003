/* Outlines and paints as values. They are counted references, and what lies between two of them is a third. */
#ifndef BRIO_MOTION_COUNTED_H
#define BRIO_MOTION_COUNTED_H

#include <brio/signal.h>

static inline bool brio_is_counted(brio_type type) {
    return type == BRIO_TYPE_OUTLINE || type == BRIO_TYPE_PAINT;
}

/* Whether two outlines or two paints have the same content. False for any other values. */
bool brio_same_counted(brio_value a, brio_value b);
/* Whether one may be a small step on from the other: two paints or colours, or outlines with the same verbs. */
bool brio_counted_alike(brio_value a, brio_value b);

/* The way from one outline to another, or from one paint or colour to another. All zero is empty. */
typedef struct brio_transition {
    brio_value from, to;      /* retained; without one, the other holds throughout */
    struct brio_morph *morph; /* made when it is first needed */
    brio_value result;        /* the last that was asked for, */
    double fraction;          /* and where */
} brio_transition;

/* It keeps what it has worked out, unless an end changes. */
void brio_transition_set(brio_transition *transition, brio_value from, brio_value to);
/* The value is borrowed until the transition's next call. Beyond 0 and 1 it overshoots. */
brio_result brio_transition_at(brio_transition *transition, double fraction, const brio_allocator *allocator,
                               brio_value *out, brio_error *error);
void brio_transition_release(brio_transition *transition);

/* Paints are made of what src/draw knows, so these are defined there. */
uint64_t brio_paint_hash(const struct brio_paint *paint);
/* Each end is a paint or a colour. The caller holds the one reference. */
brio_result brio_paint_mix(brio_value from, brio_value to, double fraction, const brio_allocator *allocator,
                           struct brio_paint **out, brio_error *error);
/* Adds to the numbers. */
void brio_paint_summarize(const struct brio_paint *paint, double numbers[4]);
void brio_paint_count(struct brio_paint *paint, bool retain);

#endif

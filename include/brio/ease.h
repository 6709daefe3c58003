/* Easings: the shape of a change, from progress 0 to progress 1. */
#ifndef BRIO_EASE_H
#define BRIO_EASE_H

#include <brio/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum brio_curve {
    BRIO_CURVE_LINEAR = 0,
    BRIO_CURVE_QUAD = 1,
    BRIO_CURVE_CUBIC = 2,
    BRIO_CURVE_QUART = 3,
    BRIO_CURVE_QUINT = 4,
    BRIO_CURVE_SINE = 5,
    BRIO_CURVE_EXPO = 6,
    BRIO_CURVE_CIRC = 7,
    BRIO_CURVE_BACK = 8,
    BRIO_CURVE_ELASTIC = 9,
    BRIO_CURVE_BOUNCE = 10,
    BRIO_CURVE_BEZIER = 11,  /* as CSS's cubic-bezier() */
    BRIO_CURVE_STEPS = 12,   /* as CSS's steps() */
    BRIO_CURVE_FUNCTION = 13 /* the host's own */
} brio_curve;

/* Where the curve acts. For steps: where the jumps are. */
typedef enum brio_ease_mode {
    BRIO_EASE_OUT = 0,    /* at the end */
    BRIO_EASE_IN = 1,     /* at the start */
    BRIO_EASE_IN_OUT = 2, /* at both */
    BRIO_EASE_NEITHER = 3 /* for steps only */
} brio_ease_mode;

#define BRIO_MAX_EASE_STEPS 10000

/* All zero is linear. */
typedef struct brio_ease {
    brio_curve curve;
    brio_ease_mode mode;
    union {
        double bezier[4]; /* x1, y1, x2, y2 */
        uint32_t steps;
        struct {
            double (*call)(void *user, double progress); /* pure; asked only between 0 and 1 */
            void *user;                                  /* borrowed for as long as the ease is in use */
        } function;
    } as;
} brio_ease;

/* An initialiser: BRIO_EASE(OUT, BOUNCE). */
// clang-format off
#define BRIO_EASE(where, family) {.curve = BRIO_CURVE_##family, .mode = BRIO_EASE_##where}
// clang-format on

/* Reads "linear", "out_bounce", "in_out_sine", ..., also spelled as "easeOutBounce", and CSS's "ease", "ease-in",
 * "ease-out", "ease-in-out", "cubic-bezier(x1, y1, x2, y2)", "steps(n [, position])", "step-start" and "step-end". */
BRIO_API brio_result brio_ease_parse(const char *name, brio_ease *out, brio_error *error);

/* The names of the fixed easings, from index 0; NULL after the last. */
BRIO_API const char *brio_ease_name(size_t index);

/* For an ease that was filled in by hand. Every call that takes an ease and can fail checks it. */
BRIO_API brio_result brio_ease_check(const brio_ease *ease, brio_error *error);

/* Exactly 0 at or before progress 0, and exactly 1 at or after 1. In between it may overshoot. */
BRIO_API double brio_ease_at(const brio_ease *ease, double progress);

#ifdef __cplusplus
}
#endif

#endif

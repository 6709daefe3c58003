/* An emitter's time scale: from the host's time to its particles' own, and back. */
#ifndef BRIO_PARTICLES_PACE_H
#define BRIO_PARTICLES_PACE_H

#include "motion/integral.h"

typedef struct brio_pace {
    double scale;       /* a constant above 0; 1 where there is a sum */
    brio_integral *sum; /* of a scale that changes; else NULL */
    double tick_rate;
} brio_pace;

static inline brio_result brio_pace_own(const brio_pace *pace, double time, double *out, brio_error *error) {
    *out = time * pace->scale;
    return pace->sum ? brio_integral_at(pace->sum, time, out, error) : BRIO_OK;
}

/* The host's time at which the own time reaches `own`. It is looked for around `near`, and is not after the tick of
 * `latest`. Where the own time was past it for as long as can be told, it is -1e9. */
brio_result brio_pace_moment(const brio_pace *pace, double own, double near, double latest, double *out,
                             brio_error *error);

/* Where an integral reaches a value, for a run of rising values. Each is looked for inside its own tick, from the sums
 * at that tick's two ends, so its time does not depend on where the search began. */
typedef struct brio_crossing {
    brio_integral *sum;
    double tick_rate;
    double tick, last_tick; /* it lies in or after the first, and before the second */
} brio_crossing;

brio_result brio_crossing_find(brio_crossing *search, double goal, double *out, brio_error *error);

#endif

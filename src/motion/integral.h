/* The integral of a speed or a rate from time 0. Its bits depend on the time asked for, and on nothing asked before. */
#ifndef BRIO_MOTION_INTEGRAL_H
#define BRIO_MOTION_INTEGRAL_H

#include <brio/signal.h>

typedef struct brio_integrand {
    const char *name; /* for messages; borrowed */
    double constant;
    brio_signal *signal; /* of numbers, in place of the constant; retained */
    bool positive;       /* values below 0 count as 0 */
    double loop;         /* the signal repeats with this period; 0 for none */
    double tick_rate;    /* the grid for a function */
    double prelude;      /* a function that does not loop still repeats with this period before time 0 */
} brio_integrand;

typedef struct brio_integral brio_integral;

brio_result brio_integral_create(const brio_integrand *integrand, const brio_allocator *allocator, brio_integral **out,
                                 brio_error *error);
void brio_integral_destroy(brio_integral *integral);

/* It allocates nothing. For a constant or keys its cost does not grow with the time. */
brio_result brio_integral_at(brio_integral *integral, double time, double *out, brio_error *error);

/* How far back a change can reach: a tick is summed from its middle, and a value set on one blends from the last. */
#define BRIO_UNSETTLED_TICKS 3
/* Its function has changed from `time` on. */
void brio_integral_forget(brio_integral *integral, double time);
/* Takes over the sums of another integral of the same function, whose past may no longer be there to sum again. */
void brio_integral_resume(brio_integral *integral, const brio_integral *other);

#endif

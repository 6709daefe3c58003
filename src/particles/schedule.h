/* When particles are born. It knows nothing else about them. */
#ifndef BRIO_PARTICLES_SCHEDULE_H
#define BRIO_PARTICLES_SCHEDULE_H

#include <brio/particles.h>

#include "motion/integral.h"

typedef struct brio_burst {
    double time;
    uint64_t count;
    uint64_t first; /* the number of its first particle */
} brio_burst;

typedef struct brio_schedule {
    brio_integral *emitted;
    double steady_rate; /* 0 unless the rate is a constant */
    double loop, tick_rate;
    brio_burst *bursts; /* in order of time */
    size_t burst_count;
} brio_schedule;

typedef struct brio_arrival {
    double time;
    double loop_time; /* the same birth's time in the first period */
    uint64_t number;  /* the same in every period */
} brio_arrival;

typedef brio_result brio_arrive(void *user, const brio_arrival *arrival, brio_error *error);

brio_result brio_schedule_init(brio_schedule *schedule, const brio_emitter_desc *desc, brio_error *error);
void brio_schedule_release(brio_schedule *schedule, const brio_allocator *allocator);

/* How many are born after `from` and up to `to`, give or take one for each period. It does not visit them. */
brio_result brio_schedule_estimate(const brio_schedule *schedule, double from, double to, double *out,
                                   brio_error *error);

/* Calls `arrive` in order of time for each birth after `from` and up to `to`. A birth's time has the same bits
 * whichever interval it is found in. */
brio_result brio_schedule_visit(const brio_schedule *schedule, double from, double to, brio_arrive *arrive, void *user,
                                brio_error *error);

/* Checks a list of (time, count). */
brio_result brio_check_bursts(brio_pairs bursts, brio_error *error);

#endif

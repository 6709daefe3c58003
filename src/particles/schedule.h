/* When particles are born. It knows nothing else about them. Times are the host's, unless they are called own. */
#ifndef BRIO_PARTICLES_SCHEDULE_H
#define BRIO_PARTICLES_SCHEDULE_H

#include "particles/cadence.h"
#include "particles/pace.h"

typedef struct brio_burst {
    double time; /* own, from the start of an activation */
    uint64_t count;
    uint64_t first; /* the number of its first particle */
} brio_burst;

/* From one start to the next stop. The first activation is the descriptor's own, and only that repeats with the
 * loop. */
typedef struct brio_activation {
    uint64_t ordinal;
    double called, ended; /* when it was told to start and to stop; births at `ended` still happen */
    double own_ended;
    /* Each is NaN until it is known. They are kept because they may lie further back than the host remembers. */
    double own_start;   /* after the delay */
    double start, base; /* the same instant, and the rate's integral up to it */
    double stop;        /* at the end of its duration */
} brio_activation;

typedef struct brio_schedule {
    const brio_emitter_desc *desc;
    double tick_rate, delay, duration;
    brio_pace pace;
    brio_integral *emitted; /* times `factor`, it is the integral of the rate times the time scale */
    double factor;
    double steady_rate;         /* the same per second, if that is a constant; else 0 */
    bool on_grid, pace_on_grid; /* whether `emitted`, and the pace's sum, are those of functions */
    brio_burst *bursts;         /* in order of time; one more entry holds their total */
    size_t burst_count;
    brio_activation *activations; /* at least one */
    size_t activation_count, activation_capacity;
    double end;          /* none is born after it */
    double after, until; /* births outside these are left to the emitters before and after this one */
    brio_cadence_player player;

    /* The host sets `drifts` beforehand if its rate or time scale has stopped repeating with the loop. Then each period
     * is worked out where it lies, and lasts `own_loop` of the particles' time, as it did before time 0. */
    bool drifts;
    double own_loop;
    brio_activation pass; /* the first activation, in the period that was last asked about */
    double pass_number;
} brio_schedule;

typedef struct brio_birth_event {
    double time;
    double place_time; /* at which it takes the emitter's pose */
    double shift;      /* to add to both, which are those of the loop's first period unless the schedule drifts */
    uint64_t key;      /* the same in every period */
    const brio_cadence_birth *cadence_birth; /* NULL unless there is a cadence */
} brio_birth_event;

typedef brio_result brio_on_birth(void *user, const brio_birth_event *event, brio_error *error);

/* The births after `from` and up to `to`. */
typedef struct brio_visit {
    double from, to;
    brio_on_birth *on_birth;
    void *user;
} brio_visit;

/* schedule_setup.c */
/* Checks a list of (time, count). */
brio_result brio_check_bursts(brio_pairs bursts, brio_error *error);
/* For a schedule that is zero, or has been set before and keeps its activations. It borrows `desc`. With `same_past`
 * the sums of functions are kept too. After a failure it can only be set again or released. */
brio_result brio_schedule_set(brio_schedule *schedule, const brio_emitter_desc *desc, bool same_past,
                              brio_error *error);
/* For one that has just been set: it goes on with the activations and the sums of another with the same time scale. */
brio_result brio_schedule_resume(brio_schedule *schedule, const brio_schedule *other, brio_error *error);
void brio_schedule_release(brio_schedule *schedule, const brio_allocator *allocator);
/* The rate or the time scale has changed from `time` on. */
void brio_schedule_forget(brio_schedule *schedule, double time);
/* Activations that ended before `own_horizon` are dropped. */
brio_result brio_schedule_start(brio_schedule *schedule, double time, double own_horizon, brio_error *error);
brio_result brio_schedule_stop(brio_schedule *schedule, double time, brio_error *error);
/* Without the time scale. */
brio_result brio_schedule_rate_at(const brio_schedule *schedule, double time, double *out, brio_error *error);
/* The time of an own time, if it has come by `time`, and *moment is NaN. */
brio_result brio_schedule_settle_moment(const brio_schedule *schedule, double own, double time, double *moment,
                                        brio_error *error);
/* Works out what can be known of the activation by `time`. */
brio_result brio_schedule_settle(const brio_schedule *schedule, brio_activation *activation, double time,
                                 brio_error *error);

/* The own time of its last burst; 0 if it has none. */
static inline double brio_schedule_last_burst(const brio_schedule *schedule) {
    return schedule->burst_count > 0 ? schedule->bursts[schedule->burst_count - 1].time : 0;
}

static inline bool brio_activation_is_live(const brio_schedule *schedule, const brio_activation *activation) {
    return activation->ended > -1e300 && !(activation->ordinal == 0 && schedule->desc->stopped);
}

static inline bool brio_activation_repeats(const brio_schedule *schedule, const brio_activation *activation) {
    return schedule->desc->loop > 0 && activation->ordinal == 0;
}

/* periods.c */
/* The numbers of the periods that an interval may touch. */
brio_result brio_schedule_periods(const brio_schedule *schedule, double from, double to, double *first, double *last,
                                  brio_error *error);
/* NaN if it cannot be known by `time`. */
brio_result brio_schedule_period_start(const brio_schedule *schedule, double number, double time, double *out,
                                       brio_error *error);
/* The first start after `from`; if there is none up to `to` and the schedule's end, infinity. Time 0 is always one. */
brio_result brio_schedule_next_period(const brio_schedule *schedule, double from, double to, double *out,
                                      brio_error *error);
/* For a schedule that drifts: its first activation in one period, until the next call. NULL if that has not begun by
 * `time`. */
brio_result brio_schedule_pass(brio_schedule *schedule, double number, double time, brio_activation **out,
                               brio_error *error);
/* Turns an activation and a time into the settled activation, and its time, that say how far it has got. */
brio_result brio_schedule_locate(brio_schedule *schedule, brio_activation **activation, double *time,
                                 brio_error *error);

/* schedule.c */
/* How many the rate and the bursts emit, give or take a few for each period. It does not visit them. */
brio_result brio_schedule_estimate(brio_schedule *schedule, double from, double to, double *out, brio_error *error);
/* Calls `on_birth` for each birth in order of time. A birth's time has the same bits whichever interval it is found in.
 */
brio_result brio_schedule_visit(brio_schedule *schedule, const brio_visit *asked, brio_error *error);
/* Whether some activation is between its start and its stop. */
brio_result brio_schedule_is_on(brio_schedule *schedule, double time, bool *out, brio_error *error);

#endif

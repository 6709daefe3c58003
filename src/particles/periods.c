/* Where the periods of a schedule's loop lie. They are even, unless it drifts and has a time scale that changes. */
#include "particles/schedule.h"

#include "base/error.h"
#include "motion/signal.h"

#include <math.h>

#define MARGIN 1e-6 /* of own time, for rounding */
/* A period starts when the own time has passed its beginning by this much, so after a freeze and not before it. */
#define TOLERANCE 0x1p-32

static bool is_uneven(const brio_schedule *schedule) {
    return schedule->drifts && schedule->pace.sum;
}

brio_result brio_schedule_periods(const brio_schedule *schedule, double from, double to, double *first, double *last,
                                  brio_error *error) {
    double length = schedule->desc->loop;
    if (is_uneven(schedule)) {
        BRIO_TRY(brio_pace_own(&schedule->pace, from, &from, error));
        BRIO_TRY(brio_pace_own(&schedule->pace, to, &to, error));
        from -= MARGIN;
        length = schedule->own_loop;
    }
    *first = floor(from / length);
    *last = floor(to / length);
    return BRIO_OK;
}

brio_result brio_schedule_period_start(const brio_schedule *schedule, double number, double time, double *out,
                                       brio_error *error) {
    *out = number * schedule->desc->loop;
    if (!is_uneven(schedule) || number == 0) return BRIO_OK;
    *out = (double)NAN;
    return brio_schedule_settle_moment(schedule, number * schedule->own_loop + TOLERANCE, time, out, error);
}

brio_result brio_schedule_next_period(const brio_schedule *schedule, double from, double to, double *out,
                                      brio_error *error) {
    double first = 0, last = 0;
    if (schedule->desc->loop > 0) BRIO_TRY(brio_schedule_periods(schedule, from, to, &first, &last, error));
    for (int64_t number = (int64_t)first; number <= (int64_t)last + 1; number++) {
        BRIO_TRY(brio_schedule_period_start(schedule, (double)number, to, out, error));
        if (*out > from && *out <= to && *out <= schedule->end) return BRIO_OK;
        if (*out > from) break;
    }
    *out = HUGE_VAL;
    return BRIO_OK;
}

brio_result brio_schedule_pass(brio_schedule *schedule, double number, double time, brio_activation **out,
                               brio_error *error) {
    const double unknown = (double)NAN;
    *out = NULL;
    if (schedule->pass_number != number) {
        double start, own_start = number * schedule->own_loop + schedule->delay;
        BRIO_TRY(brio_schedule_period_start(schedule, number, time, &start, error));
        if (isnan(start)) return BRIO_OK;
        schedule->pass = (brio_activation){0, start, HUGE_VAL, HUGE_VAL, own_start, unknown, unknown, unknown};
        schedule->pass_number = number;
    }
    if (schedule->pass.called <= time) *out = &schedule->pass;
    return BRIO_OK;
}

brio_result brio_schedule_locate(brio_schedule *schedule, brio_activation **activation, double *time,
                                 brio_error *error) {
    if (brio_activation_repeats(schedule, *activation) && schedule->drifts) {
        double first, last;
        brio_activation *pass = NULL;
        BRIO_TRY(brio_schedule_periods(schedule, *time, *time + BRIO_INSTANT, &first, &last, error));
        for (int back = 0; back < 2 && !pass; back++) {
            BRIO_TRY(brio_schedule_pass(schedule, last - back, *time + BRIO_INSTANT, &pass, error));
        }
        if (pass) *activation = pass;
    } else if (brio_activation_repeats(schedule, *activation)) {
        *time = brio_loop_time(*time, schedule->desc->loop);
    }
    return brio_schedule_settle(schedule, *activation, *time, error);
}

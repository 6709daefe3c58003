#include "particles/schedule.h"

#include "base/error.h"
#include "base/number.h"
#include "base/sort.h"

#include <math.h>

#define BURST_NUMBERS ((uint64_t)1 << 63) /* bursts count apart, so that adding one leaves the stream as it was */

brio_result brio_check_bursts(brio_pairs bursts, brio_error *error) {
    if (bursts.count > 0 && !bursts.items) return BRIO_INVALID(error, "the list of bursts is NULL");
    for (size_t i = 0; i < bursts.count; i++) {
        BRIO_TRY(brio_check_range("a burst's time", bursts.items[i].x, 0, HUGE_VAL, error));
        BRIO_TRY(brio_check_range("a burst's count", bursts.items[i].y, 0, BRIO_MAX_PARTICLES, error));
    }
    return BRIO_OK;
}

static bool burst_before(const void *a, const void *b) {
    const brio_burst *first = a, *second = b;
    return first->time != second->time ? first->time < second->time : first->count < second->count;
}

brio_result brio_schedule_init(brio_schedule *schedule, const brio_emitter_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_range("rate", desc->rate, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("loop", desc->loop, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("tick_rate", desc->tick_rate, 0, 1e5, error));
    BRIO_TRY(brio_check_bursts(desc->bursts, error));
    *schedule = (brio_schedule){.steady_rate = desc->rate_signal ? 0 : desc->rate,
                                .loop = desc->loop,
                                .tick_rate = desc->tick_rate > 0 ? desc->tick_rate : 120};
    const brio_integrand rate = {"rate", desc->rate, desc->rate_signal, true, desc->loop, schedule->tick_rate};
    BRIO_TRY(brio_integral_create(&rate, &desc->allocator, &schedule->emitted, error));

    /* One entry more than there are bursts: the last holds their total. */
    brio_burst *bursts = schedule->bursts = brio_allocate(&desc->allocator, desc->bursts.count + 1, sizeof *bursts);
    if (!bursts) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < desc->bursts.count; i++) {
        brio_vec2 given = desc->bursts.items[i];
        if (desc->loop > 0 && given.x >= desc->loop) continue;
        bursts[schedule->burst_count++] = (brio_burst){given.x, (uint64_t)floor(given.y + 0.5), 0};
    }
    brio_sort(bursts, schedule->burst_count, sizeof *bursts, burst_before);
    for (size_t i = 0; i < schedule->burst_count; i++) bursts[i + 1].first = bursts[i].first + bursts[i].count;
    return BRIO_OK;
}

void brio_schedule_release(brio_schedule *schedule, const brio_allocator *allocator) {
    brio_integral_destroy(schedule->emitted);
    brio_free(allocator, schedule->bursts);
}

/* The first burst after `time`. */
static size_t burst_after(const brio_schedule *schedule, double time) {
    size_t at = 0;
    for (size_t end = schedule->burst_count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (schedule->bursts[middle].time <= time) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

static brio_result born_within_period(const brio_schedule *schedule, double time, double *out, brio_error *error) {
    BRIO_TRY(brio_integral_at(schedule->emitted, brio_max(time, 0), out, error));
    *out = floor(*out + 0.5) + (double)schedule->bursts[burst_after(schedule, time)].first;
    return BRIO_OK;
}

static brio_result born_by(const brio_schedule *schedule, double time, double *out, brio_error *error) {
    if (schedule->loop == 0) return born_within_period(schedule, time, out, error);
    double periods = floor(time / schedule->loop), each;
    BRIO_TRY(born_within_period(schedule, schedule->loop, &each, error));
    BRIO_TRY(born_within_period(schedule, time - periods * schedule->loop, out, error));
    *out += periods * each;
    return BRIO_OK;
}

brio_result brio_schedule_estimate(const brio_schedule *schedule, double from, double to, double *out,
                                   brio_error *error) {
    double before;
    BRIO_TRY(born_by(schedule, from, &before, error));
    BRIO_TRY(born_by(schedule, to, out, error));
    *out -= before;
    return BRIO_OK;
}

/* The births of the rate, one after another. Under a changing rate a birth is looked for inside its own tick, from the
 * integral at that tick's two ends, so its time does not depend on where the search began. */
typedef struct stream {
    const brio_schedule *schedule;
    double next, end;       /* particle numbers */
    double tick, last_tick; /* the next birth is in or after `tick` */
} stream;

static brio_result emitted_at_tick(const brio_schedule *schedule, double tick, double *out, brio_error *error) {
    return brio_integral_at(schedule->emitted, tick / schedule->tick_rate, out, error);
}

static brio_result open_stream(stream *births, double from, double to, brio_error *error) {
    const brio_schedule *schedule = births->schedule;
    /* The margins cover rounding; the caller drops what lies outside its interval. */
    births->tick = brio_max(floor(from * schedule->tick_rate - 1e-3), 0);
    births->last_tick = brio_max(ceil(to * schedule->tick_rate + 1e-3), births->tick);
    BRIO_TRY(emitted_at_tick(schedule, births->tick, &births->next, error));
    BRIO_TRY(emitted_at_tick(schedule, births->last_tick, &births->end, error));
    births->next = floor(births->next + 0.5);
    births->end = floor(births->end + 0.5);
    if (births->end < 0x1p52) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the rate has made more particles than can be counted");
}

/* Moves to the tick in which the integral reaches `goal`: in doubling strides over a pause, then halving ones. */
static brio_result find_tick(stream *births, double goal, brio_error *error) {
    double beyond = births->last_tick;
    for (int64_t stride = 1; beyond - births->tick > 1; stride *= 2) {
        double probe = brio_min(births->tick + (double)stride, floor((births->tick + beyond) / 2)), emitted;
        BRIO_TRY(emitted_at_tick(births->schedule, probe, &emitted, error));
        *(emitted < goal ? &births->tick : &beyond) = probe;
        if (stride > INT64_MAX / 4) stride /= 2;
    }
    return BRIO_OK;
}

/* False position; every other step halves the bracket, which a jump in the rate would otherwise stall. */
static brio_result solve_in_tick(const stream *births, double goal, double *out, brio_error *error) {
    const brio_schedule *schedule = births->schedule;
    double times[2] = {births->tick / schedule->tick_rate, (births->tick + 1) / schedule->tick_rate}, sums[2];
    for (int side = 0; side < 2; side++) BRIO_TRY(brio_integral_at(schedule->emitted, times[side], &sums[side], error));
    for (int step = 0; step < 60; step++) {
        double fraction = step > 4 && step % 2 ? 0.5 : brio_clamp((goal - sums[0]) / (sums[1] - sums[0]), 0, 1), sum;
        *out = brio_lerp(times[0], times[1], fraction);
        BRIO_TRY(brio_integral_at(schedule->emitted, *out, &sum, error));
        if (fabs(sum - goal) <= goal * 1e-15 + 1e-10) break;
        times[sum > goal] = *out;
        sums[sum > goal] = sum;
    }
    return BRIO_OK;
}

/* The time of birth `next`, or infinity after the last. */
static brio_result peek(stream *births, double *out, brio_error *error) {
    *out = HUGE_VAL;
    if (births->next >= births->end) return BRIO_OK;
    double goal = births->next + 0.5;
    if (births->schedule->steady_rate > 0) {
        *out = goal / births->schedule->steady_rate;
        return BRIO_OK;
    }
    BRIO_TRY(find_tick(births, goal, error));
    return solve_in_tick(births, goal, out, error);
}

typedef struct visit {
    double from, to;
    brio_arrive *arrive;
    void *user;
} visit;

static brio_result offer(const visit *asked, double start, double time, uint64_t first, uint64_t count,
                         brio_error *error) {
    brio_arrival arrival = {start + time, time, first};
    if (arrival.time <= asked->from || arrival.time > asked->to) return BRIO_OK;
    for (; arrival.number < first + count; arrival.number++) BRIO_TRY(asked->arrive(asked->user, &arrival, error));
    return BRIO_OK;
}

/* Merges the rate's births with the bursts, in the period that begins at `start`. */
static brio_result visit_period(const brio_schedule *schedule, const visit *asked, double start, brio_error *error) {
    double length = schedule->loop > 0 ? schedule->loop : HUGE_VAL;
    double from = asked->from - start, to = brio_min(asked->to - start, length), born;
    stream births = {.schedule = schedule};
    BRIO_TRY(open_stream(&births, from, to, error));
    BRIO_TRY(peek(&births, &born, error));
    for (size_t next = burst_after(schedule, from - 1e-6);;) {
        const brio_burst *burst = &schedule->bursts[next];
        if (next < schedule->burst_count && burst->time <= brio_min(born, to + 1e-6)) {
            BRIO_TRY(offer(asked, start, burst->time, BURST_NUMBERS + burst->first, burst->count, error));
            next++;
        } else if (born < length && born <= to + 1e-6) {
            BRIO_TRY(offer(asked, start, born, (uint64_t)births.next++, 1, error));
            BRIO_TRY(peek(&births, &born, error));
        } else {
            return BRIO_OK;
        }
    }
}

brio_result brio_schedule_visit(const brio_schedule *schedule, double from, double to, brio_arrive *arrive, void *user,
                                brio_error *error) {
    const visit asked = {from, to, arrive, user};
    if (schedule->loop == 0) return visit_period(schedule, &asked, 0, error);
    double each;
    BRIO_TRY(born_within_period(schedule, schedule->loop, &each, error));
    if (each == 0) return BRIO_OK; /* a long life may span very many empty periods */
    int64_t last = (int64_t)floor(to / schedule->loop);
    for (int64_t period = (int64_t)floor(from / schedule->loop); period <= last; period++) {
        BRIO_TRY(visit_period(schedule, &asked, (double)period * schedule->loop, error));
    }
    return BRIO_OK;
}

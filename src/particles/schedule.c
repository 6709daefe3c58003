/* The births of a schedule's activations: from its rate and its bursts, or from its cadence. */
#include "particles/schedule.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"

#include <math.h>

/* Each sort of birth counts apart, so that adding one leaves the others as they were. */
#define BURST_NUMBERS ((uint64_t)1 << 63)
#define PREWARM_NUMBERS ((uint64_t)1 << 62)
#define MARGIN 1e-6 /* for rounding, around an interval; `offer` drops what lies outside it */

/* One period of one activation, in the times of the loop's first period unless the schedule drifts. */
typedef struct period {
    brio_schedule *schedule;
    const brio_activation *activation;
    const brio_visit *asked;
    uint64_t seed;
    double shift;
    double from, to, own_from, own_to;
    double limit; /* no birth is at or after it */
    bool prewarmed;
} period;

/* It leaves `activation` NULL for a period that has not begun. */
static brio_result open_period(period *out, brio_schedule *schedule, brio_activation *activation,
                               const brio_visit *asked, double number, brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    bool repeats = brio_activation_repeats(schedule, activation);
    double shift = number * desc->loop, end = repeats ? desc->loop : HUGE_VAL;
    if (repeats && schedule->drifts) {
        shift = 0;
        out->activation = NULL;
        BRIO_TRY(brio_schedule_pass(schedule, number, asked->to, &activation, error));
        if (!activation) return BRIO_OK;
        BRIO_TRY(brio_schedule_period_start(schedule, number + 1, asked->to, &end, error));
        if (isnan(end)) end = HUGE_VAL;
    }
    *out = (period){.schedule = schedule,
                    .activation = activation,
                    .asked = asked,
                    .seed = activation->ordinal ? brio_hash(~desc->seed, activation->ordinal) : desc->seed,
                    .shift = shift,
                    .from = asked->from - shift - MARGIN,
                    .to = brio_min(asked->to - shift, end),
                    .prewarmed = desc->prewarm > 0 && activation->ordinal == 0 && desc->loop == 0};
    if (!out->prewarmed) out->from = brio_max(out->from, activation->called - MARGIN);
    BRIO_TRY(brio_schedule_settle(schedule, activation, out->to, error));
    out->limit = activation->stop < end ? activation->stop : end;
    BRIO_TRY(brio_pace_own(&schedule->pace, out->from, &out->own_from, error));
    BRIO_TRY(brio_pace_own(&schedule->pace, out->to, &out->own_to, error));
    out->own_from -= MARGIN;
    out->own_to += schedule->pace.sum ? 0 : MARGIN * schedule->pace.scale;
    return BRIO_OK;
}

static brio_result moment_of(const period *span, double own, double *out, brio_error *error) {
    return brio_pace_moment(&span->schedule->pace, own, span->from, span->to, out, error);
}

/* It completes the event in place: copying a struct that has just been written stalls a processor. */
static brio_result offer(const period *span, brio_birth_event *event, uint64_t first, uint64_t count,
                         brio_error *error) {
    const brio_visit *asked = span->asked;
    if (event->time >= span->limit) return BRIO_OK;
    event->shift = span->shift;
    if (!event->cadence_birth) event->place_time = event->time;
    double time = event->time + span->shift;
    if (time <= asked->from || time > asked->to) return BRIO_OK;
    for (uint64_t number = first; number < first + count; number++) {
        event->key = brio_hash(span->seed, number);
        BRIO_TRY(asked->on_birth(asked->user, event, error));
    }
    return BRIO_OK;
}

/* The first burst after an own time. */
static size_t burst_after(const period *span, double own) {
    const brio_schedule *schedule = span->schedule;
    size_t at = 0;
    for (size_t end = schedule->burst_count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (span->activation->own_start + schedule->bursts[middle].time <= own) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

/* The births of the rate, one after another. */
typedef struct stream {
    double next, end; /* particle numbers */
    brio_crossing search;
} stream;

static brio_result born_by(const period *span, double time, double *out, brio_error *error) {
    const brio_schedule *schedule = span->schedule;
    BRIO_TRY(brio_integral_at(schedule->emitted, time, out, error));
    *out = floor(brio_max(*out - span->activation->base, 0) * schedule->factor + 0.5);
    if (*out < 0x1p52) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the rate has made more particles than can be counted");
}

static brio_result open_stream(stream *births, const period *span, brio_error *error) {
    const brio_schedule *schedule = span->schedule;
    double rate = schedule->tick_rate, from = brio_max(span->from, span->activation->start);
    double to = brio_min(span->to, span->limit);
    *births = (stream){0};
    if (isnan(span->activation->start) || from > to) return BRIO_OK;
    births->search = (brio_crossing){schedule->emitted, rate, floor(from * rate), ceil(to * rate + 1e-3)};
    bool steady = schedule->steady_rate > 0;
    BRIO_TRY(born_by(span, steady ? from : births->search.tick / rate, &births->next, error));
    return born_by(span, steady ? to + MARGIN : births->search.last_tick / rate, &births->end, error);
}

/* The time of birth `next`, or infinity after the last. */
static brio_result peek(stream *births, const period *span, double *out, brio_error *error) {
    const brio_schedule *schedule = span->schedule;
    double goal = births->next + 0.5;
    *out = HUGE_VAL;
    if (births->next >= births->end) return BRIO_OK;
    if (schedule->steady_rate == 0) {
        return brio_crossing_find(&births->search, span->activation->base + goal / schedule->factor, out, error);
    }
    *out = span->activation->start + goal / schedule->steady_rate;
    return BRIO_OK;
}

/* Before time 0 the rate is that of time 0, and the particles are counted backwards from there. */
static brio_result count_prewarm(const period *span, double *rate, double *first, double *end, brio_error *error) {
    *first = *end = 0;
    if (!span->prewarmed || span->own_from >= 0) return BRIO_OK;
    BRIO_TRY(brio_schedule_rate_at(span->schedule, 0, rate, error));
    *first = floor(brio_max(-span->own_to, 0) * *rate + 0.5);
    *end = brio_max(floor(brio_min(-span->own_from, span->schedule->desc->prewarm) * *rate + 0.5), *first);
    return BRIO_OK;
}

static brio_result visit_prewarm(const period *span, brio_error *error) {
    double rate = 1, first, end;
    BRIO_TRY(count_prewarm(span, &rate, &first, &end, error));
    for (uint64_t number = (uint64_t)end; number-- > (uint64_t)first;) {
        brio_birth_event event = {0};
        BRIO_TRY(moment_of(span, -((double)number + 0.5) / rate, &event.time, error));
        BRIO_TRY(offer(span, &event, PREWARM_NUMBERS + number, 1, error));
    }
    return BRIO_OK;
}

/* Merges the rate's births with the bursts. */
static brio_result visit_native(const period *span, brio_error *error) {
    const brio_schedule *schedule = span->schedule;
    stream births;
    double born;
    BRIO_TRY(visit_prewarm(span, error));
    BRIO_TRY(open_stream(&births, span, error));
    BRIO_TRY(peek(&births, span, &born, error));
    for (size_t next = burst_after(span, span->own_from), end = burst_after(span, span->own_to);; next++) {
        const brio_burst *burst = &schedule->bursts[next];
        brio_birth_event bursting = {.time = next < end ? span->activation->start : HUGE_VAL};
        if (next < end && burst->time > 0) {
            BRIO_TRY(moment_of(span, span->activation->own_start + burst->time, &bursting.time, error));
        }
        while (born < bursting.time && born <= span->to + MARGIN) {
            BRIO_TRY(offer(span, &(brio_birth_event){.time = born}, (uint64_t)births.next++, 1, error));
            BRIO_TRY(peek(&births, span, &born, error));
        }
        if (next >= end || isnan(bursting.time)) return BRIO_OK;
        BRIO_TRY(offer(span, &bursting, BURST_NUMBERS + burst->first, burst->count, error));
    }
}

/* How far into its cadence an activation starts. A cadence need not be steady, so a prewarm is played through as it is,
 * and in a loop chooses the stretch that repeats. The greatest asks only that the emitter be full. */
static double head_start(const period *span) {
    const brio_emitter_desc *desc = span->schedule->desc;
    if (span->activation->ordinal > 0) return 0;
    return desc->prewarm < BRIO_MAX_LIFE ? desc->prewarm : desc->cadence->longest_life;
}

static brio_result visit_cadence(const period *span, brio_error *error) {
    const brio_emitter_desc *desc = span->schedule->desc;
    brio_cadence_player *player = &span->schedule->player;
    double origin = span->activation->own_start - head_start(span);
    if (isnan(span->activation->start) || span->from > span->limit) return BRIO_OK;
    size_t next;
    BRIO_TRY(
        brio_cadence_cover(player, desc, span->seed, span->own_from - origin, span->own_to - origin, &next, error));
    for (; next < player->count && origin + player->births[next].cadence_birth.time <= span->own_to; next++) {
        const brio_played_birth *birth = &player->births[next];
        if (!span->prewarmed && origin + birth->cadence_birth.time < span->activation->own_start) continue;
        brio_birth_event event = {.cadence_birth = &birth->cadence_birth};
        BRIO_TRY(moment_of(span, origin + birth->cadence_birth.time, &event.time, error));
        BRIO_TRY(moment_of(span, origin + birth->cadence_birth.place_time, &event.place_time, error));
        if (!span->prewarmed) { /* an activation leaves nothing where the emitter was before it started */
            event.time = brio_max(event.time, span->activation->start);
            event.place_time = brio_max(event.place_time, span->activation->start);
        }
        BRIO_TRY(offer(span, &event, birth->number, 1, error));
    }
    return BRIO_OK;
}

static brio_result count_period(brio_schedule *schedule, brio_activation *activation, const brio_visit *asked,
                                double number, double *out, brio_error *error) {
    period span;
    stream births;
    double rate, first, end;
    *out = 0;
    BRIO_TRY(open_period(&span, schedule, activation, asked, number, error));
    if (!span.activation) return BRIO_OK;
    BRIO_TRY(open_stream(&births, &span, error));
    BRIO_TRY(count_prewarm(&span, &rate, &first, &end, error));
    const brio_burst *bursts = schedule->bursts;
    double bursting =
        (double)bursts[burst_after(&span, span.own_to)].first - (double)bursts[burst_after(&span, span.own_from)].first;
    *out = births.end - births.next + end - first + brio_max(bursting, 0);
    return BRIO_OK;
}

/* The part of the interval that belongs to the activation; false if there is none. */
static bool limit_to_activation(const brio_schedule *schedule, const brio_activation *activation, brio_visit *asked) {
    asked->from = brio_max(asked->from, schedule->after);
    asked->to =
        brio_min(brio_min(asked->to, schedule->until), brio_min(activation->ended, schedule->end) + BRIO_INSTANT);
    return brio_activation_is_live(schedule, activation) && asked->from < asked->to &&
           (activation->ordinal == 0 || asked->to >= activation->called);
}

/* The periods before this one are all alike. */
static double first_unlike(const brio_schedule *schedule) {
    return schedule->drifts ? 0 : HUGE_VAL;
}

/* Counts the births of one such period. A cadence's are not known without playing it, but that many periods are refused
 * anyway. */
static brio_result count_whole_period(brio_schedule *schedule, brio_activation *activation, double *out,
                                      brio_error *error) {
    double loop = schedule->desc->loop, number = schedule->drifts ? -1 : 0;
    *out = 1;
    if (schedule->desc->cadence) return BRIO_OK;
    return count_period(schedule, activation, &(brio_visit){number * loop - 1, (number + 1) * loop}, number, out,
                        error);
}

static brio_result estimate_activation(brio_schedule *schedule, brio_activation *activation, const brio_visit *asked,
                                       double *out, brio_error *error) {
    double first = 0, last = 0, each;
    if (brio_activation_repeats(schedule, activation)) {
        BRIO_TRY(brio_schedule_periods(schedule, asked->from, asked->to, &first, &last, error));
    }
    BRIO_TRY(count_period(schedule, activation, asked, first, out, error));
    double alike = brio_max(brio_min(last, first_unlike(schedule)) - first - 1, 0);
    if (alike > 0) {
        BRIO_TRY(count_whole_period(schedule, activation, &each, error));
        *out += alike * each;
    }
    for (int64_t number = (int64_t)(first + alike) + 1; number <= (int64_t)last; number++) {
        BRIO_TRY(count_period(schedule, activation, asked, (double)number, &each, error));
        *out += each;
        if (*out > BRIO_MAX_PARTICLES) break;
    }
    return BRIO_OK;
}

brio_result brio_schedule_estimate(brio_schedule *schedule, double from, double to, double *out, brio_error *error) {
    *out = 0;
    for (size_t i = 0; i < schedule->activation_count && !schedule->desc->at_death_of; i++) {
        brio_visit asked = {from, to};
        double count = 0;
        if (limit_to_activation(schedule, &schedule->activations[i], &asked)) {
            BRIO_TRY(estimate_activation(schedule, &schedule->activations[i], &asked, &count, error));
        }
        *out += count;
    }
    return BRIO_OK;
}

static brio_result visit_activation(brio_schedule *schedule, brio_activation *activation, const brio_visit *asked,
                                    brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    double first = 0, last = 0, each = 1;
    if (brio_activation_repeats(schedule, activation)) {
        BRIO_TRY(brio_schedule_periods(schedule, asked->from, asked->to, &first, &last, error));
        double unlike = brio_min(last + 1, first_unlike(schedule));
        if (unlike - first > 2) BRIO_TRY(count_whole_period(schedule, activation, &each, error));
        if (each == 0) first = unlike; /* a long life may span very many empty periods */
    }
    for (int64_t number = (int64_t)first; number <= (int64_t)last; number++) {
        period span;
        BRIO_TRY(open_period(&span, schedule, activation, asked, (double)number, error));
        if (!span.activation) break;
        BRIO_TRY((desc->cadence ? visit_cadence : visit_native)(&span, error));
    }
    return BRIO_OK;
}

brio_result brio_schedule_visit(brio_schedule *schedule, const brio_visit *asked, brio_error *error) {
    for (size_t i = 0; i < schedule->activation_count; i++) {
        brio_visit part = *asked;
        brio_activation *activation = &schedule->activations[i];
        /* Births of this activation must not come after those of the next, even within one instant. */
        if (i + 1 < schedule->activation_count) part.to = brio_min(part.to, activation[1].called);
        if (limit_to_activation(schedule, activation, &part))
            BRIO_TRY(visit_activation(schedule, activation, &part, error));
    }
    return BRIO_OK;
}

brio_result brio_schedule_is_on(brio_schedule *schedule, double time, bool *out, brio_error *error) {
    *out = false;
    for (size_t i = schedule->activation_count; i-- > 0 && !*out && time <= schedule->end;) {
        brio_activation *activation = &schedule->activations[i];
        if (!brio_activation_is_live(schedule, activation) || time > activation->ended) continue;
        double seen = time;
        BRIO_TRY(brio_schedule_locate(schedule, &activation, &seen, error));
        bool started = seen >= activation->start || (activation->ordinal == 0 && schedule->desc->delay == 0);
        *out = started && !(seen >= activation->stop);
    }
    return BRIO_OK;
}

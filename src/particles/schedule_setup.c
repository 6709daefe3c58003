/* A schedule's sums, its bursts and its list of activations. */
#include "particles/schedule.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/sort.h"
#include "motion/signal.h"

#include <math.h>
#include <string.h>

#define UNKNOWN ((double)NAN)

brio_result brio_check_bursts(brio_pairs bursts, brio_error *error) {
    if (bursts.count > 0 && !bursts.items) return BRIO_INVALID(error, "the list of bursts is NULL");
    for (size_t i = 0; i < bursts.count; i++) {
        BRIO_TRY(brio_check_range("a burst's time", bursts.items[i].x, 0, HUGE_VAL, error));
        BRIO_TRY(brio_check_range("a burst's count", bursts.items[i].y, 0, BRIO_MAX_PARTICLES, error));
    }
    return BRIO_OK;
}

static brio_result check_timing(const brio_emitter_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_range("rate", desc->rate, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("delay", desc->delay, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("duration", desc->duration, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("prewarm", desc->prewarm, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("tick_rate", desc->tick_rate, 0, 1e5, error));
    BRIO_TRY(brio_check_range("time_scale", desc->time_scale, 0, 1e6, error));
    if (desc->loop != 0) BRIO_TRY(brio_check_range("loop", desc->loop, 1e-9, HUGE_VAL, error));
    if (desc->delay > 0 && desc->prewarm > 0) {
        return BRIO_INVALID(error, "it has both a delay and a prewarm; one that is prewarmed starts before time 0");
    }
    if (desc->at_death_of && (desc->rate > 0 || desc->cadence)) {
        return BRIO_INVALID(error, "it has both a rate and at_death_of; `burst` says how many each death bears");
    }
    BRIO_TRY(brio_check_bursts(desc->bursts, error));
    return desc->cadence ? brio_cadence_check(desc->cadence, error) : BRIO_OK;
}

static bool burst_before(const void *a, const void *b) {
    const brio_burst *first = a, *second = b;
    return first->time != second->time ? first->time < second->time : first->count < second->count;
}

static brio_result list_bursts(brio_schedule *schedule, brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    const brio_vec2 one = {0, 1};
    brio_pairs given = desc->at_death_of && desc->bursts.count == 0 ? (brio_pairs){&one, 1} : desc->bursts;
    brio_free(&desc->allocator, schedule->bursts);
    brio_burst *bursts = schedule->bursts = brio_allocate(&desc->allocator, given.count + 1, sizeof *bursts);
    if (!bursts) return BRIO_NO_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < given.count && !desc->cadence; i++) {
        if (desc->duration > 0 && given.items[i].x >= desc->duration && !desc->at_death_of) continue;
        bursts[count++] = (brio_burst){given.items[i].x, (uint64_t)floor(given.items[i].y + 0.5), 0};
    }
    brio_sort(bursts, count, sizeof *bursts, burst_before);
    for (size_t i = 0; i < count; i++) bursts[i + 1].first = bursts[i].first + bursts[i].count;
    schedule->burst_count = count;
    return BRIO_OK;
}

static brio_result number_at(const char *name, const brio_signal *signal, double time, double *number,
                             brio_error *error) {
    if (!signal) return BRIO_OK;
    brio_value value;
    BRIO_TRY(brio_signal_at(signal, time, &value, error));
    brio_result result =
        value.type == BRIO_TYPE_NUMBER
            ? brio_check_range(name, value.as.number, -HUGE_VAL, HUGE_VAL, error)
            : brio_fail(error, BRIO_ERROR_INVALID, "%s is %s; it must be a number", name, brio_type_name(value.type));
    if (result != BRIO_OK) return brio_signal_blame(signal, time, error);
    *number = brio_max(value.as.number, 0);
    return BRIO_OK;
}

brio_result brio_schedule_rate_at(const brio_schedule *schedule, double time, double *out, brio_error *error) {
    *out = schedule->desc->rate;
    return number_at("rate", schedule->desc->rate_signal, time, out, error);
}

static brio_result scaled_rate(void *user, double time, brio_value *out, brio_error *error) {
    const brio_schedule *schedule = user;
    double rate, scale = schedule->pace.scale;
    BRIO_TRY(brio_schedule_rate_at(schedule, time, &rate, error));
    BRIO_TRY(number_at("time_scale", schedule->desc->time_scale_signal, time, &scale, error));
    *out = (brio_value)BRIO_NUMBER(rate * scale);
    return BRIO_OK;
}

static brio_result make_sum(const brio_schedule *schedule, brio_integrand integrand, brio_integral **sum,
                            brio_error *error) {
    integrand.positive = true;
    *(schedule->drifts ? &integrand.prelude : &integrand.loop) = schedule->desc->loop;
    integrand.tick_rate = schedule->tick_rate;
    brio_integral_destroy(*sum);
    return brio_integral_create(&integrand, &schedule->desc->allocator, sum, error);
}

static brio_result set_pace(brio_schedule *schedule, bool same_past, brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    brio_pace *pace = &schedule->pace;
    pace->scale = desc->time_scale > 0 && !desc->time_scale_signal ? desc->time_scale : 1;
    pace->tick_rate = schedule->tick_rate;
    bool was_on_grid = schedule->pace_on_grid && pace->sum;
    schedule->pace_on_grid = desc->time_scale_signal && desc->time_scale_signal->type == BRIO_TYPE_NONE;
    if (same_past && was_on_grid && schedule->pace_on_grid) return BRIO_OK;
    for (brio_activation *activation = schedule->activations;
         activation < schedule->activations + schedule->activation_count; activation++) {
        activation->own_start = activation->start = activation->stop = UNKNOWN;
    }
    brio_integral_destroy(pace->sum);
    pace->sum = NULL;
    schedule->own_loop = desc->loop * pace->scale;
    if (!desc->time_scale_signal) return BRIO_OK;
    BRIO_TRY(make_sum(schedule, (brio_integrand){"time_scale", .signal = desc->time_scale_signal}, &pace->sum, error));
    double before = 0;
    if (schedule->drifts) BRIO_TRY(brio_pace_own(pace, -desc->loop, &before, error));
    schedule->own_loop = -before;
    return BRIO_OK;
}

static brio_result set_rate(brio_schedule *schedule, bool same_past, brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    brio_signal *signal = desc->rate_signal;
    bool was_on_grid = schedule->on_grid && schedule->emitted;
    schedule->on_grid =
        (signal && signal->type == BRIO_TYPE_NONE) || (schedule->pace.sum && (signal || desc->rate > 0));
    schedule->factor = schedule->on_grid ? 1 : schedule->pace.scale;
    schedule->steady_rate = signal || schedule->on_grid ? 0 : desc->rate * schedule->factor;
    if (same_past && was_on_grid && schedule->on_grid) return BRIO_OK;
    for (size_t i = 0; i < schedule->activation_count; i++) schedule->activations[i].base = UNKNOWN;
    if (!schedule->on_grid) {
        return make_sum(schedule, (brio_integrand){"rate", desc->rate, signal}, &schedule->emitted, error);
    }
    BRIO_TRY(brio_signal_create_function(
        &BRIO_FUNCTION_DESC(.allocator = desc->allocator, .call = scaled_rate, .user = schedule, .source = "rate"),
        &signal, error));
    brio_result result = make_sum(schedule, (brio_integrand){"rate", .signal = signal}, &schedule->emitted, error);
    brio_signal_release(signal);
    return result;
}

static void unsettle(brio_activation *activation, double time) {
    if (activation->called >= time) activation->own_start = UNKNOWN;
    if (activation->start >= time) activation->start = activation->base = UNKNOWN;
    if (activation->stop >= time) activation->stop = UNKNOWN;
}

static brio_result add_activation(brio_schedule *schedule, uint64_t ordinal, double time, brio_error *error) {
    BRIO_TRY(brio_grow(&schedule->desc->allocator, &schedule->activations, &schedule->activation_capacity,
                       schedule->activation_count + 1, sizeof *schedule->activations, error));
    schedule->activations[schedule->activation_count++] =
        (brio_activation){ordinal, time, HUGE_VAL, HUGE_VAL, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    return BRIO_OK;
}

/* Its activations were settled with that delay and duration, and get those of the descriptor. */
static void retime(brio_schedule *schedule, double delay, double duration) {
    schedule->delay = schedule->desc->delay;
    schedule->duration = schedule->desc->duration;
    for (brio_activation *activation = schedule->activations;
         activation < schedule->activations + schedule->activation_count; activation++) {
        if (delay != schedule->delay) unsettle(activation, -HUGE_VAL);
        if (duration != schedule->duration) activation->stop = UNKNOWN;
    }
}

brio_result brio_schedule_set(brio_schedule *schedule, const brio_emitter_desc *desc, bool same_past,
                              brio_error *error) {
    BRIO_TRY(check_timing(desc, error));
    schedule->desc = desc;
    schedule->tick_rate = desc->tick_rate > 0 ? desc->tick_rate : 120;
    if (schedule->activation_count == 0) {
        schedule->after = -HUGE_VAL;
        schedule->end = schedule->until = HUGE_VAL;
        BRIO_TRY(add_activation(schedule, 0, 0, error));
    }
    retime(schedule, schedule->delay, schedule->duration);
    schedule->pass_number = UNKNOWN;
    brio_cadence_reset(&schedule->player);
    BRIO_TRY(list_bursts(schedule, error));
    BRIO_TRY(set_pace(schedule, same_past, error));
    return set_rate(schedule, same_past, error);
}

brio_result brio_schedule_resume(brio_schedule *schedule, const brio_schedule *other, brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    BRIO_TRY(brio_grow(&desc->allocator, &schedule->activations, &schedule->activation_capacity,
                       other->activation_count, sizeof *schedule->activations, error));
    memcpy(schedule->activations, other->activations, other->activation_count * sizeof *schedule->activations);
    schedule->activation_count = other->activation_count;
    retime(schedule, other->delay, other->duration);
    brio_integral_resume(schedule->pace.sum, other->pace.sum);
    if (desc->rate == other->desc->rate && desc->rate_signal == other->desc->rate_signal) {
        brio_integral_resume(schedule->emitted, other->emitted);
    } else {
        for (size_t i = 0; i < schedule->activation_count; i++) schedule->activations[i].base = UNKNOWN;
    }
    return BRIO_OK;
}

void brio_schedule_release(brio_schedule *schedule, const brio_allocator *allocator) {
    brio_integral_destroy(schedule->emitted);
    brio_integral_destroy(schedule->pace.sum);
    brio_cadence_release(&schedule->player, allocator);
    brio_free(allocator, schedule->bursts);
    brio_free(allocator, schedule->activations);
}

void brio_schedule_forget(brio_schedule *schedule, double time) {
    brio_integral_forget(schedule->emitted, time);
    if (schedule->pace.sum) brio_integral_forget(schedule->pace.sum, time);
    time -= BRIO_UNSETTLED_TICKS / schedule->tick_rate;
    for (size_t i = 0; i < schedule->activation_count; i++) unsettle(&schedule->activations[i], time);
    if (schedule->pass.called >= time) schedule->pass_number = UNKNOWN;
    unsettle(&schedule->pass, time);
}

brio_result brio_schedule_settle_moment(const brio_schedule *schedule, double own, double time, double *moment,
                                        brio_error *error) {
    double reached = own;
    if (!isnan(*moment)) return BRIO_OK;
    if (schedule->pace.sum) BRIO_TRY(brio_pace_own(&schedule->pace, time, &reached, error));
    return reached >= own ? brio_pace_moment(&schedule->pace, own, time, time, moment, error) : BRIO_OK;
}

brio_result brio_schedule_settle(const brio_schedule *schedule, brio_activation *activation, double time,
                                 brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    if (isnan(activation->own_start)) {
        double own;
        BRIO_TRY(brio_pace_own(&schedule->pace, activation->called, &own, error));
        activation->own_start = own + desc->delay;
    }
    if (desc->delay == 0) activation->start = activation->called;
    BRIO_TRY(brio_schedule_settle_moment(schedule, activation->own_start, time, &activation->start, error));
    if (isnan(activation->base) && !isnan(activation->start)) {
        double base;
        BRIO_TRY(brio_integral_at(schedule->emitted, activation->start, &base, error));
        activation->base = base;
    }
    if (desc->duration == 0) return BRIO_OK;
    return brio_schedule_settle_moment(schedule, activation->own_start + desc->duration, time, &activation->stop,
                                       error);
}

brio_result brio_schedule_stop(brio_schedule *schedule, double time, brio_error *error) {
    brio_activation *activation = &schedule->activations[schedule->activation_count - 1];
    if (activation->ended < HUGE_VAL) return BRIO_OK;
    BRIO_TRY(brio_pace_own(&schedule->pace, time, &activation->own_ended, error));
    activation->ended =
        time > activation->called ? time : -HUGE_VAL; /* one that is stopped as it starts emits nothing */
    return BRIO_OK;
}

brio_result brio_schedule_start(brio_schedule *schedule, double time, double own_horizon, brio_error *error) {
    brio_activation *activation = &schedule->activations[schedule->activation_count - 1];
    if (brio_activation_is_live(schedule, activation) && activation->ended == HUGE_VAL) {
        brio_activation *playing = activation;
        double seen = time;
        BRIO_TRY(brio_schedule_locate(schedule, &playing, &seen, error));
        if (!(playing->stop <= seen)) return BRIO_OK;
    }
    uint64_t ordinal = activation->ordinal + 1;
    BRIO_TRY(brio_schedule_stop(schedule, time, error));
    BRIO_TRY(add_activation(schedule, ordinal, time, error));
    size_t old = 0;
    while (schedule->activations[old].own_ended < own_horizon) old++;
    schedule->activation_count -= old;
    memmove(schedule->activations, schedule->activations + old,
            schedule->activation_count * sizeof *schedule->activations);
    return BRIO_OK;
}

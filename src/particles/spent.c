#include "particles/spent.h"

#include "base/error.h"

#include <math.h>

static brio_result activation_status(const brio_emitter *emitter, brio_activation *activation, double time,
                                     brio_emission_status rate, brio_emission_status *out, brio_error *error) {
    const brio_schedule *schedule = &emitter->schedule;
    const brio_emitter_desc *desc = &emitter->desc;
    *out = BRIO_ENDED;
    if (!brio_activation_is_live(schedule, activation) || activation->ended < time) return BRIO_OK;
    *out = activation->ended < HUGE_VAL ? BRIO_ENDING : BRIO_ENDLESS;
    if (*out == BRIO_ENDING || brio_activation_repeats(schedule, activation)) return BRIO_OK;

    BRIO_TRY(brio_schedule_settle(schedule, activation, emitter->now, error));
    if (desc->duration > 0) *out = activation->stop < time ? BRIO_ENDED : BRIO_ENDING;
    if (desc->cadence || rate >= *out) return BRIO_OK;
    double own;
    BRIO_TRY(brio_pace_own(&schedule->pace, time, &own, error));
    *out = own > activation->own_start + brio_schedule_last_burst(schedule) ? rate : BRIO_ENDING;
    return BRIO_OK;
}

brio_result brio_emitter_status(brio_emitter *emitter, double time, brio_emission_status rate,
                                brio_emission_status *out, brio_error *error) {
    brio_schedule *schedule = &emitter->schedule;
    *out = BRIO_ENDED;
    if (schedule->end < time) return BRIO_OK;
    if (time <= 0 || brio_emissions_after(&emitter->emissions, time) < emitter->emissions.count) *out = BRIO_ENDING;
    if (emitter->openings.count > 0 && emitter->desc.loop > 0) *out = BRIO_ENDLESS;
    for (size_t i = 0; i < schedule->activation_count; i++) {
        brio_emission_status each;
        BRIO_TRY(activation_status(emitter, &schedule->activations[i], time > 0 ? time : 0, rate, &each, error));
        if (each > *out) *out = each;
    }
    return BRIO_OK;
}

brio_dormant_emitter brio_emitter_suspend(brio_emitter *emitter) {
    brio_schedule *schedule = &emitter->schedule;
    brio_dormant_emitter dormant = {schedule->activations,    schedule->activation_count, schedule->after,
                                    emitter->longest_emitted, emitter->emitted,           emitter->unrolled};
    schedule->activations = NULL;
    return dormant;
}

void brio_emitter_resume(brio_emitter *emitter, brio_dormant_emitter *dormant) {
    brio_schedule *schedule = &emitter->schedule;
    if (!dormant->activations) return;
    brio_free(&emitter->desc.allocator, schedule->activations);
    schedule->activations = dormant->activations;
    schedule->activation_count = schedule->activation_capacity = dormant->activation_count;
    schedule->after = dormant->after;
    dormant->activations = NULL;
    /* The rate may have become another sum since. */
    for (size_t i = 0; i < schedule->activation_count; i++) schedule->activations[i].base = (double)NAN;
    emitter->emitted = dormant->emitted;
    emitter->longest_emitted = dormant->longest_emitted;
    brio_emitter_allow_life(emitter, emitter->longest_emitted);
    if (dormant->unrolled) brio_emitter_unroll(emitter);
}

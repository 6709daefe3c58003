#include "particles/spent.h"

#include "base/error.h"

#include <math.h>

static brio_result run_outlook(const brio_emitter *emitter, brio_run *run, double time, brio_outlook rate,
                               brio_outlook *out, brio_error *error) {
    const brio_schedule *schedule = &emitter->schedule;
    const brio_emitter_desc *desc = &emitter->desc;
    *out = BRIO_ENDED;
    if (!brio_run_is_live(schedule, run) || run->ended < time) return BRIO_OK;
    *out = run->ended < HUGE_VAL ? BRIO_ENDING : BRIO_ENDLESS;
    if (*out == BRIO_ENDING || brio_run_repeats(schedule, run)) return BRIO_OK;

    BRIO_TRY(brio_schedule_settle(schedule, run, emitter->now, error));
    if (desc->duration > 0) *out = run->stop < time ? BRIO_ENDED : BRIO_ENDING;
    if (desc->cadence || rate >= *out) return BRIO_OK;
    double own;
    BRIO_TRY(brio_pace_own(&schedule->pace, time, &own, error));
    *out = own > run->own_start + brio_schedule_last_burst(schedule) ? rate : BRIO_ENDING;
    return BRIO_OK;
}

brio_result brio_emitter_outlook(brio_emitter *emitter, double time, brio_outlook rate, brio_outlook *out,
                                 brio_error *error) {
    brio_schedule *schedule = &emitter->schedule;
    *out = BRIO_ENDED;
    if (schedule->end < time) return BRIO_OK;
    if (time <= 0 || brio_emissions_after(&emitter->emissions, time) < emitter->emissions.count) *out = BRIO_ENDING;
    if (emitter->openings.count > 0 && emitter->desc.loop > 0) *out = BRIO_ENDLESS;
    for (size_t i = 0; i < schedule->run_count; i++) {
        brio_outlook each;
        BRIO_TRY(run_outlook(emitter, &schedule->runs[i], time > 0 ? time : 0, rate, &each, error));
        if (each > *out) *out = each;
    }
    return BRIO_OK;
}

brio_remains brio_emitter_take_remains(brio_emitter *emitter) {
    brio_schedule *schedule = &emitter->schedule;
    brio_remains remains = {schedule->runs,           schedule->run_count, schedule->after,
                            emitter->longest_emitted, emitter->emitted,    emitter->unrolled};
    schedule->runs = NULL;
    return remains;
}

void brio_emitter_revive(brio_emitter *emitter, brio_remains *remains) {
    brio_schedule *schedule = &emitter->schedule;
    if (!remains->runs) return;
    brio_free(&emitter->desc.allocator, schedule->runs);
    schedule->runs = remains->runs;
    schedule->run_count = schedule->run_capacity = remains->run_count;
    schedule->after = remains->after;
    remains->runs = NULL;
    /* The rate may have become another sum since. */
    for (size_t i = 0; i < schedule->run_count; i++) schedule->runs[i].base = (double)NAN;
    emitter->emitted = remains->emitted;
    emitter->longest_emitted = remains->longest_emitted;
    brio_emitter_allow_life(emitter, emitter->longest_emitted);
    if (remains->unrolled) brio_emitter_unroll(emitter);
}

/* When the last particle of an authored emitter or effect dies, at the latest. */
#include "base/number.h"
#include "world/emitters/emitter_values.h"
#include "world/property/clock.h"

#include <math.h>

/* The time from which its rate is 0. */
static double rate_end(const brio_emitter *emitter, const brio_record *record) {
    if (!brio_is_emitter(record)) return emitter->desc.cadence || emitter->desc.rate != 0 ? HUGE_VAL : -HUGE_VAL;
    brio_binding *binding = brio_binding_at(record, offsetof(brio_values, own) + offsetof(brio_emitter_values, rate));
    double rate = ((const brio_emitter_values *)brio_record_own(record))->rate, end = -HUGE_VAL;
    if (binding) {
        const brio_segment *last = &binding->segments[binding->count - 1];
        if (last->kind == BRIO_SEGMENT_SIGNAL) end = brio_signal_end(last);
        if (last->kind == BRIO_SEGMENT_TRACK)
            end = brio_onset_time(last->as.motion.track->playable->root,
                                  last->as.motion.track->playable->root->timing.length);
        if (!isfinite(end) || brio_binding_evaluate_on_clock(binding, end, &rate, NULL) != BRIO_OK) return HUGE_VAL;
    }
    return rate != 0 ? HUGE_VAL : end;
}

/* Minus infinity if it has no particles. */
static double last_death(const brio_emitter *emitter, const brio_record *record) {
    const brio_schedule *schedule = &emitter->schedule;
    const brio_emitter_desc *desc = &emitter->desc;
    double birth = -HUGE_VAL;
    if (desc->at_death_of) {
        const brio_emitter_values *values = brio_record_own(record);
        const brio_record *source =
            brio_handles_find(&((const brio_emitting *)record->state)->world->records, values->at_death_of.bits);
        if (source) birth = last_death(desc->at_death_of, source);
        if (source && emitter->convert_time && isfinite(birth)) {
            birth = brio_clock_arrival(brio_record_face(source), birth, BRIO_CLOCK_LOOK_AHEAD);
            birth = isfinite(birth) ? brio_record_time(record, birth) : HUGE_VAL;
        }
        birth += brio_schedule_last_burst(schedule);
    } else if (!desc->stopped) {
        birth = rate_end(emitter, record);
        if (schedule->burst_count > 0) birth = brio_max(birth, desc->delay + brio_schedule_last_burst(schedule));
        if (desc->duration > 0) birth = brio_min(birth, desc->delay + desc->duration);
    }
    if (emitter->emitted > 0 || emitter->openings.count > 0) birth = brio_max(birth, 0);
    return birth + emitter->style.longest_life;
}

/* Errors are ignored here, since they recur when the property is read. */
double brio_emitting_end(const brio_node *node) {
    const brio_emitting *state = node->state;
    brio_animator_settle(node->world->animator);
    if (brio_refresh_particles(node, &(brio_error){{0}}) != BRIO_OK) return HUGE_VAL;
    double end = 0;
    for (size_t i = 0; i < state->present.count; i++)
        end = brio_max(end, last_death(state->present.emitters[i], state->record));
    return end;
}

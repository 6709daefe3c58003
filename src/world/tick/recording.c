/* Which functions are recorded before scripts run, and how far back. None of it depends on the frames that were drawn.
 */
#include "base/error.h"
#include "base/number.h"
#include "world/edit/edit.h"
#include "world/emitters/emitting.h"
#include "world/property/clock.h"
#include "world/property/history.h"
#include "world/tick/tick.h"

#include <math.h>

static bool has_function_since(const brio_binding *binding, double time) {
    if (isfinite(time)) time = brio_binding_time(binding, time);
    /* What is authored may come round again with the loop. */
    size_t first = time < binding->live_from ? 0 : brio_binding_find(binding, time);
    for (size_t i = first; i < binding->count; i++) {
        const brio_segment *segment = &binding->segments[i];
        if (brio_segment_is_function(segment) && !segment->as.signal.signal->derived) return true;
    }
    return false;
}

/* Whether it, or a node inside it, was made since `time` with particles from before that. */
static bool is_newly_prewarmed(const brio_record *record, double time) {
    if (record->born >= time && brio_has_particles(record) &&
        ((const brio_emitting_values *)brio_record_own(record))->prewarm > 0)
        return true;
    for (const brio_record *child = record->first_child; child; child = child->next) {
        if (child->moves_particles && is_newly_prewarmed(child, time)) return true;
    }
    return false;
}

static bool starts_before_birth(const brio_binding *binding, double since) {
    return brio_history_is_empty(binding) && binding->record->moves_particles && brio_binding_needs_past(binding) &&
           is_newly_prewarmed(binding->record, since);
}

/* After a long stretch without scripts only its end is recorded, so integrals and odometers must be brought past the
 * rest now. */
static brio_result find_distant(brio_world *world, double since, double *distant, brio_error *error) {
    bool far = brio_world_now(world) - since > 1;
    for (const brio_binding *each = world->first_function; each && !far; each = each->next_function)
        far = starts_before_birth(each, since);
    brio_horizon horizon = {-HUGE_VAL, -HUGE_VAL};
    if (far) BRIO_TRY(brio_prepare_pruning(world, &horizon, error));
    *distant = horizon.distant;
    return BRIO_OK;
}

/* Whether particles or ghosts inside it run on a clock that does not go by its own. */
static bool is_seen_from_other_clocks(const brio_world *world, const brio_record *record) {
    if (!record->class->node || brio_record_is(record, &brio_attractor_kind)) return true;
    for (const brio_clock *clock = world->clocks; clock; clock = clock->next) {
        const brio_record *node = clock->record;
        if (!node || (!node->moves_particles && node->reach == 0) || brio_clock_source(world, node) == node->parent)
            continue;
        for (const brio_record *above = node->parent; above; above = above->parent) {
            if (above == record) return true;
        }
    }
    return false;
}

/* No particle is born and no ghost is left in a pause, so a long one need not be recorded. Its start is, since a time
 * on a clock leads back to the first instant that had it. */
static bool sleeps_through(const brio_binding *binding, double from, double to) {
    const brio_record *record = binding->record;
    if (!record->clock || !(from > 0) || brio_history_is_empty(binding)) return false;
    double margin = BRIO_UNSETTLED_TICKS / binding->world->settings.tick_rate;
    return brio_record_time(record, from - margin) ==
               brio_record_time(record, to + 1 / binding->world->settings.tick_rate) &&
           !is_seen_from_other_clocks(binding->world, record);
}

static brio_result record_binding(brio_binding *binding, double distant, brio_error *error) {
    brio_world *world = binding->world;
    const brio_record *record = binding->record;
    double rate = world->settings.tick_rate, last = world->tick - 1, since = world->recorded_tick / rate;
    if (record->died < since) return BRIO_OK;
    /* A tween starts from the function's value in its own tick. A failure comes again when the property is read. */
    if (binding->count > 1)
        (void)brio_binding_capture(binding, brio_binding_find(binding, brio_binding_time(binding, last / rate)),
                                   &(brio_error){0});

    bool kept = brio_binding_needs_past(binding);
    double lookback = brio_lookback(world, record), first = world->recorded_tick;
    if ((!kept && lookback == 0) || !has_function_since(binding, since)) return BRIO_OK;
    if (sleeps_through(binding, since, last / rate)) return BRIO_OK;
    if (record->born > -HUGE_VAL || world->settings.loop == 0)
        first = brio_max(first, floor(brio_max(record->born, 0) * rate));
    if (brio_history_is_empty(binding)) first = starts_before_birth(binding, since) ? -HUGE_VAL : first - 2;
    if (world->clocks && isfinite(distant)) distant = brio_min(distant, record->kept_from);
    double cut = kept ? distant - lookback : brio_record_earlier(record, last / rate, lookback);
    if (!kept) brio_history_prune(binding, cut);
    return brio_history_record(binding, brio_max(first, floor(cut * rate) - 2),
                               brio_min(last, ceil(record->died * rate)), error);
}

static brio_result record_functions(brio_world *world, brio_error *error) {
    double distant;
    BRIO_TRY(find_distant(world, world->recorded_tick / world->settings.tick_rate, &distant, error));
    brio_result result = BRIO_OK;
    world->reading++;
    for (brio_binding *each = world->first_function; each && result == BRIO_OK; each = each->next_function)
        result = record_binding(each, distant, error);
    world->reading--;
    return result;
}

brio_result brio_begin_scripts(brio_world *world, brio_error *error) {
    if (world->in_scripts) return BRIO_OK;
    if (!world->scripted && world->first_function) {
        world->revision++; /* particles that were born from the functions themselves are born again */
        brio_note_change(world);
    }
    if (!world->scripted) world->recorded_tick = -HUGE_VAL;
    world->scripted = true;
    /* All times up to 0 belong to tick 0. */
    if (world->tick > 0) {
        if (world->first_function) BRIO_TRY(record_functions(world, error));
        world->recorded_tick = world->tick - 1;
    }
    world->in_scripts = true;
    return BRIO_OK;
}

void brio_finish_scripts(brio_world *world) {
    if (world->in_scripts && world->first_function) brio_note_change(world); /* they may give other values now */
    world->in_scripts = false;
}

/* Freeing the segments and the records that nothing can ask for any more. */
#include "base/error.h"
#include "base/number.h"
#include "world/edit/edit.h"
#include "world/emitters/emitting.h"
#include "world/emitters/spent.h"
#include "world/pose/pose.h"
#include "world/property/clock.h"
#include "world/property/odometer.h"
#include "world/tick/tick.h"

#include <math.h>

/* Brings a node's integrals up to the present, while the past that they sum is still there. */
static brio_result catch_up(brio_world *world, brio_record *record, brio_error *error) {
    if (!record->bindings || !record->class->kind.complete) return BRIO_OK;
    brio_values values;
    brio_node node = brio_record_node(world, record, brio_world_now(world));
    world->reading++;
    brio_result result = brio_sample_own(&node, values.own, error);
    world->reading--;
    return brio_blame_record(record, result, error);
}

/* Every tween records its start value before anything is pruned, since it may start from a function that reads another
 * node's past. */
static brio_result prepare(brio_world *world, brio_record *record, brio_error *error) {
    for (brio_binding *binding = record->bindings; binding; binding = binding->next) {
        BRIO_TRY(brio_binding_capture(binding, brio_binding_find(binding, brio_binding_now(binding)), error));
    }
    return catch_up(world, record, error);
}

/* The horizons are in the world's time. A record on a clock needs its margins in its own time as well. */
static double cut_for(const brio_world *world, const brio_record *record, double cut) {
    if (!record->clock) return cut;
    double margin = brio_record_now(world, record) / 128 + 2 * BRIO_UNSETTLED_TICKS / world->settings.tick_rate;
    return brio_record_earlier(record, cut, margin);
}

/* A particle that is still alive may ask for the time of its birth. An integral goes back from there to a checkpoint,
 * and those lie up to 1/256 of the time apart. That margin grows with the run, so only what needs it gets it.
 * With `again`, it also reviews which nodes are spent. */
static brio_result prepare_pruning(brio_world *world, bool *again, brio_horizon *out, brio_error *error) {
    double longest_life = 0;
    for (size_t i = 0; i < world->records.count; i++) {
        brio_record *record = world->records.slots[i].object;
        if (!record) continue;
        BRIO_TRY(prepare(world, record, error));
        double reach = 0;
        if (again) BRIO_TRY(brio_review_spent(world, record, &reach, again, error));
        if (!again && !record->spent) BRIO_TRY(brio_particles_reach(world, record, &reach, error));
        longest_life = brio_max(longest_life, reach);
        if (!record->clock || record->reach == 0) continue;
        double now = brio_world_now(world);
        longest_life = brio_max(longest_life, now - brio_record_earlier(record, now, record->reach));
    }
    double now = brio_world_now(world), recent = now - 2 - longest_life;
    *out = (brio_horizon){recent, recent - now / 128, longest_life};
    brio_review_trails(world);
    for (size_t i = 0; i < world->records.count; i++) {
        brio_record *record = world->records.slots[i].object;
        if (!record || !record->bindings) continue;
        BRIO_TRY(brio_checkpoint_odometers(world, record, out->distant - brio_lookback(world, record), error));
    }
    return BRIO_OK;
}

brio_result brio_prepare_pruning(brio_world *world, brio_horizon *out, brio_error *error) {
    return prepare_pruning(world, NULL, out, error);
}

brio_result brio_prune_past(brio_world *world, brio_error *error) {
    brio_horizon horizon;
    bool again = false;
    BRIO_TRY(prepare_pruning(world, &again, &horizon, error));
    double recent = horizon.recent, distant = horizon.distant, earliest = distant;
    world->needs_pruning = again;
    for (size_t i = 0; i < world->records.count; i++) {
        brio_record *record = world->records.slots[i].object;
        if (!record) continue;
        double lookback = brio_lookback(world, record) + brio_spent_reach(record);
        double far = cut_for(world, record, distant - lookback);
        double cut = world->reads_past ? far : cut_for(world, record, recent - lookback);
        earliest = brio_min(earliest, far);
        if (record->died <= cut || brio_is_disposable(world, record)) {
            brio_record_destroy(world, record);
            world->last_live_tick = world->tick;
        } else {
            for (brio_binding *binding = record->bindings; binding; binding = binding->next) {
                brio_binding_prune(world, binding, brio_binding_needs_past(binding) ? far : cut);
            }
            brio_forget_moves(world, record, cut);
            brio_particles_prune(world, record, cut, horizon.longest_life);
            if (record->died < HUGE_VAL) world->needs_pruning = true;
        }
    }
    brio_tidy_clocks(world, earliest - 1);
    return BRIO_OK;
}

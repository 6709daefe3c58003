/* The world's ticks, and forgetting the past that nothing can ask for any more. */
#include "world/binding.h"

#include "base/error.h"
#include "base/number.h"
#include "world/kinds.h"

#include <math.h>

double brio_world_now(const brio_world *world) {
    return brio_animator_now(world->animator);
}

void brio_note_change(brio_world *world) {
    if (!world->live) {
        world->edits++;
        return;
    }
    world->changes++;
    world->eventful_tick = world->tick;
    world->untidy = true;
}

static double tick_of(const brio_world *world, double time) {
    return brio_max(ceil(time * world->settings.tick_rate - 1e-6), 0);
}

bool brio_world_passed(const brio_world *world, double time) {
    return tick_of(world, time) < world->eventful_tick;
}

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

/* Captures first, all over the world: a tween may start from a function that reads another node's past. */
static brio_result prepare(brio_world *world, brio_record *record, brio_error *error) {
    for (brio_binding *binding = record->bindings; binding; binding = binding->next) {
        BRIO_TRY(brio_binding_capture(binding, brio_binding_find(binding, brio_world_now(world)), error));
    }
    return catch_up(world, record, error);
}

static void prune(brio_world *world, brio_binding *binding, double cut) {
    size_t count = binding->live_from <= cut ? brio_binding_find(binding, cut) : 0;
    if (count > 0) {
        size_t captured = binding->captured;
        binding->pruned = true;
        brio_binding_remove(binding, 0, count);
        binding->captured = captured - count;
        world->eventful_tick = world->tick;
    }
    if (binding->count > 1 && binding->live_from < HUGE_VAL) world->untidy = true;
}

/* It runs at fixed ticks, so what has been forgotten does not depend on which frames were drawn.
 *
 * A particle that is still alive may ask for the time of its birth. An integral goes back from there to a checkpoint,
 * and those lie up to 1/256 of the time apart. */
static brio_result tidy(brio_world *world, brio_error *error) {
    double longest_life = 0;
    for (size_t i = 0; i < world->records.count; i++) {
        brio_record *record = world->records.slots[i].object;
        if (!record) continue;
        BRIO_TRY(prepare(world, record, error));
        if (record->class->kind.draw == brio_emitter_kind.draw) {
            longest_life = brio_max(longest_life, brio_emitter_longest_life(brio_record_own(record)));
        }
    }
    double now = brio_world_now(world), cut = now - 2 - longest_life - now / 128;
    world->untidy = false;
    for (size_t i = 0; i < world->records.count; i++) {
        brio_record *record = world->records.slots[i].object;
        if (record && record->died <= cut) {
            brio_record_destroy(world, record);
            world->eventful_tick = world->tick;
        } else if (record) {
            for (brio_binding *binding = record->bindings; binding; binding = binding->next) prune(world, binding, cut);
            if (record->died < HUGE_VAL) world->untidy = true;
        }
    }
    return BRIO_OK;
}

static double ticks_between_tidying(const brio_world *world) {
    return ceil(world->settings.tick_rate);
}

static brio_result run_tick(brio_world *world, double tick, brio_error *error) {
    uint64_t callbacks = world->animator->callbacks;
    world->tick = tick;
    brio_result result = brio_animator_run(world->animator, tick / world->settings.tick_rate, error);
    if (world->animator->callbacks != callbacks) world->eventful_tick = tick;
    BRIO_TRY(result);
    if (world->exhausted) return BRIO_NO_MEMORY(error);
    return world->untidy && fmod(tick, ticks_between_tidying(world)) == 0 ? tidy(world, error) : BRIO_OK;
}

/* Ticks in which nothing would happen are left out, so a quiet world reaches any time at once. */
static double next_tick(brio_world *world, double goal) {
    double next = brio_min(goal, tick_of(world, brio_animator_next(world->animator)));
    double stride = ticks_between_tidying(world);
    if (world->untidy) next = brio_min(next, (floor(world->tick / stride) + 1) * stride);
    return brio_max(next, world->tick + 1);
}

brio_result brio_world_advance(brio_world *world, double time, brio_error *error) {
    if (world->reading > 0 || world->animator->advancing) {
        return BRIO_INVALID(error, "the world cannot be advanced from inside a signal's function or a callback");
    }
    BRIO_TRY(brio_check_range("the time", time, -BRIO_MAX_TIME, BRIO_MAX_TIME, error));
    if (brio_world_passed(world, time)) {
        return BRIO_INVALID(error, "the time is %.10g s, but live changes have reached %.10g s; build the world again",
                            time, world->eventful_tick / world->settings.tick_rate);
    }
    if (!world->live) {
        brio_animator_settle(world->animator); /* what was authored is shown as authored */
        world->live = true;
        BRIO_TRY(run_tick(world, 0, error));
    }
    double goal = tick_of(world, time);
    while (world->tick < goal) BRIO_TRY(run_tick(world, next_tick(world, goal), error));
    return BRIO_OK;
}

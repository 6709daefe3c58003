/* An odometer goes in steps: one for as long as all its fields are constant, and otherwise one for each tick, with the
 * values at its middle. Checkpoints lie between steps, so going on from any of them repeats the same additions. */
#include "world/property/odometer.h"

#include "base/error.h"
#include "base/number.h"
#include "world/property/clock.h"

#include <math.h>
#include <string.h>

#define SPACING 0.1 /* seconds between checkpoints, before they are thinned */
enum { CHECKPOINTS = 32, MAX_STEPS = 1 << 24 };

typedef struct checkpoint {
    double start, lead; /* of its trip */
    double time;
    brio_odometer_value reading;
} checkpoint;

struct brio_odometer {
    brio_odometer *next;
    brio_pace_step *step;
    bool busy;
    uint64_t edits, changes;
    double settled;             /* its record's time when it was last read */
    checkpoint latest;          /* the last that it came to, or a time of NaN */
    checkpoint base_checkpoint; /* the same, from before the past that has been forgotten */
    size_t count;
    checkpoint checkpoints[CHECKPOINTS]; /* in order of time */
};

typedef struct odometer_walk {
    brio_world *world;
    const brio_odometer_desc *setup;
    brio_binding *bindings[BRIO_MAX_PACE_FIELDS];
    size_t count;
    brio_values values;
} odometer_walk;

static brio_result open_odometer(brio_world *world, brio_record *record, brio_pace_step *step, brio_odometer **out,
                                 brio_error *error) {
    for (*out = record->odometers; *out; *out = (*out)->next) {
        if ((*out)->step == step) return BRIO_OK;
    }
    *out = brio_allocate(&world->allocator, 1, sizeof **out);
    if (!*out) return BRIO_NO_MEMORY(error);
    (*out)->next = record->odometers;
    (*out)->step = step;
    (*out)->latest.time = (*out)->base_checkpoint.time = (double)NAN;
    record->odometers = *out;
    return BRIO_OK;
}

static void drop_outdated(const brio_world *world, const brio_record *record, brio_odometer *meter) {
    double limit =
        meter->changes == world->changes ? HUGE_VAL : meter->settled - BRIO_UNSETTLED_TICKS / world->settings.tick_rate;
    if (meter->edits != world->edits) limit = -HUGE_VAL;
    while (meter->count > 0 && meter->checkpoints[meter->count - 1].time > limit) meter->count--;
    if (meter->latest.time > limit) meter->latest.time = (double)NAN;
    meter->edits = world->edits;
    meter->changes = world->changes;
    meter->settled = brio_record_settled(world, record);
}

static size_t count_until(const brio_odometer *meter, double time) {
    size_t count = meter->count;
    while (count > 0 && meter->checkpoints[count - 1].time > time) count--;
    return count;
}

static bool same_setup(const checkpoint *a, const checkpoint *b) {
    return a->start == b->start && a->lead == b->lead;
}

static void keep(brio_odometer *meter, const checkpoint *reached) {
    meter->latest = *reached;
    size_t at = count_until(meter, reached->time);
    if (at > 0 && reached->time < meter->checkpoints[at - 1].time + SPACING) return;
    if (meter->count == CHECKPOINTS) {
        for (size_t i = 0; i < CHECKPOINTS / 2; i++) meter->checkpoints[i] = meter->checkpoints[2 * i + 1];
        meter->count /= 2;
        at /= 2;
    }
    memmove(&meter->checkpoints[at + 1], &meter->checkpoints[at], (meter->count++ - at) * sizeof *reached);
    meter->checkpoints[at] = *reached;
}

/* Replaces an odometer's start by the nearest checkpoint, and says whether there is one. */
static bool resume(const brio_odometer *meter, double time, checkpoint *from) {
    size_t count = count_until(meter, time);
    const checkpoint *candidates[] = {&meter->base_checkpoint, &meter->latest,
                                      &meter->checkpoints[count - (count > 0)]};
    bool found = false;
    for (size_t i = 0; i < (count > 0 ? 3U : 2U); i++) {
        const checkpoint *each = candidates[i];
        if (!same_setup(each, from) || !(each->time >= from->time) || each->time > time) continue;
        *from = *each;
        found = true;
    }
    return found;
}

/* Whether the binding's value holds from `time` until its next segment. */
static bool is_steady(const brio_binding *binding, size_t index, double time) {
    const brio_segment *segment = &binding->segments[index];
    if (!segment->live && brio_binding_loop(binding) > 0)
        return index == 0 && segment->kind == BRIO_SEGMENT_CONSTANT && (binding->count == 1 || segment[1].live);
    if (segment->kind == BRIO_SEGMENT_SIGNAL) return brio_signal_end(segment) <= time;
    return segment->kind == BRIO_SEGMENT_CONSTANT;
}

/* Finds the values of the step that begins at `time`, and its end. */
static brio_result plan_step(odometer_walk *way, double time, double *end, brio_error *error) {
    double rate = way->world->settings.tick_rate, next_tick = (floor(time * rate + 1e-3) + 1) / rate;
    size_t indices[BRIO_MAX_PACE_FIELDS] = {0};
    bool steady[BRIO_MAX_PACE_FIELDS] = {0};
    *end = HUGE_VAL;
    for (size_t i = 0; i < way->count; i++) {
        const brio_binding *binding = way->bindings[i];
        indices[i] = brio_binding_find(binding, time);
        steady[i] = is_steady(binding, indices[i], time);
        if (indices[i] + 1 < binding->count) *end = brio_min(*end, binding->segments[indices[i] + 1].start);
        if (!steady[i]) *end = brio_min(*end, next_tick);
    }
    for (size_t i = 0; i < way->count; i++) {
        brio_binding *binding = way->bindings[i];
        const brio_segment *segment = &binding->segments[indices[i]];
        void *cell = (char *)&way->values + binding->field->offset;
        if (steady[i] && segment->kind == BRIO_SEGMENT_CONSTANT) {
            /* As it was set. Were it to glide over the tick before, a pace of 0 would stop short. */
            memcpy(cell, &segment->as.cell, brio_cell_size(binding->field->property->type));
        } else {
            BRIO_TRY(brio_binding_evaluate_on_clock(binding, steady[i] ? time : (time + *end) / 2, cell, error));
        }
    }
    return BRIO_OK;
}

static brio_result travel(odometer_walk *way, brio_odometer *meter, checkpoint at, double time,
                          brio_odometer_value *out, brio_error *error) {
    const brio_odometer_desc *setup = way->setup;
    double end;
    bool resumed = resume(meter, time, &at);
    if (resumed) meter->latest = at;
    if (!resumed && at.lead != 0) {
        BRIO_TRY(plan_step(way, at.time, &end, error));
        setup->step(setup->user, &way->values, at.lead, &at.reading);
    }
    for (int steps = 0; at.time != time || (steps == 0 && !resumed); steps++) {
        if (steps == MAX_STEPS) {
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                             "%s is animated, and the limit for following it is %.0f s at a time",
                             way->bindings[0]->field->property->name, MAX_STEPS / way->world->settings.tick_rate);
        }
        BRIO_TRY(plan_step(way, at.time, &end, error));
        setup->step(setup->user, &way->values, brio_min(end, time) - at.time, &at.reading);
        if (end > time) break;
        at.time = end;
        keep(meter, &at);
    }
    *out = at.reading;
    return BRIO_OK;
}

/* A setup's times are computed again for each query. Rounding them keeps the same setup from looking like a new one. */
static double to_grid(double time) {
    return floor(time * 0x1p30 + 0.5) * 0x1p-30;
}

brio_result brio_odometer_read(brio_world *world, brio_record *record, const brio_odometer_desc *setup, double time,
                               brio_odometer_value *out, brio_error *error) {
    brio_odometer *meter;
    BRIO_TRY(open_odometer(world, record, setup->step, &meter, error));
    if (world->call.number == 0)
        brio_animator_settle(world->animator); /* inside a signal's function, the caller has settled already */
    odometer_walk way;
    way.world = world;
    way.setup = setup;
    way.count = 0;
    memcpy(&way.values, record->values, record->class->size);
    bool repeats = record->born == -HUGE_VAL;
    for (brio_binding *binding = record->bindings; binding; binding = binding->next) {
        for (size_t i = 0; i < setup->count; i++) {
            if (binding->field->offset != setup->offsets[i]) continue;
            way.bindings[way.count++] = binding;
            repeats = repeats && !brio_binding_breaks_loop(binding);
        }
    }
    if (meter->busy) return BRIO_INVALID(error, "a pace depends on how far it has gone itself");
    double seen = repeats ? brio_loop_time(time, brio_record_loop(world, record)) : time,
           start = to_grid(setup->start - (time - seen));
    drop_outdated(world, record, meter);
    meter->busy = true;
    world->caching++;
    brio_result result = travel(&way, meter, (checkpoint){start, to_grid(setup->lead), start}, seen, out, error);
    world->caching--;
    meter->busy = false;
    return result;
}

brio_result brio_checkpoint_odometers(brio_world *world, brio_record *record, double cut, brio_error *error) {
    double own = brio_record_time(record, cut);
    if (!record->bindings || own <= brio_record_origin(record)) return BRIO_OK;
    world->reading++;
    brio_result result = brio_read_odometers(world, record, cut, error);
    world->reading--;
    for (brio_odometer *meter = record->odometers; meter && result == BRIO_OK; meter = meter->next) {
        if (meter->latest.time <= own && !(meter->latest.time < meter->base_checkpoint.time))
            meter->base_checkpoint = meter->latest;
    }
    return brio_blame_record(record, result, error);
}

void brio_release_odometers(brio_world *world, brio_record *record) {
    for (brio_odometer *meter = record->odometers, *next; meter; meter = next) {
        next = meter->next;
        brio_free(&world->allocator, meter);
    }
}

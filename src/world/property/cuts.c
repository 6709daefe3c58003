/* The shutter closes at a frame's time, so all its samples come before a cut that falls on that time. The frame would
 * show the cut late. So whatever switches there has its new value in every sample. */
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/value.h"
#include "world/property/clock.h"

#include <math.h>

#define SMALLEST_JUMP 1e-5 /* below it, a float's rounding could pass for one */

bool brio_is_shutter_sample(const brio_world *world, double time) {
    return world->drawing.shutter.open > 0 && time == world->drawing.shutter.sample && world->caching == 0;
}

double brio_cut_time(const brio_world *world, double time, double event) {
    return brio_is_shutter_sample(world, time) && fabs(event - world->drawing.shutter.end) <= BRIO_INSTANT
               ? world->drawing.shutter.end
               : time;
}

/* The largest difference of two cells' numbers; infinite if they differ and have none. */
static double distance(const brio_property *property, const void *a, const void *b) {
    if (brio_cell_equal(property, a, b)) return 0;
    brio_value first = brio_cell_read(property, a), second = brio_cell_read(property, b);
    double from[4], to[4], most = 0;
    size_t count = first.type == second.type && first.type != BRIO_TYPE_FLAG ? brio_value_numbers(&first, from) : 0;
    brio_value_numbers(&second, to);
    if (first.type && second.type && (brio_is_counted(first.type) || brio_is_counted(second.type))) {
        brio_value_summarize(first, from);
        brio_value_summarize(second, to);
        count = 4;
    }
    if (count == 0) return HUGE_VAL;
    for (size_t i = 0; i < count; i++) most = brio_max(most, fabs(to[i] - from[i]));
    return most;
}

/* How much the value changes from one time to another, both in seconds before the shutter closes. */
static brio_result change(brio_binding *binding, double first, double second, double *out, brio_error *error) {
    const brio_property *property = binding->field->property;
    const brio_allocator *allocator = &binding->world->allocator;
    double end = binding->world->drawing.shutter.end;
    brio_cell from, to;
    BRIO_TRY(brio_binding_evaluate(binding, end - first, &from, error));
    BRIO_TRY(brio_cell_own(property, &from, allocator, error)); /* a function's string lasts until its next call */
    brio_result result = brio_binding_evaluate(binding, end - second, &to, error);
    if (result == BRIO_OK) *out = distance(property, &from, &to);
    brio_cell_release(property, &from, allocator);
    return result;
}

/* Whether the change at the shutter's end is a real jump: not just fast motion, and not the small last step that some
 * eases have. */
static brio_result jumps_at_end(brio_binding *binding, double open, bool *out, brio_error *error) {
    double jump, speed, way;
    BRIO_TRY(change(binding, BRIO_CUT_PROBE, 0, &jump, error));
    *out = jump == HUGE_VAL;
    if (*out || jump < SMALLEST_JUMP) return BRIO_OK;
    BRIO_TRY(change(binding, 2 * BRIO_CUT_PROBE, BRIO_CUT_PROBE, &speed, error));
    if (jump <= 8 * speed) return BRIO_OK;
    BRIO_TRY(change(binding, open - BRIO_CUT_PROBE, BRIO_CUT_PROBE, &way, error));
    *out = jump > way / 4;
    return BRIO_OK;
}

/* A script's change shows throughout its tick. It is a cut if the value was still before it, and for a function also
 * after it. */
static brio_result switches_in_tick(brio_binding *binding, bool function, bool *out, brio_error *error) {
    double tick = 1 / binding->world->settings.tick_rate, step, before, after = 0;
    BRIO_TRY(change(binding, tick, 0, &step, error));
    if (step == 0) return BRIO_OK;
    if (function) BRIO_TRY(change(binding, tick - BRIO_CUT_PROBE, 0, &after, error));
    if (after > 0) return BRIO_OK;
    BRIO_TRY(change(binding, 2 * tick, tick, &before, error));
    *out = before == 0 || step == HUGE_VAL;
    return BRIO_OK;
}

static brio_result find_cut(brio_binding *binding, double open, bool *out, brio_error *error) {
    const brio_world *world = binding->world;
    double end = world->drawing.shutter.end, ticks = end * world->settings.tick_rate;
    double own = brio_binding_time(binding, end);
    const brio_segment *segment = &binding->segments[brio_binding_find(binding, own)];
    bool set_now = segment->live && segment->start + BRIO_INSTANT >= own;
    *out = set_now && segment->reparented;
    if (!*out) BRIO_TRY(jumps_at_end(binding, open, out, error));
    if (*out) return BRIO_OK;
    /* A pose that a script sets moves there, unless it is teleported. */
    bool pose = binding->field->property->flags & BRIO_PROPERTY_POSE || binding->record == world->camera;
    if (segment->kind == BRIO_SEGMENT_CONSTANT)
        return set_now && !pose ? switches_in_tick(binding, false, out, error) : BRIO_OK;
    bool on_tick = fabs(ticks - floor(ticks + 0.5)) < 1e-6;
    if (!world->scripted || !on_tick || !brio_segment_is_function(segment)) return BRIO_OK;
    return switches_in_tick(binding, true, out, error);
}

brio_result brio_evaluate_in_shutter(brio_binding *binding, void *cell, bool *cut, brio_error *error) {
    brio_shutter *shutter = &binding->world->drawing.shutter;
    double open = shutter->open;
    brio_result result = BRIO_OK;
    shutter->open = 0; /* these are no samples, even if one falls on a sample's time */
    if (binding->exposure != shutter->number) result = find_cut(binding, open, &binding->cut, error);
    if (result == BRIO_OK) binding->exposure = shutter->number;
    *cut = binding->cut;
    if (result == BRIO_OK && *cut) result = brio_binding_evaluate(binding, shutter->end, cell, error);
    shutter->open = open;
    return result;
}

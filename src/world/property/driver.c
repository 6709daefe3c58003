/* The segment that holds at a time, as the public sees it. */
#include <brio/driver.h>

#include "base/error.h"
#include "world/property/clock.h"

#include <math.h>

/* That of the outermost playable that repeats, on the clock. */
static double tween_period(const brio_segment *segment) {
    double period = 0;
    for (const brio_playable *playable = segment->as.motion.track->playable; playable; playable = playable->parent) {
        const brio_timing *timing = &playable->timing;
        if (timing->passes > (timing->yoyo ? 2 : 1))
            period = (timing->duration + timing->loop_delay) * (timing->yoyo ? 2 : 1);
        double speed = fabs(playable->parent ? timing->speed : segment->as.motion.playhead.rate);
        period = speed > 0 ? period / speed : 0;
    }
    return period;
}

static void describe_signal(const brio_signal *signal, brio_driver *out) {
    out->signal = signal;
    if (signal->type == BRIO_TYPE_NONE) {
        out->type = BRIO_DRIVER_FUNCTION;
        out->source = signal->as.function.source;
        return;
    }
    const brio_keys *keys = &signal->as.keys;
    double passes = keys->yoyo ? 2 : 1;
    out->type = BRIO_DRIVER_KEYS;
    if (keys->passes > passes) out->period = keys->length * passes / keys->speed;
}

static const brio_segment *segment_at(const brio_binding *binding, double time) {
    bool live = time + BRIO_INSTANT >= binding->live_from;
    return &binding
                ->segments[brio_binding_find(binding, live ? time : brio_loop_time(time, brio_binding_loop(binding)))];
}

brio_result brio_driver_of(brio_world *world, brio_entity entity, const char *name, double time, brio_driver *out,
                           brio_error *error) {
    *out = (brio_driver){0};
    brio_record *record;
    const brio_field *field;
    time = brio_asked_time(world, time);
    BRIO_TRY(brio_find_readable(world, entity, time, &record, error));
    BRIO_TRY(brio_find_field(record->class, name, &field, error));
    const brio_binding *binding = brio_find_binding(record, field);
    if (!binding) return BRIO_OK;
    /* Inside a signal's function, settling would move the segments that its caller is reading. */
    if (world->call.number == 0) brio_animator_settle(world->animator);
    time = brio_binding_time(binding, time);
    out->live = time + BRIO_INSTANT >= binding->live_from;
    const brio_segment *segment = segment_at(binding, time);
    if (segment->kind == BRIO_SEGMENT_SIGNAL) describe_signal(segment->as.signal.signal, out);
    if (segment->kind == BRIO_SEGMENT_TRACK) {
        out->type = BRIO_DRIVER_TWEEN;
        out->period = tween_period(segment);
    }
    return BRIO_OK;
}

brio_result brio_world_functions(brio_world *world,
                                 brio_result (*visit)(void *user, const brio_function_use *use, brio_error *error),
                                 void *user, brio_error *error) {
    if (!visit) return BRIO_INVALID(error, "visit is NULL");
    if (world->call.number == 0) brio_animator_settle(world->animator);
    for (size_t i = 0; i < world->records.count; i++) {
        const brio_record *record = world->records.slots[i].object;
        if (!record || record->died < HUGE_VAL) continue;
        for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
            const brio_segment *segment = segment_at(binding, brio_binding_now(binding));
            if (!brio_segment_is_function(segment)) continue;
            double since = segment->start;
            if (isfinite(since)) since = brio_face_moment(brio_binding_face(binding), since);
            brio_function_use use = {record->entity, binding->field->property->name,
                                     segment->as.signal.signal->as.function.source, fmax(since, record->born)};
            BRIO_TRY(visit(user, &use, error));
        }
    }
    return BRIO_OK;
}

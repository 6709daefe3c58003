/* From the world's time to a clock's, through all the clocks that it goes by, and back. */
#include "base/error.h"
#include "base/number.h"
#include "world/property/clock.h"

#include <math.h>

#define NEAR 2 /* seconds after the world's present in which a reading is looked for */

void brio_clock_fail(brio_world *world, brio_result result, const brio_error *error) {
    if (world->clock_result != BRIO_OK) return;
    world->clock_result = result;
    world->clock_error = *error;
}

bool brio_descend_clocks(brio_world *world) {
    if (world->clock_depth < BRIO_MAX_CLOCK_CHAIN) return ++world->clock_depth;
    brio_error error;
    brio_fail(&error, BRIO_ERROR_LIMIT, "more than %d clocks follow one another", BRIO_MAX_CLOCK_CHAIN);
    brio_clock_fail(world, BRIO_ERROR_LIMIT, &error);
    return false;
}

/* A tween of a `time_scale` that has only just been made must count. Under a function, its caller has settled the
 * animator already. */
static void settle(const brio_world *world) {
    if (world->animator->first_unsettled && world->call.number == 0) brio_animator_settle(world->animator);
}

static double outer_at(const brio_clock *clock, double time) {
    const brio_clock_link *link = &clock->links[clock->link_count - 1];
    while (link > clock->links && time < link->from) link--;
    return brio_face_time((brio_clock_stage){link->source, false}, time) + link->offset;
}

double brio_clock_time_at(brio_clock_stage stage, double time) {
    brio_clock *clock = stage.clock;
    brio_world *world = clock->world;
    if (time == clock->read_at) return stage.outer ? clock->outer_time : clock->own_time;
    if (time > world->animator->now || (!world->live && time != 0)) settle(world);
    if (!brio_descend_clocks(world)) return time;
    double outer = outer_at(clock, time);
    world->clock_depth--;
    return stage.outer ? outer : brio_map_forward(clock, outer);
}

/* With `or_stop`, a clock that does not get there gives the time at which it comes nearest. */
static double search(brio_clock_stage stage, double reading, bool or_stop) {
    double earliest = -HUGE_VAL, latest = HUGE_VAL;
    while (stage.clock && isfinite(reading)) {
        brio_clock *clock = stage.clock;
        if (!stage.outer) reading = brio_map_backward(clock, reading);
        if (or_stop && !isfinite(reading)) reading = brio_map_backward(clock, brio_map_end(clock));
        const brio_clock_link *link = &clock->links[clock->link_count - 1];
        for (; link > clock->links && reading - BRIO_INSTANT <= link->outer; link--)
            latest = brio_min(latest, link->from);
        if (link > clock->links) earliest = brio_max(earliest, link->from);
        reading -= link->offset;
        stage = (brio_clock_stage){link->source, false};
    }
    return isnan(reading) ? reading : brio_max(brio_min(reading, latest), earliest);
}

double brio_clock_arrival(brio_clock_stage stage, double reading, double limit) {
    if (!stage.clock) return reading;
    const brio_world *world = stage.clock->world;
    double time = search(stage, reading, false), horizon = world->animator->now, stride = 1 / world->settings.tick_rate;
    while (isnan(time) && horizon < limit && world->clock_result == BRIO_OK) {
        horizon = brio_min(horizon + stride, limit);
        stride *= 2;
        (void)brio_clock_time_at(stage, horizon);
        time = search(stage, reading, false);
    }
    return time;
}

double brio_clock_moment_of(brio_clock_stage stage, double reading) {
    double now = stage.clock->world->animator->now, time = brio_clock_arrival(stage, reading, now + NEAR);
    if (isfinite(time)) return time;
    time = search(stage, reading, true);
    return isfinite(time) ? time : now;
}

double brio_record_settled(const brio_world *world, const brio_record *record) {
    double now = brio_world_now(world);
    if (!record->clock || !world->live) return now;
    return brio_record_time(record, now - BRIO_UNSETTLED_TICKS / world->settings.tick_rate);
}

double brio_stage_span(const brio_world *world, brio_clock_stage stage) {
    if (!stage.clock) return 0;
    double rate = world->settings.tick_rate, pace = brio_face_pace(stage);
    return pace > 0 && brio_world_now(world) + BRIO_INSTANT >= world->tick / rate ? pace / rate : -1;
}

double brio_record_earlier(const brio_record *record, double moment, double seconds) {
    if (!record->clock || seconds == 0) return moment - seconds;
    return brio_record_moment(record, brio_record_time(record, moment) - seconds);
}

static const brio_record *record_or_current(const brio_world *world, brio_entity entity) {
    const brio_record *record = brio_handles_find(&world->records, (entity.bits ? entity : world->current).bits);
    return record ? record : world->scene;
}

double brio_clock_now(const brio_world *world, brio_entity entity) {
    return world->clocks ? brio_record_now(world, record_or_current(world, entity)) : brio_world_now(world);
}

double brio_clock_pace(const brio_world *world, brio_entity entity) {
    return world->clocks ? brio_face_pace(brio_record_face(record_or_current(world, entity))) : 1;
}

brio_entity brio_clock_enter(brio_world *world, brio_entity entity) {
    brio_entity before = world->current;
    world->current = entity;
    return before;
}

brio_result brio_clock_read(brio_world *world, brio_entity entity, double time, double *reading, double *loop,
                            brio_error *error) {
    brio_record *record;
    time = brio_asked_time(world, time);
    BRIO_TRY(brio_find_readable(world, entity, time, &record, error));
    settle(world);
    if (reading) *reading = brio_record_time(record, time);
    if (loop) *loop = brio_record_loop(world, record);
    return brio_check_clocks(world, error);
}

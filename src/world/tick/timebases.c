/* Which clock an animation runs on. A tween's pictures always go by the clock of each node that it moves. Its events
 * go by the nearest clock that all those nodes go by, or by the current entity's if it moves none. */
#include "world/edit/edit.h"
#include "world/property/clock.h"
#include "world/tick/tick.h"

#include <math.h>

static bool is_outer(const brio_timebase *base) {
    return base != &((brio_record *)base->user)->timebase;
}

static brio_clock_stage face_of(const brio_timebase *base) {
    return (brio_clock_stage){((brio_record *)base->user)->clock, is_outer(base)};
}

static brio_timebase *of_target(void *user, const brio_target *target) {
    (void)user;
    const brio_binding *binding = (const brio_binding *)target;
    return brio_binding_face(binding).outer ? &binding->record->clock->outer_base : &binding->record->timebase;
}

static brio_timebase *of_entity(void *user, brio_entity entity) {
    brio_world *world = user;
    brio_record *record = brio_handles_find(&world->records, (entity.bits ? entity : world->current).bits);
    record = brio_living_source(world, record ? record : world->scene);
    return record ? &record->timebase : NULL;
}

static int depth_of(const brio_world *world, const brio_record *record) {
    int depth = 0;
    for (; record; record = brio_clock_source(world, record)) depth++;
    return depth;
}

static brio_timebase *common(void *user, brio_timebase *a, brio_timebase *b) {
    const brio_world *world = user;
    if (a == b || !a || !b) return a == b ? a : NULL;
    brio_record *first = a->user, *second = b->user;
    int lead = depth_of(world, first) - depth_of(world, second);
    for (; lead > 0; lead--) first = brio_clock_source(world, first);
    for (; lead < 0; lead++) second = brio_clock_source(world, second);
    while (first != second) {
        first = brio_clock_source(world, first);
        second = brio_clock_source(world, second);
    }
    if (first == a->user && is_outer(a)) return a;
    if (first == b->user && is_outer(b)) return b;
    return first ? &first->timebase : NULL;
}

static double arrival(void *user, const brio_timebase *base, double time, double limit) {
    const brio_world *world = user;
    brio_clock_stage stage = face_of(base);
    double now = brio_world_now(world);
    if (stage.clock && time <= brio_face_time(stage, now) + BRIO_INSTANT) return now;
    return brio_clock_arrival(stage, time, limit);
}

static brio_result moved(void *user, brio_error *error) {
    brio_move_clocks(user);
    return brio_check_clocks(user, error);
}

/* What a tween of `time_scale` starts must not wait for the node that it may have paused. */
static void enter(void *user, const brio_timebase *base) {
    brio_world *world = user;
    const brio_record *record = base ? base->user : NULL;
    if (base && is_outer(base)) record = brio_clock_source(world, record);
    world->current = record ? record->entity : (brio_entity){0};
}

void brio_host_timebases(brio_animator_host *host) {
    host->clocks = (brio_clock_host){of_target, of_entity, common, arrival, moved, enter};
}

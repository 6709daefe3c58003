/* A host's commands to an emitter: where it is, and when to start, stop and burst. */
#include "particles/emitter.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

#define REMEMBERED 10 /* seconds, after the last particle that something concerns has died */
#define MAX_TIME 1e9

double brio_emitter_now(const brio_emitter *emitter) {
    return emitter->now;
}

/* Gives the own time, and that before which all may be dropped. */
static brio_result begin_change(brio_emitter *emitter, double *own, double *horizon, brio_error *error) {
    if (emitter->busy) return BRIO_INVALID(error, "the emitter cannot be changed from one of its own functions");
    brio_emitter_unroll(emitter);
    brio_emitter_forget(emitter, emitter->now);
    BRIO_TRY(brio_pace_own(&emitter->schedule.pace, emitter->now, own, error));
    *horizon =
        *own - emitter->style.longest_life - emitter->sub_emitter_life - REMEMBERED * emitter->schedule.pace.scale;
    return BRIO_OK;
}

/* Called when the list of waypoints is full. It keeps the last one before the horizon. */
static void drop_old(brio_emitter *emitter, double horizon) {
    size_t old = 0, *count = &emitter->trail_count;
    while (old + 1 < *count && emitter->trail[old + 1].own_time < horizon) old++;
    if (old == 0 || old < *count / 4) return; /* growing is cheaper than moving all for a few */
    *count -= old;
    memmove(emitter->trail, emitter->trail + old, *count * sizeof *emitter->trail);
}

static brio_result check_placement(const brio_emitter *emitter, const brio_placement *to, brio_error *error) {
    if (emitter->desc.pose_at) return BRIO_INVALID(error, "the emitter has a pose_at, so it cannot be placed");
    const double numbers[] = {to->x, to->y, to->rotation, to->scale};
    const char *const names[] = {"x", "y", "rotation", "scale"};
    for (size_t i = 0; i < BRIO_COUNT(numbers); i++)
        BRIO_TRY(brio_check_range(names[i], numbers[i], -1e15, 1e15, error));
    return BRIO_OK;
}

static brio_result add_waypoint(brio_emitter *emitter, double time, brio_placement to, brio_error *error) {
    double own, horizon;
    BRIO_TRY(check_placement(emitter, &to, error));
    BRIO_TRY(begin_change(emitter, &own, &horizon, error));
    size_t *count = &emitter->trail_count;
    if (*count + 2 > emitter->trail_capacity) drop_old(emitter, horizon);
    BRIO_TRY(brio_grow(&emitter->desc.allocator, &emitter->trail, &emitter->trail_capacity, *count + 2,
                       sizeof *emitter->trail, error));
    if (to.scale == 0) to.scale = 1;
    if (time == 0) *count = 0;
    if (*count == 0) brio_emitter_forget(emitter, -HUGE_VAL); /* its first place holds for all time before */
    if (*count > 0 && emitter->trail[*count - 1].time < emitter->now) {
        emitter->trail[*count] = (brio_waypoint){emitter->now, own, emitter->trail[*count - 1].placement};
        ++*count;
    }
    emitter->trail[(*count)++] = (brio_waypoint){time, own, to};
    return BRIO_OK;
}

brio_result brio_emitter_step(brio_emitter *emitter, double seconds, const brio_placement *to, brio_error *error) {
    BRIO_TRY(brio_check_range("the step", seconds, 0, MAX_TIME - emitter->now, error));
    if (to) BRIO_TRY(add_waypoint(emitter, emitter->now + seconds, *to, error));
    emitter->now += seconds;
    return BRIO_OK;
}

brio_result brio_emitter_teleport(brio_emitter *emitter, const brio_placement *to, brio_error *error) {
    if (!to) return BRIO_INVALID(error, "the placement is NULL");
    return add_waypoint(emitter, emitter->now, *to, error);
}

brio_result brio_emitter_pose(const brio_emitter *emitter, double time, brio_transform *out, brio_error *error) {
    *out = (brio_transform){.a = 1, .d = 1};
    if (emitter->desc.pose_at) return emitter->desc.pose_at(emitter->desc.user, time, out, error);
    if (emitter->trail_count == 0) return BRIO_OK;
    size_t at = 0;
    for (size_t end = emitter->trail_count; end - at > 1;) {
        size_t middle = at + (end - at) / 2;
        *(emitter->trail[middle].time <= time ? &at : &end) = middle;
    }
    const brio_waypoint *last = &emitter->trail[at], *next = last + 1;
    brio_placement here = last->placement;
    if (at + 1 < emitter->trail_count && time > last->time) {
        double fraction = (time - last->time) / (next->time - last->time);
        double turn = 180 - brio_wrap(180 - (next->placement.rotation - here.rotation), 360);
        here = (brio_placement){brio_lerp(here.x, next->placement.x, fraction),
                                brio_lerp(here.y, next->placement.y, fraction), here.rotation + turn * fraction,
                                brio_lerp(here.scale, next->placement.scale, fraction)};
    }
    *out = brio_transform_make((brio_vec2){here.x, here.y}, here.rotation, (brio_vec2){here.scale, here.scale});
    return BRIO_OK;
}

static brio_result place_emission(const brio_emit_call *call, brio_emission *emission, brio_error *error) {
    brio_transform *pose = &emission->pose, inverse;
    if (!call->x && !call->y) return BRIO_OK;
    const brio_vec2 place = {call->x ? *call->x : pose->tx, call->y ? *call->y : pose->ty};
    BRIO_TRY(brio_check_range("x", place.x, -1e15, 1e15, error));
    BRIO_TRY(brio_check_range("y", place.y, -1e15, 1e15, error));
    if (brio_transform_invert(pose, &inverse)) emission->offset = brio_transform_point(&inverse, place);
    pose->tx = place.x, pose->ty = place.y;
    return BRIO_OK;
}

/* The direction is given in the scene, and the birth wants it as the emitter is turned. */
static brio_result aim_emission(const brio_emitter *emitter, const brio_spread *direction, brio_transform pose,
                                brio_birth *birth, brio_error *error) {
    if (direction->type != BRIO_TYPE_NUMBER || direction->stop_count > 0) {
        return BRIO_INVALID(error, "the direction of a burst must be a number, or between two");
    }
    if (emitter->desc.flip_y && !emitter->desc.local) pose.c = -pose.c, pose.d = -pose.d;
    brio_birth_pose birth_pose = brio_birth_pose_of(&pose);
    float *low = birth->direction.range.low, *high = birth->direction.range.high, mirror = (float)birth_pose.mirror;
    birth->direction = *direction;
    birth->outward = false;
    low[0] = (low[0] - (float)birth_pose.turn) * mirror, low[1] *= mirror;
    high[0] = (high[0] - (float)birth_pose.turn) * mirror, high[1] *= mirror;
    return BRIO_OK;
}

brio_result brio_emitter_emit_call(brio_emitter *emitter, const brio_emit_call *call, brio_error *error) {
    const int64_t count = call->count;
    const bool opening = call->opening;
    const brio_emitter_desc *desc = &emitter->desc;
    BRIO_TRY(brio_check_range("the count", (double)count, 0, BRIO_MAX_PARTICLES, error));
    if (desc->cadence) return BRIO_INVALID(error, "its births follow a cadence, so it cannot be told to emit");
    if (count == 0) return BRIO_OK;
    brio_emission added = {opening ? 0 : emitter->now, .first = emitter->emitted, (uint64_t)count};
    double horizon = -HUGE_VAL;
    if (opening) {
        brio_emitter_forget(emitter, -HUGE_VAL);
    } else {
        BRIO_TRY(begin_change(emitter, &added.own_time, &horizon, error));
    }
    brio_birth birth = emitter->style.recipe.birth;
    BRIO_TRY(brio_emitter_pose(emitter, added.time, &added.pose, error));
    if (desc->birth_at) BRIO_TRY(desc->birth_at(desc->user, added.time, &birth, error));
    BRIO_TRY(place_emission(call, &added, error));
    if (call->direction) BRIO_TRY(aim_emission(emitter, call->direction, added.pose, &birth, error));
    brio_emissions *list = opening ? &emitter->openings : &emitter->emissions;
    BRIO_TRY(brio_emissions_add(list, added, &birth, horizon, &desc->allocator, error));
    emitter->emitted += added.count;
    emitter->longest_emitted = brio_max(emitter->longest_emitted, brio_birth_longest_life(&birth));
    brio_emitter_allow_life(emitter, emitter->longest_emitted);
    return BRIO_OK;
}

brio_result brio_emitter_emit(brio_emitter *emitter, int64_t count, brio_error *error) {
    return brio_emitter_emit_call(emitter, &(brio_emit_call){count}, error);
}

brio_result brio_emitter_emit_at(brio_emitter *emitter, int64_t count, brio_vec2 place, const brio_spread *direction,
                                 brio_error *error) {
    return brio_emitter_emit_call(emitter, &(brio_emit_call){count, false, &place.x, &place.y, direction}, error);
}

brio_result brio_emitter_start(brio_emitter *emitter, brio_error *error) {
    double own, horizon;
    BRIO_TRY(begin_change(emitter, &own, &horizon, error));
    return brio_schedule_start(&emitter->schedule, emitter->now, horizon, error);
}

brio_result brio_emitter_stop(brio_emitter *emitter, brio_error *error) {
    double own, horizon;
    BRIO_TRY(begin_change(emitter, &own, &horizon, error));
    if (emitter->now == 0) brio_emitter_forget(emitter, -HUGE_VAL); /* this cancels the prewarm */
    return brio_schedule_stop(&emitter->schedule, emitter->now, error);
}

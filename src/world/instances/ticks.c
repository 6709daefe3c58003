/* Keeping the inner worlds in step with the outer one, and letting go of those that can show nothing more. */
#include <brio/system.h>

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"
#include "world/instances/instance.h"
#include "world/property/clock.h"

#include <math.h>

#define REVIEWS_PER_SECOND 8
#define BLANK_SECONDS                                                                                                  \
    1 /* for which functions and scripts must show nothing, after the scene's duration, to have ended */

/* The earliest time of the outer world at which a picture may show the node. */
static double earliest_shown(const brio_world *world, const brio_record *record) {
    return brio_world_now(world) - 1 / world->settings.tick_rate - brio_lookback(world, record);
}

brio_result brio_advance_instance(brio_world *world, brio_instance *instance, brio_error *error) {
    brio_world *inner = instance->desc.world;
    double time = brio_inner_time(instance, brio_min(brio_world_now(world), instance->record->died));
    /* Every world keeps its last tick by itself. */
    double behind = time - brio_inner_time(instance, earliest_shown(world, instance->record));
    behind -= 1 / inner->settings.tick_rate;
    inner->outer_hindsight = behind > BRIO_INSTANT ? behind : 0;

    double eventful = inner->last_live_tick;
    const brio_instance_desc *desc = &instance->desc;
    brio_result result =
        desc->advance ? desc->advance(desc->user, time, error) : brio_world_advance(inner, time, error);
    if (inner->last_live_tick != eventful) world->last_live_tick = world->tick;
    return brio_blame_record(instance->record, brio_blame_instance(instance, result, error), error);
}

/* Reviews are on fixed ticks, so when an instance ends does not depend on which frames were drawn. */
static double ticks_between_reviews(const brio_world *world) {
    return ceil(world->settings.tick_rate / REVIEWS_PER_SECOND);
}

/* An authored instance stays, so that any time can be drawn again without a new world. */
static bool is_reviewed(const brio_instance *instance) {
    const brio_record *record = instance->record;
    return record->died < HUGE_VAL || (record->born > -HUGE_VAL && instance->desc.world->settings.loop == 0);
}

static brio_result has_ended(brio_world *world, brio_instance *instance, bool *out, brio_error *error) {
    brio_world *inner = instance->desc.world;
    double earliest = earliest_shown(world, instance->record);
    *out = instance->record->died <= earliest;
    if (instance->record->died < HUGE_VAL) return BRIO_OK;
    brio_future_visibility visibility;
    BRIO_TRY(brio_blame_instance(instance, brio_world_future_visibility(inner, &visibility, error), error));
    double now = brio_world_now(inner),
           stated = ((const brio_scene_values *)brio_record_own(inner->scene))->settings.duration;
    bool blank = visibility == BRIO_BLANK_FOR_EVER || (visibility == BRIO_BLANK_FOR_NOW && now >= stated);
    instance->blank_since = blank ? brio_min(instance->blank_since, now) : HUGE_VAL;
    double wait = inner->longest_reach + (visibility == BRIO_BLANK_FOR_NOW ? BLANK_SECONDS : 0);
    *out = instance->blank_since + wait <= brio_inner_time(instance, earliest);
    return BRIO_OK;
}

brio_result brio_advance_instances(brio_world *world, brio_error *error) {
    bool reviews = fmod(world->tick, ticks_between_reviews(world)) == 0;
    for (brio_instance *each = world->first_instance, *next; each; each = next) {
        next = each->next;
        BRIO_TRY(brio_advance_instance(world, each, error));
        if (!reviews || !is_reviewed(each)) continue;
        BRIO_TRY(brio_blame_record(each->record, has_ended(world, each, &each->ended, error), error));
        if (!each->ended) continue;
        brio_instance_close(world, each);
        world->last_live_tick = world->tick;
        world->needs_pruning = true; /* to find the node spent */
    }
    return BRIO_OK;
}

double brio_instances_due(const brio_world *world) {
    double due = HUGE_VAL, stride = ticks_between_reviews(world), rate = world->settings.tick_rate;
    for (const brio_instance *each = world->first_instance; each && due > brio_world_now(world); each = each->next) {
        if (is_reviewed(each)) due = brio_min(due, (floor(world->tick / stride) + 1) * stride / rate);
        if (each->record->died < HUGE_VAL) continue;
        /* A world runs a tick as soon as its time is past the one before. */
        brio_world *inner = each->desc.world;
        double next = brio_world_next_event(inner) - 1 / inner->settings.tick_rate;
        double now = brio_world_now(world);
        next = brio_clock_arrival(brio_record_face(each->record), next + brio_record_origin(each->record), now);
        due = brio_min(due, isnan(next) ? now : next);
    }
    return due;
}

void brio_share_loop(brio_world *world) {
    for (brio_instance *each = world->first_instance; each; each = each->next) {
        brio_world *inner = each->desc.world;
        double loop = brio_record_loop(world, each->record);
        if (inner->settings.loop == loop || (inner->settings.loop > 0 && !each->borrows_loop)) continue;
        const brio_setting setting = {"loop", loop > 0 ? (brio_value)BRIO_NUMBER(loop) : (brio_value){BRIO_TYPE_NONE}};
        each->borrows_loop = brio_set(inner, brio_world_scene(inner), &setting, 1, NULL) == BRIO_OK;
    }
}

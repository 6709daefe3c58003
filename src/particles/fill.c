/* From births to rows of the store: each asks the host for its pose and its values. */
#include "particles/emitter.h"

#include "base/error.h"
#include "base/number.h"
#include "particles/limit.h"

#include <math.h>
#include <string.h>

#define EMISSION_NUMBERS ((uint64_t)3 << 62) /* apart from the schedule's */
#define VELOCITY_STEP 1e-5                   /* seconds between the poses that give the emitter's velocity */

/* What the last birth had. A burst, or a still emitter, works it out once. */
typedef struct filling {
    brio_emitter *emitter;
    double recipe_time, pose_time, outline_time;
    brio_recipe adapted;
    size_t variant;      /* of the context's recipe */
    brio_transform pose; /* as the host gave it, when its matrix last changed */
    brio_birth_pose birth_pose;
    brio_birth_context context;
} filling;

static bool same_bits(double a, double b) {
    return memcmp((const void *)&a, (const void *)&b, sizeof a) == 0;
}

/* It reads the pose number by number, as the host has just written it; a wider read would have to wait for memory. */
static brio_result take_pose(filling *work, const brio_transform *pose, brio_error *error) {
    brio_transform *last = &work->pose;
    bool only_moved = same_bits(pose->a, last->a) && same_bits(pose->b, last->b) && same_bits(pose->c, last->c) &&
                      same_bits(pose->d, last->d);
    if (!isfinite(pose->a + pose->b + pose->c + pose->d + pose->tx + pose->ty)) {
        return BRIO_INVALID(error, "the emitter's pose is not finite");
    }
    if (only_moved) {
        work->birth_pose.pose.tx = pose->tx, work->birth_pose.pose.ty = pose->ty;
        return BRIO_OK;
    }
    brio_transform seen = *last = *pose;
    if (work->emitter->desc.flip_y) seen.c = -seen.c, seen.d = -seen.d;
    work->birth_pose = brio_birth_pose_of(&seen);
    work->context.warm = false;
    return BRIO_OK;
}

/* In the space that the particles move in. */
static brio_result pose_at(const brio_emitter *emitter, double time, brio_transform *out, brio_error *error) {
    *out = (brio_transform){.a = 1, .d = 1};
    return emitter->desc.local ? BRIO_OK : brio_emitter_pose(emitter, time, out, error);
}

/* Takes the smaller of two neighbouring differences, so that a teleport does not count as velocity. Both look back in
 * time, because a live emitter's future is not known, except at its very start. */
static brio_result take_velocity(filling *work, double time, brio_error *error) {
    const brio_emitter *emitter = work->emitter;
    double step = time >= 0 && time < 2 * VELOCITY_STEP ? VELOCITY_STEP : -VELOCITY_STEP, own[3];
    brio_transform poses[3];
    brio_vec2 velocities[2];
    for (int i = 0; i < 3; i++) {
        BRIO_TRY(pose_at(emitter, time + i * step, &poses[i], error));
        BRIO_TRY(brio_pace_own(&emitter->schedule.pace, time + i * step, &own[i], error));
    }
    for (int i = 0; i < 2; i++) {
        double span = own[i + 1] - own[i], per_second = span != 0 ? 1 / span : 0;
        velocities[i] =
            (brio_vec2){(poses[i + 1].tx - poses[i].tx) * per_second, (poses[i + 1].ty - poses[i].ty) * per_second};
    }
    bool second = fabs(velocities[1].x) + fabs(velocities[1].y) < fabs(velocities[0].x) + fabs(velocities[0].y);
    work->context.velocity = velocities[second];
    return BRIO_OK;
}

/* Puts the birth in `adapted` into the context. */
static brio_result adapt(filling *work, brio_error *error) {
    brio_emitter *emitter = work->emitter;
    BRIO_TRY(brio_variants_choose(&emitter->variants, &emitter->style, &work->adapted.birth, &emitter->store,
                                  &emitter->desc.allocator, &work->variant, error));
    work->context.recipe = &work->adapted;
    work->context.warm = false;
    const brio_style *style = brio_variant_style(&emitter->variants, &emitter->style, work->variant);
    return brio_recipe_adapt(&work->adapted, &style->recipe, error);
}

static brio_result take_recipe(filling *work, double time, brio_error *error) {
    const brio_emitter *emitter = work->emitter;
    const brio_recipe *own = &emitter->style.recipe;
    if (!emitter->desc.birth_at) {
        if (work->context.recipe != own) work->context.warm = false;
        work->context.recipe = own;
        work->variant = 0;
        return BRIO_OK;
    }
    if (time == work->recipe_time) return BRIO_OK;
    work->adapted.birth = own->birth;
    BRIO_TRY(emitter->desc.birth_at(emitter->desc.user, time, &work->adapted.birth, error));
    work->recipe_time = time;
    return adapt(work, error);
}

/* Call it after the recipe has been taken. */
static brio_result take_outline(filling *work, double time, brio_error *error) {
    int32_t area = work->context.recipe->birth.area;
    if (area < BRIO_AREA_OUTLINE) return BRIO_OK;
    brio_emitter *emitter = work->emitter;
    bool inside = area == BRIO_AREA_INSIDE;
    work->context.outline = &emitter->outline;
    if (time == work->outline_time && inside == emitter->outline.inside) return BRIO_OK;
    brio_area_outline given = emitter->desc.area_outline;
    if (emitter->desc.area_outline_at) BRIO_TRY(emitter->desc.area_outline_at(emitter->desc.user, time, &given, error));
    work->outline_time = time;
    return brio_outline_area_set(&emitter->outline, &given, inside, &emitter->desc.allocator, error);
}

static brio_result add_particle(filling *work, double time, uint64_t key, brio_error *error) {
    brio_emitter *emitter = work->emitter;
    brio_store *store = &emitter->store;
    if (store->end - store->first >= BRIO_MAX_PARTICLES + BRIO_MAX_PARTICLES / 4) return brio_too_many_particles(error);
    float *row = work->context.row;
    double own = 0;
    work->context.key = key;
    brio_particle_init(brio_variant_style(&emitter->variants, &emitter->style, work->variant), &work->context);
    row[COLUMN_VARIANT] = (float)work->variant;
    if (work->variant > 0) emitter->variants.items[work->variant - 1].last_birth = time;
    if (emitter->has_sub_emitters) {
        row[COLUMN_KEY] = (float)(key & 0xffffff);
        row[COLUMN_KEY + 1] = (float)(key >> 40);
    }
    if (store->has_own) BRIO_TRY(brio_pace_own(&emitter->schedule.pace, time, &own, error));
    return brio_store_append(store, time, own, row, &emitter->desc.allocator, error);
}

/* The time at which the host is asked about a birth. A value that switches exactly then must do so in every period, so
 * adding the shift, which the host subtracts again, must not round down. */
static double host_time(const brio_emitter *emitter, double time, double shift) {
    if (!emitter->unrolled || shift == 0) return time;
    return time + shift + (fabs(time) + fabs(shift)) * 0x1p-50;
}

static brio_result on_birth(void *user, const brio_birth_event *event, brio_error *error) {
    filling *work = user;
    const brio_emitter *emitter = work->emitter;
    double place_time = host_time(emitter, event->place_time, event->shift);
    BRIO_TRY(take_recipe(work, host_time(emitter, event->time, event->shift), error));
    if (place_time != work->pose_time) {
        brio_transform pose;
        BRIO_TRY(pose_at(emitter, place_time, &pose, error));
        BRIO_TRY(take_pose(work, &pose, error));
        work->pose_time = place_time;
        work->context.velocity = (brio_vec2){0, 0};
        if (work->context.recipe->birth.inherit_velocity != 0) BRIO_TRY(take_velocity(work, place_time, error));
    }
    BRIO_TRY(take_outline(work, place_time, error));
    work->context.cadence_birth = event->cadence_birth;
    return add_particle(work, event->time + event->shift, event->key, error);
}

/* Places a sub-emitter where the particle died, with its own rotation and scale. */
static brio_result stand_at(filling *work, const brio_death *death, double time, brio_error *error) {
    brio_transform pose, inverse;
    BRIO_TRY(brio_emitter_pose(work->emitter, time, &pose, error));
    brio_vec2 place = death->place;
    work->context.velocity = death->velocity;
    work->context.color = death->color;
    if (work->emitter->desc.local) {
        if (!brio_transform_invert(&pose, &inverse)) inverse = (brio_transform){0};
        place = brio_transform_point(&inverse, place);
        work->context.velocity = brio_transform_vector(&inverse, death->velocity);
        pose = brio_transform_identity();
    }
    pose.tx = place.x, pose.ty = place.y;
    return take_pose(work, &pose, error);
}

static brio_result fill_death_bursts(filling *work, double from, double to, brio_error *error) {
    brio_emitter *emitter = work->emitter;
    size_t count;
    BRIO_TRY(brio_list_death_bursts(emitter, from, to, &count, error));
    for (const brio_death_burst *each = emitter->death_bursts; count-- > 0; each++) {
        const brio_burst *burst = &emitter->schedule.bursts[each->burst];
        double time = brio_emitter_seen_time(emitter, each->time);
        brio_death death;
        BRIO_TRY(brio_death_of(each, &death, error));
        BRIO_TRY(stand_at(work, &death, time, error));
        BRIO_TRY(take_recipe(work, time, error));
        BRIO_TRY(take_outline(work, time, error));
        uint64_t seed = brio_hash(emitter->desc.seed, death.key);
        for (uint64_t i = 0; i < burst->count; i++) {
            BRIO_TRY(add_particle(work, each->time, brio_hash(seed, burst->first + i), error));
        }
    }
    return BRIO_OK;
}

static brio_result fill_scheduled(filling *work, double from, double to, brio_error *error) {
    if (from >= to) return BRIO_OK;
    if (work->emitter->desc.at_death_of) return fill_death_bursts(work, from, to, error);
    return brio_schedule_visit(&work->emitter->schedule, &(brio_visit){from, to, on_birth, work}, error);
}

static brio_result fill_emission(filling *work, const brio_emissions *list, size_t index, double time,
                                 brio_error *error) {
    const brio_emitter *emitter = work->emitter;
    const brio_emission *emission = &list->calls[index];
    work->recipe_time = work->pose_time = (double)NAN;
    work->context = (brio_birth_context){.birth_pose = &work->birth_pose, .color = {1, 1, 1, 1}};
    work->adapted.birth = list->values[emission->values].birth;
    BRIO_TRY(adapt(work, error));
    const brio_transform own = {.a = 1, .d = 1, .tx = emission->offset.x, .ty = emission->offset.y};
    const brio_transform pose = emitter->desc.local ? own : emission->pose;
    BRIO_TRY(take_pose(work, &pose, error));
    double asked = emitter->unrolled ? time : emission->time;
    if (work->adapted.birth.inherit_velocity != 0) BRIO_TRY(take_velocity(work, asked, error));
    BRIO_TRY(take_outline(work, asked, error));
    for (uint64_t i = 0; i < emission->count; i++) {
        BRIO_TRY(
            add_particle(work, time, brio_hash(emitter->desc.seed, EMISSION_NUMBERS + emission->first + i), error));
    }
    return BRIO_OK;
}

/* All but the openings. */
static brio_result fill_between(filling *work, double from, double to, brio_error *error) {
    const brio_emissions *list = &work->emitter->emissions;
    for (size_t next = brio_emissions_after(list, from); next < list->count && list->calls[next].time <= to; next++) {
        BRIO_TRY(fill_scheduled(work, from, list->calls[next].time, error));
        from = list->calls[next].time;
        BRIO_TRY(fill_emission(work, list, next, from, error));
    }
    return fill_scheduled(work, from, to, error);
}

brio_result brio_emitter_fill(brio_emitter *emitter, double from, double to, brio_error *error) {
    filling work;
    work.emitter = emitter;
    work.recipe_time = work.pose_time = work.outline_time = (double)NAN;
    work.pose = (brio_transform){.a = (double)NAN, .b = 1};
    work.context = (brio_birth_context){.birth_pose = &work.birth_pose, .color = {1, 1, 1, 1}};
    work.variant = 0;
    while (emitter->openings.count > 0) {
        double start;
        BRIO_TRY(brio_schedule_next_period(&emitter->schedule, from, to, &start, error));
        if (start > to) break;
        BRIO_TRY(fill_between(&work, from, start, error));
        bool own = start > emitter->schedule.after && start <= emitter->schedule.until;
        for (size_t i = 0; own && i < emitter->openings.count; i++) {
            BRIO_TRY(fill_emission(&work, &emitter->openings, i, start, error));
        }
        from = start;
    }
    return fill_between(&work, from, to, error);
}

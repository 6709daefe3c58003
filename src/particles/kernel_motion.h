/* Part of the kernel: where a particle is, and how it moves, with every force. */
#ifndef BRIO_PARTICLES_KERNEL_MOTION_H
#define BRIO_PARTICLES_KERNEL_MOTION_H

#include "particles/kernel_steps.h"

/* With drag k and z = k t, the place is x + t (v first + t g second), where first = (1 - exp(-z)) / z and second =
 * (1 - first) / z. For a small z those quotients lose their digits, and a series takes over. */
HOT motion fall(const rows *at) {
    pair place = columns(at, COLUMN_X), velocity = columns(at, COLUMN_VELOCITY_X);
    pair gravity = columns(at, COLUMN_GRAVITY_X);
    lanes age = at->age;
    if (!any_has(at, COLUMN_DRAG)) {
        return (motion){moved(place, moved(velocity, gravity, age * 0.5F), age), moved(velocity, gravity, age)};
    }
    lanes z = column(at, COLUMN_DRAG) * age, series = all(1);
    for (int n = 9; n >= 3; n--) series = 1.0F - z * (1.0F / (float)n) * series;
    mask small = below(z, all(0.5F));
    lanes first = choose(small, 1.0F - z * 0.5F * series, (1.0F - decay(z)) / z);
    lanes second = choose(small, 0.5F * series, (1.0F - first) / z), left = most(1.0F - z * first, all(0));
    return (motion){moved(place, moved((pair){velocity.x * first, velocity.y * first}, gravity, age * second), age),
                    moved((pair){velocity.x * left, velocity.y * left}, gravity, age * first)};
}

static inline motion displace(const rows *at, motion path) {
    pair out = columns(at, COLUMN_OUT_X);
    lanes distance = trait(at, TRAIT_DISTANCE);
    path.place = moved(path.place, out, distance);
    lanes earlier = between(at->progress - 1e-3F, 0, 0.998F);
    lanes change = trait_at(at, TRAIT_DISTANCE, earlier + 2e-3F) - trait_at(at, TRAIT_DISTANCE, earlier);
    path.velocity = moved(path.velocity, out, change / most(2e-3F * column(at, COLUMN_LIFE), all(1e-9F)));
    return path;
}

static inline motion orbit(const rows *at, motion path) {
    lanes speed = column(at, COLUMN_ORBIT);
    pair origin = columns(at, COLUMN_ORIGIN_X), unit = unit_at(speed * at->age);
    pair arm = turned((pair){path.place.x - origin.x, path.place.y - origin.y}, unit);
    pair velocity = moved(turned(path.velocity, unit), (pair){0.0F - arm.y, arm.x}, speed * RADIANS);
    return (motion){choose_pair(nonzero(speed), (pair){origin.x + arm.x, origin.y + arm.y}, path.place),
                    choose_pair(nonzero(speed), velocity, path.velocity)};
}

/* It starts from the place of birth, at a random phase of the swing. */
static inline motion sway(const rows *at, motion path) {
    lanes amplitude = column(at, COLUMN_SWAY), speed = column(at, COLUMN_SWAY_SPEED);
    lanes phase = column(at, COLUMN_SWAY_PHASE);
    pair swing = unit_at(phase + speed * at->age);
    path.place.x = path.place.x + amplitude * (swing.y - unit_at(phase).y);
    path.velocity.x = path.velocity.x + amplitude * swing.x * (speed * RADIANS);
    return path;
}

static inline motion step_some(const rows *at, mask stepped, motion path, pair *held) {
    const brio_style *style = at->query->style;
    if (!style->driven && !style->surrounded) {
        mask pulled = either(nonzero(column(at, COLUMN_RADIAL)), nonzero(column(at, COLUMN_TANGENTIAL)));
        stepped = both(stepped, either(pulled, nonzero(column(at, COLUMN_TURBULENCE))));
    }
    state end = run_steps(at, stepped);
    if (style->driven) end.now.velocity = moved(end.now.velocity, driven_velocity(at, at->progress), all(1));
    *held = end.held;
    return (motion){choose_pair(stepped, end.now.place, path.place),
                    choose_pair(stepped, end.now.velocity, path.velocity)};
}

/* `alive` has a bit for each lane. It matters only where rows move in steps. */
HOT motion travel(const rows *at, unsigned alive) {
    const brio_particle_query *query = at->query;
    pair held = {all(0), all(0)};
    motion path = fall(at);
    if (query->stepped) path = step_some(at, mask_of(alive), path, &held);
    if (any_has(at, COLUMN_OUT_X) || any_has(at, COLUMN_OUT_Y)) path = displace(at, path);
    if (any_has(at, COLUMN_ORBIT)) path = orbit(at, path);
    if (any_has(at, COLUMN_SWAY)) path = sway(at, path);
    if (query->style->surrounded) {
        const brio_surroundings *around =
            brio_surroundings_of(query->log, brio_step_of(&query->log->grid, query->time * query->scale));
        if (around->bounded) path.place = keep_within(path.place, held, walls_of(around));
    }
    return path;
}

#endif

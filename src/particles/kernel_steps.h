/* Part of the kernel: motion that has no closed form, in steps of a particle's own age.
 *
 * A step is half a move, the whole change of velocity, and half a move, which is exact for a constant force. The last
 * step is shorter, and is never stored. */
#ifndef BRIO_PARTICLES_KERNEL_STEPS_H
#define BRIO_PARTICLES_KERNEL_STEPS_H

#include "base/number.h"
#include "particles/kernel_rows.h"

#define MAX_HITS 8 /* against the walls of one axis in one step */

typedef struct motion {
    pair place, velocity;
} motion;

typedef struct state {
    motion now;
    pair held;
} state;

/* The velocity that is given as a curve over the life. No force changes it. */
static inline pair driven_velocity(const rows *at, lanes progress) {
    pair way = unit_at(trait_at(at, TRAIT_DIRECTION, progress) + column(at, COLUMN_AIM));
    pair own = {trait_at(at, TRAIT_VELOCITY_X, progress), trait_at(at, TRAIT_VELOCITY_Y, progress)};
    own = moved(own, way, trait_at(at, TRAIT_SPEED, progress));
    pair across = columns(at, COLUMN_POSE_A), down = columns(at, COLUMN_POSE_C);
    return (pair){across.x * own.x + down.x * own.y, across.y * own.x + down.y * own.y};
}

static inline pair radial_pull(const rows *at, pair force, pair place) {
    pair origin = columns(at, COLUMN_ORIGIN_X), away = {place.x - origin.x, place.y - origin.y};
    lanes inverse = 1.0F / most(length(away), all(1e-12F));
    pair push = turned((pair){away.x * inverse, away.y * inverse}, columns(at, COLUMN_RADIAL));
    return (pair){force.x + push.x, force.y + push.y};
}

static inline pair attraction(const brio_attractor *attractor, pair force, pair place) {
    pair towards = {attractor->x - place.x, attractor->y - place.y};
    lanes distance = length(towards), strength = all(attractor->strength);
    if (attractor->radius > 0) strength = strength * most(1.0F - distance / attractor->radius, all(0));
    return moved(force, towards, strength / most(distance, all(1))); /* it eases off in the last unit */
}

/* Four shear waves, each of which bends the next, so that no grid shows. */
static inline pair eddies(const brio_particle_query *query, pair place, double step) {
    static const float ways[BRIO_EDDIES][2] = {{0.94F, 0.34F}, {-0.42F, 0.91F}, {0.47F, 0.88F}, {-0.91F, 0.42F}};
    static const float degrees[BRIO_EDDIES] = {131, 157, 223, 277}; /* across one eddy */
    pair sum = {all(0), all(0)};
    lanes bend = all(0);
    step = brio_step_in_period(&query->log->grid, step); /* so that each period has the same bits */
    for (int i = 0; i < BRIO_EDDIES; i++) {
        double turns = step * query->eddy_turns[i];
        float phase = (float)(turns - floor(turns)) * 360, density = degrees[i] / query->style->turbulence_size;
        pair wave = unit_at((place.x * ways[i][0] + place.y * ways[i][1]) * density + (bend + phase));
        sum = moved(sum, (pair){all(-ways[i][1]), all(ways[i][0])}, wave.y * 0.78F);
        bend = wave.x * 50.0F;
    }
    return sum;
}

/* The mean acceleration of a step of `span` seconds. */
static inline pair acceleration(const rows *at, motion now, lanes span, const brio_surroundings *around, double step) {
    lanes half = span * 0.5F;
    pair middle = moved(now.place, now.velocity, half), force = columns(at, COLUMN_GRAVITY_X);
    if (any_has(at, COLUMN_RADIAL) || any_has(at, COLUMN_TANGENTIAL)) force = radial_pull(at, force, middle);
    for (uint32_t i = 0; i < around->attractor_count; i++) force = attraction(&around->attractors[i], force, middle);
    if (any_has(at, COLUMN_TURBULENCE)) {
        force = moved(force, eddies(at->query, middle, step), column(at, COLUMN_TURBULENCE));
    }
    if (!any_has(at, COLUMN_DRAG)) return force;
    lanes drag = column(at, COLUMN_DRAG);
    return moved(force, moved(now.velocity, force, half), (0.0F - drag) / (1.0F + drag * half));
}

typedef struct axis {
    lanes place, velocity;
    lanes impulse; /* the change of speed that walls have made */
} axis;

HOT axis fly(axis from, lanes force, lanes span) {
    return (axis){from.place + span * (from.velocity + 0.5F * span * force), from.velocity + span * force,
                  from.impulse};
}

HOT axis choose_axis(mask which, axis yes, axis no) {
    return (axis){choose(which, yes.place, no.place), choose(which, yes.velocity, no.velocity),
                  choose(which, yes.impulse, no.impulse)};
}

/* A step between two walls, with each bounce at its time of impact. Those not `held` pass through them. */
static inline axis fly_between(axis now, lanes force, lanes span, mask held, lanes low, lanes high, lanes bounce) {
    now.place = choose(held, clamp(now.place, low, high), now.place);
    mask flying = equal(all(0), all(0));
    for (int hits = 0; hits < MAX_HITS; hits++) {
        axis free = fly(now, force, span);
        mask under = below(free.place, low), hit = both(both(flying, held), either(under, below(high, free.place)));
        now = choose_axis(unless(flying, hit), free, now);
        if (!bits(hit)) break;

        /* From here on, positive is towards the wall. */
        lanes wall = choose(under, low, high), sign = choose(under, all(-1), all(1));
        lanes gap = (wall - now.place) * sign, speed = now.velocity * sign, push = force * sign;
        lanes arriving = root(most(speed * speed + 2.0F * push * gap, all(0))), leaving = arriving * bounce;
        lanes until = choose(below(all(0), speed), 2.0F * gap / (speed + arriving), (arriving - speed) / push);
        span = span - clamp(until, all(0), span);
        /* A bounce shorter than two steps counts as rest, or the bounces would never end. */
        mask rests = below(leaving, push * (1.0F / BRIO_STEP_RATE));
        axis after = {wall, choose(rests, all(0), 0.0F - sign * leaving),
                      now.impulse + arriving + choose(rests, push * span, leaving)};
        now = choose_axis(hit, after, now);
        flying = unless(hit, rests);
    }
    return now;
}

HOT lanes with_friction(lanes velocity, lanes loss) {
    return velocity - clamp(velocity, 0.0F - loss, loss);
}

typedef struct walls {
    pair low, high;
} walls;

static inline walls walls_of(const brio_surroundings *around) {
    const brio_rect *bounds = &around->bounds;
    return (walls){{all((float)bounds->x), all((float)bounds->y)},
                   {all((float)(bounds->x + bounds->width)), all((float)(bounds->y + bounds->height))}};
}

HOT pair keep_within(pair place, pair held, walls box) {
    return (pair){choose(nonzero(held.x), clamp(place.x, box.low.x, box.high.x), place.x),
                  choose(nonzero(held.y), clamp(place.y, box.low.y, box.high.y), place.y)};
}

HOT lanes hold(lanes held, lanes place, lanes low, lanes high) {
    return choose(both(at_most(low, place), at_most(place, high)), all(1), held);
}

static inline state step_within(const rows *at, state from, pair force, lanes span, walls box) {
    pair place = from.now.place, velocity = from.now.velocity;
    pair held = {hold(from.held.x, place.x, box.low.x, box.high.x), hold(from.held.y, place.y, box.low.y, box.high.y)};
    lanes bounce = column(at, COLUMN_BOUNCE), friction = column(at, COLUMN_FRICTION);
    axis x = {place.x, velocity.x, all(0)}, y = {place.y, velocity.y, all(0)};
    x = fly_between(x, force.x, span, nonzero(held.x), box.low.x, box.high.x, bounce);
    y = fly_between(y, force.y, span, nonzero(held.y), box.low.y, box.high.y, bounce);
    /* Friction acts evenly over the step, so a particle that it holds still does not creep. */
    pair slowed = {with_friction(x.velocity, friction * y.impulse), with_friction(y.velocity, friction * x.impulse)};
    place = moved((pair){x.place, y.place}, (pair){slowed.x - x.velocity, slowed.y - y.velocity}, span * 0.5F);
    return (state){{keep_within(place, held, box), slowed}, held};
}

/* `number` counts the particle's own steps, and `step` the emitter's. */
static inline state take_step(const rows *at, state from, lanes number, lanes span, double step) {
    const brio_surroundings *around = brio_surroundings_of(at->query->log, step);
    pair force = acceleration(at, from.now, span, around, step);
    if (at->query->style->driven) {
        lanes middle = column(at, COLUMN_AHEAD) + (number * at->query->step + span * 0.5F);
        from.now.place = moved(from.now.place, driven_velocity(at, progress_at(at, middle)), span);
    }
    if (around->bounded) return step_within(at, from, force, span, walls_of(around));
    axis x = fly((axis){from.now.place.x, from.now.velocity.x, all(0)}, force.x, span);
    axis y = fly((axis){from.now.place.y, from.now.velocity.y, all(0)}, force.y, span);
    return (state){{{x.place, y.place}, {x.velocity, y.velocity}}, {all(0), all(0)}};
}

HOT state choose_state(mask which, state yes, state no) {
    return (state){
        {choose_pair(which, yes.now.place, no.now.place), choose_pair(which, yes.now.velocity, no.now.velocity)},
        choose_pair(which, yes.held, no.held)};
}

static inline state first_state(const rows *at) {
    lanes ahead = column(at, COLUMN_AHEAD);
    pair velocity = columns(at, COLUMN_VELOCITY_X), place = moved(columns(at, COLUMN_X), velocity, ahead);
    if (at->query->style->driven && any_has(at, COLUMN_AHEAD)) {
        place = moved(place, driven_velocity(at, progress_at(at, ahead)), ahead);
    }
    return (state){{place, velocity}, {all(0), all(0)}};
}

static inline void store_state(const rows *at, mask which, lanes steps, state kept) {
    const lanes values[] = {steps,       kept.now.place.x, kept.now.place.y, kept.now.velocity.x, kept.now.velocity.y,
                            kept.held.x, kept.held.y};
    for (int i = 0; i < COLUMN_COUNT - COLUMN_STEPS; i++) {
        float *stored = at->store->columns[COLUMN_STEPS + i];
        if (stored) save(stored + at->first, choose(which, values[i], load(stored + at->first)));
    }
}

/* The emitter's step in which each was born, less the first row's. */
static inline lanes birth_steps(const rows *at, double *base) {
    const double *births = at->query->births + at->first;
    float offsets[LANES];
    const brio_step_grid *grid = &at->query->log->grid;
    *base = brio_birth_step(grid, births[0] * at->query->scale);
    for (int i = 0; i < LANES; i++) offsets[i] = (float)(brio_birth_step(grid, births[i] * at->query->scale) - *base);
    return load(offsets);
}

/* Rows that are in the same step of the emitter take it together, so they share its surroundings. */
static inline state run_steps(const rows *at, mask wanted) {
    const float rate = at->query->step_rate, length = at->query->step;
    lanes seconds = lived(at), goal = whole(seconds * rate), rest = most(seconds - goal * length, all(0));
    lanes kept = whole((seconds - at->query->lag) * rate), steps = column(at, COLUMN_STEPS);
    mask resumed = both(below(all(0), steps), at_most(steps, goal));
    state stored = {{columns(at, COLUMN_STATE_X), columns(at, COLUMN_STATE_VELOCITY_X)},
                    columns(at, COLUMN_STATE_HELD_X)};
    state now = bits(unless(wanted, resumed)) ? choose_state(resumed, stored, first_state(at)) : stored;
    steps = choose(resumed, steps, all(0));

    /* An age that is rounded to a float may reach just into a step that has not begun, and is not in the log. */
    const double present = brio_step_of(&at->query->log->grid, at->query->time * at->query->scale);
    double base = present;
    bool timed = at->query->log->count > 1 || any_has(at, COLUMN_TURBULENCE);
    lanes born = timed ? birth_steps(at, &base) : all(0);
    for (mask going = wanted; bits(going); going = both(going, at_most(steps, goal))) {
        float step = timed ? lowest(choose(going, born + steps, all(HUGE_VALF))) : 0;
        mask due = timed ? both(going, equal(born + steps, all(step))) : going;
        mask keeping = both(due, equal(steps, kept));
        if (bits(keeping)) store_state(at, keeping, steps, now);
        lanes span = choose(below(steps, goal), all(length), rest);
        now = choose_state(due, take_step(at, now, steps, span, brio_min(base + (double)step, present)), now);
        steps = choose(due, steps + 1.0F, steps);
    }
    return now;
}

#endif

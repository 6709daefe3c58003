/* The kernel: from a row's birth values to its particle at an age. */
#ifndef BRIO_PARTICLES_KERNEL_BODY_H
#define BRIO_PARTICLES_KERNEL_BODY_H

#include "particles/kernel_steps.h"

#include <float.h>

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

static inline motion step_some(const rows *at, motion path, pair *held) {
    const brio_style *style = at->swarm->style;
    mask stepped = at->alive;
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

HOT motion travel(const rows *at) {
    const brio_swarm *swarm = at->swarm;
    pair held = {all(0), all(0)};
    motion path = fall(at);
    if (swarm->stepped) path = step_some(at, path, &held);
    if (any_has(at, COLUMN_OUT_X) || any_has(at, COLUMN_OUT_Y)) path = displace(at, path);
    if (any_has(at, COLUMN_ORBIT)) path = orbit(at, path);
    if (any_has(at, COLUMN_SWAY)) path = sway(at, path);
    if (swarm->style->surrounded) {
        const brio_surroundings *around = brio_surroundings_of(swarm->log, brio_step_of(swarm->time * swarm->scale));
        if (around->bounded) path.place = keep_within(path.place, held, walls_of(around));
    }
    return path;
}

/* A width, with `side` 0, or a height. */
static inline lanes grow(const rows *at, int side, lanes size) {
    lanes low = column(at, COLUMN_MINIMUM + side), high = column(at, COLUMN_MAXIMUM + side);
    lanes growth = column(at, COLUMN_GROWTH + side), grown = clamp(size, low, high) + growth * at->age;
    if (at->swarm->style->at_limit == BRIO_AT_LIMIT_REVERSE) {
        lanes span = high - low, period = 2.0F * span, gone = magnitude(grown - low);
        gone = gone - period * whole(gone / period);
        grown = choose(nonzero(growth), low + choose(below(span, gone), period - gone, gone), grown);
    }
    return clamp(grown, low, high);
}

static inline bool any_grows(const brio_store *store) {
    bool grows = false;
    for (int side = 0; side < 2; side++) {
        grows = grows || brio_store_departs(store, COLUMN_GROWTH + side, 0) ||
                brio_store_departs(store, COLUMN_MINIMUM + side, 0) ||
                brio_store_departs(store, COLUMN_MAXIMUM + side, BRIO_FAR);
    }
    return grows;
}

HOT lanes frame_of(const rows *at) {
    const brio_style *style = at->swarm->style;
    if (style->frame_count == 1) return all(0);
    float count = (float)style->frame_count;
    lanes frame = (style->frame_order == BRIO_FRAMES_LIFE ? at->progress : column(at, COLUMN_FRAME)) * count;
    if (style->frame_order == BRIO_FRAMES_LOOP) {
        frame = whole(frame) + whole(at->age * style->fps);
        frame = frame - count * whole(frame / count);
    }
    return between(whole(frame), 0, count - 1);
}

HOT pair size_of(const rows *at, bool grows, lanes frame) {
    const brio_style *style = at->swarm->style;
    lanes width = between(trait(at, TRAIT_WIDTH), 0, BRIO_FAR);
    lanes height = trait(at, TRAIT_HEIGHT);
    if (!has_curve(at, TRAIT_HEIGHT)) height = choose(equal(height, all(BRIO_FOLLOWS)), width * style->aspect, height);
    height = between(height, 0, BRIO_FAR);
    if (grows) width = grow(at, 0, width), height = grow(at, 1, height);
    if (style->frame_scales[0]) {
        width = width * look_up(style->frame_scales[0], frame, style->frame_count);
        height = height * look_up(style->frame_scales[1], frame, style->frame_count);
    }
    return (pair){width * column(at, COLUMN_SCALE_X), height * column(at, COLUMN_SCALE_Y)};
}

HOT lanes angle_of(const rows *at, pair velocity) {
    const brio_style *style = at->swarm->style;
    lanes own = trait(at, TRAIT_ANGLE) + column(at, COLUMN_SPIN) * at->age, turn = column(at, COLUMN_TURN);
    if (style->heading == BRIO_HEADING_DIRECTION && style->driven) {
        own = own + (trait(at, TRAIT_DIRECTION) + column(at, COLUMN_AIM));
    } else if (style->heading == BRIO_HEADING_VELOCITY) {
        turn = degrees_of(velocity);
    } else if (style->heading == BRIO_HEADING_NONE && any_has(at, COLUMN_STRETCH)) {
        turn = choose(nonzero(column(at, COLUMN_STRETCH)), degrees_of(velocity), turn);
    }
    return turn + column(at, COLUMN_MIRROR) * own;
}

HOT void color_of(const rows *at, lanes color[4]) {
    static const brio_trait factors[] = {TRAIT_RED, TRAIT_GREEN, TRAIT_BLUE, TRAIT_ALPHA};
    for (int i = 0; i < 4; i++) color[i] = column(at, COLUMN_TINT + i);
    const brio_life_curve *curve = &at->swarm->style->curves[TRAIT_COLOR];
    if (curve->count > 0) {
        segment place = find_segment(curve, at->progress);
        pair luck = columns(at, brio_trait_column(TRAIT_COLOR));
        lanes alpha = along(curve, 3, place, luck);
        lanes weight = curve->premultiplied ? 1.0F / most(alpha, all(1e-12F)) : all(1);
        for (int i = 0; i < 3; i++) color[i] = color[i] * between(along(curve, i, place, luck) * weight, 0, 1);
        color[3] = color[3] * between(alpha, 0, 1);
    }
    for (int i = 0; i < 4; i++) {
        if (has_curve(at, factors[i])) color[i] = color[i] * between(curved(at, factors[i], at->progress), 0, 1);
    }
}

/* Adding 0 makes one zero of the two. */
HOT lanes finite(lanes value) {
    return between(value, -BRIO_FAR, BRIO_FAR) + 0.0F;
}

HOT void put(float *to, lanes value, unsigned alive, packing order) {
    save(to, alive == ALL_LANES ? value : pack(value, order));
}

static void evaluate(const brio_swarm *swarm, size_t first, size_t end, brio_block *restrict out) {
    bool grows = any_grows(swarm->store);
    size_t count = 0;
    for (size_t row = first; row < end; row += LANES) {
        rows at = open_rows(swarm, row, end);
        unsigned alive = bits(at.alive);
        if (!alive) continue;
        at.progress = progress_at(&at, at.age);
        packing order = pack_order(alive == ALL_LANES ? 0 : alive);

        motion path = travel(&at);
        put(out->x + count, finite(path.place.x), alive, order);
        put(out->y + count, finite(path.place.y), alive, order);
        put(out->angle + count, finite(angle_of(&at, path.velocity)), alive, order);
        put(out->age + count, at.age, alive, order);
        if (swarm->dying) {
            put(out->velocity_x + count, finite(path.velocity.x), alive, order);
            put(out->velocity_y + count, finite(path.velocity.y), alive, order);
        }

        lanes frame = frame_of(&at), color[4];
        pair size = size_of(&at, grows, frame);
        if (any_has(&at, COLUMN_STRETCH)) size.x = size.x + column(&at, COLUMN_STRETCH) * finite(length(path.velocity));
        put(out->frame + count, frame, alive, order);
        put(out->width + count, finite(size.x), alive, order);
        put(out->height + count, finite(size.y), alive, order);
        color_of(&at, color);
        for (int i = 0; i < 4; i++) put(out->color[i] + count, color[i], alive, order);
        count += tally(alive);
    }
    out->count = count;
}

static size_t count_alive(const brio_swarm *swarm, size_t first, size_t end) {
    size_t count = 0;
    for (size_t row = first; row < end; row += LANES) count += tally(bits(open_rows(swarm, row, end).alive));
    return count;
}

static void place(brio_block *block, const brio_quad *model, brio_fade fade) {
    const float *pen = model->matrix, tint[] = {model->color.r, model->color.g, model->color.b, model->color.a};
    for (size_t i = 0; i < block->count; i += LANES) {
        pair unit = unit_at(load(block->angle + i));
        lanes x = load(block->x + i), y = load(block->y + i);
        for (int row = 0; row < 2; row++) {
            save(block->matrix[row] + i, between(pen[row] * unit.x + pen[2 + row] * unit.y, -FLT_MAX, FLT_MAX));
            save(block->matrix[2 + row] + i, between(pen[2 + row] * unit.x - pen[row] * unit.y, -FLT_MAX, FLT_MAX));
            save(block->matrix[4 + row] + i,
                 between(pen[row] * x + pen[2 + row] * y + pen[4 + row], -FLT_MAX, FLT_MAX));
        }
        lanes alpha = load(block->color[3] + i);
        alpha = fade == BRIO_FADE_NONE ? all(1) : fade == BRIO_FADE_SQUARED ? alpha * alpha : alpha;
        for (int channel = 0; channel < 3; channel++) {
            save(block->color[channel] + i, load(block->color[channel] + i) * alpha * tint[channel]);
        }
        save(block->color[3] + i, alpha * tint[3]);
    }
}

static const brio_particle_kernel kernel = {count_alive, evaluate, place};

#endif

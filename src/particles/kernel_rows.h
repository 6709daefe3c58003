/* Part of the kernel: reading the values of LANES rows.
 *
 * The kernel skips a force or a trait that no row has. Which rows are in the store depends on what was asked before, so
 * each such part must leave the bits of a row without it as they were. */
#ifndef BRIO_PARTICLES_KERNEL_ROWS_H
#define BRIO_PARTICLES_KERNEL_ROWS_H

#include "particles/kernel.h"
#include "particles/lanes.h"
#include "particles/spread.h"

typedef struct rows {
    const brio_particle_query *query;
    const brio_store *store;
    float *const *arrays; /* of the columns that the store has arrays for */
    size_t first;
    lanes age;      /* it includes the age that it was born with */
    lanes progress; /* the age as a fraction of the life */
} rows;

HOT lanes column(const rows *at, int which) {
    return at->store->columns[which] ? load(at->arrays[which] + at->first) : all(at->store->shared[which]);
}

HOT pair columns(const rows *at, int x) {
    return (pair){column(at, x), column(at, x + 1)};
}

HOT bool any_has(const rows *at, int which) {
    return brio_store_may_differ(at->store, which, 0);
}

HOT mask nonzero(lanes value) {
    return unequal(value, all(0));
}

/* Seconds since its birth. */
HOT lanes lived(const rows *at) {
    const brio_particle_query *query = at->query;
    if (!query->dying) return most(since(query->births + at->first, query->time, query->scale), all(0));
    return most(least(column(at, COLUMN_LIFE), column(at, COLUMN_CUT)) - column(at, COLUMN_AHEAD), all(0));
}

HOT lanes progress_at(const rows *at, lanes age) {
    return between(age / column(at, COLUMN_LIFE), 0, 1);
}

typedef struct segment {
    lanes index, fraction;
} segment;

static inline lanes eased(const brio_life_curve *curve, segment place) {
    float index[LANES], fraction[LANES];
    save(index, place.index);
    save(fraction, place.fraction);
    for (int i = 0; i < LANES; i++) {
        const brio_ease *ease = &curve->eases[(size_t)index[i]];
        if (ease->curve != BRIO_CURVE_LINEAR) fraction[i] = (float)brio_ease_at(ease, (double)fraction[i]);
    }
    return between(load(fraction), -1e6F, 1e6F);
}

/* From the last stop at or before `progress`, or else the first. */
HOT segment find_segment(const brio_life_curve *curve, lanes progress) {
    segment place = {all(0)};
    for (uint32_t stride = curve->stride; stride > 0; stride /= 2) {
        mask reached = at_most(look_up(curve->at + stride, place.index, curve->count), progress);
        place.index = choose(reached, place.index + (float)stride, place.index);
    }
    lanes start = look_up(curve->at, place.index, curve->count);
    place.fraction = between((progress - start) * look_up(curve->slope, place.index, curve->count), 0, 1);
    if (curve->eases) place.fraction = eased(curve, place);
    return place;
}

/* At the segment's first stop, or with `side` 1 at its last. */
HOT lanes at_stop(const brio_life_curve *curve, int channel, lanes index, int side, pair randoms) {
    const brio_curve_channel *tables = &curve->channels[channel];
    lanes value = look_up(tables->base + side, index, curve->count);
    if (curve->random[0]) value = value + randoms.x * look_up(tables->first + side, index, curve->count);
    if (curve->random[1]) value = value + randoms.y * look_up(tables->second + side, index, curve->count);
    return curve->clamps ? between(value, curve->least, curve->most) : value;
}

HOT lanes along(const brio_life_curve *curve, int channel, segment place, pair randoms) {
    return mix(at_stop(curve, channel, place.index, 0, randoms), at_stop(curve, channel, place.index, 1, randoms),
               place.fraction);
}

static inline lanes curved(const rows *at, brio_trait which, lanes progress) {
    const brio_life_curve *curve = &at->query->style->curves[which];
    return along(curve, 0, find_segment(curve, progress), columns(at, brio_trait_column(which)));
}

HOT bool has_curve(const rows *at, brio_trait which) {
    return at->query->style->curves[which].count > 0;
}

HOT lanes trait_at(const rows *at, brio_trait which, lanes progress) {
    return has_curve(at, which) ? curved(at, which, progress) : column(at, brio_trait_column(which));
}

HOT lanes trait(const rows *at, brio_trait which) {
    return trait_at(at, which, at->progress);
}

#endif

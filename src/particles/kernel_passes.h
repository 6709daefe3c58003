/* Part of the kernel: a block of rows, and the tools of a pass over it.
 *
 * A block is worked on in passes, each a short loop with its few values in registers. The passes take the dead along,
 * and the last one packs the living together. */
#ifndef BRIO_PARTICLES_KERNEL_PASSES_H
#define BRIO_PARTICLES_KERNEL_PASSES_H

#include "particles/kernel_rows.h"

typedef struct sweep {
    const brio_swarm *swarm;
    const brio_store *store;
    const brio_style *style;
    size_t first, count; /* rows */
    brio_block *out;
    brio_block_values progress;
    brio_block_values index, fraction;      /* the segments of the curve that was last followed */
    brio_block_values spare;                /* for one pass to leave to the next */
    uint8_t alive[BRIO_BLOCK_ROWS / LANES]; /* a bit for each lane */
} sweep;

#define EACH_GROUP(i, work) for (size_t i = 0, end_##i = (work)->count; (i) < end_##i; (i) += LANES)

/* A column, to be read without a branch: a shared value is read again and again from `copies`. */
typedef struct source {
    const float *values;
    size_t reach; /* a mask for the row */
} source;

HOT source open_column(const sweep *work, int which, float copies[LANES]) {
    const float *values = work->store->columns[which];
    if (values) return (source){values + work->first, SIZE_MAX};
    save(copies, all(work->store->shared[which]));
    return (source){copies, 0};
}

/* The copies last until the end of the enclosing block. */
#define COLUMN(work, which) open_column(work, which, (float[LANES]){0})

HOT lanes get(source from, size_t row) {
    return load(from.values + (row & from.reach));
}

HOT bool departs(const sweep *work, int which, float usual) {
    return brio_store_departs(work->store, which, usual);
}

/* For what is too rare to have a pass of its own. */
HOT rows rows_at(const sweep *work, size_t i) {
    rows at = open_rows(work->swarm, work->first + i, work->first + work->count);
    at.progress = load(work->progress + i);
    return at;
}

static void find_segments(sweep *work, const brio_life_curve *curve) {
    const short_table starts = open_table(curve->at), slopes = open_table(curve->slope);
    const uint32_t count = curve->count;
    if (count > 8 || curve->eases) {
        EACH_GROUP(i, work) {
            segment place = find_segment(curve, load(work->progress + i));
            save(work->index + i, place.index);
            save(work->fraction + i, place.fraction);
        }
        return;
    }
    EACH_GROUP(i, work) {
        lanes progress = load(work->progress + i), index = all(0);
        for (uint32_t stop = 1; stop < count; stop++) {
            index = choose(at_most(all(curve->at[stop]), progress), index + 1.0F, index);
        }
        save(work->index + i, index);
        save(work->fraction + i, between((progress - entry(starts, index)) * entry(slopes, index), 0, 1));
    }
}

/* One channel of the curve whose segments were last found. */
static void follow_channel(const sweep *work, brio_trait which, int channel, float *restrict out) {
    const brio_life_curve *curve = &work->style->curves[which];
    if (curve->count > 8 || curve->random[0] || curve->random[1] || curve->clamps) {
        source u = COLUMN(work, brio_trait_column(which)), w = COLUMN(work, brio_trait_column(which) + 1);
        EACH_GROUP(i, work) {
            segment place = {load(work->index + i), load(work->fraction + i)};
            save(out + i, along(curve, channel, place, (pair){get(u, i), get(w, i)}));
        }
        return;
    }
    const short_table from = open_table(curve->channels[channel].base),
                      to = open_table(curve->channels[channel].base + 1);
    EACH_GROUP(i, work) {
        lanes index = load(work->index + i);
        save(out + i, mix(entry(from, index), entry(to, index), load(work->fraction + i)));
    }
}

/* A trait of one number. If it has stops its values are written to `room`. */
HOT source open_trait(sweep *work, brio_trait which, float *room) {
    const brio_life_curve *curve = &work->style->curves[which];
    if (curve->count == 0) return open_column(work, brio_trait_column(which), room);
    find_segments(work, curve);
    follow_channel(work, which, 0, room);
    return (source){room, SIZE_MAX};
}

#endif

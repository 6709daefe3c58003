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
    brio_block_values spare;                /* for one pass to leave to the next */
    uint8_t alive[BRIO_BLOCK_ROWS / LANES]; /* a bit for each lane */
} sweep;

#ifdef __clang__ /* it warns of each loop that it cannot unroll */
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 2")
#endif

#define EACH_GROUP(i, work) UNROLLED for (size_t i = 0, end_##i = (work)->count; (i) < end_##i; (i) += LANES)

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

/* Most curves are plain: a few stops that are the same for all, joined by straight lines. Their tables fit in
 * registers, and a pass can follow one while it does the rest of its work. */
HOT bool is_plain(const brio_life_curve *curve) {
    return curve->count > 0 && curve->count <= 8 && !curve->eases && !curve->random[0] && !curve->random[1] &&
           !curve->clamps;
}

/* `straight` says that it has two stops, so that there is nothing to look up. It is a constant where this is inlined.
 */
HOT segment plain_segment(const brio_life_curve *curve, bool straight, lanes progress) {
    if (straight) return (segment){all(0), between((progress - curve->at[0]) * curve->slope[0], 0, 1)};
    lanes index = all(0);
    for (uint32_t stop = 1; stop < curve->count; stop++) {
        index = choose(at_most(all(curve->at[stop]), progress), index + 1.0F, index);
    }
    lanes start = entry(open_table(curve->at), index);
    return (segment){index, between((progress - start) * entry(open_table(curve->slope), index), 0, 1)};
}

HOT bool is_straight(const brio_life_curve *curve) {
    return curve->count == 2 && curve->slope[0] > 0;
}

typedef struct plain_channel {
    short_table from, to;
    lanes first, rise;
} plain_channel;

HOT plain_channel open_channel(const brio_life_curve *curve, int channel) {
    const float *stops = curve->channels[channel].base;
    return (plain_channel){open_table(stops), open_table(stops + 1), all(stops[0]), all(stops[1] - stops[0])};
}

HOT lanes plain_value(plain_channel channel, bool straight, segment place) {
    if (straight) return channel.first + channel.rise * place.fraction;
    return mix(entry(channel.from, place.index), entry(channel.to, place.index), place.fraction);
}

HOT void follow_plainly(const sweep *work, const brio_life_curve *curve, bool straight, float *restrict out) {
    const plain_channel channel = open_channel(curve, 0);
    EACH_GROUP(i, work)
    save(out + i, plain_value(channel, straight, plain_segment(curve, straight, load(work->progress + i))));
}

static void follow_trait(const sweep *work, brio_trait which, float *restrict out) {
    const brio_life_curve *curve = &work->style->curves[which];
    if (!is_plain(curve)) {
        source u = COLUMN(work, brio_trait_column(which)), w = COLUMN(work, brio_trait_column(which) + 1);
        EACH_GROUP(i, work) {
            save(out + i, along(curve, 0, find_segment(curve, load(work->progress + i)), (pair){get(u, i), get(w, i)}));
        }
    } else if (is_straight(curve)) {
        follow_plainly(work, curve, true, out);
    } else {
        follow_plainly(work, curve, false, out);
    }
}

/* A trait of one number. If it has stops its values are written to `room`. */
HOT source open_trait(const sweep *work, brio_trait which, float *room) {
    if (work->style->curves[which].count == 0) return open_column(work, brio_trait_column(which), room);
    follow_trait(work, which, room);
    return (source){room, SIZE_MAX};
}

/* Asks for a third of the next block's columns. Each pass reads too little of one for the processor to foresee it, and
 * all at once would be more than it can have under way. */
static void fetch_next_block(const sweep *work, size_t third) {
    if (LANES == 1) return;
    const brio_store *store = work->store;
    size_t next = work->first + BRIO_BLOCK_ROWS;
    if (next + BRIO_BLOCK_ROWS > store->end) return;
    for (size_t row = next; third == 2 && row < next + BRIO_BLOCK_ROWS; row += 8)
        fetch_early(work->swarm->births + row);
    for (size_t i = third; i < store->varying_count; i += 3) {
        const float *values = store->columns[store->varying[i]] + next;
        for (size_t row = 0; row < BRIO_BLOCK_ROWS; row += 16) fetch_early(values + row);
    }
}

#endif

/* Part of the kernel: a block of rows, and the tools of a pass over it.
 *
 * A block is worked on in passes, each a short loop with its few values in registers. The first finds who is alive. If
 * some are not, the values of the living are packed together, and the other passes see only those. */
#ifndef BRIO_PARTICLES_KERNEL_PASSES_H
#define BRIO_PARTICLES_KERNEL_PASSES_H

#include "particles/kernel_rows.h"

typedef struct sweep {
    _Alignas(32) brio_block_values progress;
    brio_block_values spare; /* for one pass to leave to the next */
    const brio_particle_query *query;
    const brio_store *store;
    const brio_style *style;
    float *const *arrays; /* the store's columns, or packed copies of them */
    size_t first, count;  /* the rows of those */
    brio_particle_block *out;
    uint8_t alive[BRIO_BLOCK_ROWS / LANES]; /* a bit for each lane, before packing */
} sweep;

HOT void open_sweep(sweep *work, const brio_particle_query *query, size_t first, size_t end, brio_particle_block *out) {
    work->query = query;
    work->store = query->store;
    work->style = query->style;
    work->arrays = query->store->columns;
    work->first = first;
    work->count = end - first;
    work->out = out;
}

#define EACH_GROUP(i, work) for (size_t i = 0, end_##i = (work)->count; (i) < end_##i; (i) += LANES)

/* A column, to be read without a branch: a shared value is read again and again from `copies`. */
typedef struct source {
    const float *values;
    size_t reach; /* a mask for the row */
} source;

HOT source open_column(const sweep *work, int which, float copies[LANES]) {
    if (work->store->columns[which]) return (source){work->arrays[which] + work->first, SIZE_MAX};
    save(copies, all(work->store->shared[which]));
    return (source){copies, 0};
}

/* The copies last until the end of the enclosing block. */
#define COLUMN(work, which) open_column(work, which, (float[LANES]){0})

HOT lanes get(source from, size_t row) {
    return load(from.values + (row & from.reach));
}

HOT bool varies(source from) {
    return from.reach != 0;
}

/* One that does not vary, in a form that spares an inlined loop the mask. */
HOT source shared(source from) {
    return (source){from.values, 0};
}

HOT bool may_differ(const sweep *work, int which, float usual) {
    return brio_store_may_differ(work->store, which, usual);
}

/* For the features that are too rare to have a pass of their own. */
HOT rows rows_at(const sweep *work, size_t i) {
    return (rows){
        work->query, work->store, work->arrays, work->first + i, load(work->out->age + i), load(work->progress + i)};
}

/* Most curves are plain: a few stops that are the same for all, joined by straight lines. Their tables fit in
 * registers, and a pass can follow one while it does the rest of its work. */
HOT bool is_plain(const brio_life_curve *curve) {
    return curve->count > 0 && curve->count <= 8 && !curve->eases && !curve->random[0] && !curve->random[1] &&
           !curve->clamps;
}

HOT bool is_straight(const brio_life_curve *curve) {
    return curve->count == 2 && curve->slope[0] > 0;
}

/* How far each is along a straight curve. Most go from birth to death, and leave `room` unused. */
static const float *find_fractions(const sweep *work, const brio_life_curve *curve, float *room) {
    const float start = curve->at[0], slope = curve->slope[0];
    if (start == 0 && slope == 1) return work->progress;
    EACH_GROUP(i, work) save(room + i, between((load(work->progress + i) - start) * slope, 0, 1));
    return room;
}

/* `straight` is a constant where this is inlined. Then there is nothing to look up, and `progress` is the fraction. */
HOT segment plain_segment(const brio_life_curve *curve, bool straight, lanes progress) {
    if (straight) return (segment){all(0), progress};
    lanes index = all(0);
    for (uint32_t stop = 1; stop < curve->count; stop++) {
        index = choose(at_most(all(curve->at[stop]), progress), index + 1.0F, index);
    }
    lanes start = entry(open_table(curve->at), index);
    return (segment){index, between((progress - start) * entry(open_table(curve->slope), index), 0, 1)};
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

HOT void follow_plainly(const sweep *work, const brio_life_curve *curve, bool straight, float *out) {
    const plain_channel channel = open_channel(curve, 0);
    const float *progress = straight ? find_fractions(work, curve, out) : work->progress;
    EACH_GROUP(i, work) {
        save(out + i, plain_value(channel, straight, plain_segment(curve, straight, load(progress + i))));
    }
}

static void follow_trait(const sweep *work, brio_trait which, float *out) {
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

#endif

/* Part of the kernel: where the living were at earlier times. */
#ifndef BRIO_PARTICLES_KERNEL_TRACE_H
#define BRIO_PARTICLES_KERNEL_TRACE_H

#include "particles/kernel_living.h"
#include "particles/kernel_motion.h"

/* Rows that move in steps store their states as they go, so that each time starts from the one before, and get their
 * earlier states back at the end. */
static void trace_group(const brio_particle_query *present, size_t first, unsigned alive, const double *times,
                        size_t time_count, brio_ribbon_point *points) {
    float *const *states = present->store->columns + COLUMN_STEPS;
    lanes kept[COLUMN_COUNT - COLUMN_STEPS];
    for (size_t i = 0; i < BRIO_COUNT(kept); i++) kept[i] = states[i] ? load(states[i] + first) : all(0);
    brio_particle_query query = *present;
    query.lag = 0;
    query.dying = false;
    for (size_t k = time_count; k-- > 0;) {
        query.time = times[k];
        rows at = {&query, query.store, query.store->columns, first};
        at.age = lived(&at) + column(&at, COLUMN_AHEAD);
        at.progress = progress_at(&at, at.age);
        const pair place = travel(&at, alive).place;
        float x[LANES], y[LANES];
        save(x, between(place.x, -BRIO_FAR, BRIO_FAR));
        save(y, between(place.y, -BRIO_FAR, BRIO_FAR));
        for (size_t lane = 0, to = k; lane < LANES; lane++) {
            if (!(alive >> lane & 1)) continue;
            points[to].at = (brio_vec2){(double)x[lane], (double)y[lane]};
            to += time_count;
        }
    }
    for (size_t i = 0; i < BRIO_COUNT(kept); i++) {
        if (states[i]) save(states[i] + first, kept[i]);
    }
}

static void trace(const brio_particle_query *query, size_t first, size_t end, const double *times, size_t time_count,
                  brio_ribbon_point *points) {
    sweep work;
    open_sweep(&work, query, first, end, NULL);
    (query->dying ? find_dying : find_living)(&work, work.spare);
    EACH_GROUP(i, &work) {
        const unsigned alive = work.alive[i / LANES];
        if (alive) trace_group(query, first + i, alive, times, time_count, points);
        points += count_bits(alive) * time_count;
    }
}

#endif

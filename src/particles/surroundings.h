/* A log of the walls and attractors at each step that living particles may have to repeat. */
#ifndef BRIO_PARTICLES_SURROUNDINGS_H
#define BRIO_PARTICLES_SURROUNDINGS_H

#include <brio/particles.h>

#include "particles/schedule.h"
#include "particles/steps.h"

typedef struct brio_surroundings_entry {
    double step; /* it holds until the next entry's; the first also holds before */
    brio_surroundings around;
} brio_surroundings_entry;

typedef struct brio_surroundings_log {
    brio_surroundings_entry *entries;
    size_t count, capacity;
    double first_step, end_step; /* those that the host has been asked about */
    brio_step_grid grid;
} brio_surroundings_log;

brio_result brio_surroundings_check(const brio_surroundings *around, brio_error *error);

/* Makes it hold the steps from `first` to `last`. `time` is the host's, in the last of them. Unless it is
 * `unrolled`, a loop's host is asked only about the first period. */
brio_result brio_surroundings_cover(brio_surroundings_log *log, const brio_schedule *schedule, bool unrolled,
                                    double first, double last, double time, brio_error *error);
/* They are to be asked for again from `step` on. */
void brio_surroundings_forget(brio_surroundings_log *log, double step);

static inline size_t brio_surroundings_find(const brio_surroundings_log *log, double step) {
    size_t at = 0;
    for (size_t end = log->count; end - at > 1;) {
        size_t middle = at + (end - at) / 2;
        *(log->entries[middle].step <= step ? &at : &end) = middle;
    }
    return at;
}

static inline const brio_surroundings *brio_surroundings_of(const brio_surroundings_log *log, double step) {
    return &log->entries[brio_surroundings_find(log, step)].around;
}

#endif

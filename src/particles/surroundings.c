#include "particles/surroundings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "motion/signal.h"
#include "particles/spread.h"

#include <string.h>

#define FAR ((double)BRIO_FAR)

brio_result brio_surroundings_check(const brio_surroundings *around, brio_error *error) {
    if (around->bounded) {
        BRIO_TRY(brio_check_range("the x of bounds", around->bounds.x, -FAR, FAR, error));
        BRIO_TRY(brio_check_range("the y of bounds", around->bounds.y, -FAR, FAR, error));
        BRIO_TRY(brio_check_range("the width of bounds", around->bounds.width, 0, FAR, error));
        BRIO_TRY(brio_check_range("the height of bounds", around->bounds.height, 0, FAR, error));
    }
    BRIO_TRY(brio_check_range("the count of attractors", around->attractor_count, 0, BRIO_MAX_ATTRACTORS, error));
    for (uint32_t i = 0; i < around->attractor_count; i++) {
        const brio_attractor *each = &around->attractors[i];
        BRIO_TRY(brio_check_range("an attractor's x", (double)each->x, -FAR, FAR, error));
        BRIO_TRY(brio_check_range("an attractor's y", (double)each->y, -FAR, FAR, error));
        BRIO_TRY(brio_check_range("an attractor's strength", (double)each->strength, -FAR, FAR, error));
        BRIO_TRY(brio_check_range("an attractor's radius", (double)each->radius, 0, FAR, error));
    }
    return BRIO_OK;
}

static bool same_surroundings(const brio_surroundings *a, const brio_surroundings *b) {
    const void *bounds[] = {&a->bounds, &b->bounds}, *attractors[] = {a->attractors, b->attractors};
    return a->bounded == b->bounded && a->attractor_count == b->attractor_count &&
           memcmp(bounds[0], bounds[1], sizeof a->bounds) == 0 &&
           memcmp(attractors[0], attractors[1], a->attractor_count * sizeof *a->attractors) == 0;
}

static brio_result append(brio_surroundings_log *log, double step, const brio_surroundings *around,
                          const brio_allocator *allocator, brio_error *error) {
    if (log->count > 0 && same_surroundings(&log->entries[log->count - 1].around, around)) return BRIO_OK;
    BRIO_TRY(brio_surroundings_check(around, error));
    BRIO_TRY(brio_grow(allocator, &log->entries, &log->capacity, log->count + 1, sizeof *log->entries, error));
    log->entries[log->count++] = (brio_surroundings_entry){step, *around};
    return BRIO_OK;
}

/* Drops entries only when that frees half of them, so that a step costs one moved entry at most. */
static void drop_before(brio_surroundings_log *log, double step) {
    size_t dropped = brio_surroundings_find(log, step);
    if (dropped == 0 || dropped < log->count / 2) return;
    log->count -= dropped;
    memmove(log->entries, log->entries + dropped, log->count * sizeof *log->entries);
    log->first_step = log->entries[0].step;
}

/* The host's time of a step. `near` holds where the last search ended. */
static brio_result time_of_step(const brio_step_grid *grid, const brio_schedule *schedule, bool unrolled, double step,
                                double latest, double *near, double *out, brio_error *error) {
    bool repeats = grid->period > 0 && !schedule->drifts;
    double loop = schedule->desc->loop, first = repeats ? brio_step_in_period(grid, step) : step;
    BRIO_TRY(brio_pace_moment(&schedule->pace, first / grid->rate, *near, repeats ? loop : latest, near, error));
    *out = *near;
    if (repeats && unrolled) *out += (step - first) / grid->period * grid->loops * loop;
    /* A force that switches exactly on a step must do so in every period, however the period's start is rounded. */
    if (grid->period > 0) *out += BRIO_INSTANT / 2;
    return BRIO_OK;
}

brio_result brio_surroundings_cover(brio_surroundings_log *log, const brio_schedule *schedule, bool unrolled,
                                    double first, double last, double time, brio_error *error) {
    const brio_emitter_desc *desc = schedule->desc;
    if (!desc->surroundings_at) return append(log, 0, &desc->surroundings, &desc->allocator, error);
    if (log->count == 0 || first < log->first_step || first > log->end_step) {
        log->count = 0;
        log->first_step = log->end_step = first;
    }
    drop_before(log, first);
    for (double near = time, moment; log->end_step <= last; log->end_step++) {
        brio_surroundings around = desc->surroundings;
        BRIO_TRY(time_of_step(&log->grid, schedule, unrolled, log->end_step, time, &near, &moment, error));
        BRIO_TRY(desc->surroundings_at(desc->user, moment, &around, error));
        BRIO_TRY(append(log, log->end_step, &around, &desc->allocator, error));
    }
    return BRIO_OK;
}

void brio_surroundings_forget(brio_surroundings_log *log, double step) {
    while (log->count > 0 && log->entries[log->count - 1].step >= step) log->count--;
    log->end_step = brio_min(log->end_step, step);
}

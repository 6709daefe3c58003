#include "particles/surroundings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "particles/spread.h"

#include <string.h>

#define FAR ((double)BRIO_FAR)

brio_result brio_surroundings_check(const brio_surroundings *around, brio_error *error) {
    BRIO_TRY(brio_within(error, BRIO_CHECK_RESERVED(around, error), "surroundings"));
    if (around->bounded) {
        BRIO_TRY(brio_check_range("the x of bounds", around->bounds.x, -FAR, FAR, error));
        BRIO_TRY(brio_check_range("the y of bounds", around->bounds.y, -FAR, FAR, error));
        BRIO_TRY(brio_check_range("the width of bounds", around->bounds.width, 0, FAR, error));
        BRIO_TRY(brio_check_range("the height of bounds", around->bounds.height, 0, FAR, error));
    }
    BRIO_TRY(brio_check_range("the count of attractors", around->attractor_count, 0, BRIO_MAX_ATTRACTORS, error));
    for (uint32_t i = 0; i < around->attractor_count; i++) {
        const brio_attractor *each = &around->attractors[i];
        BRIO_TRY(brio_within(error, BRIO_CHECK_RESERVED(each, error), "an attractor"));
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

/* Only when that frees half, so that a step costs one moved entry at the most. */
static void drop_before(brio_surroundings_log *log, double step) {
    size_t dropped = brio_surroundings_find(log, step);
    if (dropped == 0 || dropped < log->count / 2) return;
    log->count -= dropped;
    memmove(log->entries, log->entries + dropped, log->count * sizeof *log->entries);
    log->first_step = log->entries[0].step;
}

brio_result brio_surroundings_cover(brio_surroundings_log *log, const brio_emitter_desc *desc, const brio_pace *pace,
                                    double first, double last, double time, brio_error *error) {
    if (!desc->surroundings_at) return append(log, 0, &desc->surroundings, &desc->allocator, error);
    if (log->count == 0 || first < log->first_step || first > log->end_step) {
        *log = (brio_surroundings_log){log->entries, 0, log->capacity, first, first};
    }
    drop_before(log, first);
    for (double moment = time; log->end_step <= last; log->end_step++) {
        brio_surroundings around = desc->surroundings;
        BRIO_TRY(brio_pace_moment(pace, log->end_step / BRIO_STEP_RATE, moment, time, &moment, error));
        BRIO_TRY(desc->surroundings_at(desc->user, moment, &around, error));
        BRIO_TRY(append(log, log->end_step, &around, &desc->allocator, error));
    }
    return BRIO_OK;
}

void brio_surroundings_forget(brio_surroundings_log *log, double step) {
    while (log->count > 0 && log->entries[log->count - 1].step >= step) log->count--;
    log->end_step = brio_min(log->end_step, step);
}

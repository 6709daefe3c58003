/* Which quads touch which tile, in drawing order. */
#ifndef BRIO_RASTER_BINS_H
#define BRIO_RASTER_BINS_H

#include "raster/kernel.h"

/* All zero is empty. A quad that touches a few tiles is listed in the bin of each. One that touches many is listed
 * once, in a last bin that all tiles share, so memory grows with the number of quads and not with their size. */
typedef struct brio_bins {
    uint32_t columns, rows; /* of tiles */
    brio_pixel_box *bounds; /* for each quad, the pixels that it may touch */
    bool *are_specks;       /* for each quad */
    brio_speck *specks;     /* for each quad, but set only for those that are */
    char *speck_room;       /* their block, in which they are placed so that none straddles a cache line */
    uint32_t *starts;       /* bin i is entries[starts[i]] up to entries[starts[i + 1]] */
    uint32_t *entries;      /* ascending within a bin */
    size_t bounds_capacity, are_specks_capacity, speck_room_capacity, starts_capacity, entries_capacity;
} brio_bins;

/* An entry says both, so that a tile need not fetch a speck's quad to find out. */
static inline uint32_t brio_entry_index(uint32_t entry) {
    return entry >> 1;
}

static inline bool brio_entry_is_speck(uint32_t entry) {
    return entry & 1;
}

/* Checks every quad, and sorts them into the tiles of a target of this size. */
brio_result brio_bins_fill(brio_bins *bins, const brio_allocator *allocator, const brio_jobs *jobs,
                           const brio_kernel *kernel, const brio_draw_list *list, int32_t width, int32_t height,
                           brio_error *error);
void brio_bins_release(brio_bins *bins, const brio_allocator *allocator);

/* Walks a tile's own bin and the shared one together. */
typedef struct brio_bin_cursor {
    const uint32_t *own, *own_end, *shared, *shared_end;
} brio_bin_cursor;

static inline brio_bin_cursor brio_bins_open(const brio_bins *bins, uint32_t tile) {
    const uint32_t *own = &bins->starts[tile], *shared = &bins->starts[bins->columns * bins->rows];
    return (brio_bin_cursor){bins->entries + own[0], bins->entries + own[1], bins->entries + shared[0],
                             bins->entries + shared[1]};
}

/* The next entry, whose quad need not touch the tile if it is a shared one. False after the last. */
static inline bool brio_bins_next(brio_bin_cursor *cursor, uint32_t *entry) {
    bool has_own = cursor->own < cursor->own_end, has_shared = cursor->shared < cursor->shared_end;
    if (!has_own && !has_shared) return false;
    *entry = has_own && (!has_shared || *cursor->own < *cursor->shared) ? *cursor->own++ : *cursor->shared++;
    return true;
}

/* Runs the tasks on the host's threads, or on this one if it lends none. */
static inline void brio_run_tasks(const brio_jobs *jobs, brio_task *task, void *context, uint32_t count) {
    if (jobs->run && count > 1) {
        jobs->run(jobs->user, task, context, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) task(context, i, 0);
}

#endif

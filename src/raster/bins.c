/* A counting sort. Checking and measuring the quads, which is most of the work, runs in parallel. */
#include "raster/bins.h"

#include "base/error.h"
#include "base/memory.h"
#include "raster/check.h"
#include "raster/upright.h"

#include <string.h>

enum {
    QUADS_PER_TASK = 2048,
    PREFETCH_DISTANCE = 16, /* in quads */
    MAX_OWN_TILES = 16,     /* a quad that touches more goes into the shared bin */
    REFUSED = -1            /* as the left of a quad's bounds */
};

typedef struct measuring {
    const brio_draw_list *list;
    brio_pixel_box target;
    const brio_kernel *kernel;
    const brio_bins *bins;
} measuring;

static brio_pixel_box measure_quad(const brio_quad *quad, brio_pixel_box target) {
    const brio_pixel_box nothing = {0};
    if (quad->box.left >= quad->box.right || quad->box.top >= quad->box.bottom) return nothing;
    brio_pixel_box limits = target;
    if (quad->flags & BRIO_QUAD_CLIP) {
        limits = brio_pixel_box_overlap(target, quad->clip);
        if (brio_pixel_box_is_empty(limits)) return nothing;
    }
    if (brio_quad_is_upright_box(quad)) return brio_upright_bounds(quad, limits);
    brio_outline outline;
    return brio_outline_make(quad, &outline) ? brio_outline_bounds(&outline, limits) : nothing;
}

/* Returns whether it is a speck. */
static bool measure(const measuring *work, const brio_quad *quad, brio_pixel_box *bounds, brio_speck *speck) {
    if (brio_check_quad(quad, NULL) != BRIO_OK) {
        *bounds = (brio_pixel_box){.left = REFUSED};
    } else if (quad->color.a <= 0 && quad->color.r <= 0 && quad->color.g <= 0 && quad->color.b <= 0) {
        *bounds = (brio_pixel_box){0};
    } else if (!quad->image && work->kernel->make_speck &&
               work->kernel->make_speck(quad, work->target, bounds, speck)) {
        return true;
    } else {
        *bounds = measure_quad(quad, work->target);
    }
    return false;
}

static void measure_task(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    const measuring *work = context;
    size_t first = (size_t)task * QUADS_PER_TASK, end = first + QUADS_PER_TASK;
    if (end > work->list->count) end = work->list->count;
    const brio_bins bins = *work->bins;
    for (size_t i = first; i < end; i++) {
        if (i + PREFETCH_DISTANCE < work->list->count) {
            __builtin_prefetch(&work->list->quads[i + PREFETCH_DISTANCE]);
            __builtin_prefetch(&work->list->quads[i + PREFETCH_DISTANCE].color);
        }
        bins.are_specks[i] = measure(work, &work->list->quads[i], &bins.bounds[i], &bins.specks[i]);
    }
}

/* Bins as a rectangle in the grid of tiles, with its last column and row included. */
typedef struct bin_range {
    uint32_t left, top, right, bottom;
} bin_range;

static inline bin_range bins_of(const brio_bins *bins, brio_pixel_box bounds) {
    bin_range range = {(uint32_t)bounds.left / BRIO_TILE_WIDTH, (uint32_t)bounds.top / BRIO_TILE_HEIGHT,
                       (uint32_t)(bounds.right - 1) / BRIO_TILE_WIDTH,
                       (uint32_t)(bounds.bottom - 1) / BRIO_TILE_HEIGHT};
    bool shared = (range.right - range.left + 1) * (range.bottom - range.top + 1) > MAX_OWN_TILES;
    return shared ? (bin_range){0, bins->rows, 0, bins->rows} : range;
}

static inline uint32_t bin_of_speck(const brio_bins *bins, brio_pixel_box bounds) {
    return (uint32_t)bounds.top / BRIO_TILE_HEIGHT * bins->columns + (uint32_t)bounds.left / BRIO_TILE_WIDTH;
}

/* Leaves each bin's size in `starts`. */
static brio_result count_entries(brio_bins *bins, const brio_draw_list *list, brio_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        if (bins->bounds[i].left == REFUSED) {
            (void)brio_check_quad(&list->quads[i], error);
            return BRIO_INVALID(error, "quad %zu: %s", i, error ? error->message : "");
        }
        if (brio_pixel_box_is_empty(bins->bounds[i])) continue;
        if (bins->are_specks[i]) {
            bins->starts[bin_of_speck(bins, bins->bounds[i])]++;
            continue;
        }
        bin_range range = bins_of(bins, bins->bounds[i]);
        for (uint32_t row = range.top; row <= range.bottom; row++) {
            for (uint32_t column = range.left; column <= range.right; column++) {
                bins->starts[row * bins->columns + column]++;
            }
        }
    }
    return BRIO_OK;
}

/* Fills each bin from its end, which is in `starts`, and so leaves its start there. */
static void place_entries(brio_bins *bins, uint32_t count) {
    for (uint32_t i = count; i-- > 0;) {
        if (brio_pixel_box_is_empty(bins->bounds[i])) continue;
        if (bins->are_specks[i]) {
            bins->entries[--bins->starts[bin_of_speck(bins, bins->bounds[i])]] = i << 1 | 1;
            continue;
        }
        bin_range range = bins_of(bins, bins->bounds[i]);
        for (uint32_t row = range.top; row <= range.bottom; row++) {
            for (uint32_t column = range.left; column <= range.right; column++) {
                bins->entries[--bins->starts[row * bins->columns + column]] = i << 1;
            }
        }
    }
}

brio_result brio_bins_fill(brio_bins *bins, const brio_allocator *allocator, const brio_jobs *jobs,
                           const brio_kernel *kernel, const brio_draw_list *list, int32_t width, int32_t height,
                           brio_error *error) {
    bins->columns = ((uint32_t)width + BRIO_TILE_WIDTH - 1) / BRIO_TILE_WIDTH;
    bins->rows = ((uint32_t)height + BRIO_TILE_HEIGHT - 1) / BRIO_TILE_HEIGHT;
    size_t start_count = (size_t)bins->columns * bins->rows + 2; /* the tiles, the shared bin, and its end */
    BRIO_TRY(brio_grow(allocator, &bins->bounds, &bins->bounds_capacity, list->count, sizeof *bins->bounds, error));
    BRIO_TRY(brio_grow(allocator, &bins->are_specks, &bins->are_specks_capacity, list->count, sizeof(bool), error));
    BRIO_TRY(brio_grow(allocator, &bins->speck_room, &bins->speck_room_capacity, list->count + 1, sizeof(brio_speck),
                       error));
    bins->specks = (brio_speck *)(bins->speck_room + -(uintptr_t)bins->speck_room % sizeof(brio_speck));
    BRIO_TRY(brio_grow(allocator, &bins->starts, &bins->starts_capacity, start_count, sizeof *bins->starts, error));

    measuring work = {list, {0, 0, (int16_t)width, (int16_t)height}, kernel, bins};
    brio_run_tasks(jobs, measure_task, &work, (uint32_t)((list->count + QUADS_PER_TASK - 1) / QUADS_PER_TASK));

    memset(bins->starts, 0, start_count * sizeof *bins->starts);
    BRIO_TRY(count_entries(bins, list, error));
    for (size_t i = 1; i < start_count; i++) bins->starts[i] += bins->starts[i - 1];
    size_t entry_count = (size_t)bins->starts[start_count - 1] + 1; /* never 0: a cursor cannot count from NULL */
    BRIO_TRY(brio_grow(allocator, &bins->entries, &bins->entries_capacity, entry_count, sizeof *bins->entries, error));
    place_entries(bins, (uint32_t)list->count);
    return BRIO_OK;
}

void brio_bins_release(brio_bins *bins, const brio_allocator *allocator) {
    brio_free(allocator, bins->bounds);
    brio_free(allocator, bins->are_specks);
    brio_free(allocator, bins->speck_room);
    brio_free(allocator, bins->starts);
    brio_free(allocator, bins->entries);
    *bins = (brio_bins){0};
}

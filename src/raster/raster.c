/* A frame is drawn tile by tile: each is filled, has its quads blended into it while it is in the cache, and is written
 * to the target once. The grid of tiles is fixed, so no pixel depends on which thread draws it, or when. The
 * sub-frames of a blurred frame are drawn and summed tile by tile too. */
#include <brio/raster.h>

#include "base/error.h"
#include "base/memory.h"
#include "raster/bins.h"
#include "raster/block.h"
#include "raster/check.h"
#include "raster/edges.h"
#include "raster/mean.h"
#include "raster/paths/detailed.h"

enum { MAX_WORKERS = 4096, TILE_CHANNELS = BRIO_TILE_STRIDE * BRIO_TILE_HEIGHT, PREFETCH_ROWS = 2, PREFETCH_QUADS = 2 };

struct brio_raster {
    brio_allocator allocator;
    brio_jobs jobs;
    brio_kernel kernel;
    brio_bins *bins; /* one for each list */
    size_t bins_capacity;
    uint32_t *sums;             /* a tile for each worker, once there have been several lists */
    int16_t *tiles;             /* one for each worker, behind this struct in its block */
    brio_path_scratch *scratch; /* likewise, behind the tiles */
};

/* What the tasks of one call share. They only read it. */
typedef struct frame {
    const brio_raster *raster;
    const brio_draw_list *lists;
    uint32_t count;
    brio_target_desc target;
} frame;

static brio_kernel choose_kernel(brio_simd simd) {
    if (simd == BRIO_SIMD_SCALAR) return brio_kernel_scalar();
#ifdef BRIO_HAS_AVX2
    if (__builtin_cpu_supports("avx2")) return brio_kernel_avx2();
#elif defined(BRIO_HAS_NEON)
    return brio_kernel_neon();
#endif
    return brio_kernel_scalar();
}

brio_result brio_raster_create(const brio_raster_desc *desc, brio_raster **out, brio_error *error) {
    *out = NULL;
    brio_raster_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "raster", error));
    BRIO_TRY(brio_check_range("raster: simd", given.simd, 0, BRIO_SIMD_SCALAR, error));
    if (!given.jobs.run) given.jobs.workers = 1;
    BRIO_TRY(brio_check_range("raster: jobs.workers", given.jobs.workers, 1, MAX_WORKERS, error));

    size_t tile_bytes = (size_t)given.jobs.workers * TILE_CHANNELS * sizeof(int16_t);
    size_t worker_bytes = tile_bytes + (size_t)given.jobs.workers * sizeof(brio_path_scratch);
    brio_raster *raster = brio_allocate(&given.allocator, 1, sizeof *raster + BRIO_CACHE_LINE + worker_bytes);
    if (!raster) return BRIO_NO_MEMORY(error);
    int16_t *behind = (int16_t *)(raster + 1);
    *raster = (brio_raster){.allocator = given.allocator,
                            .jobs = given.jobs,
                            .kernel = choose_kernel(given.simd),
                            .tiles = behind + (BRIO_CACHE_LINE - (uintptr_t)behind % BRIO_CACHE_LINE) / sizeof *behind};
    raster->scratch = (void *)(raster->tiles + tile_bytes / sizeof *behind);
    *out = raster;
    return BRIO_OK;
}

void brio_raster_destroy(brio_raster *raster) {
    if (!raster) return;
    brio_allocator allocator = raster->allocator;
    for (size_t i = 0; i < raster->bins_capacity; i++) brio_bins_release(&raster->bins[i], &allocator);
    brio_free(&allocator, raster->bins);
    brio_free(&allocator, raster->sums);
    brio_free(&allocator, raster);
}

const char *brio_raster_kernel(const brio_raster *raster) {
    return raster->kernel.name;
}

static void load_row(int16_t *pixels, const uint8_t *in, int32_t count, bool straight) {
    for (int32_t x = 0; x < count; x++, pixels += 4, in += 4) {
        if (straight && in[3] != 255) {
            for (int c = 0; c < 3; c++) pixels[c] = (int16_t)((in[c] * (in[3] << 7) + 127) / 255);
            pixels[3] = (int16_t)(in[3] << 7);
        } else {
            for (int c = 0; c < 4; c++) pixels[c] = (int16_t)(in[c] << 7);
        }
    }
}

static uint8_t *target_at(const brio_target_desc *target, int32_t x, int32_t y) {
    return (uint8_t *)target->pixels + (size_t)y * target->stride + (size_t)x * 4;
}

static int16_t to_channel(float value) {
    return (int16_t)(brio_clamp((double)value, 0, 1) * BRIO_WHITE + 0.5);
}

static void begin_tile(const frame *work, brio_color color, brio_pixel_box tile, int16_t *pixels) {
    const int16_t background[4] = {to_channel(color.r), to_channel(color.g), to_channel(color.b), to_channel(color.a)};
    bool straight = work->target.format == BRIO_PIXELS_STRAIGHT;
    for (int32_t y = tile.top; y < tile.bottom; y++, pixels += BRIO_TILE_STRIDE) {
        if (work->target.keep) {
            load_row(pixels, target_at(&work->target, tile.left, y), tile.right - tile.left, straight);
        } else {
            work->raster->kernel.fill(pixels, tile.right - tile.left, background);
        }
    }
}

static void end_tile(const frame *work, brio_pixel_box tile, const int16_t *pixels) {
    bool straight = work->target.format == BRIO_PIXELS_STRAIGHT;
    for (int32_t y = tile.top; y < tile.bottom; y++, pixels += BRIO_TILE_STRIDE) {
        /* Prefetch: each row is in another memory page, where the CPU would wait for the first few cache lines. */
        for (int32_t x = tile.left; y + PREFETCH_ROWS < tile.bottom && x < tile.right; x += BRIO_CACHE_LINE / 4) {
            __builtin_prefetch(target_at(&work->target, x, y + PREFETCH_ROWS), 1);
        }
        work->raster->kernel.store(target_at(&work->target, tile.left, y), pixels, tile.right - tile.left, straight);
    }
}

/* Prefetch, because a tile's quads are scattered over a list that may be far larger than the cache. */
static inline __attribute__((always_inline)) void prefetch_quad(const brio_quad *quad) {
    __builtin_prefetch(quad);
    __builtin_prefetch(&quad->color);
    __builtin_prefetch(&quad->flags);
}

static void draw_entries(const brio_kernel *kernel, brio_path_scratch *scratch, const brio_quad *quads,
                         brio_entry_range run, brio_pixel_box tile, int16_t *pixels) {
    for (const brio_entry *entry = run.first; entry < run.end; entry++) {
        if (entry->is_small_box) entry = kernel->draw_small_boxes(entry, run.end, pixels);
        if (entry == run.end) return;
        if (run.end - entry > PREFETCH_QUADS) prefetch_quad(&quads[entry[PREFETCH_QUADS].quad]);
        brio_pixel_box area = brio_pixel_box_overlap(entry->bounds, tile);
        int16_t *corner = pixels + (area.top - tile.top) * BRIO_TILE_STRIDE + (area.left - tile.left) * 4;
        const brio_quad *quad = &quads[entry->quad];
        if (brio_needs_general_route(quad)) {
            brio_draw_detailed(kernel, scratch, quad, area, corner);
        } else if (!brio_draw_as_copy(kernel, quad, area, corner)) {
            brio_draw_block(kernel, quad, area, corner);
        }
    }
}

static void draw_list(const frame *work, uint32_t list, uint32_t tile_index, uint32_t worker, brio_pixel_box tile,
                      int16_t *pixels) {
    brio_bin_cursor cursor = brio_bins_open(&work->raster->bins[list], tile_index);
    begin_tile(work, work->lists[list].background, tile, pixels);
    for (brio_entry_range run; brio_bins_next(&cursor, &run);) {
        const brio_quad *quads = work->lists[list].quads + cursor.first_quad;
        if (cursor.shared.first != cursor.shared.end) prefetch_quad(&quads[cursor.shared.first->quad]);
        draw_entries(&work->raster->kernel, &work->raster->scratch[worker], quads, run, tile, pixels);
    }
}

static bool is_untouched(const frame *work, uint32_t index) {
    for (uint32_t i = 0; i < work->count; i++) {
        brio_quad_walk walk = brio_walk_quads(&work->lists[i], &work->raster->bins[i], index);
        if (brio_next_quad(&walk)) return false;
    }
    return true;
}

/* Consecutive lists that are equal in this tile are drawn once. In most frames that covers all the lists of most
 * tiles. */
static void draw_mean(const frame *work, uint32_t index, uint32_t worker, brio_pixel_box tile, int16_t *pixels) {
    uint32_t *sums = NULL;
    for (uint32_t first = 0, end; first < work->count; first = end) {
        end = first + 1;
        while (end < work->count && brio_same_in_tile(&work->lists[end - 1], &work->raster->bins[end - 1], index))
            end++;
        draw_list(work, first, index, worker, tile, pixels);
        if (end - first == work->count) return;
        sums = work->raster->sums + (size_t)worker * TILE_CHANNELS;
        brio_add_tile(sums, pixels, tile, (uint16_t)(end - first), first == 0);
    }
    brio_divide_tile(sums, pixels, tile, work->count);
}

static void tile_task(void *context, uint32_t index, uint32_t worker) {
    const frame *work = context;
    const brio_bins *bins = work->raster->bins;
    const brio_pixel_box whole = {0, 0, (int16_t)work->target.width, (int16_t)work->target.height};
    brio_pixel_box tile = brio_pixel_box_overlap(brio_tile_box(index % bins->columns, index / bins->columns), whole);
    if (work->target.keep && is_untouched(work, index)) return;
    int16_t *pixels = work->raster->tiles + (size_t)worker * TILE_CHANNELS;
    draw_mean(work, index, worker, tile, pixels);
    end_tile(work, tile, pixels);
}

static brio_result make_room(brio_raster *raster, size_t count, brio_error *error) {
    size_t made = raster->bins_capacity;
    BRIO_TRY(brio_grow(&raster->allocator, &raster->bins, &raster->bins_capacity, count, sizeof(brio_bins), error));
    for (; made < raster->bins_capacity; made++) raster->bins[made] = (brio_bins){0};
    if (count == 1 || raster->sums) return BRIO_OK;
    raster->sums = brio_allocate(&raster->allocator, (size_t)raster->jobs.workers * TILE_CHANNELS, sizeof(uint32_t));
    return raster->sums ? BRIO_OK : BRIO_NO_MEMORY(error);
}

brio_result brio_raster_draw_mean(brio_raster *raster, const brio_draw_list *lists, size_t count,
                                  const brio_target_desc *target, brio_error *error) {
    if (!raster) return BRIO_INVALID(error, "the rasteriser is NULL");
    BRIO_TRY(brio_check_range("the count of draw lists", (double)count, 1, BRIO_MAX_SUBFRAMES, error));
    frame work = {.raster = raster, .lists = lists, .count = (uint32_t)count};
    BRIO_TRY(make_room(raster, count, error));
    for (size_t i = 0; i < count; i++) {
        BRIO_TRY(brio_check_frame(lists ? &lists[i] : NULL, target, &work.target, error));
        BRIO_TRY(brio_bins_fill(&raster->bins[i], &raster->allocator, &raster->jobs, &raster->kernel, &lists[i],
                                work.target.width, work.target.height, error));
    }
    brio_run_tasks(&raster->jobs, tile_task, &work, raster->bins->columns * raster->bins->rows);
    return BRIO_OK;
}

brio_result brio_raster_draw(brio_raster *raster, const brio_draw_list *list, const brio_target_desc *target,
                             brio_error *error) {
    return brio_raster_draw_mean(raster, list, 1, target, error);
}

/* The loops run over a fixed number of channels, which compilers turn into vector instructions on every CPU. A row of
 * a tile has room for the last of them. */
#include "raster/mean.h"

#include "raster/outline.h"

#include <string.h>

enum { RUN = 8 * 4 }; /* channels */

static bool next_in_tile(brio_bin_cursor *cursor, const brio_bins *bins, brio_pixel_box tile, uint32_t *index) {
    for (uint32_t entry; brio_bins_next(cursor, &entry);) {
        *index = brio_entry_index(entry);
        if (!brio_pixel_box_is_empty(brio_pixel_box_overlap(bins->bounds[*index], tile))) return true;
    }
    return false;
}

/* By their bytes: to take 0 and -0 for different costs time, and nothing else. */
static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

bool brio_same_in_tile(const brio_draw_list lists[2], const brio_bins bins[2], uint32_t index, brio_pixel_box tile) {
    if (!same_bytes(&lists[0].background, &lists[1].background, sizeof(brio_color))) return false;
    brio_bin_cursor first = brio_bins_open(&bins[0], index), second = brio_bins_open(&bins[1], index);
    for (;;) {
        uint32_t a, b;
        bool has_a = next_in_tile(&first, &bins[0], tile, &a), has_b = next_in_tile(&second, &bins[1], tile, &b);
        if (!has_a || !has_b) return has_a == has_b;
        if (!same_bytes(&lists[0].quads[a], &lists[1].quads[b], sizeof(brio_quad))) return false;
    }
}

static inline void add_run(uint32_t *restrict sums, const int16_t *restrict pixels, uint16_t weight) {
    for (int i = 0; i < RUN; i++) sums[i] += (uint32_t)(uint16_t)pixels[i] * weight;
}

void brio_add_tile(uint32_t *sums, const int16_t *pixels, brio_pixel_box tile, uint16_t weight, bool first) {
    int32_t channels = ((tile.right - tile.left) * 4 + RUN - 1) / RUN * RUN;
    for (int32_t y = tile.top; y < tile.bottom; y++, sums += BRIO_TILE_STRIDE, pixels += BRIO_TILE_STRIDE) {
        if (first) memset(sums, 0, (size_t)channels * sizeof *sums);
        for (int32_t x = 0; x < channels; x += RUN) add_run(sums + x, pixels + x, weight);
    }
}

static inline void divide_run(const uint32_t *restrict sums, int16_t *restrict pixels, uint32_t half,
                              uint32_t reciprocal) {
    for (int i = 0; i < RUN; i++) pixels[i] = (int16_t)(((uint64_t)(sums[i] + half) * reciprocal) >> 32);
}

void brio_divide_tile(const uint32_t *sums, int16_t *pixels, brio_pixel_box tile, uint32_t count) {
    /* Rounded up, it is less than 2^8 too large, and a sum is below 2^24: so the quotient is exact. */
    uint32_t reciprocal = UINT32_MAX / count + 1;
    int32_t channels = (tile.right - tile.left) * 4;
    for (int32_t y = tile.top; y < tile.bottom; y++, sums += BRIO_TILE_STRIDE, pixels += BRIO_TILE_STRIDE) {
        for (int32_t x = 0; x < channels; x += RUN) divide_run(sums + x, pixels + x, count / 2, reciprocal);
    }
}

/* The loops run over a fixed number of channels, which compilers turn into vector instructions on every CPU. A row of
 * a tile has room for the last of them. */
#include "raster/mean.h"

#include "draw/detail.h"

#include <string.h>

enum { RUN = 8 * 4 }; /* channels */

/* Compares bytes. Treating 0 and -0 as different only costs some time. */
static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

bool brio_same_in_tile(const brio_draw_list lists[2], const brio_bins bins[2], uint32_t index) {
    if (!same_bytes(&lists[0].background, &lists[1].background, sizeof(brio_color))) return false;
    brio_quad_walk first = brio_walk_quads(&lists[0], &bins[0], index);
    brio_quad_walk second = brio_walk_quads(&lists[1], &bins[1], index);
    for (;;) {
        const brio_quad *a = brio_next_quad(&first), *b = brio_next_quad(&second);
        if (!a || !b) return a == b;
        if (!brio_same_quad(a, b)) return false;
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

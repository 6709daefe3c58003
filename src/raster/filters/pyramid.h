/* Pictures at reduced sizes. At level n along an axis, a value stands for 2^n pixels, counted from the output's corner,
 * so that nothing depends on where a surface was cut. Reducing and enlarging each weigh by a quadratic B-spline: a
 * blur of a known variance, and smooth enough that the grid does not show as a picture moves over it. */
#ifndef BRIO_RASTER_FILTERS_PYRAMID_H
#define BRIO_RASTER_FILTERS_PYRAMID_H

#include "raster/filters/buffer.h"

typedef struct brio_levels {
    int32_t x, y;
} brio_levels;

enum { BRIO_REDUCE_SPARE_ROWS = 5 };

/* The variance, in pixels, that reducing to a level and enlarging from it add together. */
static inline double brio_pyramid_variance(int32_t level) {
    return ((double)(1 << level) * (1 << level) - 1) / 2;
}

/* What an area is reduced from, and what it is enlarged from. */
brio_area brio_reduced_from(brio_area area, brio_levels by);
brio_area brio_enlarged_from(brio_area area, brio_levels by);

/* What a halved buffer must hold. One that extends goes on until its border is made of the source's border alone. */
brio_area brio_halved_box(const brio_buffer *source, brio_levels by);

/* A buffer that is right within `needed`. It may be the source itself. */
brio_buffer brio_reduce(brio_filter_work *work, const brio_buffer *source, brio_extract what, brio_levels by,
                        brio_area needed);

/* Gives the rows of an enlarged buffer from the top down, for no more columns than a tile has. */
typedef struct brio_enlarger {
    const brio_filter_rows *kernels;
    const brio_buffer *source;
    brio_levels by;
    int32_t left, count;
    int32_t next; /* the first of the source's rows that has not been widened */
    const int16_t *rows[4];
    _Alignas(32) int16_t storage[5][BRIO_TILE_ROW];
} brio_enlarger;

void brio_enlarger_start(brio_enlarger *enlarger, const brio_filter_rows *kernels, const brio_buffer *source,
                         brio_levels by, int32_t left, int32_t count);
/* Writes exactly the row. */
void brio_enlarge_row(brio_enlarger *enlarger, int32_t y, int16_t *out);

#endif

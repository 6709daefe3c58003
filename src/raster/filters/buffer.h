/* The pictures that filters read and make along the way, and the memory that they lie in. */
#ifndef BRIO_RASTER_FILTERS_BUFFER_H
#define BRIO_RASTER_FILTERS_BUFFER_H

#include "base/number.h"
#include "raster/filters/filters.h"
#include "raster/filters/rows.h"

static inline int32_t brio_least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t brio_most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline brio_area brio_area_of(brio_pixel_box box) {
    return (brio_area){box.left, box.top, box.right, box.bottom};
}

static inline bool brio_area_is_empty(brio_area area) {
    return area.left >= area.right || area.top >= area.bottom;
}

static inline brio_area brio_area_overlap(brio_area a, brio_area b) {
    const brio_area both = {brio_most(a.left, b.left), brio_most(a.top, b.top), brio_least(a.right, b.right),
                            brio_least(a.bottom, b.bottom)};
    return brio_area_is_empty(both) ? (brio_area){0} : both;
}

static inline brio_area brio_area_around(brio_area a, brio_area b) {
    return (brio_area){brio_least(a.left, b.left), brio_least(a.top, b.top), brio_most(a.right, b.right),
                       brio_most(a.bottom, b.bottom)};
}

static inline brio_area brio_area_grown(brio_area area, int32_t x, int32_t y) {
    if (brio_area_is_empty(area)) return area;
    return (brio_area){area.left - x, area.top - y, area.right + x, area.bottom + y};
}

static inline brio_area brio_area_moved(brio_area area, int32_t x, int32_t y) {
    return (brio_area){area.left + x, area.top + y, area.right + x, area.bottom + y};
}

static inline int16_t brio_to_factor(double value) {
    return (int16_t)brio_clamp(value * 32768 + 0.5, 0, INT16_MAX);
}

/* A picture of pixels or of alpha alone. Outside its box it is transparent, or with `extend` its border goes on. */
typedef struct brio_buffer {
    int16_t *values;
    ptrdiff_t stride;
    brio_area box;
    int32_t channels;
    bool extend;
} brio_buffer;

static inline brio_buffer brio_buffer_of(const brio_surface *surface) {
    const brio_area box = brio_area_of(surface->box);
    if (brio_area_is_empty(box)) return (brio_buffer){.channels = 4};
    return (brio_buffer){surface->pixels, surface->stride, box, 4, surface->extends};
}

static inline int16_t *brio_buffer_at(const brio_buffer *buffer, int32_t x, int32_t y) {
    return buffer->values + (y - buffer->box.top) * buffer->stride +
           (ptrdiff_t)(x - buffer->box.left) * buffer->channels;
}

/* Row y from column x, which is in the box; NULL if that row is transparent. */
static inline const int16_t *brio_buffer_row(const brio_buffer *buffer, int32_t x, int32_t y) {
    const int32_t row = brio_least(brio_most(y, buffer->box.top), buffer->box.bottom - 1);
    return row == y || buffer->extend ? brio_buffer_at(buffer, x, row) : NULL;
}

/* Any pixel. */
static inline const int16_t *brio_buffer_pixel(const brio_buffer *buffer, int32_t x, int32_t y) {
    static const int16_t transparent[4];
    const brio_area box = buffer->box;
    if (!buffer->extend && (x < box.left || x >= box.right || y < box.top || y >= box.bottom)) return transparent;
    return brio_buffer_row(buffer, brio_least(brio_most(x, box.left), box.right - 1), y);
}

/* Any `count` pixels of a row: the buffer's own if it has them all, and otherwise a copy in `spare`. */
const int16_t *brio_buffer_read(const brio_buffer *buffer, int32_t x, int32_t y, int32_t count, int16_t *spare);

/* The first part of that which needs no copy, if there is one; *count is lowered to it. For no more than a tile's row.
 */
const int16_t *brio_buffer_read_part(const brio_buffer *buffer, int32_t x, int32_t y, int32_t *count, int16_t *spare);

/* For a row that will soon be read. A tile's rows lie in different pages, which the CPU does not foresee. */
void brio_buffer_prefetch(const brio_buffer *buffer, int32_t x, int32_t y, int32_t count);

/* A tile's row of zeros. */
const int16_t *brio_transparent_row(void);

/* `row` has `count` pixels, of which those from `first` up to `end` are set. Sets the rest as lying outside `like`. */
void brio_pad_row(int16_t *row, int32_t first, int32_t end, int32_t count, const brio_buffer *like);

/* A pass is gone through twice by the same code: without memory, to add up how much it takes, and then to do it. */
typedef struct brio_filter_work {
    const brio_filter_rows *rows;
    const brio_jobs *jobs;
    char *memory;
    uint64_t used;
    int16_t *spare; /* rows for each worker's own use */
    size_t spare_row, spare_rows;
} brio_filter_work;

/* These return NULL, or a buffer without values, while the memory is being added up. */
void *brio_work_take(brio_filter_work *work, uint64_t bytes);
brio_buffer brio_work_buffer(brio_filter_work *work, brio_area box, int32_t channels, bool extend);
/* Gives each worker `rows` rows of `values`, and slack. */
void brio_work_take_spare(brio_filter_work *work, int32_t rows, int32_t values);

static inline int16_t *brio_work_spare(const brio_filter_work *work, uint32_t worker, int32_t row) {
    return work->spare + (worker * work->spare_rows + (size_t)row) * work->spare_row;
}

/* Calls `band` for all of the area, some rows at a time, on the pass's threads. */
typedef void brio_band_task(const void *context, brio_area band, uint32_t worker);
void brio_work_run(const brio_filter_work *work, brio_area area, brio_band_task *band, const void *context);

#endif

#include "raster/filters/buffer.h"

#include "base/memory.h"

#include <string.h>

static void repeat(int16_t *out, const int16_t *pixel, int32_t count, const brio_buffer *like) {
    if (count <= 0) return;
    if (!like->extend) {
        memset(out, 0, (size_t)(count * like->channels) * sizeof *out);
    } else if (like->channels == 4) {
        for (int32_t i = 0; i < count; i++) memcpy(out + (ptrdiff_t)i * 4, pixel, 4 * sizeof *out);
    } else {
        for (int32_t i = 0; i < count; i++) out[i] = *pixel;
    }
}

void brio_pad_row(int16_t *row, int32_t first, int32_t end, int32_t count, const brio_buffer *like) {
    const ptrdiff_t channels = like->channels;
    repeat(row, row + first * channels, first, like);
    repeat(row + end * channels, row + (end - 1) * channels, count - end, like);
}

const int16_t *brio_buffer_read(const brio_buffer *buffer, int32_t x, int32_t y, int32_t count, int16_t *spare) {
    const int32_t first = brio_most(x, buffer->box.left), end = brio_least(x + count, buffer->box.right);
    const int16_t *row = first < end ? brio_buffer_row(buffer, first, y) : NULL;
    if (!row) {
        repeat(spare, brio_buffer_pixel(buffer, x, y), count, buffer);
        return spare;
    }
    if (end - first == count) return row;
    const ptrdiff_t channels = buffer->channels;
    memcpy(spare + (first - x) * channels, row, (size_t)((end - first) * channels) * sizeof *row);
    brio_pad_row(spare, first - x, end - x, count, buffer);
    return spare;
}

void brio_buffer_prefetch(const brio_buffer *buffer, int32_t x, int32_t y, int32_t count) {
    const int32_t first = brio_most(x, buffer->box.left), end = brio_least(x + count, buffer->box.right);
    if (y < buffer->box.top || y >= buffer->box.bottom || first >= end) return;
    const int16_t *row = brio_buffer_at(buffer, first, y);
    for (int32_t i = 0; i < (end - first) * buffer->channels; i += BRIO_CACHE_LINE / 2) __builtin_prefetch(row + i);
}

const int16_t *brio_transparent_row(void) {
    static const int16_t zeros[BRIO_TILE_ROW];
    return zeros;
}

const int16_t *brio_buffer_read_part(const brio_buffer *buffer, int32_t x, int32_t y, int32_t *count, int16_t *spare) {
    const brio_area box = buffer->box;
    if (buffer->extend) return brio_buffer_read(buffer, x, y, *count, spare);
    if (y < box.top || y >= box.bottom || x >= box.right) return brio_transparent_row();
    *count = brio_least(*count, (x < box.left ? box.left : box.right) - x);
    return x < box.left ? brio_transparent_row() : brio_buffer_at(buffer, x, y);
}

static uint64_t whole_lines(uint64_t bytes) {
    return (bytes + BRIO_CACHE_LINE - 1) / BRIO_CACHE_LINE * BRIO_CACHE_LINE;
}

void *brio_work_take(brio_filter_work *work, uint64_t bytes) {
    void *block = work->memory ? work->memory + work->used : NULL;
    work->used += whole_lines(bytes);
    return block;
}

/* An odd count of cache lines keeps a column's values from competing for one set of the cache. */
static size_t row_stride(int32_t values) {
    return (size_t)(whole_lines((uint64_t)(values + BRIO_ROW_SLACK) * sizeof(int16_t)) | BRIO_CACHE_LINE) /
           sizeof(int16_t);
}

brio_buffer brio_work_buffer(brio_filter_work *work, brio_area box, int32_t channels, bool extend) {
    if (brio_area_is_empty(box)) return (brio_buffer){.channels = channels};
    const size_t stride = row_stride((box.right - box.left) * channels);
    int16_t *values = brio_work_take(work, (uint64_t)stride * (uint64_t)(box.bottom - box.top) * sizeof *values);
    return (brio_buffer){values, (ptrdiff_t)stride, box, channels, extend};
}

void brio_work_take_spare(brio_filter_work *work, int32_t rows, int32_t values) {
    work->spare_rows = (size_t)rows;
    work->spare_row = row_stride(values + BRIO_ROW_SLACK);
    const uint64_t workers = work->jobs->workers;
    work->spare = brio_work_take(work, workers * work->spare_rows * work->spare_row * sizeof *work->spare);
}

typedef struct bands {
    brio_band_task *task;
    const void *context;
    brio_area area;
    int32_t height;
} bands;

static void run_band(void *context, uint32_t index, uint32_t worker) {
    const bands *all = context;
    brio_area band = all->area;
    band.top += (int32_t)index * all->height;
    band.bottom = brio_least(band.top + all->height, band.bottom);
    all->task(all->context, band, worker);
}

void brio_work_run(const brio_filter_work *work, brio_area area, brio_band_task *band, const void *context) {
    enum { PIXELS_WORTH_A_TASK = 32768, LEAST_ROWS = 16 };
    if (!work->memory || brio_area_is_empty(area)) return;
    bands all = {band, context, area, brio_most(PIXELS_WORTH_A_TASK / (area.right - area.left), LEAST_ROWS)};
    const int32_t count = (area.bottom - area.top + all.height - 1) / all.height;
    if (count > 1 && work->jobs->run) {
        work->jobs->run(work->jobs->user, run_band, &all, (uint32_t)count);
    } else {
        band(context, area, 0);
    }
}

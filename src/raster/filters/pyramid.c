#include "raster/filters/pyramid.h"

#include <string.h>

brio_area brio_reduced_from(brio_area area, brio_levels by) {
    const int32_t x = 1 << by.x, y = 1 << by.y;
    return (brio_area){area.left * x - (x - 1), area.top * y - (y - 1), area.right * x + (x - 1),
                       area.bottom * y + (y - 1)};
}

brio_area brio_enlarged_from(brio_area area, brio_levels by) {
    for (int32_t i = 0; i < by.x; i++) {
        area.left = (area.left - 1) >> 1;
        area.right = (area.right >> 1) + 1;
    }
    for (int32_t i = 0; i < by.y; i++) {
        area.top = (area.top - 1) >> 1;
        area.bottom = (area.bottom >> 1) + 1;
    }
    return area;
}

/* One step: by no more than one level along each axis. */
typedef struct halving {
    const brio_filter_work *work;
    brio_buffer from, to;
    brio_extract what;
    brio_levels by;
} halving;

/* Columns `first` up to `end` of a source's row, with what is wanted taken from them. */
static const int16_t *extracted(const halving *step, int32_t first, int32_t end, int32_t y, int16_t *spare) {
    const int16_t *row = brio_buffer_row(&step->from, first, y);
    if (!row) return memset(spare, 0, (size_t)((end - first) * step->to.channels) * sizeof *spare);
    if (step->what.kind == BRIO_EXTRACT_ALL) return row;
    step->work->rows->extract(spare, row, end - first, step->what);
    return spare;
}

static void halve_band(const void *context, brio_area band, uint32_t worker) {
    const halving *step = context;
    const brio_filter_rows *kernels = step->work->rows;
    const brio_area wanted = brio_reduced_from(band, step->by);
    const int32_t first = brio_most(wanted.left, step->from.box.left);
    const int32_t end = brio_least(wanted.right, step->from.box.right), channels = step->to.channels;
    const int16_t *rows[4];
    for (int32_t y = band.top, next = wanted.top; y < band.bottom; y++) {
        int16_t *out = brio_buffer_at(&step->to, band.left, y);
        int16_t *wide = step->by.x ? brio_work_spare(step->work, worker, 4) : out;
        int16_t *inside = wide + (ptrdiff_t)(first - wanted.left) * channels;
        if (step->by.y) {
            for (; next <= 2 * y + 2; next++)
                rows[next & 3] = extracted(step, first, end, next, brio_work_spare(step->work, worker, next & 3));
            const int16_t *ordered[4] = {rows[next & 3], rows[(next + 1) & 3], rows[(next + 2) & 3],
                                         rows[(next + 3) & 3]};
            kernels->halve_down(inside, ordered, (end - first) * channels);
        } else {
            const int16_t *row = extracted(step, first, end, y, inside);
            if (row != inside) memcpy(inside, row, (size_t)((end - first) * channels) * sizeof *row);
        }
        brio_pad_row(wide, first - wanted.left, end - wanted.left, wanted.right - wanted.left, &step->to);
        if (step->by.x) kernels->halve_across(out, wide, band.right - band.left, channels);
    }
}

brio_area brio_halved_box(const brio_buffer *source, brio_levels by) {
    if (brio_area_is_empty(source->box)) return source->box;
    return brio_area_grown(brio_enlarged_from(source->box, by), source->extend ? by.x : 0, source->extend ? by.y : 0);
}

brio_buffer brio_reduce(brio_filter_work *work, const brio_buffer *source, brio_extract what, brio_levels by,
                        brio_area needed) {
    brio_buffer reduced = *source;
    while (by.x > 0 || by.y > 0 || what.kind != BRIO_EXTRACT_ALL) {
        halving step = {work, reduced, .what = what, .by = {by.x > 0, by.y > 0}};
        by = (brio_levels){by.x - step.by.x, by.y - step.by.y};
        const brio_area box = brio_area_overlap(brio_halved_box(&reduced, step.by), brio_reduced_from(needed, by));
        const bool narrows = what.kind == BRIO_EXTRACT_ALPHA || what.kind == BRIO_EXTRACT_BRIGHTEST;
        reduced = step.to = brio_work_buffer(work, box, narrows ? 1 : reduced.channels, reduced.extend);
        brio_work_run(work, box, halve_band, &step);
        what.kind = BRIO_EXTRACT_ALL;
    }
    return reduced;
}

void brio_enlarger_start(brio_enlarger *enlarger, const brio_filter_rows *kernels, const brio_buffer *source,
                         brio_levels by, int32_t left, int32_t count) {
    enlarger->kernels = kernels;
    enlarger->source = source;
    enlarger->by = by;
    enlarger->left = left;
    enlarger->count = count;
    enlarger->next = INT32_MIN;
}

/* The columns from `left` up to `right` of a source's row that has been doubled `level` times. They end up in `out`,
 * unless they are the source's own. */
static const int16_t *widened(const brio_enlarger *enlarger, int32_t y, int32_t level, int32_t left, int32_t right,
                              int16_t *out, int16_t *spare) {
    if (level == 0) {
        brio_buffer_prefetch(enlarger->source, left, y + 1, right - left);
        return brio_buffer_read(enlarger->source, left, y, right - left, out);
    }
    const int32_t first = (left - 1) >> 1, last = right >> 1, channels = enlarger->source->channels;
    enlarger->kernels->double_across(out, widened(enlarger, y, level - 1, first, last + 1, spare, out), last - first,
                                     channels);
    return out + (ptrdiff_t)(left - (2 * first + 1)) * channels;
}

void brio_enlarge_row(brio_enlarger *enlarger, int32_t y, int16_t *out) {
    const int32_t level = enlarger->by.y, size = 1 << level, row = y >> level, phase = y & (size - 1);
    const int32_t side = level > 0;
    for (int32_t next = brio_most(enlarger->next, row - side); next <= row + side; next++) {
        enlarger->rows[next & 3] =
            widened(enlarger, next, enlarger->by.x, enlarger->left, enlarger->left + enlarger->count,
                    enlarger->storage[next & 3], enlarger->storage[4]);
    }
    enlarger->next = row + side + 1;
    /* What doubling `level` times would give, in one step. */
    const int64_t before = (int64_t)(size - phase) * (size - phase - 1), after = (int64_t)phase * (phase + 1);
    const int16_t *rows[3] = {enlarger->rows[(row - side) & 3], enlarger->rows[row & 3],
                              enlarger->rows[(row + side) & 3]};
    enlarger->kernels->mix(out, rows, (int16_t)(before << 14 >> 2 * level), (int16_t)(after << 14 >> 2 * level),
                           enlarger->count * enlarger->source->channels);
}

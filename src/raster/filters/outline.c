/* An outline is the greatest alpha within a disc. The pixels inside the disc are taken row by row, at a cost that grows
 * with its width and not its area. Its rim is interpolated wherever it crosses a row or a column, which smooths the
 * edge, and lets the width and the picture move by parts of a pixel. */
#include "raster/filters/kinds.h"

#include <math.h>
#include <string.h>

#define MAX_WIDTH 512.0 /* pixels */

static double width_of(const brio_placed_filter *filter) {
    return brio_clamp((double)filter->desc.outline.width * brio_filter_scale(filter), 0, MAX_WIDTH);
}

static double half_chord(double radius, int32_t distance) {
    return sqrt(brio_max(radius * radius - distance * distance, 0));
}

static brio_area reach(const brio_placed_filter *filter, brio_area area) {
    const int32_t margin = (int32_t)width_of(filter) + 1;
    return brio_area_grown(area, margin, margin);
}

typedef struct prepared {
    const brio_filter_work *work; /* while it is being prepared */
    double radius;
    bool of_light;
    brio_buffer source, alpha, inside;
    brio_rim_point *points;
    int32_t point_count;
} prepared;

static void alpha_band(const void *context, brio_area band, uint32_t worker) {
    const prepared *outline = context;
    const int32_t count = band.right - band.left;
    for (int32_t y = band.top; y < band.bottom; y++) {
        const int16_t *row =
            brio_buffer_read(&outline->source, band.left, y, count, brio_work_spare(outline->work, worker, 0));
        outline->work->rows->extract(brio_buffer_at(&outline->alpha, band.left, y), row, count,
                                     (brio_extract){outline->of_light ? BRIO_EXTRACT_BRIGHTEST : BRIO_EXTRACT_ALPHA});
    }
}

/* Each of the first `count` values becomes the greatest of itself and the next 2 * by. */
static void dilate(const brio_filter_rows *kernels, int16_t *row, int32_t count, int32_t by) {
    for (int32_t done = 0, step; done < by; done += step) {
        step = brio_least(2 * done + 1, by - done);
        kernels->greatest(row, (const int16_t *[3]){row, row + step, row + (ptrdiff_t)2 * step},
                          count + 2 * (by - done - step));
    }
}

/* The disc's rows join from the middle outwards, and each is dilated along with those that follow it. */
static void inside_band(const void *context, brio_area band, uint32_t worker) {
    const prepared *outline = context;
    const brio_filter_rows *kernels = outline->work->rows;
    const int32_t count = band.right - band.left, radius = (int32_t)outline->radius;
    int16_t *row = brio_work_spare(outline->work, worker, 0);
    for (int32_t y = band.top; y < band.bottom; y++) {
        int32_t half = radius;
        memcpy(row, brio_buffer_at(&outline->alpha, band.left - half, y), (size_t)(count + 2 * half) * sizeof *row);
        for (int32_t distance = 1; distance <= radius; distance++) {
            const int32_t next = (int32_t)half_chord(outline->radius, distance);
            dilate(kernels, row, count + 2 * next, half - next);
            half = next;
            const int16_t *above = brio_buffer_at(&outline->alpha, band.left - half, y - distance);
            const int16_t *below = brio_buffer_at(&outline->alpha, band.left - half, y + distance);
            kernels->greatest(row, (const int16_t *[3]){row, above, below}, count + 2 * half);
        }
        dilate(kernels, row, count, half);
        memcpy(brio_buffer_at(&outline->inside, band.left, y), row, (size_t)count * sizeof *row);
    }
}

/* The point at `distance` steps from `start`. */
static void add_point(prepared *outline, int32_t start, int32_t step, double distance) {
    const int32_t whole = (int32_t)distance;
    const brio_rim_point point = {start + whole * step, start + (whole + 1) * step, brio_to_factor(distance - whole)};
    if (point.weight > 0) outline->points[outline->point_count++] = point;
}

static void find_rim(prepared *outline) {
    const int32_t stride = (int32_t)outline->alpha.stride, radius = (int32_t)outline->radius;
    for (int32_t side = -1; side <= 1; side += 2) {
        for (int32_t line = -radius; line <= radius; line++) {
            add_point(outline, line * stride, side, half_chord(outline->radius, line));
            add_point(outline, line, side * stride, half_chord(outline->radius, line));
        }
        /* A thin outline has no crossings near its diagonals. */
        add_point(outline, 0, side * stride + 1, outline->radius * sqrt(0.5));
        add_point(outline, 0, side * stride - 1, outline->radius * sqrt(0.5));
    }
}

static void prepare(const brio_filter_pass *pass, brio_filter_work *work) {
    prepared *kept = brio_work_take(work, sizeof *kept);
    prepared outline = {work, width_of(pass->filter), pass->filter->desc.outline.of_light,
                        brio_buffer_of(&pass->source)};
    const brio_area area = brio_area_of(pass->area), read = reach(pass->filter, area);
    outline.points = brio_work_take(work, (8 * (uint64_t)outline.radius + 8) * sizeof *outline.points);
    outline.alpha = brio_work_buffer(work, read, 1, false);
    outline.inside = brio_work_buffer(work, brio_area_grown(area, 1, 1), 1, false);
    brio_work_take_spare(work, 1, (read.right - read.left) * 4);
    if (!kept) return;
    brio_work_run(work, outline.alpha.box, alpha_band, &outline);
    brio_work_run(work, outline.inside.box, inside_band, &outline);
    find_rim(&outline);
    *kept = outline;
}

static void draw(const brio_filter_pass *pass, const brio_filter_rows *kernels, const brio_surface *target) {
    const prepared *outline = pass->memory;
    const int32_t left = target->box.left, count = target->box.right - left;
    int16_t color[4], shape[BRIO_TILE_WIDTH + BRIO_ROW_SLACK], spare[BRIO_TILE_ROW];
    brio_color_pixel(pass->filter->desc.outline.color, color);
    for (int32_t y = target->box.top; y < target->box.bottom; y++) {
        brio_buffer_prefetch(&outline->source, left, y + 1, count);
        kernels->add_rim(shape, brio_buffer_at(&outline->inside, left, y), outline->inside.stride,
                         brio_buffer_at(&outline->alpha, left, y), outline->points, outline->point_count, count);
        kernels->add_color(brio_surface_at(target, left, y), brio_buffer_read(&outline->source, left, y, count, spare),
                           shape, color, outline->of_light ? BRIO_HALO_AROUND_LIGHT : BRIO_HALO_AROUND, count);
    }
}

const brio_filter_family *brio_outline_filter(void) {
    static const brio_filter_family family = {reach, NULL, prepare, draw};
    return &family;
}

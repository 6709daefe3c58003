#include "raster/filters/blur.h"

#include <assert.h>
#include <string.h>

enum { STENCIL_COLUMNS = 128 };

static brio_separable separable_of(const brio_gaussian_plan *plan) {
    brio_separable both;
    double weights[BRIO_MAX_RADIUS];
    both.radius_x = brio_gaussian_weights(plan->variance_x, weights);
    for (int32_t i = 0; i < both.radius_x; i++) both.across[i] = brio_to_factor(weights[i]);
    both.radius_y = brio_gaussian_weights(plan->variance_y, weights);
    for (int32_t i = 0; i < both.radius_y; i++) both.down[i] = brio_to_factor(weights[i]);
    return both;
}

/* `count` pixels from (x, y). `wide` has room for them and the radius at each side. */
static void convolve_row(const brio_filter_rows *kernels, const brio_separable *both, const brio_buffer *from,
                         int32_t x, int32_t y, int32_t count, int16_t *wide, int16_t *out) {
    const int16_t *transparent = brio_transparent_row();
    const int32_t left = x - both->radius_x, right = x + count + both->radius_x, channels = from->channels;
    const int32_t first = brio_most(left, from->box.left), end = brio_least(right, from->box.right);
    if (first >= end) {
        memset(out, 0, (size_t)(count * channels) * sizeof *out);
        return;
    }
    brio_taps taps;
    taps.count = both->radius_y;
    memcpy(taps.weights, both->down, sizeof both->down);
    const bool inside = y - both->radius_y >= from->box.top && y + both->radius_y < from->box.bottom;
    const int32_t most = inside ? end - first : BRIO_TILE_WIDTH * 4 / channels;
    for (int32_t column = first; column < end; column += most) {
        for (int32_t i = -both->radius_y; i <= both->radius_y; i++) {
            const int16_t *row = inside ? brio_buffer_at(from, column, y + i) : brio_buffer_row(from, column, y + i);
            *(i == 0 ? &taps.centre : i < 0 ? &taps.rows[-i - 1][0] : &taps.rows[i - 1][1]) = row ? row : transparent;
        }
        kernels->convolve(wide + (ptrdiff_t)(column - left) * channels, &taps,
                          brio_least(most, end - column) * channels);
    }
    brio_pad_row(wide, first - left, end - left, right - left, from);

    taps.count = both->radius_x;
    memcpy(taps.weights, both->across, sizeof both->across);
    taps.centre = wide + (ptrdiff_t)both->radius_x * channels;
    for (ptrdiff_t i = 0; i < both->radius_x; i++) {
        taps.rows[i][0] = taps.centre - (i + 1) * channels;
        taps.rows[i][1] = taps.centre + (i + 1) * channels;
    }
    kernels->convolve(out, &taps, count * channels);
}

/* One step from a buffer to another. */
typedef struct blur_step {
    const brio_filter_work *work;
    brio_buffer from, to;
    brio_separable convolution;
    const brio_stencil *stencil;
    brio_levels by; /* from a coarser octave */
    int16_t share;  /* of that */
} blur_step;

static void convolve_band(const void *context, brio_area band, uint32_t worker) {
    const blur_step *step = context;
    for (int32_t y = band.top; y < band.bottom; y++) {
        convolve_row(step->work->rows, &step->convolution, &step->from, band.left, y, band.right - band.left,
                     brio_work_spare(step->work, worker, 0), brio_buffer_at(&step->to, band.left, y));
    }
}

static void stencil_span(const blur_step *step, int32_t x, int32_t y, int32_t count, uint32_t worker) {
    const brio_stencil *stencil = step->stencil;
    brio_taps taps;
    taps.count = stencil->count;
    taps.centre = brio_buffer_read(&step->from, x, y, count, brio_work_spare(step->work, worker, 0));
    for (int32_t i = 0; i < stencil->count; i++) {
        const int32_t right = stencil->taps[i].x, down = stencil->taps[i].y;
        int16_t *first = brio_work_spare(step->work, worker, 2 * i + 1);
        int16_t *second = brio_work_spare(step->work, worker, 2 * i + 2);
        taps.weights[i] = stencil->taps[i].weight;
        taps.rows[i][0] = taps.rows[i][1] = brio_buffer_read(&step->from, x + right, y + down, count, first);
        if (stencil->mirrored) taps.rows[i][1] = brio_buffer_read(&step->from, x - right, y - down, count, second);
    }
    step->work->rows->convolve(brio_buffer_at(&step->to, x, y), &taps, count * step->to.channels);
}

/* Where all taps fall within the source's columns, a row is read in place, and in one span. */
static void stencil_band(const void *context, brio_area band, uint32_t worker) {
    const blur_step *step = context;
    const brio_area inside = brio_area_grown(step->from.box, -step->stencil->reach_x, -step->stencil->reach_y);
    for (int32_t y = band.top; y < band.bottom; y++) {
        for (int32_t x = band.left, end; x < band.right; x = end) {
            end = x < inside.left ? brio_least(x + STENCIL_COLUMNS, inside.left) : x + STENCIL_COLUMNS;
            if (x >= inside.left && x < inside.right)
                end = y >= inside.top && y < inside.bottom ? inside.right : brio_least(end, inside.right);
            end = brio_least(end, band.right);
            stencil_span(step, x, y, end - x, worker);
        }
    }
}

static void mix_band(const void *context, brio_area band, uint32_t worker) {
    const blur_step *step = context;
    int16_t *coarse = brio_work_spare(step->work, worker, 0);
    for (int32_t x = band.left; x < band.right; x += BRIO_TILE_WIDTH) {
        const int32_t count = brio_least(BRIO_TILE_WIDTH, band.right - x);
        brio_enlarger enlarger;
        brio_enlarger_start(&enlarger, step->work->rows, &step->from, step->by, x, count);
        for (int32_t y = band.top; y < band.bottom; y++) {
            int16_t *fine = brio_buffer_at(&step->to, x, y);
            brio_enlarge_row(&enlarger, y, coarse);
            step->work->rows->mix(fine, (const int16_t *[3]){coarse, fine, fine}, step->share, 0,
                                  count * step->to.channels);
        }
    }
}

/* What an area depends on through the stencils from `first` on. */
static brio_area before_stencils(const brio_gaussian_plan *plan, int32_t first, brio_area area) {
    for (int32_t i = first; i < plan->stencil_count; i++)
        area = brio_area_grown(area, plan->stencils[i].reach_x, plan->stencils[i].reach_y);
    return area;
}

/* The buffer for a step with this reach. It leaves out what stays transparent, unless it must be `whole`. */
static brio_buffer next_buffer(brio_filter_work *work, const brio_buffer *from, brio_area needed, int32_t reach_x,
                               int32_t reach_y, bool whole) {
    if (!whole && !from->extend) needed = brio_area_overlap(needed, brio_area_grown(from->box, reach_x, reach_y));
    return brio_work_buffer(work, needed, from->channels, from->extend);
}

static brio_buffer convolve_all(brio_filter_work *work, const brio_gaussian_plan *plan, const brio_buffer *from,
                                brio_area area, bool whole) {
    blur_step step = {work, .to = *from};
    if (plan->radius_x > 0 || plan->radius_y > 0 || whole) {
        if (work->memory) step.convolution = separable_of(plan);
        step.from = *from;
        step.to = next_buffer(work, from, before_stencils(plan, 0, area), plan->radius_x, plan->radius_y, whole);
        brio_work_run(work, step.to.box, convolve_band, &step);
    }
    if (plan->stencil_count > 0) brio_work_take_spare(work, 2 * BRIO_MAX_TAPS + 1, STENCIL_COLUMNS * from->channels);
    for (int32_t i = 0; i < plan->stencil_count; i++) {
        step.stencil = &plan->stencils[i];
        step.from = step.to;
        step.to = next_buffer(work, &step.from, before_stencils(plan, i + 1, area), step.stencil->reach_x,
                              step.stencil->reach_y, whole);
        brio_work_run(work, step.to.box, stencil_band, &step);
    }
    return step.to;
}

typedef struct octave {
    brio_gaussian_plan plan;
    brio_levels by; /* from the next finer octave's grid, or from the source's */
    brio_area area; /* of its grid, that the result needs */
    brio_area read; /* by it and by the coarser ones, of the reduced picture */
    brio_buffer buffer;
} octave;

/* From the finest to the widest. */
static void plan_octaves(const brio_blur *blur, brio_area area, octave octaves[BRIO_MAX_OCTAVES]) {
    const int32_t count = blur->octaves > 1 ? blur->octaves : 1;
    assert(count == blur->octaves && count <= BRIO_MAX_OCTAVES);
    brio_levels finer = {0, 0};
    for (int32_t i = 0; i < count; i++) {
        const double scale = 1.0 / (1 << 2 * (count - 1 - i));
        const brio_gaussian *widest = &blur->gaussian;
        const brio_gaussian gaussian = {widest->xx * scale, widest->xy * scale, widest->yy * scale, widest->shift};
        brio_gaussian_plan *plan = &octaves[i].plan;
        brio_gaussian_plan_make(&gaussian, plan);
        octaves[i].by = (brio_levels){plan->levels.x - finer.x, plan->levels.y - finer.y};
        octaves[i].area = area = brio_enlarged_from(area, octaves[i].by);
        octaves[i].read = brio_area_grown(before_stencils(plan, 0, area), plan->radius_x, plan->radius_y);
        finer = plan->levels;
    }
    for (int32_t i = count - 1; i > 0; i--)
        octaves[i - 1].read = brio_area_around(octaves[i - 1].read, brio_reduced_from(octaves[i].read, octaves[i].by));
}

brio_area brio_blurred_from(const brio_blur *blur, brio_area area) {
    octave octaves[BRIO_MAX_OCTAVES];
    plan_octaves(blur, area, octaves);
    return brio_reduced_from(octaves[0].read, octaves[0].by);
}

brio_blurred brio_blur_prepare(brio_filter_work *work, const brio_blur *blur, const brio_buffer *source,
                               brio_area area) {
    octave octaves[BRIO_MAX_OCTAVES];
    plan_octaves(blur, area, octaves);
    const brio_area read = brio_reduced_from(octaves[0].read, octaves[0].by);
    brio_work_take_spare(work, BRIO_REDUCE_SPARE_ROWS, (read.right - read.left) * 4);
    if (blur->is_halved) octaves[0].by = (brio_levels){octaves[0].by.x - 1, octaves[0].by.y - 1};
    for (int32_t i = 0; i < blur->octaves; i++) {
        octaves[i].buffer = brio_reduce(work, i == 0 ? source : &octaves[i - 1].buffer,
                                        i == 0 ? blur->what : (brio_extract){0}, octaves[i].by, octaves[i].read);
    }
    const brio_gaussian_plan *finest = &octaves[0].plan;
    if (blur->octaves == 1 && finest->levels.x == 0 && finest->levels.y == 0 && finest->stencil_count == 0)
        return (brio_blurred){octaves[0].buffer, .to_convolve = true, .convolution = separable_of(finest)};

    for (int32_t i = blur->octaves - 1, coarser = 0; i >= 0; i--, coarser++) {
        brio_filter_work own = *work; /* stencils take spare rows of another size */
        octaves[i].buffer = convolve_all(&own, &octaves[i].plan, &octaves[i].buffer, octaves[i].area, coarser > 0);
        work->used = own.used;
        if (coarser == 0) continue;
        const blur_step step = {work, octaves[i + 1].buffer, octaves[i].buffer, .by = octaves[i + 1].by,
                                .share = brio_to_factor(coarser / (coarser + 1.0))};
        brio_work_run(work, octaves[i].area, mix_band, &step);
    }
    return (brio_blurred){octaves[0].buffer, finest->levels};
}

void brio_blurred_row(const brio_blurred *blurred, brio_enlarger *enlarger, int32_t y, int16_t *out) {
    if (!blurred->to_convolve) {
        brio_enlarge_row(enlarger, y, out);
        return;
    }
    brio_buffer_prefetch(&blurred->buffer, enlarger->left, y + blurred->convolution.radius_y + 1, enlarger->count);
    convolve_row(enlarger->kernels, &blurred->convolution, &blurred->buffer, enlarger->left, y, enlarger->count,
                 enlarger->storage[0], enlarger->storage[1]);
    memcpy(out, enlarger->storage[1], (size_t)(enlarger->count * blurred->buffer.channels) * sizeof *out);
}

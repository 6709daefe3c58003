/* The filters that move a picture's points: by noise, by a ripple, or by a second picture. */
#include "raster/filters/grid.h"
#include "raster/filters/kinds.h"

#include <math.h>
#include <string.h>

/* a, b, c and d of the transform from a push, which is at most 1 along each of the layer's axes, to pixels. */
static void push_of(const brio_placed_filter *filter, float push[4]) {
    const brio_filter_desc *desc = &filter->desc;
    const double x = desc->kind == BRIO_FILTER_NOISE    ? (double)desc->noise.amount
                     : desc->kind == BRIO_FILTER_RIPPLE ? (double)desc->ripple.amount
                                                        : (double)desc->displace.x;
    const double y = desc->kind == BRIO_FILTER_DISPLACE ? (double)desc->displace.y : x;
    const brio_transform *t = &filter->transform;
    const double wanted[4] = {t->a * x, t->b * x, t->c * y, t->d * y};
    for (int i = 0; i < 4; i++) push[i] = (float)brio_clamp(wanted[i], -BRIO_MAX_DISPLACEMENT, BRIO_MAX_DISPLACEMENT);
}

static brio_area reach(const brio_placed_filter *filter, brio_area area) {
    float push[4];
    push_of(filter, push);
    return brio_area_grown(area, (int32_t)(fabsf(push[0]) + fabsf(push[2])) + 2,
                           (int32_t)(fabsf(push[1]) + fabsf(push[3])) + 2);
}

/* Noise is a spline through one vector for each cell of a grid. They keep their length and turn with the phase, so the
 * picture as a whole does not pulse. */
typedef struct noise_field {
    brio_grid grid;
    brio_area cells;
    float (*vectors)[2];
    float push[4];
    uint64_t seed;
    uint64_t moments[3]; /* the whole phases whose angles are mixed */
    double turns[3];     /* and the most that each adds */
} noise_field;

static void set_phase(noise_field *noise, double phase, double period) {
    const double steps = period > 0 ? brio_clamp(floor(period + 0.5), 3, 0x1p40) : 0x1p40;
    const double pace = period > 0 ? brio_min(period / steps, 2) : 1; /* a short loop turns less, and so no faster */
    const double place = period > 0 ? brio_wrap(phase, period) / period * steps : phase;
    const double whole = floor(place), t = place - whole;
    const double weights[3] = {(1 - t) * (1 - t) / 2, 0.5 + t * (1 - t), t * t / 2};
    for (int i = 0; i < 3; i++) {
        noise->moments[i] = (uint64_t)brio_wrap(whole + i, steps) + 1;
        noise->turns[i] = 1.5 * pace * weights[i];
    }
}

static void noise_band(const void *context, brio_area band, uint32_t worker) {
    const noise_field *noise = context;
    const ptrdiff_t width = band.right - band.left;
    (void)worker;
    for (int32_t row = band.top; row < band.bottom; row++) {
        const uint64_t row_hash = brio_hash(noise->seed, (uint64_t)(noise->grid.first_row + row));
        float(*vector)[2] = noise->vectors + (row - noise->cells.top) * width;
        for (int32_t column = band.left; column < band.right; column++, vector++) {
            const uint64_t cell = brio_hash(row_hash, (uint64_t)(noise->grid.first_column + column));
            double turns = brio_hash_unit(cell);
            for (int i = 0; i < 3; i++) turns += noise->turns[i] * brio_hash_unit(brio_hash(cell, noise->moments[i]));
            const brio_vec2 way = brio_direction(turns * 360);
            (*vector)[0] = (float)way.x * noise->push[0] + (float)way.y * noise->push[2];
            (*vector)[1] = (float)way.x * noise->push[1] + (float)way.y * noise->push[3];
        }
    }
}

static void prepare(const brio_filter_pass *pass, brio_filter_work *work) {
    const brio_filter_desc *desc = &pass->filter->desc;
    if (desc->kind != BRIO_FILTER_NOISE) return;
    noise_field *kept = brio_work_take(work, sizeof *kept);
    const brio_vec2 origin = {(double)desc->noise.x, (double)desc->noise.y};
    noise_field noise = {brio_grid_make(&pass->filter->transform, origin, (double)desc->noise.size, 2, 1e6),
                         .seed = desc->noise.seed};
    noise.cells = brio_area_grown(brio_grid_cells(&noise.grid, brio_area_of(pass->area)), 3, 3);
    const uint64_t count =
        (uint64_t)(noise.cells.right - noise.cells.left) * (uint64_t)(noise.cells.bottom - noise.cells.top);
    noise.vectors = brio_work_take(work, count * sizeof *noise.vectors);
    if (!kept) return;
    push_of(pass->filter, noise.push);
    set_phase(&noise, (double)desc->noise.phase, (double)desc->noise.period);
    brio_work_run(work, noise.cells, noise_band, &noise);
    *kept = noise;
}

static brio_noise_row noise_row(const noise_field *noise, int32_t y) {
    const brio_transform *to = &noise->grid.to_cells;
    return (brio_noise_row){brio_ramp_of(to->a, to->c, to->tx, y),
                            brio_ramp_of(to->b, to->d, to->ty, y),
                            (const float(*)[2])noise->vectors,
                            noise->cells.left,
                            noise->cells.top,
                            noise->cells.right - noise->cells.left,
                            noise->cells.bottom - noise->cells.top};
}

/* From pixels to half widths from the ripple's centre. False if the ring passes clear of the box. */
static bool place_ripple(const brio_placed_filter *filter, brio_pixel_box box, brio_transform *to, float *radius) {
    const brio_filter_desc *desc = &filter->desc;
    const double half = (double)desc->ripple.width / 2;
    const brio_transform ring = {half, 0, 0, half, (double)desc->ripple.x, (double)desc->ripple.y};
    const brio_transform placed = brio_transform_multiply(&filter->transform, &ring);
    if (!brio_transform_invert(&placed, to)) return false;
    const double middle = brio_min((double)desc->ripple.radius / half, 1e12);
    const brio_rect r =
        brio_transform_bounds(to, (brio_rect){box.left, box.top, box.right - box.left, box.bottom - box.top});
    const double near_x = brio_clamp(0, r.x, r.x + r.width), near_y = brio_clamp(0, r.y, r.y + r.height);
    const double far_x = brio_max(-r.x, r.x + r.width), far_y = brio_max(-r.y, r.y + r.height);
    *radius = (float)middle;
    return sqrt(near_x * near_x + near_y * near_y) < middle + 1 && sqrt(far_x * far_x + far_y * far_y) > middle - 1;
}

static void weaken(brio_offsets *offsets, const int16_t *strength, int32_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        const float share = (float)strength[i * 4 + 3] * (1.0f / BRIO_WHITE);
        offsets->x[i] *= share;
        offsets->y[i] *= share;
    }
}

static void draw(const brio_filter_pass *pass, const brio_filter_rows *kernels, const brio_surface *target) {
    const brio_filter_kind kind = pass->filter->desc.kind;
    const brio_buffer source = brio_buffer_of(&pass->source);
    const brio_buffer map = kind == BRIO_FILTER_DISPLACE ? brio_buffer_of(&pass->map) : (brio_buffer){0};
    const int32_t left = target->box.left, count = target->box.right - left;
    brio_ripple_row ripple;
    brio_transform to;
    push_of(pass->filter, ripple.push);
    const bool moves =
        kind == BRIO_FILTER_RIPPLE
            ? place_ripple(pass->filter, target->box, &to, &ripple.radius)
            : kind == BRIO_FILTER_NOISE || !brio_area_is_empty(brio_area_overlap(map.box, brio_area_of(target->box)));
    const int32_t ahead = moves ? (int32_t)(fabsf(ripple.push[1]) + fabsf(ripple.push[3])) + 2 : 1;
    for (int32_t y = target->box.top; y < target->box.bottom; y++) {
        int16_t *out = brio_surface_at(target, left, y), spare[BRIO_TILE_ROW];
        brio_offsets offsets;
        brio_buffer_prefetch(&source, left, y + ahead, count);
        if (!moves) {
            const int16_t *row = brio_buffer_read(&source, left, y, count, out);
            if (row != out) memcpy(out, row, (size_t)count * 4 * sizeof *out);
            continue;
        }
        if (kind == BRIO_FILTER_NOISE) {
            const brio_noise_row noise = noise_row(pass->memory, y);
            kernels->noise_offsets(&offsets, &noise, left, count);
        } else if (kind == BRIO_FILTER_RIPPLE) {
            ripple.u = brio_ramp_of(to.a, to.c, to.tx, y);
            ripple.v = brio_ramp_of(to.b, to.d, to.ty, y);
            kernels->ripple_offsets(&offsets, &ripple, left, count);
        } else {
            kernels->map_offsets(&offsets, brio_buffer_read(&map, left, y, count, spare), ripple.push, count);
        }
        if (pass->strength.pixels) weaken(&offsets, brio_surface_at(&pass->strength, left, y), count);
        kernels->warp(out, &source, left, y, &offsets, count);
    }
}

const brio_filter_family *brio_warp_filters(void) {
    static const brio_filter_family family = {reach, NULL, prepare, draw};
    return &family;
}

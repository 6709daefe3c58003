/* The kernels that say where each pixel finds its colour, and the one that fetches it from there. */
#ifndef BRIO_RASTER_FILTERS_ROWS_WARP_H
#define BRIO_RASTER_FILTERS_ROWS_WARP_H

#include "raster/filters/buffer.h"
#include "raster/filters/rows_color.h"

BRIO_LANES_INLINE floats ramp_at(brio_ramp ramp, int32_t x) {
    static const float lanes[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    floats columns;
    memcpy(&columns, lanes, sizeof columns);
    return ramp.start + ramp.step * (columns + (float)x);
}

BRIO_LANES_INLINE void store_offsets(brio_offsets *out, int32_t at, floats x, floats y) {
    memcpy(out->x + at, &x, sizeof x);
    memcpy(out->y + at, &y, sizeof y);
}

/* The quadratic B-spline's weights for the cell before `place`, its own and the next. Returns its own, less `first`. */
BRIO_LANES_INLINE words spline_weights(floats place, int32_t first, int32_t count, floats weights[3]) {
    place = held_between(place, (float)(first + 1), (float)(first + count - 2));
    const words cell = words_of(floor_of(place));
    const floats t = place - __builtin_convertvector(cell, floats);
    weights[0] = 0.5f * (1 - t) * (1 - t);
    weights[2] = 0.5f * t * t;
    weights[1] = 1 - weights[0] - weights[2];
    return cell - first;
}

BRIO_LANES_INLINE floats spline_sum(const float (*corner)[2], ptrdiff_t width, int axis, const floats across[3],
                                    const floats down[3]) {
    floats sum = {0};
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++, corner += width)
        sum += (across[0] * corner[0][axis] + across[1] * corner[1][axis] + across[2] * corner[2][axis]) * down[row];
    return sum;
}

static void noise_offsets(brio_offsets *out, const brio_noise_row *noise, int32_t x, int32_t count) {
    for (int32_t i = 0; i < count; i += BRIO_WORD_LANES) {
        floats across[3], down[3], dx = {0}, dy = {0};
        const words column = spline_weights(ramp_at(noise->u, x + i), noise->left, noise->width, across);
        const words row = spline_weights(ramp_at(noise->v, x + i), noise->top, noise->height, down);
        const words corners = (row - 1) * noise->width + column - 1;
        /* Most vectors lie in one cell. */
        for (int lane = 0;; lane++) {
            if (lane > 0 && corners[lane] == corners[lane - 1]) continue;
            const words same = corners == corners[lane];
            dx = pick_floats(same, spline_sum(noise->vectors + corners[lane], noise->width, 0, across, down), dx);
            dy = pick_floats(same, spline_sum(noise->vectors + corners[lane], noise->width, 1, across, down), dy);
            if (same[BRIO_WORD_LANES - 1]) break;
        }
        store_offsets(out, i, dx, dy);
    }
}

static void ripple_offsets(brio_offsets *out, const brio_ripple_row *ripple, int32_t x, int32_t count) {
    const float per_peak = 3.4938562f; /* of t (1 - t^2)^2 */
    for (int32_t i = 0; i < count; i += BRIO_WORD_LANES) {
        const floats u = ramp_at(ripple->u, x + i), v = ramp_at(ripple->v, x + i), distance = root_of(u * u + v * v);
        const floats t = held_between(distance - ripple->radius, -1, 1), envelope = 1 - t * t;
        /* The push fades nearby the centre, where it has no direction. */
        const floats size = -per_peak * t * envelope * envelope / greater_of(distance, every_float(1));
        const floats pu = u * size, pv = v * size;
        store_offsets(out, i, pu * ripple->push[0] + pv * ripple->push[2], pu * ripple->push[1] + pv * ripple->push[3]);
    }
}

static void map_offsets(brio_offsets *out, const int16_t *map, const float push[4], int32_t count) {
    for (int32_t i = 0; i < count; i += BRIO_WORD_LANES) {
        const channel_floats color = load_channels(map + i * 4);
        const floats neutral = color.a * 128, unit = every_float(128.0f * BRIO_WHITE);
        const floats u = (floats)swap_quarters((shorts)held_between((color.r * 255 - neutral) / unit, -1, 1));
        const floats v = (floats)swap_quarters((shorts)held_between((color.g * 255 - neutral) / unit, -1, 1));
        store_offsets(out, i, u * push[0] + v * push[2], u * push[1] + v * push[3]);
    }
}

/* Between the middles of two cells, a pixel shows one or the other, and a mix only where their border crosses it. */
BRIO_LANES_INLINE floats place_among_cells(floats place, float size) {
    const floats border = floor_of(place + 0.5f);
    return border - 1 + held_between((place - border) * size + 0.5f, 0, 1);
}

static void cell_offsets(brio_offsets *out, const brio_cell_row *cells, int32_t x, int32_t count) {
    for (int32_t i = 0; i < count; i += BRIO_WORD_LANES) {
        store_offsets(out, i,
                      place_among_cells(ramp_at(cells->u, x + i), cells->width) - ramp_at((brio_ramp){0, 1}, x + i),
                      place_among_cells(ramp_at(cells->v, x + i), cells->height));
    }
}

/* Whole numbers, so that the sums do not depend on how many lanes there are. */
static void sum_cell(int64_t sums[5], const brio_cell *cell, const int16_t *pixels, ptrdiff_t stride, brio_area part) {
    words lanes[5] = {{0}};
    for (int32_t x = part.left; x < part.right; x += BRIO_WORD_LANES) {
        const floats column = BRIO_LANE_COLUMNS + (float)x;
        const floats u = cell->u.start + cell->u.per_x * column, v = cell->v.start + cell->v.per_x * column;
        const floats most = pick_floats(column < (float)part.right, every_float(1), every_float(0));
        const int16_t *row = pixels + (ptrdiff_t)(x - part.left) * 4;
        for (int32_t y = part.top; y < part.bottom; y++, row += stride) {
            const floats share = up_to(cell->half_width - magnitude_of(u + cell->u.per_y * (float)y), most) *
                                 up_to(cell->half_height - magnitude_of(v + cell->v.per_y * (float)y), most);
            const channel_floats color = load_channels(row);
            lanes[0] += words_of(color.r * share);
            lanes[1] += words_of(color.g * share);
            lanes[2] += words_of(color.b * share);
            lanes[3] += words_of(color.a * share);
            lanes[4] += words_of((float)BRIO_WHITE * share);
        }
    }
#pragma GCC unroll 5
    for (int c = 0; c < 5; c++) {
        int32_t sum = 0;
        for (int lane = 0; lane < BRIO_WORD_LANES; lane++) sum += lanes[c][lane];
        sums[c] += sum;
    }
}

enum { WARP_BITS = 10, WARP_STEPS = 1 << WARP_BITS };

/* Returns whole pixels, and stores the weight of the next. */
BRIO_LANES_INLINE words split_offsets(const float *offsets, int16_t *weights) {
    floats offset;
    memcpy(&offset, offsets, sizeof offset);
    const words steps = words_of(floor_of(held_between(offset, -1e6f, 1e6f) * (float)WARP_STEPS + 0.5f));
    const shorts weight = (shorts)((steps & (WARP_STEPS - 1)) << (15 - WARP_BITS));
    store_shorts(weights, swap_quarters(evens(weight, weight, 1)));
    return steps >> WARP_BITS;
}

/* For each pixel of a vector, two at its place in `values`, mixed. */
BRIO_LANES_INLINE shorts mix_pairs(const int16_t *values, const int32_t *places, shorts weight) {
    enum { LAST = BRIO_VECTOR_PIXELS - 2 };
    const shorts a = load_pairs(values + places[0], values + places[LAST]);
    const shorts b = load_pairs(values + places[1], values + places[LAST + 1]);
    return towards(evens(a, b, 4), odds(a, b, 4), weight);
}

/* The two by two pixels round each lane's place, side by side in two rows, for where some lie outside the source. */
static void copy_corners(int16_t corners[2][BRIO_WORD_LANES * 8], const brio_buffer *source, const int32_t *columns,
                         const int32_t *rows) {
    for (ptrdiff_t lane = 0; lane < BRIO_WORD_LANES; lane++) {
        for (int c = 0; c < 4; c++) {
            memcpy(corners[c / 2] + lane * 8 + (ptrdiff_t)(c % 2) * 4,
                   brio_buffer_pixel(source, columns[lane] + c % 2, rows[lane] + c / 2), 4 * sizeof(int16_t));
        }
    }
}

static void warp_row(int16_t *out, const brio_buffer *source, int32_t x, int32_t y, const brio_offsets *offsets,
                     int32_t count) {
    const brio_area box = source->box;
    const words lanes = words_of(ramp_at((brio_ramp){0, 1}, 0));
    int16_t across[BRIO_TILE_WIDTH + BRIO_SHORT_LANES], down[BRIO_TILE_WIDTH + BRIO_SHORT_LANES];
    int32_t columns[BRIO_TILE_WIDTH], rows[BRIO_TILE_WIDTH], places[BRIO_TILE_WIDTH];
    bool inside[BRIO_TILE_WIDTH / BRIO_WORD_LANES];
    for (int32_t i = 0; i < count; i += BRIO_WORD_LANES) {
        const words column = split_offsets(offsets->x + i, across + i) + lanes + (x + i);
        const words row = split_offsets(offsets->y + i, down + i) + y;
        const words outside =
            (column < box.left) | (column >= box.right - 1) | (row < box.top) | (row >= box.bottom - 1);
        const bool fits = inside[i / BRIO_WORD_LANES] = !any_lane(outside);
        const words place = fits ? (row - box.top) * (int32_t)source->stride + (column - box.left) * 4 : lanes * 8;
        memcpy(columns + i, &column, sizeof column);
        memcpy(rows + i, &row, sizeof row);
        memcpy(places + i, &place, sizeof place);
    }
    for (int32_t i = 0; i < count; i += BRIO_WORD_LANES) {
        int16_t corners[2][BRIO_WORD_LANES * 8];
        const bool fits = inside[i / BRIO_WORD_LANES];
        if (!fits) copy_corners(corners, source, columns + i, rows + i);
        const int16_t *top = fits ? source->values : corners[0], *bottom = fits ? top + source->stride : corners[1];
        for (int32_t at = i; at < i + BRIO_WORD_LANES && at < count; at += BRIO_VECTOR_PIXELS) {
            const shorts weight = load_widened(across + at);
            const shorts mixed = towards(mix_pairs(top, places + at, weight), mix_pairs(bottom, places + at, weight),
                                         load_widened(down + at));
            store_up_to(out + (ptrdiff_t)at * 4, mixed, (count - at) * 4);
        }
    }
}

#endif

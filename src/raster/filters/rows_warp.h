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

enum { WARP_BITS = 10, WARP_STEPS = 1 << WARP_BITS };

/* Whole pixels, and the weight of the next. */
BRIO_LANES_INLINE void split_offsets(const float *offsets, int32_t *whole, int16_t *weights) {
    typedef int16_t narrow __attribute__((vector_size(BRIO_VECTOR_BYTES / 2)));
    floats offset;
    memcpy(&offset, offsets, sizeof offset);
    const words steps = words_of(floor_of(held_between(offset, -INT16_MAX, INT16_MAX) * (float)WARP_STEPS + 0.5f));
    const words pixels = steps >> WARP_BITS;
    const narrow weight = __builtin_convertvector((steps & (WARP_STEPS - 1)) << (15 - WARP_BITS), narrow);
    memcpy(whole, &pixels, sizeof pixels);
    memcpy(weights, &weight, sizeof weight);
}

static void warp_row(int16_t *out, const brio_buffer *source, int32_t x, int32_t y, const brio_offsets *offsets,
                     int32_t count) {
    int32_t right[BRIO_TILE_WIDTH], down[BRIO_TILE_WIDTH];
    int16_t across[BRIO_TILE_WIDTH + 4], below[BRIO_TILE_WIDTH + 4], corners[4][BRIO_TILE_WIDTH * 4];
    for (int32_t i = 0; i < count; i += BRIO_WORD_LANES) {
        split_offsets(offsets->x + i, right + i, across + i);
        split_offsets(offsets->y + i, down + i, below + i);
    }
    const brio_buffer from = *source;
    for (int32_t i = 0; i < count; i++) {
        const int32_t column = x + i + right[i], row = y + down[i];
        if (column >= from.box.left && column + 1 < from.box.right && row >= from.box.top &&
            row + 1 < from.box.bottom) {
            const int16_t *first = from.values + (row - from.box.top) * from.stride + (column - from.box.left) * 4;
#pragma GCC unroll 4
            for (int c = 0; c < 4; c++) memcpy(corners[c] + i * 4, first + c / 2 * from.stride + c % 2 * 4, 8);
        } else {
            for (int c = 0; c < 4; c++)
                memcpy(corners[c] + i * 4, brio_buffer_pixel(source, column + c % 2, row + c / 2), 8);
        }
    }
    for (int32_t i = 0; i < count * 4; i += BRIO_SHORT_LANES) {
        const shorts weight = load_widened(across + i / 4);
        const shorts top = towards(load_shorts(corners[0] + i), load_shorts(corners[1] + i), weight);
        const shorts bottom = towards(load_shorts(corners[2] + i), load_shorts(corners[3] + i), weight);
        store_up_to(out + i, towards(top, bottom, load_widened(below + i / 4)), count * 4 - i);
    }
}

#endif

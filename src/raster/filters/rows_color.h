/* The kernels that change each pixel's colour by itself. Added light has no alpha to divide by, so a pixel's greatest
 * channel stands in for it; for any other pixel that is its alpha. */
#ifndef BRIO_RASTER_FILTERS_ROWS_COLOR_H
#define BRIO_RASTER_FILTERS_ROWS_COLOR_H

#include "raster/filters/lanes.h"

static void flash_row(int16_t *pixels, const int16_t color[4], const int16_t amounts[4], int32_t count) {
    const shorts tint = all_pixels(color), amount = all_pixels(amounts);
    for (int32_t i = 0; i < count * 4; i += BRIO_SHORT_LANES) {
        shorts pixel = load_shorts(pixels + i);
        store_up_to(pixels + i, towards(pixel, times_channel(tint, spread_greatest(pixel)), amount), count * 4 - i);
    }
}

/* Two vectors of pixels, as one of floats for each channel, in the order that `evens` leaves. */
typedef struct channel_floats {
    floats r, g, b, a;
} channel_floats;

BRIO_LANES_INLINE channel_floats load_channels(const int16_t *pixels) {
    shorts first = load_shorts(pixels), second = load_shorts(pixels + BRIO_SHORT_LANES);
    words rg = (words)evens(first, second, 2), ba = (words)odds(first, second, 2);
    return (channel_floats){__builtin_convertvector(rg & 0xffff, floats), __builtin_convertvector(rg >> 16, floats),
                            __builtin_convertvector(ba & 0xffff, floats), __builtin_convertvector(ba >> 16, floats)};
}

BRIO_LANES_INLINE shorts paired(floats low, floats high) {
    shorts a = (shorts) __builtin_convertvector(low + 0.5f, words),
           b = (shorts) __builtin_convertvector(high + 0.5f, words);
    typedef uint32_t pairs BRIO_VECTOR;
    return (shorts)((pairs)a | (pairs)b << 16);
}

BRIO_LANES_INLINE void store_channels(int16_t *pixels, channel_floats color, int32_t values) {
    shorts rg = paired(color.r, color.g), ba = paired(color.b, color.a);
    store_up_to(pixels, first_woven(rg, ba, 2), values);
    if (values > BRIO_SHORT_LANES)
        store_up_to(pixels + BRIO_SHORT_LANES, second_woven(rg, ba, 2), values - BRIO_SHORT_LANES);
}

BRIO_LANES_INLINE floats greatest_channel(channel_floats color) {
    return greater_of(greater_of(color.r, color.g), greater_of(color.b, color.a));
}

BRIO_LANES_INLINE floats up_to(floats value, floats ceiling) {
    return lesser_of(greater_of(value, every_float(0)), ceiling);
}

BRIO_LANES_INLINE floats weighted(channel_floats color, const float weights[3]) {
    return color.r * weights[0] + color.g * weights[1] + color.b * weights[2];
}

BRIO_LANES_INLINE channel_floats transformed(channel_floats color, const float matrix[3][3], floats ceiling) {
    return (channel_floats){up_to(weighted(color, matrix[0]), ceiling), up_to(weighted(color, matrix[1]), ceiling),
                            up_to(weighted(color, matrix[2]), ceiling), color.a};
}

/* CSS clamps after each of its functions, so they cannot be made one matrix. */
static void adjust_row(int16_t *pixels, const brio_adjustment *adjustment, int32_t count) {
    const float brightness = adjustment->brightness, contrast = adjustment->contrast;
    for (int32_t i = 0; i < count * 4; i += 2 * BRIO_SHORT_LANES) {
        channel_floats color = load_channels(pixels + i);
        const floats extent = greatest_channel(color), lift = extent * (0.5f - 0.5f * contrast);
        /* Paint is no brighter than its alpha, but light can be brightened. */
        const floats ceiling = lesser_of(color.a + (extent - color.a) * 8, every_float(BRIO_WHITE));
        color.r = up_to(lesser_of(color.r * brightness, ceiling) * contrast + lift, ceiling);
        color.g = up_to(lesser_of(color.g * brightness, ceiling) * contrast + lift, ceiling);
        color.b = up_to(lesser_of(color.b * brightness, ceiling) * contrast + lift, ceiling);
        color = transformed(transformed(color, adjustment->saturate, ceiling), adjustment->rotate, ceiling);
        store_channels(pixels + i, color, count * 4 - i);
    }
}

BRIO_LANES_INLINE floats matrix_channel(channel_floats straight, const float row[5]) {
    return held_between(weighted(straight, row) + straight.a * row[3] + row[4], 0, 1);
}

static void matrix_row(int16_t *pixels, const float matrix[4][5], int32_t count) {
    for (int32_t i = 0; i < count * 4; i += 2 * BRIO_SHORT_LANES) {
        const channel_floats color = load_channels(pixels + i);
        const floats extent = greatest_channel(color), scale = 1 / greater_of(extent, every_float(1));
        const channel_floats straight = {color.r * scale, color.g * scale, color.b * scale,
                                         extent * (1.0f / BRIO_WHITE)};
        const floats alpha = matrix_channel(straight, matrix[3]) * (float)BRIO_WHITE;
        const channel_floats result = {matrix_channel(straight, matrix[0]) * alpha,
                                       matrix_channel(straight, matrix[1]) * alpha,
                                       matrix_channel(straight, matrix[2]) * alpha, alpha * (color.a * scale)};
        store_channels(pixels + i, result, count * 4 - i);
    }
}

#endif

/* The kernels of what is drawn round a picture: shadows, light and outlines. */
#ifndef BRIO_RASTER_FILTERS_ROWS_HALO_H
#define BRIO_RASTER_FILTERS_ROWS_HALO_H

#include "raster/filters/lanes.h"

/* The alpha, or the greatest channel, of two vectors' pixels, in the second of each pair of lanes. */
BRIO_LANES_INLINE shorts narrowed(const int16_t *pixels, bool brightest) {
    shorts a = load_shorts(pixels), b = load_shorts(pixels + BRIO_SHORT_LANES);
    return swap_quarters(brightest ? greater(evens(a, b, 2), odds(a, b, 2)) : odds(a, b, 2));
}

BRIO_LANES_INLINE void extract_channel(int16_t *out, const int16_t *pixels, int32_t count, bool brightest) {
    for (int32_t i = 0; i < count; i += BRIO_SHORT_LANES, pixels += 4 * BRIO_SHORT_LANES) {
        shorts a = narrowed(pixels, brightest);
        /* All four vectors could reach beyond a surface's slack. */
        shorts b = count - i > BRIO_SHORT_LANES / 2 ? narrowed(pixels + 2 * BRIO_SHORT_LANES, brightest) : a;
        store_shorts(out + i, swap_quarters(brightest ? greater(evens(a, b, 1), odds(a, b, 1)) : odds(a, b, 1)));
    }
}

/* A smooth step from 0 at `level` to 1 at a quarter of the range above it. */
BRIO_LANES_INLINE shorts soft_knee(shorts brightness, shorts level) {
    shorts t = lesser(greater(difference(brightness, level), all_shorts(0)), all_shorts(8191)) << 2;
    shorts square = multiply_q15(t, t), rest = multiply_q15(square, all_shorts(32764) - t);
    return square + rest + rest;
}

static void extract_row(int16_t *out, const int16_t *pixels, int32_t count, brio_extract what) {
    const shorts level = all_shorts(what.level);
    switch (what.kind) {
    case BRIO_EXTRACT_ALL: memcpy(out, pixels, (size_t)count * 4 * sizeof *out); break;
    case BRIO_EXTRACT_ALPHA: extract_channel(out, pixels, count, false); break;
    case BRIO_EXTRACT_BRIGHTEST: extract_channel(out, pixels, count, true); break;
    case BRIO_EXTRACT_TINT:
        for (ptrdiff_t i = 0; i < count * 4; i += BRIO_SHORT_LANES) {
            shorts pixel = load_shorts(pixels + i);
            store_shorts(out + i, towards(spread_greatest(pixel), pixel, level));
        }
        break;
    case BRIO_EXTRACT_BRIGHT:
        for (ptrdiff_t i = 0; i < count * 4; i += BRIO_SHORT_LANES) {
            shorts color = without_alpha(load_shorts(pixels + i));
            store_shorts(out + i, multiply_q15(color, soft_knee(spread_greatest(color), level)));
        }
        break;
    }
}

BRIO_LANES_INLINE void add_color_as(int16_t *out, const int16_t *picture, const int16_t *alpha, const int16_t color[4],
                                    brio_halo halo, int32_t count) {
    const shorts tint = all_pixels(color) + (all_pixels(color) >> 8);
    for (int32_t i = 0; i < count * 4; i += BRIO_SHORT_LANES, alpha += BRIO_VECTOR_PIXELS) {
        shorts pixel = load_shorts(picture + i), shape = load_widened(alpha);
        shorts own = halo == BRIO_HALO_AROUND_LIGHT ? spread_greatest(pixel) : spread_alpha(pixel);
        shorts hidden = halo == BRIO_HALO_BEHIND ? times_channel(shape, own) : own;
        shorts shown = greater(difference(shape, hidden), all_shorts(0));
        store_up_to(out + i, add_up_to_white(pixel, multiply_q15(tint, shown)), count * 4 - i);
    }
}

static void add_color(int16_t *out, const int16_t *picture, const int16_t *alpha, const int16_t color[4],
                      brio_halo halo, int32_t count) {
    switch (halo) {
    case BRIO_HALO_BEHIND: add_color_as(out, picture, alpha, color, BRIO_HALO_BEHIND, count); break;
    case BRIO_HALO_AROUND: add_color_as(out, picture, alpha, color, BRIO_HALO_AROUND, count); break;
    case BRIO_HALO_AROUND_LIGHT: add_color_as(out, picture, alpha, color, BRIO_HALO_AROUND_LIGHT, count); break;
    }
}

/* 1 - (1 - x)^4, which rises as 4 x and never clips: as light grows, its weaker channels catch up, towards white. */
BRIO_LANES_INLINE shorts eased_into_white(shorts x) {
    for (int i = 0; i < 2; i++) x = sum_of(x, difference(x, multiply_q15(x, x)));
    return x;
}

BRIO_LANES_INLINE void add_light_of(int16_t *out, const int16_t *picture, const int16_t *blurred, int32_t channels,
                                    bool heats, const brio_light *light, int32_t count) {
    /* At 29,000 the curve is within a fiftieth of a level of white, and cannot yet round past 32,767. */
    const shorts limit = all_shorts((int16_t)(29000 >> light->doublings)), hidden = all_shorts(light->behind ? -1 : 0);
    const shorts gain = all_pixels(light->gain), heat = all_pixels(light->heat);
    const unsigned_lanes factor = (unsigned_lanes)all_shorts((int16_t)(1 << light->doublings));
    for (int32_t i = 0; i < count * 4; i += BRIO_SHORT_LANES, blurred += (ptrdiff_t)BRIO_VECTOR_PIXELS * channels) {
        shorts pixel = load_shorts(picture + i);
        if (heats) {
            shorts hot = eased_into_white((shorts)((unsigned_lanes)lesser(multiply_q15(pixel, heat), limit) * factor));
            pixel = greater(pixel, multiply_q15(hot, all_shorts(BRIO_WHITE)));
        }
        shorts x = multiply_q15(channels == 4 ? load_shorts(blurred) : load_widened(blurred), gain);
        shorts amount = eased_into_white((shorts)((unsigned_lanes)lesser(x, limit) * factor));
        shorts room = difference(all_shorts(BRIO_WHITE), greater(pixel, spread_alpha(pixel) & hidden));
        store_up_to(out + i, sum_of(pixel, multiply_q15(room, amount)), count * 4 - i);
    }
}

static void add_light(int16_t *out, const int16_t *picture, const int16_t *blurred, int32_t channels,
                      const brio_light *light, int32_t count) {
    if (channels == 1) {
        add_light_of(out, picture, blurred, 1, false, light, count);
    } else if (light->heat[0] | light->heat[1] | light->heat[2]) {
        add_light_of(out, picture, blurred, 4, true, light, count);
    } else {
        add_light_of(out, picture, blurred, 4, false, light, count);
    }
}

BRIO_LANES_INLINE shorts greatest_of(const int16_t *a, const int16_t *b, const int16_t *c) {
    return greater(greater(load_shorts(a), load_shorts(b)), load_shorts(c));
}

static void greatest(int16_t *out, const int16_t *const rows[3], int32_t count) {
    const int16_t *a = rows[0], *b = rows[1], *c = rows[2];
    for (ptrdiff_t i = 0; i < count; i += BRIO_SHORT_LANES) store_shorts(out + i, greatest_of(a + i, b + i, c + i));
}

static void add_rim(int16_t *out, const int16_t *inside, ptrdiff_t stride, const int16_t *alpha,
                    const brio_rim_point *points, int32_t point_count, int32_t count) {
    for (ptrdiff_t i = 0; i < count; i += BRIO_SHORT_LANES) {
        shorts value = load_shorts(inside + i), nearby = value;
        for (const int16_t *row = inside + i - stride; row <= inside + i + stride; row += stride)
            nearby = greater(nearby, greatest_of(row - 1, row, row + 1));
        /* The rim lies inside the neighbours' discs, so it can add nothing where they hold no more. */
        const int32_t needed = any_lane((words)(nearby != value) != 0) ? point_count : 0;
        for (const brio_rim_point *point = points; point < points + needed; point++) {
            shorts inner = load_shorts(alpha + i + point->inner), outer = load_shorts(alpha + i + point->outer);
            value = greater(value, towards(inner, outer, all_shorts(point->weight)));
        }
        store_shorts(out + i, value);
    }
}

#endif

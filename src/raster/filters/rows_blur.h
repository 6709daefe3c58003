/* The kernels that reduce, convolve and enlarge. */
#ifndef BRIO_RASTER_FILTERS_ROWS_BLUR_H
#define BRIO_RASTER_FILTERS_ROWS_BLUR_H

#include "raster/filters/lanes.h"

enum { QUARTER = 8192 };

BRIO_LANES_INLINE shorts halved(shorts a, shorts b, shorts c, shorts d) {
    return towards(mean_of(b, c), mean_of(a, d), all_shorts(QUARTER));
}

static void halve_down(int16_t *out, const int16_t *const rows[4], int32_t count) {
    const int16_t *a = rows[0], *b = rows[1], *c = rows[2], *d = rows[3];
    for (ptrdiff_t i = 0; i < count; i += BRIO_SHORT_LANES)
        store_shorts(out + i, halved(load_shorts(a + i), load_shorts(b + i), load_shorts(c + i), load_shorts(d + i)));
}

BRIO_LANES_INLINE void halve_channels(int16_t *out, const int16_t *in, int32_t count, int32_t channels) {
    const int16_t *next = in + 2 * channels;
    for (ptrdiff_t i = 0; i < count * channels; i += BRIO_SHORT_LANES) {
        shorts a = load_shorts(in + 2 * i), b = load_shorts(in + 2 * i + BRIO_SHORT_LANES);
        shorts c = load_shorts(next + 2 * i), d = load_shorts(next + 2 * i + BRIO_SHORT_LANES);
        shorts half = halved(evens(a, b, channels), odds(a, b, channels), evens(c, d, channels), odds(c, d, channels));
        store_shorts(out + i, swap_quarters(half));
    }
}

static void halve_across(int16_t *out, const int16_t *in, int32_t count, int32_t channels) {
    if (channels == 4) {
        halve_channels(out, in, count, 4);
    } else {
        halve_channels(out, in, count, 1);
    }
}

static void double_across(int16_t *out, const int16_t *in, int32_t count, int32_t channels) {
    if (channels == 4) {
        for (ptrdiff_t i = 0; i < (ptrdiff_t)count * 4; i += BRIO_SHORT_LANES / 2) {
            const shorts pairs = load_pairs(in + i, in + i + 4);
            store_shorts(out + 2 * i, towards(pairs, swap_pixels(pairs), all_shorts(QUARTER)));
        }
        return;
    }
    for (ptrdiff_t i = 0; i < count; i += BRIO_SHORT_LANES) {
        const shorts a = swap_quarters(load_shorts(in + i)), b = swap_quarters(load_shorts(in + i + 1));
        const shorts step = multiply_q15(difference(b, a), all_shorts(QUARTER));
        store_shorts(out + 2 * i, first_woven(sum_of(a, step), difference(b, step), 1));
        store_shorts(out + 2 * i + BRIO_SHORT_LANES, second_woven(sum_of(a, step), difference(b, step), 1));
    }
}

static void mix_rows(int16_t *out, const int16_t *const rows[3], int16_t first, int16_t last, int32_t count) {
    const int16_t *a = rows[0], *b = rows[1], *c = rows[2];
    if (first == 0 || last == 0) {
        const int16_t *other = first ? a : c;
        const shorts weight = all_shorts(first ? first : last);
        for (int32_t i = 0; i < count; i += BRIO_SHORT_LANES)
            store_up_to(out + i, towards(load_shorts(b + i), load_shorts(other + i), weight), count - i);
        return;
    }
    for (int32_t i = 0; i < count; i += BRIO_SHORT_LANES) {
        shorts middle = load_shorts(b + i);
        shorts step = multiply_q15(difference(load_shorts(c + i), middle), all_shorts(last));
        store_up_to(out + i, sum_of(towards(middle, load_shorts(a + i), all_shorts(first)), step), count - i);
    }
}

/* Several vectors at once share the loading of each tap's rows and weight. */
BRIO_LANES_INLINE void convolve_vectors(int16_t *out, const brio_taps *taps, ptrdiff_t at, int vectors) {
    shorts centre[4], sum[4];
#pragma GCC unroll 4
    for (int v = 0; v < vectors; v++) sum[v] = centre[v] = load_shorts(taps->centre + at + v * BRIO_SHORT_LANES);
    for (int32_t tap = 0; tap < taps->count; tap++) {
        const int16_t *a = taps->rows[tap][0] + at, *b = taps->rows[tap][1] + at;
        const shorts weight = all_shorts(taps->weights[tap]);
#pragma GCC unroll 4
        for (int v = 0; v < vectors; v++) {
            shorts mean = mean_of(load_shorts(a + v * BRIO_SHORT_LANES), load_shorts(b + v * BRIO_SHORT_LANES));
            sum[v] = sum_of(sum[v], multiply_q15(difference(mean, centre[v]), weight));
        }
    }
#pragma GCC unroll 4
    for (int v = 0; v < vectors; v++) store_shorts(out + at + v * BRIO_SHORT_LANES, as_channels(sum[v]));
}

static void convolve(int16_t *out, const brio_taps *taps, int32_t count) {
    ptrdiff_t i = 0;
    for (; i + 3 * BRIO_SHORT_LANES < count; i += 4 * BRIO_SHORT_LANES) convolve_vectors(out, taps, i, 4);
    for (; i < count; i += BRIO_SHORT_LANES) convolve_vectors(out, taps, i, 1);
}

#endif

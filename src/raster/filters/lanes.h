/* What the filters' kernels need beyond raster/lanes.h. */
#ifndef BRIO_RASTER_FILTERS_LANES_H
#define BRIO_RASTER_FILTERS_LANES_H

#include "raster/filters/rows.h"
#include "raster/paints/floats.h"

typedef uint16_t unsigned_lanes BRIO_VECTOR;

/* These wrap, since the lanes past a row's end may hold anything. */
BRIO_LANES_INLINE shorts sum_of(shorts a, shorts b) {
    return (shorts)((unsigned_lanes)a + (unsigned_lanes)b);
}

BRIO_LANES_INLINE shorts difference(shorts a, shorts b) {
    return (shorts)((unsigned_lanes)a - (unsigned_lanes)b);
}

/* Rounded up. Neither is negative. */
BRIO_LANES_INLINE shorts mean_of(shorts a, shorts b) {
#ifdef BRIO_LANES_AVX2
    return (shorts)_mm256_avg_epu16((__m256i)a, (__m256i)b);
#elif defined(BRIO_LANES_NEON)
    return (shorts)vrhaddq_s16((int16x8_t)a, (int16x8_t)b);
#elif defined(BRIO_LANES_SIMD128)
    return (shorts)wasm_u16x8_avgr((v128_t)a, (v128_t)b);
#else
    return (shorts)(((unsigned_lanes)a + (unsigned_lanes)b + 1) >> 1);
#endif
}

BRIO_LANES_INLINE shorts lesser(shorts a, shorts b) {
#ifdef BRIO_LANES_AVX2
    return (shorts)_mm256_min_epi16((__m256i)a, (__m256i)b);
#else
    return (a & (a < b)) | (b & ~(a < b));
#endif
}

BRIO_LANES_INLINE shorts greater(shorts a, shorts b) {
#ifdef BRIO_LANES_AVX2
    return (shorts)_mm256_max_epi16((__m256i)a, (__m256i)b);
#else
    return (a & (a > b)) | (b & ~(a > b));
#endif
}

BRIO_LANES_INLINE shorts towards(shorts from, shorts to, shorts weight) {
    return sum_of(from, multiply_q15(difference(to, from), weight));
}

/* Stores no more than `count` values. */
BRIO_LANES_INLINE void store_up_to(int16_t *to, shorts value, int32_t count) {
    if (__builtin_expect(count >= BRIO_SHORT_LANES, 1)) {
        store_shorts(to, value);
        return;
    }
    int16_t values[BRIO_SHORT_LANES];
    store_shorts(values, value);
    int32_t done = 0;
#pragma GCC unroll 4
    for (int32_t size = BRIO_SHORT_LANES / 2; size > 0; size /= 2) {
        if (!(count & size)) continue;
        memcpy(to + done, values + done, (size_t)size * sizeof *to);
        done += size;
    }
}

/* AVX2 shuffles within each half of a vector. So `evens` and `odds` leave their middle quarters swapped, the two
 * `woven` take them so, and this swaps them. */
BRIO_LANES_INLINE shorts swap_quarters(shorts value) {
#ifdef BRIO_LANES_AVX2
    return (shorts)_mm256_permute4x64_epi64((__m256i)value, 0xd8);
#else
    return value;
#endif
}

/* Every other group of 1, 2 or 4 values, from `a` and then `b`. None is negative. */
BRIO_LANES_INLINE shorts evens(shorts a, shorts b, int32_t group) {
#ifdef BRIO_LANES_AVX2
    if (group == 4) return (shorts)_mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
    if (group == 2) return (shorts)_mm256_shuffle_ps((__m256)a, (__m256)b, 0x88);
    return (shorts)_mm256_packus_epi32((__m256i)((words)a & 0xffff), (__m256i)((words)b & 0xffff));
#else
    if (group == 4) return __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11);
    if (group == 2) return __builtin_shufflevector(a, b, 0, 1, 4, 5, 8, 9, 12, 13);
    return __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14);
#endif
}

BRIO_LANES_INLINE shorts odds(shorts a, shorts b, int32_t group) {
#ifdef BRIO_LANES_AVX2
    if (group == 4) return (shorts)_mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
    if (group == 2) return (shorts)_mm256_shuffle_ps((__m256)a, (__m256)b, 0xdd);
    return (shorts)_mm256_packus_epi32((__m256i)((words)a >> 16), (__m256i)((words)b >> 16));
#else
    if (group == 4) return __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15);
    if (group == 2) return __builtin_shufflevector(a, b, 2, 3, 6, 7, 10, 11, 14, 15);
    return __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15);
#endif
}

/* The reverse: the first and the second vector in which groups of 1 or 2 from `a` and `b` take turns. */
BRIO_LANES_INLINE shorts first_woven(shorts a, shorts b, int32_t group) {
#ifdef BRIO_LANES_AVX2
    if (group == 2) return (shorts)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
    return (shorts)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
#else
    if (group == 2) return __builtin_shufflevector(a, b, 0, 1, 8, 9, 2, 3, 10, 11);
    return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
#endif
}

BRIO_LANES_INLINE shorts second_woven(shorts a, shorts b, int32_t group) {
#ifdef BRIO_LANES_AVX2
    if (group == 2) return (shorts)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
    return (shorts)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
#else
    if (group == 2) return __builtin_shufflevector(a, b, 4, 5, 12, 13, 6, 7, 14, 15);
    return __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
#endif
}

/* Two pixels from each place. A vector of two pixels has only the first two. */
BRIO_LANES_INLINE shorts load_pairs(const int16_t *first, const int16_t *second) {
#ifdef BRIO_LANES_AVX2
    return (shorts)_mm256_loadu2_m128i((const void *)second, (const void *)first);
#else
    (void)second;
    return load_shorts(first);
#endif
}

BRIO_LANES_INLINE shorts swap_pixels(shorts pairs) {
#ifdef BRIO_LANES_AVX2
    return (shorts)_mm256_shuffle_epi32((__m256i)pairs, 0x4e);
#else
    return __builtin_shufflevector(pairs, pairs, 4, 5, 6, 7, 0, 1, 2, 3);
#endif
}

/* One value for each pixel of a vector, in all four of its channels. */
BRIO_LANES_INLINE shorts load_widened(const int16_t *values) {
    shorts four = all_pixels(values);
#ifdef BRIO_LANES_AVX2
    return __builtin_shufflevector(four, four, 0, 0, 0, 0, 1, 1, 1, 1, 10, 10, 10, 10, 11, 11, 11, 11);
#else
    return __builtin_shufflevector(four, four, 0, 0, 0, 0, 1, 1, 1, 1);
#endif
}

/* Red with green, and blue with alpha. */
BRIO_LANES_INLINE shorts swap_channels(shorts v) {
#ifdef BRIO_LANES_AVX2
    return __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14);
#else
    return __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6);
#endif
}

/* Red and green with blue and alpha. */
BRIO_LANES_INLINE shorts swap_pairs(shorts v) {
#ifdef BRIO_LANES_AVX2
    return (shorts)__builtin_shufflevector((words)v, (words)v, 1, 0, 3, 2, 5, 4, 7, 6);
#else
    return (shorts)__builtin_shufflevector((words)v, (words)v, 1, 0, 3, 2);
#endif
}

/* Each pixel's greatest channel, in all four. */
BRIO_LANES_INLINE shorts spread_greatest(shorts v) {
    v = greater(v, swap_channels(v));
    return greater(v, swap_pairs(v));
}

/* Any lanes, brought into a channel's range. */
BRIO_LANES_INLINE shorts as_channels(shorts value) {
    return lesser(greater(value, all_shorts(0)), all_shorts(BRIO_WHITE));
}

/* scale_by_channel, for lanes that may hold anything. */
BRIO_LANES_INLINE shorts times_channel(shorts value, shorts channel) {
    return multiply_q15(sum_of(value, value >> 8), channel);
}

BRIO_LANES_INLINE shorts without_alpha(shorts pixels) {
    return pixels & all_pixels((const int16_t[4]){-1, -1, -1, 0});
}

#endif

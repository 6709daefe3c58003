/* Vectors with one lane for each column of a strip. */
#ifndef BRIO_RASTER_PATHS_STRIP_LANES_H
#define BRIO_RASTER_PATHS_STRIP_LANES_H

#include "raster/lanes.h"
#include "raster/paths/cells.h"

enum { STRIP = BRIO_WORD_LANES, STRIP_CELLS = STRIP * BRIO_CELL_ROWS, BAND_ROWS = 4 };
_Static_assert(BRIO_TILE_HEIGHT / BAND_ROWS == 32, "a strip's bands are the bits of one word");

typedef uint32_t areas BRIO_VECTOR;

/* AVX2 shuffles cheaply only within half a vector, so each half holds the columns that will be its pixels. The order is
 * its own inverse. */
#ifdef BRIO_LANES_AVX2
#define LANE_COLUMNS 0, 1, 4, 5, 2, 3, 6, 7
#define LANE_NUMBERS 0, 1, 2, 3, 4, 5, 6, 7
#else
#define LANE_COLUMNS 0, 1, 2, 3
#define LANE_NUMBERS 0, 1, 2, 3
#endif

BRIO_LANES_INLINE areas load_areas(const void *from) {
    areas value;
    memcpy(&value, from, sizeof value);
    return value;
}

BRIO_LANES_INLINE void store_areas(void *to, areas value) {
    memcpy(to, &value, sizeof value);
}

/* Subtracting zero changes no float, so compilers leave it out, which they cannot do with adding it. */
BRIO_LANES_INLINE floats every_lane(float value) {
    return value - (floats){0};
}

BRIO_LANES_INLINE floats choose_lanes(words mask, floats yes, floats no) {
#ifdef BRIO_LANES_AVX2
    return _mm256_blendv_ps(no, yes, (floats)mask);
#else
    return (floats)((mask & (words)yes) | (~mask & (words)no));
#endif
}

/* NEON's differ from the others in the sign of a zero, which no area shows. */
BRIO_LANES_INLINE floats lesser_lanes(floats a, floats b) {
#ifdef BRIO_LANES_AVX2
    return _mm256_min_ps(a, b);
#elif defined(BRIO_LANES_NEON)
    return (floats)vminq_f32((float32x4_t)a, (float32x4_t)b);
#elif defined(BRIO_LANES_SIMD128)
    return (floats)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return choose_lanes(a < b, a, b);
#endif
}

BRIO_LANES_INLINE floats greater_lanes(floats a, floats b) {
#ifdef BRIO_LANES_AVX2
    return _mm256_max_ps(a, b);
#elif defined(BRIO_LANES_NEON)
    return (floats)vmaxq_f32((float32x4_t)a, (float32x4_t)b);
#elif defined(BRIO_LANES_SIMD128)
    return (floats)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return choose_lanes(a > b, a, b);
#endif
}

BRIO_LANES_INLINE floats clamp_lanes(floats value, float low, float high) {
    return lesser_lanes(greater_lanes(value, every_lane(low)), every_lane(high));
}

BRIO_LANES_INLINE words truncate_lanes(floats value) {
    return __builtin_convertvector(value, words);
}

/* A bit for each lane of a comparison. */
BRIO_LANES_INLINE uint32_t lane_bits(words mask) {
#ifdef BRIO_LANES_AVX2
    return (uint32_t)_mm256_movemask_ps((floats)mask);
#elif defined(BRIO_LANES_SIMD128)
    return wasm_i32x4_bitmask((v128_t)mask);
#else
    const words bits = mask & (words){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

BRIO_LANES_INLINE bool is_all_zero(words value) {
#ifdef BRIO_LANES_AVX2
    return _mm256_testz_si256((__m256i)value, (__m256i)value);
#else
    return (((whole_pixels)value)[0] | ((whole_pixels)value)[1]) == 0;
#endif
}

/* The magnitude, but no more than `limit`. */
BRIO_LANES_INLINE words magnitude_up_to(words value, words limit) {
#ifdef BRIO_LANES_AVX2
    return (words)_mm256_min_epu32(_mm256_abs_epi32((__m256i)value), (__m256i)limit);
#elif defined(BRIO_LANES_NEON)
    return (words)vminq_s32(vqabsq_s32((int32x4_t)value), (int32x4_t)limit);
#elif defined(BRIO_LANES_SIMD128)
    return (words)wasm_u32x4_min(wasm_i32x4_abs((v128_t)value), (v128_t)limit);
#else
    const areas sign = (areas)(value >> 31), size = ((areas)value ^ sign) - sign;
    const words fits = size < (areas)limit;
    return (fits & (words)size) | (~fits & limit);
#endif
}

/* The x and the y of a vector's worth of points, in the order of LANE_COLUMNS. */
BRIO_LANES_INLINE void load_points(const float *points, floats *x, floats *y) {
    const floats first = (floats)load_areas(points), second = (floats)load_areas(points + STRIP);
#ifdef BRIO_LANES_AVX2
    *x = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0));
    *y = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1));
#else
    *x = __builtin_shufflevector(first, second, 0, 2, 4, 6);
    *y = __builtin_shufflevector(first, second, 1, 3, 5, 7);
#endif
}

/* A strip's row is two vectors of pixels. These give the low half of each column's lane to all its channels. */
BRIO_LANES_INLINE shorts spread_left(words columns) {
    const shorts halves = (shorts)columns;
#ifdef BRIO_LANES_AVX2
    return __builtin_shufflevector(halves, halves, 0, 0, 0, 0, 2, 2, 2, 2, 8, 8, 8, 8, 10, 10, 10, 10);
#else
    return __builtin_shufflevector(halves, halves, 0, 0, 0, 0, 2, 2, 2, 2);
#endif
}

BRIO_LANES_INLINE shorts spread_right(words columns) {
    const shorts halves = (shorts)columns;
#ifdef BRIO_LANES_AVX2
    return __builtin_shufflevector(halves, halves, 4, 4, 4, 4, 6, 6, 6, 6, 12, 12, 12, 12, 14, 14, 14, 14);
#else
    return __builtin_shufflevector(halves, halves, 4, 4, 4, 4, 6, 6, 6, 6);
#endif
}

#endif

/* The WebAssembly kernel's arithmetic: kernel_scalar.c's functions, in its order. A cell is four pixels side by side,
 * whose coordinates fill one vector, and whose channels fill two.
 *
 * It cannot hold pixels as planes, as the NEON kernel does: SIMD128 has no load that takes channels apart, and engines
 * are quick only at the shuffles that a CPU has one instruction for. */
#ifndef BRIO_RASTER_KERNEL_SIMD128_H
#define BRIO_RASTER_KERNEL_SIMD128_H

#include "raster/lanes.h"

#define HOT BRIO_LANES_INLINE
/* It must be unrolled, or the vectors would live in memory. */
#define EACH(i, count) _Pragma("clang loop unroll(full)") for (int i = 0; (i) < (count); (i)++) // NOLINT: it declares i

enum { CELL = 4 };

typedef struct cell {
    shorts half[2];
} cell;

void brio_simd128_draw_upright(const brio_block *block);

HOT floats all(float value) {
    return (floats)wasm_f32x4_splat(value);
}

HOT floats places_from(int32_t first) {
    return all((float)first) + (floats){0, 1, 2, 3};
}

HOT floats lesser(floats a, floats b) {
    return (floats)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

HOT floats clamp_up_to(floats value, float high) {
    return lesser((floats)wasm_f32x4_pmax((v128_t)all(0), (v128_t)value), all(high));
}

HOT floats whole(floats value) {
    return (floats)wasm_f32x4_floor((v128_t)value);
}

HOT floats root(floats value) {
    return (floats)wasm_f32x4_sqrt((v128_t)value);
}

/* A factor from 0 to 32767, in the low half of each lane; the high half is to be ignored. The conversion that
 * WebAssembly has must saturate, which takes x86 several instructions. */
HOT shorts to_factors(floats value) {
    return (shorts)(whole(value) + all(0x1p23f));
}

/* The low half of each lane, in all four channels of its pixel. */
HOT cell spread(words lanes) {
    const shorts halves = (shorts)lanes;
    const words twice = (words)wasm_i16x8_shuffle((v128_t)halves, (v128_t)halves, 0, 0, 2, 2, 4, 4, 6, 6);
    return (cell){{(shorts)wasm_i32x4_shuffle((v128_t)twice, (v128_t)twice, 0, 0, 1, 1),
                   (shorts)wasm_i32x4_shuffle((v128_t)twice, (v128_t)twice, 2, 2, 3, 3)}};
}

HOT shorts lerp(shorts from, shorts to, shorts share) {
    return from + multiply_q15(to - from, share);
}

HOT floats plane_at(const brio_plane *plane, floats x, floats y) {
    return (plane->start + plane->per_x * x) + plane->per_y * y;
}

/* Coverage */

HOT shorts repeat_tint(const int32_t tint[4]) {
    return (shorts)wasm_i16x8_narrow_i32x4(wasm_v128_load(tint), wasm_v128_load(tint));
}

/* `t` is per_x * x + per_y * y. */
HOT shorts band_coverage(const brio_band *band, floats t) {
    return to_factors(clamp_up_to(lesser(band->rise + t, band->fall - t), band->peak));
}

/* Zero in all but the first `count` lanes, so that the pixels past a row's end are written back as they were. */
HOT words first_lanes(words lanes, int32_t count) {
    return lanes & ((words){0, 1, 2, 3} < count);
}

/* Sampling */

/* The two texels that each position lies between, and the second's share. */
typedef struct taps {
    words first, second, share;
} taps;

HOT words fix_position(const brio_texture_axis *axis, floats position) {
    return (words)wasm_i32x4_trunc_sat_f32x4((v128_t)clamp_up_to(position, axis->limit));
}

HOT taps locate(const brio_texture_axis *axis, int32_t fraction_mask, floats position) {
    const bool repeats = axis->per_period != 0;
    if (repeats) position -= whole(position * axis->per_period) * axis->limit;
    const words fixed = fix_position(axis, position);
    words first = fixed >> BRIO_TEXEL_BITS;
    first &= first <= axis->last;
    const words at_end = first == axis->last;
    return (taps){first, repeats ? (first + 1) & ~at_end : first + 1 + at_end, fixed & fraction_mask};
}

/* The horizontal half of the filter, negated. `weight` is the right texels', of 128. */
HOT shorts weigh(shorts left, shorts right, shorts weight) {
    return (left - right) * weight - (left << 7);
}

HOT shorts two_texels(const uint8_t *texels) {
    return (shorts)wasm_u16x8_load8x8(texels);
}

/* For two pixels that each read a texel and its neighbour in memory. At a region's end that one is foreign, but has no
 * weight. */
HOT shorts weigh_neighbours(const uint8_t *one, const uint8_t *other, shorts weight) {
    const v128_t a = (v128_t)two_texels(one), b = (v128_t)two_texels(other);
    return weigh((shorts)wasm_i64x2_shuffle(a, b, 0, 2), (shorts)wasm_i64x2_shuffle(a, b, 1, 3), weight);
}

HOT shorts gather(const uint8_t *texels, int32_t one, int32_t other) {
    const v128_t both = wasm_v128_load32_lane(texels + other * 4, wasm_v128_load32_zero(texels + one * 4), 1);
    return (shorts)wasm_u16x8_extend_low_u8x16(both);
}

HOT shorts white_sample(void) {
    return all_shorts(-BRIO_WHITE);
}

/* Blending */

HOT bool is_empty(shorts pixels) {
    return !wasm_v128_any_true((v128_t)pixels);
}

HOT void blend_into(brio_blend blend, int16_t *pixels, shorts source) {
    store_shorts(pixels, blend_pixels(blend, source, load_shorts(pixels)));
}

#endif

/* Part of lanes.h: four lanes, in WebAssembly. */
#ifndef BRIO_PARTICLES_LANES_SIMD128_H
#define BRIO_PARTICLES_LANES_SIMD128_H

#include <wasm_simd128.h>

#define LANES 4
typedef float lanes __attribute__((vector_size(16)));
typedef v128_t mask;

// clang-format off
static inline lanes all(float value) { return (lanes)wasm_f32x4_splat(value); }
static inline lanes counting(void) { return (lanes){0, 1, 2, 3}; }
static inline lanes load(const float *from) { return (lanes)wasm_v128_load(from); }
static inline void save(float *to, lanes value) { wasm_v128_store(to, (v128_t)value); }
static inline lanes least(lanes a, lanes b) { return (lanes)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
static inline lanes most(lanes a, lanes b) { return (lanes)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
static inline lanes whole(lanes value) { return (lanes)wasm_f32x4_floor((v128_t)value); }
static inline lanes root(lanes value) { return (lanes)wasm_f32x4_sqrt((v128_t)value); }
static inline lanes magnitude(lanes value) { return (lanes)wasm_f32x4_abs((v128_t)value); }
static inline mask below(lanes a, lanes b) { return a < b; }
static inline mask at_most(lanes a, lanes b) { return a <= b; }
static inline mask equal(lanes a, lanes b) { return a == b; }
static inline mask unequal(lanes a, lanes b) { return a != b; }
static inline mask both(mask a, mask b) { return a & b; }
static inline mask either(mask a, mask b) { return a | b; }
static inline mask unless(mask a, mask b) { return a & ~b; }
static inline lanes choose(mask which, lanes yes, lanes no) { return (lanes)wasm_v128_bitselect((mask)yes, (mask)no, which); }
static inline unsigned bits(mask which) { return wasm_i32x4_bitmask(which); }
static inline mask mask_of(unsigned chosen) { return ((mask){1, 2, 4, 8} & (int)chosen) != 0; }
static inline lanes up_to(lanes value, float high) { return least(most(value, all(0)), all(high)); }
static inline lanes within(lanes value, float high) { return least(most(value, all(-high)), all(high)); }
static inline unsigned count_bits(unsigned chosen) { return (unsigned)__builtin_popcount(chosen); }
static inline void prefetch(const void *address) { (void)address; }
// clang-format on

/* (time - each) * scale, in doubles. */
static inline lanes since(const double *each, double time, double scale) {
    v128_t halves[2];
    for (int i = 0; i < 2; i++) {
        v128_t passed = wasm_f64x2_sub(wasm_f64x2_splat(time), wasm_v128_load(each + 2 * i));
        halves[i] = wasm_f32x4_demote_f64x2_zero(wasm_f64x2_mul(passed, wasm_f64x2_splat(scale)));
    }
    return (lanes)wasm_i64x2_shuffle(halves[0], halves[1], 0, 2);
}

/* For a swizzle, which counts in bytes: the four of each lane's place. */
static inline v128_t bytes_at(v128_t places) {
    return places * 0x04040404 + 0x03020100;
}

/* Small whole numbers, which adding 2^23 leaves in the low bits. */
static inline v128_t to_places(lanes index) {
    return (v128_t)(index + 0x1p23F) & 0x7fffff;
}

/* A table of up to eight entries, which a loop keeps in two registers. */
typedef struct short_table {
    v128_t low, high;
} short_table;

static inline short_table open_table(const float *entries) {
    return (short_table){wasm_v128_load(entries), wasm_v128_load(entries + 4)};
}

/* A swizzle gives 0 for a byte that it does not have. */
static inline lanes entry(short_table table, lanes index) {
    v128_t bytes = bytes_at(to_places(index));
    return (lanes)(wasm_i8x16_swizzle(table.low, bytes) | wasm_i8x16_swizzle(table.high, bytes ^ 0x10101010));
}

/* `index` holds whole numbers below `count`. Eight entries can be read from any table. */
static inline lanes look_up(const float *table, lanes index, uint32_t count) {
    v128_t places = to_places(index);
    if (count <= 4) return (lanes)wasm_i8x16_swizzle(wasm_v128_load(table), bytes_at(places));
    return (lanes){table[places[0]], table[places[1]], table[places[2]], table[places[3]]};
}

/* The order that brings the chosen lanes to the front. */
typedef v128_t packing;
static inline packing pack_order(unsigned chosen) {
    static const uint32_t orders[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                           {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return bytes_at(wasm_v128_load(orders[chosen]));
}

static inline lanes pack(lanes value, packing order) {
    return (lanes)wasm_i8x16_swizzle((v128_t)value, order);
}

#endif

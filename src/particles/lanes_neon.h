/* Part of lanes.h: four lanes, on AArch64. */
#ifndef BRIO_PARTICLES_LANES_NEON_H
#define BRIO_PARTICLES_LANES_NEON_H

#include <arm_neon.h>

#define LANES 4
typedef float32x4_t lanes;
typedef uint32x4_t mask;

/* vminq and vmaxq would treat NaN and the zeros differently, so `least` and `most` compare and choose. */
// clang-format off
static inline lanes all(float value) { return vdupq_n_f32(value); }
static inline lanes counting(void) { return (lanes){0, 1, 2, 3}; }
static inline lanes load(const float *from) { return vld1q_f32(from); }
static inline void save(float *to, lanes value) { vst1q_f32(to, value); }
static inline lanes least(lanes a, lanes b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
static inline lanes most(lanes a, lanes b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
static inline lanes whole(lanes value) { return vrndmq_f32(value); }
static inline lanes root(lanes value) { return vsqrtq_f32(value); }
static inline lanes magnitude(lanes value) { return vabsq_f32(value); }
static inline mask below(lanes a, lanes b) { return vcltq_f32(a, b); }
static inline mask at_most(lanes a, lanes b) { return vcleq_f32(a, b); }
static inline mask equal(lanes a, lanes b) { return vceqq_f32(a, b); }
static inline mask unequal(lanes a, lanes b) { return vmvnq_u32(vceqq_f32(a, b)); }
static inline mask both(mask a, mask b) { return vandq_u32(a, b); }
static inline mask either(mask a, mask b) { return vorrq_u32(a, b); }
static inline mask unless(mask a, mask b) { return vbicq_u32(a, b); }
static inline lanes choose(mask which, lanes yes, lanes no) { return vbslq_f32(which, yes, no); }
static inline unsigned bits(mask which) { return vaddvq_u32(vandq_u32(which, (mask){1, 2, 4, 8})); }
static inline mask mask_of(unsigned chosen) { return vtstq_u32(vdupq_n_u32(chosen), (mask){1, 2, 4, 8}); }
static inline lanes up_to(lanes value, float high) { return vminq_f32(vmaxnmq_f32(value, all(0)), all(high)); }
static inline lanes within(lanes value, float high) { return vminq_f32(vmaxnmq_f32(value, all(-high)), all(high)); }
// clang-format on

/* (time - each) * scale, in doubles. */
static inline lanes since(const double *each, double time, double scale) {
    float64x2_t now = vdupq_n_f64(time), factor = vdupq_n_f64(scale);
    return vcvt_high_f32_f64(vcvt_f32_f64((now - vld1q_f64(each)) * factor), (now - vld1q_f64(each + 2)) * factor);
}

/* For a table look-up, which counts in bytes: the four of each lane's place. */
static inline uint8x16_t bytes_at(uint32x4_t places) {
    return vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x03020100), places, 0x04040404));
}

/* A table of up to eight entries, which a loop keeps in two registers. */
typedef uint8x16x2_t short_table;
static inline short_table open_table(const float *entries) {
    return (short_table){{vreinterpretq_u8_f32(load(entries)), vreinterpretq_u8_f32(load(entries + 4))}};
}

static inline lanes entry(short_table table, lanes index) {
    return vreinterpretq_f32_u8(vqtbl2q_u8(table, bytes_at(vcvtq_u32_f32(index))));
}

/* `index` holds whole numbers below `count`. Eight entries can be read from any table. */
static inline lanes look_up(const float *table, lanes index, uint32_t count) {
    if (count <= 8) return entry(open_table(table), index);
    uint32x4_t places = vcvtq_u32_f32(index);
    return (lanes){table[places[0]], table[places[1]], table[places[2]], table[places[3]]};
}

/* The order that brings the chosen lanes to the front. */
typedef uint8x16_t packing;
static inline packing pack_order(unsigned chosen) {
    static const uint32_t orders[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                           {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return bytes_at(vld1q_u32(orders[chosen]));
}

static inline lanes pack(lanes value, packing order) {
    return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(value), order));
}

static inline unsigned count_bits(unsigned chosen) {
    return (unsigned)__builtin_popcount(chosen);
}

/* Unless it is inlined at once, gcc takes this for a function without effect, and drops the calls. */
HOT void prefetch(const void *address) {
    __builtin_prefetch(address);
}

#endif

/* The kernel's numbers. A `lanes` holds one float for each of LANES particles: eight with AVX2, four with NEON or
 * SIMD128, and otherwise one. The kernel is written once in these terms, with no operation that rounds differently, so
 * all give the same bits. Arithmetic uses C's own operators. */
#ifndef BRIO_PARTICLES_LANES_H
#define BRIO_PARTICLES_LANES_H

#include <brio/base.h>

#include <math.h>

#ifdef __GNUC__
#define HOT static inline __attribute__((always_inline)) /* or the lanes would pass through memory */
#else
#define HOT static inline
#endif

#ifdef BRIO_LANES_AVX2

#include <immintrin.h>

#define LANES 8
typedef __v8sf lanes; /* __m256 without its may_alias, which would make sums of two a different type */
typedef lanes mask;

// clang-format off
static inline lanes all(float value) { return _mm256_set1_ps(value); }
static inline lanes counting(void) { return _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7); }
static inline lanes load(const float *from) { return _mm256_loadu_ps(from); }
static inline void save(float *to, lanes value) { _mm256_storeu_ps(to, value); }
static inline lanes least(lanes a, lanes b) { return _mm256_min_ps(a, b); }
static inline lanes most(lanes a, lanes b) { return _mm256_max_ps(a, b); }
static inline lanes whole(lanes value) { return _mm256_floor_ps(value); }
static inline lanes root(lanes value) { return _mm256_sqrt_ps(value); }
static inline lanes magnitude(lanes value) { return _mm256_andnot_ps(all(-0.0F), value); }
static inline mask below(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
static inline mask at_most(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
static inline mask equal(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
static inline mask unequal(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_NEQ_UQ); }
static inline mask both(mask a, mask b) { return _mm256_and_ps(a, b); }
static inline mask either(mask a, mask b) { return _mm256_or_ps(a, b); }
static inline mask unless(mask a, mask b) { return _mm256_andnot_ps(b, a); }
static inline lanes choose(mask which, lanes yes, lanes no) { return _mm256_blendv_ps(no, yes, which); }
static inline unsigned bits(mask which) { return (unsigned)_mm256_movemask_ps(which); }
// clang-format on

/* `between` 0 and `high`, and between -`high` and `high`, for a value that is not NaN. Floats of one sign are in the
 * order of their bits, and a processor has more units that compare integers. */
static inline lanes up_to(lanes value, float high) {
    return (lanes)_mm256_min_epi32(_mm256_max_epi32((__m256i)value, _mm256_setzero_si256()), (__m256i)all(high));
}

static inline lanes within(lanes value, float high) {
    return (lanes)_mm256_min_epu32(_mm256_min_epi32((__m256i)value, (__m256i)all(high)), (__m256i)all(-high));
}

static inline mask mask_of(unsigned chosen) {
    __m256i each = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_set1_epi32((int)chosen) & each, each));
}

/* (time - each) * scale, in doubles. */
static inline lanes since(const double *each, double time, double scale) {
    __m256d now = _mm256_set1_pd(time), factor = _mm256_set1_pd(scale);
    return _mm256_set_m128(_mm256_cvtpd_ps((now - _mm256_loadu_pd(each + 4)) * factor),
                           _mm256_cvtpd_ps((now - _mm256_loadu_pd(each)) * factor));
}

/* `index` holds whole numbers below `count`. Eight entries can be read from any table. */
static inline lanes look_up(const float *table, lanes index, uint32_t count) {
    __m256i places = _mm256_cvttps_epi32(index);
    return count <= 8 ? _mm256_permutevar8x32_ps(load(table), places) : _mm256_i32gather_ps(table, places, 4);
}

/* A table of up to eight entries, which a loop keeps in a register. */
typedef lanes short_table;
static inline short_table open_table(const float *entries) {
    return load(entries);
}

static inline lanes entry(short_table table, lanes index) {
    return _mm256_permutevar8x32_ps(table, _mm256_cvttps_epi32(index));
}

/* The order that brings the chosen lanes to the front. */
typedef __m256i packing;
static inline packing pack_order(unsigned chosen) {
    static const uint32_t of_four[16] = {0x00, 0x00,   0x01,   0x0100,   0x02,   0x0200,   0x0201,   0x020100,
                                         0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100};
    uint64_t upper = (uint64_t)(of_four[chosen >> 4] + 0x04040404) << 8 * _mm_popcnt_u32(chosen & 15);
    uint64_t order = of_four[chosen & 15] | upper;
    return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)order));
}

static inline lanes pack(lanes value, packing order) {
    return _mm256_permutevar8x32_ps(value, order);
}

/* Unless it is inlined at once, gcc takes this for a function without effect, and drops the calls. */
HOT void prefetch(const void *address) {
    _mm_prefetch(address, _MM_HINT_T0);
}

static inline unsigned count_bits(unsigned chosen) {
    return (unsigned)_mm_popcnt_u32(chosen);
}

#elif defined(BRIO_LANES_NEON)

#include "particles/lanes_neon.h"

#elif defined(BRIO_LANES_SIMD128)

#include "particles/lanes_simd128.h"

#else

#define LANES 1
typedef float lanes;
typedef bool mask;
typedef unsigned packing;
typedef const float *short_table;

// clang-format off
static inline lanes all(float value) { return value; }
static inline lanes counting(void) { return 0; }
static inline lanes load(const float *from) { return *from; }
static inline void save(float *to, lanes value) { *to = value; }
static inline lanes least(lanes a, lanes b) { return a < b ? a : b; }
static inline lanes most(lanes a, lanes b) { return a > b ? a : b; }
static inline lanes whole(lanes value) { return floorf(value); }
static inline lanes root(lanes value) { return sqrtf(value); }
static inline lanes magnitude(lanes value) { return fabsf(value); }
static inline mask below(lanes a, lanes b) { return a < b; }
static inline mask at_most(lanes a, lanes b) { return a <= b; }
static inline mask equal(lanes a, lanes b) { return a == b; }
static inline mask unequal(lanes a, lanes b) { return a != b; }
static inline mask both(mask a, mask b) { return a && b; }
static inline mask either(mask a, mask b) { return a || b; }
static inline mask unless(mask a, mask b) { return a && !b; }
static inline lanes choose(mask which, lanes yes, lanes no) { return which ? yes : no; }
static inline unsigned bits(mask which) { return which; }
static inline lanes up_to(lanes value, float high) { return least(most(value, 0), high); }
static inline lanes within(lanes value, float high) { return least(most(value, -high), high); }
static inline mask mask_of(unsigned chosen) { return chosen; }
static inline lanes since(const double *each, double time, double scale) { return (float)((time - *each) * scale); }
static inline lanes look_up(const float *table, lanes index, uint32_t count) { return (void)count, table[(int)index]; }
static inline short_table open_table(const float *entries) { return entries; }
static inline lanes entry(short_table table, lanes index) { return table[(int)index]; }
static inline packing pack_order(unsigned chosen) { return chosen; }
static inline lanes pack(lanes value, packing order) { return (void)order, value; }
static inline void prefetch(const void *address) { (void)address; }
static inline unsigned count_bits(unsigned chosen) { return chosen; }
// clang-format on

#endif

/* NaN becomes `low`. */
static inline lanes clamp(lanes value, lanes low, lanes high) {
    return least(most(value, low), high);
}

static inline lanes between(lanes value, float low, float high) {
    return clamp(value, all(low), all(high));
}

static inline lanes mix(lanes from, lanes to, lanes fraction) {
    return from + (to - from) * fraction;
}

static inline float lowest(lanes value) {
    float each[LANES], found = HUGE_VALF;
    save(each, value);
    for (int i = 0; i < LANES; i++) found = each[i] < found ? each[i] : found;
    return found;
}

typedef struct pair {
    lanes x, y;
} pair;

static inline pair choose_pair(mask which, pair yes, pair no) {
    return (pair){choose(which, yes.x, no.x), choose(which, yes.y, no.y)};
}

/* from + along * amount */
static inline pair moved(pair from, pair along, lanes amount) {
    return (pair){from.x + along.x * amount, from.y + along.y * amount};
}

static inline pair turned(pair vector, pair unit) {
    return (pair){vector.x * unit.x - vector.y * unit.y, vector.x * unit.y + vector.y * unit.x};
}

static inline lanes length(pair vector) {
    return root(vector.x * vector.x + vector.y * vector.y);
}

#define RADIANS 0.017453292F /* in a degree */

/* (cos, sin), exact at every multiple of 90 degrees. */
static inline pair unit_at(lanes degrees) {
    lanes quarters = whole(degrees * (1.0F / 90) + 0.5F);
    lanes x = between((degrees - quarters * 90.0F) * RADIANS, -1, 1), square = x * x;
    lanes c = 1.0F + square * (-0.5F + square * (1.0F / 24 + square * (-1.0F / 720 + square * (1.0F / 40320))));
    lanes s = x + x * square * (-1.0F / 6 + square * (1.0F / 120 + square * (-1.0F / 5040 + square * (1.0F / 362880))));
    lanes quadrant = quarters - 4.0F * whole(quarters * 0.25F);
#if LANES == 1
    const pair turns[] = {{c, s}, {0.0F - s, c}, {0.0F - c, 0.0F - s}, {0.0F - (0.0F - s), 0.0F - c}};
    return turns[(int)between(quadrant, 0, 3)]; /* a branch on a random angle would be guessed wrongly */
#else
    mask odd = either(equal(quadrant, all(1)), equal(quadrant, all(3))), far = below(all(1), quadrant);
    pair near = {choose(odd, 0.0F - s, c), choose(odd, c, s)};
    return choose_pair(far, (pair){0.0F - near.x, 0.0F - near.y}, near);
#endif
}

/* The angle of a vector in degrees, from -180 to 180; 0 for the zero vector. */
static inline lanes degrees_of(pair vector) {
    lanes run = magnitude(vector.x), rise = magnitude(vector.y);
    lanes slope = least(run, rise) / most(most(run, rise), all(1e-30F));
    mask high = below(all(0.41421356F), slope); /* tan 22.5: measure from 45 degrees, so that the series is short */
    lanes x = choose(high, (slope - 1.0F) / (slope + 1.0F), slope), square = x * x, sum = all(1.0F / 13);
    for (int n = 11; n >= 1; n -= 2) sum = 1.0F / (float)n - square * sum;
    lanes angle = x * sum * (1 / RADIANS) + choose(high, all(45), all(0));
    angle = choose(below(run, rise), 90.0F - angle, angle);
    angle = choose(below(vector.x, all(0)), 180.0F - angle, angle);
    return choose(below(vector.y, all(0)), 0.0F - angle, angle);
}

/* exp(-z) for z from 0 on: the series of a 32nd of it, squared five times. */
static inline lanes decay(lanes z) {
    lanes x = least(z, all(24)) * (-1.0F / 32), less = all(0); /* less is the result minus 1, which keeps its digits */
    for (int n = 10; n >= 1; n--) less = x * (1.0F / (float)n) * (1.0F + less);
    for (int i = 0; i < 5; i++) less = less * (less + 2.0F);
    return 1.0F + less;
}

#endif

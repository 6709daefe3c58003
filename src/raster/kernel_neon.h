/* The NEON kernel's arithmetic: kernel_scalar.c's functions, in its order, for eight pixels of a row at once. The
 * pixels are held as planes, one register for each channel, so a lane is a pixel and nothing is shuffled. */
#ifndef BRIO_RASTER_KERNEL_NEON_H
#define BRIO_RASTER_KERNEL_NEON_H

#include "raster/kernel.h"

#include <arm_neon.h>
#include <string.h>

#define HOT static inline __attribute__((always_inline))
#define EACH_CHANNEL(c) _Pragma("GCC unroll 4") for (int c = 0; (c) < 4; (c)++) // NOLINT: it declares c

enum { GROUP = 8 }; /* pixels */

typedef int16x8x4_t channels;
typedef float32x4_t floats;

/* A float for each pixel of a group. */
typedef struct places {
    floats low, high;
} places;

HOT floats all(float value) {
    return vdupq_n_f32(value);
}

HOT int16x8_t counting(void) {
    return (int16x8_t){0, 1, 2, 3, 4, 5, 6, 7};
}

HOT places places_from(int32_t first) {
    return (places){all((float)first) + (floats){0, 1, 2, 3}, all((float)first) + (floats){4, 5, 6, 7}};
}

/* vminq and vmaxq would treat NaN differently. */
HOT floats lesser(floats a, floats b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

HOT floats clamp_up_to(floats value, float high) {
    return lesser(vbslq_f32(vcgtzq_f32(value), value, all(0)), all(high));
}

HOT int16x8_t join(int32x4_t low, int32x4_t high) {
    return vmovn_high_s32(vmovn_s32(low), high);
}

/* It saturates for -32768 squared alone, and no two factors are both that. */
HOT int16x8_t multiply(int16x8_t a, int16x8_t b) {
    return vqrdmulhq_s16(a, b);
}

HOT channels lerp(channels from, channels to, int16x8_t share) {
    EACH_CHANNEL(c) from.val[c] = vaddq_s16(from.val[c], multiply(vsubq_s16(to.val[c], from.val[c]), share));
    return from;
}

HOT channels fade(channels value, int16x8_t factor) {
    EACH_CHANNEL(c) value.val[c] = multiply(value.val[c], factor);
    return value;
}

HOT floats plane_at(const brio_plane *plane, floats x, floats y) {
    return (all(plane->start) + all(plane->per_x) * x) + all(plane->per_y) * y;
}

/* Coverage */

HOT int32x4_t band_half(const brio_band *band, floats x, floats y) {
    floats t = all(band->per_x) * x + all(band->per_y) * y;
    return vcvtq_s32_f32(clamp_up_to(lesser(all(band->rise) + t, all(band->fall) - t), band->peak));
}

HOT int16x8_t band_coverage(const brio_band *band, places x, places y) {
    return join(band_half(band, x.low, y.low), band_half(band, x.high, y.high));
}

HOT int32x4_t ellipse_half(const brio_ellipse *ellipse, floats x, floats y) {
    floats p_offset = plane_at(&ellipse->p.offset, x, y), q_offset = plane_at(&ellipse->q.offset, x, y);
    floats p_anchor = all(ellipse->p.anchor), q_anchor = all(ellipse->q.anchor);
    floats p = p_anchor + p_offset, q = q_anchor + q_offset;
    floats p_squared = p * p + all(BRIO_ELLIPSE_EPSILON), q_squared = q * q;
    floats radius = vsqrtq_f32(p_squared + q_squared), inside = (all(1) - radius) * all(ellipse->per_ramp);
    if (ellipse->per_ramp == 0) {
        floats depth = (all(ellipse->depth) - p_offset * (p_anchor + p)) - q_offset * (q_anchor + q);
        floats ramp = vsqrtq_f32(all(ellipse->p.ramp_squared) * p_squared + all(ellipse->q.ramp_squared) * q_squared);
        inside = (depth * radius) / ((all(1) + radius) * ramp);
    }
    return vcvtq_s32_f32(clamp_up_to(inside + all(0.5f), 1) * all(BRIO_COVERED));
}

HOT int16x8_t ellipse_coverage(const brio_ellipse *ellipse, places x, places y) {
    return join(ellipse_half(ellipse, x.low, y.low), ellipse_half(ellipse, x.high, y.high));
}

/* Zero in all but the first `count` lanes, so that the pixels past a row's end are written back as they were. */
HOT int16x8_t first_lanes(int16x8_t coverage, int32_t count) {
    return vandq_s16(coverage, vreinterpretq_s16_u16(vcltq_s16(counting(), vdupq_n_s16((int16_t)count))));
}

/* Sampling */

/* The two texels that each position lies between, and the second's share. An image's side fits 16 bits. */
typedef struct taps {
    int16x8_t first, second, share;
} taps;

HOT int32x4_t position_half(const brio_texture_axis *axis, floats x, floats y) {
    floats position = plane_at(&axis->position, x, y);
    if (axis->per_period != 0) position -= vrndmq_f32(position * all(axis->per_period)) * all(axis->limit);
    return vcvtq_s32_f32(clamp_up_to(position, axis->limit));
}

HOT taps locate(const brio_texture_axis *axis, int32_t fraction_mask, places x, places y) {
    int32x4_t low = position_half(axis, x.low, y.low), high = position_half(axis, x.high, y.high);
    int16x8_t first = vshrn_high_n_s32(vshrn_n_s32(low, BRIO_TEXEL_BITS), high, BRIO_TEXEL_BITS);
    int16x8_t last = vdupq_n_s16((int16_t)axis->last), zero = vdupq_n_s16(0);
    first = vbslq_s16(vcgtq_s16(first, last), zero, first);
    int16x8_t beyond = axis->per_period != 0 ? zero : last;
    return (taps){first, vbslq_s16(vceqq_s16(first, last), beyond, vaddq_s16(first, vdupq_n_s16(1))),
                  vandq_s16(join(low, high), vdupq_n_s16((int16_t)fraction_mask))};
}

/* The texel of each lane's column and row. */
HOT uint8x8x4_t gather(const brio_texture *texture, int16x8_t columns, int16x8_t rows) {
    int32_t offsets[GROUP];
    vst1q_s32(offsets, vmlaq_n_s32(vmovl_s16(vget_low_s16(columns)), vmovl_s16(vget_low_s16(rows)), texture->stride));
    vst1q_s32(offsets + 4, vmlaq_n_s32(vmovl_high_s16(columns), vmovl_high_s16(rows), texture->stride));
    uint8_t texels[GROUP * 4];
    _Pragma("GCC unroll 8") for (int i = 0; i < GROUP; i++)
        memcpy(texels + i * 4, texture->texels + (ptrdiff_t)offsets[i] * 4, 4);
    return vld4_u8(texels);
}

/* The horizontal half of the filter, negated. */
HOT channels weigh(uint8x8x4_t left, uint8x8x4_t right, int16x8_t share) {
    uint8x8_t right_weight = vshrn_n_u16(vreinterpretq_u16_s16(share), 8);
    uint8x8_t left_weight = vsub_u8(vdup_n_u8(128), right_weight);
    channels row;
    EACH_CHANNEL(c) {
        uint16x8_t sum = vmlal_u8(vmull_u8(left.val[c], left_weight), right.val[c], right_weight);
        row.val[c] = vnegq_s16(vreinterpretq_s16_u16(sum));
    }
    return row;
}

HOT channels sample_rows(const brio_texture *texture, taps u, int16x8_t rows) {
    return weigh(gather(texture, u.first, rows), gather(texture, u.second, rows), u.share);
}

HOT channels white_sample(void) {
    int16x8_t white = vdupq_n_s16(-BRIO_WHITE);
    return (channels){{white, white, white, white}};
}

/* Blending */

HOT int16x8_t scale_by(int16x8_t value, int16x8_t channel) {
    return multiply(vsraq_n_s16(value, value, 8), channel);
}

HOT int16x8_t uncovered(int16x8_t value, int16x8_t cover) {
    return vsubq_s16(value, scale_by(value, cover));
}

/* A sum that saturates is above BRIO_WHITE either way. */
HOT int16x8_t blend_channel(brio_blend blend, int16x8_t source, int16x8_t source_alpha, int16x8_t under,
                            int16x8_t under_alpha) {
    switch (blend) {
    case BRIO_BLEND_NORMAL: return vqaddq_s16(source, uncovered(under, source_alpha));
    case BRIO_BLEND_ADD: return vqaddq_s16(source, under);
    case BRIO_BLEND_SCREEN: return vqaddq_s16(source, uncovered(under, source));
    default:
        return vqaddq_s16(vqaddq_s16(uncovered(source, under_alpha), uncovered(under, source_alpha)),
                          scale_by(source, under));
    }
}

HOT void blend_as(brio_blend blend, int16_t *pixels, channels source) {
    channels under = vld4q_s16(pixels), blended;
    EACH_CHANNEL(c) {
        blended.val[c] = vminq_s16(blend_channel(blend, source.val[c], source.val[3], under.val[c], under.val[3]),
                                   vdupq_n_s16(BRIO_WHITE));
    }
    vst4q_s16(pixels, blended);
}

/* One branch for the group, and not one for each channel. */
HOT void draw_group(brio_blend blend, int16_t *pixels, channels sample, channels tint) {
    EACH_CHANNEL(c) sample.val[c] = multiply(sample.val[c], tint.val[c]);
    switch (blend) {
    case BRIO_BLEND_NORMAL: blend_as(BRIO_BLEND_NORMAL, pixels, sample); break;
    case BRIO_BLEND_ADD: blend_as(BRIO_BLEND_ADD, pixels, sample); break;
    case BRIO_BLEND_SCREEN: blend_as(BRIO_BLEND_SCREEN, pixels, sample); break;
    default: blend_as(BRIO_BLEND_MULTIPLY, pixels, sample);
    }
}

#endif

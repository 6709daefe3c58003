/* The kernel that every CPU can run, and the specification of the others: one pixel at a time, in the number format
 * that kernel.h describes. The order of the operations, and each rounding, is part of that specification. */
#include "raster/kernel.h"

#include "raster/edges.h"

#include <math.h>
#include <string.h>

typedef struct channels {
    int32_t value[4];
} channels;

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float clamp_up_to(float value, float high) {
    return lesser(value > 0 ? value : 0, high);
}

static inline int32_t at_most(int32_t value, int32_t high) {
    return value < high ? value : high;
}

static inline int32_t multiply(int32_t a, int32_t b) {
    return (a * b + 0x4000) >> 15;
}

static inline int32_t lerp(int32_t from, int32_t to, int32_t share) {
    return from + multiply(to - from, share);
}

static inline float plane_at(const brio_plane *plane, float x, float y) {
    return (plane->start + plane->per_x * x) + plane->per_y * y;
}

/* Coverage */

static inline int32_t band_coverage(const brio_band *band, float x, float y) {
    float t = band->per_x * x + band->per_y * y;
    return (int32_t)clamp_up_to(lesser(band->rise + t, band->fall - t), band->peak);
}

/* A ramp in the distance to the rim, which to first order is (1 - r) over the gradient of r. */
static inline int32_t ellipse_coverage(const brio_ellipse *ellipse, float x, float y) {
    float p_offset = plane_at(&ellipse->p.offset, x, y), q_offset = plane_at(&ellipse->q.offset, x, y);
    float p = ellipse->p.anchor + p_offset, q = ellipse->q.anchor + q_offset;
    float p_squared = p * p + BRIO_ELLIPSE_EPSILON, q_squared = q * q;
    float radius = sqrtf(p_squared + q_squared), inside = (1 - radius) * ellipse->per_ramp;
    if (ellipse->per_ramp == 0) {
        float depth = (ellipse->depth - p_offset * (ellipse->p.anchor + p)) - q_offset * (ellipse->q.anchor + q);
        float ramp = sqrtf(ellipse->p.ramp_squared * p_squared + ellipse->q.ramp_squared * q_squared);
        inside = (depth * radius) / ((1 + radius) * ramp);
    }
    return (int32_t)(clamp_up_to(inside + 0.5f, 1) * BRIO_COVERED);
}

/* The tint, faded by the coverage. An upright box takes its two bands in turn, so that a vector kernel can apply the
 * first once for a whole column. */
static inline channels covered_tint(const brio_block *block, float x, float y) {
    int32_t across = band_coverage(&block->across, x, y), down = band_coverage(&block->down, x, y);
    channels tint;
    if (!block->spans) {
        for (int c = 0; c < 4; c++) tint.value[c] = multiply(multiply(block->tint[c], across), down);
        return tint;
    }
    int32_t coverage = multiply(across, down);
    if (block->ellipse) coverage = multiply(coverage, ellipse_coverage(block->ellipse, x, y));
    for (int c = 0; c < 4; c++) tint.value[c] = multiply(block->tint[c], coverage);
    return tint;
}

/* Sampling */

/* The two texels that a position lies between, and the second's share. */
typedef struct taps {
    int32_t first, second, share;
} taps;

static inline taps locate(const brio_texture_axis *axis, int32_t fraction_mask, float x, float y) {
    bool repeats = axis->per_period != 0;
    float position = plane_at(&axis->position, x, y);
    if (repeats) position -= floorf(position * axis->per_period) * axis->limit;
    int32_t fixed = (int32_t)clamp_up_to(position, axis->limit);
    int32_t first = fixed >> BRIO_TEXEL_BITS;
    if (first > axis->last) first = 0; /* rounding can leave a position at exactly one period */
    int32_t beyond = repeats ? 0 : axis->last;
    return (taps){first, first == axis->last ? beyond : first + 1, fixed & fraction_mask};
}

/* Bilinear, with 7-bit weights along the rows and 15-bit weights between them. */
static inline channels sample_texture(const brio_texture *texture, float x, float y) {
    taps u = locate(&texture->u, texture->fraction_mask, x, y), v = locate(&texture->v, texture->fraction_mask, x, y);
    const uint8_t *upper = texture->texels + (ptrdiff_t)v.first * texture->stride * 4;
    const uint8_t *lower = texture->texels + (ptrdiff_t)v.second * texture->stride * 4;
    int32_t right_weight = -(u.share >> 8), left_weight = -128 - right_weight;
    channels sample;
    for (int c = 0; c < 4; c++) {
        int32_t above = upper[u.first * 4 + c] * left_weight + upper[u.second * 4 + c] * right_weight;
        int32_t below = lower[u.first * 4 + c] * left_weight + lower[u.second * 4 + c] * right_weight;
        sample.value[c] = lerp(above, below, v.share);
    }
    return sample;
}

static inline channels sample_block(const brio_block *block, float x, float y) {
    if (block->texture_count == 0) return (channels){{-BRIO_WHITE, -BRIO_WHITE, -BRIO_WHITE, -BRIO_WHITE}};
    channels sample = sample_texture(&block->textures[0], x, y);
    if (block->texture_count == 1) return sample;
    channels coarse = sample_texture(&block->textures[1], x, y);
    for (int c = 0; c < 4; c++) sample.value[c] = lerp(sample.value[c], coarse.value[c], block->texture_mix);
    return sample;
}

/* Blending */

/* `value` times a channel in which BRIO_WHITE is 1. That is 1/256 short of 1 in Q15, which `value` makes up for. */
static inline int32_t scale_by(int32_t value, int32_t channel) {
    return multiply(value + (value >> 8), channel);
}

/* A source of zero leaves the pixel as it is in every mode, which lets a vector kernel run past the end of a span. */
static inline int32_t blend_channel(brio_blend blend, int32_t source, int32_t source_alpha, int32_t under,
                                    int32_t under_alpha) {
    switch (blend) {
    case BRIO_BLEND_NORMAL: return source + (under - scale_by(under, source_alpha));
    case BRIO_BLEND_ADD: return source + under; /* the tint's alpha is zero */
    case BRIO_BLEND_SCREEN: return source + (under - scale_by(under, source));
    default:
        return (source - scale_by(source, under_alpha)) + (under - scale_by(under, source_alpha)) +
               scale_by(source, under);
    }
}

static inline void draw_pixel(const brio_block *block, int16_t *pixel, float x, float y) {
    channels tint = covered_tint(block, x, y), source = sample_block(block, x, y);
    for (int c = 0; c < 4; c++) source.value[c] = multiply(source.value[c], tint.value[c]);
    int32_t under_alpha = pixel[3];
    for (int c = 0; c < 4; c++) {
        int32_t blended = blend_channel(block->blend, source.value[c], source.value[3], pixel[c], under_alpha);
        pixel[c] = (int16_t)at_most(blended, BRIO_WHITE);
    }
}

static void draw(const brio_block *block) {
    for (int32_t y = 0; y < block->height; y++) {
        brio_span span = block->spans ? block->spans[y] : (brio_span){0, (int16_t)block->width};
        int16_t *row = block->pixels + y * BRIO_TILE_STRIDE;
        for (int32_t x = span.begin; x < span.end; x++) draw_pixel(block, row + x * 4, (float)x, (float)y);
    }
}

static void find_spans(const brio_crossings *edges, int count, brio_pixel_box area, brio_span *spans) {
    for (int32_t row = area.top; row < area.bottom; row++, spans++) {
        double left = -HUGE_VAL, right = HUGE_VAL;
        for (int i = 0; i < count; i++) {
            double shift = edges[i].slope * (row + 0.5);
            left = brio_max(left, edges[i].left + shift);
            right = brio_min(right, edges[i].right + shift);
        }
        spans->begin = (int16_t)(brio_first_pixel(left, area.left, area.right) - area.left);
        spans->end = (int16_t)(brio_first_pixel(right, area.left, area.right) - area.left);
    }
}

/* Into and out of a tile */

static void fill(int16_t *pixels, int32_t count, const int16_t color[4]) {
    for (int32_t x = 0; x < count; x++) memcpy(pixels + x * 4, color, 4 * sizeof *color);
}

static inline uint8_t narrow(int32_t channel) {
    return (uint8_t)((channel + 64) >> 7);
}

static inline void store_straight(uint8_t *out, const int16_t *pixel) {
    int32_t alpha = pixel[3];
    for (int c = 0; c < 3; c++) alpha = pixel[c] > alpha ? pixel[c] : alpha;
    out[3] = narrow(alpha);
    if (out[3] == 0 || out[3] == 255) {
        for (int c = 0; c < 3; c++) out[c] = narrow(pixel[c]);
        return;
    }
    float gain = 255 / (float)alpha;
    for (int c = 0; c < 3; c++) out[c] = (uint8_t)((float)pixel[c] * gain + 0.5f);
}

static void store(uint8_t *out, const int16_t *pixels, int32_t count, bool straight) {
    if (straight) {
        for (int32_t x = 0; x < count; x++) store_straight(out + x * 4, pixels + x * 4);
    } else {
        for (int32_t i = 0; i < count * 4; i++) out[i] = narrow(pixels[i]);
    }
}

brio_kernel brio_kernel_scalar(void) {
    return (brio_kernel){"scalar", fill, draw, store, find_spans, .is_scalar = true};
}

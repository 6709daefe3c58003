/* Reading a sampler at a point for each lane. Samples are negated, as in kernel.h. */
#ifndef BRIO_RASTER_PAINTS_SAMPLE_LANES_H
#define BRIO_RASTER_PAINTS_SAMPLE_LANES_H

#include "raster/paints/floats.h"
#include "raster/paints/sampler.h"

/* The two texels that a position lies between, and the second's share. */
typedef struct lane_taps {
    words first, second, share;
} lane_taps;

BRIO_LANES_INLINE pixel_run gather_texels(const uint8_t *texels, words index) {
    words found;
    for (int i = 0; i < BRIO_WORD_LANES; i++) {
        int32_t texel;
        memcpy(&texel, texels + (ptrdiff_t)index[i] * 4, sizeof texel);
        found[i] = texel;
    }
#ifdef BRIO_LANES_AVX2
    const __m256i zero = _mm256_setzero_si256();
    const pixel_run wide = {(shorts)_mm256_unpacklo_epi8((__m256i)found, zero),
                            (shorts)_mm256_unpackhi_epi8((__m256i)found, zero)};
#else
    typedef uint8_t bytes BRIO_VECTOR;
    const bytes all = (bytes)found, zero = {0};
    const pixel_run wide = {
        (shorts)__builtin_shufflevector(all, zero, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
        (shorts)__builtin_shufflevector(all, zero, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)};
#endif
    return (pixel_run){wide.left * -128, wide.right * -128};
}

BRIO_LANES_INLINE pixel_run lerp_runs(pixel_run from, pixel_run to, pixel_run share) {
    return (pixel_run){from.left + multiply_q15(to.left - from.left, share.left),
                       from.right + multiply_q15(to.right - from.right, share.right)};
}

BRIO_LANES_INLINE lane_taps locate_taps(const brio_sampler *sampler, const brio_sampled_level *level, int axis,
                                        floats at) {
    const int32_t count = level->count[axis];
    const bool repeats = sampler->extend[axis] == BRIO_EXTEND_REPEAT;
    if (sampler->extend[axis] == BRIO_EXTEND_REFLECT) at = zigzag_of(at / sampler->size[axis]) * sampler->size[axis];
    at = at * level->scale[axis] + level->shift[axis];
    if (repeats) {
        at = held_between(at, -BRIO_FAR, BRIO_FAR);
        at -= floor_of(at * (1 / (float)count)) * (float)count;
    }
    const words fixed = words_of(held_between(at, 0, (float)(repeats ? count : count - 1)) * BRIO_TEXEL);
    words first = fixed >> BRIO_TEXEL_BITS;
    first &= first < count; /* rounding can leave a position at exactly one period */
    const words inside = first + 1 < count;
    return (lane_taps){first, repeats ? (first + 1) & inside : first - inside, fixed & (BRIO_TEXEL - 1)};
}

BRIO_LANES_INLINE const brio_sampled_level *level_of(const brio_sampler *sampler, const brio_tap *tap) {
    return &sampler->levels[tap->level != sampler->taps[0].level];
}

BRIO_LANES_INLINE pixel_run sample_tap(const brio_sampler *sampler, const brio_tap *tap, floats u, floats v) {
    const brio_sampled_level *level = level_of(sampler, tap);
    const lane_taps across = locate_taps(sampler, level, 0, u + tap->offsets[0] / level->scale[0]);
    const lane_taps down = locate_taps(sampler, level, 1, v + tap->offsets[1] / level->scale[1]);
    const words upper = down.first * level->stride, lower = down.second * level->stride;
    const pixel_run corner = gather_texels(level->texels, upper + across.first), share = spread_lanes(across.share);
    if (sampler->nearest || !any_lane((across.share | down.share) != 0)) return corner;
    return lerp_runs(lerp_runs(corner, gather_texels(level->texels, upper + across.second), share),
                     lerp_runs(gather_texels(level->texels, lower + across.first),
                               gather_texels(level->texels, lower + across.second), share),
                     spread_lanes(down.share));
}

BRIO_LANES_INLINE floats image_coverage(const brio_sampler *sampler, int axis, floats at) {
    if (sampler->extend[axis] != BRIO_EXTEND_NONE) return every_float(1);
    const float pixels = sampler->pixels[axis], whole = sampler->size[axis] * pixels;
    return held_between(lesser_of(at, sampler->size[axis] - at) * pixels + 0.5f, 0, whole < 1 ? whole : 1);
}

BRIO_LANES_INLINE pixel_run fade_at_edges(const brio_sampler *sampler, pixel_run sample, floats u, floats v) {
    if (sampler->extend[0] != BRIO_EXTEND_NONE && sampler->extend[1] != BRIO_EXTEND_NONE) return sample;
    return fade_samples(sample, image_coverage(sampler, 0, u) * image_coverage(sampler, 1, v));
}

BRIO_LANES_INLINE pixel_run sample_image(const brio_sampler *sampler, floats u, floats v) {
    pixel_run sample = sample_tap(sampler, &sampler->taps[0], u, v);
    float weight = sampler->taps[0].weight;
    for (const brio_tap *tap = sampler->taps + 1; tap < sampler->taps + sampler->tap_count; tap++) {
        weight += tap->weight;
        const shorts share = all_shorts((int16_t)(tap->weight / weight * INT16_MAX));
        sample = lerp_runs(sample, sample_tap(sampler, tap, u, v), (pixel_run){share, share});
    }
    return fade_at_edges(sampler, sample, u, v);
}

/* Where u depends only on the column and v only on the row, several rows share their work. */

enum { BRIO_SAMPLED_ROWS = 8 }; /* a multiple of every vector's lanes */

typedef struct sampled_rows {
    int32_t count;
    float v[BRIO_SAMPLED_ROWS];
    struct {
        int32_t first[BRIO_SAMPLED_ROWS], second[BRIO_SAMPLED_ROWS], share[BRIO_SAMPLED_ROWS];
    } taps[BRIO_MAX_TAPS];
} sampled_rows;

/* Sets the taps, from v. */
BRIO_LANES_INLINE void locate_rows(const brio_sampler *sampler, sampled_rows *rows) {
    for (int32_t i = 0; i < sampler->tap_count; i++) {
        const brio_tap *tap = &sampler->taps[i];
        const brio_sampled_level *level = level_of(sampler, tap);
        for (int32_t row = 0; row < BRIO_SAMPLED_ROWS; row += BRIO_WORD_LANES) {
            floats v;
            memcpy(&v, rows->v + row, sizeof v);
            lane_taps down = locate_taps(sampler, level, 1, v + tap->offsets[1] / level->scale[1]);
            if (sampler->nearest) down.share = (words){0};
            memcpy(rows->taps[i].first + row, &down.first, sizeof(words));
            memcpy(rows->taps[i].second + row, &down.second, sizeof(words));
            memcpy(rows->taps[i].share + row, &down.share, sizeof(words));
        }
    }
}

BRIO_LANES_INLINE shorts load_texels(const uint8_t *texels) {
#ifdef BRIO_LANES_AVX2
    return (shorts)_mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)texels)) * -128;
#else
    uint8_t __attribute__((vector_size(BRIO_SHORT_LANES))) bytes;
    memcpy(&bytes, texels, sizeof bytes);
    return __builtin_convertvector(bytes, shorts) * -128;
#endif
}

/* How one tap reads any row of texels. */
typedef struct sampled_columns {
    lane_taps taps;
    pixel_run share;
    bool between;     /* the second texels count */
    bool consecutive; /* each lane's texels follow those of the column before */
} sampled_columns;

BRIO_LANES_INLINE pixel_run read_texels(const uint8_t *row, words index, bool consecutive) {
    if (!consecutive) return gather_texels(row, index);
    row += (ptrdiff_t)index[0] * 4;
    return (pixel_run){load_texels(row), load_texels(row + BRIO_SHORT_LANES)};
}

BRIO_LANES_INLINE pixel_run read_row(const brio_sampled_level *level, const sampled_columns *columns, int32_t row) {
    const uint8_t *texels = level->texels + (ptrdiff_t)row * level->stride * 4;
    const pixel_run first = read_texels(texels, columns->taps.first, columns->consecutive);
    if (!columns->between) return first;
    return lerp_runs(first, read_texels(texels, columns->taps.second, columns->consecutive), columns->share);
}

BRIO_LANES_INLINE sampled_columns locate_columns(const brio_sampler *sampler, const brio_tap *tap, floats u) {
    const brio_sampled_level *level = level_of(sampler, tap);
    const lane_taps taps = locate_taps(sampler, level, 0, u + tap->offsets[0] / level->scale[0]);
    const words expected = taps.first[0] + words_of(BRIO_LANE_COLUMNS);
    return (sampled_columns){taps, spread_lanes(taps.share), !sampler->nearest && any_lane(taps.share != 0),
                             !any_lane((taps.first != expected) | (taps.second != expected + 1))};
}

/* What sample_image gives for each of the rows. */
BRIO_LANES_INLINE void sample_rows(const brio_sampler *sampler, floats u, const sampled_rows *rows, pixel_run *out) {
    float weight = 0;
    for (int32_t i = 0; i < sampler->tap_count; i++) {
        const brio_tap *tap = &sampler->taps[i];
        const brio_sampled_level *level = level_of(sampler, tap);
        const sampled_columns columns = locate_columns(sampler, tap, u);
        weight += tap->weight;
        const shorts share = all_shorts((int16_t)(i > 0 ? tap->weight / weight * INT16_MAX : 0));
        pixel_run upper = {{0}}, lower = {{0}};
        for (int32_t row = 0, upper_row = -1, lower_row = -1; row < rows->count; row++) {
            const int32_t first = rows->taps[i].first[row], second = rows->taps[i].second[row];
            if (first != upper_row) upper = first == lower_row ? lower : read_row(level, &columns, first);
            upper_row = first;
            pixel_run sample = upper;
            if (rows->taps[i].share[row] != 0) {
                if (second != lower_row) lower = read_row(level, &columns, second);
                lower_row = second;
                const shorts down = all_shorts((int16_t)rows->taps[i].share[row]);
                sample = lerp_runs(upper, lower, (pixel_run){down, down});
            }
            out[row] = i > 0 ? lerp_runs(out[row], sample, (pixel_run){share, share}) : sample;
        }
    }
    for (int32_t row = 0; row < rows->count; row++)
        out[row] = fade_at_edges(sampler, out[row], u, every_float(rows->v[row]));
}

#endif

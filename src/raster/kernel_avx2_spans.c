/* Turned or sheared boxes, and ellipses.
 *
 * Their rows all differ in length, and a loop over each would end in a mispredicted branch. So the spans are first cut
 * into one flat list of cells, which then goes through two passes. The first takes two cells at a time, one pixel to a
 * lane, and leaves their coverage and their texels' places in arrays, from which the second fetches and blends. */
#include "raster/kernel_avx2.h"

#include <math.h>
#include <string.h>

enum {
    BATCH_CELLS = 128, /* the passes run once there are this many, while their arrays still fit the first cache */
    MAX_CELLS = BATCH_CELLS + BRIO_TILE_WIDTH / BRIO_CELL + 16,
    MAX_PIXELS = MAX_CELLS * BRIO_CELL
};
_Static_assert(BRIO_TILE_WIDTH <= 256 && BRIO_TILE_HEIGHT <= 256, "a cell's x and y are one byte each");
_Static_assert(BRIO_TILE_STRIDE / 4 * BRIO_TILE_HEIGHT <= UINT16_MAX, "a cell's offset is two bytes");

typedef struct cell {
    uint8_t x, y;
    int16_t remaining; /* pixels from x to the span's end */
} cell;

/* Where each pixel reads a texture that does not repeat. Its right and lower neighbours are next in memory: at the
 * region's last column or row they are foreign, but have no weight. */
typedef struct pixel_taps {
    _Alignas(32) uint32_t index[MAX_PIXELS];
    uint32_t weights[MAX_PIXELS]; /* row_weights, and above them the lower row's share */
} pixel_taps;

typedef struct batch {
    _Alignas(32) int32_t coverage[MAX_PIXELS];
    pixel_taps textures[2];
    cell cells[MAX_CELLS];
    uint16_t offsets[MAX_CELLS]; /* of each cell from the block's first pixel, in pixels */
    int32_t count;               /* of cells */
} batch;

typedef enum sampling { SOLID, ONE_LEVEL, TWO_LEVELS, REPEATING } sampling;

/* Writes 16 cells at a time, whatever the span needs: the next span overwrites the rest. */
BRIO_INLINE int32_t cut_span(cell *cells, uint16_t *offsets, brio_span span, int32_t y) {
    const int32_t step = BRIO_CELL - (BRIO_CELL << 16);
    int32_t length = span.end > span.begin ? span.end - span.begin : 0;
    int32_t count = (int32_t)(((uint32_t)length + BRIO_CELL - 1) / BRIO_CELL);
    __m256i next =
        _mm256_add_epi32(_mm256_set1_epi32(span.begin | y << 8 | length << 16),
                         _mm256_setr_epi32(0, step, 2 * step, 3 * step, 4 * step, 5 * step, 6 * step, 7 * step));
    __m256i offset = _mm256_add_epi16(_mm256_set1_epi16((int16_t)(y * (BRIO_TILE_STRIDE / 4) + span.begin)),
                                      _mm256_setr_epi16(0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60));
    int32_t i = 0;
    do {
        save(&offsets[i], offset);
        offset = _mm256_add_epi16(offset, _mm256_set1_epi16(16 * BRIO_CELL));
        save(&cells[i], next);
        save(&cells[i + 8], _mm256_add_epi32(next, _mm256_set1_epi32(8 * step)));
        next = _mm256_add_epi32(next, _mm256_set1_epi32(16 * step));
        i += 16;
    } while (i < count);
    return count;
}

/* Coverage */

/* Whether the band covers the whole block, with a margin for rounding. */
BRIO_INLINE bool is_full(const brio_band *band, const brio_block *block) {
    float reach =
        fabsf(band->per_x) * (float)block->width + fabsf(band->per_y) * (float)block->height + 2 * BRIO_COVERED;
    return band->peak == BRIO_COVERED && band->rise > reach && band->fall > reach;
}

/* The pixels of two cells, one to a lane. */
typedef struct cell_pair {
    __m256 x, y;
    __m256i inside; /* their spans */
} cell_pair;

/* One of the four bytes of each pixel's cell, or a run of them, as a number. */
BRIO_INLINE __m256i cell_field(__m256i cells, int first_byte, int byte_count) {
    int picks = byte_count == 1 ? first_byte | ~0xFF : first_byte | (first_byte + 1) << 8 | ~0xFFFF;
    int next = picks + (byte_count == 1 ? 0x04 : 0x0404);
    return _mm256_shuffle_epi8(cells, _mm256_setr_epi32(picks, picks, picks, picks, next, next, next, next));
}

BRIO_INLINE cell_pair unpack_cells(const cell *first) {
    const __m256i lane = _mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3), cells = repeat_pair(first);
    return (cell_pair){_mm256_cvtepi32_ps(_mm256_add_epi32(cell_field(cells, 0, 1), lane)),
                       _mm256_cvtepi32_ps(cell_field(cells, 1, 1)), _mm256_cmpgt_epi32(cell_field(cells, 2, 2), lane)};
}

BRIO_INLINE __m256i box_coverage(const brio_band *across, const brio_band *down, __m256 x, __m256 y) {
    return multiply(band_coverage(across, across->per_x * x + across->per_y * y),
                    band_coverage(down, down->per_x * x + down->per_y * y));
}

BRIO_INLINE __m256i ellipse_coverage(const brio_ellipse *ellipse, __m256 x, __m256 y) {
    __m256 p_offset = plane_at(&ellipse->p.offset, x, y), q_offset = plane_at(&ellipse->q.offset, x, y);
    __m256 p = ellipse->p.anchor + p_offset, q = ellipse->q.anchor + q_offset;
    __m256 p_squared = p * p + BRIO_ELLIPSE_EPSILON, q_squared = q * q;
    __m256 radius = _mm256_sqrt_ps(p_squared + q_squared), inside = (1 - radius) * ellipse->per_ramp;
    if (ellipse->per_ramp == 0) {
        __m256 depth = (ellipse->depth - p_offset * (ellipse->p.anchor + p)) - q_offset * (ellipse->q.anchor + q);
        __m256 ramp = _mm256_sqrt_ps(ellipse->p.ramp_squared * p_squared + ellipse->q.ramp_squared * q_squared);
        inside = (depth * radius) / ((1 + radius) * ramp);
    }
    return _mm256_cvttps_epi32(clamp_up_to(inside + 0.5f, 1) * (float)BRIO_COVERED);
}

/* Sampling */

BRIO_INLINE void locate_pixels(brio_texture texture, cell_pair pair, pixel_taps *out, int32_t first) {
    texture.u.per_period = texture.v.per_period = 0; /* they are, but this lets the compiler drop the wrapping */
    taps u = locate(&texture.u, texture.fraction_mask, plane_at(&texture.u.position, pair.x, pair.y));
    taps v = locate(&texture.v, texture.fraction_mask, plane_at(&texture.v.position, pair.x, pair.y));
    /* Rows and strides fit 15 bits, so the cheap 16-bit multiplication serves. */
    save(&out->index[first], _mm256_add_epi32(_mm256_madd_epi16(v.first, _mm256_set1_epi32(texture.stride)), u.first));
    save(&out->weights[first], _mm256_or_si256(row_weights(u.share), _mm256_slli_epi32(v.share, 16)));
}

/* The first pass. It works on copies, which its stores cannot be taken to change. */
BRIO_INLINE void prepare_cells(const brio_block *block, batch *work, sampling kind, bool has_ramps) {
    const brio_band across = block->across, down = block->down;
    const bool is_ellipse = kind == SOLID && block->ellipse, located = kind == ONE_LEVEL || kind == TWO_LEVELS;
    const brio_ellipse ellipse = is_ellipse ? *block->ellipse : (brio_ellipse){0};
    const brio_texture fine = located ? block->textures[0] : (brio_texture){0};
    const brio_texture coarse = kind == TWO_LEVELS ? block->textures[1] : (brio_texture){0};
    const __m256i covered = multiply(_mm256_set1_epi32(BRIO_COVERED), _mm256_set1_epi32(BRIO_COVERED));
    for (int32_t i = 0, end = work->count; i <= end; i += 2) {
        cell_pair pair = unpack_cells(&work->cells[i]);
        __m256i coverage = has_ramps ? box_coverage(&across, &down, pair.x, pair.y) : covered;
        if (is_ellipse) coverage = multiply(coverage, ellipse_coverage(&ellipse, pair.x, pair.y));
        if (located) locate_pixels(fine, pair, &work->textures[0], i * BRIO_CELL);
        if (kind == TWO_LEVELS) locate_pixels(coarse, pair, &work->textures[1], i * BRIO_CELL);
        save(&work->coverage[i * BRIO_CELL], _mm256_and_si256(coverage, pair.inside));
    }
}

/* Plain loads, because a gather is slower. Each takes two texels more than it needs. */
BRIO_INLINE __m256i fetch_pairs(const uint8_t *texels, const size_t index[BRIO_CELL]) {
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): locate_pixels stored the indices */
    const void *from[BRIO_CELL] = {texels + index[0] * 4, texels + index[1] * 4, texels + index[2] * 4,
                                   texels + index[3] * 4};
    return _mm256_unpacklo_epi64(_mm256_loadu2_m128i(from[2], from[0]), _mm256_loadu2_m128i(from[3], from[1]));
}

/* The low (`half` 0) or high (2) 16 bits of four 32-bit values, each copied to all the channels of one pixel. */
BRIO_INLINE __m256i spread(const void *values, char half) {
    const __m256i low_halves =
        _mm256_setr_epi64x(0x0100010001000100, 0x0504050405040504, 0x0908090809080908, 0x0D0C0D0C0D0C0D0C);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(values)),
                               _mm256_add_epi8(low_halves, _mm256_set1_epi8(half)));
}

/* Where a texture's first two rows start. */
typedef struct row_pair {
    const uint8_t *upper, *lower;
} row_pair;

BRIO_INLINE row_pair first_rows(const brio_texture *texture) {
    return (row_pair){texture->texels, texture->texels + texture->stride * 4};
}

BRIO_INLINE __m256i sample_located(row_pair rows, const pixel_taps *located, size_t first) {
    const uint32_t *from = &located->index[first];
    const size_t index[BRIO_CELL] = {from[0], from[1], from[2], from[3]};
    __m256i weights = spread(&located->weights[first], 0), share = spread(&located->weights[first], 2);
    return lerp(filter_pairs(fetch_pairs(rows.upper, index), weights),
                filter_pairs(fetch_pairs(rows.lower, index), weights), share);
}

/* Where a texture repeats, a texel's neighbours may be anywhere. */
BRIO_INLINE __m256i sample_anywhere(const brio_texture *texture, cell place) {
    __m256 x = cell_columns(place.x), y = _mm256_set1_ps(place.y);
    taps u = locate(&texture->u, texture->fraction_mask, plane_at(&texture->u.position, x, y));
    taps v = locate(&texture->v, texture->fraction_mask, plane_at(&texture->v.position, x, y));
    __m256i stride = _mm256_set1_epi32(texture->stride), columns = pair_indices(u);
    __m256i above = gather_texels(texture->texels, _mm256_add_epi32(_mm256_madd_epi16(v.first, stride), columns));
    __m256i below = gather_texels(texture->texels, _mm256_add_epi32(_mm256_madd_epi16(v.second, stride), columns));
    __m256i weights = double_up(row_weights(u.share));
    return lerp(filter_pairs(above, weights), filter_pairs(below, weights), double_up(v.share));
}

/* Blending */

BRIO_INLINE __m256i sample_cell(const brio_block *block, const row_pair rows[2], const batch *work, size_t i,
                                sampling kind) {
    if (kind == SOLID) return solid_sample();
    __m256i sample = kind == REPEATING ? sample_anywhere(&block->textures[0], work->cells[i])
                                       : sample_located(rows[0], &work->textures[0], i * BRIO_CELL);
    if (kind == ONE_LEVEL || (kind == REPEATING && block->texture_count == 1)) return sample;
    __m256i coarse = kind == REPEATING ? sample_anywhere(&block->textures[1], work->cells[i])
                                       : sample_located(rows[1], &work->textures[1], i * BRIO_CELL);
    return lerp(sample, coarse, _mm256_set1_epi16(block->texture_mix));
}

/* Each cell is sampled a turn before it is blended. In one piece the two make a chain of dependent steps so long that
 * the CPU runs out of room to overlap it with the next. */
BRIO_INLINE void draw_cells(const brio_block *block, const batch *work, sampling kind, brio_blend blend) {
    int16_t *pixels = block->pixels;
    const __m256i tint = block_tint(block);
    row_pair rows[2] = {{0}};
    if (kind != SOLID) rows[0] = first_rows(&block->textures[0]);
    if (kind == TWO_LEVELS) rows[1] = first_rows(&block->textures[1]);
    __m256i next = sample_cell(block, rows, work, 0, kind);
    for (size_t i = 0, end = (size_t)work->count; i < end; i++) {
        __m256i sample = next;
        next = sample_cell(block, rows, work, i + 1, kind);
        draw_cell(blend, pixels + work->offsets[i] * (size_t)4, sample,
                  multiply(tint, spread(&work->coverage[i * BRIO_CELL], 0)));
    }
}

/* The two usual blends get loops of their own, with the two usual kinds of sampling. */
BRIO_INLINE void draw_sampled(const brio_block *block, batch *work, sampling kind) {
    if (is_full(&block->across, block) && is_full(&block->down, block)) {
        prepare_cells(block, work, kind, false);
    } else {
        prepare_cells(block, work, kind, true);
    }
    bool usual = kind == SOLID || kind == ONE_LEVEL;
    if (usual && block->blend == BRIO_BLEND_NORMAL) {
        draw_cells(block, work, kind, BRIO_BLEND_NORMAL);
    } else if (usual && block->blend == BRIO_BLEND_ADD) {
        draw_cells(block, work, kind, BRIO_BLEND_ADD);
    } else {
        draw_cells(block, work, kind, block->blend);
    }
}

static void draw_batch(const brio_block *block, batch *work) {
    /* The first pass runs on to an empty cell after the last, for draw_cells to sample, and takes cells in pairs. */
    memset(&work->cells[work->count], 0, 3 * sizeof(cell));
    if (block->texture_count == 0) {
        draw_sampled(block, work, SOLID);
    } else if (block->textures[0].u.per_period != 0 || block->textures[0].v.per_period != 0) {
        draw_sampled(block, work, REPEATING);
    } else if (block->texture_count == 2) {
        draw_sampled(block, work, TWO_LEVELS);
    } else {
        draw_sampled(block, work, ONE_LEVEL);
    }
}

void brio_avx2_draw_spans(const brio_block *block) {
    batch work;
    for (int32_t y = 0; y < block->height;) {
        int32_t count = 0;
        for (; y < block->height && count < BATCH_CELLS; y++) {
            count += cut_span(&work.cells[count], &work.offsets[count], block->spans[y], y);
        }
        work.count = count;
        draw_batch(block, &work);
    }
}

/* Turned or sheared boxes, and ellipses.
 *
 * Their rows all differ in length, and a loop over each would end in a mispredicted branch. So the spans are first cut
 * into one flat list of cells, which then goes through a few passes. The passes that compute take two cells at a time,
 * one pixel to a lane, and leave their results in arrays from which the last pass fetches texels and blends. */
#include "raster/kernel_avx2.h"

#include <math.h>
#include <string.h>

enum {
    BATCH_CELLS = 128, /* the passes run once there are this many, while their arrays still fit the first cache */
    MAX_CELLS = BATCH_CELLS + BRIO_TILE_WIDTH / BRIO_CELL + 16,
    MAX_PIXELS = MAX_CELLS * BRIO_CELL
};
_Static_assert(BRIO_TILE_WIDTH <= 256 && BRIO_TILE_HEIGHT <= 256, "a cell's x and y are one byte each");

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
    _Alignas(32) float x[MAX_PIXELS];
    float y[MAX_PIXELS];
    int32_t coverage[MAX_PIXELS];
    pixel_taps textures[2];
    cell cells[MAX_CELLS];
    int32_t count; /* of cells */
} batch;

typedef enum sampling { SOLID, ONE_LEVEL, TWO_LEVELS, REPEATING } sampling;

/* Writes 16 cells at a time, whatever the span needs: the next span overwrites the rest. */
BRIO_INLINE int32_t cut_span(cell *cells, brio_span span, int32_t y) {
    const int32_t step = BRIO_CELL - (BRIO_CELL << 16);
    int32_t length = span.end > span.begin ? span.end - span.begin : 0, count = (length + BRIO_CELL - 1) / BRIO_CELL;
    __m256i next =
        _mm256_add_epi32(_mm256_set1_epi32(span.begin | y << 8 | length << 16),
                         _mm256_setr_epi32(0, step, 2 * step, 3 * step, 4 * step, 5 * step, 6 * step, 7 * step));
    for (int32_t i = 0; i < count; i += 16) {
        save(&cells[i], next);
        save(&cells[i + 8], _mm256_add_epi32(next, _mm256_set1_epi32(8 * step)));
        next = _mm256_add_epi32(next, _mm256_set1_epi32(16 * step));
    }
    return count;
}

/* Coverage */

/* Whether the band covers the whole block, with a margin for rounding. */
BRIO_INLINE bool is_full(const brio_band *band, const brio_block *block) {
    float reach =
        fabsf(band->per_x) * (float)block->width + fabsf(band->per_y) * (float)block->height + 2 * BRIO_COVERED;
    return band->peak == BRIO_COVERED && band->rise > reach && band->fall > reach;
}

/* Also unpacks each pixel's position, for the later passes. */
BRIO_INLINE void cover_box(const brio_block *block, batch *work, bool has_ramps) {
    const brio_band across = block->across, down = block->down;
    const __m256i lane = _mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3);
    for (int32_t i = 0, end = work->count; i <= end; i += 2) {
        __m256i cells = _mm256_blend_epi32(repeat_pair(&work->cells[i]), repeat_pair(&work->cells[i + 1]), 0xF0);
        cells = _mm256_shuffle_epi32(cells, 0);
        __m256 x = _mm256_cvtepi32_ps(_mm256_add_epi32(_mm256_and_si256(cells, _mm256_set1_epi32(0xFF)), lane));
        __m256 y = _mm256_cvtepi32_ps(BRIO_SHUFFLE(cells, 1, -1, -1, -1, 1, -1, -1, -1, 1, -1, -1, -1, 1, -1, -1, -1));
        __m256i inside = _mm256_cmpgt_epi32(_mm256_srai_epi32(cells, 16), lane);
        __m256i coverage = multiply(_mm256_set1_epi32(BRIO_COVERED), _mm256_set1_epi32(BRIO_COVERED));
        if (has_ramps) {
            coverage = multiply(band_coverage(&across, across.per_x * x + across.per_y * y),
                                band_coverage(&down, down.per_x * x + down.per_y * y));
        }
        _mm256_store_ps(&work->x[i * BRIO_CELL], x);
        _mm256_store_ps(&work->y[i * BRIO_CELL], y);
        save(&work->coverage[i * BRIO_CELL], _mm256_and_si256(coverage, inside));
    }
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

static void cover_ellipse(brio_ellipse ellipse, batch *work) {
    for (int32_t i = 0, end = work->count * BRIO_CELL; i <= end; i += 8) {
        __m256i coverage = ellipse_coverage(&ellipse, _mm256_load_ps(&work->x[i]), _mm256_load_ps(&work->y[i]));
        save(&work->coverage[i], multiply(load(&work->coverage[i]), coverage));
    }
}

/* Sampling */

static void locate_pixels(brio_texture texture, const batch *work, pixel_taps *out) {
    texture.u.per_period = texture.v.per_period = 0; /* they are, but this lets the compiler drop the wrapping */
    for (int32_t i = 0, end = work->count * BRIO_CELL; i <= end; i += 8) {
        __m256 x = _mm256_load_ps(&work->x[i]), y = _mm256_load_ps(&work->y[i]);
        taps u = locate(&texture.u, texture.fraction_mask, plane_at(&texture.u.position, x, y));
        taps v = locate(&texture.v, texture.fraction_mask, plane_at(&texture.v.position, x, y));
        /* Rows and strides fit 15 bits, so the cheap 16-bit multiplication serves. */
        save(&out->index[i], _mm256_add_epi32(_mm256_madd_epi16(v.first, _mm256_set1_epi32(texture.stride)), u.first));
        save(&out->weights[i], _mm256_or_si256(row_weights(u.share), _mm256_slli_epi32(v.share, 16)));
    }
}

/* Broadcasts and blends, because they run on more of the CPU's ports than a gather or insertions do. */
BRIO_INLINE __m256i fetch_pairs(const uint8_t *texels, const size_t index[BRIO_CELL]) {
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): locate_pixels stored the indices */
    __m256i low = _mm256_blend_epi32(repeat_pair(texels + index[0] * 4), repeat_pair(texels + index[1] * 4), 0x0C);
    __m256i high = _mm256_blend_epi32(repeat_pair(texels + index[2] * 4), repeat_pair(texels + index[3] * 4), 0xC0);
    return _mm256_blend_epi32(low, high, 0xF0);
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
        const cell *place = &work->cells[i];
        draw_cell(blend, pixels + place->y * (size_t)BRIO_TILE_STRIDE + place->x * (size_t)4, sample,
                  multiply(tint, spread(&work->coverage[i * BRIO_CELL], 0)));
    }
}

/* The two usual blends get loops of their own. */
BRIO_INLINE void draw_blended(const brio_block *block, const batch *work, sampling kind) {
    switch (block->blend) {
    case BRIO_BLEND_NORMAL: draw_cells(block, work, kind, BRIO_BLEND_NORMAL); break;
    case BRIO_BLEND_ADD: draw_cells(block, work, kind, BRIO_BLEND_ADD); break;
    default: draw_cells(block, work, kind, block->blend);
    }
}

static void draw_batch(const brio_block *block, batch *work) {
    /* The passes run on to an empty cell after the last, for draw_cells to sample, and take cells in pairs. */
    memset(&work->cells[work->count], 0, 3 * sizeof(cell));
    if (is_full(&block->across, block) && is_full(&block->down, block)) {
        cover_box(block, work, false);
    } else {
        cover_box(block, work, true);
    }
    if (block->ellipse) cover_ellipse(*block->ellipse, work);
    if (block->texture_count == 0) {
        draw_blended(block, work, SOLID);
        return;
    }
    if (block->textures[0].u.per_period != 0 || block->textures[0].v.per_period != 0) {
        draw_cells(block, work, REPEATING, block->blend);
        return;
    }
    for (int32_t i = 0; i < block->texture_count; i++) locate_pixels(block->textures[i], work, &work->textures[i]);
    if (block->texture_count == 2) {
        draw_cells(block, work, TWO_LEVELS, block->blend);
    } else {
        draw_blended(block, work, ONE_LEVEL);
    }
}

void brio_avx2_draw_spans(const brio_block *block) {
    batch work;
    for (int32_t y = 0; y < block->height;) {
        int32_t count = 0;
        for (; y < block->height && count < BATCH_CELLS; y++) count += cut_span(&work.cells[count], block->spans[y], y);
        work.count = count;
        draw_batch(block, &work);
    }
}

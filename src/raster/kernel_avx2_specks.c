/* Specks: small solid boxes, which come in hundreds of thousands. Their pixels are quick to draw, and the time would go
 * in setting each up twice and in fetching its quad again from a list far larger than the cache. So one is worked out
 * once, with its four edges in one vector, and its tile reads only the result.
 *
 * The arithmetic is that of upright.h and of block.c's tint, step for step. */
#include "raster/kernel_avx2.h"

#include "raster/outline.h"

enum { MAX_SIDE = 2 * BRIO_CELL };

/* The same two numbers for the left and top edges as for the right and bottom ones. */
BRIO_INLINE __m256d for_each_edge(float x, float y) {
    return _mm256_cvtps_pd(_mm_setr_ps(x, y, x, y));
}

BRIO_INLINE __m128i speck_tint(const brio_quad *quad) {
    const __m128 scales = _mm_setr_ps(-32768, -32768, -32768, quad->blend == BRIO_BLEND_ADD ? 0 : -32768);
    __m128 channels = _mm_loadu_ps(&quad->color.r) * scales - 0.5f;
    return _mm_cvttps_epi32(_mm_max_ps(_mm_min_ps(channels, _mm_setzero_ps()), scales));
}

bool brio_avx2_make_speck(const brio_quad *quad, brio_pixel_box target, brio_pixel_box *bounds, brio_speck *speck) {
    const float *m = quad->matrix;
    if (quad->flags != 0 || quad->feather != 0 || m[1] != 0 || m[2] != 0 || m[0] <= 0 || m[3] <= 0) return false;
    const __m256d outwards = _mm256_setr_pd(-1, -1, 1, 1);
    __m256d edges =
        _mm256_cvtps_pd(_mm_loadu_ps(&quad->box.left)) * for_each_edge(m[0], m[3]) + for_each_edge(m[4], m[5]);
    __m128d size = _mm256_extractf128_pd(edges, 1) - _mm256_castpd256_pd128(edges);
    if (_mm_movemask_pd(_mm_cmpgt_pd(size, _mm_setzero_pd())) != 3) return false;

    __m256d reached = _mm256_max_pd((edges + outwards * BRIO_RAMP_REACH) - 0.5, _mm256_setzero_pd());
    __m256d limits = _mm256_cvtepi32_pd(_mm_setr_epi32(target.right, target.bottom, target.right, target.bottom));
    __m256d pixels = _mm256_ceil_pd(_mm256_min_pd(reached, limits));
    __m128i whole = _mm256_cvttpd_epi32(pixels);
    _mm_storel_epi64((void *)bounds, _mm_packs_epi32(whole, whole));
    uint32_t left = (uint32_t)bounds->left % BRIO_TILE_WIDTH, width = (uint32_t)(bounds->right - bounds->left);
    uint32_t top = (uint32_t)bounds->top % BRIO_TILE_HEIGHT, height = (uint32_t)(bounds->bottom - bounds->top);
    if (width > MAX_SIDE || height > MAX_SIDE || left + width > BRIO_TILE_WIDTH || top + height > BRIO_TILE_HEIGHT) {
        return false;
    }

    __m256d first_centre = _mm256_permute2f128_pd(pixels, pixels, 0) + 0.5;
    __m256d ramps = (edges - first_centre) * (outwards * BRIO_COVERED) + (BRIO_COVERED / 2.0 + 0.5);
    ramps = _mm256_min_pd(_mm256_max_pd(ramps, _mm256_set1_pd(-BRIO_FAR_EDGE)), _mm256_set1_pd(BRIO_FAR_EDGE));
    _mm_storeu_ps(speck->ramps, _mm256_cvtpd_ps(ramps));
    __m128 peaks = _mm_cvtpd_ps(_mm_min_pd(size * BRIO_COVERED + 0.5, _mm_set1_pd(BRIO_COVERED)));
    __m128i factors = _mm_packs_epi32(speck_tint(quad), _mm_cvttps_epi32(peaks));
    _mm_storel_epi64((void *)speck->tint, factors);
    _mm_storeu_si32(speck->peaks, _mm_srli_si128(factors, 8));
    speck->x = (uint8_t)left;
    speck->y = (uint8_t)top;
    speck->size = (uint8_t)(width | height << 4);
    speck->blend = quad->blend;
    return true;
}

/* Of eight columns, for axis 0, or of eight rows. */
BRIO_INLINE __m256i speck_coverage(const brio_speck *speck, int axis) {
    const brio_band band = {.rise = speck->ramps[axis], .fall = speck->ramps[axis + 2], .peak = BRIO_COVERED};
    __m256i coverage = band_coverage(&band, _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7) * (float)BRIO_COVERED);
    return _mm256_min_epi16(double_up(coverage), _mm256_set1_epi16(speck->peaks[axis]));
}

BRIO_INLINE void draw_speck(const brio_speck *speck, int16_t *pixels, brio_blend blend) {
    __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32(speck->size & 15), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    __m256i across = _mm256_and_si256(speck_coverage(speck, 0), inside), tint = repeat_pair(speck->tint);
    across = _mm256_permute4x64_epi64(across, _MM_SHUFFLE(3, 1, 2, 0));
    const __m256i first = multiply(tint, _mm256_unpacklo_epi32(across, across));
    const __m256i second = multiply(tint, _mm256_unpackhi_epi32(across, across));
    int32_t rows[MAX_SIDE];
    save(rows, speck_coverage(speck, 1));
    for (int32_t y = 0, height = speck->size >> 4; y < height; y++, pixels += BRIO_TILE_STRIDE) {
        __m256i down = _mm256_set1_epi32(rows[y]);
        draw_cell(blend, pixels, solid_sample(), multiply(first, down));
        draw_cell(blend, pixels + BRIO_CELL * 4, solid_sample(), multiply(second, down));
    }
}

void brio_avx2_draw_speck(const brio_speck *speck, int16_t *tile) {
    int16_t *pixels = tile + speck->y * BRIO_TILE_STRIDE + speck->x * 4;
    switch (speck->blend) {
    case BRIO_BLEND_NORMAL: draw_speck(speck, pixels, BRIO_BLEND_NORMAL); break;
    case BRIO_BLEND_ADD: draw_speck(speck, pixels, BRIO_BLEND_ADD); break;
    default: draw_speck(speck, pixels, (brio_blend)speck->blend);
    }
}

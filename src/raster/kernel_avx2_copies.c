/* Copies: images at scale 1 on whole pixels, as a game's tiles, sprites and text mostly are. Every pixel is fully
 * covered and reads one texel, so there is nothing to table or to filter. They are drawn in strips, as other upright
 * boxes are.
 *
 * Samples and tints are not negated here, which leaves their products as they are. */
#include "raster/kernel_avx2.h"

enum { STRIP_CELLS = 4 };

BRIO_INLINE __m256i sample_cell(const uint8_t *texels) {
    return _mm256_slli_epi16(_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)texels)), 7);
}

BRIO_INLINE void draw_strip(const brio_copy *copy, int32_t left, int cells, __m256i tint, brio_blend blend) {
    __m256i tints[STRIP_CELLS];
    EACH_CELL(cells) {
        __m256i remaining = _mm256_set1_epi64x(copy->width - left - i * BRIO_CELL);
        tints[i] = _mm256_and_si256(tint, _mm256_cmpgt_epi64(remaining, _mm256_setr_epi64x(0, 1, 2, 3)));
    }
    int16_t *pixels = copy->pixels + left * 4;
    const uint8_t *texels = copy->texels + left * 4;
    const ptrdiff_t row_bytes = (ptrdiff_t)copy->stride * 4;
    for (int32_t rows = copy->height; rows > 0; rows--, pixels += BRIO_TILE_STRIDE, texels += row_bytes) {
        if (cells == STRIP_CELLS) prefetch_later_strip(texels);
        EACH_CELL(cells)
        draw_cell(blend, pixels + i * BRIO_CELL * 4, sample_cell(texels + i * BRIO_CELL * 4), tints[i]);
    }
}

BRIO_INLINE void draw_blended(const brio_copy *copy, brio_blend blend) {
    const __m256i covered = _mm256_set1_epi16(BRIO_COVERED);
    const __m256i tint = _mm256_abs_epi16(multiply(multiply(repeat_tint(copy->tint), covered), covered));
    for (int32_t left = 0; left < copy->width; left += STRIP_CELLS * BRIO_CELL) {
        switch ((copy->width - left + BRIO_CELL - 1) / BRIO_CELL) {
        case 1: draw_strip(copy, left, 1, tint, blend); break;
        case 2: draw_strip(copy, left, 2, tint, blend); break;
        case 3: draw_strip(copy, left, 3, tint, blend); break;
        default: draw_strip(copy, left, STRIP_CELLS, tint, blend);
        }
    }
}

void brio_avx2_draw_copy(const brio_copy *copy) {
    switch (copy->blend) {
    case BRIO_BLEND_NORMAL: draw_blended(copy, BRIO_BLEND_NORMAL); break;
    case BRIO_BLEND_ADD: draw_blended(copy, BRIO_BLEND_ADD); break;
    default: draw_blended(copy, copy->blend);
    }
}

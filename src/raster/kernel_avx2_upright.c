/* Upright boxes, at any scale: sprites, glyphs, pans and wobble slices.
 *
 * What depends on y is tabled once. The block is then drawn in columns one cell wide, from top to bottom, with all that
 * depends on x held in registers, so a slice one pixel wide costs no more for each row than a cell of a wide sprite.
 * Mipmaps keep a cell's eight texels within eight neighbours, so one load and one permutation fetch them, whether they
 * are scaled, mirrored or clamped. Only a cell that wraps or skips texels needs a gather. */
#include "raster/kernel_avx2.h"

enum { TABLE_ROWS = (BRIO_TILE_HEIGHT + 7) / 8 * 8 };

/* Each 16-bit factor is there twice, so that a plain load can broadcast it. */
typedef struct texture_rows {
    uint32_t upper[TABLE_ROWS], lower[TABLE_ROWS]; /* offsets in bytes */
    int32_t share[TABLE_ROWS];
} texture_rows;

typedef struct row_table {
    int32_t coverage[TABLE_ROWS];
    texture_rows textures[2];
} row_table;

/* How one column of cells reads one texture. */
typedef struct texture_column {
    const uint8_t *texels;
    __m256i indices; /* from `texels` */
    __m256i weights;
    bool close; /* every index is below 8 */
} texture_column;

/* What a column's loop must do for each cell's sample. */
typedef enum sampling {
    SOLID,
    ONE_ROW,  /* no row of pixels lies between rows of texels */
    TWO_ROWS, /* the rest, if the texels are close and of one level */
    ANY
} sampling;

BRIO_INLINE __m256 eight_rows(int32_t top) {
    return _mm256_cvtepi32_ps(_mm256_add_epi32(_mm256_set1_epi32(top), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
}

/* Returns whether any row lies between two of the texture's. */
BRIO_INLINE bool table_texture_rows(const brio_texture *texture, int32_t height, texture_rows *rows) {
    __m256i row_bytes = _mm256_set1_epi32(texture->stride * 4), shares = _mm256_setzero_si256();
    for (int32_t y = 0; y < height; y += 8) {
        const brio_plane *position = &texture->v.position;
        taps v = locate(&texture->v, texture->fraction_mask, position->start + position->per_y * eight_rows(y));
        save(&rows->upper[y], _mm256_mullo_epi32(v.first, row_bytes));
        save(&rows->lower[y], _mm256_mullo_epi32(v.second, row_bytes));
        save(&rows->share[y], double_up(v.share));
        shares = _mm256_or_si256(shares, v.share);
    }
    return !_mm256_testz_si256(shares, shares);
}

BRIO_INLINE void table_coverage(const brio_block *block, row_table *rows) {
    for (int32_t y = 0; y < block->height; y += 8) {
        save(&rows->coverage[y], double_up(band_coverage(&block->down, block->down.per_y * eight_rows(y))));
    }
}

/* It is zero past the block's right side, where the last cell hangs over. */
BRIO_INLINE __m256i column_tint(const brio_block *block, __m256 x) {
    __m256i inside = _mm256_castps_si256(_mm256_cmp_ps(x, _mm256_set1_ps((float)block->width), _CMP_LT_OQ));
    __m256i coverage = _mm256_and_si256(band_coverage(&block->across, block->across.per_x * x), inside);
    return multiply(repeat_pair(block->tint), double_up(coverage));
}

BRIO_INLINE texture_column locate_column(const brio_texture *texture, __m256 x) {
    taps u = locate(&texture->u, texture->fraction_mask, texture->u.position.start + texture->u.position.per_x * x);
    /* The least index is at one end, unless the cell wraps. Then only a region of eight texels at most is close. */
    __m128i low = _mm256_castsi256_si128(u.first), high = _mm256_extracti128_si256(u.first, 1);
    int32_t least = texture->u.last < 8 ? 0 : _mm_cvtsi128_si32(_mm_min_epi32(low, _mm_srli_si128(high, 8)));
    __m256i indices = _mm256_sub_epi32(pair_indices(u), _mm256_set1_epi32(least));
    return (texture_column){texture->texels + least * 4, indices, double_up(row_weights(u.share)),
                            _mm256_testz_si256(indices, _mm256_set1_epi32(~7))};
}

BRIO_INLINE __m256i filter_row(const texture_column *column, uint32_t row, bool close) {
    const uint8_t *texels = column->texels + row;
    return filter_pairs(close ? _mm256_permutevar8x32_epi32(load(texels), column->indices)
                              : gather_texels(texels, column->indices),
                        column->weights);
}

/* A row of texels that has been filtered. Near scale 1, each row of pixels starts from the last one's lower row. */
typedef struct filtered_row {
    uint32_t offset;
    __m256i sample;
} filtered_row;

BRIO_INLINE __m256i sample_rows(const texture_column *column, const texture_rows *rows, int32_t y, bool close,
                                filtered_row *last) {
    __m256i above = last->sample;
    if (__builtin_expect(rows->upper[y] != last->offset, 0)) above = filter_row(column, rows->upper[y], close);
    *last = (filtered_row){rows->lower[y], filter_row(column, rows->lower[y], close)};
    return lerp(above, last->sample, _mm256_set1_epi32(rows->share[y]));
}

/* All that a column's loop reads. It is passed by value, or each store to the tile would force it to be read again. */
typedef struct column {
    int16_t *pixels;
    int32_t height;
    int16_t texture_mix; /* 0 if there is one texture */
    __m256i tint;
    texture_column textures[2];
} column;

BRIO_INLINE void draw_column(column cells, const row_table *rows, sampling kind, brio_blend blend) {
    filtered_row fine = {.offset = UINT32_MAX}, coarse = fine;
    for (int32_t y = 0; y < cells.height; y++, cells.pixels += BRIO_TILE_STRIDE) {
        __m256i sample = solid_sample();
        if (kind == ONE_ROW) sample = filter_row(&cells.textures[0], rows->textures[0].upper[y], true);
        if (kind == TWO_ROWS) sample = sample_rows(&cells.textures[0], &rows->textures[0], y, true, &fine);
        if (kind == ANY) {
            sample = sample_rows(&cells.textures[0], &rows->textures[0], y, cells.textures[0].close, &fine);
            if (cells.texture_mix) {
                __m256i next = sample_rows(&cells.textures[1], &rows->textures[1], y, cells.textures[1].close, &coarse);
                sample = lerp(sample, next, _mm256_set1_epi16(cells.texture_mix));
            }
        }
        draw_cell(blend, cells.pixels, sample, multiply(cells.tint, _mm256_set1_epi32(rows->coverage[y])));
    }
}

BRIO_INLINE void draw_columns(const brio_block *block, const row_table *rows, sampling kind, brio_blend blend) {
    for (int32_t left = 0; left < block->width; left += BRIO_CELL) {
        __m256 x = cell_columns(left);
        column cells = {.pixels = block->pixels + left * 4, .height = block->height, .tint = column_tint(block, x)};
        if (kind != SOLID) cells.textures[0] = locate_column(&block->textures[0], x);
        if (kind == ANY && block->texture_count == 2) {
            cells.textures[1] = locate_column(&block->textures[1], x);
            cells.texture_mix = block->texture_mix;
        }
        if (kind == SOLID || cells.textures[0].close) {
            draw_column(cells, rows, kind, blend);
        } else {
            draw_column(cells, rows, ANY, blend);
        }
    }
}

/* The two usual blends get loops of their own. */
BRIO_INLINE void draw_blended(const brio_block *block, const row_table *rows, sampling kind) {
    switch (block->blend) {
    case BRIO_BLEND_NORMAL: draw_columns(block, rows, kind, BRIO_BLEND_NORMAL); break;
    case BRIO_BLEND_ADD: draw_columns(block, rows, kind, BRIO_BLEND_ADD); break;
    default: draw_columns(block, rows, kind, block->blend);
    }
}

void brio_avx2_draw_upright(const brio_block *block) {
    row_table rows;
    table_coverage(block, &rows);
    if (block->texture_count == 0) {
        draw_blended(block, &rows, SOLID);
        return;
    }
    bool between_rows = table_texture_rows(&block->textures[0], block->height, &rows.textures[0]);
    if (block->texture_count == 2) {
        table_texture_rows(&block->textures[1], block->height, &rows.textures[1]);
        draw_columns(block, &rows, ANY, block->blend);
    } else if (between_rows) {
        draw_blended(block, &rows, TWO_ROWS);
    } else {
        draw_blended(block, &rows, ONE_ROW);
    }
}

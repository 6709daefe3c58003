/* Upright boxes, at any scale: sprites, glyphs, pans and wobble slices.
 *
 * What depends on y alone, and what on x alone, is tabled once. The block is then drawn in strips a few cells wide,
 * from top to bottom, so that each filtered row of texels stays in registers to serve the next row of pixels too, and a
 * slice one pixel wide costs no more than one cell of a wide sprite.
 *
 * Mipmaps keep the texels of two pixels within four neighbours, so a load for each half of a cell and one shuffle fetch
 * them, whether they are scaled, mirrored or clamped. Only a cell that wraps or skips texels needs a gather. */
#include "raster/kernel_avx2.h"

#include "draw/image.h"

enum {
    TABLE_ROWS = (BRIO_TILE_HEIGHT + 7) / 8 * 8,
    TABLE_COLUMNS = BRIO_TILE_WIDTH / BRIO_CELL,
    PREFETCH_BYTES = BRIO_SPARE_TEXELS * 4,
    STRIP_CELLS = 3 /* as many as there are registers for */
};

/* A loop over i. It must be unrolled, or a strip's vectors would live in memory. */
#define EACH_CELL(count) _Pragma("GCC unroll 3") for (int i = 0; i < (count); i++)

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
    __m256i picks; /* if it is close, a shuffle of the halves' bytes; if not, indices from the texture's start */
    __m256i weights;
    const uint8_t *halves[2];
    bool close; /* each half's texels are among the four that start at `halves` */
} texture_column;

typedef struct column {
    __m256i tint;
    texture_column textures[2];
} column;

/* What a strip's loop must do for each cell's sample. */
typedef enum sampling {
    SOLID,
    ONE_ROW,  /* each row of pixels is fully covered, and lies on a row of texels */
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

/* Coverage rises and falls once, so the ends tell. */
BRIO_INLINE bool covers_every_row(const row_table *rows, int32_t height) {
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a block has at least one row */
    return (rows->coverage[0] & rows->coverage[height - 1] & BRIO_COVERED) == BRIO_COVERED;
}

/* It is zero where the first and the last cell hang over the block's sides. */
BRIO_INLINE __m256i column_tint(const brio_block *block, __m256 x) {
    __m256i inside = _mm256_castps_si256(_mm256_cmp_ps(x, clamp_up_to(x, (float)(block->width - 1)), _CMP_EQ_OQ));
    __m256i coverage = _mm256_and_si256(band_coverage(&block->across, block->across.per_x * x), inside);
    return multiply(block_tint(block), double_up(coverage));
}

BRIO_INLINE void locate_column(const brio_texture *texture, __m256 x, texture_column *out) {
    taps u = locate(&texture->u, texture->fraction_mask, texture->u.position.start + texture->u.position.per_x * x);
    __m256i indices = pair_indices(u);
    out->weights = double_up(row_weights(u.share));
    /* A half's least index is one of its pixels' first, unless it wraps. Then only a tiny region is close. */
    __m256i least = _mm256_min_epi32(u.first, _mm256_shuffle_epi32(u.first, _MM_SHUFFLE(1, 0, 3, 2)));
    if (texture->u.last < 4) least = _mm256_setzero_si256();
    __m256i near = _mm256_sub_epi32(indices, least);
    out->close = _mm256_testz_si256(near, _mm256_set1_epi32(~3));
    if (!out->close) {
        out->picks = indices;
        out->halves[0] = texture->texels;
        return;
    }
    /* In the order that filter_pairs makes: each channel of a left texel beside that of the right one. */
    __m256i starts = BRIO_SHUFFLE(_mm256_slli_epi32(near, 2), 0, 4, 0, 4, 0, 4, 0, 4, 8, 12, 8, 12, 8, 12, 8, 12);
    out->picks = _mm256_add_epi8(starts, _mm256_set1_epi64x(0x0303020201010000));
    out->halves[0] = texture->texels + _mm256_cvtsi256_si32(least) * 4;
    out->halves[1] = texture->texels + _mm256_extract_epi32(least, 4) * 4;
}

BRIO_INLINE __m256i filter_row(const texture_column *from, uint32_t row, sampling kind) {
    const void *low = from->halves[0] + row;
    if (kind == ANY && !from->close) return filter_pairs(gather_texels(low, from->picks), from->weights);
    const void *high = from->halves[1] + row;
    return _mm256_maddubs_epi16(_mm256_shuffle_epi8(_mm256_loadu2_m128i(high, low), from->picks), from->weights);
}

/* A strip's part of one row of texels, filtered. */
typedef struct filtered_row {
    __m256i cells[STRIP_CELLS];
    uint32_t offset;
} filtered_row;

/* Near scale 1, the upper row of texels is `last`, the lower one of the row of pixels before. */
BRIO_INLINE void sample_rows(const column *columns, int count, const row_table *table, int32_t y, int level,
                             sampling kind, filtered_row *last, __m256i *samples) {
    const texture_rows *rows = &table->textures[level];
    if (__builtin_expect(rows->upper[y] != last->offset, 0)) {
        EACH_CELL(count) last->cells[i] = filter_row(&columns[i].textures[level], rows->upper[y], kind);
    }
    last->offset = rows->lower[y];
    EACH_CELL(count) {
        __m256i below = filter_row(&columns[i].textures[level], last->offset, kind);
        samples[i] = lerp(last->cells[i], below, _mm256_set1_epi32(rows->share[y]));
        last->cells[i] = below;
    }
}

BRIO_INLINE void draw_strip(const brio_block *block, int16_t *pixels, const column *columns, int count,
                            const row_table *rows, sampling kind, brio_blend blend) {
    filtered_row fine = {.offset = UINT32_MAX}, coarse = fine;
    __m256i covered_tints[STRIP_CELLS];
    EACH_CELL(count) covered_tints[i] = multiply(columns[i].tint, _mm256_set1_epi16(BRIO_COVERED));
    for (int32_t y = 0, height = block->height; y < height; y++, pixels += BRIO_TILE_STRIDE) {
        __m256i samples[STRIP_CELLS], coarse_samples[STRIP_CELLS];
        if (kind == SOLID) {
            EACH_CELL(count) samples[i] = solid_sample();
        } else if (kind == ONE_ROW) {
            EACH_CELL(count) samples[i] = filter_row(&columns[i].textures[0], rows->textures[0].upper[y], kind);
        } else {
            sample_rows(columns, count, rows, y, 0, kind, &fine, samples);
        }
        /* The CPU cannot guess that a later strip will want the same row's next texels. */
        if (kind != SOLID && count == STRIP_CELLS) {
            _mm_prefetch(columns[0].textures[0].halves[0] + rows->textures[0].lower[y] + PREFETCH_BYTES, _MM_HINT_T1);
        }
        if (kind == ANY && block->texture_count == 2) {
            sample_rows(columns, count, rows, y, 1, kind, &coarse, coarse_samples);
            EACH_CELL(count) samples[i] = lerp(samples[i], coarse_samples[i], _mm256_set1_epi16(block->texture_mix));
        }
        __m256i coverage = _mm256_set1_epi32(rows->coverage[y]);
        EACH_CELL(count) {
            __m256i tint = kind == ONE_ROW ? covered_tints[i] : multiply(columns[i].tint, coverage);
            draw_cell(blend, pixels + i * BRIO_CELL * 4, samples[i], tint);
        }
    }
}

BRIO_INLINE void draw_columns(const brio_block *block, const row_table *rows, sampling kind, brio_blend blend) {
    /* Cells keep to the tile's own grid of vectors, so that none straddles a cache line or an earlier store. */
    const int32_t overhang = block->column % BRIO_CELL, count = (overhang + block->width + BRIO_CELL - 1) / BRIO_CELL;
    column columns[TABLE_COLUMNS];
    for (int32_t i = 0; i < count; i++) {
        __m256 x = cell_columns(i * BRIO_CELL - overhang);
        columns[i].tint = column_tint(block, x);
        if (kind != SOLID) locate_column(&block->textures[0], x, &columns[i].textures[0]);
        if (kind == ANY) locate_column(&block->textures[1], x, &columns[i].textures[1]);
    }
    for (int32_t i = 0, cells; i < count; i += cells) {
        int16_t *pixels = block->pixels + (i * BRIO_CELL - overhang) * 4;
        cells = count - i < STRIP_CELLS ? count - i : STRIP_CELLS;
        for (int32_t next = 0; kind != SOLID && next < cells; next++) {
            if (!columns[i + next].textures[0].close) cells = next;
        }
        switch (cells) {
        case 3: draw_strip(block, pixels, &columns[i], 3, rows, kind, blend); break;
        case 2: draw_strip(block, pixels, &columns[i], 2, rows, kind, blend); break;
        case 1: draw_strip(block, pixels, &columns[i], 1, rows, kind, blend); break;
        default: cells = 1, draw_strip(block, pixels, &columns[i], 1, rows, ANY, blend);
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
    } else if (between_rows || !covers_every_row(&rows, block->height)) {
        draw_blended(block, &rows, TWO_ROWS);
    } else {
        draw_blended(block, &rows, ONE_ROW);
    }
}

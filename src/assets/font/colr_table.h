/* Reading the tables COLR and CPAL, since Debian builds FreeType without COLR's version 1. A variable paint is its
 * plain twin with more at its end, so it is read as that, at its default. */
#ifndef BRIO_ASSETS_FONT_COLR_TABLE_H
#define BRIO_ASSETS_FONT_COLR_TABLE_H

#include <brio/paint.h>

enum { BRIO_COLR_STOPS = 512, BRIO_COLR_SWEEP_STOPS = 721 };

typedef enum brio_colr_format {
    BRIO_COLR_LAYERS = 1,
    BRIO_COLR_SOLID = 2,
    BRIO_COLR_LINEAR = 4,
    BRIO_COLR_RADIAL = 6,
    BRIO_COLR_SWEEP = 8,
    BRIO_COLR_OUTLINE = 10,
    BRIO_COLR_GLYPH = 11,
    BRIO_COLR_MATRIX = 12,
    BRIO_COLR_TRANSLATE = 14,
    BRIO_COLR_SCALE = 16, /* this and the next three are 2 more when they have a centre */
    BRIO_COLR_SCALE_EVENLY = 20,
    BRIO_COLR_ROTATE = 24,
    BRIO_COLR_SKEW = 28,
    BRIO_COLR_COMPOSITE = 32
} brio_colr_format;

/* The ones up to PLUS are Porter and Duff's, and the rest are blends. */
typedef enum brio_colr_mode {
    BRIO_COLR_OVER = 3,
    BRIO_COLR_IN = 5,
    BRIO_COLR_PLUS = 12,
    BRIO_COLR_MULTIPLY = 23,
    BRIO_COLR_MODES = 28
} brio_colr_mode;

typedef struct brio_font_table {
    const uint8_t *bytes;
    size_t size;
    bool overrun; /* something was read beyond its end, as 0 */
} brio_font_table;

/* A place is a byte's offset in the table. It has 64 bits so that no sum of the table's numbers wraps. */
typedef uint64_t brio_place;

typedef struct brio_colr_reader {
    brio_font_table colr, cpal;
    brio_color text_color;
    bool uses_text_color; /* so far */
    brio_paint_stop given[BRIO_COLR_STOPS], swept[BRIO_COLR_SWEEP_STOPS];
} brio_colr_reader;

/* colr_table.c */
/* An unsigned number of `size` bytes, from 1 to 4. */
uint32_t brio_table_number(brio_font_table *table, brio_place at, int size);
static inline double brio_table_signed(brio_font_table *table, brio_place at) {
    return (int16_t)brio_table_number(table, at, 2);
}
static inline double brio_table_fraction(brio_font_table *table, brio_place at) {
    return brio_table_signed(table, at) / 16384;
}

/* The first paint of a glyph of version 1, or 0. */
brio_place brio_colr_root(brio_font_table *colr, uint32_t id);
/* Of a glyph of version 0: how many layers it has, and where the first is. Each is a glyph and a colour, in 4 bytes. */
uint32_t brio_colr_plain_layers(brio_font_table *colr, uint32_t id, brio_place *first);
/* In the font's units, with y up. False if it has none. */
bool brio_colr_clip_box(brio_font_table *colr, uint32_t id, brio_rect *out);

brio_colr_format brio_colr_format_of(brio_font_table *colr, brio_place paint);
/* What the offset `field` bytes into a paint points to. */
brio_place brio_colr_child(brio_font_table *colr, brio_place paint, int field);
brio_place brio_colr_layer(brio_font_table *colr, brio_place paint, uint32_t index);
/* Of a paint from BRIO_COLR_MATRIX up to BRIO_COLR_COMPOSITE. */
brio_transform brio_colr_transform(brio_font_table *colr, brio_place paint);
/* `at` has an index into the palette. */
brio_color brio_colr_color(brio_colr_reader *reader, brio_place at, double alpha);

/* colr_paint.c */
/* In the font's units, with y up, and with stops that last until the next call. False if it paints nothing. */
bool brio_colr_gradient(brio_colr_reader *reader, brio_place paint, brio_paint_desc *out);
/* Combines `count` premultiplied pixels, by a mode up to BRIO_COLR_PLUS, into `backdrop`. */
void brio_colr_composite(brio_colr_mode mode, const uint8_t *source, uint8_t *backdrop, size_t count);

#endif

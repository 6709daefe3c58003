/* Calling a font: its answers are checked, and what it leaves out gets a plain default. */
#ifndef BRIO_TEXT_GLYPH_SOURCE_H
#define BRIO_TEXT_GLYPH_SOURCE_H

#include <brio/font.h>

/* A checked copy, with every optional length but `pixel_size` filled in. */
brio_result brio_font_complete(brio_font *font, const brio_font *given, brio_error *error);

brio_result brio_font_style_check(const brio_font_style *style, brio_error *error);
/* A hash of what decides a glyph's shape: weight, slant and axes. It is 0 for NULL and for the regular style. */
uint64_t brio_font_style_key(const brio_font_style *style);

brio_result brio_font_analyze(const brio_font *font, brio_paragraph *paragraph, brio_error *error);

typedef struct brio_glyph_array {
    brio_glyph *glyphs; /* free it with brio_free */
    size_t count, capacity;
} brio_glyph_array;

/* Appends the run's glyphs. Whatever the font, their clusters are offsets of characters in the run, in order. A `face`
 * of NULL means the font itself. */
brio_result brio_font_shape(const brio_font *font, const brio_text_run *run, const brio_allocator *allocator,
                            brio_glyph_array *array, brio_error *error);

/* All that decides how a glyph looks. */
typedef struct brio_glyph_shape {
    const brio_font *face;        /* never NULL */
    const brio_font_style *style; /* NULL for the regular one */
    uint64_t style_key;           /* brio_font_style_key(style) */
    uint32_t id;
    uint8_t kind;  /* brio_glyph_kind */
    brio_rect ink; /* never empty */
} brio_glyph_shape;

/* In ems from the glyph's origin. The caller gets a reference. */
brio_result brio_glyph_outline(const brio_glyph_shape *shape, const brio_allocator *allocator, brio_outline **out,
                               brio_error *error);

#endif

/* Text as quads: lines, alignment, outline and shadow, in any font. Font files are in brio/font_file.h. */
#ifndef BRIO_TEXT_H
#define BRIO_TEXT_H

#include <brio/font.h>
#include <brio/paint.h>
#include <brio/wobble.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_TEXT_BYTES (1 << 20)

typedef enum brio_align { BRIO_ALIGN_LEFT = 0, BRIO_ALIGN_CENTER = 1, BRIO_ALIGN_RIGHT = 2 } brio_align;

/* A string that has been shaped and laid out, for any size. */
typedef struct brio_text brio_text;

typedef struct brio_text_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    brio_font *font;    /* borrowed for the text's life */
    const char *string; /* UTF-8; LF, CRLF or CR ends a line */
    brio_align align;
    double line_height;    /* times the font's own; 0 means 1 */
    double letter_spacing; /* added between letters, as a fraction of the size */
} brio_text_desc;
#define BRIO_TEXT_DESC(...) ((brio_text_desc){.struct_size = sizeof(brio_text_desc), __VA_ARGS__})

BRIO_API brio_result brio_text_create(const brio_text_desc *desc, brio_text **out, brio_error *error);
/* Lays out other content in the same object, reusing its memory. The descriptor's allocator is ignored. */
BRIO_API brio_result brio_text_update(brio_text *text, const brio_text_desc *desc, brio_error *error);
BRIO_API void brio_text_destroy(brio_text *text);

/* The width of the widest line and the height of all lines, at a size of 1. */
BRIO_API brio_vec2 brio_text_extent(const brio_text *text);

/* Images of glyphs at the sizes in use. What it holds never affects a picture. */
typedef struct brio_glyph_cache brio_glyph_cache;

BRIO_API brio_result brio_glyph_cache_create(const brio_allocator *allocator, brio_glyph_cache **out,
                                             brio_error *error);
/* Call it between frames: the images in quads drawn so far expire, so that the cache can stay small. */
BRIO_API void brio_glyph_cache_next_frame(brio_glyph_cache *cache);
BRIO_API void brio_glyph_cache_destroy(brio_glyph_cache *cache);

typedef struct brio_text_style_desc {
    uint32_t struct_size;
    brio_vec2 position; /* of the text's top left, in the pen's space */
    double size;        /* the font's em, in the pen's units; 0 draws nothing */
    double outline_width;
    brio_color outline_color; /* the pen's colour fills the letters, and tints neither this nor the shadow */
    brio_vec2 shadow_offset;
    double shadow_blur;             /* as in CSS: twice the Gaussian's standard deviation */
    brio_color shadow_color;        /* transparent for no shadow */
    const brio_wobble_desc *wobble; /* optional; moves each letter whole, with its accents, outline and shadow */
    /* Optional. They multiply the pen's colour and the outline's, across the whole text. */
    const brio_paint_desc *fill_paint, *outline_paint;
    const brio_transform *paint_space; /* from their coordinates to output pixels; NULL for the pen's */
} brio_text_style_desc;
#define BRIO_TEXT_STYLE_DESC(...) ((brio_text_style_desc){.struct_size = sizeof(brio_text_style_desc), __VA_ARGS__})

/* Appends quads that have the pen's matrix, with glyphs rasterised for the size that they take in the output.
 * What lies outside the pen's clip may be left out, and the filter is always linear. A quad need not be one letter:
 * where letters, outlines and shadows would show through each other, they come flattened into one image. */
BRIO_API brio_result brio_text_draw(const brio_text *text, const brio_text_style_desc *style, const brio_pen *pen,
                                    brio_glyph_cache *cache, brio_draw_list *list, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

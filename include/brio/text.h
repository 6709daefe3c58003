/* Text as quads: spans, wrapping, alignment, outline and shadow, in any font. Font files are in brio/font_file.h, and
 * a world's text nodes in brio/text_node.h. */
#ifndef BRIO_TEXT_H
#define BRIO_TEXT_H

#include <brio/font.h>
#include <brio/paint.h>
#include <brio/path.h>
#include <brio/wobble.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_TEXT_BYTES (1 << 20) /* with its spans */
#define BRIO_MAX_TEXT_SPANS 65535

typedef enum brio_align {
    BRIO_ALIGN_LEFT = 0,
    BRIO_ALIGN_CENTER = 1,
    BRIO_ALIGN_RIGHT = 2,
    BRIO_ALIGN_START = 3, /* left, or right in a right-to-left paragraph */
    BRIO_ALIGN_END = 4,
    BRIO_ALIGN_JUSTIFY = 5 /* wrapped lines fill `max_width`, and a paragraph's last stands at the start */
} brio_align;

/* What becomes of a text that passes its limits. Without `max_height` or `max_lines`, the last two do not wrap it. */
typedef enum brio_text_fit {
    BRIO_TEXT_CUT = 0,     /* the lines that do not fit are left out */
    BRIO_TEXT_SHRINK = 1,  /* it gets smaller, down to `min_scale`, and then gets an ellipsis */
    BRIO_TEXT_ELLIPSIS = 2 /* an ellipsis ends what fits */
} brio_text_fit;

/* A part of a text with a font or a size of its own. Its colours are a brio_span_look. */
typedef struct brio_text_span {
    const char *string;
    brio_font *font;                   /* NULL for the text's; borrowed for the text's life */
    const brio_font_style *font_style; /* NULL for the text's */
    double scale;                      /* times the text's size; 0 means 1 */
} brio_text_span;

/* A string that has been shaped and laid out, for any size. Its lengths are in ems: those at a size of 1. */
typedef struct brio_text brio_text;

typedef struct brio_text_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    brio_font *font;    /* borrowed for the text's life */
    const char *string; /* UTF-8; LF, CRLF or CR ends a line. It may be NULL if there are spans. */
    brio_align align;
    double line_height;    /* times the font's own; 0 means 1 */
    double letter_spacing; /* added between letters, as a fraction of the size */

    const brio_text_span *spans; /* they follow the string */
    size_t span_count;
    const brio_font_style *font_style; /* NULL for the regular one */
    brio_text_direction direction;     /* of its paragraphs */
    bool spaced;                       /* no optional ligatures, as with any letter spacing but 0 */
    double max_width, max_height;      /* ems; 0 for no limit */
    uint32_t max_lines;                /* likewise */
    brio_text_fit fit;
    double min_scale; /* from 0 to 1 */
    bool balance;     /* a paragraph's lines are as even as they can be without becoming more */
} brio_text_desc;
#define BRIO_TEXT_DESC(...) ((brio_text_desc){.struct_size = sizeof(brio_text_desc), __VA_ARGS__})

BRIO_API brio_result brio_text_create(const brio_text_desc *desc, brio_text **out, brio_error *error);
/* Lays out other content in the same object, reusing its memory, and its glyphs if the strings and the fonts are the
 * same. On failure it keeps what it had. The descriptor's allocator is ignored. */
BRIO_API brio_result brio_text_update(brio_text *text, const brio_text_desc *desc, brio_error *error);
BRIO_API void brio_text_destroy(brio_text *text);

/* The width of the widest line and the height of all lines, at a size of 1. */
BRIO_API brio_vec2 brio_text_extent(const brio_text *text);

typedef struct brio_text_metrics {
    double scale;                   /* below 1 if it has shrunk; every length allows for that already */
    double cap_top;                 /* of the first line's capitals; these three count from the text's top */
    double baseline, last_baseline; /* of its first line and of its last */
    size_t lines, graphemes;        /* that show */
    bool truncated;                 /* some of it does not */
} brio_text_metrics;

BRIO_API brio_text_metrics brio_text_measure(const brio_text *text);

/* A letter is what a font keeps together: a character with its accents, a joined emoji or a ligature. Words end at
 * spaces, and in Chinese and Japanese wherever a line could. Spaces and blank lines are no pieces. */
typedef enum brio_text_unit { BRIO_TEXT_LETTERS = 0, BRIO_TEXT_WORDS = 1, BRIO_TEXT_LINES = 2 } brio_text_unit;

/* Letters and spaces, counted in reading order. The end is not included. */
typedef struct brio_text_range {
    size_t first, end;
} brio_text_range;

/* `within` is NULL for the whole text. A piece has the spaces after it, and is empty if the index is too large. */
BRIO_API size_t brio_text_count(const brio_text *text, brio_text_unit unit, const brio_text_range *within);
BRIO_API brio_text_range brio_text_piece(const brio_text *text, brio_text_unit unit, const brio_text_range *within,
                                         size_t index);
/* These two leave out the spaces at its ends. Its box is as high as its lines, and counts from the text's top left. */
BRIO_API brio_rect brio_text_box(const brio_text *text, brio_text_range letters);
/* Offsets in the string with its spans joined on. */
BRIO_API brio_text_range brio_text_bytes(const brio_text *text, brio_text_range letters);

/* Images of glyphs at the sizes in use. What it holds never affects a picture. */
typedef struct brio_glyph_cache brio_glyph_cache;

BRIO_API brio_result brio_glyph_cache_create(const brio_allocator *allocator, brio_glyph_cache **out,
                                             brio_error *error);
/* Call it between frames: the images in quads drawn so far expire, so that the cache can stay small. */
BRIO_API void brio_glyph_cache_next_frame(brio_glyph_cache *cache);
BRIO_API void brio_glyph_cache_destroy(brio_glyph_cache *cache);

/* A box behind each line of a text or a span. It takes no room in the layout. */
typedef struct brio_text_background {
    brio_color color; /* transparent for none */
    double radius;    /* in the pen's units, as is the padding */
    brio_vec2 padding;
} brio_text_background;

/* How a span is drawn. All zero is as the rest of the text. */
typedef struct brio_span_look {
    bool colored;                 /* the next two replace the pen's colour and `fill_paint` */
    brio_color color;             /* straight */
    const brio_paint_desc *paint; /* optional */
    float fade;                   /* from 0 to 1, which is invisible */
    brio_vec2 offset;             /* in the pen's units; it moves nothing else */
    bool underline, strike;
    brio_text_background background;
} brio_span_look;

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

    const brio_span_look *looks; /* for the first `look_count` spans */
    size_t look_count;
    bool underline, strike;
    brio_text_background background; /* behind every line, whatever `letters` and `hidden` say */
    const brio_text_range *letters;  /* the only ones to draw; NULL for all */
    double hidden; /* from 0 to 1: the share of its graphemes, at its end, that a typewriter has yet to reach */
    /* Optional, in the pen's space. The first baseline runs along it, and `position` is ignored. */
    const brio_path *path;
    double path_start; /* the distance along it to the text's left edge */
    bool zooming;      /* its size changes from frame to frame, so no images of glyphs should be kept for this one */
} brio_text_style_desc;
#define BRIO_TEXT_STYLE_DESC(...) ((brio_text_style_desc){.struct_size = sizeof(brio_text_style_desc), __VA_ARGS__})

/* Appends quads with glyphs rasterised for the size that they take in the output, or as polygons where they are turned
 * or large. What lies outside the pen's clip may be left out, and the filter is always linear. A quad need not be one
 * letter: where letters, outlines and shadows would show through each other, they come flattened into one image. */
BRIO_API brio_result brio_text_draw(const brio_text *text, const brio_text_style_desc *style, const brio_pen *pen,
                                    brio_glyph_cache *cache, brio_draw_list *list, brio_error *error);

/* The letters that this style would draw, in reading order, as one outline to be filled by the nonzero rule. The caller
 * gets a reference, on the text's allocator. */
BRIO_API brio_result brio_text_outline(const brio_text *text, const brio_text_style_desc *style,
                                       brio_glyph_cache *cache, brio_outline **out, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

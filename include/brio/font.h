/* What text needs from a font. brio/font_file.h provides it from font files, and a host may provide its own. */
#ifndef BRIO_FONT_H
#define BRIO_FONT_H

#include <brio/color.h>
#include <brio/outline.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_GLYPH_EMS 1000   /* no length that a font reports may exceed this */
#define BRIO_MAX_FONT_SETTINGS 16 /* axes in one style, and features */

/* An OpenType tag, such as "wdth" or "tnum", and its value. A feature is off at 0 and on at 1. */
typedef struct brio_font_setting {
    char tag[4]; /* not terminated */
    float value;
} brio_font_setting;

/* Which form of a font is wanted. All zero is the regular one. It holds no pointers, so it may be copied and kept. */
typedef struct brio_font_style {
    float weight; /* from 1 to 1000, where 700 is bold; 0 means 400 */
    bool italic;
    uint8_t axis_count, feature_count;
    char language[17]; /* a BCP 47 tag such as "ja" or "sr-Latn", terminated; it may be empty */
    brio_font_setting axes[BRIO_MAX_FONT_SETTINGS], features[BRIO_MAX_FONT_SETTINGS];
} brio_font_style;

typedef enum brio_glyph_kind {
    BRIO_GLYPH_PLAIN = 0,  /* coverage, shown in the text's colour */
    BRIO_GLYPH_COLOR = 1,  /* a picture in its own colours, as an emoji is */
    BRIO_GLYPH_MIXED = 2,  /* the same, with parts in the text's colour */
    BRIO_GLYPH_TINTED = 3, /* a picture that the text's colour multiplies, as in a bitmap font */
} brio_glyph_kind;

/* Lengths are in ems, and y points down. A glyph's origin is on its baseline. Its shape is decided by its face, its id
 * and the style of its run. */
typedef struct brio_glyph {
    uint32_t id;      /* the face's own number for the shape */
    uint32_t cluster; /* neighbours with the same value are one letter, which spacing and wobble keep together */
    double advance;   /* how far the glyphs after it move right */
    brio_vec2 offset; /* moves this glyph alone */
    brio_rect ink;    /* holds the whole shape, from its origin; empty for a space, and always the same for a shape */

    /* These are read only from a font that has `analyze`. Its `cluster` is the offset in the run of the letter's first
     * byte, so clusters rise from left to right, or fall in a right-to-left run. */
    const struct brio_font *face; /* draws the glyph, and lasts as long as the font; NULL for the font itself */
    uint8_t kind;                 /* brio_glyph_kind */
    bool joined; /* a line that is broken before this letter must be shaped again on both sides of the break */
} brio_glyph;

typedef enum brio_text_direction {
    BRIO_DIRECTION_AUTO = 0, /* that of the first letter */
    BRIO_DIRECTION_LTR = 1,
    BRIO_DIRECTION_RTL = 2
} brio_text_direction;

/* A piece of a line: well-formed UTF-8 without tabs or line ends, neither empty nor terminated. */
typedef struct brio_text_run {
    const char *bytes;
    size_t size;
    bool spaced;                   /* the letters will be moved apart, so optional ligatures are unwanted */
    brio_text_direction direction; /* of all of it; with AUTO the font orders it itself, and uses no other face */
    size_t before, after;          /* bytes of the paragraph on each side of the run, which its letters may join */
    const brio_font_style *style;  /* NULL for the regular one */
} brio_text_run;

/* What may happen before a byte of a paragraph. */
enum {
    BRIO_BREAK_GRAPHEME = 1,  /* a character starts here, as a reader counts them */
    BRIO_BREAK_LINE = 2,      /* a line may start here */
    BRIO_BREAK_MANDATORY = 4, /* a line must start here, as after U+2028; BRIO_BREAK_LINE is set too */
};

/* Well-formed UTF-8 without CR or LF, neither empty nor terminated, and what a font finds out about it. */
typedef struct brio_paragraph {
    const char *bytes;
    size_t size;
    const char *language;          /* a BCP 47 tag, empty or NULL */
    brio_text_direction direction; /* AUTO is replaced by what is found */
    /* The caller's arrays, which get an element for each byte. */
    uint8_t *levels; /* of the Unicode bidirectional algorithm, before lines are broken: odd for right to left */
    uint8_t *breaks; /* BRIO_BREAK_*; the first is BRIO_BREAK_GRAPHEME. NULL if they are not wanted. */
    bool wraps;      /* without it, BRIO_BREAK_LINE may be left out where it is not mandatory */
} brio_paragraph;

/* Where to rasterise a glyph. Texel (i, j) covers [i, i+1) x [j, j+1). */
typedef struct brio_glyph_canvas {
    uint8_t *coverage; /* zeroed, in packed rows from the top; write 255 where the glyph covers a whole texel */
    int32_t width, height;
    brio_vec2 scale;              /* texels per em */
    brio_vec2 origin;             /* the glyph's, in texels; its ink fits the canvas */
    const brio_font_style *style; /* NULL for the regular one */
} brio_glyph_canvas;

/* One thread at a time uses a font, and that includes drawing the texts that borrow it. */
typedef struct brio_font {
    uint32_t struct_size;
    /* Not 0, and equal for two fonts only if their glyphs are: a hash of the font's data, say. Caches use it as their
     * key, because a destroyed font's address may be reused. */
    uint64_t identity;
    double ascent, descent; /* ems above and below the baseline */
    double line_gap;        /* ems between one line's descent and the next one's ascent */
    double space_width;     /* ems; it sets the tab stops */
    /* Gives the run's glyphs from left to right, in the font's own memory, which lasts until the next call. */
    brio_result (*shape)(void *user, const brio_text_run *run, const brio_glyph **glyphs, size_t *count,
                         brio_error *error);
    /* Without hinting or rounding, which would make moving text jitter. The same request gives the same bytes. Of a
     * glyph that is a picture it gives the alpha. */
    brio_result (*rasterize)(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_error *error);
    void *user;

    /* All the rest is optional. A length of 0 is worked out from the ascent. */
    double cap_height, x_height;                  /* ems above the baseline */
    double underline_offset, underline_thickness; /* ems; the offset is that of the line's middle, and y points down */
    double strike_offset, strike_thickness;
    /* Of a bitmap font: the size at which a pixel of the font is one unit. Its glyphs start on whole output pixels. */
    double pixel_size;
    /* Without it, text runs from left to right, and lines break after spaces and hyphens. */
    brio_result (*analyze)(void *user, brio_paragraph *paragraph, brio_error *error);
    /* In ems from the glyph's origin, to be filled by the nonzero rule. The caller gets a reference. Without it, or
     * where it gives NULL, the glyph's coverage is traced. `style` may be NULL. */
    brio_result (*outline)(void *user, uint32_t id, const brio_font_style *style, const brio_allocator *allocator,
                           brio_outline **out, brio_error *error);
    /* Draws a glyph that is not plain. Here each texel of the canvas is four bytes of premultiplied RGBA. */
    brio_result (*paint)(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_color text_color,
                         brio_error *error);
} brio_font;
#define BRIO_FONT_DESC(...) ((brio_font){.struct_size = sizeof(brio_font), __VA_ARGS__})

#ifdef __cplusplus
}
#endif

#endif

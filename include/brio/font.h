/* What text needs from a font. brio/font_file.h provides it from font files, and a host may provide its own. */
#ifndef BRIO_FONT_H
#define BRIO_FONT_H

#include <brio/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_GLYPH_EMS 1000 /* no length that a font reports may exceed this */

/* Lengths are in ems, and y points down. A glyph's origin is on its baseline. */
typedef struct brio_glyph {
    uint32_t id;      /* the font's own number for the shape */
    uint32_t cluster; /* neighbours with the same value are one letter, which spacing and wobble keep together */
    double advance;   /* how far the glyphs after it move right */
    brio_vec2 offset; /* moves this glyph alone */
    brio_rect ink;    /* holds the whole shape, from its origin; empty for a space, and always the same for an id */
} brio_glyph;

/* A piece of a line: well-formed UTF-8 without tabs or line ends, neither empty nor terminated. */
typedef struct brio_text_run {
    const char *bytes;
    size_t size;
    bool spaced; /* the letters will be moved apart, so optional ligatures are unwanted */
} brio_text_run;

/* Where to rasterise a glyph. Texel (i, j) covers [i, i+1) x [j, j+1). */
typedef struct brio_glyph_canvas {
    uint8_t *coverage; /* zeroed, in packed rows from the top; write 255 where the glyph covers a whole texel */
    int32_t width, height;
    brio_vec2 scale;  /* texels per em */
    brio_vec2 origin; /* the glyph's, in texels; its ink fits the canvas */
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
    /* Without hinting or rounding, which would make moving text jitter. The same request gives the same bytes. */
    brio_result (*rasterize)(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_error *error);
    void *user;
} brio_font;
#define BRIO_FONT_DESC(...) ((brio_font){.struct_size = sizeof(brio_font), __VA_ARGS__})

#ifdef __cplusplus
}
#endif

#endif

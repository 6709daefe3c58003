/* A loaded font, shared by the code that opens and rasterises it and the code that shapes with it. */
#ifndef BRIO_ASSETS_FONT_FACE_H
#define BRIO_ASSETS_FONT_FACE_H

#include <brio/font_file.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

/* The face stays at this one size, where rounding to FreeType's 64ths of a pixel loses nothing, and outlines are
 * scaled from there. So neither the layout nor the shape of a letter depends on the size that it is drawn at. */
#define BRIO_FACE_PIXELS 2048
#define BRIO_FACE_EM (BRIO_FACE_PIXELS * 64.0)

typedef struct brio_glyph_ink {
    bool known;
    int32_t left, top, right, bottom; /* BRIO_FACE_EM to the em, y down */
} brio_glyph_ink;

typedef struct brio_font_face {
    brio_font font; /* what the user holds; its `user` points back here */
    brio_font_file_desc desc;
    char name[256]; /* for messages */
    uint8_t *file;  /* NULL for the default font */
    FT_Library library;
    FT_Face outlines;
    brio_glyph_ink *inks; /* by glyph id */

    hb_font_t *shaper;
    hb_buffer_t *buffer, *probe;
    hb_set_t *examined;  /* the characters that have been looked up already, so that each is warned about once */
    uint32_t *workspace; /* for the analysis of a run */
    size_t workspace_capacity;
    brio_glyph *glyphs; /* of the last run */
    size_t glyph_count, glyph_capacity;
} brio_font_face;

/* In ems. It fails if the glyph is damaged. */
brio_result brio_font_face_ink(brio_font_face *face, uint32_t id, brio_rect *out, brio_error *error);

/* A brio_font's `shape`. */
brio_result brio_font_face_shape(void *user, const brio_text_run *run, const brio_glyph **glyphs, size_t *count,
                                 brio_error *error);

#endif

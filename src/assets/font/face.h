/* One face: a font file, or one member of a collection, and the forms that it takes for each style. */
#ifndef BRIO_ASSETS_FONT_FACE_H
#define BRIO_ASSETS_FONT_FACE_H

#include "base/table.h"

#include <brio/font_file.h>
#include <brio/raster.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include <hb.h>

/* A scalable face stays at this one size, where rounding to FreeType's 64ths of a pixel loses nothing, and outlines are
 * scaled from there. So neither the layout nor the shape of a letter depends on the size that it is drawn at. */
#define BRIO_FACE_PIXELS 2048
#define BRIO_FACE_EM (BRIO_FACE_PIXELS * 64.0)
#define BRIO_FACE_LOAD_FLAGS (FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)

enum { BRIO_FACE_AXES = 32, BRIO_FACE_INSTANCES = 8 };

typedef struct brio_font_face brio_font_face;

/* What faces that belong together have in common. */
typedef struct brio_face_tools {
    brio_allocator allocator;
    FT_Library freetype;
    hb_font_funcs_t *shaper_functions;
    brio_raster *raster; /* made for the first COLR glyph */
} brio_face_tools;

/* In the face's units, with y down. */
typedef struct brio_glyph_metrics {
    uint64_t key;
    int32_t advance, left, top, right, bottom;
    uint8_t kind; /* brio_glyph_kind */
} brio_glyph_metrics;

/* What a style makes of a face. It has no padding, since it is compared by its bytes. */
typedef struct brio_face_form {
    FT_Fixed coordinates[BRIO_FACE_AXES];
    int32_t boldness; /* units that are added to each stem, where the face has no bold of its own */
    int32_t slanted;  /* 1 where it has no italic of its own */
} brio_face_form;

typedef struct brio_face_instance {
    brio_font_face *face;
    brio_face_form form;
    uint64_t last_use;
    hb_font_t *shaper;
    brio_table glyphs; /* of brio_glyph_metrics */
} brio_face_instance;

typedef enum brio_face_type {
    BRIO_FACE_OUTLINES, /* some of which COLR may colour */
    BRIO_FACE_STRIKE,   /* CBDT or sbix */
    BRIO_FACE_BMFONT
} brio_face_type;

struct brio_font_face {
    brio_font font; /* for a glyph's `face`; its `user` points back here */
    brio_face_tools *tools;
    brio_face_type type;
    double em;                  /* units */
    char name[256];             /* for messages */
    char family[128];           /* empty if it has none */
    brio_installed_face traits; /* without a path */
    bool has_ascii;
    uint8_t *file; /* NULL for the default font */
    hb_face_t *tables;
    uint32_t latin[256]; /* the glyphs of the first characters */

    FT_Face outlines;
    FT_MM_Var *variations;
    hb_blob_t *colr, *cpal; /* NULL unless it has the first */
    struct brio_bmfont *bmfont;

    brio_face_instance instances[BRIO_FACE_INSTANCES];
    uint64_t uses;
    brio_face_form varied; /* what FreeType has been given */
    bool out_of_memory;    /* in a call from HarfBuzz, which cannot fail */
};

/* face.c */
typedef struct brio_face_source {
    const char *path;        /* optional: for messages, and for a BMFont's pages */
    const brio_files *files; /* where those are */
    uint8_t *bytes;          /* the face takes them over, also when it fails; NULL for the default font */
    size_t size;
    int32_t member;
    const char *member_name; /* optional; it takes the place of `member` */
    bool installed;          /* it does not change, so only its start need be hashed */
} brio_face_source;

brio_result brio_face_tools_open(brio_face_tools *tools, brio_error *error);
void brio_face_tools_close(brio_face_tools *tools);
brio_result brio_face_open(brio_face_tools *tools, const brio_face_source *source, brio_font_face **out,
                           brio_error *error);
void brio_face_close(brio_font_face *face);
/* 0 if it has none. */
uint32_t brio_face_glyph(const brio_font_face *face, uint32_t character);
brio_result brio_face_fail_on_glyph(const brio_font_face *face, uint32_t id, FT_Error code, brio_error *error);

/* instance.c */
hb_font_funcs_t *brio_shaper_functions_create(void);
/* It lasts until the face is asked for another. `style` may be NULL. */
brio_result brio_face_instance_for(brio_font_face *face, const brio_font_style *style, brio_face_instance **out,
                                   brio_error *error);
/* They last until the instance is asked for others. It fails if the glyph is damaged. */
brio_result brio_instance_metrics(brio_face_instance *instance, uint32_t id, const brio_glyph_metrics **out,
                                  brio_error *error);
/* Leaves the glyph's outline in the face's glyph slot. */
brio_result brio_instance_load(brio_face_instance *instance, uint32_t id, brio_error *error);

static inline brio_rect brio_metrics_ink(const brio_glyph_metrics *metrics, double em) {
    double left = metrics->left / em, top = metrics->top / em;
    return (brio_rect){left, top, metrics->right / em - left, metrics->bottom / em - top};
}

/* drawing.c: a face's `rasterize`, `outline` and `paint`. */
brio_result brio_face_rasterize(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_error *error);
brio_result brio_face_outline(void *user, uint32_t id, const brio_font_style *style, const brio_allocator *allocator,
                              brio_outline **out, brio_error *error);
brio_result brio_face_paint(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_color text_color,
                            brio_error *error);
/* Of the outline that is in the face's glyph slot, in ems. */
brio_result brio_face_loaded_outline(const brio_font_face *face, const brio_allocator *allocator, brio_outline **out,
                                     brio_error *error);

/* Rounds, and saturates. */
int32_t brio_face_units(double value);

#endif

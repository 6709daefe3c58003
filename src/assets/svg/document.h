/* An SVG file as a tree of elements, each with the declarations that the cascade has left it. */
#ifndef BRIO_ASSETS_SVG_DOCUMENT_H
#define BRIO_ASSETS_SVG_DOCUMENT_H

#include <brio/outline.h>

#include "assets/graphic/importer.h"

/* In the order of the names in document.c. Those up to SVG_FOREIGN_OBJECT are drawn where they stand. */
// clang-format off
typedef enum svg_tag {
    SVG_PATH, SVG_RECT, SVG_CIRCLE, SVG_ELLIPSE, SVG_LINE, SVG_POLYLINE, SVG_POLYGON, SVG_TEXT,
    SVG_G, SVG_A, SVG_USE, SVG_SVG, SVG_SWITCH, SVG_IMAGE, SVG_FOREIGN_OBJECT,
    SVG_STOP, SVG_LINEAR_GRADIENT, SVG_RADIAL_GRADIENT, SVG_PATTERN, SVG_CLIP_PATH, SVG_MASK, SVG_FILTER, SVG_MARKER,
    SVG_SYMBOL, SVG_STYLE, SVG_TSPAN, SVG_TEXT_PATH,
    SVG_UNSEEN,     /* a definition, a description, or another program's own */
    SVG_CHARACTERS, /* no element, but the text between two tags */
    SVG_OTHER
} svg_tag;

/* In the order of the names in css.c. Those before SVG_OPACITY are inherited. */
typedef enum svg_property {
    SVG_FILL, SVG_FILL_OPACITY, SVG_FILL_RULE, SVG_STROKE, SVG_STROKE_OPACITY, SVG_STROKE_WIDTH, SVG_STROKE_LINECAP,
    SVG_STROKE_LINEJOIN, SVG_STROKE_MITERLIMIT, SVG_STROKE_DASHARRAY, SVG_STROKE_DASHOFFSET, SVG_CLIP_RULE, SVG_COLOR,
    SVG_VISIBILITY, SVG_PAINT_ORDER, SVG_MARKER_START, SVG_MARKER_MID, SVG_MARKER_END, SVG_FILTER_COLORS,
    SVG_FONT_FAMILY, SVG_FONT_WEIGHT, SVG_FONT_STYLE, SVG_FONT_VARIANT, SVG_TEXT_ANCHOR, SVG_LETTER_SPACING,
    SVG_WORD_SPACING, SVG_DOMINANT_BASELINE, SVG_DIRECTION, SVG_WRITING_MODE, SVG_WHITE_SPACE, SVG_XML_SPACE,
    SVG_TEXT_DECORATION, SVG_TEXT_TRANSFORM, SVG_IMAGE_RENDERING, SVG_COLOR_INTERPOLATION,
    SVG_OPACITY, SVG_DISPLAY, SVG_TRANSFORM, SVG_TRANSFORM_ORIGIN, SVG_TRANSFORM_BOX, SVG_CLIPPED_BY, SVG_MASKED_BY,
    SVG_FILTERED_BY, SVG_MASK_TYPE, SVG_BLEND, SVG_ISOLATION, SVG_OVERFLOW, SVG_VECTOR_EFFECT, SVG_STOP_COLOR,
    SVG_STOP_OPACITY, SVG_FLOOD_COLOR, SVG_FLOOD_OPACITY, SVG_FONT_SIZE, SVG_ALIGNMENT_BASELINE, SVG_BASELINE_SHIFT,
    SVG_BACKGROUND, SVG_BACKGROUND_COLOR, SVG_BACKDROP_FILTER,
    SVG_UNDRAWN, /* its value is the name of a property that is not drawn */
    SVG_PROPERTIES
} svg_property;
// clang-format on

typedef struct svg_declaration {
    const char *name, *value;
    struct svg_declaration *next;
    int property; /* -1 for a variable */
    bool important;
} svg_declaration;

typedef struct svg_element {
    svg_tag tag;
    int line;
    const char *name;        /* without its prefix; for SVG_CHARACTERS, the text */
    const char **attributes; /* names and values in turn, then NULL */
    struct svg_element *parent, *first, *next;
    struct svg_element *previous; /* among its siblings that are elements */
    struct svg_element *later;    /* the next in the file */
    svg_declaration *declarations;
    brio_outline *outline; /* of a path, once it has been read */
    bool open;             /* it is being built for something that refers to it */
} svg_element;

/* An @font-face. Its weight and its style may be NULL. */
typedef struct svg_face {
    const struct svg_face *next;
    const char *family, *source, *weight, *style;
} svg_face;

typedef struct svg_document {
    brio_importer *importer;         /* the file's, or that of the pattern that is being built */
    const brio_allocator *allocator; /* the file's */
    svg_element *root;
    brio_table ids;
    struct brio_arena_block *blocks;
    double work, weight; /* what has been spent, and how often each part that is made now will be drawn */
    int depth;
    size_t blends;    /* elements with a blend mode so far */
    brio_table tiles; /* of patterns */
    const char *text; /* the file */
    size_t size;
    uint64_t fingerprint;                  /* of the last tile, or 0 */
    struct svg_recoloring *conversions[2]; /* on `importer`, to linear light and back */
    const svg_face *faces;
    struct svg_font *fonts; /* that have been opened */
} svg_document;

/* document.c */
void brio_svg_parse(svg_document *document);
void brio_svg_release(svg_document *document);
/* Zeroed memory, and a terminated copy, that last while the file is read. NULL after a failure. */
void *brio_svg_allocate(svg_document *document, size_t size);
char *brio_svg_copy(svg_document *document, const char *text, size_t length);
/* The entry for a hash, which is zeroed if it is new; NULL after a failure. It moves at the next call. */
void *brio_svg_entry(svg_document *document, brio_table *table, size_t size, uint64_t hash);
/* Counts work, in units of about a comparison. False once the import has failed, as it does past the limit. */
bool brio_svg_spend(svg_document *document, double work);
/* Makes the element the place of the importer's next message. */
brio_importer *brio_svg_at(svg_document *document, const svg_element *element);
void brio_svg_warn(svg_document *document, const svg_element *element, const char *format, ...) BRIO_PRINTF(3);
const char *brio_svg_attribute(const svg_element *element, const char *name);
/* What "#id" or "url(#id)" refers to, for `user`. NULL, with a warning, if that is not in the file. */
svg_element *brio_svg_find(svg_document *document, const svg_element *user, const char *reference);

/* css.c: gives each element its declarations. */
void brio_svg_cascade(svg_document *document);

#endif

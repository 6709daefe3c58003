/* A <text> on its way from characters to glyphs in their places. It becomes outlines, which can then have all that a
 * shape can: patterns, dashes, trims, and a place in a clip path. */
#ifndef BRIO_ASSETS_SVG_TEXT_H
#define BRIO_ASSETS_SVG_TEXT_H

#include <brio/font.h>
#include <brio/path.h>

#include "assets/svg/build.h"

/* The text itself, or an element inside it. */
typedef struct svg_span {
    svg_style style;
    const brio_font *font; /* once it has characters */
    brio_font_style form;
    double rise;                    /* of its baseline */
    double opacity;                 /* with that of the spans around it */
    const struct svg_span *on_path; /* the <textPath> that it is or lies in, or NULL */
    brio_path *path;                /* of a <textPath> */
    struct svg_span *earlier;
} svg_span;

enum { SVG_AT_X, SVG_AT_Y, SVG_BY_X, SVG_BY_Y, SVG_TURN, SVG_PLACINGS };

typedef struct svg_character {
    const svg_span *span;
    size_t byte;
    double placing[SVG_PLACINGS]; /* NaN where none is given */
    const svg_span *fitted;       /* a span with a textLength that starts here */
} svg_character;

typedef struct svg_glyph {
    brio_glyph glyph;
    const svg_span *span;
    brio_transform place; /* from ems */
} svg_glyph;

typedef struct svg_text {
    svg_document *document;
    svg_span *spans; /* the last; they are linked backwards */
    char *bytes;
    svg_character *characters;
    svg_glyph *glyphs;
    size_t size, byte_capacity, count, capacity, glyph_count, glyph_capacity;
    brio_vec2 pen;
} svg_text;

/* fonts.c: gives a span its font, which is NULL after a failure. */
void brio_svg_choose_font(svg_span *span);
/* text_layout.c: makes the glyphs. */
void brio_svg_lay_out(svg_text *text);

#endif

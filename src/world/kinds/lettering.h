/* What the text and pan kinds share: the properties of a text, and its layout, which is cached until they change. */
#ifndef BRIO_WORLD_KINDS_LETTERING_H
#define BRIO_WORLD_KINDS_LETTERING_H

#include <brio/gradient.h>
#include <brio/text.h>

#include "world/entity/kind_table.h"

#include <math.h>

/* The first member of a kind's values. */
typedef struct brio_lettering {
    const char *text;
    brio_font *font;
    int32_t align;
    double line_height, letter_spacing;
    brio_text_style_desc style;
    brio_ink outline_color;
} brio_lettering;

extern const char *const brio_align_words[];

#define LETTERING_AT(member) .offset = offsetof(brio_lettering, member)
// clang-format off
#define LETTERING_PROPERTIES \
    {"text", BRIO_TYPE_STRING, LETTERING_AT(text), ANIMATED, .report = "text", \
     .help = "The words; \"\\n\" starts a new line."}, \
    {"size", BRIO_TYPE_NUMBER, LETTERING_AT(style.size), ANIMATED, BRIO_NUMBER(32), "units", .high = 1e6, \
     .help = "The font's size."}, \
    {"font", BRIO_TYPE_FONT, LETTERING_AT(font), .help = "A font file; DejaVu Sans if unset."}, \
    {"align", BRIO_TYPE_CHOICE, LETTERING_AT(align), ANIMATED, BRIO_STRING("left"), .words = brio_align_words, \
     .help = "How its lines stand to each other. `origin` places the whole block."}, \
    {"line_height", BRIO_TYPE_NUMBER, LETTERING_AT(line_height), ANIMATED, BRIO_NUMBER(1), .low = 0.01, .high = 100, \
     .help = "The distance between lines, times the font's own."}, \
    {"letter_spacing", BRIO_TYPE_NUMBER, LETTERING_AT(letter_spacing), ANIMATED, BRIO_NUMBER(0), .low = -1, \
     .high = 100, .help = "Added between letters, as a fraction of the size."}, \
    {"outline.width", BRIO_TYPE_NUMBER, LETTERING_AT(style.outline_width), ANIMATED | SHORTHAND, BRIO_NUMBER(0), \
     "units", .high = 1e6, .help = "How far the outline reaches outside the letters."}, \
    {"outline.color", BRIO_TYPE_PAINT, LETTERING_AT(outline_color), ANIMATED, BRIO_COLOR(0, 0, 0, 1), \
     .help = "The outline's colour."}, \
    {"shadow.x", BRIO_TYPE_NUMBER, LETTERING_AT(style.shadow_offset.x), ANIMATED, BRIO_NUMBER(0), "units", \
     .help = "The shadow's offset to the right. There is a shadow once it has an offset or a blur."}, \
    {"shadow.y", BRIO_TYPE_NUMBER, LETTERING_AT(style.shadow_offset.y), ANIMATED | SHORTHAND, BRIO_NUMBER(0), "units", \
     .help = "The shadow's offset downwards."}, \
    {"shadow.color", BRIO_TYPE_COLOR, LETTERING_AT(style.shadow_color), ANIMATED, BRIO_COLOR(0, 0, 0, 0.6F), \
     .help = "The shadow's colour."}, \
    {"shadow.blur", BRIO_TYPE_NUMBER, LETTERING_AT(style.shadow_blur), ANIMATED, BRIO_NUMBER(0), "units", \
     .high = 1e6, .help = "Softens the shadow; with no offset that makes a glow."}
// clang-format on

/* A kind's state. */
typedef struct brio_layout {
    brio_text *text;
    brio_text_desc desc; /* what `text` was made from, with a NULL string while it is out of date */
    char *string;
    size_t capacity;
} brio_layout;

brio_result brio_lettering_check(const brio_node *node, const brio_lettering *lettering, brio_error *error);
/* Brings the layout in the node's state up to date, and completes the style. */
brio_result brio_lettering_complete(const brio_node *node, brio_lettering *lettering, brio_error *error);
/* A style, with what it points to. */
typedef struct brio_painted_style {
    brio_text_style_desc style;
    brio_paint_desc fill[BRIO_MAX_PAINT_PARTS], outline[BRIO_MAX_PAINT_PARTS];
} brio_painted_style;
/* The style, with the node's paint and the outline's across the canvas's bounds. It takes the former off the canvas. */
void brio_lettering_style(const brio_lettering *lettering, brio_canvas *canvas, brio_painted_style *out);
void brio_lettering_release(const brio_node *node);

#endif

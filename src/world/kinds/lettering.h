/* What the text and pan kinds share: the properties of a text, and its layout. */
#ifndef BRIO_WORLD_KINDS_LETTERING_H
#define BRIO_WORLD_KINDS_LETTERING_H

#include <brio/gradient.h>
#include <brio/text.h>

#include "world/kinds/typeface.h"

/* The first member of a kind's values. */
typedef struct brio_lettering {
    const char *text;
    double size;
    brio_typeface typeface;
    int32_t align, direction;
    double line_height, letter_spacing;
    double outline_width;
    brio_ink outline_color;
    brio_vec2 shadow_offset;
    double shadow_blur;
    brio_color shadow_color;
} brio_lettering;

extern const char *const brio_align_words[], *const brio_direction_words[], *const brio_size_inputs[];

#define LETTERING_INPUTS "text", "size", TYPEFACE_INPUTS, "align", "direction", "line_height", "letter_spacing"
#define LETTERING_AT(member) .offset = offsetof(brio_lettering, member)
// clang-format off
#define LETTERING_PROPERTIES \
    {"size", BRIO_TYPE_NUMBER, LETTERING_AT(size), ANIMATED, .unit = "units", .high = 1e6, \
     .follows = brio_size_inputs, .help = "The font's size; if unset, 32, or a bitmap font's own."}, \
    TYPEFACE_PROPERTIES, \
    {"align", BRIO_TYPE_CHOICE, LETTERING_AT(align), ANIMATED, BRIO_STRING("start"), .words = brio_align_words, \
     .help = "How its lines stand to each other. `origin` places the whole block."}, \
    {"direction", BRIO_TYPE_CHOICE, LETTERING_AT(direction), ANIMATED, BRIO_STRING("auto"), \
     .words = brio_direction_words, .help = "Of each paragraph; \"auto\" takes that of its first letter."}, \
    {"line_height", BRIO_TYPE_NUMBER, LETTERING_AT(line_height), ANIMATED, BRIO_NUMBER(1), .low = 0.01, .high = 100, \
     .help = "The distance between lines, times the font's own."}, \
    {"letter_spacing", BRIO_TYPE_NUMBER, LETTERING_AT(letter_spacing), ANIMATED, BRIO_NUMBER(0), .low = -1, \
     .high = 100, .help = "Added between letters, as a fraction of the size."}, \
    {"outline.width", BRIO_TYPE_NUMBER, LETTERING_AT(outline_width), ANIMATED | SHORTHAND, BRIO_NUMBER(0), \
     "units", .high = 1e6, .help = "How far the outline reaches outside the letters."}, \
    {"outline.color", BRIO_TYPE_PAINT, LETTERING_AT(outline_color), ANIMATED, BRIO_COLOR(0, 0, 0, 1), \
     .help = "The outline's colour."}, \
    {"shadow.x", BRIO_TYPE_NUMBER, LETTERING_AT(shadow_offset.x), ANIMATED, BRIO_NUMBER(0), "units", \
     .help = "The shadow's offset to the right. There is a shadow once it has an offset or a blur."}, \
    {"shadow.y", BRIO_TYPE_NUMBER, LETTERING_AT(shadow_offset.y), ANIMATED | SHORTHAND, BRIO_NUMBER(0), "units", \
     .help = "The shadow's offset downwards."}, \
    {"shadow.color", BRIO_TYPE_COLOR, LETTERING_AT(shadow_color), ANIMATED, BRIO_COLOR(0, 0, 0, 0.6F), \
     .help = "The shadow's colour."}, \
    {"shadow.blur", BRIO_TYPE_NUMBER, LETTERING_AT(shadow_blur), ANIMATED, BRIO_NUMBER(0), "units", \
     .high = 1e6, .help = "Softens the shadow; with no offset that makes a glow."}
// clang-format on

brio_result brio_lettering_check(const brio_node *node, const brio_lettering *lettering, brio_error *error);
/* Fills in the size and the weight. */
void brio_lettering_complete(const brio_node *node, brio_lettering *lettering);
/* For a completed one. The descriptor points to the style. */
brio_result brio_lettering_describe(const brio_node *node, const brio_lettering *lettering, brio_font_style *style,
                                    brio_text_desc *out, brio_error *error);
/* These two are for a kind whose state begins with a pointer to its brio_text. */
brio_result brio_lettering_lay_out(const brio_node *node, const brio_text_desc *desc, brio_error *error);
void brio_lettering_release(const brio_node *node);

/* Without paints. */
brio_text_style_desc brio_lettering_style(const brio_lettering *lettering);
/* A style, with what it points to. */
typedef struct brio_painted_style {
    brio_text_style_desc style;
    brio_paint_desc fill[BRIO_MAX_PAINT_PARTS], outline[BRIO_MAX_PAINT_PARTS];
} brio_painted_style;
/* Fits the style to the canvas, with the outline's paint and `fill`, which may be NULL, across `box`. */
void brio_lettering_paint(const brio_lettering *lettering, const brio_canvas *canvas, const brio_paint *fill,
                          brio_rect box, brio_painted_style *painted);

#endif

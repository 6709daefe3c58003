/* The text node, as its spans and its pieces see it.
 *
 *     text.c          the kind: its properties and its layout
 *     text_spans.c    children that add styled strings to it
 *     text_view.c     how it is drawn at one time
 *     text_pieces.c   children that draw its letters, words or lines */
#ifndef BRIO_WORLD_KINDS_TEXT_H
#define BRIO_WORLD_KINDS_TEXT_H

#include "text/draw.h"
#include "world/entity/builtin.h"
#include "world/kinds/lettering.h"

/* Of a text or a span. */
typedef struct brio_mark_values {
    bool underline, strike;
    brio_color background;
    double radius, padding, padding_y;
} brio_mark_values;

/* Of a text or a piece: how many of its first letters, words or lines are drawn by pieces. */
typedef struct brio_split_values {
    int32_t unit;
    double count;
} brio_split_values;

extern const char *const brio_unit_words[], *const brio_padding_inputs[];

/* For a table whose AT(member) finds `marks` or `split`. */
// clang-format off
#define MARK_PROPERTIES \
    {"underline", BRIO_TYPE_FLAG, AT(marks.underline), ANIMATED, BRIO_FLAG(false), .help = "A line under it."}, \
    {"strike", BRIO_TYPE_FLAG, AT(marks.strike), ANIMATED, BRIO_FLAG(false), .help = "A line through it."}, \
    {"background.color", BRIO_TYPE_COLOR, AT(marks.background), ANIMATED | SHORTHAND, BRIO_COLOR(0, 0, 0, 0), \
     .help = "Of a box behind each of its lines."}, \
    {"background.radius", BRIO_TYPE_NUMBER, AT(marks.radius), ANIMATED, BRIO_NUMBER(0), "units", .high = 1e6, \
     .help = "Rounds the box's corners."}, \
    {"background.padding", BRIO_TYPE_NUMBER, AT(marks.padding), ANIMATED, .unit = "units", .low = -1e6, .high = 1e6, \
     .follows = brio_padding_inputs, .help = "How far it reaches to the left and the right; 0.15 of the size if unset."}, \
    {"background.padding_y", BRIO_TYPE_NUMBER, AT(marks.padding_y), ANIMATED, BRIO_NUMBER(0), "units", .low = -1e6, \
     .high = 1e6, .help = "How far it reaches above and below."}
#define SPLIT_PROPERTIES \
    {"pieces.unit", BRIO_TYPE_CHOICE, AT(split.unit), 0, BRIO_STRING("letters"), .words = brio_unit_words, \
     .help = "What `split` has cut it into."}, \
    {"pieces.count", BRIO_TYPE_NUMBER, AT(split.count), WHOLE, BRIO_NUMBER(0), .high = 1e9, \
     .help = "How many of those it leaves to its pieces to draw; `split` sets it."}
// clang-format on

typedef enum brio_text_anchor { BRIO_ANCHOR_BOX, BRIO_ANCHOR_CAP, BRIO_ANCHOR_BASELINE } brio_text_anchor;

typedef struct brio_text_values {
    brio_lettering lettering;
    brio_fill_values fill;
    double value;
    const char *pattern, *thousands, *decimal;
    double max_width, max_height, max_lines, min_size;
    int32_t fit, anchor;
    bool balance, truncated;
    double reveal;
    brio_outline *path;
    double path_offset;
    brio_mark_values marks;
    brio_split_values split;
    double width, height, lines, length, fitted_size;
    brio_stroke_values stroke;
} brio_text_values;

/* A text as it is drawn at one time. It points into its node's state. */
typedef struct brio_text_view {
    brio_text_values values;    /* without their strings */
    brio_text_style_desc style; /* without paints */
    brio_rect bounds;
    struct brio_text_state *state;
} brio_text_view;

typedef struct brio_span_paint {
    brio_paint *paint; /* retained; NULL for a plain colour */
    brio_paint_desc *parts;
} brio_span_paint;

typedef struct brio_text_state {
    brio_text *text;
    char *strings; /* its counted number, or its own string and then its spans' */
    size_t strings_capacity;
    brio_text_span *spans;
    brio_font_style *styles;
    brio_span_look *looks;
    brio_span_paint *paints;
    size_t span_capacity, style_capacity, look_capacity, paint_capacity, paint_count;
    bool gathering; /* its spans are being sampled */

    brio_path *path;
    uint64_t path_hash;
    brio_kept_outline letters;

    brio_text_view *view; /* for its pieces; it holds references to its paints */
    double view_time;
    bool view_fresh; /* nothing has been laid out since, and no script can have run */
    int holds;
} brio_text_state;

/* text_spans.c */
/* Adds the spans that the text has at the node's time to its descriptor, whose string may move. */
brio_result brio_gather_spans(const brio_node *node, double size, brio_text_desc *desc, brio_error *error);
/* Makes the string that with the spans' joined on. */
brio_result brio_join_spans(const brio_node *node, const char **string, brio_error *error);
/* Sets the style's looks, without their paints. */
brio_result brio_gather_looks(const brio_node *node, brio_text_style_desc *style, brio_error *error);
void brio_release_spans(const brio_node *node);
/* Fills in the padding. */
brio_text_background brio_marks_background(brio_mark_values *marks, double size);

/* text_view.c */
brio_result brio_make_text_view(const brio_node *node, const brio_text_values *values, brio_vec2 origin,
                                brio_text_view *out, brio_error *error);
/* Borrowed until any value is next sampled. */
brio_result brio_sample_text_view(brio_world *world, brio_record *text, double time, const brio_text_view **out,
                                  brio_error *error);
void brio_release_text_view(const brio_node *node);

/* Some of a text's letters, and how they differ from the rest. */
typedef struct brio_text_part {
    brio_text_range letters;
    brio_text_pass pass;
    const brio_ink *color; /* NULL for their own */
    brio_rect box;         /* for that colour's paint */
    brio_stroke_values stroke;
    brio_kept_outline *kept; /* for their outline */
    bool whole;              /* the text itself draws them, and so its background */
} brio_text_part;

/* The letters that are left when pieces have taken theirs. */
brio_text_range brio_unsplit_letters(const brio_text *text, brio_text_range letters, const brio_split_values *split);
/* On a canvas in the text's space. */
brio_result brio_draw_text_part(const brio_node *node, const brio_text_view *view, const brio_text_part *part,
                                brio_canvas *canvas, brio_letter_mover mover, brio_error *error);
/* In the text's space, and borrowed from `part->kept`. */
brio_result brio_text_part_outline(const brio_node *node, const brio_text_view *view, const brio_text_part *part,
                                   brio_outline **out, brio_error *error);

/* text_pieces.c */
/* Draws the shadows and the outlines of the pieces that leave those to their text. */
brio_result brio_draw_under_pieces(const brio_node *text, const brio_text_values *values, const brio_canvas *canvas,
                                   brio_error *error);
/* How many of a unit a text or a piece has. */
brio_result brio_count_pieces(brio_world *world, brio_record *record, double time, brio_text_unit unit, size_t *out,
                              brio_error *error);

#endif

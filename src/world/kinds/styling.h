/* What shapes, rects and circles share: a fill, a stroke and its trim. */
#ifndef BRIO_WORLD_KINDS_STYLING_H
#define BRIO_WORLD_KINDS_STYLING_H

#include "world/entity/kind_table.h"

#include <math.h>

/* It stands in for the colour that all nodes have, because it can be unset. */
typedef struct brio_fill_values {
    brio_ink color;
    double feather;
} brio_fill_values;

typedef struct brio_stroke_values {
    double width;
    brio_ink color;
    int32_t cap, join;
    double miter_limit;
    brio_pairs dash;
    double dash_offset;
    struct {
        double from, to, offset;
    } trim;
    bool stroked, colored; /* found by brio_styling_complete: whether it was given a stroke, and a `color` */
} brio_stroke_values;

extern const char *const brio_cap_words[], *const brio_join_words[];
extern const char *const brio_fill_inputs[], *const brio_stroke_width_inputs[], *const brio_no_inputs[];

/* For a table whose AT(member) finds `fill` and `stroke`. */
// clang-format off
#define STYLING_PROPERTIES \
    {"color", BRIO_TYPE_PAINT, AT(fill.color), ANIMATED, .report = "color", .follows = brio_fill_inputs, \
     .help = "Fills it. If unset, it is white, or not filled if it has a `stroke`."}, \
    {"feather", BRIO_TYPE_NUMBER, AT(fill.feather), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL, \
     .help = "The width of a soft edge, centred on the outline."}, \
    STROKE_PROPERTIES
#define STROKE_PROPERTIES \
    {"stroke.width", BRIO_TYPE_NUMBER, AT(stroke.width), ANIMATED | SHORTHAND, .unit = "units", .high = HUGE_VAL, \
     .report = "stroke_width", .follows = brio_stroke_width_inputs, \
     .help = "Of a line centred on the outline; 1 if only its colour is given."}, \
    {"stroke.color", BRIO_TYPE_PAINT, AT(stroke.color), ANIMATED, .report = "stroke_color", .follows = brio_no_inputs, \
     .help = "White if only its width is given."}, \
    {"stroke.cap", BRIO_TYPE_CHOICE, AT(stroke.cap), ANIMATED, BRIO_STRING("butt"), .words = brio_cap_words, \
     .help = "The ends of the line, and of each dash."}, \
    {"stroke.join", BRIO_TYPE_CHOICE, AT(stroke.join), ANIMATED, BRIO_STRING("miter"), .words = brio_join_words, \
     .help = "Its corners."}, \
    {"stroke.miter_limit", BRIO_TYPE_NUMBER, AT(stroke.miter_limit), ANIMATED, BRIO_NUMBER(4), .low = 1, \
     .high = HUGE_VAL, .help = "A corner whose miter is longer than this many widths is bevelled."}, \
    {"stroke.dash", BRIO_TYPE_PAIRS, AT(stroke.dash), REPEATED, .unit = "units", .high = HUGE_VAL, \
     .help = "Lengths that are drawn and left out in turn, such as {10, 5}."}, \
    {"stroke.dash_offset", BRIO_TYPE_NUMBER, AT(stroke.dash_offset), ANIMATED | CYCLE, BRIO_NUMBER(0), "units", \
     .help = "How far into the dashes the outline starts; as it falls, they march forwards."}, \
    {"trim.from", BRIO_TYPE_NUMBER, AT(stroke.trim.from), ANIMATED, BRIO_NUMBER(0), .high = 1, .report = "trim_from", \
     .help = "Where the stroke begins, as a fraction of the outline's length."}, \
    {"trim.to", BRIO_TYPE_NUMBER, AT(stroke.trim.to), ANIMATED | SHORTHAND, BRIO_NUMBER(1), .high = 1, \
     .report = "trim_to", .help = "Where it ends."}, \
    {"trim.offset", BRIO_TYPE_NUMBER, AT(stroke.trim.offset), ANIMATED | CYCLE, BRIO_NUMBER(0), \
     .report = "trim_offset", .help = "Moves that part along the outline; 1 is once round."}
// clang-format on

void brio_styling_complete(brio_fill_values *fill, brio_stroke_values *stroke);
/* Says how the figure is filled and stroked. */
void brio_style_figure(const brio_stroke_values *stroke, brio_figure *figure);

/* Snaps the point at `origin` of a picture of this size to the pixels, if the scene does, and draws the figure. */
brio_result brio_draw_styled(const brio_node *node, const brio_figure *figure, const brio_fill_values *fill,
                             const brio_stroke_values *stroke, brio_vec2 size, brio_canvas *canvas, brio_error *error);

/* A kind's state: the last outline that it made, and a hash of what from. */
typedef struct brio_kept_outline {
    brio_outline *outline;
    uint64_t key;
} brio_kept_outline;

/* Takes over the reference. */
void brio_keep_outline(brio_kept_outline *kept, brio_outline *outline, uint64_t key);
void brio_kept_outline_release(const brio_node *node);

#endif

#include "world/kinds/text.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/words.h"
#include "text/counter.h"
#include "text/layout.h"
#include "world/entity/entity.h"
#include "world/render/render.h"

#include <string.h>

#define STRING_INPUTS "value", "format.pattern", "format.thousands", "format.decimal"
static const char *const value_inputs[] = {"text", NULL}, *const string_inputs[] = {"text", STRING_INPUTS, NULL};
static const char *const layout_inputs[] = {
    LETTERING_INPUTS, STRING_INPUTS, "max_width", "max_height", "max_lines", "fit", "min_size", "balance", NULL};
static const char *const fits[] = {"none", "shrink", "ellipsis", NULL};
static const char *const anchors[] = {"box", "cap", "baseline", NULL};
const char *const brio_unit_words[] = {"letters", "words", "lines", NULL};
const char *const brio_padding_inputs[] = {"size", "font", NULL};

#define AT(member) .offset = offsetof(brio_text_values, member)
#define TYPEFACE_AT(member) AT(lettering.typeface.member)
// clang-format off
static const brio_property properties[] = {
    {"text", BRIO_TYPE_STRING, LETTERING_AT(text), ANIMATED, .report = "text", .follows = string_inputs,
     .help = "The words; \"\\n\" starts a new line. In Lua it can be a list of [spans](text.md#spans), or a number."},
    LETTERING_PROPERTIES,
    {"color", BRIO_TYPE_PAINT, AT(fill.color), ANIMATED, .report = "color", .follows = brio_fill_inputs,
     .help = "Fills its letters. If unset, they are white, or not filled if it has a `stroke`."},
    {"max_width", BRIO_TYPE_NUMBER, AT(max_width), ANIMATED, .unit = "units", .high = HUGE_VAL,
     .follows = brio_no_inputs, .help = "Longer lines wrap."},
    {"max_height", BRIO_TYPE_NUMBER, AT(max_height), ANIMATED, .unit = "units", .high = HUGE_VAL,
     .follows = brio_no_inputs, .help = "Lines below this are left out, unless it has a `fit`."},
    {"max_lines", BRIO_TYPE_NUMBER, AT(max_lines), ANIMATED | WHOLE, .low = 1, .high = 1e9, .follows = brio_no_inputs,
     .help = "The same, as a count."},
    {"fit", BRIO_TYPE_CHOICE, AT(fit), ANIMATED, BRIO_STRING("none"), .words = fits,
     .help = "Keeps it inside those three. With only `max_width`, it then does not wrap."},
    {"min_size", BRIO_TYPE_NUMBER, AT(min_size), ANIMATED, BRIO_NUMBER(0), "units", .high = 1e6,
     .help = "Where shrinking stops, and an ellipsis takes over."},
    {"balance", BRIO_TYPE_FLAG, AT(balance), ANIMATED, BRIO_FLAG(false),
     .help = "Makes wrapped lines as even as they can be."},
    {"anchor", BRIO_TYPE_CHOICE, AT(anchor), ANIMATED, BRIO_STRING("box"), .words = anchors,
     .help = "What `origin` measures downwards: its lines, or its capitals' top to its last baseline. With "
             "\"baseline\", the first lies at `y`."},
    MARK_PROPERTIES,
    {"path", BRIO_TYPE_OUTLINE, AT(path), ANIMATED, .follows = brio_no_inputs,
     .help = "Its first baseline runs along this, which is measured from the node's x and y."},
    {"path_offset", BRIO_TYPE_NUMBER, AT(path_offset), ANIMATED, BRIO_NUMBER(0),
     .help = "Moves it along the path; 1 is the path's length."},
    {"reveal", BRIO_TYPE_NUMBER, AT(reveal), ANIMATED, BRIO_NUMBER(1), .high = 1, .report = "reveal",
     .help = "A typewriter: the share of its characters that show."},
    {"value", BRIO_TYPE_NUMBER, AT(value), ANIMATED, .follows = value_inputs,
     .help = "A number that it shows in place of its text; if unset, it reads as the number that its text is."},
    {"format.pattern", BRIO_TYPE_STRING, AT(pattern), ANIMATED | SHORTHAND,
     .help = "How a number is written, such as \"%.1f km\" or \"$%,d\"; \"%d\" if unset."},
    {"format.thousands", BRIO_TYPE_STRING, AT(thousands), ANIMATED, .help = "Stands between groups of three digits."},
    {"format.decimal", BRIO_TYPE_STRING, AT(decimal), ANIMATED, BRIO_STRING("."), .help = "Stands before the decimals."},
    SPLIT_PROPERTIES,
    {"width", BRIO_TYPE_NUMBER, AT(width), READ_ONLY, .unit = "units", .report = "width", .follows = layout_inputs,
     .help = "Of its widest line."},
    {"height", BRIO_TYPE_NUMBER, AT(height), READ_ONLY, .unit = "units", .report = "height", .follows = layout_inputs,
     .help = "Of all its lines."},
    {"lines", BRIO_TYPE_NUMBER, AT(lines), READ_ONLY, .report = "lines", .follows = layout_inputs,
     .help = "How many it shows."},
    {"length", BRIO_TYPE_NUMBER, AT(length), READ_ONLY, .follows = layout_inputs,
     .help = "How many characters it has, as a reader counts them, without line ends."},
    {"fitted_size", BRIO_TYPE_NUMBER, AT(fitted_size), READ_ONLY, .unit = "units", .report = "size",
     .follows = layout_inputs, .help = "Its size, after any shrinking."},
    {"truncated", BRIO_TYPE_FLAG, AT(truncated), READ_ONLY, .report = "truncated", .follows = layout_inputs,
     .help = "Whether some of it is left out to keep within its limits."},
    STROKE_PROPERTIES,
};
// clang-format on

static brio_result write_number(const brio_text_values *text, double number, char *out, brio_error *error) {
    return brio_format_counter(&(brio_counter_format){text->pattern, text->thousands, text->decimal}, number, out,
                               error);
}

static brio_result check_text(const brio_node *node, const void *values, brio_error *error) {
    const brio_text_values *text = values;
    if (!text->lettering.text && !text->pattern && isnan(text->value))
        return BRIO_INVALID(error, "it needs a text, as in text{ \"Hello\" }");
    char written[BRIO_MAX_COUNTER_BYTES];
    if (text->pattern && *text->pattern) BRIO_TRY(write_number(text, 0, written, error));
    return brio_lettering_check(node, &text->lettering, error);
}

/* NaN unless the whole string is one. */
static double read_number(const char *at) {
    double number, exponent = 0;
    if (!at || !brio_scan_number(&at, &number)) return (double)NAN;
    if (brio_scan_word(&at, "e") && !brio_scan_number(&at, &exponent)) return (double)NAN;
    number *= brio_pow(10, exponent);
    return brio_scan_end(&at) && fabs(number) <= 1e15 ? number : (double)NAN;
}

/* Gives it the string of its number in `written`, and says whether it counts. */
static brio_result complete_string(brio_text_values *text, char *written, bool *counts, brio_error *error) {
    double number = text->value;
    if (isnan(number) && (text->pattern || text->thousands)) number = read_number(text->lettering.text);
    *counts = !isnan(number);
    if (*counts) BRIO_TRY(write_number(text, number, written, error));
    if (*counts || !text->lettering.text) text->lettering.text = *counts ? written : "";
    return BRIO_OK;
}

/* 0 stands for no limit, so one of 0 becomes next to nothing. */
static double in_ems(double length, double size) {
    return isnan(length) || !(length < size * 1e30) ? 0 : brio_max(length / size, 1e-12);
}

static brio_result lay_out(const brio_node *node, brio_text_values *text, bool counts, brio_error *error) {
    brio_text_state *state = node->state;
    const double size = text->lettering.size;
    brio_font_style style;
    brio_text_desc desc;
    BRIO_TRY(brio_lettering_describe(node, &text->lettering, &style, &desc, error));
    /* Digits of one width keep a counter from trembling. Its own features come later, and so win. */
    if (counts && style.feature_count < BRIO_MAX_FONT_SETTINGS) {
        memmove(style.features + 1, style.features, style.feature_count++ * sizeof *style.features);
        style.features[0] = (brio_font_setting){{'t', 'n', 'u', 'm'}, 1};
    }
    desc.max_width = in_ems(text->max_width, size);
    desc.max_height = in_ems(text->max_height, size);
    desc.max_lines = isnan(text->max_lines) ? 0 : (uint32_t)text->max_lines;
    desc.fit = (brio_text_fit)text->fit;
    desc.min_scale = text->min_size < size ? text->min_size / size : 1;
    desc.balance = text->balance;
    BRIO_TRY(brio_gather_spans(node, size, &desc, error));
    state->view_fresh = false;
    BRIO_TRY(brio_lettering_lay_out(node, &desc, error));

    const brio_page *page = &state->text->page;
    text->lettering.text = state->text->draft.string;
    text->width = page->extent.x * size;
    text->height = page->extent.y * size;
    text->lines = (double)page->metrics.lines;
    text->length = (double)page->metrics.graphemes;
    text->fitted_size = page->metrics.scale * size;
    text->truncated = page->metrics.truncated;
    return BRIO_OK;
}

static brio_result complete_text(const brio_node *node, void *values, brio_error *error) {
    brio_text_values *text = values;
    const char *const *only = node->wanted ? node->wanted->follows : NULL;
    brio_lettering_complete(node, &text->lettering);
    brio_styling_complete(&text->fill, &text->stroke);
    (void)brio_marks_background(&text->marks, text->lettering.size);
    if (only == value_inputs) text->value = read_number(text->lettering.text);
    if (only && only != string_inputs && only != layout_inputs) return BRIO_OK;
    char written[BRIO_MAX_COUNTER_BYTES];
    bool counts;
    BRIO_TRY(complete_string(text, written, &counts, error));
    brio_result result = only == string_inputs ? brio_join_spans(node, &text->lettering.text, error)
                                               : lay_out(node, text, counts, error);
    if (result != BRIO_OK) text->lettering.text = NULL;
    return result;
}

static brio_result draw_text(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const brio_text_values *text = values;
    brio_text_state *state = node->state;
    brio_text_view view;
    BRIO_TRY(brio_make_text_view(node, text, canvas->origin, &view, error));
    if (!view.style.path) {
        if (text->anchor != BRIO_ANCHOR_BOX && text->height > 0) canvas->origin.y = -view.bounds.y / text->height;
        (void)brio_canvas_place(canvas, text->width, text->height);
    }
    canvas->bounds = view.bounds;
    brio_text_part part = {brio_unsplit_letters(state->text, brio_text_clamp(state->text, NULL), &text->split),
                           .stroke = text->stroke, .kept = &state->letters, .whole = true};
    const brio_canvas before = *canvas;
    const brio_letter_mover waves = brio_canvas_take_letter_waves(canvas);
    BRIO_TRY(brio_draw_text_part(node, &view, &part, canvas, waves, error));
    if (text->split.count == 0 || waves.shift || before.wobble) return BRIO_OK;
    return brio_draw_under_pieces(node, text, &before, error);
}

static void release_text(const brio_node *node) {
    brio_lettering_release(node);
    brio_release_spans(node);
    brio_release_text_view(node);
}

const brio_kind brio_text_kind = {
    KIND_TABLE(properties, brio_text_values),
    .name = "text",
    .help = "One or more lines of text, sharp at any scale.",
    .argument = "text",
    .state_size = sizeof(brio_text_state),
    .rare_from = offsetof(brio_text_values, stroke),
    .check = check_text,
    .complete = complete_text,
    .draw = draw_text,
    .release = release_text,
};

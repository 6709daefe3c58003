/* The captions kind. It knows only the cues that show now, from its `markup`; keys of that say when. */
#include "world/kinds/captions.h"

#include <brio/draw_outline.h>

#include "base/memory.h"
#include "base/number.h"
#include "captions/markup.h"
#include "vector/bounds.h"
#include "world/kinds/lettering.h"
#include "world/property/sample.h"
#include "world/render/render.h"

#include <string.h>

/* The first two are shares of the shorter side of the area, and the others of the size. */
#define USUAL_SIZE 0.055
#define USUAL_MARGIN 0.06
#define USUAL_PADDING 0.45
#define USUAL_PADDING_Y 0.16
#define USUAL_RADIUS 0.25
#define GAP 0.15
#define LONGEST_LINE 24 /* some 42 letters, as broadcasters have it */

typedef struct captions_values {
    brio_lettering lettering;
    const char *file, *markup;
    double delay, age, margin, max_width, upcoming;
    brio_rect rect;
    int32_t place;
    bool balance;
    brio_color background;
    double radius, padding, padding_y;
} captions_values;

typedef struct shown_cue {
    brio_text *text; /* kept, so that its letters are shaped once */
    brio_caption_place place;
    size_t first_look, look_count;
} shown_cue;

typedef struct captions_state {
    shown_cue cues[BRIO_MAX_CUES_AT_ONCE];
    char *strings, *words;
    brio_text_span *spans;
    brio_span_look *looks;
    size_t count, strings_capacity, words_capacity, span_capacity, look_capacity;
} captions_state;

static const char *const places[] = {"bottom", "center", "top", NULL};
static const char *const text_inputs[] = {"markup", NULL}, *const size_inputs[] = {"rect", NULL};

#define AT(member) .offset = offsetof(captions_values, member)
#define TYPEFACE_AT(member) AT(lettering.typeface.member)
// clang-format off
static const brio_property properties[] = {
    {"file", BRIO_TYPE_STRING, AT(file), .help = "An SRT or WebVTT file, from which Lua sets `markup`."},
    {"delay", BRIO_TYPE_NUMBER, AT(delay), 0, BRIO_NUMBER(0), "seconds", .low = -1e9, .high = 1e9,
     .help = "Shows the file's cues this much later, or if negative earlier."},
    {"markup", BRIO_TYPE_STRING, AT(markup), ANIMATED,
     .help = "The cues that show now, with their tags, and with a blank line between them."},
    {"text", BRIO_TYPE_STRING, LETTERING_AT(text), READ_ONLY, .report = "text", .follows = text_inputs,
     .help = "What they say."},
    {"age", BRIO_TYPE_NUMBER, AT(age), READ_ONLY, .unit = "seconds", .follows = brio_no_inputs,
     .help = "The time on its clock since it was made, which the file's times count."},
    LETTERING_ROWS("center", size_inputs,
                   "The font's size; if unset, 5.5% of the shorter side of `rect` or of the scene."),
    {"rect", BRIO_TYPE_RECT, AT(rect), ANIMATED, .unit = "units",
     .help = "The area that it lies in; if unset, the view, whatever the camera does."},
    {"place", BRIO_TYPE_CHOICE, AT(place), ANIMATED, BRIO_STRING("bottom"), .words = places,
     .help = "Where in that area cues go that the file does not place. `x` and `y` count from there."},
    {"margin", BRIO_TYPE_NUMBER, AT(margin), ANIMATED, .unit = "units", .low = -1e6, .high = 1e6,
     .help = "Left free above and below; 6% of the shorter side if unset."},
    {"max_width", BRIO_TYPE_NUMBER, AT(max_width), ANIMATED, .unit = "units", .high = HUGE_VAL,
     .help = "Longer lines wrap; if unset, 24 times the size, or what the area has room for."},
    {"balance", BRIO_TYPE_FLAG, AT(balance), ANIMATED, BRIO_FLAG(true),
     .help = "Makes wrapped lines as even as they can be."},
    {"upcoming", BRIO_TYPE_NUMBER, AT(upcoming), ANIMATED, BRIO_NUMBER(1), .high = 1,
     .help = "The opacity of words whose timestamp has yet to come."},
    {"background.color", BRIO_TYPE_COLOR, AT(background), ANIMATED | SHORTHAND,
     .help = "Of a box behind each cue; if unset, translucent black, or none with an outline or a shadow."},
    {"background.radius", BRIO_TYPE_NUMBER, AT(radius), ANIMATED, .unit = "units", .high = 1e6,
     .help = "Rounds the box's corners; 0.25 of the size if unset."},
    {"background.padding", BRIO_TYPE_NUMBER, AT(padding), ANIMATED, .unit = "units", .high = 1e6,
     .help = "How far it reaches to the left and the right; 0.45 of the size if unset."},
    {"background.padding_y", BRIO_TYPE_NUMBER, AT(padding_y), ANIMATED, .unit = "units", .high = 1e6,
     .help = "How far it reaches above and below; 0.16 of the size if unset."},
};
// clang-format on

static brio_result check_captions(const brio_node *node, const void *values, brio_error *error) {
    const captions_values *captions = values;
    if (!captions->markup)
        return BRIO_INVALID(error, "it needs a file, as in captions{ \"talk.srt\" }, or in C its markup");
    if (captions->rect.width < 0 || captions->rect.height < 0) {
        return BRIO_INVALID(error, "rect is %g by %g; its width and height must be 0 or more", captions->rect.width,
                            captions->rect.height);
    }
    return brio_lettering_check(node, &captions->lettering, error);
}

/* A reader of the cue at *at, which moves on to the next. */
static brio_markup open_cue(const char **at, char *out) {
    const char *start = *at, *end = start;
    while (*end && !(end[0] == '\n' && end[1] == '\n')) end++;
    *at = end + strspn(end, "\n");
    return (brio_markup){start, end, out};
}

static brio_result join_words(const brio_node *node, captions_values *captions, brio_error *error) {
    captions_state *state = node->state;
    BRIO_TRY(brio_grow(node->allocator, &state->words, &state->words_capacity, strlen(captions->markup) + 1, 1, error));
    char *out = state->words;
    for (const char *at = captions->markup; *at;) {
        brio_markup markup = open_cue(&at, out);
        for (brio_caption_span span; brio_markup_next(&markup, &span);) markup.out--; /* over its zero byte */
        if (markup.out > out && *at) *markup.out++ = '\n';
        out = markup.out;
    }
    out[out > state->words && out[-1] == '\n' ? -1 : 0] = '\0';
    captions->lettering.text = state->words;
    return BRIO_OK;
}

static double given_or(double given, double usual) {
    return isnan(given) ? usual : given;
}

static double shorter_side(const brio_node *node, const captions_values *captions) {
    const brio_vec2 scene = brio_world_settings(node->world)->size;
    return brio_max(brio_min(given_or(captions->rect.width, scene.x), given_or(captions->rect.height, scene.y)), 0);
}

static brio_result complete_captions(const brio_node *node, void *values, brio_error *error) {
    captions_values *captions = values;
    brio_lettering *lettering = &captions->lettering;
    const brio_record *record = brio_node_record(node);
    const double side = shorter_side(node, captions);
    const double size = lettering->size = given_or(lettering->size, USUAL_SIZE * side);
    brio_lettering_complete(node, lettering);
    captions->age =
        node->time - (isfinite(record->born) ? brio_record_node(node->world, record, record->born).time : 0);
    captions->margin = given_or(captions->margin, USUAL_MARGIN * side);
    captions->radius = given_or(captions->radius, USUAL_RADIUS * size);
    captions->padding = given_or(captions->padding, USUAL_PADDING * size);
    captions->padding_y = given_or(captions->padding_y, USUAL_PADDING_Y * size);
    const bool stands_out = lettering->outline_width > 0 || lettering->shadow_blur > 0 ||
                            lettering->shadow_offset.x != 0 || lettering->shadow_offset.y != 0;
    if (isnan(captions->background.r)) captions->background = (brio_color){0, 0, 0, stands_out ? 0 : 0.72F};
    if (!captions->markup) captions->markup = "";
    return join_words(node, captions, error);
}

/* A text borrows no style, so four serve all spans. */
typedef struct cue_layout {
    brio_text_desc desc;
    brio_font_style styles[2][2]; /* by bold and italic */
    size_t look_count;
} cue_layout;

static brio_result lay_out_cue(const brio_node *node, const captions_values *captions, brio_markup *markup,
                               cue_layout *layout, brio_error *error) {
    captions_state *state = node->state;
    size_t count = 0;
    for (brio_caption_span span; brio_markup_next(markup, &span); count++) {
        const size_t look = layout->look_count + count;
        BRIO_TRY(
            brio_grow(node->allocator, &state->spans, &state->span_capacity, count + 1, sizeof *state->spans, error));
        BRIO_TRY(
            brio_grow(node->allocator, &state->looks, &state->look_capacity, look + 1, sizeof *state->looks, error));
        state->spans[count] = (brio_text_span){span.text, .font_style = &layout->styles[span.bold][span.italic]};
        state->looks[look] = (brio_span_look){.colored = span.colored,
                                              .color = span.color,
                                              .fade = span.start > 0 ? 1 - (float)captions->upcoming : 0,
                                              .underline = span.underline,
                                              .strike = span.strike};
    }
    if (count == 0) return BRIO_OK;
    if (state->count == BRIO_MAX_CUES_AT_ONCE)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "more cues show at once than the limit of %d", BRIO_MAX_CUES_AT_ONCE);
    brio_text_desc desc = layout->desc;
    const int aligned = desc.align == BRIO_ALIGN_LEFT ? 0 : desc.align == BRIO_ALIGN_RIGHT ? 2 : 1;
    shown_cue *cue = &state->cues[state->count++];
    cue->place = markup->place ? markup->place : (brio_caption_place)(1 + 3 * captions->place + aligned);
    cue->first_look = layout->look_count;
    cue->look_count = count;
    layout->look_count += count;
    if ((cue->place - 1) % 3 != 1) desc.align = (cue->place - 1) % 3 ? BRIO_ALIGN_RIGHT : BRIO_ALIGN_LEFT;
    desc.spans = state->spans;
    desc.span_count = count;
    return cue->text ? brio_text_update(cue->text, &desc, error) : brio_text_create(&desc, &cue->text, error);
}

static brio_result lay_out(const brio_node *node, const captions_values *captions, double width, brio_error *error) {
    captions_state *state = node->state;
    const double size = captions->lettering.size;
    cue_layout layout = {0};
    BRIO_TRY(brio_lettering_describe(node, &captions->lettering, &layout.styles[0][0], &layout.desc, error));
    for (int i = 1; i < 4; i++) {
        brio_font_style *style = &layout.styles[i / 2][i % 2];
        *style = layout.styles[0][0];
        if (i / 2) style->weight = style->weight < 700 ? 700 : 900;
        if (i % 2) style->italic = true;
    }
    layout.desc.string = "";
    layout.desc.balance = captions->balance;
    width = given_or(captions->max_width, brio_min(LONGEST_LINE * size, width - 2 * captions->padding));
    layout.desc.max_width = brio_clamp(width / size, 1e-9, 1e9);
    BRIO_TRY(
        brio_grow(node->allocator, &state->strings, &state->strings_capacity, strlen(captions->markup) + 1, 1, error));
    state->count = 0;
    for (const char *at = captions->markup; *at;) {
        brio_markup markup = open_cue(&at, state->strings);
        BRIO_TRY(lay_out_cue(node, captions, &markup, &layout, error));
    }
    return BRIO_OK;
}

static brio_result draw_box(const brio_node *node, const captions_values *captions, brio_rect box, brio_canvas canvas,
                            brio_error *error) {
    if (captions->background.a == 0) return BRIO_OK;
    const double radius = captions->radius;
    brio_outline *outline;
    BRIO_TRY(brio_outline_rect(node->allocator, box, (double[]){radius, radius, radius, radius}, &outline, error));
    canvas.pen.color = captions->background;
    brio_result result = brio_draw_fill(canvas.list, &canvas.pen, outline, BRIO_FILL_NONZERO, error);
    brio_outline_release(outline);
    return result;
}

static brio_result draw_cue(const brio_node *node, const captions_values *captions, const shown_cue *cue, brio_rect box,
                            const brio_canvas *canvas, brio_error *error) {
    const captions_state *state = node->state;
    BRIO_TRY(draw_box(node, captions, box, *canvas, error));
    brio_painted_style painted = {brio_lettering_style(&captions->lettering)};
    brio_lettering_paint(&captions->lettering, canvas, canvas->paint, box, &painted);
    painted.style.position = (brio_vec2){box.x + captions->padding, box.y + captions->padding_y};
    painted.style.looks = state->looks + cue->first_look;
    painted.style.look_count = cue->look_count;
    return brio_text_draw(cue->text, &painted.style, &canvas->pen, node->world->glyphs, canvas->list, error);
}

/* From the space of a cue's box, whose zero is its place, to output pixels. So it turns and scales round its place. */
static brio_transform placed(const captions_values *captions, const brio_canvas *canvas, brio_vec2 place) {
    const brio_transform shift = {.a = 1, .d = 1, .tx = place.x, .ty = place.y};
    if (!isnan(captions->rect.x)) return brio_transform_multiply(&canvas->pen.transform, &shift);
    const brio_transform in_view = brio_transform_multiply(&shift, &canvas->pose);
    return brio_transform_multiply(&canvas->viewport->transform, &in_view);
}

static brio_result draw_captions(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const captions_values *captions = values;
    const captions_state *state = node->state;
    const double size = captions->lettering.size, side = USUAL_MARGIN * shorter_side(node, captions);
    const brio_rect area = isnan(captions->rect.x) ? canvas->viewport->view : captions->rect;
    brio_transform to_node;
    if (size == 0 || !brio_transform_invert(&canvas->pen.transform, &to_node)) return BRIO_OK;
    BRIO_TRY(lay_out(node, captions, area.width - 2 * side, error));
    double taken[3] = {0}; /* of each row, by the cues before */
    brio_bounds all = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (const shown_cue *cue = state->cues; cue < state->cues + state->count; cue++) {
        const int row = ((int)cue->place - 1) / 3;
        const double across = (((int)cue->place - 1) % 3) / 2.0, down = 1 - row / 2.0;
        const brio_vec2 extent = brio_text_extent(cue->text);
        const double width = extent.x * size + 2 * captions->padding,
                     height = extent.y * size + 2 * captions->padding_y;
        if (row == 1 && taken[row] == 0) taken[row] = -height / 2;
        const brio_rect box = {-across * width, row == 0 ? -taken[row] - height : taken[row], width, height};
        taken[row] += height + GAP * size;
        brio_canvas own = *canvas;
        own.pen.filter = BRIO_FILTER_LINEAR;
        own.pen.transform =
            placed(captions, canvas,
                   (brio_vec2){area.x + brio_lerp(side, area.width - side, across),
                               area.y + brio_lerp(captions->margin, area.height - captions->margin, down)});
        BRIO_TRY(draw_cue(node, captions, cue, box, &own, error));
        const brio_transform back = brio_transform_multiply(&to_node, &own.pen.transform);
        const brio_rect covered = brio_transform_bounds(&back, box);
        all = brio_bounds_with(all, (brio_vec2){covered.x, covered.y});
        all = brio_bounds_with(all, (brio_vec2){covered.x + covered.width, covered.y + covered.height});
        canvas->bounds = brio_bounds_rect(all);
    }
    canvas->paint = NULL;
    return BRIO_OK;
}

static void release_captions(const brio_node *node) {
    captions_state *state = node->state;
    for (size_t i = 0; i < BRIO_COUNT(state->cues); i++) brio_text_destroy(state->cues[i].text);
    void *const blocks[] = {state->strings, state->words, state->spans, state->looks};
    for (size_t i = 0; i < BRIO_COUNT(blocks); i++) brio_free(node->allocator, blocks[i]);
}

const brio_kind brio_captions_kind = {
    KIND_TABLE(properties, captions_values),
    .name = "captions",
    .help = "The cues of an [SRT or WebVTT file](captions.md), each at its time.",
    .argument = "file",
    .state_size = sizeof(captions_state),
    .check = check_captions,
    .complete = complete_captions,
    .draw = draw_captions,
    .release = release_captions,
};

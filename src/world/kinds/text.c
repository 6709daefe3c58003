#include "world/kinds/lettering.h"
#include "world/render/render.h"

typedef struct text_values {
    brio_lettering lettering;
    double width, height;
} text_values;

static const char *const layout_inputs[] = {"text", "size", "font", "align", "line_height", "letter_spacing", NULL};

#define AT(member) .offset = offsetof(text_values, member)
// clang-format off
static const brio_property properties[] = {
    LETTERING_PROPERTIES,
    {"width", BRIO_TYPE_NUMBER, AT(width), READ_ONLY, .unit = "units", .report = "width", .follows = layout_inputs,
     .help = "Of its widest line."},
    {"height", BRIO_TYPE_NUMBER, AT(height), READ_ONLY, .unit = "units", .report = "height", .follows = layout_inputs,
     .help = "Of all its lines."},
};
// clang-format on

static brio_result check_text(const brio_node *node, const void *values, brio_error *error) {
    const brio_lettering *lettering = values;
    if (!lettering->text) return BRIO_INVALID(error, "it needs a text, as in text{ \"Hello\" }");
    return brio_lettering_check(node, lettering, error);
}

static brio_result complete_text(const brio_node *node, void *values, brio_error *error) {
    text_values *text = values;
    BRIO_TRY(brio_lettering_complete(node, &text->lettering, error));
    brio_vec2 extent = brio_text_extent(((const brio_layout *)node->state)->text);
    text->width = extent.x * text->lettering.style.size;
    text->height = extent.y * text->lettering.style.size;
    return BRIO_OK;
}

static brio_result draw_text(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const text_values *text = values;
    brio_rect bounds = brio_canvas_place(canvas, text->width, text->height);
    brio_painted_style painted;
    brio_lettering_style(&text->lettering, canvas, &painted);
    brio_text_style_desc style = painted.style;
    style.position = (brio_vec2){bounds.x, bounds.y};
    if (canvas->wobble && canvas->wobble->slice == BRIO_SLICE_WHOLE) {
        style.wobble = canvas->wobble;
        canvas->wobble = NULL;
    }
    canvas->pen.filter = BRIO_FILTER_LINEAR; /* the scene's filter is for its images */
    const brio_layout *layout = node->state;
    brio_letter_mover waves = brio_canvas_take_letter_waves(canvas);
    return brio_text_draw_moved(layout->text, &style, waves, &canvas->pen, node->world->glyphs, canvas->list, error);
}

const brio_kind brio_text_kind = {
    KIND_TABLE(properties, text_values),
    .name = "text",
    .help = "One or more lines of text, sharp at any scale.",
    .argument = "text",
    .state_size = sizeof(brio_layout),
    .check = check_text,
    .complete = complete_text,
    .draw = draw_text,
    .release = brio_lettering_release,
};

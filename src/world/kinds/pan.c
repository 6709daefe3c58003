#include <brio/pan.h>

#include "draw/filter.h"
#include "draw/quad.h"
#include "world/kinds/lettering.h"
#include "world/render/render.h"

typedef struct pan_values {
    brio_lettering lettering;
    const brio_image *image;
    brio_color color_key;
    brio_vec2 speed, offset, scroll, tile;
    brio_rect rect;
    int32_t wrap;
    double parallax, gap;
} pan_values;

static const char *const wraps[] = {"both", "x", "y", NULL};
static const char *const across[] = {"speed_x", "offset_x", NULL}, *const down[] = {"speed_y", "offset_y", NULL};
static const char *const size[] = {"size", "font", NULL};

#define AT(member) .offset = offsetof(pan_values, member)
#define TYPEFACE_AT(member) AT(lettering.typeface.member)
// clang-format off
static const brio_property properties[] = {
    {"image", BRIO_TYPE_IMAGE, AT(image), .help = "The image's file, unless it has a `text`."},
    {"speed_x", BRIO_TYPE_NUMBER, AT(speed.x), ANIMATED | PACE, BRIO_NUMBER(0), "units per second",
     .help = "How fast the picture moves to the right."},
    {"speed_y", BRIO_TYPE_NUMBER, AT(speed.y), ANIMATED | PACE, BRIO_NUMBER(0), "units per second",
     .help = "How fast the picture moves down."},
    {"offset_x", BRIO_TYPE_NUMBER, AT(offset.x), ANIMATED | SCROLL_X, BRIO_NUMBER(0), "units",
     .help = "Added to the way that `speed_x` has made. At 0 the picture's left is that of `rect`, or at `x`."},
    {"offset_y", BRIO_TYPE_NUMBER, AT(offset.y), ANIMATED | SCROLL_Y, BRIO_NUMBER(0), "units",
     .help = "Added to the way that `speed_y` has made. At 0 the picture's top is that of `rect`, or at `y`."},
    {"scroll_x", BRIO_TYPE_NUMBER, AT(scroll.x), READ_ONLY, .unit = "units", .report = "offset_x", .follows = across,
     .help = "The way made plus `offset_x`, not wrapped."},
    {"scroll_y", BRIO_TYPE_NUMBER, AT(scroll.y), READ_ONLY, .unit = "units", .report = "offset_y", .follows = down,
     .help = "The way made plus `offset_y`, not wrapped."},
    {"tile", BRIO_TYPE_VEC2, AT(tile), READ_ONLY, .unit = "units",
     .help = "The distances at which the picture repeats: the image's size, or the text's with its `gap`."},
    {"rect", BRIO_TYPE_RECT, AT(rect), ANIMATED, .unit = "units", .help = "What it fills; the whole view if unset."},
    {"wrap", BRIO_TYPE_CHOICE, AT(wrap), ANIMATED, BRIO_STRING("both"), .words = wraps,
     .help = "The axes along which the picture repeats."},
    {"parallax", BRIO_TYPE_NUMBER, AT(parallax), ANIMATED,
     .help = "Moves `rect` with the camera's x and y, and scrolls the picture by this share of their movement."},
    {"color_key", BRIO_TYPE_COLOR, AT(color_key), .help = "Pixels of exactly this colour become transparent."},
    {"gap", BRIO_TYPE_NUMBER, AT(gap), ANIMATED, .unit = "units", .high = HUGE_VAL, .follows = size,
     .help = "The space between a text and its next copy; its size if unset."},
    {"text", BRIO_TYPE_STRING, LETTERING_AT(text), ANIMATED, .report = "text",
     .help = "The words; \"\\n\" starts a new line."},
    LETTERING_PROPERTIES,
};
// clang-format on

static brio_result check_pan(const brio_node *node, const void *values, brio_error *error) {
    const pan_values *pan = values;
    if (!pan->image == !pan->lettering.text) {
        return BRIO_INVALID(error,
                            "it takes either an image or a text: pan{ \"hills.png\" } or pan{ text = \"News\" }");
    }
    if (pan->rect.width < 0 || pan->rect.height < 0) {
        return BRIO_INVALID(error, "rect is %g by %g; its width and height must be 0 or more", pan->rect.width,
                            pan->rect.height);
    }
    return pan->image ? BRIO_OK : brio_lettering_check(node, &pan->lettering, error);
}

static brio_result complete_pan(const brio_node *node, void *values, brio_error *error) {
    pan_values *pan = values;
    const char *const *only = node->wanted ? node->wanted->follows : NULL;
    if (!only || only == across) BRIO_TRY(brio_node_integral(node, "speed_x", &pan->scroll.x, error));
    if (!only || only == down) BRIO_TRY(brio_node_integral(node, "speed_y", &pan->scroll.y, error));
    pan->scroll = (brio_vec2){pan->scroll.x + pan->offset.x, pan->scroll.y + pan->offset.y};
    brio_lettering_complete(node, &pan->lettering);
    if (pan->image) {
        pan->tile = (brio_vec2){brio_image_width(pan->image), brio_image_height(pan->image)};
        return BRIO_OK;
    }
    if (isnan(pan->gap)) pan->gap = pan->lettering.size;
    if (only) return BRIO_OK;
    brio_font_style style;
    brio_text_desc desc;
    BRIO_TRY(brio_lettering_describe(node, &pan->lettering, &style, &desc, error));
    BRIO_TRY(brio_lettering_lay_out(node, &desc, error));
    brio_vec2 extent = brio_text_extent(*(brio_text **)node->state);
    pan->tile = (brio_vec2){extent.x * pan->lettering.size + pan->gap, extent.y * pan->lettering.size};
    return BRIO_OK;
}

/* Finds the rectangle and the picture's offset in it, in the node's space. False if that space is flat. */
static bool place(const pan_values *pan, const brio_canvas *canvas, brio_pan_desc *desc) {
    brio_transform from_scene, from_output;
    if (!brio_transform_invert(&canvas->pose, &from_scene)) return false;
    if (!brio_transform_invert(&canvas->pen.transform, &from_output)) return false;
    brio_vec2 camera = brio_transform_vector(&from_scene, canvas->camera);
    double lag = isnan(pan->parallax) ? 0 : 1 - pan->parallax; /* how much of the camera's way the picture goes along */

    /* Not the view's corner, which moves against the world with the shape of the window. */
    brio_rect home = isnan(pan->rect.x) ? (brio_rect){0} : pan->rect;
    desc->rect = home;
    if (isnan(pan->rect.x)) {
        desc->rect = brio_transform_bounds(&from_output, brio_pixel_rect(canvas->viewport->pixels));
    } else if (!isnan(pan->parallax)) {
        desc->rect.x += camera.x;
        desc->rect.y += camera.y;
    }
    desc->rect.width = fmax(desc->rect.width, 0); /* an ease may overshoot */
    desc->rect.height = fmax(desc->rect.height, 0);
    desc->offset = (brio_vec2){pan->scroll.x + (home.x + lag * camera.x - desc->rect.x),
                               pan->scroll.y + (home.y + lag * camera.y - desc->rect.y)};
    if (canvas->snap) {
        brio_vec2 corner = {desc->rect.x + desc->offset.x, desc->rect.y + desc->offset.y};
        corner = brio_transform_point(&canvas->pen.transform, corner);
        brio_vec2 step = {brio_snap(corner.x) - corner.x, brio_snap(corner.y) - corner.y};
        step = brio_transform_vector(&from_output, step);
        desc->offset = (brio_vec2){desc->offset.x + step.x, desc->offset.y + step.y};
    }
    return true;
}

/* One that fills the view goes on as far as filters take it in. It grows by whole slices, so that its wave stays put.
 */
static void make_room(const brio_canvas *canvas, brio_pan_desc *desc, brio_wobble_desc *wobble) {
    double room = brio_canvas_room(canvas);
    brio_transform from_output;
    if (room == 0 || !brio_transform_invert(&canvas->pen.transform, &from_output)) return;
    brio_rect reach = brio_transform_bounds(&from_output, (brio_rect){0, 0, room, room});
    double margin = fmax(reach.width, reach.height);
    if (desc->wobble) {
        *wobble = *desc->wobble;
        desc->wobble = wobble;
        if (wobble->slice > 0) margin = ceil(margin / wobble->slice) * wobble->slice;
        if (wobble->wavelength != 0) wobble->phase -= margin / wobble->wavelength;
    }
    desc->rect = brio_rect_grow(desc->rect, margin);
    desc->offset = (brio_vec2){desc->offset.x + margin, desc->offset.y + margin};
}

/* Its `outline` and `shadow` are a text's, so an image needs a layer for them. */
static brio_result draw_image(const brio_node *node, const brio_lettering *lettering, const brio_pan_desc *desc,
                              const brio_canvas *canvas, brio_error *error) {
    const brio_text_style_desc plain = brio_lettering_style(lettering), *style = &plain;
    const brio_filter_desc filters[] = {
        brio_filter_for_outline(style->outline_width, brio_ink_color(&lettering->outline_color)),
        brio_filter_for_shadow(style->shadow_offset, style->shadow_blur, style->shadow_color, &canvas->pen.transform)};
    brio_pen pen = canvas->pen;
    if (!node->world->drawing.frame || (brio_filter_is_idle(&filters[0]) && brio_filter_is_idle(&filters[1])))
        return brio_pan_draw(desc, &pen, canvas->list, error);
    const brio_layer layer = {.opacity = 1,
                              .filters = filters,
                              .filter_count = BRIO_COUNT(filters),
                              .transform = pen.transform,
                              .clipped = pen.clipped,
                              .clip = pen.clip};
    BRIO_TRY(brio_layer_begin(canvas->list, &layer, error));
    brio_layer_widen_pen(&layer, &pen);
    BRIO_TRY(brio_pan_draw(desc, &pen, canvas->list, error));
    return brio_layer_end(canvas->list, error);
}

static brio_result draw_pan(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const pan_values *pan = values;
    brio_pan_desc desc = BRIO_PAN_DESC(.wrap = (brio_pan_wrap)pan->wrap, .wobble = canvas->wobble);
    if (!place(pan, canvas, &desc)) return BRIO_OK;
    canvas->bounds = desc.rect;
    canvas->wobble = NULL;
    brio_wobble_desc shifted;
    if (isnan(pan->rect.x)) make_room(canvas, &desc, &shifted);
    if (pan->image) {
        BRIO_TRY(brio_world_keyed_image(node->world, pan->image, pan->color_key, &desc.image, error));
        return draw_image(node, &pan->lettering, &desc, canvas, error);
    }
    desc.text = *(brio_text **)node->state;
    brio_painted_style painted = {brio_lettering_style(&pan->lettering)};
    brio_lettering_paint(&pan->lettering, canvas, canvas->paint, canvas->bounds, &painted);
    canvas->paint = NULL;
    desc.style = &painted.style;
    desc.glyphs = node->world->glyphs;
    desc.gap = pan->gap;
    canvas->pen.filter = BRIO_FILTER_LINEAR;
    return brio_pan_draw(&desc, &canvas->pen, canvas->list, error);
}

const brio_kind brio_pan_kind = {
    KIND_TABLE(properties, pan_values),
    .name = "pan",
    .help = "An image or a text that scrolls through a rectangle and wraps around.",
    .argument = "image",
    .state_size = sizeof(brio_text *),
    .check = check_pan,
    .complete = complete_pan,
    .draw = draw_pan,
    .release = brio_lettering_release,
};

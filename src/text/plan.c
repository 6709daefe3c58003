#include "text/plan.h"

#include "base/error.h"
#include "base/number.h"
#include "base/value.h"
#include "draw/quad.h"
#include "draw/wobble.h"

#include <math.h>

#define MAX_MASK_SIDE 2048 /* texels, give or take the border */
#define MAX_LENGTH 1e9
#define SMALLEST_EM 0x1p-6 /* texels; a smaller letter cannot change a pixel by one level */

static brio_result check_color(const char *name, brio_color color, brio_error *error) {
    return brio_value_check(name, &(brio_value){BRIO_TYPE_COLOR, {.color = color}}, 0, 1, error);
}

static brio_result check_finite(const char *name, const double *values, size_t count, brio_error *error) {
    for (size_t i = 0; i < count; i++) BRIO_TRY(brio_check_finite(name, values[i], error));
    return BRIO_OK;
}

static brio_result check_style(const brio_text_style_desc *style, brio_error *error) {
    BRIO_TRY(check_finite("position", (const double[]){style->position.x, style->position.y}, 2, error));
    BRIO_TRY(check_finite("shadow_offset", (const double[]){style->shadow_offset.x, style->shadow_offset.y}, 2, error));
    BRIO_TRY(brio_check_range("size", style->size, 0, MAX_LENGTH, error));
    BRIO_TRY(brio_check_range("outline_width", style->outline_width, 0, MAX_LENGTH, error));
    BRIO_TRY(brio_check_range("shadow_blur", style->shadow_blur, 0, MAX_LENGTH, error));
    BRIO_TRY(check_color("a channel of outline_color", style->outline_color, error));
    BRIO_TRY(check_color("a channel of shadow_color", style->shadow_color, error));
    if (style->fill_paint) BRIO_TRY(brio_paint_check(style->fill_paint, error));
    if (style->outline_paint) BRIO_TRY(brio_paint_check(style->outline_paint, error));
    return style->wobble ? brio_read_wobble(style->wobble, &(brio_wobble_desc){0}, error) : BRIO_OK;
}

static brio_result check_pen(const brio_pen *pen, brio_error *error) {
    const brio_transform *to = &pen->transform;
    const double matrix[] = {to->a, to->b, to->c, to->d, to->tx, to->ty};
    BRIO_TRY(check_finite("pen: a number in the transform", matrix, BRIO_COUNT(matrix), error));
    BRIO_TRY(check_color("pen: a channel of the colour", pen->color, error));
    return brio_check_range("pen: opacity", (double)pen->opacity, 0, 1, error);
}

/* Rounded to a float's precision: the last bits of a turning pen's scale flicker, and each value would be a new key. */
static brio_vec2 in_texels(double length, brio_vec2 density) {
    return (brio_vec2){(double)brio_to_float(length * density.x), (double)brio_to_float(length * density.y)};
}

/* A pattern counts as nearly opaque, since any of its texels may not be. */
static float mean_alpha(const brio_paint_desc *paint) {
    float alpha = paint->type == BRIO_PAINT_PATTERN ? 0.999F : 0;
    for (uint32_t i = 0; paint->type != BRIO_PAINT_PATTERN && i < paint->stop_count; i++)
        alpha += paint->stops[i].color.a;
    if (paint->type != BRIO_PAINT_PATTERN) alpha /= (float)paint->stop_count;
    if (paint->extend == BRIO_EXTEND_NONE) alpha *= 0.999F;
    return paint->other ? alpha + (mean_alpha(paint->other) - alpha) * paint->other_share : alpha;
}

static void add_layer(brio_text_plan *plan, brio_text_layer_index index, brio_color color, double radius, double blur) {
    brio_text_layer *layer = &plan->layers[index];
    layer->present = true;
    layer->color = color;
    if (index != BRIO_LAYER_SHADOW)
        layer->paint = index == BRIO_LAYER_FILL ? plan->style.fill_paint : plan->style.outline_paint;
    layer->alpha = layer->paint ? color.a * mean_alpha(layer->paint) : color.a;
    layer->masks = brio_mask_style_make(in_texels(plan->style.size, plan->density), in_texels(radius, plan->density),
                                        in_texels(blur / 2, plan->density));
}

static void plan_layers(brio_text_plan *plan) {
    const brio_text_style_desc *style = &plan->style;
    const brio_transform *to = &plan->pen.transform;
    double radius = style->outline_color.a > 0 ? style->outline_width : 0;
    double blur = style->shadow_color.a > 0 ? style->shadow_blur : 0;
    /* Tiny ink, such as a lone full stop, counts as a quarter of an em. That bounds the scale that a font is asked
     * for. */
    double side = brio_max(plan->text->largest_ink, 0.25) * style->size + 2 * radius + 3 * blur;
    brio_vec2 full = {sqrt(to->a * to->a + to->b * to->b), sqrt(to->c * to->c + to->d * to->d)};
    plan->density = (brio_vec2){brio_min(full.x, MAX_MASK_SIDE / side), brio_min(full.y, MAX_MASK_SIDE / side)};
    plan->capped = plan->density.x < full.x || plan->density.y < full.y;
    if (!isfinite(full.x + full.y) || brio_min(plan->density.x, plan->density.y) * style->size < SMALLEST_EM) return;

    if (style->shadow_color.a > 0) add_layer(plan, BRIO_LAYER_SHADOW, style->shadow_color, radius, blur);
    plan->layers[BRIO_LAYER_SHADOW].offset = style->shadow_offset;
    if (radius > 0) add_layer(plan, BRIO_LAYER_OUTLINE, style->outline_color, radius, 0);
    /* A transparent fill still keeps the outline out of the letters. */
    if (plan->pen.color.a > 0 || radius > 0) add_layer(plan, BRIO_LAYER_FILL, plan->pen.color, 0, 0);
}

brio_result brio_text_plan_make(const brio_text *text, const brio_text_style_desc *style, const brio_pen *pen,
                                brio_text_plan *out, brio_error *error) {
    *out = (brio_text_plan){.text = text, .pen = *pen};
    BRIO_TRY(brio_read_desc(&out->style, sizeof out->style, style, "style", error));
    BRIO_TRY(check_style(&out->style, error));
    BRIO_TRY(check_pen(pen, error));
    if (out->style.size == 0 || pen->opacity == 0) return BRIO_OK;
    if (!brio_transform_invert(&pen->transform, &out->to_pen)) return BRIO_OK;

    /* Masks are made for the output's pixels, so a filter meant for pixel art would only make turned text ragged. */
    out->pen.filter = BRIO_FILTER_LINEAR;
    (void)brio_visible_rect(&pen->transform, pen->clip, &out->visible);
    plan_layers(out);
    return BRIO_OK;
}

static bool overlap(brio_rect one, brio_rect other) {
    return one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height &&
           other.y < one.y + one.height;
}

/* How far the text's own wobble and then the mover take a letter, in the pen's space. */
static brio_vec2 letter_shift(const brio_text_plan *plan, const brio_placed_glyph *glyph) {
    const brio_text_style_desc *style = &plan->style;
    brio_vec2 centre = {glyph->centre.x * style->size, glyph->centre.y * style->size};
    brio_vec2 own = style->wobble ? brio_wobble_shift(style->wobble, centre) : (brio_vec2){0, 0};
    if (!plan->mover.shift) return own;
    centre = (brio_vec2){style->position.x + centre.x + own.x, style->position.y + centre.y + own.y};
    brio_vec2 more = plan->mover.shift(plan->mover.user, brio_transform_point(&plan->pen.transform, centre));
    more = brio_transform_vector(&plan->to_pen, more);
    return (brio_vec2){own.x + more.x, own.y + more.y};
}

bool brio_text_plan_locate(const brio_text_plan *plan, const brio_text_layer *layer, const brio_placed_glyph *glyph,
                           brio_vec2 *origin, brio_rect *area) {
    const brio_text_style_desc *style = &plan->style;
    double size = style->size;
    brio_vec2 shift = letter_shift(plan, glyph);
    *origin = (brio_vec2){style->position.x + glyph->origin.x * size + shift.x + layer->offset.x,
                          style->position.y + glyph->origin.y * size + shift.y + layer->offset.y};
    brio_vec2 margin = {layer->masks.margin.x / plan->density.x, layer->masks.margin.y / plan->density.y};
    *area = (brio_rect){origin->x + glyph->ink.x * size - margin.x, origin->y + glyph->ink.y * size - margin.y,
                        glyph->ink.width * size + 2 * margin.x, glyph->ink.height * size + 2 * margin.y};
    return isfinite(origin->x + origin->y) && (!plan->pen.clipped || overlap(*area, plan->visible));
}

brio_vec2 brio_text_plan_grid(const brio_text_plan *plan, brio_rect area, brio_vec2 otherwise) {
    const brio_transform *to = &plan->pen.transform;
    /* How many pixels the grid drifts between the area's centre and its corners. Requiring none would blur text as soon
     * as it starts to turn. At a drift of one pixel, any grid is as good as another. */
    double drift = brio_min(fabs(to->a), fabs(to->b)) * area.width / 2 + //
                   brio_min(fabs(to->c), fabs(to->d)) * area.height / 2;
    if (plan->capped || drift > 1) return otherwise;
    brio_vec2 centre = brio_transform_point(to, (brio_vec2){area.x + area.width / 2, area.y + area.height / 2});
    brio_vec2 corner = brio_transform_point(&plan->to_pen, (brio_vec2){floor(centre.x + 0.5), floor(centre.y + 0.5)});
    return isfinite(corner.x + corner.y) ? corner : otherwise;
}

brio_vec2 brio_text_plan_texel(const brio_text_plan *plan, brio_vec2 grid, brio_vec2 point) {
    return (brio_vec2){(point.x - grid.x) * plan->density.x, (point.y - grid.y) * plan->density.y};
}

brio_result brio_text_plan_emit(const brio_text_plan *plan, brio_vec2 grid, const brio_placed_mask *placed,
                                brio_color color, brio_draw_list *list, brio_error *error) {
    brio_vec2 density = plan->density;
    brio_rect rect = {grid.x + placed->corner.x / density.x, grid.y + placed->corner.y / density.y,
                      brio_image_width(placed->image) / density.x, brio_image_height(placed->image) / density.y};
    brio_quad quad = brio_pen_quad(&plan->pen, placed->image, rect);
    quad.color = brio_color_premultiply(color, plan->pen.opacity);
    return brio_draw_list_add(list, &quad, error);
}

brio_result brio_text_plan_paint(const brio_text_plan *plan, const brio_text_layer *layer, brio_draw_list *list,
                                 size_t first, brio_error *error) {
    if (!layer->paint || first == list->count) return BRIO_OK;
    const brio_transform *space = plan->style.paint_space ? plan->style.paint_space : &plan->pen.transform;
    return brio_paint_quads(list, first, list->count - first, layer->paint, space, error);
}

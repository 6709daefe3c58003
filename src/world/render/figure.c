#include "world/render/figure.h"

#include <brio/draw_outline.h>
#include <brio/filter.h>
#include <brio/layer.h>

#include "base/error.h"
#include "draw/quad.h"
#include "world/entity/builtin.h"
#include "world/pose/figure.h"

#include <math.h>

#define FEATHER_DEVIATION 0.3 /* of the Gaussian whose edge is nearest to a linear ramp of width 1 */

static brio_result draw_fill(const brio_figure *figure, const brio_pen *pen, brio_draw_list *list, brio_error *error) {
    if (figure->outline) return brio_draw_fill(list, pen, figure->outline, figure->fill_rule, error);
    brio_quad quad = brio_pen_quad(pen, NULL, figure->box);
    if (figure->round) quad.flags |= BRIO_QUAD_ELLIPSE;
    return brio_draw_list_add(list, &quad, error);
}

static brio_result draw_stroke(const brio_node *node, const brio_figure *figure, const brio_canvas *canvas,
                               brio_error *error) {
    brio_outline *outline;
    BRIO_TRY(brio_figure_outline(figure, node->allocator, &outline, error));
    brio_result result = brio_draw_stroke(canvas->list, &canvas->pen, outline, &figure->stroke, error);
    brio_outline_release(outline);
    return result;
}

static brio_result draw_parts(const brio_node *node, const brio_figure *figure, const brio_figure_look *look,
                              brio_canvas canvas, brio_error *error) {
    size_t first = canvas.list->count;
    canvas.pen.color = brio_ink_color(&look->fill);
    if (figure->filled && canvas.pen.color.a > 0) {
        BRIO_TRY(draw_fill(figure, &canvas.pen, canvas.list, error));
        BRIO_TRY(brio_canvas_paint(&canvas, brio_ink_paint(&look->fill), first, figure->box, error));
    }
    if (figure->stroke.width == 0) return BRIO_OK;
    first = canvas.list->count;
    canvas.pen.color = brio_ink_color(&look->stroke);
    BRIO_TRY(draw_stroke(node, figure, &canvas, error));
    /* A level line has no height for a gradient to span. */
    brio_rect box = figure->box;
    if (box.width < figure->stroke.width)
        box.x -= (figure->stroke.width - box.width) / 2, box.width = figure->stroke.width;
    if (box.height < figure->stroke.width)
        box.y -= (figure->stroke.width - box.height) / 2, box.height = figure->stroke.width;
    return brio_canvas_paint(&canvas, brio_ink_paint(&look->stroke), first, box, error);
}

static brio_result draw_feathered(const brio_node *node, const brio_figure *figure, const brio_figure_look *look,
                                  brio_canvas canvas, brio_error *error) {
    float deviation = brio_to_float(look->feather * FEATHER_DEVIATION);
    const brio_filter_desc blur = {BRIO_FILTER_BLUR, .blur = {deviation, deviation}};
    brio_layer layer = brio_layer_make();
    layer.filters = &blur;
    layer.filter_count = 1;
    layer.transform = canvas.pen.transform;
    layer.opacity = canvas.pen.opacity;
    layer.blend = canvas.pen.blend;
    layer.clipped = canvas.pen.clipped;
    layer.clip = canvas.pen.clip;
    canvas.pen.opacity = 1;
    canvas.pen.blend = BRIO_BLEND_NORMAL;
    brio_layer_widen_pen(&layer, &canvas.pen);
    BRIO_TRY(brio_layer_begin(canvas.list, &layer, error));
    BRIO_TRY(draw_parts(node, figure, look, canvas, error));
    return brio_layer_end(canvas.list, error);
}

brio_result brio_draw_figure(const brio_node *node, const brio_figure *figure, const brio_figure_look *look,
                             brio_canvas *canvas, brio_error *error) {
    canvas->bounds = brio_rect_grow(figure->box, figure->stroke.width / 2);
    return (look->feather > 0 ? draw_feathered : draw_parts)(node, figure, look, *canvas, error);
}

static void widen_to_pixels(brio_quad *quad) {
    const brio_transform to = brio_quad_transform(quad);
    const brio_rect area = brio_transform_bounds(&to, brio_rect_of(quad->box));
    if (((to.b != 0 || to.c != 0) && (to.a != 0 || to.d != 0)) || !(area.width > 0 && area.height > 0)) return;
    const double slack = 1.0 / 256, left = floor(area.x + slack), top = floor(area.y + slack);
    quad->box = brio_box_of(
        (brio_rect){left, top, ceil(area.x + area.width - slack) - left, ceil(area.y + area.height - slack) - top});
    brio_quad_set_transform(quad, &(brio_transform){.a = 1, .d = 1});
}

brio_result brio_draw_interior(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const brio_kind *kind = &brio_node_record(node)->class->kind;
    brio_figure figure = {.box = canvas->bounds};
    if (kind->figure) BRIO_TRY(kind->figure(node, values, canvas->origin, &figure, error));
    brio_pen pen = canvas->pen;
    pen.color = (brio_color){1, 1, 1, 1};
    pen.opacity = 1;
    pen.blend = BRIO_BLEND_NORMAL;
    const brio_field *field = brio_kind_field(kind, "feather");
    bool soft = field && field->own && field->property->type == BRIO_TYPE_NUMBER;
    double feather = soft ? *(const double *)((const char *)values + field->property->offset) : 0;
    if (feather > 0 && figure.outline) {
        brio_canvas white = *canvas;
        white.pen = pen;
        figure.filled = true;
        figure.stroke.width = 0;
        return draw_feathered(node, &figure, &(brio_figure_look){{pen.color}, .feather = feather}, white, error);
    }
    BRIO_TRY(draw_fill(&figure, &pen, canvas->list, error));
    if (feather > 0) canvas->list->quads[canvas->list->count - 1].feather = brio_to_float(feather);
    field = brio_record_is(brio_node_record(node), &brio_rect_kind) ? brio_kind_field(kind, "clip_pixels") : NULL;
    if (field && !figure.outline && feather == 0 && *((const bool *)values + field->property->offset))
        widen_to_pixels(&canvas->list->quads[canvas->list->count - 1]);
    return BRIO_OK;
}

/* Laying a node's paint, or a background's, over quads. */
#include "base/error.h"
#include "draw/quad.h"
#include "world/entity/canvas_paint.h"
#include "world/render/render.h"

brio_result brio_canvas_paint(const brio_canvas *canvas, const brio_paint *paint, size_t first, brio_rect box,
                              brio_error *error) {
    if (!paint || first >= canvas->list->count) return BRIO_OK;
    brio_paint_desc parts[BRIO_MAX_PAINT_PARTS];
    brio_canvas_fit(canvas, paint, box, parts);
    return brio_paint_quads(canvas->list, first, canvas->list->count - first, parts, &canvas->pen.transform, error);
}

brio_result brio_draw_background(const brio_canvas *canvas, const brio_ink *ink, brio_error *error) {
    size_t first = canvas->list->count;
    brio_pen pen = canvas->pen;
    pen.transform = brio_transform_identity();
    pen.color = brio_ink_color(ink);
    if (pen.color.a == 0) return BRIO_OK;
    brio_quad quad = brio_pen_quad(&pen, NULL, brio_pixel_rect(canvas->viewport->pixels));
    BRIO_TRY(brio_draw_list_add(canvas->list, &quad, error));
    return brio_canvas_paint(canvas, brio_ink_paint(ink), first, canvas->viewport->view, error);
}

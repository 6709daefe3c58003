/* Groups, rectangles and circles. */
#include "world/entity/builtin.h"
#include "world/entity/kind_table.h"

#include <math.h>

const brio_kind brio_group_kind = {
    .struct_size = sizeof(brio_kind),
    .name = "group",
    .help = "Draws nothing itself. Nodes that name it as their `parent` move, fade and wobble with it.",
};

typedef struct shape_values {
    double width, height, radius, feather;
} shape_values;

#define AT(member) .offset = offsetof(shape_values, member)
// clang-format off
#define FEATHER {"feather", BRIO_TYPE_NUMBER, AT(feather), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL, \
                 .help = "The width of a soft edge, centred on the outline."}

static const brio_property rect_properties[] = {
    {"width", BRIO_TYPE_NUMBER, AT(width), ANIMATED, BRIO_NUMBER(100), "units", .high = HUGE_VAL, .report = "width",
     .help = "Before scaling."},
    {"height", BRIO_TYPE_NUMBER, AT(height), ANIMATED, BRIO_NUMBER(100), "units", .high = HUGE_VAL, .report = "height",
     .help = "Before scaling."},
    FEATHER,
};

static const brio_property circle_properties[] = {
    {"radius", BRIO_TYPE_NUMBER, AT(radius), ANIMATED, BRIO_NUMBER(50), "units", .high = HUGE_VAL, .report = "radius",
     .help = "Before scaling."},
    FEATHER,
};
// clang-format on

static brio_result draw_shape(brio_canvas *canvas, brio_vec2 size, double feather, uint16_t flags, brio_error *error) {
    brio_quad quad = brio_pen_quad(&canvas->pen, NULL, brio_canvas_place(canvas, size.x, size.y));
    quad.feather = (float)feather;
    quad.flags |= flags;
    return brio_draw_list_add(canvas->list, &quad, error);
}

static brio_result draw_rect(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    (void)node;
    const shape_values *shape = values;
    return draw_shape(canvas, (brio_vec2){shape->width, shape->height}, shape->feather, 0, error);
}

static brio_result draw_circle(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    (void)node;
    const shape_values *shape = values;
    return draw_shape(canvas, (brio_vec2){2 * shape->radius, 2 * shape->radius}, shape->feather, BRIO_QUAD_ELLIPSE,
                      error);
}

const brio_kind brio_rect_kind = {
    KIND_TABLE(rect_properties, shape_values),
    .name = "rect",
    .help = "A filled rectangle.",
    .draw = draw_rect,
};

const brio_kind brio_circle_kind = {
    KIND_TABLE(circle_properties, shape_values),
    .name = "circle",
    .help = "A filled circle, round at any size. `scale_x` and `scale_y` make it an ellipse.",
    .draw = draw_circle,
};

/* Groups, rectangles and circles. */
#include "base/hash.h"
#include "world/entity/builtin.h"
#include "world/kinds/styling.h"
#include "world/property/binding.h"

static const brio_property group_properties[] = {
    {"copy_of", BRIO_TYPE_ENTITY, .help = "Draws that node once more, as if it were this group's first child."},
};

const brio_kind brio_group_kind = {
    KIND_TABLE(group_properties, brio_entity),
    .name = "group",
    .help = "Draws nothing itself. Nodes that name it as their `parent` move, fade and wobble with it.",
};

/* A circle's radius lies in `width`. */
typedef struct box_values {
    double width, height;
    brio_fill_values fill;
    brio_stroke_values stroke;
    brio_rect radii; /* clockwise from the top left */
    bool whole_pixels;
} box_values;

#define AT(member) .offset = offsetof(box_values, member)
// clang-format off
static const brio_property rect_properties[] = {
    {"width", BRIO_TYPE_NUMBER, AT(width), ANIMATED, BRIO_NUMBER(100), "units", .high = HUGE_VAL, .report = "width",
     .help = "Before scaling."},
    {"height", BRIO_TYPE_NUMBER, AT(height), ANIMATED, BRIO_NUMBER(100), "units", .high = HUGE_VAL, .report = "height",
     .help = "Before scaling."},
    {"radius", BRIO_TYPE_RECT, AT(radii), ANIMATED | REPEATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL,
     .report = "radius", .help = "Rounds its corners: all alike, or four, clockwise from the top left."},
    {"clip_pixels", BRIO_TYPE_FLAG, AT(whole_pixels), 0, BRIO_FLAG(false),
     .help = "While it is upright, its `clip` cuts at the whole pixels around it, and so softens no edge."},
    STYLING_PROPERTIES,
};

static const brio_property circle_properties[] = {
    {"radius", BRIO_TYPE_NUMBER, AT(width), ANIMATED, BRIO_NUMBER(50), "units", .high = HUGE_VAL, .report = "radius",
     .help = "Before scaling."},
    STYLING_PROPERTIES,
};
// clang-format on

static brio_result complete_box(const brio_node *node, void *values, brio_error *error) {
    (void)node, (void)error;
    box_values *box = values;
    brio_styling_complete(&box->fill, &box->stroke);
    return BRIO_OK;
}

static bool is_rounded(const box_values *box) {
    return box->radii.x > 0 || box->radii.y > 0 || box->radii.width > 0 || box->radii.height > 0;
}

static brio_vec2 size_of(const box_values *box, bool round) {
    return round ? (brio_vec2){2 * box->width, 2 * box->width} : (brio_vec2){box->width, box->height};
}

static brio_result box_figure(const brio_node *node, const box_values *box, brio_vec2 origin, bool round,
                              brio_figure *out, brio_error *error) {
    brio_vec2 size = size_of(box, round);
    *out = (brio_figure){{-origin.x * size.x, -origin.y * size.y, size.x, size.y}, round};
    brio_style_figure(&box->stroke, out);
    if (!is_rounded(box)) return BRIO_OK;
    const double radii[] = {box->radii.x, box->radii.y, box->radii.width, box->radii.height};
    uint64_t key = brio_hash_bytes(brio_hash_bytes(0, &out->box, sizeof out->box), radii, sizeof radii);
    brio_kept_outline *kept = node->state;
    if (!kept->outline || kept->key != key) {
        BRIO_TRY(brio_outline_rect(node->allocator, out->box, radii, &out->outline, error));
        brio_keep_outline(kept, out->outline, key);
    }
    out->outline = kept->outline;
    return BRIO_OK;
}

static brio_result rect_figure(const brio_node *node, const void *values, brio_vec2 origin, brio_figure *out,
                               brio_error *error) {
    return box_figure(node, values, origin, false, out, error);
}

static brio_result circle_figure(const brio_node *node, const void *values, brio_vec2 origin, brio_figure *out,
                                 brio_error *error) {
    return box_figure(node, values, origin, true, out, error);
}

/* Rounded corners are feathered by a blur, whose edge is not quite a plain quad's. So a radius that changes keeps the
 * blur at 0 too. */
static bool will_round(const brio_node *node) {
    return brio_binding_at(brio_node_record(node), offsetof(brio_values, own) + offsetof(box_values, radii));
}

static brio_result draw_box(const brio_node *node, const box_values *box, bool round, brio_canvas *canvas,
                            brio_error *error) {
    brio_vec2 size = size_of(box, round);
    if (box->stroke.width > 0 || is_rounded(box) || (box->fill.feather > 0 && will_round(node))) {
        brio_figure figure;
        BRIO_TRY(box_figure(node, box, canvas->origin, round, &figure, error));
        return brio_draw_styled(node, &figure, &box->fill, &box->stroke, size, canvas, error);
    }
    canvas->pen.color = brio_ink_color(&box->fill.color);
    canvas->paint = brio_ink_paint(&box->fill.color);
    brio_quad quad = brio_pen_quad(&canvas->pen, NULL, brio_canvas_place(canvas, size.x, size.y));
    quad.feather = (float)box->fill.feather;
    if (round) quad.flags |= BRIO_QUAD_ELLIPSE;
    return brio_draw_list_add(canvas->list, &quad, error);
}

static brio_result draw_rect(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    return draw_box(node, values, false, canvas, error);
}

static brio_result draw_circle(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    return draw_box(node, values, true, canvas, error);
}

const brio_kind brio_rect_kind = {
    KIND_TABLE(rect_properties, box_values),
    .name = "rect",
    .help = "A rectangle, filled, stroked or both.",
    .state_size = sizeof(brio_kept_outline),
    .rare_from = offsetof(box_values, stroke),
    .complete = complete_box,
    .draw = draw_rect,
    .figure = rect_figure,
    .release = brio_kept_outline_release,
};

const brio_kind brio_circle_kind = {
    KIND_TABLE(circle_properties, box_values),
    .name = "circle",
    .help = "A circle, round at any size. `scale_x` and `scale_y` make it an ellipse.",
    .rare_from = offsetof(box_values, stroke),
    .complete = complete_box,
    .draw = draw_circle,
    .figure = circle_figure,
};

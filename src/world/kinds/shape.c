/* The shape node: any outline. */
#include "base/hash.h"
#include "world/entity/builtin.h"
#include "world/kinds/styling.h"

typedef struct shape_values {
    brio_outline *outline;
    int32_t fill_rule;
    bool closed;
    bool placed; /* it was given an origin */
    brio_vec2 origin;
    double width, height, length;
    brio_fill_values fill;
    brio_stroke_values stroke;
} shape_values;

static const char *const rules[] = {"nonzero", "evenodd", NULL};
static const char *const outline_inputs[] = {"outline", "closed", NULL};

#define AT(member) .offset = offsetof(shape_values, member)
// clang-format off
static const brio_property properties[] = {
    {"outline", BRIO_TYPE_OUTLINE, AT(outline), ANIMATED, .report = "outline",
     .help = "SVG path data, a list of {x, y} or a path, measured from the node's x and y."},
    {"closed", BRIO_TYPE_FLAG, AT(closed), ANIMATED, BRIO_FLAG(false),
     .help = "Joins the end of each contour to its start."},
    {"fill_rule", BRIO_TYPE_CHOICE, AT(fill_rule), ANIMATED, BRIO_STRING("nonzero"), .words = rules,
     .help = "With \"evenodd\", a contour inside another is a hole whichever way it runs."},
    {"origin", BRIO_TYPE_VEC2, AT(origin), ANIMATED, .follows = outline_inputs,
     .help = "The point of the outline's box that lies at x and y, as fractions; if unset, the outline's (0, 0) does."},
    {"width", BRIO_TYPE_NUMBER, AT(width), READ_ONLY, .unit = "units", .report = "width", .follows = outline_inputs,
     .help = "Of the outline's box, without the stroke."},
    {"height", BRIO_TYPE_NUMBER, AT(height), READ_ONLY, .unit = "units", .report = "height", .follows = outline_inputs,
     .help = "Of that box."},
    {"length", BRIO_TYPE_NUMBER, AT(length), READ_ONLY, .unit = "units", .report = "length", .follows = outline_inputs,
     .help = "Of all its contours together."},
    STYLING_PROPERTIES,
};
// clang-format on

/* The outline as it is drawn: closed, and moved by the origin. Borrowed. */
static brio_result find_outline(const brio_node *node, const shape_values *shape, brio_outline **out,
                                brio_error *error) {
    *out = shape->outline;
    if (!shape->closed && !shape->placed) return BRIO_OK;
    brio_rect box = brio_outline_bounds(shape->outline);
    brio_transform move = brio_transform_identity();
    if (shape->placed) {
        move.tx = -(box.x + shape->origin.x * box.width);
        move.ty = -(box.y + shape->origin.y * box.height);
    }
    brio_kept_outline *kept = node->state;
    uint64_t key = brio_hash_bytes(brio_hash(brio_outline_hash(shape->outline), shape->closed), &move, sizeof move);
    if (!kept->outline || kept->key != key) {
        brio_outline *closed = NULL, *moved = NULL;
        if (shape->closed) BRIO_TRY(brio_outline_close(shape->outline, &closed, error));
        brio_result result =
            shape->placed ? brio_outline_transform(closed ? closed : shape->outline, &move, &moved, error) : BRIO_OK;
        if (shape->placed) brio_outline_release(closed);
        BRIO_TRY(result);
        brio_keep_outline(kept, moved ? moved : closed, key);
    }
    *out = kept->outline;
    return BRIO_OK;
}

static brio_result complete_shape(const brio_node *node, void *values, brio_error *error) {
    shape_values *shape = values;
    brio_styling_complete(&shape->fill, &shape->stroke);
    brio_rect box = shape->outline ? brio_outline_bounds(shape->outline) : (brio_rect){0};
    shape->width = box.width;
    shape->height = box.height;
    shape->length = 0;
    shape->placed = !isnan(shape->origin.x);
    if (!shape->placed)
        shape->origin = (brio_vec2){box.width > 0 ? -box.x / box.width : 0, box.height > 0 ? -box.y / box.height : 0};
    /* No picture needs the length, and an outline that morphs would be measured for each. */
    bool measures = node->wanted ? node->wanted->offset == offsetof(shape_values, length) : !node->world->drawing.frame;
    if (!shape->outline || !measures) return BRIO_OK;
    brio_outline *outline;
    BRIO_TRY(find_outline(node, shape, &outline, error));
    shape->length = brio_outline_length(outline);
    return BRIO_OK;
}

static brio_result shape_figure(const brio_node *node, const void *values, brio_vec2 origin, brio_figure *out,
                                brio_error *error) {
    (void)origin;
    const shape_values *shape = values;
    *out = (brio_figure){.fill_rule = (brio_fill_rule)shape->fill_rule};
    if (!shape->outline) return BRIO_OK;
    brio_style_figure(&shape->stroke, out);
    BRIO_TRY(find_outline(node, shape, &out->outline, error));
    out->box = brio_outline_bounds(out->outline);
    return BRIO_OK;
}

/* Without an origin its own (0, 0) is snapped: whole coordinates are then crisp, and a morph does not tremble. */
static brio_result draw_shape(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const shape_values *shape = values;
    brio_figure figure;
    BRIO_TRY(shape_figure(node, values, canvas->origin, &figure, error));
    canvas->origin = shape->origin;
    brio_vec2 size = shape->placed ? (brio_vec2){shape->width, shape->height} : (brio_vec2){0, 0};
    return brio_draw_styled(node, &figure, &shape->fill, &shape->stroke, size, canvas, error);
}

const brio_kind brio_shape_kind = {
    KIND_TABLE(properties, shape_values),
    .name = "shape",
    .help = "Any outline, filled, stroked or both.",
    .argument = "outline",
    .state_size = sizeof(brio_kept_outline),
    .rare_from = offsetof(shape_values, stroke),
    .complete = complete_shape,
    .draw = draw_shape,
    .figure = shape_figure,
    .release = brio_kept_outline_release,
};

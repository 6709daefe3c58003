/* The ribbon node: a band along the way that a node has come. */
#include "particles/ribbon.h"
#include "base/memory.h"
#include "base/number.h"
#include "world/entity/kind_table.h"
#include "world/pose/pose.h"
#include "world/pose/way.h"
#include "world/property/clock.h"

#include <math.h>

#define TOLERANCE 0.08 /* pixels between the sampled way and the true one */

typedef struct ribbon_values {
    brio_ribbon_source source;
    brio_spread width, color;
    double feather, hilt_opacity;
    int32_t cap;
    const brio_image *image;
    double image_length, image_offset;
    double distance;
} ribbon_values;
_Static_assert(offsetof(ribbon_values, source) == 0, "the lower folders read it there");

static const char *const caps[] = {"round", "butt", NULL};

#define AT(member) .offset = offsetof(ribbon_values, member)
// clang-format off
static const brio_property properties[] = {
    {"follow", BRIO_TYPE_ENTITY, AT(source.follow),
     .help = "The node whose way it shows, from which its `x` and `y` then count; its own way if unset."},
    {"length", BRIO_TYPE_NUMBER, AT(source.length), 0, BRIO_NUMBER(0.25), "seconds", .high = BRIO_MAX_RIBBON_SECONDS,
     .report = "length", .help = "How far back it reaches."},
    {"emitting", BRIO_TYPE_FLAG, AT(source.emitting), ANIMATED, BRIO_FLAG(true),
     .help = "While it is false, the way is left out."},
    {"width", BRIO_TYPE_SPREAD, AT(width), ANIMATED | OVER_LIFE, .unit = "units", .high = HUGE_VAL,
     .help = "An `over{}` goes from its head to its tail. Unset, it is 8, or all the way to the `hilt`."},
    {"color", BRIO_TYPE_SPREAD, AT(color), ANIMATED | OVER_LIFE, BRIO_COLOR(1, 1, 1, 1),
     .help = "An `over{}` goes from its head to its tail."},
    {"feather", BRIO_TYPE_NUMBER, AT(feather), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL,
     .help = "The width of a soft edge, centred on each side."},
    {"cap", BRIO_TYPE_CHOICE, AT(cap), 0, BRIO_STRING("round"), .words = caps,
     .help = "Its ends, if it has no `hilt`."},
    {"hilt", BRIO_TYPE_ENTITY, AT(source.hilt),
     .help = "A second node. The ribbon then spans from the followed one towards this, as a sword's trail does."},
    {"hilt_opacity", BRIO_TYPE_NUMBER, AT(hilt_opacity), ANIMATED, BRIO_NUMBER(1), .high = 1,
     .help = "It fades to this across its width, towards the `hilt`."},
    {"image", BRIO_TYPE_IMAGE, AT(image), .help = "An image along it, with its right side at the head."},
    {"image_length", BRIO_TYPE_NUMBER, AT(image_length), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL,
     .help = "The image repeats at this distance; 0 stretches it over the whole ribbon."},
    {"image_offset", BRIO_TYPE_NUMBER, AT(image_offset), ANIMATED, BRIO_NUMBER(0), "units",
     .help = "Moves a repeating image towards the tail."},
    {"distance", BRIO_TYPE_NUMBER, AT(distance), READ_ONLY, .unit = "units", .report = "distance",
     .follows = (const char *const[]){NULL}, .help = "How long its way is."},
};
// clang-format on

static brio_ribbon_style style_of(const ribbon_values *ribbon) {
    return (brio_ribbon_style){.width = ribbon->width,
                               .color = ribbon->color,
                               .feather = ribbon->feather,
                               .cap = (brio_ribbon_cap)ribbon->cap,
                               .hilt_fade = 1 - ribbon->hilt_opacity,
                               .image = ribbon->image,
                               .image_length = ribbon->image_length,
                               .image_offset = ribbon->image_offset};
}

static brio_result check_target(const brio_node *node, brio_entity entity, const char *name, brio_error *error) {
    const brio_record *target = brio_handles_find(&node->world->records, entity.bits);
    if (!target || (target->class->node && target != node->world->scene)) return BRIO_OK;
    return BRIO_INVALID(error, "%s is a %s; it must be a node", name, target->class->kind.name);
}

static brio_result check_ribbon(const brio_node *node, const void *values, brio_error *error) {
    const ribbon_values *ribbon = values;
    const brio_ribbon_style style = style_of(ribbon);
    BRIO_TRY(check_target(node, ribbon->source.follow, "follow", error));
    BRIO_TRY(check_target(node, ribbon->source.hilt, "hilt", error));
    return brio_check_ribbon_style(&style, "", error);
}

/* A draw needs no distance, and finds the way for its own scale. */
static brio_result complete_ribbon(const brio_node *node, void *values, brio_error *error) {
    ribbon_values *ribbon = values;
    const bool wanted = node->wanted ? node->wanted->offset == offsetof(ribbon_values, distance)
                                     : !node->world->drawing.frame && !node->world->advancing;
    return wanted ? brio_way_distance(node->world, brio_node_record(node), node->world_time, &ribbon->distance, error)
                  : BRIO_OK;
}

static brio_result draw_ribbon(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const ribbon_values *ribbon = values;
    brio_world *world = node->world;
    brio_record *record = brio_node_record(node);
    const brio_record *followed = brio_handles_find(&world->records, ribbon->source.follow.bits);
    brio_pen pen = canvas->pen;
    pen.transform =
        followed && brio_is_on_view(world, followed, node->world_time) ? canvas->viewport->transform : canvas->scene;
    const brio_transform *m = &pen.transform, *pose = &canvas->pose;
    const double zoom = sqrt(fabs(m->a * m->d - m->b * m->c)),
                 scale = sqrt(fabs(pose->a * pose->d - pose->b * pose->c));
    if (!(zoom > 0 && scale > 0)) return BRIO_OK;

    brio_way way = {.view = &canvas->viewport->view, .tolerance = TOLERANCE / zoom};
    brio_ribbon_desc desc = {.style = style_of(ribbon), .blade = ribbon->source.hilt.bits != 0, .trail = true};
    desc.style.feather *= scale;
    desc.style.image_length *= scale;
    desc.style.image_offset *= scale;
    brio_ribbon_builder builder;
    brio_result result = brio_ribbon_open(&builder, &desc, &pen, canvas->list, error);
    if (result == BRIO_OK) result = brio_sample_way(world, record, node->world_time, &way, error);
    if (result == BRIO_OK)
        result = brio_ribbon_add(&builder, way.points, way.count, scale, (brio_color){1, 1, 1, 1}, error);
    brio_ribbon_close(&builder);
    brio_free(&world->allocator, way.points);
    return result;
}

const brio_kind brio_ribbon_kind = {
    KIND_TABLE(properties, ribbon_values),
    .name = "ribbon",
    .help = "A [band along the way](ribbons.md) that a node has come.",
    .argument = "image",
    .check = check_ribbon,
    .complete = complete_ribbon,
    .draw = draw_ribbon,
};

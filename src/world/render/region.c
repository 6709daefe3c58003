/* The shape of a node. */
#include "world/render/region.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/number.h"
#include "draw/quad.h"
#include "world/pose/camera.h"
#include "world/pose/figure.h"
#include "world/property/borrowed.h"
#include "world/property/clock.h"

#include <math.h>

#define TOLERANCE 0.01 /* scene units, at most */

void brio_region_release(brio_region *region) {
    if (!region || --region->references > 0) return;
    brio_allocator allocator = region->allocator;
    for (int i = 0; i < BRIO_REGION_PARTS; i++) brio_edges_release(&region->parts[i], &allocator);
    brio_outline_release(region->figure.outline);
    brio_free(&allocator, region);
}

void brio_shape_release(brio_node_shape *shape) {
    brio_region_release(shape->region);
    shape->region = NULL;
}

static uint64_t hash_figure(const brio_figure *figure) {
    const brio_stroke *stroke = &figure->stroke;
    const brio_rect *box = &figure->box;
    const double numbers[] = {box->x,          box->y,
                              box->width,      box->height,
                              figure->round,   figure->filled,
                              figure->lines,   figure->fill_rule,
                              stroke->width,   stroke->cap,
                              stroke->join,    stroke->miter_limit,
                              stroke->trimmed, stroke->trim_from,
                              stroke->trim_to, stroke->trim_offset};
    return brio_hash_bytes(figure->outline ? brio_outline_hash(figure->outline) : 0, numbers, sizeof numbers) | 1;
}

/* It goes in steps, so that a node that pulses or turns keeps its region. */
static double tolerance_for(const brio_figure *figure, const brio_transform *pose) {
    double scale = sqrt(pose->a * pose->a + pose->b * pose->b + pose->c * pose->c + pose->d * pose->d);
    double size = figure->box.width + figure->box.height + figure->stroke.width;
    double wanted = brio_clamp(brio_min(TOLERANCE / scale, size * 1e-3), brio_max(size * 1e-8, 1e-12), HUGE_VAL);
    int exponent;
    (void)frexp(wanted, &exponent);
    return ldexp(1, exponent - 1);
}

static brio_result trace_region(brio_region *region, brio_error *error) {
    const brio_figure *figure = &region->figure;
    const brio_allocator *allocator = &region->allocator;
    brio_edges *fill = &region->parts[BRIO_REGION_FILL], *stroke = &region->parts[BRIO_REGION_STROKE];
    fill->even_odd = figure->fill_rule == BRIO_FILL_EVENODD;
    if (figure->filled)
        BRIO_TRY(brio_edges_trace(fill, figure->outline, BRIO_OPEN_CLOSED, region->tolerance, allocator, error));
    if (figure->stroke.width > 0)
        BRIO_TRY(brio_edges_stroke(stroke, figure->outline, &figure->stroke, region->tolerance, allocator, error));
    BRIO_TRY(brio_edges_index(fill, allocator, error));
    BRIO_TRY(brio_edges_index(stroke, allocator, error));
    brio_rect box = region->bounds = figure->box;
    if (stroke->count == 0) return BRIO_OK;
    brio_bounds all = brio_bounds_with(stroke->tree[0], (brio_vec2){box.x, box.y});
    region->bounds = brio_bounds_rect(brio_bounds_with(all, (brio_vec2){box.x + box.width, box.y + box.height}));
    return BRIO_OK;
}

static brio_result renew_region(brio_world *world, brio_record *record, const brio_figure *figure, double tolerance,
                                brio_error *error) {
    uint64_t hash = hash_figure(figure);
    if (record->region && record->region->hash == hash && record->region->tolerance == tolerance) return BRIO_OK;
    brio_region *region = brio_allocate(&world->allocator, 1, sizeof *region);
    if (!region) return BRIO_NO_MEMORY(error);
    *region = (brio_region){world->allocator, 1, hash, tolerance, *figure};
    region->figure.stroke.dashes = NULL;
    region->figure.stroke.dash_count = 0;
    brio_result result = brio_figure_outline(figure, &world->allocator, &region->figure.outline, error);
    if (result == BRIO_OK) result = trace_region(region, error);
    brio_region_release(result == BRIO_OK ? record->region : region);
    if (result == BRIO_OK) record->region = region;
    return result;
}

/* Whether its stroke only makes it a larger box or circle. */
static bool is_plain(const brio_figure *figure) {
    const brio_stroke *stroke = &figure->stroke;
    if (figure->outline) return false;
    if (stroke->width == 0) return figure->filled || (figure->box.width == 0 && figure->box.height == 0);
    if (!figure->filled || stroke->trimmed) return false;
    if (figure->round) return figure->box.width == figure->box.height;
    return stroke->join == BRIO_JOIN_MITER && (stroke->miter_limit == 0 || stroke->miter_limit >= 1.5);
}

static brio_result find_shape(brio_world *world, brio_record *record, double time, brio_node_shape *out,
                              brio_error *error) {
    BRIO_TRY(brio_sample_scene_pose(world, record, time, &out->pose, error));
    if (!record->class->node || record->class->kind.particles) return BRIO_OK;
    if (!record->class->kind.figure) return brio_measure_picture(world, record, time, out, error);
    brio_figure figure;
    BRIO_TRY(brio_sample_figure(world, record, time, &figure, error));
    if (is_plain(&figure)) {
        out->bounds = brio_rect_grow(figure.box, figure.stroke.width / 2);
        out->round = figure.round;
        return BRIO_OK;
    }
    brio_result result = renew_region(world, record, &figure, tolerance_for(&figure, &out->pose), error);
    BRIO_TRY(brio_blame_record(record, result, error));
    out->region = record->region;
    out->region->references++;
    out->region_hash = out->region->hash;
    out->bounds = out->region->bounds;
    return BRIO_OK;
}

brio_result brio_shape_of(brio_world *world, brio_entity entity, double time, brio_node_shape *out, brio_error *error) {
    *out = (brio_node_shape){.pose = brio_transform_identity()};
    brio_record *record;
    time = brio_asked_time(world, time);
    BRIO_TRY(brio_find_readable(world, entity, time, &record, error));
    size_t mark = world->borrowed.count;
    world->reading++;
    brio_result result = find_shape(world, record, time, out, error);
    world->reading--;
    brio_return_borrowed(world, mark);
    return result;
}

/* An emitter whose area is an outline, or another node's. */
#include "world/emitters/emitter_values.h"
#include "world/entity/builtin.h"
#include "world/pose/camera.h"
#include "world/pose/figure.h"
#include "world/property/borrowed.h"
#include "world/property/clock.h"

#define OUTLINE_OFFSET (offsetof(brio_values, own) + offsetof(brio_emitter_values, area_outline))

bool brio_has_area_outline(const brio_emitting_version *version) {
    const brio_emitter_values *fixed = brio_version_values(version);
    return fixed->area_outline || fixed->area_node.bits || brio_binding_at(version->node->record, OUTLINE_OFFSET);
}

brio_result brio_check_area(const brio_node *node, const brio_emitter_values *emitter, brio_error *error) {
    brio_record *source = brio_handles_find(&node->world->records, emitter->area_node.bits);
    if (!source) return BRIO_OK;
    if (!source->class->kind.figure && !brio_has_letters(source)) {
        return BRIO_INVALID(error, "area.node is a %s; it must be a shape, a rect, a circle or a text",
                            source->class->kind.name);
    }
    if (emitter->area_outline) return BRIO_INVALID(error, "the area has both an outline and a node; give only one");
    for (; source; source = source->parent) source->moves_particles = true; /* births ask for its past */
    return BRIO_OK;
}

/* From the node's space to the emitter's. Either may be pinned. */
static brio_result find_transform(brio_world *world, brio_record *emitter, brio_record *source, double time,
                                  brio_transform *out, brio_error *error) {
    brio_transform own, inverse = {0}, pose;
    BRIO_TRY(brio_sample_scene_pose(world, emitter, time, &own, error));
    BRIO_TRY(brio_sample_scene_pose(world, source, time, &pose, error));
    (void)brio_transform_invert(&own, &inverse); /* an emitter without any size shows nothing anyway */
    *out = brio_transform_multiply(&inverse, &pose);
    return BRIO_OK;
}

static brio_result follow_node(brio_emitting *state, brio_record *source, double time, brio_area_outline *area,
                               brio_error *error) {
    brio_world *world = state->world;
    if (time + BRIO_INSTANT < source->born || brio_record_gone(source, time)) return BRIO_OK;
    brio_transform transform;
    brio_figure figure;
    BRIO_TRY(find_transform(world, state->record, source, time, &transform, error));
    BRIO_TRY(
        (brio_has_letters(source) ? brio_sample_letters : brio_sample_figure)(world, source, time, &figure, error));
    BRIO_TRY(brio_figure_outline(&figure, &world->allocator, &state->area_outline, error));
    const brio_stroke *stroke = &figure.stroke;
    *area = (brio_area_outline){state->area_outline, figure.fill_rule,   true,
                                transform,           stroke->trimmed,    stroke->trim_from,
                                stroke->trim_to,     stroke->trim_offset};
    return BRIO_OK;
}

static brio_result follow_outline(brio_emitting *state, double time, brio_area_outline *area, brio_error *error) {
    brio_outline *outline;
    BRIO_TRY(brio_sample_on_clock(state->record, time, OUTLINE_OFFSET, sizeof(brio_outline *), &outline, error));
    area->outline = state->area_outline = outline ? brio_outline_retain(outline) : NULL;
    return BRIO_OK;
}

brio_result brio_area_outline_at(void *user, double time, brio_area_outline *area, brio_error *error) {
    const brio_emitting_version *version = user;
    const brio_emitter_values *fixed = brio_version_values(version);
    brio_world *world = version->node->world;
    brio_record *record = version->node->record, *source = brio_handles_find(&world->records, fixed->area_node.bits);
    time += brio_record_origin(record);
    brio_outline_release(version->node->area_outline);
    version->node->area_outline = NULL;
    size_t mark = world->borrowed.count;
    world->caching++;
    brio_result result = source ? follow_node(version->node, source, brio_record_moment(record, time), area, error)
                                : follow_outline(version->node, time, area, error);
    world->caching--;
    brio_return_borrowed(world, mark);
    return result;
}

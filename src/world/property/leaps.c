/* A number that a script sets moves there over its tick. That is wrong for one that wraps round, as in
 * `x = (x + speed * dt) % 640`, so each step is compared with the one before it. */
#include "base/number.h"
#include "world/entity/builtin.h"
#include "world/property/clock.h"

#include <math.h>
#include <string.h>

#define LEAP 0.5         /* of the scene's size: a sudden step this long is a leap, */
#define WRAP 0.125       /* and so is one this long that turns back, */
#define WRAP_GAIN 8      /* and is this many times as long as the step before */
#define CYCLE_GAIN 3     /* the same for a phase or an offset, whose cycle may take few ticks */
#define SMALLEST_TURN 20 /* degrees, for an angle to wrap by */

/* 0 for the x of a node or a camera, 1 for its y, and otherwise -1. */
static int axis_of(const brio_world *world, const brio_record *record, const brio_field *field, bool *camera) {
    *camera = field->own;
    if (*camera && record != world->camera && !brio_is_inset(record)) return -1;
    size_t offset = field->offset - (*camera ? offsetof(brio_values, own) + offsetof(brio_camera_values, x) : 0);
    return offset == 0 ? 0 : offset == sizeof(double) ? 1 : -1;
}

/* The step from the value before this tick, and the step before that one, or 0 if it stood still. */
static bool find_steps(const brio_world *world, const brio_binding *binding, double value, double steps[2]) {
    double now = brio_binding_now(binding);
    const brio_segment *from = &binding->segments[binding->count - 1];
    while (from > binding->segments && from->start + BRIO_INSTANT >= now) from--;
    if (from->kind != BRIO_SEGMENT_CONSTANT) return false;
    double last, earlier;
    memcpy(&last, &from->as.cell, sizeof last);
    steps[0] = value - last;
    steps[1] = 0;
    if (from == binding->segments || from[-1].kind != BRIO_SEGMENT_CONSTANT) return true;
    memcpy(&earlier, &from[-1].as.cell, sizeof earlier);
    if ((now - from->start) * world->settings.tick_rate < 1.5 * brio_face_pace(brio_binding_face(binding)))
        steps[1] = last - earlier;
    return true;
}

/* A failure leaves the constant, and comes again when the scene is drawn. So does a tween that has only just been made:
 * to settle it would use up the room for the segments that are being assigned. */
static double number_now(brio_world *world, brio_record *record, size_t offset) {
    double number, constant = *(const double *)(record->values + offset);
    if (!brio_binding_at(record, offset) || world->animator->first_unsettled) return constant;
    world->reading++;
    brio_result result = brio_sample(record, brio_world_now(world), offset, sizeof number, &number, &(brio_error){0});
    world->reading--;
    return result == BRIO_OK ? number : constant;
}

/* The share of the scene's size that one unit takes up. By the scene's size, since the view's follows the output. */
static double share_of_unit(brio_world *world, brio_record *record, int axis, bool camera) {
    size_t zoom = offsetof(brio_values, own) + offsetof(brio_camera_values, zoom);
    double share = 1 / (axis == 0 ? world->settings.size.x : world->settings.size.y);
    if (camera) return share * number_now(world, record, zoom);
    for (; record->parent && !brio_record_common(record)->pin; record = record->parent) {
        if (record->parent == world->scene) return fabs(share) * number_now(world, world->camera, zoom);
        share *= number_now(world, record->parent, offsetof(brio_common, scale));
        share *= number_now(world, record->parent, offsetof(brio_common, scale_x) + (size_t)axis * sizeof(double));
    }
    return fabs(share);
}

static bool turns_back(const double steps[2], double gain) {
    return steps[0] * steps[1] < 0 && fabs(steps[0]) > gain * fabs(steps[1]);
}

static bool leaps(brio_world *world, brio_record *record, const double steps[2], int axis, bool camera) {
    if (brio_step_goes_on(steps[0], steps[1])) return false;
    double share = fabs(steps[0]) * share_of_unit(world, record, axis, camera);
    return share >= LEAP || (share >= WRAP && turns_back(steps, WRAP_GAIN));
}

static void classify_cycle(brio_world *world, brio_record *record, const brio_field *field, const double steps[2],
                           brio_segment *segment) {
    uint32_t flags = field->property->flags;
    if (flags & (BRIO_PROPERTY_SCROLL_X | BRIO_PROPERTY_SCROLL_Y)) {
        segment->wraps = turns_back(steps, CYCLE_GAIN);
        segment->leap = !segment->wraps && leaps(world, record, steps, flags & BRIO_PROPERTY_SCROLL_Y ? 1 : 0, false);
    } else if (!turns_back(steps, CYCLE_GAIN)) {
        return;
    } else if (field->angle) { /* more than 180 goes the short way */
        segment->wraps = fabs(steps[0]) >= SMALLEST_TURN && fabs(steps[0]) <= 180 && turns_back(steps, WRAP_GAIN);
    } else {
        segment->wraps = flags & BRIO_PROPERTY_CYCLE;
    }
}

void brio_classify_step(brio_world *world, const brio_binding *binding, brio_segment *segment) {
    brio_record *record = binding->record;
    const brio_field *field = binding->field;
    double value, steps[2];
    memcpy(&value, &segment->as.cell, sizeof value);
    if (!find_steps(world, binding, value, steps)) return;
    bool camera;
    int axis = axis_of(world, record, field, &camera);
    if (field->offset == offsetof(brio_common, scale_x) || field->offset == offsetof(brio_common, scale_y)) {
        segment->leap = steps[0] == 2 * value; /* it is mirrored, and must not be squashed flat on the way */
    } else if (axis < 0) {
        classify_cycle(world, record, field, steps, segment);
    } else {
        segment->leap = leaps(world, record, steps, axis, camera);
        if (segment->leap) record->has_jumped = true;
    }
}

bool brio_segment_jumps(const brio_binding *binding, const brio_segment *segment) {
    if (segment->reparented) return segment->jump; /* its step is from another space, and says nothing */
    if (segment->jump || segment->leap) return true;
    bool camera;
    int axis = binding->record->has_jumped ? axis_of(binding->world, binding->record, binding->field, &camera) : -1;
    if (axis < 0) return false;
    size_t offset = binding->field->offset;
    const brio_binding *other =
        brio_binding_at(binding->record, axis == 0 ? offset + sizeof(double) : offset - sizeof(double));
    if (!other) return false;
    const brio_segment *beside = &other->segments[brio_binding_find(other, segment->start)];
    return beside->leap && !beside->reparented && beside->start + BRIO_INSTANT >= segment->start;
}

/* The attractor node: it draws nothing, and pulls the particles of the emitters that name it. */
#include "base/number.h"
#include "motion/signal.h"
#include "world/emitters/emitting.h"
#include "world/pose/pose.h"

#include <math.h>

typedef struct attractor_values {
    double strength, radius;
} attractor_values;

#define AT(member) .offset = offsetof(attractor_values, member)
// clang-format off
static const brio_property properties[] = {
    {"strength", BRIO_TYPE_NUMBER, AT(strength), ANIMATED, BRIO_NUMBER(500), "units per second squared",
     .help = "Its pull; negative repels."},
    {"radius", BRIO_TYPE_NUMBER, AT(radius), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL,
     .help = "The pull fades evenly to nothing at this distance; with 0 it is the same everywhere."},
};
// clang-format on

const brio_kind brio_attractor_kind = {
    KIND_TABLE(properties, attractor_values),
    .name = "attractor",
    .help = "Pulls the particles of the emitters whose `attractors` it is, or is inside.",
};

static brio_result add(const brio_world *world, brio_record *record, double time, const brio_transform *inverse,
                       brio_surroundings *around, brio_error *error) {
    if (around->attractor_count == BRIO_MAX_ATTRACTORS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has more attractors than the limit of %d", BRIO_MAX_ATTRACTORS);
    }
    attractor_values values;
    brio_transform pose;
    BRIO_TRY(brio_sample(record, time, offsetof(brio_values, own), sizeof values, &values, error));
    BRIO_TRY(brio_sample_pose(world, record, time, &pose, error));
    pose = brio_transform_multiply(inverse, &pose);
    double scale = sqrt(fabs(pose.a * pose.d - pose.b * pose.c));
    around->attractors[around->attractor_count++] =
        (brio_attractor){brio_to_float(pose.tx), brio_to_float(pose.ty), brio_to_float(values.strength * scale),
                         brio_to_float(values.radius * scale)};
    return BRIO_OK;
}

static brio_result gather(const brio_world *world, brio_record *record, double time, const brio_transform *inverse,
                          brio_surroundings *around, brio_error *error) {
    if (time + BRIO_INSTANT < record->born || brio_record_gone(record, time)) return BRIO_OK;
    if (brio_record_is(record, &brio_attractor_kind)) BRIO_TRY(add(world, record, time, inverse, around, error));
    for (brio_record *child = record->first_child; child; child = child->next) {
        BRIO_TRY(gather(world, child, time, inverse, around, error));
    }
    return BRIO_OK;
}

brio_result brio_gather_attractors(brio_world *world, brio_entity entity, double time, const brio_transform *inverse,
                                   brio_surroundings *around, brio_error *error) {
    brio_record *record = brio_handles_find(&world->records, entity.bits);
    return record ? gather(world, record, time, inverse, around, error) : BRIO_OK;
}

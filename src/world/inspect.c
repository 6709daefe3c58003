/* Reports of every node at one time. */
#include "world/world.h"

#include "base/error.h"
#include "world/cell.h"

typedef struct branch {
    brio_world *world;
    const brio_inspect_desc *desc;
    brio_transform pose;
    brio_report report;
} branch;

/* Adds what the kind has to say, and hands the report over. */
static brio_result report_node(const branch *here, brio_record *record, brio_error *error) {
    const brio_kind *kind = &record->class->kind;
    brio_node node = brio_record_node(here->world, record, here->desc->time);
    bool gone = brio_record_gone(record, node.time);
    if (gone && !kind->particles) return BRIO_OK;
    brio_values values;
    BRIO_TRY(brio_blame_record(record, brio_sample_own(&node, values.own, error), error));

    brio_setting fields[BRIO_MAX_PROPERTIES];
    brio_report report = here->report;
    report.fields = fields;
    for (size_t i = 0; i < kind->property_count; i++) {
        const brio_property *property = &kind->properties[i];
        brio_value value = brio_cell_read(property, values.own + property->offset);
        if (property->report && value.type != BRIO_TYPE_NONE)
            fields[report.field_count++] = (brio_setting){property->report, value};
    }
    report.has_particles = kind->particles != NULL;
    if (kind->particles && (here->desc->particles || gone)) {
        brio_result listed = kind->particles(&node, values.own, &report.particles, &report.particle_count, error);
        BRIO_TRY(brio_blame_record(record, listed, error));
    }
    if (gone && report.particle_count == 0) return BRIO_OK;
    if (!here->desc->particles) report.particles = NULL, report.particle_count = 0;
    return here->desc->visit(here->desc->user, &report, error);
}

static brio_result inspect_node(void *user, brio_record *record, brio_error *error) {
    const branch *above = user;
    double time = above->desc->time;
    brio_common common;
    BRIO_TRY(brio_blame_record(record, brio_sample(record, time, 0, sizeof common, &common, error), error));

    branch here = *above;
    brio_transform local = brio_local_transform(&common);
    here.pose = brio_transform_multiply(&above->pose, &local);
    bool mirrored = above->pose.a * above->pose.d < above->pose.b * above->pose.c;
    here.report = (brio_report){
        .entity = record->entity,
        .name = common.name,
        .kind = record->class->kind.name,
        .position = {here.pose.tx, here.pose.ty},
        .rotation = above->report.rotation + (mirrored ? -common.rotation : common.rotation),
        .opacity = above->report.opacity * common.opacity,
        .visible = above->report.visible && common.visible,
    };
    BRIO_TRY(report_node(&here, record, error));
    return brio_visit_children(here.world, record, time, inspect_node, &here, error);
}

brio_result brio_world_inspect(brio_world *world, const brio_inspect_desc *desc, brio_error *error) {
    brio_inspect_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "inspect", error));
    BRIO_TRY(brio_check_walk(world, given.time, error));
    if (!given.visit) return BRIO_INVALID(error, "inspect: visit is NULL");
    branch root = {world, &given, brio_transform_identity(), {.opacity = 1, .visible = true}};
    world->reading++;
    brio_result result = brio_visit_children(world, world->scene, given.time, inspect_node, &root, error);
    world->reading--;
    return result;
}

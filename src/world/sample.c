/* Reading properties at a time. */
#include "world/world.h"

#include "base/error.h"
#include "motion/signal.h"
#include "world/cell.h"

#include <string.h>

brio_binding *brio_find_binding(const brio_record *record, const brio_field *field) {
    for (size_t i = 0; i < record->binding_count; i++) {
        if (record->bindings[i].field == field) return &record->bindings[i];
    }
    return NULL;
}

static brio_result evaluate(const brio_world *world, brio_binding *binding, double time, void *cell,
                            brio_error *error) {
    const brio_property *property = binding->field->property;
    if (binding->busy) return BRIO_INVALID(error, "%s depends on itself", property->name);
    brio_value value;
    binding->busy = true;
    brio_result result = brio_signal_at(binding->signal, brio_loop_time(time, world->settings.loop), &value, error);
    binding->busy = false;
    BRIO_TRY(result);
    if (brio_cell_write(property, value, true, cell, error) == BRIO_OK) return BRIO_OK;
    return brio_signal_blame(binding->signal, time, error);
}

brio_result brio_sample(brio_world *world, brio_record *record, double time, size_t offset, size_t size, void *out,
                        brio_error *error) {
    memcpy(out, record->values + offset, size);
    for (size_t i = 0; i < record->binding_count; i++) {
        size_t place = record->bindings[i].field->offset;
        if (place < offset || place >= offset + size) continue;
        BRIO_TRY(evaluate(world, &record->bindings[i], time, (char *)out + (place - offset), error));
    }
    return BRIO_OK;
}

brio_result brio_sample_own(const brio_node *node, void *out, brio_error *error) {
    brio_record *record = brio_node_record(node);
    const brio_kind *kind = &record->class->kind;
    BRIO_TRY(brio_sample(node->world, record, node->time, offsetof(brio_values, own), kind->values_size, out, error));
    return kind->complete ? kind->complete(node, out, error) : BRIO_OK;
}

brio_transform brio_local_transform(const brio_common *common) {
    return brio_transform_make((brio_vec2){common->x, common->y}, common->rotation,
                               (brio_vec2){common->scale * common->scale_x, common->scale * common->scale_y});
}

brio_result brio_sample_pose(brio_world *world, brio_record *record, double time, brio_transform *out,
                             brio_error *error) {
    *out = brio_transform_identity();
    for (; record->parent; record = record->parent) {
        brio_common common;
        BRIO_TRY(brio_sample(world, record, time, 0, offsetof(brio_common, z), &common, error));
        brio_transform local = brio_local_transform(&common);
        *out = brio_transform_multiply(&local, out);
    }
    return BRIO_OK;
}

brio_result brio_node_integral(const brio_node *node, const char *name, double *out, brio_error *error) {
    brio_world *world = node->world;
    const brio_record *record = brio_node_record(node);
    const brio_field *field;
    BRIO_TRY(brio_find_field(record->class, name, &field, error));
    if (field->property->type != BRIO_TYPE_NUMBER) return BRIO_INVALID(error, "%s is no number to integrate", name);
    brio_binding *binding = brio_find_binding(record, field);
    if (!binding) {
        *out = *(const double *)(record->values + field->offset) * node->time;
        return BRIO_OK;
    }
    if (!binding->integral || binding->integral_revision != world->revision) {
        brio_integral_destroy(binding->integral);
        const brio_integrand integrand = {.name = field->property->name,
                                          .signal = binding->signal,
                                          .loop = world->settings.loop,
                                          .tick_rate = world->settings.tick_rate};
        BRIO_TRY(brio_integral_create(&integrand, &world->allocator, &binding->integral, error));
        binding->integral_revision = world->revision;
    }
    return brio_integral_at(binding->integral, node->time, out, error);
}

brio_result brio_blame_record(const brio_record *record, brio_result result, brio_error *error) {
    if (result == BRIO_OK || result == BRIO_ERROR_SCRIPT) return result;
    const char *source = brio_record_common(record)->source;
    brio_within(error, result, record->class->kind.name);
    return source ? brio_within(error, result, source) : result;
}

static brio_result read_field(brio_world *world, brio_record *record, const brio_field *field, double time,
                              brio_value *out, brio_error *error) {
    const brio_property *property = field->property;
    brio_values values;
    void *cell = (char *)&values + field->offset;
    BRIO_TRY(brio_sample(world, record, time, field->offset, brio_cell_size(property->type), cell, error));
    *out = brio_cell_read(property, cell);
    /* Sample the kind's other values only if this one follows from them: they may in turn read this one. */
    if (out->type == BRIO_TYPE_NONE && field->offset >= offsetof(brio_values, own) &&
        property->type != BRIO_TYPE_SPREAD) {
        brio_node node = brio_record_node(world, record, time);
        BRIO_TRY(brio_sample_own(&node, values.own, error));
        *out = brio_cell_read(property, cell);
    }
    if (out->type == BRIO_TYPE_SPREAD) {
        world->spread = *out->as.spread;
        out->as.spread = &world->spread;
    }
    return BRIO_OK;
}

brio_result brio_get(brio_world *world, brio_entity entity, const char *name, double time, brio_value *out,
                     brio_error *error) {
    *out = (brio_value){BRIO_TYPE_NONE};
    brio_record *record;
    const brio_field *field;
    BRIO_TRY(brio_find_record(world, entity, &record, error));
    BRIO_TRY(brio_check_range("the time", time, -BRIO_MAX_TIME, BRIO_MAX_TIME, error));
    if (world->reading > BRIO_MAX_DEPTH) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "signals read each other more than %d deep", BRIO_MAX_DEPTH);
    }
    brio_result result = brio_find_field(record->class, name, &field, error);
    if (result == BRIO_OK) {
        world->reading++;
        result = read_field(world, record, field, time, out, error);
        world->reading--;
    }
    return result == BRIO_ERROR_SCRIPT ? result : brio_within(error, result, record->class->kind.name);
}

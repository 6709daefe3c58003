/* Setting properties. A change is made on a draft of the node's values, which replaces them only when all is well. */
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "motion/signal.h"
#include "world/cell.h"
#include "world/kinds.h"

#include <string.h>

typedef struct draft {
    brio_values values;
    bool changed[BRIO_MAX_FIELDS];
    brio_signal *signals[BRIO_MAX_FIELDS]; /* of the changed fields */
} draft;

/* A cell at its default borrows from the table of properties; any other owns its block. */
static void release_cell(brio_world *world, const brio_class *class, const brio_field *field, const void *values) {
    const void *block = brio_cell_block(field->property, (const char *)values + field->offset);
    if (block != brio_cell_block(field->property, (const char *)&class->defaults + field->offset)) {
        brio_free_constant(&world->allocator, block);
    }
}

static void unbind(brio_binding *binding) {
    brio_integral_destroy(binding->integral);
    brio_signal_release(binding->signal);
}

void brio_record_release_values(brio_world *world, brio_record *record) {
    const brio_class *class = record->class;
    for (size_t i = 0; i < class->field_count; i++) release_cell(world, class, &class->fields[i], record->values);
    for (size_t i = 0; i < record->binding_count; i++) unbind(&record->bindings[i]);
    brio_free(&world->allocator, record->bindings);
}

static brio_result check_signal(const brio_property *property, const brio_signal *signal, brio_error *error) {
    if (!signal) return BRIO_INVALID(error, "%s is NULL", property->name);
    if (!(property->flags & BRIO_PROPERTY_ANIMATED)) {
        return BRIO_INVALID(error, "%s cannot be animated; it must be a constant", property->name);
    }
    if (signal->type == BRIO_TYPE_NONE) return BRIO_OK; /* a function's values are checked as they come */
    brio_value first;
    brio_values scratch;
    BRIO_TRY(brio_signal_at(signal, 0, &first, error));
    return brio_within(error, brio_cell_write(property, first, true, &scratch, error), "keys");
}

static brio_result apply(brio_world *world, const brio_class *class, draft *next, const brio_setting *setting,
                         brio_error *error) {
    const brio_field *field;
    BRIO_TRY(brio_find_field(class, setting->name, &field, error));
    const brio_property *property = field->property;
    if (property->flags & BRIO_PROPERTY_READ_ONLY) return BRIO_INVALID(error, "%s can only be read", property->name);

    brio_value value = setting->value;
    brio_signal *signal = NULL;
    if (value.type == BRIO_TYPE_SIGNAL) {
        signal = value.as.signal;
        BRIO_TRY(check_signal(property, signal, error));
        value = property->type == BRIO_TYPE_STRING ? (brio_value)BRIO_STRING("") : (brio_value){BRIO_TYPE_NONE};
        if (property->type == BRIO_TYPE_SPREAD && !property->initial.type) value = (brio_value)BRIO_NUMBER(0);
    }
    brio_values cell;
    BRIO_TRY(brio_cell_write(property, value, false, &cell, error));
    if (value.type != BRIO_TYPE_NONE) BRIO_TRY(brio_cell_own(property, &cell, &world->allocator, error));

    size_t index = (size_t)(field - class->fields);
    if (next->changed[index]) release_cell(world, class, field, &next->values);
    memcpy((char *)&next->values + field->offset, &cell, brio_cell_size(property->type));
    next->changed[index] = true;
    next->signals[index] = signal;
    return BRIO_OK;
}

static brio_result prepare(brio_world *world, brio_record *record, draft *next, const brio_setting *settings,
                           size_t count, brio_error *error) {
    const brio_class *class = record->class;
    if (count > 0 && !settings) return BRIO_INVALID(error, "the settings are NULL");
    for (size_t i = 0; i < count; i++) BRIO_TRY(apply(world, class, next, &settings[i], error));
    if (class->kind.check) {
        brio_node node = brio_record_node(world, record, 0);
        BRIO_TRY(class->kind.check(&node, next->values.own, error));
    }
    size_t bindings = record->binding_count;
    for (size_t i = 0; i < class->field_count; i++) bindings += next->signals[i] != NULL;
    return brio_grow(&world->allocator, &record->bindings, &record->binding_capacity, bindings,
                     sizeof *record->bindings, error);
}

static void rebind(brio_record *record, const brio_field *field, brio_signal *signal) {
    brio_signal_retain(signal); /* first, in case it is the one that is there */
    brio_binding *old = brio_find_binding(record, field);
    if (old) {
        unbind(old);
        *old = record->bindings[--record->binding_count];
    }
    if (signal) record->bindings[record->binding_count++] = (brio_binding){.field = field, .signal = signal};
}

brio_result brio_record_set(brio_world *world, brio_record *record, const brio_setting *settings, size_t count,
                            brio_error *error) {
    const brio_class *class = record->class;
    draft next;
    memcpy(&next.values, record->values, class->size);
    memset(next.changed, 0, sizeof next.changed);
    memset(next.signals, 0, sizeof next.signals);

    brio_record *parent = NULL;
    brio_result result = prepare(world, record, &next, settings, count, error);
    if (result == BRIO_OK && record != world->scene && record != world->camera) {
        result = brio_check_parent(world, record, next.values.common.parent, &parent, error);
    }
    for (size_t i = 0; i < class->field_count; i++) {
        if (!next.changed[i]) continue;
        release_cell(world, class, &class->fields[i], result == BRIO_OK ? (void *)record->values : &next.values);
        if (result == BRIO_OK) rebind(record, &class->fields[i], next.signals[i]);
    }
    BRIO_TRY(brio_within(error, result, class->kind.name));
    memcpy(record->values, &next.values, class->size);
    if (parent) brio_record_attach(record, parent);
    if (record == world->scene) world->settings = brio_scene_resolve(brio_record_own(record));
    world->revision++;
    return BRIO_OK;
}

brio_result brio_set(brio_world *world, brio_entity entity, const brio_setting *settings, size_t count,
                     brio_error *error) {
    brio_record *record;
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_find_record(world, entity, &record, error));
    return brio_record_set(world, record, settings, count, error);
}

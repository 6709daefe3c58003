/* A live change to a key that has no past, such as an image or a list of bursts, begins a new version of the node. The
 * old one keeps its values and its emitters, and emits no more. */
#include "base/memory.h"
#include "world/emitters/emitting.h"

#include <math.h>
#include <string.h>

static void *cell_in(void *values, const brio_field *field) {
    return (char *)values + (field->offset - offsetof(brio_values, own));
}

/* With the blocks of the first `count` fields. */
static void free_values(const brio_class *class, void *values, size_t count, const brio_allocator *allocator) {
    for (const brio_field *field = class->fields; field < class->fields + count; field++) {
        if (field->own) brio_cell_release(field->property, cell_in(values, field), allocator);
    }
    brio_free(allocator, values);
}

static brio_result copy_values(const brio_record *record, const brio_allocator *allocator, void **out,
                               brio_error *error) {
    const brio_class *class = record->class;
    *out = brio_duplicate(allocator, brio_record_own(record), class->kind.values_size);
    if (!*out) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < class->field_count; i++) {
        const brio_field *field = &class->fields[i];
        if (!field->own || brio_cell_own(field->property, cell_in(*out, field), allocator, error) == BRIO_OK) continue;
        free_values(class, *out, i, allocator);
        return BRIO_ERROR_MEMORY;
    }
    return BRIO_OK;
}

/* Strings and lists are copied whenever they are set, so their addresses say nothing. */
static bool same_cells(const brio_property *property, const void *a, const void *b) {
    const void *first = brio_cell_block(property, a), *second = brio_cell_block(property, b);
    if (!first || !second) return memcmp(a, b, brio_cell_size(property->type)) == 0;
    if (property->type == BRIO_TYPE_STRING) return strcmp(first, second) == 0;
    size_t count = ((const brio_pairs *)a)->count;
    return count == ((const brio_pairs *)b)->count && memcmp(first, second, count * sizeof(brio_vec2)) == 0;
}

brio_result brio_particles_keep(brio_world *world, brio_record *record, const brio_field *field, const void *cell,
                                brio_error *error) {
    if (!brio_has_particles(record) || !field->own) return BRIO_OK;
    if (same_cells(field->property, record->values + field->offset, cell)) return BRIO_OK;
    brio_emitting *state = record->state;
    brio_emitting_version *present = &state->present;
    double now = brio_world_now(world);
    if (present->earlier && present->earlier->until == now && !present->emitters) return BRIO_OK; /* it is unused */

    brio_node node = brio_record_node(world, record, now);
    world->reading++;
    brio_result result = brio_refresh_particles(&node, error);
    world->reading--;
    BRIO_TRY(result);
    brio_emitting_version *old = brio_duplicate(node.allocator, present, sizeof *present);
    if (!old) return BRIO_NO_MEMORY(error);
    result = copy_values(record, node.allocator, &old->kept, error);
    if (result != BRIO_OK) {
        brio_free(node.allocator, old);
        return result;
    }
    old->until = now;
    old->later = present;
    *(old->earlier ? &old->earlier->later : &state->oldest) = old;
    for (size_t i = 0; i < old->count; i++) {
        old->emitters[i]->desc.user = old;
        brio_emitter_retire(old->emitters[i], node.time - brio_record_origin(record));
    }
    *present = (brio_emitting_version){.node = state, .earlier = old};
    world->needs_pruning = true;
    return BRIO_OK;
}

void brio_version_release_emitters(brio_emitting_version *version, const brio_allocator *allocator) {
    for (size_t i = 0; i < version->count; i++) brio_emitter_destroy(version->emitters[i]);
    brio_free(allocator, version->emitters);
    version->emitters = NULL;
    version->count = 0;
}

void brio_drop_versions(brio_emitting *state, double cut, const brio_allocator *allocator) {
    for (brio_emitting_version *old; (old = state->oldest) && old->until <= cut;) {
        brio_emitting_version *next = old->later;
        state->oldest = next == &state->present ? NULL : next;
        next->earlier = NULL;
        for (size_t i = 0; i < next->count; i++) next->emitters[i]->earlier = NULL;
        brio_version_release_emitters(old, allocator);
        free_values(state->record->class, old->kept, state->record->class->field_count, allocator);
        brio_free(allocator, old);
    }
}

void brio_particles_prune(brio_world *world, brio_record *record, double cut, double longest_reach) {
    if (!brio_has_particles(record)) return;
    brio_emitting *state = record->state;
    const brio_emitting_version *present = &state->present;
    if (!state->oldest) return;
    /* Another's particles may need its deaths for as long as they live. Else only its own lives count. */
    bool needed = world->reads_past || (present->count > 0 && present->emitters[0]->has_sub_emitters);
    brio_drop_versions(state, needed ? cut : cut + longest_reach - state->reach, &world->allocator);
    if (state->oldest) world->needs_pruning = true;
}

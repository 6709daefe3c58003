/* The values that nodes had at time 0, read before the scene plays to the end of its loop. */
#include "check/seam_search.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t place_of(const seam_search *self, brio_entity entity) {
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (self->nodes[middle].entity.bits < entity.bits) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

start_state *find_start(const seam_search *self, brio_entity entity) {
    size_t at = place_of(self, entity);
    return at < self->count && self->nodes[at].entity.bits == entity.bits ? &self->nodes[at] : NULL;
}

reading at_start(const start_state *node, const char *name) {
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(node->kind, i)); i++) {
        if (strcmp(property->name, name) == 0) return node->values[i];
    }
    return (reading){0};
}

brio_entity parent_of(const start_state *node) {
    return (brio_entity){at_start(node, "parent").hash};
}

brio_result record_start(seam_search *self, brio_entity entity, brio_error *error) {
    const brio_kind *kind = brio_entity_kind(self->world, entity);
    if (!kind || find_start(self, entity)) return BRIO_OK;
    brio_result result = brio_grow(NULL, &self->nodes, &self->capacity, self->count + 1, sizeof(start_state), error);
    if (result != BRIO_OK) return result;
    size_t count = 1, at = place_of(self, entity);
    while (brio_kind_property(kind, count)) count++;
    start_state node = {entity, label_of(self->world, entity), kind,
                        calloc(kind->particles ? 2 * count : count, sizeof(reading))};
    if (!node.values) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        node.values[i] = property_reading(self->world, entity, brio_kind_property(kind, i)->name, 0);
    if (kind->particles) node.earlier = node.values + count;
    for (size_t i = 0; i < count && node.earlier; i++)
        node.earlier[i] = property_reading(self->world, entity, brio_kind_property(kind, i)->name, -SEAM_GAP);
    memmove(&self->nodes[at + 1], &self->nodes[at], (self->count++ - at) * sizeof node);
    self->nodes[at] = node;
    return record_start(self, parent_of(&node), error);
}

double change_of(const seam_search *self, const start_state *node, const char *name) {
    return number_property(self->world, node->entity, name, self->end, 0) - at_start(node, name).numbers[0];
}

/* Finding a node by its name. Scripts ask on every tick, so both hits and misses are remembered. */
#include "world/world.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

static brio_found *memory_of(brio_world *world, uint64_t key) {
    return &world->found[key % BRIO_COUNT(world->found)];
}

static bool is_named(const brio_record *record, const char *name) {
    if (!record || !record->class->node || record->died < HUGE_VAL) return false;
    const char *own = brio_record_common(record)->name;
    return own && strcmp(own, name) == 0;
}

void brio_note_name(brio_world *world, const char *name) {
    if (name) *memory_of(world, brio_hash_string(0, name)) = (brio_found){0};
}

brio_entity brio_find(brio_world *world, const char *name) {
    if (!name) return (brio_entity){0};
    uint64_t key = brio_hash_string(0, name);
    brio_found *found = memory_of(world, key);
    if (found->key == key) {
        if (found->entity.bits == 0) return found->entity;
        if (is_named(brio_handles_find(&world->records, found->entity.bits), name)) return found->entity;
    }
    const brio_record *oldest = NULL;
    for (size_t i = 0; i < world->records.count; i++) {
        const brio_record *record = world->records.slots[i].object;
        if (is_named(record, name) && (!oldest || record->serial < oldest->serial)) oldest = record;
    }
    *found = (brio_found){key, oldest ? oldest->entity : (brio_entity){0}};
    return found->entity;
}

/* Finding a node by its name. Scripts ask on every tick, so the living nodes of each name are kept in a ring, in order
 * of age, and a hash table holds the oldest of each ring. */
#include "world/world.h"

#include "base/error.h"

#include <string.h>

static const char *name_of(const brio_record *record) {
    return brio_record_common(record)->name;
}

static size_t home_of(const brio_directory *directory, const char *name) {
    return (size_t)brio_hash_string(0, name) & (directory->capacity - 1);
}

/* The name's place in the table, or the empty one where it would go. */
static brio_record **place_of(const brio_directory *directory, const char *name) {
    size_t at = home_of(directory, name);
    while (directory->oldest[at] && strcmp(name_of(directory->oldest[at]), name) != 0) {
        at = (at + 1) & (directory->capacity - 1);
    }
    return &directory->oldest[at];
}

brio_result brio_reserve_listing(brio_world *world, brio_error *error) {
    const brio_directory *old = &world->directory;
    if (2 * old->count < old->capacity) return BRIO_OK;
    brio_directory grown = {.count = old->count, .capacity = old->capacity ? 2 * old->capacity : 16};
    grown.oldest = brio_allocate(&world->allocator, grown.capacity, sizeof(void *));
    if (!grown.oldest) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < old->capacity; i++) {
        if (old->oldest[i]) *place_of(&grown, name_of(old->oldest[i])) = old->oldest[i];
    }
    brio_free(&world->allocator, old->oldest);
    world->directory = grown;
    return BRIO_OK;
}

void brio_list_name(brio_world *world, brio_record *record) {
    if (!name_of(record)) return;
    brio_record **oldest = place_of(&world->directory, name_of(record));
    if (!*oldest) {
        *oldest = record->older = record->younger = record;
        world->directory.count++;
        return;
    }
    brio_record *before = (*oldest)->older; /* the youngest, which a new node follows */
    if (record->serial < (*oldest)->serial) {
        *oldest = record;
    } else {
        while (before->serial > record->serial) before = before->older;
    }
    record->older = before;
    record->younger = before->younger;
    record->younger->older = before->younger = record;
}

/* Those behind a gap move up into it, or a search for them would stop there. */
static void vacate(brio_directory *directory, size_t gap) {
    size_t mask = directory->capacity - 1;
    for (size_t at = (gap + 1) & mask; directory->oldest[at]; at = (at + 1) & mask) {
        if (((at - home_of(directory, name_of(directory->oldest[at]))) & mask) < ((at - gap) & mask)) continue;
        directory->oldest[gap] = directory->oldest[at];
        gap = at;
    }
    directory->oldest[gap] = NULL;
    directory->count--;
}

void brio_unlist_name(brio_world *world, brio_record *record) {
    if (!record->older) return;
    brio_record **oldest = place_of(&world->directory, name_of(record));
    if (*oldest == record) *oldest = record->younger;
    if (record->younger == record) vacate(&world->directory, (size_t)(oldest - world->directory.oldest));
    record->older->younger = record->younger;
    record->younger->older = record->older;
    record->older = record->younger = NULL;
}

brio_entity brio_find(const brio_world *world, const char *name) {
    const brio_record *oldest = name && world->directory.count > 0 ? *place_of(&world->directory, name) : NULL;
    return oldest ? oldest->entity : (brio_entity){0};
}

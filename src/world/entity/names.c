/* Finding a node by its name. Scripts ask on every tick, so the living nodes of each name are kept in a ring, in order
 * of age, and a hash table holds the oldest of each ring. */
#include "base/error.h"
#include "world/entity/entity.h"

#include <string.h>

static const char *name_of(const brio_record *record) {
    return brio_record_common(record)->name;
}

typedef struct name_entry {
    uint64_t key;
    brio_record *oldest;
} name_entry;

static uint64_t key_of(const char *name) {
    return brio_table_key(brio_hash_string(0, name));
}

brio_result brio_reserve_name(brio_world *world, brio_error *error) {
    return brio_table_reserve(&world->names, &world->allocator, sizeof(name_entry), error);
}

void brio_index_name(brio_world *world, brio_record *record) {
    if (!name_of(record) || record->part_of.bits) return; /* a file's names must not hide the scene's own */
    uint64_t key = key_of(name_of(record));
    name_entry *entry = brio_table_find(&world->names, sizeof *entry, key);
    if (!entry->key) {
        *entry = (name_entry){key, record};
        record->older = record->younger = record;
        world->names.count++;
        return;
    }
    brio_record *before = entry->oldest->older; /* the youngest, which a new node follows */
    if (record->serial < entry->oldest->serial) {
        entry->oldest = record;
    } else {
        while (before->serial > record->serial) before = before->older;
    }
    record->older = before;
    record->younger = before->younger;
    record->younger->older = before->younger = record;
}

void brio_unindex_name(brio_world *world, brio_record *record) {
    if (!record->older) return;
    name_entry *entry = brio_table_find(&world->names, sizeof *entry, key_of(name_of(record)));
    if (entry->oldest == record) entry->oldest = record->younger;
    if (record->younger == record) brio_table_remove(&world->names, sizeof *entry, entry);
    record->older->younger = record->younger;
    record->younger->older = record->older;
    record->older = record->younger = NULL;
}

brio_entity brio_find(const brio_world *world, const char *name) {
    if (!name || world->names.count == 0) return (brio_entity){0};
    const name_entry *entry = brio_table_find(&world->names, sizeof *entry, key_of(name));
    const brio_record *record = entry->oldest;
    while (record && strcmp(name_of(record), name) != 0) { /* names with equal hashes share a ring */
        record = record->younger == entry->oldest ? NULL : record->younger;
    }
    return record ? record->entity : (brio_entity){0};
}

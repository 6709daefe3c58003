#include "world/entity/rare.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

struct brio_rare_block {
    brio_rare_block *next;
    brio_group group;
    alignas(double) unsigned char values[];
};

void *brio_group_block(const brio_record *record, brio_group group) {
    brio_rare_block *block = record->rare;
    while (block && block->group != group) block = block->next;
    return block ? block->values : NULL;
}

const void *brio_group_values(const brio_record *record, brio_group group) {
    const void *block = brio_group_block(record, group);
    return block ? block : (const char *)&record->class->defaults + record->class->groups[group].offset;
}

brio_result brio_open_group(const brio_world *world, brio_record *record, brio_group group, brio_error *error) {
    if (group == BRIO_GROUP_NONE || brio_record_has(record, group)) return BRIO_OK;
    size_t size = record->class->groups[group].size;
    brio_rare_block *block = brio_allocate(&world->allocator, 1, sizeof *block + size);
    if (!block) return BRIO_NO_MEMORY(error);
    memcpy(block->values, brio_group_values(record, group), size);
    block->group = group;
    block->next = record->rare;
    record->rare = block;
    record->groups |= (uint8_t)(1U << group);
    return BRIO_OK;
}

void brio_free_groups(const brio_world *world, brio_record *record) {
    for (brio_rare_block *block = record->rare, *next; block; block = next) {
        next = block->next;
        brio_free(&world->allocator, block);
    }
    record->rare = NULL;
    record->groups = 0;
}

/* Copies what the two ranges of brio_values share. */
static void copy_overlap(void *to, brio_value_range wanted, const void *from, brio_value_range held) {
    size_t first = wanted.offset > held.offset ? wanted.offset : held.offset;
    size_t end = wanted.offset + wanted.size, held_end = held.offset + held.size;
    if (held_end < end) end = held_end;
    if (first >= end) return;
    memcpy((char *)to + (first - wanted.offset), (const char *)from + (first - held.offset), end - first);
}

void brio_copy_constants(const brio_record *record, size_t offset, size_t size, void *out) {
    const brio_class *class = record->class;
    const brio_value_range wanted = {offset, size};
    memcpy(out, (const char *)&class->defaults + offset, size);
    copy_overlap(out, wanted, record->values, (brio_value_range){0, class->size});
    for (const brio_rare_block *block = record->rare; block; block = block->next)
        copy_overlap(out, wanted, block->values, class->groups[block->group]);
}

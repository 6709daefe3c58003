/* Values that few nodes set. They come in groups, and a record has a block of memory for a group only once one of its
 * properties has been set or animated. Until then the values are the class's defaults.
 *
 * To add a group that all nodes have: give it a struct in brio_values, a name in brio_group, a range in classes.c, and
 * rows in the table there. A kind makes the end of its own struct a group with `rare_from`. */
#ifndef BRIO_WORLD_ENTITY_RARE_H
#define BRIO_WORLD_ENTITY_RARE_H

#include "world/entity/state.h"

static inline bool brio_record_has(const brio_record *record, brio_group group) {
    return record->groups >> group & 1;
}

/* The group's constants; NULL if the record has no block for them. */
void *brio_group_block(const brio_record *record, brio_group group);
/* Gives the record a block, with the defaults, unless it has one. */
brio_result brio_open_group(const brio_world *world, brio_record *record, brio_group group, brio_error *error);
/* What the cells own must have been released. */
void brio_free_groups(const brio_world *world, brio_record *record);

/* The group's constants, or its defaults. */
const void *brio_group_values(const brio_record *record, brio_group group);

/* What it moves with, or NULL. */
static inline brio_record *brio_record_leader(const brio_world *world, const brio_record *record) {
    const brio_placing_values *placing = brio_group_values(record, BRIO_GROUP_PLACING);
    return placing->moves_with.bits ? brio_handles_find(&world->records, placing->moves_with.bits) : NULL;
}

/* The field's constant. */
static inline const void *brio_record_cell(const brio_record *record, const brio_field *field) {
    if (field->group == BRIO_GROUP_NONE) return record->values + field->offset;
    return (const char *)brio_group_values(record, field->group) +
           (field->offset - record->class->groups[field->group].offset);
}

/* The constants in any range of brio_values. */
void brio_copy_constants(const brio_record *record, size_t offset, size_t size, void *out);

#endif

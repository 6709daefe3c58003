/* Entities and what is attached to them: kinds, names, components, systems and scripts. */
#ifndef BRIO_WORLD_ENTITY_ENTITY_H
#define BRIO_WORLD_ENTITY_ENTITY_H

#include "world/entity/state.h"

/* state.c */
void brio_note_change(brio_world *world);

/* entities.c */
brio_result brio_find_record(const brio_world *world, brio_entity entity, brio_record **out, brio_error *error);
brio_result brio_check_writable(brio_world *world, brio_error *error);
/* The record of a node that is being drawn or read. */
brio_record *brio_node_record(const brio_node *node);
/* Whether it has died by `time`. */
bool brio_record_gone(const brio_record *record, double time);

/* classes.c: the registry of kinds. `node` says whether the kind has the common properties. */
brio_result brio_register_class(brio_world *world, const brio_kind *kind, bool node, brio_error *error);
brio_result brio_find_class(const brio_world *world, const char *name, const brio_class **out, brio_error *error);
brio_result brio_find_field(const brio_class *class, const char *name, const brio_field **out, brio_error *error);

/* unknown_key.c */
brio_result brio_refuse_key(const brio_class *class, const char *name, bool for_reading, brio_error *error);

/* names.c: the index of names. Reserve first. Add a node once it has its name, and remove it before it is renamed or
 * dies. */
brio_result brio_reserve_name(brio_world *world, brio_error *error);
void brio_index_name(brio_world *world, brio_record *record);
void brio_unindex_name(brio_world *world, brio_record *record);

/* components.c */
void brio_detach_all(brio_world *world, brio_record *record);
void brio_release_columns(brio_world *world);

/* systems.c */
void brio_release_systems(brio_world *world);

/* The names of the built-in systems. */
#define BRIO_INPUT_SYSTEM "input"
#define BRIO_NODES_SYSTEM "nodes"

#endif

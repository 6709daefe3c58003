/* Reading a node's values at a time, and how much of its past can be read. */
#ifndef BRIO_WORLD_PROPERTY_SAMPLE_H
#define BRIO_WORLD_PROPERTY_SAMPLE_H

#include "world/entity/entity.h"
#include "world/entity/rare.h"

/* sample.c: values at a time. */
/* Finds an entity that is to be read at `time`. */
brio_result brio_find_readable(const brio_world *world, brio_entity entity, double time, brio_record **out,
                               brio_error *error);
/* Writes the `size` bytes of the record's values that begin at `offset`, as they are at `time`. */
brio_result brio_sample(brio_record *record, double time, size_t offset, size_t size, void *out, brio_error *error);
/* The same at a time on the record's clock, for what is kept in that time. */
brio_result brio_sample_on_clock(brio_record *record, double time, size_t offset, size_t size, void *out,
                                 brio_error *error);
/* At a time of the world. */
brio_node brio_record_node(brio_world *world, const brio_record *record, double time);
/* The kind's own values, sampled and completed. */
brio_result brio_sample_own(const brio_node *node, void *out, brio_error *error);
/* Says which node a failure belongs to, unless it is a signal's, which has said where it is. */
brio_result brio_blame_record(const brio_record *record, brio_result result, brio_error *error);

/* cuts.c: what switches just as the shutter closes. */
#define BRIO_CUT_PROBE 1e-6 /* seconds before that, at which to look for the old value */
bool brio_is_shutter_sample(const brio_world *world, double time);
/* The frame's time in place of a sample's, if `event` falls on it. */
double brio_cut_time(const brio_world *world, double time, double event);

/* lookback.c */
/* Call it when a node's trail or its parent has changed. */
void brio_note_trail(brio_world *world, brio_record *record);
/* Recomputes every node's reach, which shrinks when trails have ended. */
void brio_review_trails(brio_world *world);
/* How many seconds before a frame's time the record may be asked for. */
double brio_lookback(const brio_world *world, const brio_record *record);
/* False if some of what it was at `time` has been forgotten. */
bool brio_record_has_past_at(const brio_record *record, double time);

/* numbers.c: fetches the record's binding at that place in its list, and the last segments of the one before. */
void brio_prefetch_binding(const brio_record *record, size_t place);

#endif

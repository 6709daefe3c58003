/* An odometer accumulates a speed that may change: of a wobble's waves, a camera's shake or a sprite's animation. When
 * the speed changes, the motion continues from where it is. Unlike an integral, an odometer can stop at an end and
 * leave it again at once. */
#ifndef BRIO_WORLD_PROPERTY_ODOMETER_H
#define BRIO_WORLD_PROPERTY_ODOMETER_H

#include "world/property/binding.h"

#define BRIO_MAX_PACE_FIELDS 8

typedef struct brio_odometer_value {
    double distance;
    double setting; /* what the first step chose for all the others; 0 before it */
} brio_odometer_value;

/* Moves the value on by some seconds, which may be negative. Only the setup's fields are current in `values`. */
typedef void brio_pace_step(const void *user, const brio_values *values, double seconds, brio_odometer_value *reading);

typedef struct brio_odometer_desc {
    brio_pace_step *step; /* a record has one odometer for each */
    const void *user;
    size_t offsets[BRIO_MAX_PACE_FIELDS], count; /* in brio_values, of the fields that `step` reads */
    double start;
    double lead; /* seconds that it has run by its start, at the pace that it has then */
} brio_odometer_desc;

/* Its bits depend on the setup and the time, and on nothing asked before. Both are on the record's clock. */
brio_result brio_odometer_read(brio_world *world, brio_record *record, const brio_odometer_desc *setup, double time,
                               brio_odometer_value *out, brio_error *error);
/* Makes the record's odometers independent of all before `cut`. */
brio_result brio_checkpoint_odometers(brio_world *world, brio_record *record, double cut, brio_error *error);
void brio_release_odometers(brio_world *world, brio_record *record);

/* paces.c: the odometers of wobbles, hazes and cameras. */
/* Whether an odometer reads it. */
bool brio_sets_pace(const brio_binding *binding);
/* For a wobble whose period changes: sets a time and a period that give the number of waves made so far. */
brio_result brio_pace_wobble(brio_world *world, brio_record *record, double time, brio_wobble_desc *wobble,
                             brio_error *error);
/* How many random offsets a camera's shake has passed. In a loop they repeat after `setting`. */
brio_result brio_pace_shake(const brio_node *owner, brio_odometer_value *out, brio_error *error);
/* The same for the changes of a node's haze. */
brio_result brio_pace_haze(const brio_node *node, brio_odometer_value *out, brio_error *error);
/* Reads each odometer that the record needs. */
brio_result brio_read_odometers(brio_world *world, brio_record *record, double time, brio_error *error);

#endif

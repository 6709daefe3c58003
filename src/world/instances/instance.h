/* Instances: nodes that show a world of their own. Nothing flows into that world but its time, so it is a function of
 * that time, and the outer world only has to keep it advanced and to tell it how far back pictures look. */
#ifndef BRIO_WORLD_INSTANCES_INSTANCE_H
#define BRIO_WORLD_INSTANCES_INSTANCE_H

#include "world/entity/builtin.h"

/* node.c */
/* Releases the inner world. */
void brio_instance_close(brio_world *world, brio_instance *instance);

/* ticks.c */
brio_result brio_advance_instance(brio_world *world, brio_instance *instance, brio_error *error);
/* At the end of each tick. */
brio_result brio_advance_instances(brio_world *world, brio_error *error);
/* The earliest time at which one of them has work; infinite if none has. */
double brio_instances_due(const brio_world *world);
/* Authored instances repeat with the outer loop, unless they have their own. Call it while the world is authored. */
void brio_share_loop(brio_world *world);

/* ending.c */
typedef enum brio_future_visibility {
    BRIO_SHOWING,
    BRIO_BLANK_FOR_NOW, /* it shows nothing and has no timer, but has functions, scripts or bodies */
    BRIO_BLANK_FOR_EVER
} brio_future_visibility;

/* From the world's present on. */
brio_result brio_world_future_visibility(brio_world *world, brio_future_visibility *out, brio_error *error);

#endif

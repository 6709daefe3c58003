/* What happens as the world advances: tweens' callbacks, the recording of functions, and pruning. */
#ifndef BRIO_WORLD_TICK_TICK_H
#define BRIO_WORLD_TICK_TICK_H

#include "animation/animator.h"
#include "world/entity/state.h"

/* tweens.c */
brio_result brio_create_animator(brio_world *world, brio_error *error);

/* timebases.c: the world as the host of animations that run on clocks. */
void brio_host_timebases(brio_animator_host *host);

/* recording.c */
/* Call it before a callback or a system runs, and the second at the end of each tick. */
brio_result brio_begin_scripts(brio_world *world, brio_error *error);
void brio_finish_scripts(brio_world *world);

/* prune.c */
/* The earliest times that may still be asked for, but for trails and the shutter: of any property, and of one that is
 * looked back on. */
typedef struct brio_horizon {
    double recent, distant;
    double longest_life; /* of any particle, in the scene's seconds */
} brio_horizon;
/* Finds the horizon, and brings up to date everything that still depends on the past before it. */
brio_result brio_prepare_pruning(brio_world *world, brio_horizon *out, brio_error *error);
/* It runs at fixed ticks, so what has been forgotten does not depend on which frames were drawn. */
brio_result brio_prune_past(brio_world *world, brio_error *error);

#endif

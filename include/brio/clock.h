/* Clocks. Each node has a time of its own, which runs at `time_scale` times the pace of its parent's. All that moves in
 * the node runs on it. The times that the world's calls take and give are the world's, which nothing scales. */
#ifndef BRIO_CLOCK_H
#define BRIO_CLOCK_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the entity's clock reads at the world's present time. Zero stands for the current entity: the one whose script,
 * timer, tween or body has called back, or else the scene. */
BRIO_API double brio_clock_now(const brio_world *world, brio_entity entity);

/* The seconds that have passed on it in each second of the last tick: 0 while it is paused. A system multiplies its
 * tick's step by this. */
BRIO_API double brio_clock_pace(const brio_world *world, brio_entity entity);

/* What it reads at a time of the world, and the seconds after which what was authored on it repeats, or 0. Either
 * result is optional. */
BRIO_API brio_result brio_clock_read(brio_world *world, brio_entity entity, double time, double *reading, double *loop,
                                     brio_error *error);

/* Makes the node's clock read 0 when its parent's has run `delay` seconds from the node's birth. Until then nothing in
 * it moves. Call it as the node is made, before it has tweens, timers or scripts. */
BRIO_API brio_result brio_clock_start(brio_world *world, brio_entity node, double delay, brio_error *error);

/* Makes the entity the current one, and returns the one before, which the caller puts back with a second call. Timers,
 * and tweens of variables, run on the clock of the entity that was current when they were made. */
BRIO_API brio_entity brio_clock_enter(brio_world *world, brio_entity entity);
/* A free value runs on the clock that was current when it was made. This moves it, with its tweens, to the one that is
 * current now. */
BRIO_API brio_result brio_clock_lend(brio_world *world, brio_entity value, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

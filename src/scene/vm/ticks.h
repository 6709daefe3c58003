/* How a scene rounds a time to a tick. */
#ifndef BRIO_SCENE_VM_TICKS_H
#define BRIO_SCENE_VM_TICKS_H

#include <brio/scene.h>

#include <math.h>

#define TICK_MARGIN 1e-6 /* of a tick, as in the world's own rounding */

/* The last tick that advancing to `time` runs. */
static inline double tick_at(double time, double tick_rate) {
    return ceil(time * tick_rate - TICK_MARGIN);
}

#endif

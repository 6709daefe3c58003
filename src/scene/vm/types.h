/* The names that the inside of the scene library has for its public types, and its rounding of time. */
#ifndef BRIO_SCENE_VM_TYPES_H
#define BRIO_SCENE_VM_TYPES_H

#include <brio/scene.h>

#include <math.h>

#define TICK_MARGIN 1e-6 /* of a tick, as in the world's own rounding */

/* The last tick that advancing to `time` runs. */
static inline double tick_at(double time, double tick_rate) {
    return ceil(time * tick_rate - TICK_MARGIN);
}

typedef brio_scene scene;

#endif

/* The scene's present time and tick. */
#include "scene/vm/vm.h"

double scene_now(const scene *loaded) {
    return loaded->signal_depth > 0 ? loaded->signal_time : brio_world_now(loaded->world);
}

/* A callback's `now` is its exact time, which may be that of the tick before. */
int64_t scene_tick(const scene *loaded) {
    int64_t tick = (int64_t)tick_at(brio_world_now(loaded->world), tick_rate_of(loaded));
    return tick > loaded->run.first_open_tick ? tick : loaded->run.first_open_tick;
}

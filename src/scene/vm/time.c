/* The scene's present time and tick. */
#include "scene/vm/vm.h"

double brio_present_time(const brio_scene *scene) {
    return scene->signal_depth > 0 ? scene->signal_time : brio_world_now(scene->world);
}

/* A callback's `now` is its exact time, which may be that of the tick before. */
int64_t brio_present_tick(const brio_scene *scene) {
    int64_t tick = (int64_t)tick_at(brio_world_now(scene->world), tick_rate_of(scene));
    return tick > scene->run.first_open_tick ? tick : scene->run.first_open_tick;
}

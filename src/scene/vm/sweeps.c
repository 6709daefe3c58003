/* When to look for entities that Lua has dropped. A full collection costs in proportion to Lua's memory, so there is
 * one for each so many kilobytes' worth of new entities. That memory depends on the frames that were drawn, and a sweep
 * decides which handles later nodes get. So a run that goes over the past takes the intervals of the first. */
#include "base/memory.h"
#include "scene/vm/vm.h"

#define KILOBYTES_PER_ENTITY 8
#define FEW_ENTITIES 32

uint32_t brio_sweep_interval(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    history *past = &scene->past;
    if (scene->run.sweeps_made < past->sweep_count) return past->sweeps[scene->run.sweeps_made++];
    int kilobytes = lua_gc(lua, LUA_GCCOUNT); /* below 0 inside a finaliser */
    uint32_t interval = FEW_ENTITIES + (kilobytes > 0 ? (uint32_t)kilobytes / KILOBYTES_PER_ENTITY : 0);
    if (scene->outer || past->lost) return interval;
    brio_error error;
    brio_raise_if_failed(
        lua, brio_grow(NULL, &past->sweeps, &past->sweep_capacity, past->sweep_count + 1, sizeof interval, &error),
        &error);
    past->sweeps[past->sweep_count++] = interval;
    scene->run.sweeps_made = past->sweep_count;
    return interval;
}

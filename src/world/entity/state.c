/* What every folder asks of the world: its time, its settings and its count of changes. */
#include "world/entity/state.h"

#include "animation/animator.h"
#include "world/entity/entity.h"

int64_t brio_world_tick(const brio_world *world) {
    return (int64_t)world->tick;
}

double brio_world_now(const brio_world *world) {
    return brio_animator_now(world->animator);
}

void brio_note_change(brio_world *world) {
    if (!world->live) {
        world->edits++;
        return;
    }
    world->changes++;
    world->last_live_tick = world->tick;
    world->needs_pruning = true;
}

brio_entity brio_world_scene(const brio_world *world) {
    return world->scene->entity;
}

brio_entity brio_world_camera(const brio_world *world) {
    return world->camera->entity;
}

const brio_scene_settings *brio_world_settings(const brio_world *world) {
    return &world->settings;
}

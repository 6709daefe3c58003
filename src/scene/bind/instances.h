/* Scenes inside scenes. */
#ifndef BRIO_SCENE_BIND_INSTANCES_H
#define BRIO_SCENE_BIND_INSTANCES_H

#include "scene/bind/bind.h"

/* instances.c. Open it after the entities. */
void brio_open_instances(lua_State *lua);
void brio_push_instance_constructor(lua_State *lua);
/* A copy of the params that the outer scene's thread is making an instance with. */
void brio_push_instance_params(lua_State *lua, lua_State *outer);

/* scene.c. While it loads, the list of its params is on top of the stack of the outer scene's running thread. */
brio_result brio_load_inner_scene(brio_scene *outer, const char *path, int64_t seed, brio_scene **out,
                                  brio_error *error);
void brio_destroy_inner_scene(brio_scene *inner);
brio_result brio_advance_world(brio_scene *scene, double time, brio_error *error);

#endif

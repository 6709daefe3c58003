/* Loading a scene, and executing its file again to go back in time. */
#ifndef BRIO_SCENE_SCENE_H
#define BRIO_SCENE_SCENE_H

#include "scene/vm/state.h"

/* scene.c */
/* Each fails with the reason: it has failed or finished; its history is lost. */
brio_result check_usable(const scene *loaded, brio_error *error);
brio_result check_can_go_back(const scene *loaded, brio_error *error);
/* Whether advancing to `time` takes a new run. */
bool must_run_again(const scene *loaded, double time);
/* For a scene that has been entered. The first starts a new run, which is silent up to `furthest`. */
brio_result run_again(scene *loaded, brio_error *error);
brio_result advance_scene(scene *loaded, double time, brio_error *error);

/* modules.c */
void open_require(lua_State *lua);
/* Finds the scene's file, sets the folder, and pushes its compiled chunk. */
void push_main_chunk(lua_State *lua, const char *path);

#endif

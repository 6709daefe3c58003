/* Taking the scene's folder out of a message, so that files are named as the scene names them. */
#ifndef BRIO_SCENE_VM_PRIVATE_PATHS_H
#define BRIO_SCENE_VM_PRIVATE_PATHS_H

#include "scene/vm/state.h"

void brio_hide_folder(const brio_scene *scene, char *text);
/* For a value on the stack; it does nothing unless that is a string. */
void brio_hide_folder_at(lua_State *lua, int index);
/* Stands in for Lua's `pcall`. */
int brio_pcall_without_folder(lua_State *lua);

#endif

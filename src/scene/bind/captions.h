#ifndef BRIO_SCENE_BIND_CAPTIONS_H
#define BRIO_SCENE_BIND_CAPTIONS_H

#include "scene/vm/vm.h"

void brio_open_captions(lua_State *lua);
/* Gives a captions node the keys of its file. Call it before the list is used; `entity` is null for a new node. */
void brio_resolve_captions(lua_State *lua, setting_list *list, brio_entity entity);

#endif

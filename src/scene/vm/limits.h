/* Stopping a runaway script, shared by the files through which Lua code is entered. */
#ifndef BRIO_SCENE_VM_LIMITS_H
#define BRIO_SCENE_VM_LIMITS_H

#include "scene/vm/vm.h"

/* limits.c */
/* Around all that runs Lua code. The first returns the thread that was running, or NULL, for the second. */
lua_State *brio_enter_thread(lua_State *thread);
void brio_leave_thread(lua_State *thread, lua_State *outer);
/* Once a run is stopped, each instruction of Lua raises the same error, so no pcall can hold it. */
bool brio_is_stopped(const brio_scene *scene);
_Noreturn void brio_raise_stop(lua_State *lua);
/* For the allocator, before it grows a block or makes one. */
bool brio_may_allocate(brio_scene *scene, const void *block, size_t old_size, size_t size);

/* coroutines.c */
void brio_open_coroutines(lua_State *lua);
/* setmetatable, for checked arguments with a __gc. It leaves the table alone on the stack. */
void brio_set_finalised_metatable(lua_State *lua);

#endif

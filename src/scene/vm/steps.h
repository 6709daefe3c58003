/* Lua's work, counted in steps, so that the limits are looked at now and then with no thread, signal or hook. A step is
 * about one turn of a short loop. Brio's own build of Lua counts them; cmake/lua.cmake says where. */
#ifndef BRIO_SCENE_VM_STEPS_H
#define BRIO_SCENE_VM_STEPS_H

#include <lua.h>

#include <stddef.h>
#include <stdint.h>

#define STEPS_PER_C_CALL 8
#define STEPS_PER_BLOCK 32 /* that the library allocates, for the work that goes with it */
#define STEPS_PER_NODE 8   /* that a query looks at */
#define BYTES_PER_STEP 64  /* that are allocated, searched or compared */

/* limits.c. Both start the count again. If the time is up, the first stops the run at its next instruction, and the
 * second raises the error at once. */
void brio_poll_limits(lua_State *lua);
void brio_poll_limits_or_raise(lua_State *lua);

/* The count is the first member of the scene, which each thread's extra space points to. */
#define steps_left(lua) (**(int64_t **)lua_getextraspace(lua))
#define count_steps(lua, steps) ((steps_left(lua) -= (int64_t)(steps)) < 0 ? brio_poll_limits(lua) : (void)0)
/* For a loop in C, where no instruction may ever come. */
#define count_steps_or_raise(lua, steps)                                                                               \
    ((steps_left(lua) -= (int64_t)(steps)) < 0 ? brio_poll_limits_or_raise(lua) : (void)0)

#endif

/* What the files that order a table's keys share. */
#ifndef APP_LUA_ORDERED_H
#define APP_LUA_ORDERED_H

#include "lua/state.h"

/* ordered.c: whether the key at one index comes before the key at another. */
bool key_precedes(lua_State *lua, int first, int second);

/* watched.c: a large table's least key, without a search. `table` is an absolute index. */
bool is_watched(lua_State *lua, int table);
/* Does nothing to a table that has a metatable. */
void watch_table(lua_State *lua, int table);
/* For a watched table: pushes its least key, or nil. Returns whether it has gained a key since the last call. */
bool push_least_key(lua_State *lua, int table);

#endif

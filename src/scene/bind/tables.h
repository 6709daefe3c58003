/* Tweens of the fields of plain Lua tables. */
#ifndef BRIO_SCENE_BIND_TABLES_H
#define BRIO_SCENE_BIND_TABLES_H

#include <brio/world.h>

#include <lua.h>

void brio_open_tables(lua_State *lua);

/* The free value that stands for table[key], whose key is on top of the stack and stays there. It is null unless the
 * field holds a number or a colour; `type` says which. */
brio_entity brio_field_value(lua_State *lua, int table, brio_type *type);
/* Writes the fields that brio_field_value has given since the last call, or all of them. */
void brio_write_new_fields(lua_State *lua);
void brio_write_all_fields(lua_State *lua);
/* Call it before a tween of a table that may have stopped is set going again. */
void brio_wake_fields(lua_State *lua);

#endif

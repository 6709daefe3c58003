/* Tweens of the fields of plain Lua tables. */
#ifndef BRIO_SCENE_BIND_TABLES_H
#define BRIO_SCENE_BIND_TABLES_H

#include <brio/world.h>

#include <lua.h>

/* All zero at the start of a run. */
typedef struct tweened_fields {
    lua_Integer count, limit; /* idle ones are dropped when the count reaches the limit */
    double time;              /* that the tables show */
    bool current;             /* no tween has been made or steered since they were written */
    bool unchecked;           /* Lua has run since they were last searched for assignments */
    int entries;              /* into Lua, one inside another */
} tweened_fields;

void open_tables(lua_State *lua);

/* The free value that stands for table[key], whose key is on top of the stack and stays there. It is null unless the
 * field holds a number or a colour; `type` says which. */
brio_entity field_value(lua_State *lua, int table, brio_type *type);
/* Writes the fields that field_value has given since the last call, or all of them. */
void write_new_fields(lua_State *lua);
void write_all_fields(lua_State *lua);

/* For call_protected, to be run under its protection: before and after the scene's code, and after a call that came
 * in the middle of another, with that one's time. */
void begin_fields(lua_State *lua);
void end_fields(lua_State *lua);
void restore_fields(lua_State *lua, double time);

#endif

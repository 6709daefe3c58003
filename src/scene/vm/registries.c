/* Tables that keep objects alive for as long as the library has a use for them. The library does not say when that
 * ends, so they are swept, at a cost that is constant for each object added. */
#include "scene/vm/vm.h"

#define FIRST_LIMIT 64

void brio_open_object_registry(lua_State *lua, object_registry *list) {
    *list = (object_registry){.limit = FIRST_LIMIT};
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, list);
}

void brio_register_object(lua_State *lua, object_registry *list, uint64_t handle, int index,
                          bool (*wanted)(lua_State *)) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 8, NULL);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, list);
    int table = lua_gettop(lua);
    if (list->count >= list->limit) {
        for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
            lua_Integer key = lua_tointeger(lua, -2);
            if (wanted(lua)) continue;
            lua_pushnil(lua);
            lua_rawseti(lua, table, key);
            list->count--;
        }
        list->limit = FIRST_LIMIT + 2 * list->count;
    }
    if (lua_rawgeti(lua, table, (lua_Integer)handle) == LUA_TNIL) {
        lua_pushvalue(lua, index);
        lua_rawseti(lua, table, (lua_Integer)handle);
        list->count++;
    }
    lua_settop(lua, table - 1);
}

void brio_push_weak_table(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

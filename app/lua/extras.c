/* The fields and methods that other parts of the binding give to every entity. */
#include "lua/state.h"

#include <string.h>

/* Their addresses are keys of the registry. The first three are tables by name, and the last lists the fields. */
static const char readers = 0, writers = 0, methods_by_name = 0, field_names = 0;

void open_extras(lua_State *lua) {
    const char *const keys[] = {&readers, &writers, &methods_by_name, &field_names};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        lua_newtable(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, keys[i]);
    }
}

void add_entity_methods(lua_State *lua, const luaL_Reg *methods) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &methods_by_name);
    luaL_setfuncs(lua, methods, 0);
    lua_pop(lua, 1);
}

static void add_function(lua_State *lua, const char *table, const char *name, lua_CFunction function) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table);
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void add_entity_field(lua_State *lua, const char *name, lua_CFunction read, lua_CFunction write) {
    add_function(lua, &readers, name, read);
    add_function(lua, &writers, name, write);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &field_names);
    lua_pushstring(lua, name);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

/* It pushes nothing if there is none. */
static bool push_function(lua_State *lua, const char *table, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table);
    bool found = lua_getfield(lua, -1, name) != LUA_TNIL;
    lua_remove(lua, -2);
    if (!found) lua_pop(lua, 1);
    return found;
}

bool is_entity_field(lua_State *lua, const char *name) {
    if (!push_function(lua, &readers, name)) return false;
    lua_pop(lua, 1);
    return true;
}

bool read_extra(lua_State *lua, int entity, const char *name) {
    if (!push_function(lua, &readers, name)) return push_function(lua, &methods_by_name, name);
    lua_pushvalue(lua, entity);
    lua_call(lua, 1, 1);
    return true;
}

bool write_extra(lua_State *lua, int entity, const char *name, int value) {
    if (!push_function(lua, &writers, name)) return false;
    lua_pushvalue(lua, entity);
    lua_pushvalue(lua, value);
    lua_call(lua, 2, 0);
    return true;
}

void write_extras(lua_State *lua, int entity, int table) {
    luaL_checkstack(lua, 8, NULL);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &field_names);
    int names = lua_gettop(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, names, i) != LUA_TNIL; i++, lua_settop(lua, names)) {
        const char *name = lua_tostring(lua, -1);
        if (lua_getfield(lua, table, name) != LUA_TNIL) write_extra(lua, entity, name, names + 2);
    }
    lua_settop(lua, names - 1);
}

/* The nearer to `name` of `best`, which may be NULL, and the names in a table of the registry. */
static const char *nearer_name(lua_State *lua, const char *table, const char *name, const char *best) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table);
    lua_Integer count = push_ordered_keys(lua, lua_gettop(lua));
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const char *pair[] = {best, lua_tostring(lua, -1)}; /* the table keeps it alive */
        best = pair[best ? brio_nearest_word(name, pair, 2) : 1];
    }
    lua_pop(lua, 2);
    return best;
}

void refuse_misspelt_extra(lua_State *lua, const brio_kind *kind, const char *name, bool with_methods) {
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(kind, i)); i++) {
        if (brio_near_word(name, property->name)) return;
    }
    const char *nearest = nearer_name(lua, &readers, name, NULL);
    if (with_methods) nearest = nearer_name(lua, &methods_by_name, name, nearest);
    if (strchr(name, '.') || strcmp(name, nearest) == 0 || !brio_near_word(name, nearest)) return;
    raise_error(lua, "%s: unknown key \"%.60s\"; did you mean \"%s\"?", kind->name, name, nearest);
}

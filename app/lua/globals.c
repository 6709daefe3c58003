/* Brio's global tables of functions. To assign to one, as in sound.volume = 0.5 or with a misspelt callback, would do
 * nothing. So the scene gets an empty table that reads from the real one, and looks at each assignment. */
#include "lua/mistakes.h"

#include <string.h>

typedef struct module {
    const char *name;
    const char *callback; /* the key that a scene may set, or NULL */
} module;

static const module modules[] = {{"input", NULL}, {"runs", "on_import"}, {"sound", NULL}, {"store", NULL}};

#define REAL_TABLE lua_upvalueindex(1)

/* A scene may add functions of its own, or replace one by another. The second upvalue is the index in `modules`. */
static int assign(lua_State *lua) {
    enum { KEY = 2, VALUE };
    const module *about = &modules[lua_tointeger(lua, lua_upvalueindex(2))];
    lua_settop(lua, VALUE);
    const char *key = lua_type(lua, KEY) == LUA_TSTRING ? lua_tostring(lua, KEY) : "";
    bool is_callback = about->callback && strcmp(key, about->callback) == 0;
    bool is_value = !lua_isnil(lua, VALUE) && !lua_isfunction(lua, VALUE);
    int held = lua_getfield(lua, REAL_TABLE, key);
    if (is_value && (is_callback || lua_iscfunction(lua, -1))) {
        warn(lua, "%s.%s %s", about->name, key,
             is_callback ? "must be a function" : "is a function to call; assigning to it sets nothing");
    } else if (*key && held == LUA_TNIL && !is_callback && !is_field_used(lua, key)) {
        bool near = about->callback && brio_near_word(key, about->callback);
        warn(lua, "%s.%.60s is set, but nothing uses it%s", about->name, key,
             near ? lua_pushfstring(lua, "; did you mean \"%s\"?", about->callback) : "");
    }
    lua_settop(lua, VALUE);
    lua_rawset(lua, REAL_TABLE);
    return 0;
}

/* The second upvalue is `next`. */
static int list_fields(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, REAL_TABLE);
    return 2;
}

static void guard_module(lua_State *lua, size_t index) {
    lua_getglobal(lua, modules[index].name);
    int real = lua_gettop(lua);
    lua_pushfstring(lua, "%s.", modules[index].name);
    lua_pushvalue(lua, real);
    count_arguments(lua, lua_tostring(lua, -2));
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, real);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, real);
    lua_pushinteger(lua, (lua_Integer)index);
    lua_pushcclosure(lua, assign, 2);
    lua_setfield(lua, -2, "__newindex");
    lua_pushvalue(lua, real);
    lua_getglobal(lua, "next");
    lua_pushcclosure(lua, list_fields, 2);
    lua_setfield(lua, -2, "__pairs");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, modules[index].name);
    lua_settop(lua, real - 1);
}

void guard_globals(lua_State *lua) {
    lua_pushglobaltable(lua);
    count_arguments(lua, "");
    lua_pop(lua, 1);
    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++) guard_module(lua, i);
}

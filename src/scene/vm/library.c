/* The part of Lua's standard library that a scene gets: nothing that reaches files, the clock or addresses. */
#include "scene/vm/limits.h"
#include "scene/vm/ordered.h"
#include "scene/vm/private_paths.h"

#include <lualib.h>

/* Replaces an object that Lua would print by its address with "table: 12". */
static void hide_address(lua_State *lua, int index) {
    if (lua_type(lua, index) < LUA_TTABLE) return;
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return;
    }
    int top = lua_gettop(lua);
    bool named = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    const char *type = named ? lua_tostring(lua, -1) : luaL_typename(lua, index);
    lua_pushfstring(lua, "%s: %I", type, (lua_Integer)brio_object_number(lua, index));
    lua_replace(lua, index);
    lua_settop(lua, top);
}

/* The upvalue is Lua's own C function. It runs in this frame so that its messages keep their name and line. */
static int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int without_addresses(lua_State *lua) {
    for (int i = lua_gettop(lua); i >= 1; i--) hide_address(lua, i);
    return call_original(lua);
}

/* Lua does not check compiled chunks, and a damaged one would crash it. */
static int load_text_only(lua_State *lua) {
    if (lua_gettop(lua) < 3) lua_settop(lua, 3);
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    int results = call_original(lua);
    if (results == 2) brio_hide_folder_at(lua, -1); /* the error may be a reader function's */
    return results;
}

/* A scene must not see or bypass the metatable of a watched table. */
static int get_own_metatable(lua_State *lua) {
    if (!brio_is_watched(lua, 1)) return call_original(lua);
    lua_pushnil(lua);
    return 1;
}

static int set_raw_but_watched(lua_State *lua) {
    if (lua_gettop(lua) < 3 || !brio_is_watched(lua, 1)) return call_original(lua);
    lua_settop(lua, 3);
    lua_settable(lua, 1);
    return 1;
}

static int set_metatable(lua_State *lua) {
    if (!lua_istable(lua, 1) || !lua_istable(lua, 2)) return call_original(lua);
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, 2) == LUA_TNIL || luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
        return call_original(lua);
    brio_set_finalised_metatable(lua);
    return 1;
}

/* The stop is raised in a hook, and a handler that is called from there could not be interrupted. */
static int handle_unless_stopped(lua_State *lua) {
    if (brio_is_stopped(scene_of(lua))) return 1;
    brio_hide_folder_at(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

static int call_with_handler(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_stopped, 1);
    lua_replace(lua, 2);
    return call_original(lua);
}

/* The texts are made even if nothing is logged, since __tostring may have side effects. */
static int print_to_log(lua_State *lua) {
    int count = lua_gettop(lua);
    for (int i = 1; i <= count; i++) {
        hide_address(lua, i);
        luaL_tolstring(lua, i, NULL);
        lua_replace(lua, i);
    }
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        lua_pushvalue(lua, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    const brio_host *host = &scene_of(lua)->options.host;
    if (host->log && !scene_of(lua)->replaying)
        host->log(host->user, BRIO_LOG_PRINT, lua_tostring(lua, -1), (size_t)lua_rawlen(lua, -1));
    return 0;
}

static void wrap(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void brio_open_library(lua_State *lua) {
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_COLIBNAME, luaopen_coroutine},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8},
                                         {NULL, NULL}};
    for (const luaL_Reg *library = libraries; library->name; library++) {
        luaL_requiref(lua, library->name, library->func, true);
        lua_pop(lua, 1);
    }
    lua_pushnil(lua);
    lua_setglobal(lua, "dofile");
    lua_pushnil(lua);
    lua_setglobal(lua, "loadfile");
    lua_register(lua, "print", print_to_log);
    lua_register(lua, "pcall", brio_pcall_without_folder);
    wrap(lua, LUA_GNAME, "load", load_text_only);
    wrap(lua, LUA_GNAME, "getmetatable", get_own_metatable);
    wrap(lua, LUA_GNAME, "setmetatable", set_metatable);
    wrap(lua, LUA_GNAME, "xpcall", call_with_handler);
    wrap(lua, LUA_GNAME, "rawset", set_raw_but_watched);
    wrap(lua, LUA_GNAME, "tostring", without_addresses);
    wrap(lua, LUA_STRLIBNAME, "format", without_addresses);
    brio_open_coroutines(lua);
    brio_open_ordered(lua);
    brio_open_numbers(lua);
}

/* Warnings that name the scene's file and line, each given once. */
#include "scene/vm/vm.h"

#include <stdarg.h>
#include <stdio.h>

/* Keys of the registry. */
#define GIVEN "brio warnings"             /* a set of their texts */
#define DEFERRED "brio deferred warnings" /* from an object to its warning; false once the file has been run */

/* Each instance has a Lua state of its own. Without memory to note it, a warning is given again. */
static bool is_new_among_instances(brio_scene *scene, const char *text) {
    brio_table *given = scene->outer ? &scene->outermost->run.instance_warnings : NULL;
    if (!given || brio_table_reserve(given, NULL, sizeof(uint64_t), NULL) != BRIO_OK) return true;
    uint64_t key = brio_table_key(brio_hash_string(0, text)), *entry = brio_table_find(given, sizeof key, key);
    if (*entry) return false;
    *entry = key;
    given->count++;
    return true;
}

static void give(lua_State *lua, const char *text) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, GIVEN);
    if (lua_getfield(lua, -1, text) == LUA_TNIL) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -3, text);
        if (is_new_among_instances(scene_of(lua), text) && !scene_of(lua)->replaying)
            brio_print_warning(scene_of(lua), text);
    }
    lua_pop(lua, 2);
}

static void warn_with(lua_State *lua, const char *place, const char *message) {
    give(lua, lua_pushfstring(lua, "%s%s%s", place, *place ? ": " : "", message));
    lua_pop(lua, 1);
}

void brio_warn_at(lua_State *lua, const char *place, const char *format, ...) {
    brio_error text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    luaL_checkstack(lua, 4, NULL);
    warn_with(lua, place, text.message);
}

void brio_warn(lua_State *lua, const char *format, ...) {
    brio_error text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    luaL_checkstack(lua, 5, NULL);
    warn_with(lua, brio_push_place(lua), text.message);
    lua_pop(lua, 1);
}

static void set_deferred(lua_State *lua, int index, const char *message) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 5, NULL);
    int top = lua_gettop(lua);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, DEFERRED) != LUA_TBOOLEAN) {
        luaL_getsubtable(lua, LUA_REGISTRYINDEX, DEFERRED);
        lua_pushvalue(lua, index);
        lua_pushnil(lua);
        if (message) {
            lua_pushfstring(lua, "%s: %s", brio_push_place(lua), message);
            lua_replace(lua, -3);
            lua_pop(lua, 1);
        }
        lua_rawset(lua, -3);
    }
    lua_settop(lua, top);
}

void brio_defer_warning(lua_State *lua, int index, const char *message) {
    set_deferred(lua, index, message);
}

void brio_withdraw_warning(lua_State *lua, int index) {
    set_deferred(lua, index, NULL);
}

void brio_give_deferred_warnings(lua_State *lua) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, DEFERRED);
    int deferred = lua_gettop(lua);
    lua_Integer count = brio_push_ordered_keys(lua, deferred);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        lua_rawget(lua, deferred);
        give(lua, lua_tostring(lua, -1));
    }
    lua_settop(lua, deferred - 1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, LUA_REGISTRYINDEX, DEFERRED);
}

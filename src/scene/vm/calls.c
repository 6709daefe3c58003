/* Where a scene may call a function, and what it may pass. */
#include "scene/vm/vm.h"

#include <string.h>

void brio_refuse_if_closing(lua_State *lua) {
    if (scene_of(lua)->run.closing) brio_raise_error(lua, "the scene is closing");
}

void brio_refuse_in_signal(lua_State *lua, const char *name) {
    if (scene_of(lua)->signal_depth > 0)
        brio_raise_error(lua, "%s cannot be used in a signal's function, whose value must depend on t alone", name);
}

void brio_check_may_change(lua_State *lua, const char *name) {
    brio_refuse_if_closing(lua);
    if (scene_of(lua)->signal_depth > 0) {
        brio_raise_error(lua, "%s cannot be used in a signal's function, which must change nothing; use a callback",
                         name);
    }
}

void brio_refuse_more(lua_State *lua, int last, const char *name, const char *what) {
    if (lua_gettop(lua) > last) brio_raise_error(lua, "%s takes one %s; call it once for each", name, what);
}

const char *brio_text_argument(lua_State *lua, int index, const char *name, const char *what) {
    if (lua_isnoneornil(lua, index)) brio_raise_error(lua, "%s: %s is missing", name, what);
    if (lua_type(lua, index) != LUA_TSTRING)
        brio_raise_error(lua, "%s: %s is a %s; it must be a string", name, what, luaL_typename(lua, index));
    const char *text = lua_tostring(lua, index);
    if (strlen(text) != lua_rawlen(lua, index)) brio_raise_error(lua, "%s: %s has a zero byte", name, what);
    return text;
}

void brio_options_argument(lua_State *lua, int index, const char *name, const char *const *words) {
    lua_settop(lua, index);
    if (lua_isnil(lua, index)) {
        lua_newtable(lua);
        lua_replace(lua, index);
    }
    if (!lua_istable(lua, index)) {
        brio_raise_error(lua, "%s: the options are a %s; they must be a table, as in { %s = ... }", name,
                         luaL_typename(lua, index), words[0]);
    }
    brio_check_options(lua, index, name, words);
}

int64_t brio_to_whole(lua_State *lua, int index, int64_t usual, int64_t low, int64_t high, const char *name,
                      const char *what) {
    int whole = lua_isnoneornil(lua, index);
    int64_t number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : usual;
    if (!whole || number < low || number > high)
        brio_raise_error(lua, "%s: %s must be a whole number from %lld to %lld", name, what, (long long)low,
                         (long long)high);
    return number;
}

/* `open_link` and `quit`, and what all that reaches outside the scene has in common. */
#include "lua/outside.h"

#include <math.h>
#include <string.h>
#include <strings.h>

void refuse_in_signal(lua_State *lua, const char *name) {
    if (scene_of(lua)->signal_depth > 0)
        raise_error(lua, "%s cannot be used in a signal's function, whose value must depend on t alone", name);
}

const char *text_argument(lua_State *lua, int index, const char *name, const char *what) {
    if (lua_isnoneornil(lua, index)) raise_error(lua, "%s: %s is missing", name, what);
    if (lua_type(lua, index) != LUA_TSTRING)
        raise_error(lua, "%s: %s is a %s; it must be a string", name, what, luaL_typename(lua, index));
    const char *text = lua_tostring(lua, index);
    if (strlen(text) != lua_rawlen(lua, index)) raise_error(lua, "%s: %s has a zero byte", name, what);
    return text;
}

void options_argument(lua_State *lua, int index, const char *name, const char *const *words) {
    lua_settop(lua, index);
    if (lua_isnil(lua, index)) {
        lua_newtable(lua);
        lua_replace(lua, index);
    }
    if (!lua_istable(lua, index)) {
        raise_error(lua, "%s: the options are a %s; they must be a table, as in { %s = ... }", name,
                    luaL_typename(lua, index), words[0]);
    }
    check_options(lua, index, name, words);
}

int64_t to_whole(lua_State *lua, int index, int64_t usual, int64_t low, int64_t high, const char *name,
                 const char *what) {
    int whole = lua_isnoneornil(lua, index);
    int64_t number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : usual;
    if (!whole || number < low || number > high)
        raise_error(lua, "%s: %s must be a whole number from %lld to %lld", name, what, (long long)low,
                    (long long)high);
    return number;
}

host *live_host(const scene *loaded) {
    host *keeper = loaded->options.host;
    return keeper && keeper->live && !loaded->replaying ? keeper : NULL;
}

static bool is_web_address(const char *url) {
    size_t scheme = strncasecmp(url, "https://", 8) == 0 ? 8 : strncasecmp(url, "http://", 7) == 0 ? 7 : 0;
    for (const char *at = url; *at; at++) {
        if ((unsigned char)*at <= ' ' || *at == 0x7f) return false;
    }
    return scheme > 0 && !strchr("/\\?#", url[scheme]);
}

static int open_link(lua_State *lua) {
    refuse_in_signal(lua, "open_link");
    const char *url = text_argument(lua, 1, "open_link", "the address");
    if (strlen(url) > MAX_LINK) raise_error(lua, "open_link: an address can have %d bytes at most", MAX_LINK);
    if (!is_web_address(url))
        raise_error(lua, "open_link: the address must start with http:// or https:// and a host, and have no spaces");
    host *keeper = live_host(scene_of(lua));
    if (keeper) memcpy(keeper->link, url, strlen(url) + 1);
    return 0;
}

static int quit(lua_State *lua) {
    refuse_in_signal(lua, "quit");
    host *keeper = live_host(scene_of(lua));
    if (keeper) keeper->quitting = true;
    return 0;
}

void open_outside(lua_State *lua) {
    lua_register(lua, "open_link", open_link);
    lua_register(lua, "quit", quit);
    open_sounds(lua);
    open_json(lua);
    open_store(lua);
    open_run_objects(lua);
    open_runs(lua);
}

void close_outside(scene *loaded) {
    save_close(loaded->run.saved.scratch);
    json_decref(loaded->run.saved.values);
    json_decref(loaded->run.saved.rules);
}

/* A callback's `now` is its exact time, which may be that of the tick before. */
int64_t scene_tick(const scene *loaded) {
    int64_t tick = (int64_t)ceil(brio_world_now(loaded->world) * brio_world_settings(loaded->world)->tick_rate - 1e-6);
    return tick > loaded->run.first_open_tick ? tick : loaded->run.first_open_tick;
}

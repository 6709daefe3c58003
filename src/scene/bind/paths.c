/* path{}. */
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"

#include <string.h>

#define PATH_TYPE "path"

brio_path *brio_to_path(lua_State *lua, int index) {
    brio_path **holder = luaL_testudata(lua, index, PATH_TYPE);
    return holder ? *holder : NULL;
}

static const brio_path *check_path(lua_State *lua) {
    const brio_path *path = brio_to_path(lua, 1);
    luaL_argexpected(lua, path, 1, PATH_TYPE);
    return path;
}

static brio_path_curve read_curve(lua_State *lua) {
    static const char *const curves[] = {
        [BRIO_PATH_SMOOTH] = "smooth", [BRIO_PATH_BEZIER] = "bezier", [BRIO_PATH_LINES] = "lines"};
    if (!brio_push_field(lua, 1, "curve", LUA_TSTRING, "path")) return BRIO_PATH_SMOOTH;
    const size_t count = sizeof curves / sizeof *curves;
    return (brio_path_curve)brio_check_word(lua, "path", "curve", lua_tostring(lua, -1), curves, count);
}

static brio_vec2 read_point(lua_State *lua, lua_Integer number) {
    int point = lua_gettop(lua) + 1;
    if (lua_rawgeti(lua, 1, number) != LUA_TTABLE || lua_rawlen(lua, point) != 2 ||
        lua_rawgeti(lua, point, 1) != LUA_TNUMBER || lua_rawgeti(lua, point, 2) != LUA_TNUMBER) {
        brio_raise_error(lua, "path: point %lld must be two numbers, {x, y}", (long long)number);
    }
    brio_vec2 position = {lua_tonumber(lua, point + 1), lua_tonumber(lua, point + 2)};
    brio_check_keys(lua, point, lua_pushfstring(lua, "path: point %I", number), (const char *const[]){NULL});
    lua_settop(lua, point - 1);
    return position;
}

static int make_path(lua_State *lua) {
    if (lua_gettop(lua) != 1 || !lua_istable(lua, 1))
        brio_raise_error(lua, "path takes one table, in braces: path{ {0, 0}, {100, 50} }");
    brio_refuse_if_closing(lua);
    brio_check_keys(lua, 1, "path", (const char *const[]){"curve", "closed", NULL});
    size_t count = lua_rawlen(lua, 1);
    brio_vec2 *points = lua_newuserdatauv(lua, count * sizeof *points, 0);
    for (size_t i = 0; i < count; i++) points[i] = read_point(lua, (lua_Integer)i + 1);
    brio_path_desc desc = BRIO_PATH_DESC(.points = points, .count = count, .curve = read_curve(lua));
    desc.allocator = brio_limited_allocator(scene_of(lua));
    desc.closed = brio_flag_field(lua, 1, "closed", "path");

    brio_path **holder = brio_push_object(lua, sizeof(brio_path *), PATH_TYPE);
    *holder = NULL;
    brio_error error;
    brio_raise_if_failed(lua, brio_path_create(&desc, holder, &error), &error);
    return 1;
}

static int release_path(lua_State *lua) {
    brio_path **holder = luaL_checkudata(lua, 1, PATH_TYPE);
    brio_path_release(*holder);
    *holder = NULL;
    return 0;
}

static int sample_path(lua_State *lua) {
    const brio_path *path = check_path(lua);
    if (lua_type(lua, 2) != LUA_TNUMBER) brio_raise_error(lua, "a path takes a fraction of its length, as in p(0.5)");
    brio_check_call_arguments(lua, "a path");
    brio_path_point point = brio_path_at(path, lua_tonumber(lua, 2));
    lua_pushnumber(lua, point.x);
    lua_pushnumber(lua, point.y);
    lua_pushnumber(lua, point.angle);
    brio_note_third_result(lua);
    return 3;
}

static int read_field(lua_State *lua) {
    const brio_path *path = check_path(lua);
    const char *name = luaL_checkstring(lua, 2);
    if (strcmp(name, "length") != 0)
        brio_raise_error(lua, "path: unknown field \"%.60s\"; it has only \"length\"", name);
    lua_pushnumber(lua, brio_path_length(path));
    return 1;
}

static int refuse_write(lua_State *lua) {
    brio_raise_error(lua, "a path cannot be changed; make another");
}

void brio_open_paths(lua_State *lua) {
    static const luaL_Reg methods[] = {{"__gc", release_path},
                                       {"__call", sample_path},
                                       {"__index", read_field},
                                       {"__newindex", refuse_write},
                                       {NULL, NULL}};
    brio_define_type(lua, PATH_TYPE, methods);
    lua_register(lua, "path", make_path);
}

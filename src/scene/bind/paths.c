/* path{}. */
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"

#include <string.h>

brio_path *brio_to_path(lua_State *lua, int index) {
    counted_holder *holder = luaL_testudata(lua, index, PATH_TYPE);
    if (!holder) return NULL;
    brio_error error;
    if (!holder->path && holder->value.type)
        brio_raise_if_failed(lua, brio_path_from_outline(holder->value.as.outline, &holder->path, &error), &error);
    return holder->path;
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

/* Argument 1 is the table `path` itself. */
static int make_path(lua_State *lua) {
    if (lua_gettop(lua) != 2 || !lua_istable(lua, 2))
        brio_raise_error(lua, "path takes one table, in braces: path{ {0, 0}, {100, 50} } or path{ \"M0 0 L100 50\" }");
    lua_remove(lua, 1);
    if (brio_is_contour_list(lua, 1)) {
        brio_to_outline(lua, 1, "path");
        return 1;
    }
    brio_check_keys(lua, 1, "path", (const char *const[]){"curve", "closed", NULL});
    const brio_pairs points = brio_push_points(lua, 1, "path");
    brio_path_desc desc = BRIO_PATH_DESC(.points = points.items, .count = points.count, .curve = read_curve(lua));
    desc.allocator = brio_limited_allocator(scene_of(lua));
    desc.closed = brio_flag_field(lua, 1, "closed", "path");

    brio_error error;
    brio_raise_if_failed(lua, brio_path_create(&desc, &brio_push_holder(lua, BRIO_TYPE_OUTLINE)->path, &error), &error);
    return 1;
}

static int push_path_data(lua_State *lua) {
    const brio_outline *outline = brio_to_counted(lua, 1).as.outline;
    luaL_argexpected(lua, outline, 1, PATH_TYPE);
    size_t length = brio_outline_format(outline, NULL, 0);
    luaL_Buffer text;
    brio_outline_format(outline, luaL_buffinitsize(lua, &text, length + 1), length + 1);
    luaL_pushresultsize(&text, length);
    return 1;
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
    const counted_holder *holder = luaL_checkudata(lua, 1, PATH_TYPE);
    const char *name = luaL_checkstring(lua, 2);
    if (strcmp(name, "data") == 0) return push_path_data(lua);
    if (strcmp(name, "length") != 0)
        brio_raise_error(lua, "path: unknown field \"%.60s\"; it has only \"length\" and \"data\"", name);
    bool empty = holder->value.type && brio_outline_read(holder->value.as.outline).verb_count == 0;
    lua_pushnumber(lua, empty ? 0 : brio_path_length(check_path(lua)));
    return 1;
}

static int refuse_write(lua_State *lua) {
    brio_raise_error(lua, "a path cannot be changed; make another");
}

void brio_open_paths(lua_State *lua) {
    static const luaL_Reg methods[] = {{"__gc", brio_release_holder}, {"__eq", brio_holders_equal},
                                       {"__call", sample_path},       {"__index", read_field},
                                       {"__newindex", refuse_write},  {NULL, NULL}};
    brio_define_type(lua, PATH_TYPE, methods);
    brio_open_outlines(lua);
    lua_newtable(lua);
    brio_add_figures(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, make_path);
    lua_setfield(lua, -2, "__call");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "path");
}

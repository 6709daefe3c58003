/* From path data, lists of points and lists of contours to outlines. */
#include "scene/bind/bind.h"

#include <brio/outline.h>

#include <string.h>

static const char parsed_key = 0; /* its address is the key of a table from path data to the outlines in use */

static brio_outline *hold(lua_State *lua, counted_holder *holder, brio_result result, brio_outline *outline,
                          const brio_error *error, const char *name) {
    if (result != BRIO_OK) brio_raise_error(lua, "%s: %s", name, error->message);
    brio_fill_holder(lua, holder, (brio_value)BRIO_OUTLINE(outline));
    return outline;
}

static brio_outline *push_parsed(lua_State *lua, int index, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &parsed_key);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    if (!brio_to_counted(lua, -1).type) {
        lua_pop(lua, 1);
        const brio_allocator allocator = brio_limited_allocator(scene_of(lua));
        counted_holder *holder = brio_push_holder(lua, BRIO_TYPE_OUTLINE);
        brio_outline *outline = NULL;
        brio_error error;
        brio_result result =
            brio_outline_parse(&allocator, lua_tostring(lua, index), (size_t)lua_rawlen(lua, index), &outline, &error);
        hold(lua, holder, result, outline, &error, name);
        lua_pushvalue(lua, index);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
    return brio_to_counted(lua, -1).as.outline;
}

/* Replaces a list that was read from a node by its table. */
static bool is_list(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TUSERDATA && luaL_callmeta(lua, index, "__members")) lua_replace(lua, index);
    return lua_istable(lua, index);
}

brio_pairs brio_push_points(lua_State *lua, int table, const char *name) {
    size_t count = (size_t)lua_rawlen(lua, table);
    brio_vec2 *points = lua_newuserdatauv(lua, count * sizeof *points, 0);
    int point = lua_gettop(lua) + 1;
    for (size_t i = 0; i < count; i++, lua_settop(lua, point - 1)) {
        lua_rawgeti(lua, table, (lua_Integer)i + 1);
        if (!is_list(lua, point) || lua_rawlen(lua, point) != 2 || lua_rawgeti(lua, point, 1) != LUA_TNUMBER ||
            lua_rawgeti(lua, point, 2) != LUA_TNUMBER) {
            brio_raise_error(lua, "%s: point %zu must be two numbers, {x, y}", name, i + 1);
        }
        points[i] = (brio_vec2){lua_tonumber(lua, point + 1), lua_tonumber(lua, point + 2)};
        int entries = 0;
        for (lua_pushnil(lua); entries <= 2 && lua_next(lua, point); lua_pop(lua, 1)) entries++;
        if (entries == 2) continue;
        brio_check_keys(lua, point, lua_pushfstring(lua, "%s: point %I", name, (lua_Integer)i + 1),
                        (const char *const[]){NULL});
    }
    return (brio_pairs){points, count};
}

bool brio_is_outline_list(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return false;
    int type = lua_rawgeti(lua, index, 1);
    bool found = type == LUA_TTABLE || luaL_testudata(lua, -1, PATH_TYPE);
    lua_pop(lua, 1);
    return found;
}

bool brio_is_contour_list(lua_State *lua, int index) {
    int type = lua_rawgeti(lua, index, 1);
    bool found = type == LUA_TSTRING || luaL_testudata(lua, -1, PATH_TYPE) ||
                 (type == LUA_TTABLE && brio_is_outline_list(lua, lua_gettop(lua)));
    lua_pop(lua, 1);
    return found;
}

static brio_outline *push_polyline(lua_State *lua, int table, bool closed, const char *name) {
    const brio_allocator allocator = brio_limited_allocator(scene_of(lua));
    const brio_pairs points = brio_push_points(lua, table, name);
    counted_holder *holder = brio_push_holder(lua, BRIO_TYPE_OUTLINE);
    brio_outline *outline = NULL;
    brio_error error;
    brio_result result =
        points.count > 0 ? brio_outline_from_points(&allocator, points.items, points.count, closed, &outline, &error)
                         : brio_outline_parse(&allocator, "", 0, &outline, &error);
    return hold(lua, holder, result, outline, &error, name);
}

/* Leaves the outline's holder on top of the stack. */
static brio_outline *push_contour(lua_State *lua, int table, lua_Integer number, const char *name) {
    name = lua_pushfstring(lua, "%s: contour %I", name, number);
    int type = lua_rawgeti(lua, table, number), entry = lua_gettop(lua);
    if (type == LUA_TSTRING) return push_parsed(lua, entry, name);
    brio_value given = brio_to_counted(lua, entry);
    if (given.type == BRIO_TYPE_OUTLINE) return given.as.outline;
    if (type != LUA_TTABLE) brio_raise_error(lua, "%s must be a list of points, path data or a path{}", name);
    brio_check_keys(lua, entry, name, (const char *const[]){"closed", NULL});
    return push_polyline(lua, entry, brio_flag_field(lua, entry, "closed", name), name);
}

static brio_outline *push_joined(lua_State *lua, int table, const char *name) {
    size_t count = (size_t)lua_rawlen(lua, table);
    if (count == 1 && lua_rawgeti(lua, table, 1) == LUA_TSTRING) return push_parsed(lua, lua_gettop(lua), name);
    brio_outline_data *parts = lua_newuserdatauv(lua, count * sizeof *parts, 0), all = {0};
    lua_newtable(lua);
    int keep = lua_gettop(lua);
    for (size_t i = 0; i < count; i++, lua_settop(lua, keep)) {
        parts[i] = brio_outline_read(push_contour(lua, table, (lua_Integer)i + 1, name));
        lua_rawseti(lua, keep, (lua_Integer)i + 1);
        all.verb_count += parts[i].verb_count;
        all.point_count += parts[i].point_count;
        if (all.verb_count > BRIO_MAX_OUTLINE_VERBS)
            brio_raise_error(lua, "%s: it has more segments than the limit of %d", name, BRIO_MAX_OUTLINE_VERBS);
    }
    brio_vec2 *points = lua_newuserdatauv(lua, all.point_count * sizeof *points + all.verb_count, 0);
    uint8_t *verbs = (uint8_t *)(points + all.point_count);
    all.points = points;
    all.verbs = verbs;
    for (const brio_outline_data *part = parts; part < parts + count; part++) {
        if (part->verb_count == 0) continue;
        points = (brio_vec2 *)memcpy(points, part->points, part->point_count * sizeof *points) + part->point_count;
        verbs = (uint8_t *)memcpy(verbs, part->verbs, part->verb_count) + part->verb_count;
    }
    const brio_allocator allocator = brio_limited_allocator(scene_of(lua));
    counted_holder *holder = brio_push_holder(lua, BRIO_TYPE_OUTLINE);
    brio_outline *outline = NULL;
    brio_error error;
    brio_result result = brio_outline_create(&allocator, &all, &outline, &error);
    return hold(lua, holder, result, outline, &error, name);
}

static brio_outline *push_list(lua_State *lua, int table, const char *name) {
    brio_check_keys(lua, table, name, (const char *const[]){"closed", NULL});
    bool closed = brio_flag_field(lua, table, "closed", name);
    if (!brio_is_contour_list(lua, table)) return push_polyline(lua, table, closed, name);
    brio_outline *open = push_joined(lua, table, name), *outline = NULL;
    if (!closed) return open;
    counted_holder *holder = brio_push_holder(lua, BRIO_TYPE_OUTLINE);
    brio_error error;
    brio_result result = brio_outline_close(open, &outline, &error);
    return hold(lua, holder, result, outline, &error, name);
}

brio_value brio_to_outline(lua_State *lua, int index, const char *name) {
    luaL_checkstack(lua, 32, NULL);
    int top = lua_gettop(lua);
    brio_outline *outline = lua_istable(lua, index) ? push_list(lua, index, name) : push_parsed(lua, index, name);
    lua_replace(lua, index);
    lua_settop(lua, top);
    return (brio_value)BRIO_OUTLINE(outline);
}

void brio_open_outlines(lua_State *lua) {
    brio_push_weak_table(lua, "v");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &parsed_key);
}

/* instance{}: another scene, with a world and a Lua state of its own, so that it shows exactly what it shows by itself
 * and can touch nothing of the scene around it. Files, images and the limits are the outermost scene's. */
#include "scene/bind/instances.h"

#include "scene/vm/steps.h"

#include <brio/instance.h>

#include <string.h>

#define MAX_PARAM_DEPTH 32
#define MAX_PARAM_VALUES 100000

static const char constructor_key = 0; /* its address is a key of the registry */

/* Lists the value on top of the stack in the table at `list`: a table as its count in a light userdata, and then each
 * key and value. A table that is there twice is listed twice, which the limit on values keeps in bounds. */
static void flatten(lua_State *lua, int list, int depth) {
    lua_Integer place = (lua_Integer)lua_rawlen(lua, list) + 1;
    int type = lua_type(lua, -1);
    if (place > 2 * MAX_PARAM_VALUES)
        brio_raise_error(lua, "instance: params has more than %d values", MAX_PARAM_VALUES);
    if (type != LUA_TTABLE) {
        if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN && !luaL_testudata(lua, -1, "colour") &&
            !brio_to_counted(lua, -1).type) {
            brio_raise_error(lua,
                             "instance: params holds a %s; only numbers, strings, booleans, colours, gradients, paths "
                             "and tables are copied",
                             brio_to_entity(lua, -1) ? "node" : lua_typename(lua, type));
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, list, place);
        return;
    }
    if (depth == MAX_PARAM_DEPTH)
        brio_raise_error(lua, "instance: params is more than %d tables deep, or holds itself", MAX_PARAM_DEPTH);
    luaL_checkstack(lua, 8, NULL);
    lua_Integer count = brio_push_ordered_keys(lua, lua_gettop(lua));
    lua_pushlightuserdata(lua, (void *)(uintptr_t)count); // NOLINT(performance-no-int-to-ptr): no value looks like it
    lua_rawseti(lua, list, place);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        flatten(lua, list, depth + 1);
        lua_rawget(lua, -3);
        flatten(lua, list, depth + 1);
    }
    lua_pop(lua, 1);
}

/* The list is on top of the outer state's stack. Nothing here can raise an error in that state. */
static void rebuild(lua_State *lua, lua_State *outer, lua_Integer *place) {
    luaL_checkstack(lua, 8, NULL);
    int type = lua_rawgeti(outer, -1, ++*place);
    uintptr_t count = type == LUA_TLIGHTUSERDATA ? (uintptr_t)lua_touserdata(outer, -1) : 0;
    if (type == LUA_TSTRING) lua_pushlstring(lua, lua_tostring(outer, -1), lua_rawlen(outer, -1));
    if (type == LUA_TBOOLEAN) lua_pushboolean(lua, lua_toboolean(outer, -1));
    if (type == LUA_TNUMBER && lua_isinteger(outer, -1)) lua_pushinteger(lua, lua_tointeger(outer, -1));
    if (type == LUA_TNUMBER && !lua_isinteger(outer, -1)) lua_pushnumber(lua, lua_tonumber(outer, -1));
    bool counted = type == LUA_TUSERDATA && lua_rawlen(outer, -1) == sizeof(counted_holder);
    if (counted) brio_push_value(lua, ((const counted_holder *)lua_touserdata(outer, -1))->value);
    if (type == LUA_TUSERDATA && !counted)
        brio_push_value(lua, (brio_value){BRIO_TYPE_COLOR, {.color = *(const brio_color *)lua_touserdata(outer, -1)}});
    if (type == LUA_TLIGHTUSERDATA) lua_newtable(lua);
    lua_pop(outer, 1);
    for (; count > 0; count--) {
        rebuild(lua, outer, place);
        rebuild(lua, outer, place);
        lua_rawset(lua, -3);
    }
}

void brio_push_instance_params(lua_State *lua, lua_State *outer) {
    rebuild(lua, outer, &(lua_Integer){0});
}

static brio_result advance_inner(void *user, double time, brio_error *error) {
    brio_scene *inner = user;
    inner->replaying = inner->outer->replaying;
    return brio_advance_world(inner, time, error);
}

static void release_inner(void *user) {
    brio_destroy_inner_scene(user);
}

static void refuse_cycle(lua_State *lua, const char *path) {
    for (const brio_scene *each = scene_of(lua); each; each = each->outer) {
        if (strcmp(each->options.path, path) != 0) continue;
        brio_raise_error(
            lua, "instance: %s would be inside itself; a scene cannot instance itself, or one that it is in", path);
    }
}

static _Noreturn void raise_from_inside(lua_State *lua, const brio_error *error) {
    if (!brio_has_place(error->message)) brio_raise_error(lua, "instance: %s", error->message);
    const char *place = brio_push_place(lua);
    lua_pushfstring(lua, "%s%s%s", error->message, *place ? "\n  instanced at " : "", place);
    brio_raise_top(lua);
}

/* The arguments are the new node, its params and the fields that are no properties. */
static int fill_instance(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    brio_entity node = *brio_to_entity(lua, 1);
    if (lua_getfield(lua, 1, "file") != LUA_TSTRING || !*lua_tostring(lua, -1))
        brio_raise_error(lua, "instance: it needs a scene, as in instance{ \"hit.lua\" }");
    const char *path = brio_push_path(lua, lua_tostring(lua, -1));
    refuse_cycle(lua, path);
    lua_getfield(lua, 1, "seed");
    int64_t seed = (int64_t)lua_tonumber(lua, -1);

    brio_scene *inner;
    brio_error error;
    lua_newtable(lua);
    lua_pushvalue(lua, 2);
    flatten(lua, lua_gettop(lua) - 1, 0);
    lua_pop(lua, 1);
    if (brio_load_inner_scene(scene, path, seed, &inner, &error) != BRIO_OK) {
        brio_poll_limits(lua); /* if it has used up the time, no pcall here may hide that */
        raise_from_inside(lua, &error);
    }
    const brio_instance_desc desc =
        BRIO_INSTANCE_DESC(.world = inner->world, .advance = advance_inner, .release = release_inner, .user = inner);
    brio_raise_if_failed(lua, brio_instance_attach(scene->world, node, &desc, &error), &error);
    lua_settop(lua, 3);
    brio_write_extras(lua, 1, 3);
    return 0;
}

/* Scripts and the like come last, so that an init finds the scene there. The upvalue is the kind's own constructor. */
static int make_instance(lua_State *lua) {
    enum { GIVEN = 1, PROPERTIES, PARAMS, EXTRAS, NODE };
    brio_check_may_change(lua, "instance");
    if (lua_gettop(lua) != 1 || !(lua_istable(lua, GIVEN) || lua_type(lua, GIVEN) == LUA_TSTRING))
        brio_raise_error(lua, "instance takes one table, in braces: instance{ \"hit.lua\", x = 100, y = 100 }");
    if (!lua_istable(lua, GIVEN)) {
        lua_newtable(lua);
        lua_insert(lua, GIVEN);
        lua_rawseti(lua, GIVEN, 1);
    }
    lua_newtable(lua);
    if (!brio_push_field(lua, GIVEN, "params", LUA_TTABLE, "instance")) {
        lua_newtable(lua);
        lua_replace(lua, PARAMS);
    }
    lua_newtable(lua);
    lua_pushvalue(lua, GIVEN);
    /* What the table inherits too, since `params` must not reach the constructor that way either. */
    for (int depth = 0; lua_istable(lua, NODE) && depth < BRIO_MAX_DEPTH; depth++, lua_replace(lua, NODE)) {
        for (lua_pushnil(lua); lua_next(lua, NODE); lua_settop(lua, NODE + 1)) {
            const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
            int into = brio_is_entity_field(lua, key) ? EXTRAS : PROPERTIES;
            lua_pushvalue(lua, -2);
            if (strcmp(key, "params") == 0 || strncmp(key, "__", 2) == 0 || lua_rawget(lua, into) != LUA_TNIL) continue;
            lua_copy(lua, NODE + 1, -1);
            lua_insert(lua, -2);
            lua_rawset(lua, into);
        }
        if (luaL_getmetafield(lua, NODE, "__index") == LUA_TNIL) lua_pushnil(lua);
    }
    lua_copy(lua, lua_upvalueindex(1), NODE);
    lua_pushvalue(lua, PROPERTIES);
    lua_call(lua, 1, 1);
    brio_note_new_emitter(lua);
    lua_pushcfunction(lua, fill_instance);
    lua_pushvalue(lua, NODE);
    lua_pushvalue(lua, PARAMS);
    lua_pushvalue(lua, EXTRAS);
    if (lua_pcall(lua, 3, 0, 0) == LUA_OK) return 1;
    (void)brio_destroy(scene_of(lua)->world, *brio_to_entity(lua, NODE), &(brio_error){{0}});
    return lua_error(lua);
}

void brio_push_instance_constructor(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &constructor_key);
}

void brio_open_instances(lua_State *lua) {
    lua_getglobal(lua, "instance");
    lua_pushcclosure(lua, make_instance, 1);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &constructor_key);
    lua_setglobal(lua, "instance");
}

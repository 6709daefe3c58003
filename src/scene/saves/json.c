/* Lua's values as JSON, for saving, and back. */
#include "scene/saves/saves.h"

#include "base/utf8.h"

#include <math.h>
#include <string.h>

#define HOLDER_TYPE "saved value"

static int release(lua_State *lua) {
    json_t **held = lua_touserdata(lua, 1);
    json_decref(*held);
    *held = NULL;
    return 0;
}

void brio_open_json(lua_State *lua) {
    brio_define_type(lua, HOLDER_TYPE, (const luaL_Reg[]){{"__gc", release}, {NULL, NULL}});
}

json_t *brio_hold_json(lua_State *lua, json_t *value) {
    if (scene_of(lua)->run.closing) json_decref(value);
    brio_refuse_if_closing(lua);
    if (!value) brio_raise_error(lua, "out of memory");
    return *(json_t **)brio_push_object(lua, sizeof(json_t *), HOLDER_TYPE) = value;
}

typedef struct copier {
    lua_State *lua;
    const char *name;
    size_t least_bytes; /* so far. Tables that share tables could otherwise take for ever to reach the limit. */
} copier;

static void check_size(const copier *self, size_t bytes) {
    if (bytes > SAVED_MAX_BYTES)
        brio_raise_error(self->lua, "%s: a saved value can take %d KiB at most", self->name, SAVED_MAX_BYTES >> 10);
}

static const char *check_text(copier *self, int index) {
    const char *text = brio_text_argument(self->lua, index, self->name, "a string to be saved");
    check_size(self, self->least_bytes += strlen(text));
    if (!brio_is_utf8(text)) brio_raise_error(self->lua, "%s: only UTF-8 text can be saved", self->name);
    return text;
}

/* The value on the top. A table is given empty, so that it has an owner before its members can raise an error. */
static json_t *begin_copy(copier *self) {
    lua_State *lua = self->lua;
    check_size(self, ++self->least_bytes);
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN: return json_boolean(lua_toboolean(lua, -1));
    case LUA_TSTRING: return json_string(check_text(self, -1));
    case LUA_TNUMBER:
        if (!isfinite(lua_tonumber(lua, -1))) brio_raise_error(lua, "%s: only finite numbers can be saved", self->name);
        return lua_isinteger(lua, -1) ? json_integer(lua_tointeger(lua, -1)) : json_real(lua_tonumber(lua, -1));
    case LUA_TTABLE: return lua_rawlen(lua, -1) > 0 ? json_array() : json_object();
    default: brio_raise_error(lua, "%s: a %s cannot be saved", self->name, luaL_typename(lua, -1));
    }
}

static void copy_members(copier *self, json_t *copy, int depth) {
    lua_State *lua = self->lua;
    if (!lua_istable(lua, -1)) return;
    if (depth > SAVED_MAX_DEPTH) {
        brio_raise_error(lua, "%s: a saved table can be %d deep at most, and cannot hold itself", self->name,
                         SAVED_MAX_DEPTH);
    }
    luaL_checkstack(lua, 8, NULL);
    int table = lua_gettop(lua);
    for (lua_Integer i = 1, count = brio_push_ordered_keys(lua, table); i <= count; i++) {
        bool named = lua_rawgeti(lua, table + 1, i) == LUA_TSTRING;
        if (json_is_array(copy) ? !lua_isinteger(lua, -1) || lua_tointeger(lua, -1) != i : !named)
            brio_raise_error(lua, "%s: a saved table must be a list without gaps, or have only string keys",
                             self->name);
        if (named) check_text(self, -1);
        lua_pushvalue(lua, -1);
        lua_gettable(lua, table);
        json_t *member = begin_copy(self);
        if (named ? json_object_set_new(copy, lua_tostring(lua, -2), member) : json_array_append_new(copy, member))
            brio_raise_error(lua, "out of memory");
        copy_members(self, member, depth + 1);
        lua_settop(lua, table + 1);
    }
    lua_settop(lua, table);
}

json_t *brio_to_json(lua_State *lua, int index, const char *name) {
    if (lua_isnoneornil(lua, index)) return brio_hold_json(lua, json_null());
    copier self = {lua, name, 0};
    lua_pushvalue(lua, index);
    json_t *copy = brio_hold_json(lua, begin_copy(&self));
    lua_insert(lua, -2);
    copy_members(&self, copy, 1);
    lua_pop(lua, 1);
    check_size(&self, json_dumpb(copy, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY));
    return copy;
}

void brio_push_json(lua_State *lua, json_t *value) {
    luaL_checkstack(lua, 3, NULL);
    if (json_is_array(value) || json_is_object(value)) {
        lua_newtable(lua);
        for (size_t i = 0; i < json_array_size(value); i++) {
            brio_push_json(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            brio_push_json(lua, json_object_iter_value(at));
            lua_setfield(lua, -2, json_object_iter_key(at));
        }
    } else if (json_is_string(value)) {
        lua_pushstring(lua, json_string_value(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushnil(lua);
    }
}

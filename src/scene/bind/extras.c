/* The fields and methods that other parts of the binding give to entities. */
#include "scene/bind/bind.h"

#include "base/strings.h"
#include "scene/bind/entity_names.h"
#include "scene/mistakes/mistakes.h"

#include <string.h>

/* Their addresses are keys of the registry. The first four are tables by name, and the last lists the fields. */
static const char readers = 0, writers = 0, methods_by_name = 0, owners_by_name = 0, field_names = 0;

void brio_open_extras(lua_State *lua) {
    const char *const keys[] = {&readers, &writers, &methods_by_name, &owners_by_name, &field_names};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        lua_newtable(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, keys[i]);
    }
}

void brio_add_entity_methods(lua_State *lua, const luaL_Reg *methods) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &methods_by_name);
    luaL_setfuncs(lua, methods, 0);
    lua_pop(lua, 1);
}

void brio_add_kind_methods(lua_State *lua, const method_owners *owners, const luaL_Reg *methods) {
    brio_add_entity_methods(lua, methods);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &owners_by_name);
    for (; methods->name; methods++) {
        *(method_owners *)lua_newuserdatauv(lua, sizeof *owners, 0) = *owners;
        lua_setfield(lua, -2, methods->name);
    }
    lua_pop(lua, 1);
}

void brio_count_method_arguments(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &methods_by_name);
    brio_count_arguments(lua, "e:");
    lua_pop(lua, 1);
}

/* The kinds that have the method, if it is one that this kind lacks; or NULL. */
static const method_owners *other_owners(lua_State *lua, const brio_kind *kind, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &owners_by_name);
    lua_getfield(lua, -1, name);
    const method_owners *owners = lua_touserdata(lua, -1); /* the table keeps it alive */
    lua_pop(lua, 2);
    for (size_t i = 0; owners && owners->kinds[i]; i++) {
        if (strcmp(owners->kinds[i], kind->name) == 0) return NULL;
    }
    return owners;
}

/* Whether a property's name is `word`, followed by `next`. */
static bool has_property(const brio_kind *kind, const char *word, char next) {
    size_t length = strlen(word);
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(kind, i)); i++) {
        if (strncmp(property->name, word, length) == 0 && property->name[length] == next) return true;
    }
    return false;
}

static void add_function(lua_State *lua, const char *table, const char *name, lua_CFunction function) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table);
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void brio_add_entity_field(lua_State *lua, const char *name, lua_CFunction read, lua_CFunction write) {
    add_function(lua, &readers, name, read);
    add_function(lua, &writers, name, write);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &field_names);
    lua_pushstring(lua, name);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

/* It pushes nothing if there is none. */
static bool push_function(lua_State *lua, const char *table, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table);
    bool found = lua_getfield(lua, -1, name) != LUA_TNIL;
    lua_remove(lua, -2);
    if (!found) lua_pop(lua, 1);
    return found;
}

bool brio_is_entity_field(lua_State *lua, const char *name) {
    if (!push_function(lua, &readers, name)) return false;
    lua_pop(lua, 1);
    return true;
}

static bool has_method(lua_State *lua, const brio_kind *kind, const char *name) {
    return !other_owners(lua, kind, name) && !brio_find_property(kind, name);
}

bool brio_describe_extra(lua_State *lua, const brio_kind *kind, const char *name, entity_name *out) {
    if (push_function(lua, &readers, name)) {
        out->meaning = strcmp(name, "data") == 0 ? NAME_DATA : NAME_EXTRA;
        out->as.read = lua_tocfunction(lua, -1);
    } else if (!push_function(lua, &methods_by_name, name)) {
        return false;
    } else if (has_method(lua, kind, name)) {
        out->meaning = NAME_METHOD;
        lua_pushvalue(lua, -1);
        out->as.method = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_pop(lua, 1);
    return true;
}

/* A destroyed entity has every method, each of which then says what is wrong. */
static bool push_method(lua_State *lua, int entity, const char *name) {
    if (!push_function(lua, &methods_by_name, name)) return false;
    const brio_kind *kind = brio_entity_kind(scene_of(lua)->world, *brio_to_entity(lua, entity));
    if (!kind || has_method(lua, kind, name)) return true;
    lua_pop(lua, 1);
    return false;
}

bool brio_read_extra(lua_State *lua, int entity, const char *name) {
    if (!push_function(lua, &readers, name)) return push_method(lua, entity, name);
    lua_pushvalue(lua, entity);
    lua_call(lua, 1, 1);
    return true;
}

bool brio_write_extra(lua_State *lua, int entity, const char *name, int value) {
    if (!push_function(lua, &writers, name)) return false;
    lua_pushvalue(lua, entity);
    lua_pushvalue(lua, value);
    lua_call(lua, 2, 0);
    return true;
}

void brio_write_extras(lua_State *lua, int entity, int table) {
    luaL_checkstack(lua, 8, NULL);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &field_names);
    int names = lua_gettop(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, names, i) != LUA_TNIL; i++, lua_settop(lua, names)) {
        const char *name = lua_tostring(lua, -1);
        if (lua_getfield(lua, table, name) != LUA_TNIL) brio_write_extra(lua, entity, name, names + 2);
    }
    lua_settop(lua, names - 1);
}

/* The nearer to `name` of `best`, which may be NULL, and the names in a table of the registry. */
static const char *nearer_name(lua_State *lua, const char *table, const char *name, const char *best) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table);
    lua_Integer count = brio_push_ordered_keys(lua, lua_gettop(lua));
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const char *pair[] = {best, lua_tostring(lua, -1)}; /* the table keeps it alive */
        best = pair[best ? brio_nearest_word(name, pair, 2) : 1];
    }
    lua_pop(lua, 2);
    return best;
}

void brio_refuse_misspelt_extra(lua_State *lua, const brio_kind *kind, const char *name, bool with_methods) {
    const method_owners *owners = with_methods ? other_owners(lua, kind, name) : NULL;
    if (owners && !has_property(kind, name, '_')) /* a sprite's `start` is more likely its `start_time` */
        brio_raise_error(lua, "%s: %s is a method that only %s has", kind->name, name, owners->phrase);
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(kind, i)); i++) {
        bool usable = with_methods || !(property->flags & BRIO_PROPERTY_READ_ONLY);
        if (usable && brio_near_word(name, property->name)) return;
    }
    const char *nearest = nearer_name(lua, &readers, name, NULL);
    if (with_methods) nearest = nearer_name(lua, &methods_by_name, name, nearest);
    if (strchr(name, '.') || strcmp(name, nearest) == 0 || !brio_near_word(name, nearest)) return;
    if (!with_methods && (strcmp(nearest, "alive") == 0 || strcmp(nearest, "kind") == 0)) return; /* read only */
    if (brio_starts_with(nearest, "on_") && *name != 'o') return; /* font_size is no handler */
    brio_raise_error(lua, "%s: unknown key \"%.60s\"; did you mean \"%s\"?", kind->name, name, nearest);
}

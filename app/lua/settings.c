/* From a Lua table to settings. All that it knows of a kind comes from the kind's table of properties, and the library
 * judges the names and the values. */
#include "lua/state.h"

#include <string.h>

const brio_property *find_property(const brio_kind *kind, const char *name) {
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(kind, i)); i++) {
        if (strcmp(property->name, name) == 0) break;
    }
    return property;
}

const char *member_of(const brio_property *property, const char *name) {
    size_t length = strlen(name);
    return strncmp(property->name, name, length) == 0 && property->name[length] == '.' ? property->name + length + 1
                                                                                       : NULL;
}

void begin_settings(lua_State *lua, setting_list *list, const brio_kind *kind) {
    lua_newtable(lua);
    list->kind = kind;
    list->keep = lua_gettop(lua);
    list->count = 0;
}

/* Pops a value into the `keep` table. */
static void keep(lua_State *lua, const setting_list *list) {
    lua_rawseti(lua, list->keep, (lua_Integer)lua_rawlen(lua, list->keep) + 1);
}

static void append(setting_list *list, const char *name, brio_value value) {
    /* Only unknown names can fill the list, and the first of them makes the library refuse it. */
    if (list->count < sizeof list->items / sizeof *list->items)
        list->items[list->count++] = (brio_setting){name, value};
}

static void add_property(lua_State *lua, setting_list *list, const brio_property *property, int value) {
    char label[128];
    (void)snprintf(label, sizeof label, "%s: %s", list->kind->name, property->name);
    lua_pushvalue(lua, value);
    append(list, property->name, to_value(lua, -1, property->type, label));
    keep(lua, list);
}

static void add_unknown(lua_State *lua, setting_list *list, const char *name) {
    append(list, lua_pushstring(lua, name), (brio_value){BRIO_TYPE_NONE});
    keep(lua, list);
}

typedef struct members {
    const char *table;
    const brio_property *items[BRIO_MAX_PROPERTIES];
    lua_Integer count;
} members;

/* Named entries go to the members of their names, and the others to the members in order. */
static void add_members(lua_State *lua, setting_list *list, const members *all, int table) {
    lua_Integer count = push_ordered_keys(lua, table);
    int keys = lua_gettop(lua), key = keys + 1, value = keys + 2;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, key);
        lua_rawget(lua, table);
        lua_Integer position = lua_isinteger(lua, key) ? lua_tointeger(lua, key) : 0;
        if (lua_type(lua, key) == LUA_TSTRING) {
            add_setting(lua, list, lua_pushfstring(lua, "%s.%s", all->table, lua_tostring(lua, key)), value);
        } else if (position >= 1 && position <= all->count) {
            add_property(lua, list, all->items[position - 1], value);
        } else {
            raise_error(lua, "%s: %s takes at most %lld values without a name", list->kind->name, all->table,
                        (long long)all->count);
        }
    }
    lua_pop(lua, 1);
}

/* A table replaces the whole of the old one: the members that it leaves out go back to their defaults. */
static void add_table(lua_State *lua, setting_list *list, const members *all, int value) {
    const brio_property *shorthand = NULL;
    for (lua_Integer i = 0; i < all->count; i++) {
        append(list, all->items[i]->name, (brio_value){BRIO_TYPE_NONE});
        if (all->items[i]->flags & BRIO_PROPERTY_SHORTHAND) shorthand = all->items[i];
    }
    if (!lua_toboolean(lua, value)) return;
    if (lua_istable(lua, value)) {
        add_members(lua, list, all, value);
    } else if (luaL_callmeta(lua, value, "__members")) { /* another node's table */
        add_members(lua, list, all, lua_gettop(lua));
        lua_pop(lua, 1);
    } else if (shorthand) {
        add_property(lua, list, shorthand, value);
    } else {
        add_unknown(lua, list, all->table);
    }
}

void add_setting(lua_State *lua, setting_list *list, const char *name, int value) {
    luaL_checkstack(lua, 12, NULL);
    const brio_property *property = find_property(list->kind, name);
    if (property) {
        add_property(lua, list, property, value);
        return;
    }
    members all = {.table = name};
    for (size_t i = 0; (property = brio_kind_property(list->kind, i)); i++) {
        if (member_of(property, name)) all.items[all.count++] = property;
    }
    if (all.count > 0) {
        add_table(lua, list, &all, value);
    } else {
        add_unknown(lua, list, name);
    }
}

void add_settings(lua_State *lua, setting_list *list, int table) {
    const brio_kind *kind = list->kind;
    lua_Integer count = push_ordered_keys(lua, table);
    int keys = lua_gettop(lua), key = keys + 1, value = keys + 2;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, keys)) {
        bool named = lua_rawgeti(lua, keys, i) == LUA_TSTRING;
        if (!named && !(kind->argument && lua_isinteger(lua, key) && lua_tointeger(lua, key) == 1)) {
            raise_error(lua, "%s: each value%s%s needs a name, as in x = 10", kind->name,
                        kind->argument ? " but the " : "", kind->argument ? kind->argument : "");
        }
        lua_pushvalue(lua, key);
        lua_rawget(lua, table);
        const char *name = named ? lua_tostring(lua, key) : kind->argument;
        if (strcmp(name, "data") != 0) add_setting(lua, list, name, value); /* that one is the binding's own */
    }
    lua_pop(lua, 1);
}

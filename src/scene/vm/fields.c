/* The optional fields of a table of options, with messages that name the field. */
#include "scene/vm/vm.h"

#include <math.h>
#include <string.h>

bool brio_push_field(lua_State *lua, int table, const char *key, int type, const char *name) {
    int found = lua_getfield(lua, table, key);
    if (found != LUA_TNIL && found != type) {
        brio_raise_error(lua, "%s: %s is a %s; it must be %s%s", name, key, lua_typename(lua, found),
                         type == LUA_TBOOLEAN ? "" : "a ",
                         type == LUA_TBOOLEAN ? "true or false" : lua_typename(lua, type));
    }
    return found != LUA_TNIL;
}

bool brio_has_field(lua_State *lua, int table, const char *key) {
    bool there = lua_getfield(lua, table, key) != LUA_TNIL;
    lua_pop(lua, 1);
    return there;
}

double brio_number_field(lua_State *lua, int table, const char *key, double usual, const char *name) {
    double number = brio_push_field(lua, table, key, LUA_TNUMBER, name) ? lua_tonumber(lua, -1) : usual;
    lua_pop(lua, 1);
    return number;
}

double brio_positive_field(lua_State *lua, int table, const char *key, const char *name) {
    double number = brio_number_field(lua, table, key, 0, name);
    if (number <= 0 && brio_has_field(lua, table, key))
        brio_raise_error(lua, "%s: %s is %g; it must be more than 0", name, key, number);
    return number;
}

bool brio_flag_field(lua_State *lua, int table, const char *key, const char *name) {
    bool flag = brio_push_field(lua, table, key, LUA_TBOOLEAN, name) && lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

int64_t brio_loops_field(lua_State *lua, int table, const char *name) {
    if (!brio_has_field(lua, table, "loops")) return 0;
    double loops = brio_number_field(lua, table, "loops", 0, name);
    if (!(loops >= 1 && loops == floor(loops)))
        brio_raise_error(lua, "%s: loops is %g; it must be a whole number from 1, or forever", name, loops);
    return loops < 0x1p53 ? (int64_t)loops : BRIO_FOREVER;
}

size_t brio_check_word(lua_State *lua, const char *name, const char *noun, const char *given, const char *const *words,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(given, words[i]) == 0) return i;
    }
    const char *nearest = words[brio_nearest_word(given, words, count)];
    if (brio_near_word(given, nearest))
        brio_raise_error(lua, "%s: unknown %s \"%.60s\"; did you mean \"%s\"?", name, noun, given, nearest);
    /* A far-fetched suggestion misleads, and these lists are short. */
    luaL_Buffer list;
    luaL_buffinit(lua, &list);
    for (size_t i = 0; i < count; i++) {
        if (i > 0) luaL_addstring(&list, i + 1 < count ? ", " : " and ");
        luaL_addstring(&list, words[i]);
    }
    luaL_pushresult(&list);
    brio_raise_error(lua, "%s: unknown %s \"%.60s\"; it has %s", name, noun, given, lua_tostring(lua, -1));
}

void brio_check_keys(lua_State *lua, int table, const char *name, const char *const *words) {
    table = lua_absindex(lua, table);
    size_t word_count = 0;
    while (words[word_count]) word_count++;
    lua_Integer count = brio_push_ordered_keys(lua, table);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING) {
            if (lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == i) continue;
            if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) < 1)
                brio_raise_error(lua, "%s: a key is a %s that is neither a name nor a position from 1", name,
                                 luaL_typename(lua, -1));
            brio_raise_error(lua, "%s: entry %lld is nil; is a name misspelt?", name, (long long)i);
        }
        const char *given = lua_tostring(lua, -1);
        if (word_count == 0) brio_raise_error(lua, "%s: unknown key \"%.60s\"; it takes a plain list", name, given);
        brio_check_word(lua, name, "key", given, words, word_count);
    }
    lua_pop(lua, 1);
}

void brio_check_options(lua_State *lua, int table, const char *name, const char *const *words) {
    if (lua_rawlen(lua, table) > 0) brio_raise_error(lua, "%s: each option needs a name, as in %s = 1", name, words[0]);
    brio_check_keys(lua, table, name, words);
}

void brio_copy_fields(lua_State *lua, int from, int to) {
    from = lua_absindex(lua, from);
    to = lua_absindex(lua, to);
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
    }
}

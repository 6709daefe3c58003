/* pairs and table.sort with one result. Lua's own follow its hash seed and the clock, which change every run.
 * The order of keys is: numbers rising, strings by their bytes, false and true, then objects as they were made. */
#include "scene/vm/ordered.h"
#include "scene/vm/vm.h"

#include <stdlib.h>
#include <string.h>

table_key brio_describe_key(lua_State *lua, int index) {
    table_key described = {.rank = RANK_OBJECT};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (table_key){.rank = RANK_NUMBER, .number = lua_tonumber(lua, index), .whole = lua_tointeger(lua, index)};
    case LUA_TBOOLEAN: return (table_key){.rank = RANK_BOOLEAN, .whole = lua_toboolean(lua, index)};
    case LUA_TSTRING:
        described.rank = RANK_STRING;
        described.string = lua_tolstring(lua, index, &described.length);
        return described;
    default: described.whole = (lua_Integer)brio_object_number(lua, index); return described;
    }
}

int brio_compare_keys(const void *first, const void *second) {
    const table_key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->rank == RANK_STRING) {
        int order = memcmp(a->string, b->string, a->length < b->length ? a->length : b->length);
        return order ? order : (a->length > b->length) - (a->length < b->length);
    }
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return (a->whole > b->whole) - (a->whole < b->whole);
}

enum { FEW_KEYS = 8 }; /* that a list has room for at once; to grow it key by key takes longer than to sort it */

lua_Integer brio_push_ordered_keys(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, 8, NULL);
    lua_createtable(lua, FEW_KEYS, 0);
    int found = lua_gettop(lua);
    lua_Integer count = 0;
    bool sequence = true;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        count++;
        sequence = sequence && lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == count;
        lua_rawseti(lua, found, count);
    }
    if (sequence) return count;

    table_key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, found, i + 1);
        keys[i] = brio_describe_key(lua, -1);
        keys[i].index = (uint32_t)i + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, brio_compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, found, keys[i].index);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, found);
    lua_settop(lua, found);
    return count;
}

/* Pushes the first key after `position` that the table still has, and its value, and returns the key's position; or
 * pushes nil twice. */
static lua_Integer push_entry_after(lua_State *lua, int table, int keys, lua_Integer position) {
    while (lua_rawgeti(lua, keys, ++position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) return position;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return position;
}

/* Upvalues: the table, its keys, and the position reached. */
static int step_pairs(lua_State *lua) {
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
    lua_pushinteger(lua, push_entry_after(lua, lua_upvalueindex(1), lua_upvalueindex(2), position));
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

static int ordered_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    brio_push_ordered_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_pairs, 3);
    lua_insert(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/* Whether the value on top of the stack sorts before the one below it. The comparison function is argument 2. */
static bool top_is_less(lua_State *lua) {
    if (lua_isnil(lua, 2)) return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool less = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return less;
}

/* Sorts the elements of argument 1 from `low` up to `high`, with the table at index 3 as room for the left half. */
static void merge_sort(lua_State *lua, lua_Integer low, lua_Integer high) {
    if (high - low < 2) return;
    lua_Integer half = (high - low) / 2, right = low + half;
    merge_sort(lua, low, right);
    merge_sort(lua, right, high);
    for (lua_Integer i = 0; i < half; i++) {
        lua_geti(lua, 1, low + i);
        lua_rawseti(lua, 3, i + 1);
    }
    for (lua_Integer left = 1, out = low; left <= half; out++) {
        lua_rawgeti(lua, 3, left);
        bool take_right = false;
        if (right < high) {
            lua_geti(lua, 1, right);
            take_right = top_is_less(lua); /* on a tie the left one goes first, which keeps the sort stable */
            lua_remove(lua, take_right ? -2 : -1);
        }
        lua_seti(lua, 1, out);
        ++*(take_right ? &right : &left);
    }
}

static int stable_sort(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_Integer count = luaL_len(lua, 1);
    luaL_argcheck(lua, count < INT32_MAX, 1, "array too big");
    lua_settop(lua, 2);
    lua_newtable(lua);
    merge_sort(lua, 1, count > 0 ? count + 1 : 1);
    return 0;
}

void brio_open_ordered(lua_State *lua) {
    lua_register(lua, "pairs", ordered_pairs);
    brio_open_next(lua);
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, stable_sort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}

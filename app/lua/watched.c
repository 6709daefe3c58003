/* `next(t)` gives the least key, and to search for it at each call would make it quadratic to empty a table, or to keep
 * asking whether it is empty. So a large table gets a metatable of ours, which library.c hides from the scene. Its
 * array is a binary heap of the table's keys, and its __newindex adds the new ones. Lua does not tell of a cleared key,
 * so that stays in the heap until it comes to the top. */
#include "lua/ordered.h"

static bool entry_precedes(lua_State *lua, int heap, lua_Integer first, lua_Integer second) {
    lua_rawgeti(lua, heap, first);
    lua_rawgeti(lua, heap, second);
    bool precedes = key_precedes(lua, -2, -1);
    lua_pop(lua, 2);
    return precedes;
}

static void swap_entries(lua_State *lua, int heap, lua_Integer first, lua_Integer second) {
    lua_rawgeti(lua, heap, first);
    lua_rawgeti(lua, heap, second);
    lua_rawseti(lua, heap, first);
    lua_rawseti(lua, heap, second);
}

/* Pops a key into the heap, as its entry number `at`. */
static void add_key(lua_State *lua, int heap, lua_Integer at) {
    lua_rawseti(lua, heap, at);
    for (; at > 1 && entry_precedes(lua, heap, at, at / 2); at /= 2) swap_entries(lua, heap, at, at / 2);
}

static void drop_least_key(lua_State *lua, int heap) {
    lua_Integer count = (lua_Integer)lua_rawlen(lua, heap);
    swap_entries(lua, heap, 1, count);
    lua_pushnil(lua);
    lua_rawseti(lua, heap, count--);
    for (lua_Integer at = 1, child = 2; child <= count; at = child, child *= 2) {
        if (child < count && entry_precedes(lua, heap, child + 1, child)) child++;
        if (!entry_precedes(lua, heap, child, at)) break;
        swap_entries(lua, heap, at, child);
    }
}

/* __newindex */
static int note_new_key(lua_State *lua) {
    enum { TABLE = 1, KEY, VALUE, HEAP };
    lua_pushvalue(lua, KEY);
    lua_pushvalue(lua, VALUE);
    lua_rawset(lua, TABLE);
    if (lua_isnil(lua, VALUE) || !lua_getmetatable(lua, TABLE)) return 0;
    lua_Integer count = (lua_Integer)lua_rawlen(lua, HEAP);
    lua_getfield(lua, HEAP, "limit");
    if (count >= lua_tointeger(lua, -1)) { /* or keys that come and go would pile up without end */
        lua_pushnil(lua);
        lua_setmetatable(lua, TABLE);
        return 0;
    }
    lua_pushboolean(lua, true);
    lua_setfield(lua, HEAP, "gained");
    int whole = false; /* the table keeps the key 2.0 as 2 */
    lua_Integer number = lua_type(lua, KEY) == LUA_TNUMBER ? lua_tointegerx(lua, KEY, &whole) : 0;
    if (whole) {
        lua_pushinteger(lua, number);
    } else {
        lua_pushvalue(lua, KEY);
    }
    add_key(lua, HEAP, count + 1);
    return 0;
}

bool is_watched(lua_State *lua, int table) {
    if (!lua_istable(lua, table) || luaL_getmetafield(lua, table, "__newindex") == LUA_TNIL) return false;
    bool watched = lua_tocfunction(lua, -1) == note_new_key;
    lua_pop(lua, 1);
    return watched;
}

void watch_table(lua_State *lua, int table) {
    if (lua_getmetatable(lua, table)) {
        lua_pop(lua, 1);
        return;
    }
    lua_newtable(lua);
    int heap = lua_gettop(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        add_key(lua, heap, ++count);
    }
    lua_pushinteger(lua, 2 * count);
    lua_setfield(lua, heap, "limit");
    lua_pushcfunction(lua, note_new_key);
    lua_setfield(lua, heap, "__newindex");
    lua_setmetatable(lua, table);
}

bool push_least_key(lua_State *lua, int table) {
    lua_getmetatable(lua, table);
    int heap = lua_gettop(lua);
    bool gained = lua_getfield(lua, heap, "gained") != LUA_TNIL;
    lua_pushnil(lua);
    lua_setfield(lua, heap, "gained");
    while (lua_rawgeti(lua, heap, 1) != LUA_TNIL && lua_rawget(lua, table) == LUA_TNIL) {
        lua_pop(lua, 1);
        drop_least_key(lua, heap);
    }
    lua_rawgeti(lua, heap, 1);
    lua_replace(lua, heap);
    lua_settop(lua, heap);
    return gained;
}

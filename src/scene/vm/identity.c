/* Gives each of Lua's objects its number in the order of creation, so that ordering or printing one never involves its
 * address. The allocator puts the number in front of every block, and Lua's pointer to a table, a closure or a
 * coroutine's extra space is the start of its block. */
#include "scene/vm/limits.h"

#include "scene/vm/object_header.h"

#include <stdlib.h>

static const char function_numbers = 0; /* its address is a key of the registry */

void *brio_numbering_allocator(void *user, void *block, size_t old_size, size_t size) {
    object_header *head = block ? (object_header *)block - 1 : NULL;
    size_t *memory = &root_of(user)->run.limits.memory, held = block ? old_size : 0;
    if (size == 0) {
        *memory -= held;
        free(head);
        return NULL;
    }
    if (size > held && !brio_may_allocate(user, block, held, size)) return NULL;
    head = size < PTRDIFF_MAX ? realloc(head, sizeof *head + size) : NULL;
    if (!head) return NULL;
    *memory += size - held;
    /* For a new block, `old_size` is the type of what it will hold. */
    bool object = !block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD);
    if (object) head->number = ++((brio_scene *)user)->objects_made;
    if (!block && old_size == LUA_TUSERDATA)
        head->number = ((brio_scene *)user)->objects_made + 1; /* see brio_push_object */
    return head + 1;
}

void brio_define_type(lua_State *lua, const char *type, const luaL_Reg *metamethods) {
    luaL_newmetatable(lua, type);
    luaL_setfuncs(lua, metamethods, 0);
    lua_pop(lua, 1);
}

void *brio_push_object(lua_State *lua, size_t size, const char *type) {
    void *object = lua_newuserdatauv(lua, size, 2);
    lua_pushinteger(lua, (lua_Integer)++scene_of(lua)->objects_made);
    lua_setiuservalue(lua, -2, 2);
    luaL_setmetatable(lua, type);
    return object;
}

/* A C function without upvalues is a bare address. */
static bool is_bare_function(lua_State *lua, int index) {
    if (!lua_iscfunction(lua, index)) return false;
    if (!lua_getupvalue(lua, index, 1)) return true;
    lua_pop(lua, 1);
    return false;
}

uint64_t brio_object_number(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    int top = lua_gettop(lua);
    if (lua_isthread(lua, index))
        return ((const object_header *)lua_getextraspace(lua_tothread(lua, index)) - 1)->number;
    if (lua_isuserdata(lua, index)) {
        lua_getiuservalue(lua, index, 2);
    } else if (is_bare_function(lua, index)) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &function_numbers);
        lua_pushvalue(lua, index);
        lua_rawget(lua, -2);
    } else {
        return ((const object_header *)lua_topointer(lua, index) - 1)->number;
    }
    lua_Integer number = lua_tointeger(lua, -1);
    lua_settop(lua, top);
    return (uint64_t)number;
}

/* The functions in the table on top of the stack and, from the globals, in the tables that it holds. */
static void number_functions_in(lua_State *lua, int numbers, bool globals) {
    int table = lua_gettop(lua);
    lua_Integer count = brio_push_ordered_keys(lua, table);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, table + 1, i);
        if (lua_rawget(lua, table) == LUA_TTABLE && globals) number_functions_in(lua, numbers, false);
        if (lua_iscfunction(lua, table + 2)) {
            lua_pushinteger(lua, (lua_Integer)++scene_of(lua)->objects_made);
            lua_rawset(lua, numbers);
        }
        lua_settop(lua, table + 1);
    }
}

void brio_number_library_functions(lua_State *lua) {
    lua_newtable(lua);
    int numbers = lua_gettop(lua);
    lua_pushglobaltable(lua);
    number_functions_in(lua, numbers, true);
    lua_settop(lua, numbers);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &function_numbers);
}

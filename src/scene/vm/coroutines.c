/* Every way into another Lua thread, the coroutine library's included. A hook belongs to one thread, so to stop a
 * runaway script the limits must always know which is running. */
#include "scene/vm/limits.h"
#include "scene/vm/private_paths.h"

/* Their addresses are keys of the registry, for tables with weak keys. */
static const char private_threads = 0; /* those that the scene can see, but must not resume, close or yield from */
static const char finalisers = 0;      /* from a table with a __gc to the userdata that stands in for it */

#define FINALISER_TYPE "finaliser"

int brio_resume_coroutine(lua_State *thread, lua_State *from, int arguments, int *results) {
    lua_State *outer = brio_enter_thread(thread);
    int status = lua_resume(thread, from, arguments, results);
    brio_leave_thread(thread, outer);
    return status;
}

bool brio_close_coroutine(lua_State *lua, lua_State *thread) {
    /* A thread that the stop has killed takes no more hooks, so nothing could interrupt its __close. */
    if (brio_is_stopped(scene_of(lua))) brio_raise_stop(lua);
    brio_check_nesting(lua);
    lua_State *outer = brio_enter_thread(thread);
    int status = lua_resetthread(thread);
    brio_leave_thread(thread, outer);
    if (status != LUA_OK) lua_xmove(thread, lua, 1);
    return status == LUA_OK;
}

lua_State *brio_push_private_coroutine(lua_State *lua) {
    lua_State *thread = lua_newthread(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &private_threads);
    lua_pushvalue(lua, -2);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    return thread;
}

bool brio_call_in_coroutine(lua_State *lua, int arguments) {
    lua_State *thread = brio_push_private_coroutine(lua);
    lua_insert(lua, -arguments - 2);
    lua_pushcfunction(thread, brio_describe_error);
    lua_xmove(lua, thread, arguments + 1);
    lua_State *outer = brio_enter_thread(thread);
    int status = lua_pcall(thread, arguments, 0, 1);
    brio_leave_thread(thread, outer);
    if (status != LUA_OK) lua_xmove(thread, lua, 1);
    lua_remove(lua, status == LUA_OK ? -1 : -2);
    return status == LUA_OK;
}

static bool is_private(lua_State *lua, int index) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &private_threads);
    lua_pushvalue(lua, index);
    bool found = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return found;
}

static lua_State *check_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    if (is_private(lua, 1))
        brio_raise_error(lua, "a script's coroutine cannot be resumed or closed; remove the script");
    return lua_tothread(lua, 1);
}

/* Moves the arguments over and the results back, and returns their count; or -1, with the error pushed. */
static int transfer(lua_State *lua, lua_State *thread, int arguments) {
    brio_check_nesting(lua);
    if (!lua_checkstack(thread, arguments)) brio_raise_error(lua, "too many arguments to resume");
    lua_xmove(lua, thread, arguments);
    int results, status = brio_resume_coroutine(thread, lua, arguments, &results);
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(thread, lua, 1);
        return -1;
    }
    if (!lua_checkstack(lua, results + 1)) {
        lua_pop(thread, results);
        brio_raise_error(lua, "too many results to resume");
    }
    lua_xmove(thread, lua, results);
    return results;
}

static int resume(lua_State *lua) {
    lua_State *thread = check_coroutine(lua);
    int results = transfer(lua, thread, lua_gettop(lua) - 1), count = results < 0 ? 1 : results;
    if (results < 0) brio_hide_folder_at(lua, -1);
    lua_pushboolean(lua, results >= 0);
    lua_insert(lua, -count - 1);
    return count + 1;
}

static int resume_wrapped(lua_State *lua) {
    lua_State *thread = lua_tothread(lua, lua_upvalueindex(1));
    int results = transfer(lua, thread, lua_gettop(lua));
    if (results >= 0) return results;
    if (lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD) (void)brio_close_coroutine(lua, thread);
    return lua_error(lua);
}

static int wrap(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, thread, 1);
    lua_pushcclosure(lua, resume_wrapped, 1);
    return 1;
}

static int close_suspended(lua_State *lua) {
    lua_State *thread = check_coroutine(lua);
    lua_Debug frame;
    if (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &frame))
        brio_raise_error(lua, "cannot close a %s coroutine", thread == lua ? "running" : "normal");
    bool closed = brio_close_coroutine(lua, thread);
    if (!closed) brio_hide_folder_at(lua, -1);
    lua_pushboolean(lua, closed);
    if (!closed) lua_insert(lua, -2);
    return closed ? 1 : 2;
}

static int yield(lua_State *lua) {
    lua_pushthread(lua);
    if (is_private(lua, lua_gettop(lua)))
        brio_raise_error(lua,
                         "coroutine.yield is for the scene's own coroutines; in a script's init or update, use wait()");
    lua_pop(lua, 1);
    return lua_yield(lua, lua_gettop(lua));
}

/* As in Lua, a finaliser's error goes nowhere. */
static int finalise(lua_State *lua) {
    lua_getiuservalue(lua, 1, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &finalisers);
    lua_pushvalue(lua, 2);
    lua_pushnil(lua);
    lua_rawset(lua, -3);
    if (luaL_getmetafield(lua, 2, "__gc") == LUA_TNIL) return 0;
    lua_pushvalue(lua, 2);
    (void)brio_call_in_coroutine(lua, 1);
    return 0;
}

/* Lua switches hooks off in a finaliser. So it is not told of the table's own: a userdata that lives exactly as long
 * as the table calls that in another thread. */
void brio_set_finalised_metatable(lua_State *lua) {
    enum { TABLE = 1, METATABLE, KEY, FINALISER, STAND_INS };
    lua_settop(lua, METATABLE);
    lua_pushliteral(lua, "__gc");
    lua_pushvalue(lua, KEY);
    lua_rawget(lua, METATABLE);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &finalisers);
    lua_pushvalue(lua, TABLE);
    if (lua_rawget(lua, STAND_INS) == LUA_TNIL) {
        lua_pushvalue(lua, TABLE);
        lua_newuserdatauv(lua, 0, 1);
        lua_pushvalue(lua, TABLE);
        lua_setiuservalue(lua, -2, 1);
        luaL_setmetatable(lua, FINALISER_TYPE);
        lua_rawset(lua, STAND_INS);
    }
    lua_pushvalue(lua, KEY);
    lua_pushnil(lua);
    lua_rawset(lua, METATABLE);
    lua_pushvalue(lua, METATABLE);
    lua_setmetatable(lua, TABLE);
    lua_settop(lua, FINALISER);
    lua_rawset(lua, METATABLE);
    lua_settop(lua, TABLE);
}

void brio_open_coroutines(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"resume", resume}, {"wrap", wrap}, {"close", close_suspended}, {"yield", yield}, {NULL, NULL}};
    brio_push_weak_table(lua, "k");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &private_threads);
    brio_push_weak_table(lua, "k");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &finalisers);
    brio_define_type(lua, FINALISER_TYPE, (const luaL_Reg[]){{"__gc", finalise}, {NULL, NULL}});
    lua_getglobal(lua, "coroutine");
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}

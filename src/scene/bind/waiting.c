/* Each call of a script's init or update runs in a coroutine, so that it can wait. */
#include "scene/bind/scripts.h"

#include <math.h>

static const char spare = 0; /* its address is the registry's key for a coroutine that has run out */

static int end_body(lua_State *lua, int status, lua_KContext context) {
    (void)lua, (void)context;
    return status == LUA_OK || status == LUA_YIELD ? 0 : 1;
}

/* It returns an error, and does not raise it: that way the error is described, and the call's variables are closed. */
static int run_body(lua_State *lua) {
    return end_body(lua, lua_pcallk(lua, lua_gettop(lua) - 2, 0, 1, 0, end_body), 0);
}

static void drop_thread(lua_State *lua, int self) {
    attachment *attached = lua_touserdata(lua, self);
    attached->thread = NULL;
    attached->waiting = false;
    attached->awaited = NULL;
    lua_pushnil(lua);
    lua_setiuservalue(lua, self, SLOT_THREAD);
}

bool abandon_call(lua_State *lua, int self) {
    lua_State *thread = ((attachment *)lua_touserdata(lua, self))->thread;
    lua_getiuservalue(lua, self, SLOT_THREAD); /* or it could be collected while it closes */
    drop_thread(lua, self);
    return close_coroutine(lua, thread);
}

static void resume_call(lua_State *lua, int self, int arguments) {
    attachment *attached = lua_touserdata(lua, self), *outer = attached->owner->run.script;
    lua_State *thread = attached->thread;
    attached->waiting = false;
    attached->awaited = NULL;
    attached->owner->run.script = attached;
    int results;
    /* From no thread, so that scripts which add scripts are not held to Lua's few nested C calls. */
    int status = resume_coroutine(thread, NULL, arguments, &results);
    attached->owner->run.script = outer;
    if (status == LUA_YIELD) {
        if (attached->disposed && !abandon_call(lua, self)) lua_error(lua);
        return;
    }
    lua_getiuservalue(lua, self, SLOT_THREAD);
    drop_thread(lua, self);
    if (status != LUA_OK || results > 0) {
        lua_xmove(thread, lua, 1);
        lua_error(lua);
    }
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &spare);
}

static lua_State *push_thread(lua_State *lua) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &spare) == LUA_TTHREAD) {
        lua_pushboolean(lua, false);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &spare);
        return lua_tothread(lua, -1);
    }
    lua_pop(lua, 1);
    return push_private_coroutine(lua);
}

void start_call(lua_State *lua, int self, const char *name, double step) {
    attachment *attached = lua_touserdata(lua, self);
    lua_getiuservalue(lua, self, SLOT_SCRIPT);
    lua_pushcfunction(lua, run_body);
    lua_pushcfunction(lua, describe_error);
    if (lua_getfield(lua, -3, name) == LUA_TNIL) return;
    lua_getiuservalue(lua, self, SLOT_ENTITY);
    if (step > 0) lua_pushnumber(lua, step);
    int arguments = step > 0 ? 4 : 3;
    attached->thread = push_thread(lua);
    lua_setiuservalue(lua, self, SLOT_THREAD);
    lua_xmove(lua, attached->thread, arguments + 1);
    attached->clock = brio_world_now(attached->owner->world);
    resume_call(lua, self, arguments);
}

/* A pause is no end, unless the animation had already run out. */
static bool has_ended(lua_State *lua, const animation *awaited) {
    brio_animation_state state;
    if (!get_state(lua, awaited, &state)) return true;
    if (!state.paused) return !state.playing;
    return state.speed < 0 ? state.time <= 0 : state.time >= state.length;
}

bool wait_is_over(const attachment *attached, double step) {
    if (!attached->awaited) return brio_world_now(attached->owner->world) >= attached->clock - TICK_MARGIN * step;
    return has_ended(attached->owner->lua, attached->awaited);
}

void continue_call(lua_State *lua, int self, double step) {
    attachment *attached = lua_touserdata(lua, self);
    double now = brio_world_now(attached->owner->world), late = (now - attached->clock) / step;
    /* The next wait counts from this one's exact end, so that they do not drift. But rounding errors must not add up,
     * and nor must the lag of waits that are shorter than a tick. */
    if (late < TICK_MARGIN || late > 1 - TICK_MARGIN) attached->clock = now;
    resume_call(lua, self, 0);
}

static int wait_in_script(lua_State *lua) {
    attachment *attached = scene_of(lua)->run.script;
    if (!attached || attached->thread != lua || !lua_isyieldable(lua)) {
        raise_error(lua, "wait can only be used in a script's init or update, and not in a callback or a coroutine "
                         "inside them; elsewhere, use after(seconds, f)");
    }
    const animation *awaited = to_animation(lua, 1);
    if (awaited && has_ended(lua, awaited)) return 0;
    if (awaited || lua_isnone(lua, 1)) {
        attached->clock = -HUGE_VAL;
    } else if (lua_type(lua, 1) != LUA_TNUMBER) {
        raise_error(lua, "wait takes seconds, an animation or nothing, and got a %s value", luaL_typename(lua, 1));
    } else if (lua_tonumber(lua, 1) >= 0) {
        attached->clock += lua_tonumber(lua, 1);
    } else {
        raise_error(lua, "wait: seconds is %g; it must be 0 or more", lua_tonumber(lua, 1));
    }
    attached->awaited = awaited;
    attached->waiting = true;
    return lua_yield(lua, 0);
}

void open_waiting(lua_State *lua) {
    lua_register(lua, "wait", wait_in_script);
}

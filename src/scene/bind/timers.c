/* after and every: tweens that move nothing, and so have exact times, and can be controlled and waited for. */
#include "scene/bind/animations.h"

#include <math.h>

/* The seconds and the function are the last arguments. Before them is the entity, if there is an `owner`. */
static int start_timer(lua_State *lua, const char *name, bool repeats, brio_entity owner) {
    int first = owner.bits ? 2 : 1;
    brio_check_may_change(lua, name);
    if (lua_gettop(lua) != first + 1 || lua_type(lua, first) != LUA_TNUMBER || !lua_isfunction(lua, first + 1))
        brio_raise_error(lua, "%s takes seconds and a function, as in %s(0.5, function() ... end)", name, name);
    double seconds = lua_tonumber(lua, first), least = repeats ? BRIO_MIN_PASS : 0;
    if (!(seconds >= least && seconds <= BRIO_MAX_TIME))
        brio_raise_error(lua, "%s: seconds is %g; it must be from %g to %g", name, seconds, least, BRIO_MAX_TIME);
    lua_newtable(lua);
    lua_pushvalue(lua, first + 1);
    lua_setfield(lua, -2, repeats ? "on_loop" : "on_complete");
    if (repeats) {
        lua_pushnumber(lua, HUGE_VAL);
        lua_setfield(lua, -2, "loops");
    }
    brio_animation_desc desc = BRIO_ANIMATION_DESC(.duration = seconds, .clock = owner);
    brio_push_animation(lua, desc, false, lua_gettop(lua), first - 1, name)->owner = owner;
    return 1;
}

static int after(lua_State *lua) {
    return start_timer(lua, "after", false, (brio_entity){0});
}

static int every(lua_State *lua) {
    return start_timer(lua, "every", true, (brio_entity){0});
}

static int entity_after(lua_State *lua) {
    return start_timer(lua, "after", false, brio_living_entity(lua, "after"));
}

static int entity_every(lua_State *lua) {
    return start_timer(lua, "every", true, brio_living_entity(lua, "every"));
}

void brio_open_timers(lua_State *lua) {
    lua_register(lua, "after", after);
    lua_register(lua, "every", every);
    brio_add_entity_methods(lua, (const luaL_Reg[]){{"after", entity_after}, {"every", entity_every}, {NULL, NULL}});
}

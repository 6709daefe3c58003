/* An animation's methods and fields. A scene cannot know when one dies with its entity, so on one that is gone they
 * do nothing, and raise no error. */
#include "base/error.h"
#include "scene/bind/animations.h"
#include "scene/bind/tables.h"
#include "scene/mistakes/mistakes.h"

#include <math.h>

/* The animation that a method or a write acts on; NULL if it is gone. */
static const animation *begin_steering(lua_State *lua, const char *name, brio_animation_state *state) {
    const animation *self = brio_to_animation(lua, 1);
    if (!self) brio_raise_error(lua, "%s is a method: call it with a colon, as in a:%s(...)", name, name);
    brio_check_may_change(lua, name);
    if (self->moves_tables) brio_wake_fields(lua);
    return brio_get_animation_state(lua, self, state) ? self : NULL;
}

static int end_steering(lua_State *lua, brio_result result, const brio_error *error) {
    brio_raise_if_failed(lua, result, error);
    brio_anchor_animation(lua, 1);
    if (brio_to_animation(lua, 1)->moves_tables) brio_write_all_fields(lua);
    lua_settop(lua, 1);
    return 1;
}

static int steer(lua_State *lua, const char *name, brio_result (*act)(brio_animator *, brio_animation, brio_error *)) {
    brio_animation_state state;
    brio_error error;
    const animation *self = begin_steering(lua, name, &state);
    brio_check_method_arguments(lua, name, 0);
    return end_steering(lua, self ? act(animator_of(lua), self->handle, &error) : BRIO_OK, &error);
}

static int pause_method(lua_State *lua) {
    return steer(lua, "pause", brio_animation_pause);
}

static int resume_method(lua_State *lua) {
    return steer(lua, "resume", brio_animation_resume);
}

static int reverse_method(lua_State *lua) {
    return steer(lua, "reverse", brio_animation_reverse);
}

/* An endless animation with a negative speed has no start to play forwards from, so it restarts as it first started. */
static int restart_method(lua_State *lua) {
    brio_animation_state state;
    const animation *self = begin_steering(lua, "restart", &state);
    brio_check_method_arguments(lua, "restart", 0);
    if (!self) return end_steering(lua, BRIO_OK, NULL);
    brio_animator *animator = animator_of(lua);
    brio_error error;
    bool turned = (signbit(state.speed) != 0) != (self->mirrored && isinf(state.length));
    brio_result result = turned ? brio_animation_reverse(animator, self->handle, &error) : BRIO_OK;
    if (result == BRIO_OK) result = brio_animation_seek(animator, self->handle, 0, &error);
    if (result == BRIO_OK) result = brio_animation_resume(animator, self->handle, &error);
    return end_steering(lua, result, &error);
}

static int cancel_method(lua_State *lua) {
    return steer(lua, "cancel", brio_animation_cancel);
}

static int seek_method(lua_State *lua) {
    brio_animation_state state;
    const animation *self = begin_steering(lua, "seek", &state);
    brio_check_method_arguments(lua, "seek", 1);
    int type = lua_type(lua, 2);
    if (type != LUA_TNUMBER && type != LUA_TSTRING)
        brio_raise_error(lua, "seek takes a time or a label, as in a:seek(0.5)");
    if (self && type == LUA_TSTRING && !self->is_timeline)
        brio_raise_error(lua, "seek: a tween has no labels; give a time");
    brio_error error;
    brio_result result = BRIO_OK;
    double time = lua_tonumber(lua, 2);
    if (self && type == LUA_TSTRING)
        result = brio_timeline_find(animator_of(lua), self->handle, lua_tostring(lua, 2), &time, &error);
    if (self && result == BRIO_OK) result = brio_animation_seek(animator_of(lua), self->handle, time, &error);
    return end_steering(lua, result, &error);
}

static int add_method(lua_State *lua) {
    /* Counted first, because in a.add(b) the first argument is an animation too. */
    if (lua_gettop(lua) != 2) brio_raise_error(lua, "add takes one step, and is called with a colon: a:add(step)");
    brio_animation_state state;
    const animation *self = begin_steering(lua, "add", &state);
    if (self && !self->is_timeline) brio_raise_error(lua, "add is for timelines, and this is a tween");
    if (self && !brio_try_step(lua, 1, 2)) return lua_error(lua);
    brio_write_new_fields(lua);
    brio_anchor_animation(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

typedef enum field { PROGRESS, TIME, SPEED, DURATION, LENGTH, PAUSED, PLAYING, FIRST_METHOD } field;

static const char *const names[] = {"progress", "time",   "speed",   "duration", "length", "paused", "playing",
                                    "pause",    "resume", "reverse", "restart",  "cancel", "seek",   "add"};
static const lua_CFunction methods[] = {pause_method,  resume_method, reverse_method, restart_method,
                                        cancel_method, seek_method,   add_method};
_Static_assert(BRIO_COUNT(names) == FIRST_METHOD + BRIO_COUNT(methods), "each field and each method has a name");

/* The index in `names` of argument 2. */
static size_t find_name(lua_State *lua) {
    return brio_check_word(lua, "animation", "field", luaL_checkstring(lua, 2), names, BRIO_COUNT(names));
}

int brio_read_animation_field(lua_State *lua) {
    const animation *self = luaL_checkudata(lua, 1, ANIMATION_TYPE);
    size_t index = find_name(lua);
    if (index >= FIRST_METHOD) {
        lua_pushcfunction(lua, methods[index - FIRST_METHOD]);
        return 1;
    }
    if (scene_of(lua)->signal_depth > 0) root_of(scene_of(lua))->run.clock_was_read = true;
    brio_animation_state state;
    bool there = brio_get_animation_state(lua, self, &state);
    if (index == PAUSED || index == PLAYING) {
        lua_pushboolean(lua, there && (index == PAUSED ? state.paused : state.playing));
    } else if (there) {
        const double numbers[] = {state.progress, state.time, state.speed, state.duration, state.length};
        lua_pushnumber(lua, numbers[index]);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

/* The progress of one that loops for ever is that of the pass that it is in. */
static double time_of_progress(const animation *self, const brio_animation_state *state, double progress) {
    if (isfinite(state->length)) return progress * state->length;
    double period = state->duration + self->loop_delay;
    /* The margin is for on_loop, where rounding may leave the time just short of the new pass. */
    return floor((state->time + 1e-9) / period) * period + (self->mirrored ? 1 - progress : progress) * state->duration;
}

int brio_write_animation_field(lua_State *lua) {
    size_t index = find_name(lua);
    if (index > SPEED) {
        brio_raise_error(lua, "animation: %s can only be read%s", names[index],
                         index == PAUSED || index == PLAYING ? "; call a:pause() or a:resume()" : "");
    }
    if (lua_type(lua, 3) != LUA_TNUMBER)
        brio_raise_error(lua, "animation: %s is a %s; it must be a number", names[index], luaL_typename(lua, 3));
    double value = lua_tonumber(lua, 3);
    if (!isfinite(value)) brio_raise_error(lua, "animation: %s must be a finite number", names[index]);
    brio_animation_state state;
    const animation *self = begin_steering(lua, names[index], &state);
    if (!self) return 0;
    if (index == PROGRESS && isinf(state.duration))
        brio_raise_error(lua, "animation: a step loops for ever, so it has no progress; set its time");
    if (index == PROGRESS) value = time_of_progress(self, &state, value);
    brio_error error;
    brio_result result = (index == SPEED ? brio_animation_set_speed : brio_animation_seek)(animator_of(lua),
                                                                                           self->handle, value, &error);
    return end_steering(lua, result, &error);
}

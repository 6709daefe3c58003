/* The life of an animation in Lua, and its callbacks.
 *
 * The library keeps an animation for as long as Lua has its object, so that a scene can play it again. And Lua keeps
 * the object for as long as it plays, so that its callbacks fire although the scene has dropped it. */
#include "scene/bind/animations.h"
#include "scene/bind/tables.h"
#include "scene/mistakes/mistakes.h"

/* Their addresses are keys of the registry. */
static const char objects = 0;    /* weak, from a handle to its object */
static const char unreleased = 0; /* a list of handles whose objects are gone */

animation *brio_to_animation(lua_State *lua, int index) {
    return luaL_testudata(lua, index, ANIMATION_TYPE);
}

/* A tween of a list is owned by each of its entities in turn, and so ends with the last of them. */
static void find_next_owner(lua_State *lua, brio_animation handle) {
    int top = lua_gettop(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects);
    if (lua_rawgeti(lua, -1, (lua_Integer)handle.bits) != LUA_TNIL) {
        animation *list = lua_touserdata(lua, -1);
        lua_getiuservalue(lua, -1, 1);
        while (!brio_alive(scene_of(lua)->world, list->owner) && lua_rawgeti(lua, -1, list->owners_tried + 1)) {
            const animation *child = lua_touserdata(lua, -1);
            if (child->owner.bits) list->owner = child->owner;
            list->owners_tried++;
            lua_pop(lua, 1);
        }
    }
    lua_settop(lua, top);
}

static bool has_lost_its_owner(lua_State *lua, const animation *self) {
    if (!self->owner.bits || brio_alive(scene_of(lua)->world, self->owner)) return false;
    if (self->is_timeline && lua_checkstack(lua, 4)) find_next_owner(lua, self->handle);
    return !brio_alive(scene_of(lua)->world, self->owner);
}

bool brio_get_animation_state(lua_State *lua, const animation *self, brio_animation_state *out) {
    return !has_lost_its_owner(lua, self) && brio_animation_get(animator_of(lua), self->handle, out, NULL) == BRIO_OK;
}

static bool has_parent(lua_State *lua) {
    lua_getiuservalue(lua, -1, 1);
    bool found = lua_getfield(lua, -1, "parent") != LUA_TNIL;
    lua_pop(lua, 2);
    return found;
}

/* A timer whose entity is gone is cancelled here, or it would stay until it is due. */
static bool is_playing(lua_State *lua) {
    const animation *self = lua_touserdata(lua, -1);
    if (scene_of(lua)->signal_depth == 0 && has_lost_its_owner(lua, self) && !has_parent(lua))
        (void)brio_animation_cancel(animator_of(lua), self->handle, NULL);
    brio_animation_state state;
    return brio_animation_get(animator_of(lua), self->handle, &state, NULL) == BRIO_OK && state.playing;
}

void brio_anchor_animation(lua_State *lua, int index) {
    brio_register_object(lua, &scene_of(lua)->run.animations, brio_to_animation(lua, index)->handle.bits, index,
                         is_playing);
}

static int collect(lua_State *lua) {
    brio_animation handle = ((const animation *)luaL_checkudata(lua, 1, ANIMATION_TYPE))->handle;
    if (scene_of(lua)->signal_depth == 0) {
        brio_animation_release(animator_of(lua), handle);
        return 0;
    }
    /* The garbage collector has run in the middle of a draw, when the world must not change. */
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &unreleased);
    lua_pushinteger(lua, (lua_Integer)handle.bits);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    return 0;
}

static void release_collected(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &unreleased);
    for (lua_Integer i = (lua_Integer)lua_rawlen(lua, -1); i > 0; i--) {
        lua_rawgeti(lua, -1, i);
        brio_animation_release(animator_of(lua), (brio_animation){(uint64_t)lua_tointeger(lua, -1)});
        lua_pushnil(lua);
        lua_rawseti(lua, -3, i);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

typedef enum callback_kind { ON_BEGIN, ON_UPDATE, ON_LOOP, ON_COMPLETE } callback_kind;

static const char *const callback_names[] = {"on_begin", "on_update", "on_loop", "on_complete"};

typedef struct callback_call {
    callback_kind kind;
    const brio_animation_event *event;
} callback_call;

static int run_callback(lua_State *lua) {
    const callback_call *call = lua_touserdata(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects);
    if (lua_rawgeti(lua, -1, (lua_Integer)call->event->animation.bits) == LUA_TNIL) return 0;
    int self = lua_gettop(lua), record = self + 1;
    if (has_lost_its_owner(lua, brio_to_animation(lua, self))) {
        (void)brio_animation_cancel(call->event->animator, call->event->animation, NULL);
        return 0;
    }
    lua_getiuservalue(lua, self, 1);
    lua_getfield(lua, record, callback_names[call->kind]);
    bool has_no_line = lua_iscfunction(lua, -1);
    if (has_no_line) {
        lua_getfield(lua, record, "place");
        brio_set_callback_place(lua);
    }
    if (lua_getfield(lua, record, "target") == LUA_TNIL) lua_copy(lua, self, -1);
    if (call->kind == ON_UPDATE) lua_pushnumber(lua, call->event->fraction);
    if (call->kind == ON_LOOP) lua_pushinteger(lua, call->event->pass);
    lua_call(lua, lua_gettop(lua) - record - 1, 0);
    lua_pushnil(lua);
    if (has_no_line) brio_set_callback_place(lua);
    return 0;
}

static brio_result fire(void *user, callback_kind kind, const brio_animation_event *event, brio_error *error) {
    return brio_call_protected(((brio_scene *)user)->lua, run_callback, &(callback_call){kind, event}, error);
}

static brio_result fire_begin(void *user, const brio_animation_event *event, brio_error *error) {
    return fire(user, ON_BEGIN, event, error);
}

static brio_result fire_update(void *user, const brio_animation_event *event, brio_error *error) {
    return fire(user, ON_UPDATE, event, error);
}

static brio_result fire_loop(void *user, const brio_animation_event *event, brio_error *error) {
    return fire(user, ON_LOOP, event, error);
}

static brio_result fire_complete(void *user, const brio_animation_event *event, brio_error *error) {
    return fire(user, ON_COMPLETE, event, error);
}

/* Only the callbacks that are there go to the library: a world without any needs no ticks, and is never built again. */
static void read_callbacks(lua_State *lua, int options, int record, brio_animation_desc *desc, const char *name) {
    static brio_animation_function *const functions[] = {fire_begin, fire_update, fire_loop, fire_complete};
    brio_animation_function **slots[] = {&desc->on_begin, &desc->on_update, &desc->on_loop, &desc->on_complete};
    for (int kind = ON_BEGIN; kind <= ON_COMPLETE; kind++) {
        if (brio_push_field(lua, options, callback_names[kind], LUA_TFUNCTION, name)) *slots[kind] = functions[kind];
        if (lua_iscfunction(lua, -1)) {
            brio_push_place(lua);
            lua_setfield(lua, record, "place");
        }
        lua_setfield(lua, record, callback_names[kind]);
    }
}

static void read_playback(lua_State *lua, int options, int record, brio_animation_desc *desc, const char *name) {
    desc->delay = brio_number_field(lua, options, "delay", 0, name);
    desc->loops = brio_loops_field(lua, options, name);
    desc->loop_delay = brio_number_field(lua, options, "loop_delay", 0, name);
    desc->speed = brio_number_field(lua, options, "speed", 1, name);
    if (desc->speed == 0) brio_raise_error(lua, "%s: speed is 0; to hold it still, use paused = true", name);
    desc->resolution = brio_number_field(lua, options, "resolution", 0, name);
    desc->yoyo = brio_flag_field(lua, options, "yoyo", name);
    desc->reset = brio_flag_field(lua, options, "reset", name);
    desc->paused = brio_flag_field(lua, options, "paused", name);
    read_callbacks(lua, options, record, desc, name);
    if (desc->yoyo && desc->loops == 1) brio_warn(lua, "%s: " YOYO_ONCE, name);
    if ((desc->loops == 0 ? !desc->yoyo : desc->loops == 1) && (desc->loop_delay > 0 || desc->on_loop))
        brio_warn(lua, "%s: %s has no effect on one pass; give it loops", name,
                  desc->on_loop ? "on_loop" : "loop_delay");

    lua_getfield(lua, options, "at");
    (void)brio_push_place_in_timeline(lua, lua_gettop(lua), name); /* to refuse a bad one on the line that has it */
    lua_pop(lua, 1);
    lua_setfield(lua, record, "at");
}

animation *brio_push_animation(lua_State *lua, brio_animation_desc desc, bool is_timeline, int options, int target,
                               const char *name) {
    luaL_checkstack(lua, 12, NULL);
    animation *self = brio_push_object(lua, sizeof *self, ANIMATION_TYPE);
    *self = (animation){.is_timeline = is_timeline};
    int object = lua_gettop(lua), record = object + 1;
    lua_newtable(lua);
    if (options) read_playback(lua, options, record, &desc, name);
    if (target) {
        lua_pushvalue(lua, target);
        lua_setfield(lua, record, "target");
    }
    lua_setiuservalue(lua, object, 1);
    self->loop_delay = desc.loop_delay;
    self->mirrored = desc.speed < 0;

    release_collected(lua);
    desc.keep = true;
    desc.user = scene_of(lua);
    brio_error error;
    brio_result made = (is_timeline ? brio_timeline : brio_tween)(animator_of(lua), &desc, &self->handle, &error);
    brio_raise_if_failed(lua, made, &error);

    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects);
    lua_pushvalue(lua, object);
    lua_rawseti(lua, -2, (lua_Integer)self->handle.bits);
    lua_pop(lua, 1);
    brio_anchor_animation(lua, object);
    if (options && !desc.paused && brio_has_field(lua, options, "at"))
        brio_defer_warning(lua, object, "at has no effect outside a timeline; to start later, use delay");
    return self;
}

void brio_open_animations(lua_State *lua) {
    static const luaL_Reg methods[] = {{"__gc", collect},
                                       {"__index", brio_read_animation_field},
                                       {"__newindex", brio_write_animation_field},
                                       {NULL, NULL}};
    brio_define_type(lua, ANIMATION_TYPE, methods);
    brio_push_weak_table(lua, "v");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &objects);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &unreleased);
    brio_open_object_registry(lua, &scene_of(lua)->run.animations);
    brio_open_tables(lua);
    lua_register(lua, "tween", brio_make_tween);
    lua_register(lua, "timeline", brio_make_timeline);
}

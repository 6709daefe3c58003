/* keys{} and function(t) as signals. */
#include "base/error.h"
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"

#include <brio/signal.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIGNAL_TYPE "keys"

/* A Lua function, as the library holds it. */
typedef struct function_signal {
    brio_scene *owner;
    int function, result; /* references in the registry; the second keeps alive what the last value borrows */
    brio_type wanted;
    char name[]; /* "file:line: property", for a value that cannot be converted */
} function_signal;

typedef struct function_call {
    const function_signal *signal;
    double time;
    brio_value value;
    bool lacks_place; /* it failed in a function of C, which has no file and line */
} function_call;

static void prepare_thread(lua_State *lua, int depth) {
    brio_scene *scene = scene_of(lua);
    if (scene->signal_threads[depth]) return;
    lua_State *thread = lua_newthread(lua);
    (void)luaL_ref(lua, LUA_REGISTRYINDEX);
    scene->signal_threads[depth] = thread;
}

static int run_function(lua_State *lua) {
    function_call *call = lua_touserdata(lua, 1);
    const function_signal *signal = call->signal;
    brio_check_nesting(lua);
    prepare_thread(lua, signal->owner->signal_depth);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, signal->function);
    call->lacks_place = lua_iscfunction(lua, -1);
    lua_pushnumber(lua, call->time);
    lua_call(lua, 1, 1);
    call->lacks_place = false;
    if (lua_isnil(lua, -1))
        brio_raise_error(lua, "%s is nil at %g s; does its function lack a `return`?", signal->name, call->time);
    const char *property = strrchr(signal->name, ' ') + 1, *member = strchr(property, '.');
    if (member && lua_istable(lua, -1) && signal->wanted != BRIO_TYPE_VEC2 && signal->wanted != BRIO_TYPE_RECT)
        brio_raise_error(lua, "%s gets a table from its function, but " ONE_SIGNAL_EACH, signal->name,
                         (int)(member - property), property);
    call->value = brio_to_value(lua, -1, signal->wanted, signal->name);
    lua_rawseti(lua, LUA_REGISTRYINDEX, signal->result);
    return 0;
}

static brio_result call_function(void *user, double time, brio_value *out, brio_error *error) {
    function_call call = {.signal = user, .time = time};
    brio_scene *scene = call.signal->owner;
    double outer_time = scene->signal_time;
    scene->signal_time = time;
    brio_result result = brio_call_protected(scene->signal_threads[scene->signal_depth++], run_function, &call, error);
    scene->signal_depth--;
    scene->signal_time = outer_time;
    *out = call.value;
    return call.lacks_place ? brio_within(error, result, call.signal->name) : result;
}

static void release_function(void *user) {
    function_signal *signal = user;
    lua_State *lua = signal->owner->lua;
    if (lua && lua_checkstack(lua, 2)) {
        luaL_unref(lua, LUA_REGISTRYINDEX, signal->function);
        luaL_unref(lua, LUA_REGISTRYINDEX, signal->result);
    }
    free(signal);
}

brio_signal **brio_push_signal_holder(lua_State *lua) {
    brio_refuse_if_closing(lua);
    brio_signal **holder = brio_push_object(lua, sizeof(brio_signal *), SIGNAL_TYPE);
    *holder = NULL;
    return holder;
}

static int release_holder(lua_State *lua) {
    brio_signal **holder = luaL_checkudata(lua, 1, SIGNAL_TYPE);
    brio_signal_release(*holder);
    *holder = NULL;
    return 0;
}

static const char *push_function_place(lua_State *lua, int index) {
    lua_Debug about;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &about);
    if (about.linedefined <= 0 || about.source[0] != '@') return brio_push_place(lua); /* such as x = math.sin */
    return lua_pushfstring(lua, "%s:%d", about.source + 1, about.linedefined);
}

static void replace_function(lua_State *lua, int index, brio_type wanted, const char *name) {
    const char *place = push_function_place(lua, index);
    const char *label = lua_pushfstring(lua, "%s: %s", place, name);
    brio_signal **holder = brio_push_signal_holder(lua);
    lua_pushvalue(lua, index);
    int function = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushboolean(lua, false);
    int result = luaL_ref(lua, LUA_REGISTRYINDEX);
    function_signal *signal = malloc(sizeof *signal + strlen(label) + 1);
    if (!signal) brio_raise_error(lua, "out of memory");
    *signal = (function_signal){scene_of(lua), function, result, wanted};
    memcpy(signal->name, label, strlen(label) + 1);

    brio_error error;
    brio_result made = brio_signal_create_function(
        &BRIO_FUNCTION_DESC(.call = call_function, .release = release_function, .user = signal, .source = place),
        holder, &error);
    if (made != BRIO_OK) release_function(signal);
    brio_raise_if_failed(lua, made, &error);
    lua_replace(lua, index);
    lua_pop(lua, 2);
}

brio_signal *brio_to_signal(lua_State *lua, int index, brio_type wanted, const char *name) {
    if (lua_isfunction(lua, index)) replace_function(lua, lua_absindex(lua, index), wanted, name);
    brio_signal **holder = luaL_testudata(lua, index, SIGNAL_TYPE);
    return holder ? *holder : NULL;
}

static bool may_be_outline(const brio_value *value) {
    if (value->type != BRIO_TYPE_STRING) return value->type == BRIO_TYPE_OUTLINE;
    const char *start = value->as.string + strspn(value->as.string, " \t\r\n");
    return (*start == 'M' || *start == 'm') && strspn(start + 1 + strspn(start + 1, " \t\r\n"), "+-.0123456789") > 0;
}

static void warn_of_idle_ease(lua_State *lua, const brio_key *key, const brio_key *previous) {
    const brio_value *value = &key->value;
    bool is_text =
        value->type == BRIO_TYPE_STRING && brio_color_parse(value->as.string, &(brio_color){0}, NULL) != BRIO_OK;
    is_text = is_text && !may_be_outline(value) && !(previous && may_be_outline(&previous->value));
    if (!previous) {
        brio_warn(lua, "keys: key 1: " EASE_ON_FIRST);
    } else if (is_text || value->type == BRIO_TYPE_FLAG) {
        brio_warn(lua, "keys: an ease has no effect on a boolean or a string, which switches at its key");
    } else if (previous->time == key->time) {
        brio_warn(lua, "keys: an ease has no effect on the second of two keys at one time, which make a jump");
    }
}

/* `previous` is NULL for the first. The table at `keep` keeps alive an outline that it makes of a list. */
static brio_key read_key(lua_State *lua, lua_Integer number, const brio_key *previous, int keep) {
    int top = lua_gettop(lua);
    const char *name = lua_pushfstring(lua, "keys: key %I", number);
    bool table = lua_rawgeti(lua, 1, number) == LUA_TTABLE;
    if (table) brio_check_keys(lua, top + 2, name, (const char *const[]){NULL});
    if (!table || lua_rawlen(lua, top + 2) > 3 || lua_rawgeti(lua, top + 2, 1) != LUA_TNUMBER ||
        lua_rawgeti(lua, top + 2, 2) == LUA_TNIL) {
        brio_raise_error(lua, "%s must be {time, value} or {time, value, ease}", name);
    }
    lua_rawgeti(lua, top + 2, 3);
    brio_type wanted = brio_is_outline_list(lua, top + 4) ? BRIO_TYPE_OUTLINE : BRIO_TYPE_NONE;
    brio_key key = {.time = lua_tonumber(lua, top + 3), .value = brio_to_value(lua, top + 4, wanted, name)};
    if (wanted) {
        lua_pushvalue(lua, top + 4);
        lua_rawseti(lua, keep, number);
    }
    key.ease = brio_to_ease(lua, top + 5, name);
    if (!lua_isnil(lua, top + 5)) warn_of_idle_ease(lua, &key, previous);
    lua_settop(lua, top);
    return key;
}

static void read_playback(lua_State *lua, brio_keys_desc *desc) {
    desc->yoyo = brio_flag_field(lua, 1, "yoyo", "keys");
    desc->loops = brio_loops_field(lua, 1, "keys");
    if (desc->yoyo && desc->loops == 1) brio_warn(lua, "keys: " YOYO_ONCE);
    desc->delay = brio_number_field(lua, 1, "delay", 0, "keys");
    desc->speed = brio_number_field(lua, 1, "speed", 1, "keys");
    if (desc->speed <= 0) brio_raise_error(lua, "keys: speed is %g; it must be more than 0", desc->speed);
}

static int make_keys(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    brio_check_keys(lua, 1, "keys", (const char *const[]){"loops", "yoyo", "delay", "speed", NULL});
    size_t count = (size_t)lua_rawlen(lua, 1);
    brio_key *keys = lua_newuserdatauv(lua, count * sizeof *keys, 0);
    brio_keys_desc desc =
        BRIO_KEYS_DESC(.keys = keys, .count = count, .allocator = brio_limited_allocator(scene_of(lua)));
    read_playback(lua, &desc);
    lua_newtable(lua);
    int keep = lua_gettop(lua);
    for (size_t i = 0; i < count; i++) keys[i] = read_key(lua, (lua_Integer)i + 1, i > 0 ? &keys[i - 1] : NULL, keep);
    brio_error error;
    brio_raise_if_failed(lua, brio_signal_create_keys(&desc, brio_push_signal_holder(lua), &error), &error);
    return 1;
}

/* Keys can be called like a function of t, to build on them: function(t) return 2 * bob(t) end. */
static int sample_keys(lua_State *lua) {
    const brio_signal *signal = *(brio_signal **)luaL_checkudata(lua, 1, SIGNAL_TYPE);
    brio_check_call_arguments(lua, "a call of keys");
    brio_value value;
    brio_error error;
    brio_raise_if_failed(lua, brio_signal_at(signal, luaL_checknumber(lua, 2), &value, &error), &error);
    brio_push_value(lua, value);
    return 1;
}

void brio_open_signals(lua_State *lua) {
    static const luaL_Reg methods[] = {{"__gc", release_holder}, {"__call", sample_keys}, {NULL, NULL}};
    brio_define_type(lua, SIGNAL_TYPE, methods);
    lua_register(lua, "keys", make_keys);
    lua_pushnumber(lua, HUGE_VAL);
    lua_setglobal(lua, "forever");
    prepare_thread(lua, 0);
}

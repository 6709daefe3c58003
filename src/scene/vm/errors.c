/* Errors that name the scene's file and line. */
#include "scene/vm/limits.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define CALLERS_SHOWN 3

/* Finds the next frame of Lua code, from *level outwards. */
static bool next_frame(lua_State *lua, int *level, lua_Debug *frame) {
    while (lua_getstack(lua, (*level)++, frame)) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->currentline > 0) return true;
    }
    return false;
}

static const char *file_of(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

const char *brio_find_place(lua_State *lua, int *line) {
    lua_Debug frame;
    for (int level = 0; next_frame(lua, &level, &frame);) {
        if (frame.source[0] != '@') continue; /* a string given to `load` */
        *line = frame.currentline;
        return frame.source + 1;
    }
    return NULL;
}

const char *brio_push_place(lua_State *lua) {
    lua_Debug frame;
    int level = 0;
    if (!next_frame(lua, &level, &frame)) return lua_pushstring(lua, "");
    /* Each node that is made or destroyed needs one, and Lua formats a number with the slow snprintf. */
    char digits[16] = {0}, *first = digits + sizeof digits - 1;
    for (int line = frame.currentline; line > 0; line /= 10) *--first = (char)('0' + line % 10);
    return lua_pushfstring(lua, "%s:%s", file_of(&frame), first);
}

void brio_raise_top(lua_State *lua) {
    lua_error(lua);
    __builtin_unreachable(); /* lua_error is not declared so */
}

void brio_raise_error(lua_State *lua, const char *format, ...) {
    brio_error error;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    luaL_checkstack(lua, 2, NULL);
    const char *place = brio_push_place(lua);
    lua_pushfstring(lua, "%s%s%s", place, *place ? ": " : "", error.message);
    brio_raise_top(lua);
}

void brio_raise_if_failed(lua_State *lua, brio_result result, const brio_error *error) {
    if (result == BRIO_OK) return;
    if (result != BRIO_ERROR_SCRIPT) brio_raise_error(lua, "%s", error->message);
    lua_pushstring(lua, error->message); /* it comes from a signal's function, and has that function's line */
    brio_raise_top(lua);
}

bool brio_has_place(const char *message) {
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && colon[digits + 1] == ':') return true;
    }
    return false;
}

/* A thread that an error has ended is not unwound, so its stack still shows how it got there. */
void brio_describe_thread_error(lua_State *lua, lua_State *thread, int index) {
    luaL_checkstack(lua, 8 + CALLERS_SHOWN, NULL);
    int top = lua_gettop(lua);
    const char *message = lua_tostring(lua, index);
    if (!message && luaL_callmeta(lua, index, "__tostring")) message = lua_tostring(lua, -1);
    if (!message) message = lua_pushfstring(lua, "error() was called with a %s value", luaL_typename(lua, index));

    lua_Debug frame;
    int level = 0;
    if (next_frame(thread, &level, &frame)) {
        size_t shortened = strlen(frame.short_src);
        if (strncmp(message, frame.short_src, shortened) == 0) { /* Lua cuts a long path down to its end */
            message = lua_pushfstring(lua, "%s%s", file_of(&frame), message + shortened);
        } else if (!brio_has_place(message)) {
            message = lua_pushfstring(lua, "%s:%d: %s", file_of(&frame), frame.currentline, message);
        }
    }
    if (strstr(message, "(global 'love')"))
        message = lua_pushfstring(lua, "%s; Brio has no love: a scene makes nodes, and gives them scripts", message);
    for (int shown = 0; shown < CALLERS_SHOWN && next_frame(thread, &level, &frame); shown++) {
        message = lua_pushfstring(lua, "%s\n  called from %s:%d", message, file_of(&frame), frame.currentline);
    }
    lua_pushstring(lua, message);
    lua_copy(lua, -1, top + 1);
    lua_settop(lua, top + 1);
}

int brio_describe_error(lua_State *lua) {
    brio_describe_thread_error(lua, lua, 1);
    return 1;
}

static brio_result enter_lua(lua_State *lua, lua_CFunction function, void *argument, brio_error *error) {
    if (!lua_checkstack(lua, 3)) return brio_fail(error, BRIO_ERROR_INVALID, "stack overflow");
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, brio_describe_error);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    lua_State *outer = brio_enter_thread(lua);
    int status = lua_pcall(lua, 1, 0, top + 1);
    brio_leave_thread(lua, outer);
    brio_result result = status == LUA_OK ? BRIO_OK : brio_fail(error, BRIO_ERROR_SCRIPT, "%s", lua_tostring(lua, -1));
    lua_settop(lua, top);
    return result == BRIO_OK || brio_is_stopped(scene_of(lua)) ? brio_report_stop(scene_of(lua), error) : result;
}

/* The scene's code finds the tables that are tweened as they are at its time. */
brio_result brio_call_protected(lua_State *lua, lua_CFunction function, void *argument, brio_error *error) {
    tweened_fields *fields = &scene_of(lua)->run.fields;
    double outer = fields->count > 0 ? fields->time : brio_present_time(scene_of(lua));
    fields->entries++;
    brio_result result = fields->count > 0 ? enter_lua(lua, fields->begin, NULL, error) : BRIO_OK;
    if (result == BRIO_OK) result = enter_lua(lua, function, argument, error);
    if (result == BRIO_OK && fields->count > 0) result = enter_lua(lua, fields->end, &outer, error);
    fields->entries--;
    return result;
}

/* timeline{}: its steps, and their places. */
#include "scene/bind/animations.h"
#include "scene/bind/tables.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

/* Reads all of "", "+=0.2", "-=0.2", "+0.2", "-0.2" or "0.2". */
static bool parse_offset(const char *text, double *out) {
    *out = 0;
    text = skip_spaces(text);
    if (!*text) return true;
    double sign = *text == '-' ? -1 : 1;
    if (*text == '+' || *text == '-') text = skip_spaces(text + (text[1] == '=' ? 2 : 1));
    if (!isdigit((unsigned char)*text) && *text != '.') return false;
    char *end;
    *out = sign * strtod(text, &end);
    return isfinite(*out) && !*skip_spaces(end);
}

/* The anchor that a place begins with, without the spaces after it. A label may hold a plain "-", as "fade-in" does. */
static size_t anchor_length(const char *text) {
    if (*text == '<' || *text == '>') return 1;
    size_t length = 0;
    while (text[length] && !(strchr("+-", text[length]) && text[length + 1] == '=')) length++;
    while (length > 0 && strchr(" \t", text[length - 1])) length--;
    return length;
}

place brio_push_place_in_timeline(lua_State *lua, int index, const char *name) {
    int type = lua_type(lua, index);
    if (type == LUA_TNIL || type == LUA_TNUMBER) {
        lua_pushnil(lua);
        return (place){type == LUA_TNIL ? BRIO_AT_END : BRIO_AT_START, lua_tonumber(lua, index)};
    }
    const char *forms = "seconds, \"<\", \">\" or a label, as in 1.5, \"<0.1\", \"+=0.2\" or \"intro-=0.2\"";
    if (type != LUA_TSTRING)
        brio_raise_error(lua, "%s: at is a %s; it must be %s", name, lua_typename(lua, type), forms);
    const char *text = skip_spaces(lua_tostring(lua, index));
    size_t length = anchor_length(text);
    place at = {.anchor = lua_pushlstring(lua, text, length)}; /* "<" and ">" are the library's names too */
    if (!*text || !parse_offset(text + length, &at.offset))
        brio_raise_error(lua, "%s: at is \"%.60s\"; it must be %s", name, text, forms);
    if (length == 0) at.anchor = BRIO_AT_END;
    return at;
}

void brio_adopt_step(lua_State *lua, int timeline, place at, bool made_for_it) {
    int child = lua_gettop(lua);
    brio_withdraw_warning(lua, child); /* of an `at` outside a timeline */
    brio_animation handle = brio_to_animation(lua, child)->handle;
    if (!made_for_it && brio_to_animation(lua, child)->moves_tables) brio_wake_fields(lua);
    brio_error error;
    brio_result result = brio_timeline_add(animator_of(lua), brio_to_animation(lua, timeline)->handle, handle,
                                           at.anchor, at.offset, &error);
    if (result != BRIO_OK && made_for_it) (void)brio_animation_cancel(animator_of(lua), handle, NULL);
    brio_raise_if_failed(lua, result, &error);
    brio_to_animation(lua, timeline)->moves_tables |= brio_to_animation(lua, child)->moves_tables;

    /* Each keeps the other alive: to release either would change what the scene can still see of the other. */
    lua_getiuservalue(lua, child, 1);
    lua_pushvalue(lua, timeline);
    lua_setfield(lua, -2, "parent");
    lua_getiuservalue(lua, timeline, 1);
    lua_pushvalue(lua, child);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_settop(lua, child - 1);
}

/* The stack of add_step, and of the functions that it calls. SUBJECT is the step without its braces. */
enum { TIMELINE = 1, STEP, NAME, SUBJECT, AT };

static void add_label(lua_State *lua, const char *name) {
    const char *label = lua_tostring(lua, SUBJECT);
    if (!*label || strchr("<> \t", *label) || anchor_length(label) != lua_rawlen(lua, SUBJECT))
        brio_raise_error(lua, "%s: \"%.60s\" cannot be a label, because `at` could not name it", name, label);
    place at = brio_push_place_in_timeline(lua, AT, name);
    brio_error error;
    brio_animation timeline = brio_to_animation(lua, TIMELINE)->handle;
    brio_raise_if_failed(lua, brio_timeline_label(animator_of(lua), timeline, label, at.anchor, at.offset, &error),
                         &error);
}

/* A tween of no duration, and not the library's cue, which would have no object to keep its function. */
static void add_cue(lua_State *lua, const char *name) {
    place at = brio_push_place_in_timeline(lua, AT, name);
    lua_newtable(lua);
    lua_pushvalue(lua, SUBJECT);
    lua_setfield(lua, -2, "on_begin");
    brio_push_animation(lua, BRIO_ANIMATION_DESC(.duration = 0), false, lua_gettop(lua), TIMELINE, name);
    brio_adopt_step(lua, TIMELINE, at, true);
}

static void add_pause(lua_State *lua, const char *name) {
    double seconds = lua_tonumber(lua, STEP);
    if (seconds < 0) {
        brio_raise_error(lua, "%s: the pause is %g; it must be 0 or more, and at = \"-=%g\" makes an overlap", name,
                         seconds, -seconds);
    }
    brio_push_animation(lua, BRIO_ANIMATION_DESC(.duration = seconds), false, 0, 0, name);
    brio_adopt_step(lua, TIMELINE, (place){BRIO_AT_END, 0}, true);
}

static void add_animation(lua_State *lua, const char *name) {
    if (lua_isnil(lua, AT)) {
        lua_getiuservalue(lua, SUBJECT, 1);
        lua_getfield(lua, -1, "at");
        lua_replace(lua, AT);
    }
    place at = brio_push_place_in_timeline(lua, AT, name);
    lua_pushvalue(lua, SUBJECT);
    brio_adopt_step(lua, TIMELINE, at, false);
}

static void add_tween(lua_State *lua, const char *name) {
    static const char *const words[] = {TWEEN_KEYS, NULL};
    brio_check_keys(lua, STEP, name, words);
    bool has_options = lua_rawgeti(lua, STEP, 3) != LUA_TNIL;
    int given = lua_gettop(lua), first = given + 1, options = first + 2;
    if (lua_rawlen(lua, STEP) < 2 || lua_rawlen(lua, STEP) > 3 || (has_options && !lua_istable(lua, given)))
        brio_raise_error(lua, "%s must be { target, values, options }, as in { e, { x = 100 }, duration = 2 }", name);
    lua_pushvalue(lua, SUBJECT);
    lua_rawgeti(lua, STEP, 2);
    lua_newtable(lua);
    if (has_options) {
        brio_check_options(lua, given, name, words);
        brio_copy_fields(lua, given, options);
        for (const char *const *word = words; *word; word++) {
            if (!brio_has_field(lua, given, *word) || !brio_has_field(lua, STEP, *word)) continue;
            brio_warn(lua, "timeline: a step has %s twice, and the one among its options is ignored", *word);
        }
    }
    brio_copy_fields(lua, STEP, options);
    if (brio_flag_field(lua, options, "paused", name))
        brio_warn(lua, "timeline: paused has no effect on a step, which plays with its timeline; give it to that");
    lua_getfield(lua, options, "at");
    place at = brio_push_place_in_timeline(lua, options + 1, name);
    brio_push_tween(lua, first, &brio_to_animation(lua, TIMELINE)->defaults, name);
    brio_adopt_step(lua, TIMELINE, at, true);
}

static int add_step(lua_State *lua) {
    const char *name = lua_tostring(lua, NAME);
    bool braced = lua_istable(lua, STEP);
    if (braced) {
        lua_rawgeti(lua, STEP, 1);
        lua_getfield(lua, STEP, "at");
    } else {
        lua_pushvalue(lua, STEP);
        lua_pushnil(lua);
    }
    int type = lua_type(lua, SUBJECT);
    void (*add)(lua_State *, const char *) = NULL;
    if (type == LUA_TSTRING) add = add_label;
    if (type == LUA_TFUNCTION) add = add_cue;
    if (type == LUA_TNUMBER && !braced) add = add_pause;
    if (brio_to_animation(lua, SUBJECT)) add = add_animation;
    if (!add && !braced) {
        brio_raise_error(lua, "%s is %s%s; it must be { target, values }, an animation, a function, a label or a pause",
                         name, type == LUA_TNIL ? "" : "a ",
                         brio_to_entity(lua, STEP) ? "bare entity" : lua_typename(lua, type));
    }
    if (add && braced) {
        brio_check_keys(lua, STEP, name, (const char *const[]){"at", NULL});
        if (lua_rawlen(lua, STEP) > 1)
            brio_raise_error(lua, "%s: an animation, a function or a label takes nothing but at = ...", name);
    }
    (add ? add : add_tween)(lua, name);
    return 0;
}

static const char *skip_prefix(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 && strncmp(text + length, ": ", 2) == 0 ? text + length + 2 : text;
}

/* All of a timeline's steps report the line on which it starts, so the message on top of the stack needs the step's
 * name, also when it comes from the library or from a property. */
static void name_the_step(lua_State *lua, const char *name) {
    if (lua_type(lua, -1) != LUA_TSTRING) return;
    const char *message = lua_tostring(lua, -1);
    if (strstr(message, name)) return;
    const char *line = brio_push_place(lua);
    message = skip_prefix(skip_prefix(skip_prefix(message, line), "timeline"), "tween");
    lua_pushfstring(lua, "%s%s%s: %s", line, *line ? ": " : "", name, message);
}

bool brio_try_step(lua_State *lua, int timeline, int step) {
    animation *self = brio_to_animation(lua, timeline);
    const char *name = lua_pushfstring(lua, "timeline: step %I", self->steps + 1);
    lua_pushcfunction(lua, add_step);
    lua_pushvalue(lua, timeline);
    lua_pushvalue(lua, step);
    lua_pushvalue(lua, -4);
    if (lua_pcall(lua, 3, 0, 0) != LUA_OK) {
        name_the_step(lua, name);
        return false;
    }
    self->steps++;
    lua_pop(lua, 1);
    return true;
}

int brio_make_timeline(lua_State *lua) {
    brio_check_may_change(lua, "timeline");
    if (lua_gettop(lua) == 0) lua_newtable(lua);
    if (lua_gettop(lua) > 1 || !lua_istable(lua, 1))
        brio_raise_error(lua, "timeline takes one table, in braces: timeline{ step, step, ... }");
    for (const char *const *key = (const char *const[]){TIMING_KEYS, NULL}; *key; key++) {
        if (!brio_has_field(lua, 1, *key)) continue;
        brio_raise_error(lua, "timeline: %s is for its steps; to give it to all, write defaults = { %s = ... }", *key,
                         *key);
    }
    brio_check_keys(lua, 1, "timeline", (const char *const[]){"defaults", PLAYBACK_KEYS, NULL});
    timing defaults = {0};
    if (brio_push_field(lua, 1, "defaults", LUA_TTABLE, "timeline")) {
        brio_check_options(lua, 2, "timeline: defaults", (const char *const[]){TIMING_KEYS, NULL});
        defaults = brio_read_timing(lua, 2, NULL, "timeline: defaults");
    }
    animation *self = brio_push_animation(lua, BRIO_ANIMATION_DESC(.loops = 0), true, 1, 0, "timeline");
    self->defaults = defaults;
    int timeline = lua_gettop(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        if (brio_try_step(lua, timeline, timeline + 1)) continue;
        (void)brio_animation_cancel(animator_of(lua), self->handle, NULL);
        return lua_error(lua);
    }
    lua_settop(lua, timeline);
    brio_anchor_animation(lua, timeline); /* again, in case a sweep found it empty, and so at its end */
    brio_write_new_fields(lua);
    return 1;
}

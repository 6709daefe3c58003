/* One run as the game sees it: its fields, its controls, its random numbers and its end. */
#include "scene/saves/saves.h"

#include <math.h>
#include <string.h>

#define RUN_TYPE "run"

static game_run *to_run(lua_State *lua, const char *method) {
    game_run *run = luaL_testudata(lua, 1, RUN_TYPE);
    if (!run) brio_raise_error(lua, "%s is a method: call it with a colon, as in run:%s(...)", method, method);
    return run;
}

static game_run *to_changing_run(lua_State *lua, const char *method) {
    brio_refuse_in_signal(lua, "a run");
    brio_refuse_if_closing(lua);
    return to_run(lua, method);
}

static size_t button_count(const game_run *run) {
    return json_array_size(json_object_get(run->record, "buttons"));
}

/* Its place among the controls, of which the buttons come first; -1 if it is none of that list. */
static int find_control(const game_run *run, const char *name, bool axis) {
    const json_t *names = json_object_get(run->record, axis ? "axes" : "buttons");
    for (size_t i = 0; i < json_array_size(names); i++) {
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0)
            return (int)(i + (axis ? button_count(run) : 0));
    }
    return -1;
}

static int to_control(lua_State *lua, const game_run *run, bool axis) {
    brio_refuse_more(lua, 2, "a run's method", "control");
    const char *name = brio_text_argument(lua, 2, "run", "the control's name");
    int control = find_control(run, name, axis);
    if (control < 0)
        brio_raise_error(lua, "run: \"%.100s\" is not among the rules' %s", name, axis ? "axes" : "buttons");
    return control;
}

static int give_button(lua_State *lua, const char *method, bool held, bool fresh) {
    const game_run *run = to_changing_run(lua, method);
    int control = to_control(lua, run, false);
    lua_pushboolean(lua, run->controls[control] == held && (!fresh || run->before[control] != held));
    return 1;
}

static int give_held(lua_State *lua) {
    return give_button(lua, "held", true, false);
}

static int give_pressed(lua_State *lua) {
    return give_button(lua, "pressed", true, true);
}

static int give_released(lua_State *lua) {
    return give_button(lua, "released", false, true);
}

static int give_axis(lua_State *lua) {
    const game_run *run = to_changing_run(lua, "axis");
    lua_pushnumber(lua, (double)run->controls[to_control(lua, run, true)] / RUN_AXIS_STEPS);
    return 1;
}

static void read_control(lua_State *lua, game_run *run) {
    const char *name = brio_text_argument(lua, -2, "read", "a control's name");
    int button = find_control(run, name, false), axis = find_control(run, name, true);
    if (button >= 0) {
        if (!lua_isboolean(lua, -1)) brio_raise_error(lua, "read: the button \"%s\" must be true or false", name);
        run->controls[button] = (int16_t)lua_toboolean(lua, -1);
    } else if (axis >= 0) {
        if (lua_type(lua, -1) != LUA_TNUMBER || isnan(lua_tonumber(lua, -1)))
            brio_raise_error(lua, "read: the axis \"%s\" must be a number", name);
        run->controls[axis] = (int16_t)lround(fmin(fmax(lua_tonumber(lua, -1), -1), 1) * RUN_AXIS_STEPS);
    } else {
        brio_raise_error(lua, "read: \"%.100s\" is not among the rules' buttons and axes", name);
    }
}

void brio_record_controls(lua_State *lua, game_run *run, int index) {
    if (!lua_istable(lua, index))
        brio_raise_error(lua, "read must return a table of controls, such as { jump = true }");
    memset(run->controls, 0, sizeof run->controls);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) read_control(lua, run);
    json_t *input = json_object_get(run->record, "input");
    run->too_long = run->too_long || run->ticks > RUN_MAX_TICKS;
    for (int i = 0; i < RUN_MAX_CONTROLS && !run->too_long; i++) {
        if (run->controls[i] == run->before[i]) continue;
        run->too_long = json_array_size(input) == RUN_MAX_CHANGES ||
                        json_array_append_new(input, json_pack("[Iii]", (json_int_t)run->ticks, i, run->controls[i]));
    }
}

void brio_follow_controls(game_run *run) {
    const json_t *input = json_object_get(run->record, "input");
    for (const json_t *change; (change = json_array_get(input, run->next_change)); run->next_change++) {
        if (json_integer_value(json_array_get(change, 0)) > run->ticks) break;
        run->controls[json_integer_value(json_array_get(change, 1))] =
            (int16_t)json_integer_value(json_array_get(change, 2));
    }
}

static int give_run_random(lua_State *lua) {
    game_run *run = to_changing_run(lua, "random");
    brio_check_argument_count(lua, "run:random", 2, true);
    lua_rotate(lua, 1, -1); /* it stays on the stack, behind the numbers */
    return brio_give_random(lua, lua_gettop(lua) - 1, brio_hash((uint64_t)whole_member(run->record, "seed"), 0),
                            &run->draws);
}

static int finish(lua_State *lua) {
    const char *name = "run:finish";
    game_run *run = to_changing_run(lua, "finish");
    if (!run->stepping)
        brio_raise_error(lua, "%s: only the rules' step can give a score, or it could not be verified", name);
    brio_check_argument_count(lua, "run:finish", 2, true);
    lua_settop(lua, 3);
    if (!lua_isnil(lua, 3) && !lua_istable(lua, 3)) brio_raise_error(lua, "%s: the details must be a table", name);
    json_t *score = brio_to_score(lua, 2, name), *details = lua_isnil(lua, 3) ? NULL : brio_to_json(lua, 3, name);
    if (run->ended) return 0; /* two things may kill the hero in one step */
    run->score = json_incref(score);
    run->details = json_incref(details);
    run->finished = run->ended = true;
    return 0;
}

static int cancel(lua_State *lua) {
    game_run *run = to_changing_run(lua, "cancel");
    brio_check_argument_count(lua, "run:cancel", 0, true);
    run->ended = true;
    return 0;
}

static int save_score(lua_State *lua) {
    const char *name = "run:save";
    game_run *run = to_changing_run(lua, "save");
    if (run->mode != RUN_PLAY)
        brio_raise_error(lua, "%s: only a run that was played can be saved; do it in on_finish", name);
    if (!run->finished || run->saved) brio_raise_error(lua, "%s: a run is saved once, after it has finished", name);
    brio_check_argument_count(lua, "run:save", 1, true);
    lua_settop(lua, 2);
    json_t *entry = brio_hold_json(lua, run->too_long ? json_object() : json_copy(run->record));
    json_object_set(entry, "score", run->score);
    json_object_set_new(entry, "ticks", json_integer(run->ticks));
    if (run->details) json_object_set(entry, "details", run->details);
    brio_add_score(lua, BRIO_OWN_BOARD, entry, 2, name);
    run->saved = true;
    return 1;
}

/* The upvalue has the methods. */
static int read_field(lua_State *lua) {
    static const char *const modes[] = {[RUN_PLAY] = "play", [RUN_WATCH] = "watch", [RUN_VERIFY] = "verify"};
    const game_run *run = lua_touserdata(lua, 1);
    const char *key = brio_text_argument(lua, 2, "run", "the key");
    if (lua_getfield(lua, lua_upvalueindex(1), key) != LUA_TNIL) return 1;
    if (strcmp(key, "data") == 0 || strcmp(key, "params") == 0) {
        lua_getiuservalue(lua, 1, 1);
        lua_getfield(lua, -1, key);
    } else if (strcmp(key, "ticks") == 0) {
        lua_pushinteger(lua, run->ticks);
    } else if (strcmp(key, "seed") == 0) {
        lua_pushinteger(lua, whole_member(run->record, "seed"));
    } else if (strcmp(key, "mode") == 0) {
        lua_pushstring(lua, modes[run->mode]);
    } else if (strcmp(key, "paused") == 0 || strcmp(key, "finished") == 0) {
        lua_pushboolean(lua, *key == 'p' ? run->paused : run->finished);
    } else if (strcmp(key, "score") == 0 || strcmp(key, "details") == 0) {
        brio_push_json(lua, *key == 's' ? run->score : run->details);
    } else {
        brio_raise_error(lua, "a run has no \"%.100s\"; the game's own fields go in run.data", key);
    }
    return 1;
}

static int write_field(lua_State *lua) {
    brio_refuse_in_signal(lua, "a run");
    game_run *run = lua_touserdata(lua, 1);
    const char *key = brio_text_argument(lua, 2, "run", "the key");
    if (strcmp(key, "paused") == 0) {
        if (!lua_isboolean(lua, 3) && !lua_isnil(lua, 3))
            brio_raise_error(lua, "a run's paused is a %s; it must be true or false", luaL_typename(lua, 3));
        run->paused = lua_toboolean(lua, 3);
    } else if (strcmp(key, "data") == 0) {
        lua_getiuservalue(lua, 1, 1);
        lua_pushvalue(lua, 3);
        lua_setfield(lua, -2, key);
    } else {
        brio_raise_error(lua, "a run's \"%.100s\" cannot be set; only its data and paused can", key);
    }
    return 0;
}

static int release(lua_State *lua) {
    game_run *run = lua_touserdata(lua, 1);
    json_decref(run->record);
    json_decref(run->score);
    json_decref(run->details);
    *run = (game_run){.ended = true};
    return 0;
}

game_run *brio_push_run(lua_State *lua, run_mode mode, json_t *record) {
    brio_refuse_if_closing(lua);
    game_run *run = brio_push_object(lua, sizeof *run, RUN_TYPE);
    *run = (game_run){.mode = mode, .record = json_incref(record)};
    lua_newtable(lua);
    brio_push_json(lua, json_object_get(record, "params"));
    lua_setfield(lua, -2, "params");
    lua_newtable(lua);
    lua_setfield(lua, -2, "data");
    lua_setiuservalue(lua, -2, 1);
    return run;
}

void brio_open_run_objects(lua_State *lua) {
    static const luaL_Reg methods[] = {{"held", give_held}, {"pressed", give_pressed},   {"released", give_released},
                                       {"axis", give_axis}, {"random", give_run_random}, {"finish", finish},
                                       {"cancel", cancel},  {"save", save_score},        {NULL, NULL}};
    static const luaL_Reg events[] = {
        {"__index", read_field}, {"__newindex", write_field}, {"__gc", release}, {NULL, NULL}};
    luaL_newmetatable(lua, RUN_TYPE);
    luaL_newlib(lua, methods);
    luaL_setfuncs(lua, events, 1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

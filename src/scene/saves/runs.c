/* The global `runs`, and the system that steps them. A run records the game's own controls and not the user's keys, so
 * it is the same in any window, on any device, and however often it was paused. */
#include "base/error.h"
#include "scene/bind/bind.h"
#include "scene/saves/online.h"
#include "scene/saves/run_link.h"

#include <brio/system.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX_CONTROL_NAME 32 /* bytes */

/* Their addresses are keys of the registry. */
static const char rules_key = 0, active_runs_key = 0, library_key = 0, verified_key = 0;

saved_state *brio_require_rules(lua_State *lua, const char *name) {
    brio_require_store(lua, name);
    saved_state *saved = &scene_of(lua)->run.saved;
    if (!saved->rules) brio_raise_error(lua, "%s: call runs.define first", name);
    return saved;
}

static json_t *to_control_names(lua_State *lua, const char *key, json_t *seen) {
    const char *name = "runs.define";
    if (!brio_push_field(lua, 1, key, LUA_TTABLE, name)) return brio_hold_json(lua, json_array());
    json_t *list = brio_to_json(lua, -1, name);
    if (json_object_size(list) > 0)
        brio_raise_error(lua, "%s: %s must be a list of names, such as { \"jump\" }", name, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *control = json_string_value(json_array_get(list, i));
        if (!control || strlen(control) > MAX_CONTROL_NAME || json_object_get(seen, control))
            brio_raise_error(lua, "%s: each of the %s needs a name of its own, of %d bytes at most", name, key,
                             MAX_CONTROL_NAME);
        json_object_set(seen, control, json_true());
    }
    return json_is_array(list) ? list : brio_hold_json(lua, json_array());
}

static int define(lua_State *lua) {
    static const char *const functions[] = {"read", "start", "step"};
    const char *name = "runs.define";
    brio_require_store(lua, name);
    brio_check_argument_count(lua, "runs.define", 1, false);
    brio_scene *scene = scene_of(lua);
    if (scene->run.saved.rules || brio_present_tick(scene) > 0)
        brio_raise_error(lua, "%s: call it once, as the scene loads", name);
    brio_options_argument(lua, 1, name,
                          (const char *const[]){"buttons", "axes", "rules", "read", "start", "step", NULL});
    lua_newtable(lua);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (!brio_push_field(lua, 1, functions[i], LUA_TFUNCTION, name))
            brio_raise_error(lua, "%s: the function %s is missing", name, functions[i]);
        lua_setfield(lua, -2, functions[i]);
    }
    lua_pushstring(lua, brio_push_place(lua));
    lua_setfield(lua, 2, "place");
    lua_settop(lua, 2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &rules_key);
    lua_getfield(lua, 1, "rules");
    json_int_t version = brio_to_whole(lua, -1, 1, 1, INT32_MAX, name, "rules");
    json_t *seen = brio_hold_json(lua, json_object());
    json_t *buttons = to_control_names(lua, "buttons", seen);
    json_t *axes = to_control_names(lua, "axes", seen);
    if (json_object_size(seen) > RUN_MAX_CONTROLS)
        brio_raise_error(lua, "%s: there can be %d buttons and axes at most", name, RUN_MAX_CONTROLS);
    scene->run.saved.rules = json_pack("{ss si ss sI sO sO}", "format", RUN_FORMAT, "version", RUN_VERSION, "game",
                                       brio_scene_game(scene), "rules", version, "buttons", buttons, "axes", axes);
    return 0;
}

static void push_rule(lua_State *lua, const char *key) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &rules_key);
    lua_getfield(lua, -1, key);
    lua_remove(lua, -2);
}

/* Pushes the run's own function of that name, and returns whether it has one. */
static bool push_handler(lua_State *lua, int run, const char *key) {
    lua_getiuservalue(lua, run, 1);
    bool there = lua_getfield(lua, -1, key) != LUA_TNIL;
    lua_remove(lua, -2);
    return there;
}

/* Pushes it. `options` is the index of a table with its own functions, or 0. */
static game_run *start_run(lua_State *lua, run_mode mode, json_t *record, int options, const char *name) {
    static const char *const handlers[] = {"read", "on_finish"};
    game_run *run = brio_push_run(lua, mode, record);
    int index = lua_gettop(lua);
    lua_getiuservalue(lua, index, 1);
    for (size_t i = 0; options && i < sizeof handlers / sizeof *handlers; i++) {
        brio_push_field(lua, options, handlers[i], LUA_TFUNCTION, name);
        lua_setfield(lua, -2, handlers[i]);
    }
    push_rule(lua, "start");
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 0);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &active_runs_key);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, -2, ++scene_of(lua)->run.saved.active_runs);
    lua_settop(lua, index);
    return run;
}

static int64_t choose_seed(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    long long count = ++scene->run.saved.seeds;
    uint64_t bits = brio_hash((uint64_t)(int64_t)brio_world_settings(scene->world)->seed, (uint64_t)count);
    request wanted = {.action = GET_SEED, .number = (int64_t)(bits & BRIO_MAX_SEED)};
    if (scene->options.has_seed) return wanted.number;
    return json_integer_value(brio_ask_store(lua, wanted, "seed %lld", count)) & BRIO_MAX_SEED;
}

static int begin(lua_State *lua) {
    const char *name = "runs.begin";
    const saved_state *saved = brio_require_rules(lua, name);
    brio_check_argument_count(lua, "runs.begin", 1, false);
    brio_options_argument(lua, 1, name, (const char *const[]){"seed", "params", "read", "on_finish", NULL});
    bool has_seed = lua_getfield(lua, 1, "seed") != LUA_TNIL;
    json_int_t seed = has_seed ? brio_to_whole(lua, -1, 0, 0, BRIO_MAX_SEED, name, "seed") : choose_seed(lua);
    if (!brio_push_field(lua, 1, "params", LUA_TTABLE, name)) lua_newtable(lua);
    json_t *params = brio_to_json(lua, -1, name);
    json_t *record = brio_hold_json(lua, json_pack("{sI sO so s[]}", "seed", seed, "params", params, "tick_rate",
                                                   number_json(tick_rate_of(scene_of(lua))), "input"));
    if (json_object_update(record, saved->rules) != 0) brio_raise_error(lua, "out of memory");
    start_run(lua, RUN_PLAY, record, 1, name);
    return 1;
}

static bool agrees(const json_t *record, const json_t *rules, const char *key) {
    return json_equal(json_object_get(record, key), json_object_get(rules, key));
}

/* Why this scene cannot follow the record, or NULL. */
static const char *find_mismatch(const brio_scene *scene, const json_t *record) {
    const json_t *rules = scene->run.saved.rules;
    if (!rules) return "this scene has no runs";
    if (!agrees(record, rules, "game")) return "it is a run of another game";
    if (whole_member(record, "rules") > whole_member(rules, "rules")) return "it is from a newer version of the game";
    if (whole_member(record, "rules") < whole_member(rules, "rules")) return "it is from an older version of the game";
    bool same = agrees(record, rules, "buttons") && agrees(record, rules, "axes") &&
                json_number_value(json_object_get(record, "tick_rate")) == tick_rate_of(scene);
    return same ? NULL : "its controls or its tick rate are not this game's";
}

static int give_problem(lua_State *lua, const char *problem) {
    lua_pushnil(lua);
    lua_pushstring(lua, problem);
    return 2;
}

/* After a replay has been taken over, an id means the user's own run, and not the one that the replay holds. */
json_t *brio_find_run(lua_State *lua, int64_t id) {
    const request wanted = {.action = GET_RUN, .number = id};
    char question[MAX_QUESTION];
    (void)snprintf(question, sizeof question, "run %lld", (long long)wanted.number);
    json_t *record = brio_ask_store(lua, wanted, "%s", question);
    if (json_is_null(record)) { /* it may have been added since that brio_answer */
        (void)snprintf(question, sizeof question, "run %lld after %lld", (long long)wanted.number,
                       scene_of(lua)->run.saved.changes);
        record = brio_ask_store(lua, wanted, "%s", question);
    }
    json_t *newer = brio_ask_store_again(lua, wanted, question, record, NULL);
    return newer ? newer : record;
}

static int watch(lua_State *lua) {
    const char *name = "runs.watch";
    brio_require_rules(lua, name);
    brio_check_argument_count(lua, "runs.watch", 2, false);
    const bool is_online = lua_type(lua, 1) == LUA_TSTRING && strchr(lua_tostring(lua, 1), '/');
    const int64_t id = is_online ? 0 : brio_to_whole(lua, 1, 0, 1, BRIO_MAX_SEED, name, "the score's id");
    brio_options_argument(lua, 2, name, (const char *const[]){"on_finish", NULL});
    brio_push_field(lua, 2, "on_finish", LUA_TFUNCTION, name); /* a mistake is one even if there is no such run */
    json_t *record = is_online ? brio_find_fetched_run(lua, lua_tostring(lua, 1)) : brio_find_run(lua, id);
    if (json_is_null(record))
        return give_problem(lua, is_online ? "online.fetch has not brought that run" : "that score has no run");
    brio_error error;
    if (brio_run_check(record, &error) != BRIO_OK) return give_problem(lua, error.message); /* a replay may be edited */
    const char *mismatch = find_mismatch(scene_of(lua), record);
    if (mismatch) return give_problem(lua, mismatch);
    start_run(lua, RUN_WATCH, record, 2, name);
    return 1;
}

static int export_run(lua_State *lua) {
    const char *name = "runs.export";
    saved_state *saved = brio_require_rules(lua, name);
    brio_check_argument_count(lua, "runs.export", 1, false);
    request wanted = {.action = EXPORT_RUN};
    wanted.number = brio_to_whole(lua, 1, 0, 1, BRIO_MAX_SEED, name, "the score's id");
    const json_t *outcome = brio_ask_store(lua, wanted, "export %lld", ++saved->exports);
    brio_push_json(lua, json_object_get(outcome, "path"));
    brio_push_json(lua, json_object_get(outcome, "problem"));
    return 2;
}

static const char *text_option(lua_State *lua, const char *key, const char *name) {
    return brio_push_field(lua, 2, key, LUA_TSTRING, name) ? brio_text_argument(lua, lua_gettop(lua), name, key) : NULL;
}

static int share(lua_State *lua) {
    const char *name = "runs.share";
    brio_require_rules(lua, name);
    brio_check_argument_count(lua, "runs.share", 2, false);
    const int64_t id = brio_to_whole(lua, 1, 0, 1, BRIO_MAX_SEED, name, "the score's id");
    brio_options_argument(lua, 2, name, (const char *const[]){"address", "name", NULL});
    const char *address = text_option(lua, "address", name), *player = text_option(lua, "name", name);
    if (address) brio_check_address(lua, address, name);
    if (address && strchr(address, '#'))
        brio_raise_error(lua, "%s: the address cannot have a #, since the run goes there", name);
    if (player && (!brio_is_utf8(player) || player[brio_score_name_length(player)]))
        brio_raise_error(lua, "%s: a name is UTF-8, of %d characters at most, with no control character", name,
                         SCORE_MAX_NAME);

    json_t *record = brio_find_run(lua, id);
    if (json_is_null(record)) return give_problem(lua, "that score has no run");
    brio_error error;
    if (brio_run_check(record, &error) != BRIO_OK) return give_problem(lua, error.message);
    if (player) {
        json_object_set_new(record, "name", json_string(player));
        brio_run_seal(record);
    }
    char *code = lua_newuserdatauv(lua, BRIO_MAX_RUN_LINK + 1, 0);
    if (!brio_run_link_write(record, code))
        return give_problem(lua, "the run is too long for a link, but can be exported");
    const char *link = lua_pushfstring(lua, "%s" BRIO_RUN_LINK_MARK "%s", address ? address : "", code);
    const brio_host *host = &scene_of(lua)->options.host;
    if (host->share && brio_playback_of(scene_of(lua)) == BRIO_PLAYBACK_LIVE) host->share(host->user, link);
    return 1;
}

static int apply_controls(lua_State *lua) {
    brio_record_controls(lua, lua_touserdata(lua, 1), 2);
    return 0;
}

/* `read` has returned by the time that its table is looked at, so a fault there is given the line of the rules. */
static void take_controls(lua_State *lua, game_run *run) {
    lua_pushcfunction(lua, apply_controls);
    lua_pushlightuserdata(lua, run);
    lua_rotate(lua, -3, -1);
    if (lua_pcall(lua, 2, 0, 0) == LUA_OK) return;
    push_rule(lua, "place");
    brio_raise_error(lua, "%s: %s", lua_tostring(lua, -1), lua_tostring(lua, -2));
}

static void step_run(lua_State *lua, int index) {
    game_run *run = lua_touserdata(lua, index);
    if (run->ended || (run->paused && run->mode != RUN_VERIFY)) return;
    if (run->mode == RUN_PLAY) {
        if (!push_handler(lua, index, "read")) push_rule(lua, "read");
        lua_pushvalue(lua, index);
        lua_call(lua, 1, 1);
        if (run->ended || run->paused) return;
    }
    run->ticks++;
    memcpy(run->before, run->controls, sizeof run->before);
    if (run->mode == RUN_PLAY) {
        take_controls(lua, run);
    } else {
        brio_follow_controls(run);
    }
    push_rule(lua, "step");
    lua_pushvalue(lua, index);
    lua_pushnumber(lua, 1 / tick_rate_of(scene_of(lua)));
    run->stepping = true;
    lua_call(lua, 2, 0);
    run->stepping = false;
    bool ran_out = !run->ended && run->mode != RUN_PLAY && run->ticks == whole_member(run->record, "ticks");
    run->ended = run->ended || ran_out;
    if (!(run->finished || ran_out) || !push_handler(lua, index, "on_finish")) return;
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 0);
}

/* Those that begin meanwhile wait for the next tick. */
static void step_runs(lua_State *lua) {
    saved_state *saved = &scene_of(lua)->run.saved;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &active_runs_key);
    int list = lua_gettop(lua);
    for (lua_Integer i = 1, count = saved->active_runs; i <= count; i++) {
        lua_rawgeti(lua, list, i);
        step_run(lua, list + 1);
        lua_settop(lua, list);
    }
    lua_Integer kept = 0;
    for (lua_Integer i = 1; i <= saved->active_runs; i++) {
        lua_rawgeti(lua, list, i);
        lua_pushnil(lua);
        lua_rawseti(lua, list, i);
        if (!((const game_run *)lua_touserdata(lua, -1))->ended) lua_rawseti(lua, list, ++kept);
        lua_settop(lua, list);
    }
    saved->active_runs = kept;
}

static const brio_answer *next_import(const brio_scene *scene) {
    char question[32];
    if (!scene->run.saved.rules) return NULL;
    (void)snprintf(question, sizeof question, IMPORT_QUESTION, scene->run.saved.imports + 1);
    return brio_find_answer(scene, question);
}

static void tell_of_imports(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    for (const brio_answer *next; (next = next_import(scene)) && next->tick <= brio_present_tick(scene);
         lua_settop(lua, 0)) {
        scene->run.saved.imports++;
        scene->run.saved.changes++;
        const json_t *outcome = brio_hold_json(lua, json_loads(next->text, JSON_DECODE_ANY, NULL));
        const json_t *row = json_object_get(outcome, "row");
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &library_key);
        if (lua_getfield(lua, -1, "on_import") == LUA_TNIL) continue;
        if (!lua_isfunction(lua, -1))
            brio_raise_error(lua, "runs.on_import is a %s; it must be a function", luaL_typename(lua, -1));
        if (row) {
            brio_push_row(lua, row);
        } else {
            lua_pushnil(lua);
        }
        brio_push_json(lua, json_object_get(outcome, "problem"));
        lua_call(lua, 2, 0);
    }
}

/* It walks the table, since looking a name up may allocate, and so raise an error. */
bool brio_scene_hears_imports(const brio_scene *scene) {
    lua_State *lua = scene->lua;
    if (!lua || !scene->run.saved.rules || !lua_checkstack(lua, 3)) return false;
    bool hears = false;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &library_key);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        hears = hears || (lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), "on_import") == 0);
    lua_pop(lua, 1);
    return hears;
}

static int run_tick(lua_State *lua) {
    tell_of_imports(lua);
    step_runs(lua);
    return 0;
}

static brio_result tick_runs(void *user, const brio_tick *tick, brio_error *error) {
    (void)tick;
    return brio_call_protected(brio_running_thread(user), run_tick, NULL, error);
}

static double runs_due(void *user, const brio_world *world) {
    (void)world;
    const brio_scene *scene = user;
    if (scene->run.saved.active_runs > 0) return 0;
    const brio_answer *next = next_import(scene);
    return next ? ((double)next->tick - 0.5) / tick_rate_of(scene) : HUGE_VAL;
}

static int start_verified(lua_State *lua) {
    scene_of(lua)->run.saved.verified = start_run(lua, RUN_VERIFY, lua_touserdata(lua, 1), 0, "verify");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &verified_key);
    return 0;
}

brio_result brio_begin_verifying(brio_scene *fresh, json_t *record, brio_error *error) {
    const char *mismatch = find_mismatch(fresh, record);
    if (mismatch) return brio_fail(error, BRIO_ERROR_FILE, "%s", mismatch);
    return brio_call_protected(fresh->lua, start_verified, record, error);
}

bool brio_is_verifying(const brio_scene *fresh) {
    return !fresh->run.saved.verified->ended;
}

brio_result brio_finish_verifying(const brio_scene *fresh, brio_error *error) {
    const game_run *run = fresh->run.saved.verified;
    const json_t *details = json_object_get(run->record, "details");
    double claimed = json_number_value(json_object_get(run->record, "score")), earned = json_number_value(run->score);
    if (!run->finished) return brio_fail(error, BRIO_ERROR_FILE, "it claims %.15g, but does not finish", claimed);
    if (earned != claimed)
        return brio_fail(error, BRIO_ERROR_FILE, "it claims %.15g, but earns %.15g", claimed, earned);
    if (run->ticks != whole_member(run->record, "ticks") ||
        (details != run->details && !json_equal(details, run->details)))
        return brio_fail(error, BRIO_ERROR_FILE, "it does not end as it claims to");
    return BRIO_OK;
}

void brio_open_runs(lua_State *lua) {
    static const luaL_Reg functions[] = {{"define", define},     {"begin", begin}, {"watch", watch},
                                         {"export", export_run}, {"share", share}, {NULL, NULL}};
    brio_scene *scene = scene_of(lua);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &active_runs_key);
    luaL_newlib(lua, functions);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &library_key);
    lua_setglobal(lua, "runs");
    brio_system_desc system = BRIO_SYSTEM_DESC(.name = "runs", .tick = tick_runs, .due = runs_due, .user = scene);
    brio_error error;
    brio_raise_if_failed(lua, brio_system_add(scene->world, &system, &error), &error);
}

/* The global `store`. */
#include "base/utf8.h"
#include "scene/saves/online.h"

#include <brio/system.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_KEY 256 /* bytes, of a value's or a board's name */
#define MAX_KEYS 100000

const char *brio_scene_game(const brio_scene *scene) {
    return scene->run.saved.game;
}

void brio_require_store(lua_State *lua, const char *name) {
    brio_refuse_in_signal(lua, name);
    if (!*brio_scene_game(scene_of(lua)))
        brio_raise_error(lua, "%s: call store.open(\"my-game\") first, to name the save", name);
}

static const char *to_key(lua_State *lua, const char *name, const char *what) {
    brio_require_store(lua, name);
    const char *key = brio_text_argument(lua, 1, name, what);
    if (!*key || strlen(key) > MAX_KEY || !brio_is_utf8(key))
        brio_raise_error(lua, "%s: %s must be UTF-8 text of 1 to %d bytes", name, what, MAX_KEY);
    return key;
}

static int name_save(lua_State *lua) {
    const char *name = "store.open";
    brio_refuse_in_signal(lua, name);
    brio_check_argument_count(lua, "store.open", 1, false);
    brio_scene *scene = scene_of(lua);
    const char *game = brio_text_argument(lua, 1, name, "the save's name");
    if (!is_game_name(game)) brio_raise_error(lua, "%s: " GAME_NAME_RULE, name, BRIO_MAX_GAME_NAME);
    if (scene->run.saved.open || brio_present_tick(scene) > 0)
        brio_raise_error(lua, "%s: call it once, as the scene loads", name);
    scene->run.saved.open = malloc(sizeof(open_save));
    if (!scene->run.saved.open) brio_raise_error(lua, "out of memory");
    *scene->run.saved.open = (open_save){.generation_tick = NEVER, .circles_tick = NEVER};
    memcpy(scene->run.saved.game, game, strlen(game) + 1);
    brio_push_json(lua, brio_ask_store(lua, (request){.action = GET_PROBLEM}, "problem"));
    return 1;
}

static reading *find_reading(lua_State *lua, readings *all, const char *key) {
    if (all->count == MAX_KEYS && !json_object_get(all->index, key))
        brio_raise_error(lua, "store: a session can use %d keys at most", MAX_KEYS);
    reading *item = brio_readings_find(all, key);
    if (!item) brio_raise_error(lua, "out of memory");
    return item;
}

/* The save is asked at a key's first use in a tick, so that within a tick only the scene changes what it sees. The
 * reading is looked up anew after each question: that may run a finaliser, which may use the store too. */
static reading *read_current(lua_State *lua, readings *all, const char *key, request wanted, const char *question) {
    int64_t tick = brio_world_tick(scene_of(lua)->world);
    if (!find_reading(lua, all, key)->value) {
        json_t *first = brio_ask_store(lua, wanted, "%s", question);
        brio_reading_learn(find_reading(lua, all, key), first, tick);
    }
    reading *item = find_reading(lua, all, key);
    if (item->used == tick) return item;
    item->used = tick;
    int64_t checked = item->checked;
    json_t *known = brio_hold_json(lua, json_incref(item->value));
    json_t *newer = brio_ask_store_again(lua, wanted, question, known, &checked);
    item = find_reading(lua, all, key);
    if (newer || checked != item->checked) brio_reading_learn(item, newer ? newer : known, tick);
    item->checked = checked;
    return item;
}

static int get_value(lua_State *lua) {
    brio_check_argument_count(lua, "store.get", 2, false);
    const char *key = to_key(lua, "store.get", "the key");
    lua_settop(lua, 2);
    open_save *open = scene_of(lua)->run.saved.open;
    char question[MAX_QUESTION], place[64];
    (void)snprintf(question, sizeof question, "value %s", key);
    reading *item = read_current(lua, &open->values, key, (request){.action = GET_VALUE, .key = key}, question);
    if (brio_user_store(scene_of(lua))) {
        int line = 0;
        const char *file = brio_find_place(lua, &line);
        (void)snprintf(place, sizeof place, "%llx:%d", (unsigned long long)brio_hash_string(0, file ? file : ""), line);
        brio_reading_note_get(item, place, brio_world_tick(scene_of(lua)->world));
    }
    if (json_is_null(item->value)) {
        lua_settop(lua, 2);
    } else {
        brio_push_json(lua, brio_hold_json(lua, json_incref(item->value)));
    }
    return 1;
}

static int set_value(lua_State *lua) {
    brio_check_argument_count(lua, "store.set", 2, false);
    const char *key = to_key(lua, "store.set", "the key");
    if (lua_isnone(lua, 2)) brio_raise_error(lua, "store.set: the value is missing; to remove one, give nil");
    json_t *value = brio_to_json(lua, 2, "store.set");
    brio_scene *scene = scene_of(lua);
    saved_state *saved = &scene->run.saved;
    reading *item = find_reading(lua, &saved->open->values, key);
    int64_t tick = brio_world_tick(scene->world);
    const store_interface *store = brio_live_store(scene);
    brio_error error;
    if (store) {
        brio_result result =
            store->write(scene->options.host.store, saved->game, &saved->open->values, item, value, tick, &error);
        brio_raise_if_failed(lua, result, &error);
    }
    brio_reading_note_set(item, value, tick);
    return 0;
}

void brio_push_row(lua_State *lua, const json_t *row) {
    static const char *const keys[] = {"id", "rank", "score", "name", "date", "details", "rules", "seed", "params"};
    const json_t *rules = scene_of(lua)->run.saved.rules;
    bool playable = rules && whole_member(row, "rules") == whole_member(rules, "rules");
    lua_newtable(lua);
    for (size_t i = 0; i < sizeof keys / sizeof *keys - (playable ? 0 : 2); i++) {
        brio_push_json(lua, json_object_get(row, keys[i]));
        lua_setfield(lua, -2, keys[i]);
    }
}

/* It is pushed as by brio_hold_json. */
static json_t *read_page(lua_State *lua, request wanted) {
    const saved_state *saved = &scene_of(lua)->run.saved;
    open_save *open = saved->open;
    if (open->page_changes != saved->changes) brio_readings_release(&open->pages);
    open->page_changes = saved->changes;
    char question[MAX_QUESTION];
    (void)snprintf(question, sizeof question, "scores %s page %lld size %lld after %lld", wanted.key,
                   (long long)wanted.number, (long long)wanted.size, saved->changes);
    return brio_hold_json(lua, json_incref(read_current(lua, &open->pages, question, wanted, question)->value));
}

void brio_push_page(lua_State *lua, const json_t *page) {
    static const char *const counts[] = {"page", "pages", "total"};
    const json_t *rows = json_object_get(page, "rows");
    lua_newtable(lua);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        brio_push_row(lua, json_array_get(rows, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        lua_pushinteger(lua, whole_member(page, counts[i]));
        lua_setfield(lua, -2, counts[i]);
    }
}

static int give_scores(lua_State *lua) {
    const char *name = "store.scores";
    brio_check_argument_count(lua, "store.scores", 3, false);
    request wanted = {.action = GET_PAGE, .key = to_key(lua, name, "the board")};
    wanted.number = brio_to_whole(lua, 2, 1, 1, BRIO_MAX_SEED, name, "the page");
    wanted.size = brio_to_whole(lua, 3, USUAL_PAGE_SIZE, 1, MAX_PAGE_SIZE, name, "the page's size");
    brio_push_page(lua, read_page(lua, wanted));
    return 1;
}

json_t *brio_to_score(lua_State *lua, int index, const char *name) {
    if (lua_type(lua, index) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, index)))
        brio_raise_error(lua, "%s: the score must be a finite number", name);
    return brio_hold_json(lua, number_json(lua_tonumber(lua, index)));
}

void brio_add_score(lua_State *lua, const char *board, json_t *entry, int index, const char *name) {
    if (!lua_isnil(lua, index)) {
        const char *player = brio_text_argument(lua, index, name, "the name");
        if (player[brio_score_name_length(player)] || json_object_set_new(entry, "name", json_string(player)) != 0) {
            brio_raise_error(lua, "%s: the name must be UTF-8 text of at most %d characters, and no control character",
                             name, SCORE_MAX_NAME);
        }
    }
    request wanted = {.action = ADD_SCORE, .key = board, .value = entry};
    brio_push_row(lua, brio_ask_store(lua, wanted, SCORE_QUESTION "%lld", ++scene_of(lua)->run.saved.changes));
}

static int add_plain_score(lua_State *lua) {
    const char *name = "store.add_score", *board = to_key(lua, name, "the board");
    if (strcmp(board, FRIENDS_BOARD) == 0) brio_raise_error(lua, "%s: only verified runs join \"%s\"", name, board);
    brio_check_argument_count(lua, "store.add_score", 2, false);
    brio_options_argument(lua, 2, name, (const char *const[]){"score", "name", "details", NULL});
    json_t *entry = brio_hold_json(lua, json_object());
    lua_getfield(lua, 2, "score");
    json_object_set(entry, "score", brio_to_score(lua, -1, name));
    if (brio_push_field(lua, 2, "details", LUA_TTABLE, name))
        json_object_set(entry, "details", brio_to_json(lua, -1, name));
    lua_getfield(lua, 2, "name");
    brio_add_score(lua, board, entry, lua_gettop(lua), name);
    return 1;
}

void brio_open_saves(lua_State *lua) {
    static const luaL_Reg functions[] = {{"open", name_save},
                                         {"get", get_value},
                                         {"set", set_value},
                                         {"scores", give_scores},
                                         {"add_score", add_plain_score},
                                         {NULL, NULL}};
    brio_open_json(lua);
    luaL_newlib(lua, functions);
    lua_setglobal(lua, "store");
    brio_open_run_objects(lua);
    brio_open_runs(lua);
    brio_open_online(lua);
    brio_open_messages(lua);
}

void brio_close_saves(brio_scene *scene) {
    brio_close_scratch(scene);
    open_save *open = scene->run.saved.open;
    if (open) {
        brio_readings_release(&open->values);
        brio_readings_release(&open->pages);
        json_decref(open->circles);
    }
    free(open);
    json_decref(scene->run.saved.rules);
}

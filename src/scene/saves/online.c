/* The global `online`: circles of friends, and their boards on a server. */
#include "scene/saves/online.h"

#include "base/strings.h"
#include "scene/bind/bind.h"

#include <brio/online.h>

static const char fetched_key = 0; /* its address is a key of the registry: from a row's id to its reply's question */

int64_t brio_scene_rules(const brio_scene *scene) {
    return whole_member(scene->run.saved.rules, "rules");
}

/* Leaves `count` arguments on the stack. */
static void begin_call(lua_State *lua, const char *name, int count) {
    brio_require_rules(lua, name);
    brio_check_argument_count(lua, name, count, false);
    lua_settop(lua, count);
}

/* For a call whose last argument is its callback. */
static void begin_request(lua_State *lua, const char *name, int count) {
    begin_call(lua, name, count);
    if (!lua_isnil(lua, count) && !lua_isfunction(lua, count))
        brio_raise_error(lua, "%s: the callback is a %s; it must be a function", name, luaL_typename(lua, count));
}

static json_int_t circle_argument(lua_State *lua, const char *name) {
    if (lua_isnil(lua, 1)) brio_raise_error(lua, "%s: the circle's id is missing", name);
    return brio_to_whole(lua, 1, 0, 1, BRIO_MAX_SEED, name, "the circle's id");
}

/* A person types it, so what is wrong with it is the server's to say, and no error in the scene. */
static json_t *name_argument(lua_State *lua, int index, const char *name) {
    return text_json(brio_text_argument(lua, index, name, "the name"));
}

static int give_available(lua_State *lua) {
    begin_call(lua, "online.available", 0);
    const bool available = brio_known_circles(lua);
    lua_pushboolean(lua, available);
    if (!available) lua_pushliteral(lua, NOT_ONLINE);
    return available ? 1 : 2;
}

static int give_circles(lua_State *lua) {
    begin_call(lua, "online.circles", 0);
    json_t *list = brio_known_circles(lua);
    brio_push_json(lua, brio_hold_json(lua, list ? json_incref(list) : json_array()));
    return 1;
}

static int create_circle(lua_State *lua) {
    const char *name = "online.create";
    begin_request(lua, name, 2);
    json_t *wanted = json_pack("{ss so}", "action", "create", "name", name_argument(lua, 1, name));
    return brio_request_online(lua, brio_hold_json(lua, wanted), 2, NULL);
}

static int join_circle(lua_State *lua) {
    const char *name = "online.join";
    begin_request(lua, name, 3);
    const json_int_t circle = circle_argument(lua, name);
    json_t *wanted = json_pack("{ss sI so}", "action", "join", "circle", circle, "name", name_argument(lua, 2, name));
    return brio_request_online(lua, brio_hold_json(lua, wanted), 3, NULL);
}

static int leave_circle(lua_State *lua) {
    const char *name = "online.leave";
    begin_request(lua, name, 2);
    json_t *wanted = json_pack("{ss sI}", "action", "leave", "circle", circle_argument(lua, name));
    return brio_request_online(lua, brio_hold_json(lua, wanted), 2, NULL);
}

static int share_circle(lua_State *lua) {
    const char *name = "online.share";
    begin_call(lua, name, 2);
    const json_int_t circle = circle_argument(lua, name);
    brio_options_argument(lua, 2, name, (const char *const[]){"address", NULL});
    const char *address =
        brio_push_field(lua, 2, "address", LUA_TSTRING, name) ? brio_text_argument(lua, 3, name, "address") : NULL;
    if (address) brio_check_address(lua, address, name);
    if (address && strchr(address, '#'))
        brio_raise_error(lua, "%s: the address cannot have a #, since the circle's key goes there", name);
    json_t *wanted =
        json_pack("{ss sI so*}", "action", "share", "circle", circle, "address", address ? text_json(address) : NULL);
    return brio_request_online(lua, brio_hold_json(lua, wanted), 0, NULL);
}

static int ask_for_link(lua_State *lua) {
    begin_call(lua, "online.ask_for_link", 0);
    return brio_request_online(lua, brio_hold_json(lua, json_pack("{ss}", "action", "ask_for_link")), 0, NULL);
}

/* The run goes as text, since a client that read and wrote its JSON might turn 1.0 into 1, and so break its seal. */
static int post_run(lua_State *lua) {
    const char *name = "online.post";
    begin_request(lua, name, 3);
    const json_int_t circle = circle_argument(lua, name);
    const json_t *run = brio_find_run(lua, brio_to_whole(lua, 2, 0, 1, BRIO_MAX_SEED, name, "the score's id"));
    char *text = canonical_json(run);
    json_t *wanted = json_pack("{ss sI ss}", "action", "post", "circle", circle, "run", text);
    free(text);
    return brio_request_online(lua, brio_hold_json(lua, wanted), 3, json_is_null(run) ? "that score has no run" : NULL);
}

static int ask_for_scores(lua_State *lua) {
    const char *name = "online.scores";
    begin_request(lua, name, 4);
    const json_int_t circle = circle_argument(lua, name);
    const json_int_t page = brio_to_whole(lua, 2, 1, 1, BRIO_MAX_SEED, name, "the page");
    const json_int_t size = brio_to_whole(lua, 3, USUAL_PAGE_SIZE, 1, MAX_PAGE_SIZE, name, "the page's size");
    json_t *wanted = json_pack("{ss sI sI sI}", "action", "scores", "circle", circle, "page", page, "size", size);
    return brio_request_online(lua, brio_hold_json(lua, wanted), 4, NULL);
}

/* The id of a circle's row is text, so that it is never taken for one of the save's. */
static void push_row_id(lua_State *lua, const json_t *wanted, int64_t score) {
    lua_pushfstring(lua, "%I/%I", (lua_Integer)whole_member(wanted, "circle"), (lua_Integer)score);
}

static int fetch_run(lua_State *lua) {
    const char *name = "online.fetch";
    begin_request(lua, name, 2);
    const char *id = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "";
    int64_t circle, score;
    if (!brio_parse_integer(&id, '/', 1, BRIO_MAX_SEED, &circle) ||
        !brio_parse_integer(&id, '\0', 1, BRIO_MAX_SEED, &score))
        brio_raise_error(lua, "%s: the id must be that of a row of online.scores", name);
    json_t *wanted =
        json_pack("{ss sI sI}", "action", "fetch", "circle", (json_int_t)circle, "score", (json_int_t)score);
    return brio_request_online(lua, brio_hold_json(lua, wanted), 2, NULL);
}

json_t *brio_find_fetched_run(lua_State *lua, const char *id) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &fetched_key);
    const brio_answer *answer =
        lua_getfield(lua, -1, id) == LUA_TSTRING ? brio_find_answer(scene_of(lua), lua_tostring(lua, -1)) : NULL;
    json_t *run =
        json_object_get(brio_hold_json(lua, answer ? json_loads(answer->text, 0, NULL) : json_null()), "value");
    return run ? run : json_null();
}

/* Of the row on the top. */
static void set_row_id(lua_State *lua, const json_t *wanted, const json_t *row) {
    push_row_id(lua, wanted, whole_member(row, "id"));
    lua_setfield(lua, -2, "id");
}

void brio_push_online_value(lua_State *lua, const json_t *wanted, json_t *value, const char *question) {
    const char *action = text_member(wanted, "action");
    if (strcmp(action, "post") == 0) {
        brio_push_row(lua, value);
        set_row_id(lua, wanted, value);
    } else if (strcmp(action, "scores") == 0) {
        const json_t *rows = json_object_get(value, "rows");
        brio_push_page(lua, value);
        for (size_t i = 0; i < json_array_size(rows); i++, lua_pop(lua, 1)) {
            lua_rawgeti(lua, -1, (lua_Integer)i + 1);
            set_row_id(lua, wanted, json_array_get(rows, i));
        }
    } else if (strcmp(action, "fetch") == 0) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &fetched_key);
        push_row_id(lua, wanted, whole_member(wanted, "score"));
        lua_pushstring(lua, question);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    } else {
        brio_push_json(lua, value);
    }
}

void brio_open_online(lua_State *lua) {
    static const luaL_Reg functions[] = {{"available", give_available},
                                         {"circles", give_circles},
                                         {"create", create_circle},
                                         {"join", join_circle},
                                         {"leave", leave_circle},
                                         {"share", share_circle},
                                         {"ask_for_link", ask_for_link},
                                         {"post", post_run},
                                         {"scores", ask_for_scores},
                                         {"fetch", fetch_run},
                                         {NULL, NULL}};
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &fetched_key);
    luaL_newlib(lua, functions);
    brio_open_online_replies(lua);
    lua_setglobal(lua, "online");
}

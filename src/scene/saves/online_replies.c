/* From a scene to its host's client, and back. All that comes back is input: it goes into the replay with its tick, and
 * the scene reads only from there. So a session plays again without the network, and sends nothing a second time. */
#include "base/error.h"
#include "scene/replay/answers.h"
#include "scene/replay/replay.h"
#include "scene/saves/online.h"

#include <brio/online.h>
#include <brio/system.h>

#include <inttypes.h>
#include <stdio.h>

#define MAX_WAITING 256 /* requests */
#define REPLY_QUESTION "online %.40s"
#define INVITATION_QUESTION "invitation %lld" /* from 1 */
#define CUT_OFF "{\"problem\":\"the request was made in a part of the game that was only played back\"}"

/* Their addresses are keys of the registry. */
static const char waiting_key = 0, library_key = 0;

/* Its user values are the callback and the request. */
typedef struct waiting_request {
    char question[64];
    bool sent;
    const char *problem; /* a constant, for one that was never to be sent */
} waiting_request;

static const brio_online_client *live_client(const brio_scene *scene) {
    return brio_playback_of(scene) == BRIO_PLAYBACK_LIVE ? scene->options.host.online : NULL;
}

static brio_result add_answer(const brio_scene *scene, int64_t tick, const char *question, const char *text,
                              brio_error *error) {
    brio_lock_replay(scene, true);
    brio_result result = brio_answers_add(&scene->options.replay->told, tick, question, text, error);
    brio_lock_replay(scene, false);
    return result;
}

static brio_result add_json_answer(const brio_scene *scene, int64_t tick, const char *question, const json_t *value,
                                   brio_error *error) {
    char *text = canonical_json(value);
    brio_result result = text ? add_answer(scene, tick, question, text, error) : (brio_result)BRIO_NO_MEMORY(error);
    free(text);
    return result;
}

/* Only a difference goes into the replay, so a scene can ask on every tick without filling it. */
json_t *brio_known_circles(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    open_save *open = scene->run.saved.open;
    const int64_t tick = brio_world_tick(scene->world);
    if (open->circles_tick == tick) return open->circles;
    open->circles_tick = tick;
    char question[32];
    (void)snprintf(question, sizeof question, "circles %lld", (long long)tick);
    const brio_answer *recorded = brio_find_answer(scene, question);
    const brio_online_client *client = live_client(scene);
    const char *text = recorded ? recorded->text : NULL;
    if (!recorded && client) text = client->list(scene->options.host.user, brio_scene_game(scene));
    json_t *list = text ? json_loads(text, 0, NULL) : NULL;
    const bool differs = json_is_array(list) && !json_equal(list, open->circles);
    if (differs) json_replace(&open->circles, list);
    json_decref(list);
    brio_error error;
    if (differs && !recorded)
        brio_raise_if_failed(lua, add_json_answer(scene, tick, question, open->circles, &error), &error);
    return open->circles;
}

/* It is pushed. Lua holds it whether or not it is sent, so that its memory is the same in a replay. */
static const char *push_text(lua_State *lua, const json_t *value) {
    size_t size = json_dumpb(value, NULL, 0, CANONICAL_JSON);
    char *text = lua_newuserdatauv(lua, size + 1, 0);
    text[json_dumpb(value, text, size, CANONICAL_JSON)] = '\0';
    return text;
}

/* The ticket has a hash of the request, so that after a rewind a late reply cannot be taken for another's. */
static void send_request(lua_State *lua, json_t *wanted, waiting_request *waiting) {
    brio_scene *scene = scene_of(lua);
    char ticket[40];
    json_object_set_new(wanted, "game", json_string(brio_scene_game(scene)));
    json_object_set_new(wanted, "rules", json_integer(brio_scene_rules(scene)));
    (void)snprintf(ticket, sizeof ticket, "%lld-%016" PRIx64, ++scene->run.saved.open->requests,
                   brio_hash_string(0, push_text(lua, wanted)));
    (void)snprintf(waiting->question, sizeof waiting->question, REPLY_QUESTION, ticket);
    json_object_set_new(wanted, "ticket", json_string(ticket));
    const char *text = push_text(lua, wanted);
    const brio_online_client *client = live_client(scene);
    if (client) client->send(scene->options.host.user, text);
    waiting->sent = client;
    lua_pop(lua, 2);
}

int brio_request_online(lua_State *lua, json_t *wanted, int callback, const char *problem) {
    open_save *open = scene_of(lua)->run.saved.open;
    if (open->waiting >= MAX_WAITING) problem = "too many requests are waiting for the server";
    if (!brio_known_circles(lua)) problem = NOT_ONLINE;
    waiting_request *waiting = lua_newuserdatauv(lua, sizeof *waiting, 2);
    *waiting = (waiting_request){.problem = problem};
    if (callback) {
        lua_pushvalue(lua, callback);
        lua_setiuservalue(lua, -2, 1);
    }
    brio_hold_json(lua, json_incref(wanted));
    lua_setiuservalue(lua, -2, 2);
    if (!problem) send_request(lua, wanted, waiting);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &waiting_key);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, ++open->waiting);
    if (!problem) {
        lua_pushboolean(lua, true);
        return 1;
    }
    lua_pushnil(lua);
    lua_pushstring(lua, problem);
    return 2;
}

static bool is_due(const brio_scene *scene, const brio_answer *answer) {
    return answer && answer->tick <= brio_present_tick(scene);
}

/* A request from a tick that was played back is not sent, and its reply may have gone with the rest of the replay. */
static const brio_answer *find_reply(lua_State *lua, const waiting_request *waiting) {
    const brio_scene *scene = scene_of(lua);
    brio_error error;
    if (!waiting->sent && !brio_find_answer(scene, waiting->question) && brio_playback_of(scene) == BRIO_PLAYBACK_LIVE)
        brio_raise_if_failed(lua, add_answer(scene, brio_present_tick(scene), waiting->question, CUT_OFF, &error),
                             &error);
    return brio_find_answer(scene, waiting->question);
}

/* Returns whether the request at `index` is over. */
static bool deliver_reply(lua_State *lua, int index) {
    const waiting_request *waiting = lua_touserdata(lua, index);
    const brio_answer *answer = waiting->problem ? NULL : find_reply(lua, waiting);
    if (!waiting->problem && !is_due(scene_of(lua), answer)) return false;
    const json_t *reply = brio_hold_json(lua, answer ? json_loads(answer->text, JSON_DECODE_ANY, NULL)
                                                     : json_pack("{ss}", "problem", waiting->problem));
    lua_getiuservalue(lua, index, 2);
    const json_t *wanted = *(json_t **)lua_touserdata(lua, -1);
    const bool has_callback = lua_getiuservalue(lua, index, 1) != LUA_TNIL;
    if (json_object_get(reply, "value")) {
        brio_push_online_value(lua, wanted, json_object_get(reply, "value"), waiting->question);
    } else {
        lua_pushnil(lua);
    }
    brio_push_json(lua, json_object_get(reply, "problem"));
    if (has_callback) lua_call(lua, 2, 0);
    return true;
}

/* Those that are made meanwhile wait for the next tick. */
static void deliver_replies(lua_State *lua) {
    open_save *open = scene_of(lua)->run.saved.open;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &waiting_key);
    const int list = lua_gettop(lua);
    lua_Integer kept = 0;
    for (lua_Integer i = 1, count = open->waiting; i <= open->waiting; i++, lua_settop(lua, list)) {
        lua_rawgeti(lua, list, i);
        lua_pushnil(lua);
        lua_rawseti(lua, list, i);
        if (i <= count && deliver_reply(lua, list + 1)) continue;
        lua_settop(lua, list + 1);
        lua_rawseti(lua, list, ++kept);
    }
    open->waiting = kept;
}

static const brio_answer *next_invitation(const brio_scene *scene) {
    char question[32];
    (void)snprintf(question, sizeof question, INVITATION_QUESTION, scene->run.saved.open->invitations + 1);
    return brio_find_answer(scene, question);
}

static void deliver_invitations(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    for (const brio_answer *next; is_due(scene, next = next_invitation(scene)); lua_settop(lua, 0)) {
        scene->run.saved.open->invitations++;
        const json_t *reply = brio_hold_json(lua, json_loads(next->text, JSON_DECODE_ANY, NULL));
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &library_key);
        if (lua_getfield(lua, -1, "on_invite") == LUA_TNIL) continue;
        if (!lua_isfunction(lua, -1))
            brio_raise_error(lua, "online.on_invite is a %s; it must be a function", luaL_typename(lua, -1));
        brio_push_json(lua, json_object_get(reply, "value"));
        brio_push_json(lua, json_object_get(reply, "problem"));
        lua_call(lua, 2, 0);
    }
}

static int deliver(lua_State *lua) {
    deliver_invitations(lua);
    deliver_replies(lua);
    return 0;
}

static double online_due(void *user, const brio_world *world) {
    (void)world;
    const brio_scene *scene = user;
    if (!scene->run.saved.rules) return HUGE_VAL;
    if (scene->run.saved.open->waiting > 0) return 0;
    const brio_answer *next = next_invitation(scene);
    return next ? ((double)next->tick - 0.5) / tick_rate_of(scene) : HUGE_VAL;
}

static brio_result tick_online(void *user, const brio_tick *tick, brio_error *error) {
    (void)tick;
    if (online_due(user, NULL) == HUGE_VAL) return BRIO_OK;
    return brio_call_protected(brio_running_thread(user), deliver, NULL, error);
}

void brio_open_online_replies(lua_State *lua) {
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &library_key);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &waiting_key);
    brio_scene *scene = scene_of(lua);
    brio_system_desc system = BRIO_SYSTEM_DESC(.name = "online", .tick = tick_online, .due = online_due, .user = scene);
    brio_error error;
    brio_raise_if_failed(lua, brio_system_add(scene->world, &system, &error), &error);
}

/* The host's side */

static brio_result add_reply(const brio_scene *scene, const char *question, const char *text, brio_error *error) {
    json_t *reply = text ? json_loads(text, 0, NULL) : NULL;
    brio_result result = BRIO_OK;
    if (!json_object_get(reply, "value") && !*text_member(reply, "problem")) {
        result = BRIO_INVALID(error, "the reply must be JSON with a value or a problem");
    } else if (!brio_find_answer(scene, question)) {
        result = add_json_answer(scene, scene->options.replay->end + 1, question, reply, error);
    }
    json_decref(reply);
    return result;
}

static brio_result enter_and_add_reply(brio_scene *scene, const char *question, const char *text, brio_error *error) {
    scene_entry entry;
    BRIO_TRY(brio_enter_scene(scene, &entry, error));
    return brio_leave_scene(&entry, add_reply(scene, question, text, entry.error));
}

brio_result brio_scene_reply_online(brio_scene *scene, const char *ticket, const char *reply, brio_error *error) {
    if (!ticket) return BRIO_INVALID(error, "the ticket is NULL");
    char question[64];
    (void)snprintf(question, sizeof question, REPLY_QUESTION, ticket);
    return enter_and_add_reply(scene, question, reply, error);
}

brio_result brio_scene_report_invitation(brio_scene *scene, const char *reply, brio_error *error) {
    char question[32];
    long long number = 0;
    do (void)snprintf(question, sizeof question, INVITATION_QUESTION, ++number);
    while (brio_find_answer(scene, question));
    return enter_and_add_reply(scene, question, reply, error);
}

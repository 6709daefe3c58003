/* `online` in a scene, with a client that only takes notes. */
#include "app/scenes.h"

#include <brio/online.h>
#include <brio/store.h>

#include <jansson.h>

#define RULES                                                                                                          \
    "store.open 'game' runs.define{ read = function() return {} end, start = function() end,\n"                        \
    "  step = function(run) run:finish(run.seed) end }\n"                                                              \
    "local heard = {} function hear(...) for _, word in ipairs{...} do heard[#heard + 1] = tostring(word) end end\n"   \
    "function all_heard() return table.concat(heard, ' ') end\n"                                                       \
    "function tick() return math.floor(now() * 120 + 0.5) end\n"

typedef struct client {
    const char *circles;
    json_t *sent;
    brio_replay replay;
    brio_store *store;
    brio_scene *scene;
} client;

static const char *list_circles(void *self, const char *game) {
    assert_string_equal(game, "game");
    return ((client *)self)->circles;
}

static void note_request(void *self, const char *request) {
    json_array_append_new(((client *)self)->sent, json_loads(request, 0, NULL));
}

static void release_client(void *user) {
    client *self = user;
    brio_scene_destroy(self->scene);
    brio_store_destroy(self->store);
    brio_replay_release(&self->replay);
    json_decref(self->sent);
}

static client *start_client(const char *lua) {
    static const brio_online_client functions = {list_circles, note_request};
    client *self = scratch_allocate(sizeof *self);
    *self = (client){.circles = "[]", .sent = json_array()};
    scratch_defer(release_client, self);
    write_text("a.lua", lua);
    assert_ok(brio_store_create(&BRIO_STORE_DESC(.folder = "saves"), &self->store, &last_error));
    const brio_host host = {.user = self, .files = scratch_files(), .store = self->store, .online = &functions};
    assert_ok(brio_replay_load_scene(&self->replay, NULL, &BRIO_SCENE_DESC(.path = "a.lua", .host = host), &self->scene,
                                     &last_error));
    return self;
}

static const char *heard_by(client *self, double time) {
    brio_value text;
    assert_ok(brio_scene_advance(self->scene, time, &last_error));
    assert_ok(brio_scene_call(self->scene, "all_heard", NULL, 0, &text, 1, &last_error));
    return scratch_format("%s", text.as.string);
}

static const char *sent_text(const client *self, size_t request, const char *key) {
    return json_string_value(json_object_get(json_array_get(self->sent, request), key));
}

static void answer(client *self, size_t request, const char *reply) {
    assert_ok(brio_scene_reply_online(self->scene, sent_text(self, request, "ticket"), reply, &last_error));
}

TEST(what_the_network_says_is_input_that_plays_again_without_it) {
    client *self = start_client(
        RULES "function online.on_invite(circle) hear(tick(), circle.name, #online.circles())\n"
              "  runs.begin{ seed = 7, on_finish = function(run) online.post(circle.id, run:save().id) end }\n"
              "  online.scores(circle.id, 1, 5, function(page) local row = page[1] hear(tick(), row.name, row.id)\n"
              "    hear(select(2, runs.watch(row.id)))\n"
              "    online.fetch(row.id, function() runs.watch(row.id, { on_finish = function(run)\n"
              "      hear(tick(), run.score) print(all_heard()) end }) end) end) end\n"
              "hear(online.available(), #online.circles())");
    assert_string_equal(heard_by(self, 1), "true 0");
    self->circles = "[{\"id\": 3, \"name\": \"Bats\"}]";
    assert_ok(brio_scene_report_invitation(self->scene, "{\"value\": {\"id\": 3, \"name\": \"Bats\"}}", &last_error));
    heard_by(self, 2);
    assert_string_equal(sent_text(self, 1, "action"), "post");
    answer(self, 0, "{\"value\": {\"rows\": [{\"id\": 9, \"name\": \"Ada\"}]}}");
    heard_by(self, 3);
    answer(self, 2, scratch_format("{\"value\": %s}", sent_text(self, 1, "run")));
    const char *expected = "true 0 121 Bats 1 241 Ada 3/9 online.fetch has not brought that run 362 7";
    assert_string_equal(heard_by(self, 4), expected);

    self->circles = "[]";
    assert_ok(brio_scene_advance(self->scene, 0.5, &last_error));
    assert_ok(brio_scene_advance(self->scene, 4, &last_error));
    assert_string_equal(heard_by(self, 4), expected);
    assert_int_equal(json_array_size(self->sent), 3);

    brio_replay_text text;
    assert_ok(brio_replay_format(&self->replay, true, &(brio_replay_place){0}, &text, &last_error));
    write_bytes("a.replay", text.bytes, text.size);
    free(text.bytes);
    assert_contains(assert_succeeds(run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "4")).err, expected);
}

TEST(a_request_whose_reply_is_cut_from_the_past_ends_and_is_not_sent_again) {
    client *self = start_client(RULES "after(1, function() online.create('Bats', function(_, why) hear(why) end) end)");
    heard_by(self, 2);
    answer(self, 0, "{\"problem\": \"too late\"}");
    assert_string_equal(heard_by(self, 3), "too late");
    assert_ok(brio_scene_advance(self->scene, 1.5, &last_error));
    assert_ok(brio_scene_input(self->scene, &(brio_input_event){.type = BRIO_INPUT_RELEASE_ALL}, &last_error));
    assert_contains(heard_by(self, 4), "only played back");
    assert_int_equal(json_array_size(self->sent), 1);
    assert_fails(brio_scene_reply_online(self->scene, "1", "[]", &last_error), BRIO_ERROR_INVALID,
                 "a value or a problem");
}

TEST(without_a_client_each_call_says_so) {
    write_text("a.lua", RULES "print(online.available()) print(#online.circles(), online.share(1))\n"
                              "online.scores(1, nil, nil, function(...) print(tick(), ...) end)");
    const char *printed = assert_succeeds(run_brio("inspect", "a.lua", "--at", "1")).err;
    assert_contains(printed, "false\tthere are no online boards here");
    assert_contains(printed, "0\tnil\tthere are no online boards here");
    assert_contains(printed, "1\tnil\tthere are no online boards here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(what_the_network_says_is_input_that_plays_again_without_it),
        scratch_test(a_request_whose_reply_is_cut_from_the_past_ends_and_is_not_sent_again),
        scratch_test(without_a_client_each_call_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* brio serve, through HTTP on 127.0.0.1. */
#include "app/http.h"
#include "app/packs.h"

#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define API "/api/1/game/"
#define DATABASE "data/brio/game/circles.db"
#define ADA "0123456789abcdef0123456789abcdef"
#define BOB "fedcba9876543210fedcba9876543210"

/* A run earns its seed's last two digits, and `bonus` more. Its params can make it costly to verify. */
static void write_game(const char *path, const char *game, int rules, int bonus) {
    write_text(path,
               scratch_format("scene{ size = {8, 8}, duration = 0.1 } store.open '%s'\n"
                              "runs.define{ rules = %d, read = function() return {} end, start = function() end,\n"
                              "  step = function(run) local cost = run.mode == 'verify' and run.params.cost\n"
                              "    while cost == 'time' do end\n"
                              "    while cost == 'memory' do run.data[#run.data + 1] = ('x'):rep(1e6) end\n"
                              "    run:finish(run.seed %% 100 + %d, { whole = 1.0 }) end }\n",
                              game, rules, bonus));
}

/* Links of the runs with the seeds from 1 to `count`, by those numbers. */
static const char **make_runs(const char *game, int rules, int bonus, int count, const char *params) {
    write_game("maker.lua", game, rules, bonus);
    write_text("maker.lua",
               scratch_format("%s for seed = 1, %d do runs.begin{ seed = seed, params = { %s }, on_finish ="
                              " function(run) print((runs.share(run:save('Bob').id))) end } end",
                              read_file("maker.lua").data, count, params));
    const char **links = scratch_allocate(((size_t)count + 1) * sizeof *links);
    const char *line = assert_succeeds(run_brio("inspect", "maker.lua", "--at", "1")).err;
    for (int i = 1; i <= count; i++, line = strchr(line, '\n') + 1)
        links[i] = scratch_format("%.*s", (int)strcspn(line, "\n"), line);
    return links;
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_int_t whole_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

#define assert_status(answer, wanted) check_status(answer, wanted, __LINE__)
static reply check_status(reply answer, int wanted, int line) {
    if (answer.status != wanted) fail_msg("line %d: status %d, not %d: %s", line, answer.status, wanted, answer.body);
    return answer;
}

static const char *as(const char *key, const char *token) {
    return scratch_format("Authorization: Bearer %s%s%s\r\n", key, token ? "." : "", token ? token : "");
}

static const char *new_circle(served server) {
    return text_of(assert_status(ask_server(server, API "circles", "", "{\"name\": \"Bats\"}"), 201).json, "key");
}

static reply join(served server, const char *key, const char *token, const char *name) {
    return ask_server(server, API "members", as(key, token), scratch_format("{\"name\": \"%s\"}", name));
}

/* The headers of Ada, in a new circle. */
static const char *ada_in_new_circle(served server) {
    const char *key = new_circle(server);
    assert_status(join(server, key, ADA, "Ada"), 201);
    return as(key, ADA);
}

static json_t *board(served server, const char *headers, const char *query) {
    return assert_status(ask_server(server, scratch_format(API "scores?%s", query), headers, NULL), 200).json;
}

static const char *ask_database(const char *sql) {
    launch how = {.program = "sqlite3", .arguments = ARGUMENTS("-cmd", ".timeout 20000", DATABASE, sql)};
    return assert_succeeds(run_program(how)).out;
}

TEST(it_serves_the_files_of_the_pack_and_no_others) {
    write_game("game/main.lua", "game", 1, 0);
    write_text("game/brio.json", "{\"brio\": 1, \"server\": \"https://example.org/\"}");
    write_text("game/secret.txt", "mine");
    const served server = start_server("game", "--database", "game/circles.db");
    assert_string_equal(assert_status(ask_server(server, "/", "", NULL), 200).body, "[] {\"server\":\"./\"}");
    const reply wasm = assert_status(ask_server(server, "/brio.wasm?123", "", NULL), 200);
    assert_string_equal(wasm.body, "the runtime");
    assert_contains(wasm.head, "Content-Type: application/wasm\r\n");
    assert_contains(wasm.head, "Referrer-Policy: no-referrer\r\n");
    const char *kept = scratch_format("If-None-Match: %.20s\r\n", strstr(wasm.head, "ETag: ") + strlen("ETag: "));
    assert_string_equal(assert_status(ask_server(server, "/brio.wasm", kept, NULL), 304).body, "");
    static const char *const others[] = {"/secret.txt", "/game/secret.txt",    "/circles.db",
                                         "/main.lua",   "/../game/secret.txt", "/%2e%2e/game/main.lua",
                                         "/runtimes/",  "/api/2/game/circle"};
    for (size_t i = 0; i < COUNT(others); i++) assert_status(ask_server(server, others[i], "", NULL), 404);
    assert_status(ask_server(server, "/index.html", "", "new"), 405);
    const reply preflight = assert_status(
        await_reply(send_request(server, "OPTIONS " API "runs HTTP/1.1\r\nConnection: close\r\nOrigin: null\r\n\r\n")),
        204);
    assert_contains(preflight.head, "Access-Control-Allow-Origin: *\r\n");

    const char *port = scratch_format("%d", server.port);
    assert_exits(run_brio("serve", "game", "--runtimes=runtimes", "--port", port), 1, "Address already in use");
    assert_succeeds(stop_server(server, SIGINT));
}

TEST(only_those_with_the_key_read_and_only_members_post) {
    write_game("a.lua", "game", 1, 0);
    const char **runs = make_runs("game", 1, 0, 1, "");
    const served server = start_server("a.lua");
    const char *key = new_circle(server), *other = ada_in_new_circle(server);
    assert_status(join(server, key, ADA, "Ada"), 201);
    const json_t *row = assert_status(ask_server(server, API "runs", as(key, ADA), runs[1]), 201).json;
    assert_string_equal(text_of(row, "name"), "Ada"); /* whatever name the run has */
    const char *run = scratch_format(API "runs/%lld", (long long)whole_of(row, "id"));

    const char *const strangers[] = {"", as(ADA, NULL), as(ADA, ADA), as(key + 1, NULL), as(key, "short")};
    for (size_t i = 0; i < COUNT(strangers); i++) {
        assert_status(ask_server(server, API "circle", strangers[i], NULL), 401);
        assert_status(ask_server(server, API "scores", strangers[i], NULL), 401);
        assert_status(ask_server(server, run, strangers[i], NULL), 401);
        assert_status(ask_server(server, API "members", strangers[i], "{\"name\": \"Eve\"}"), 401);
        assert_status(ask_server(server, API "runs", strangers[i], runs[1]), 401);
    }
    assert_status(ask_server(server, run, other, NULL), 404);
    assert_int_equal(whole_of(board(server, other, ""), "total"), 0);
    assert_status(ask_server(server, API "runs", as(key, NULL), runs[1]), 403);
    assert_status(ask_server(server, API "runs", as(key, BOB), runs[1]), 403);

    /* What a friend gets is a run's file like any other, and is not theirs to post. */
    const reply ghost = assert_status(ask_server(server, run, as(key, NULL), NULL), 200);
    write_text("ghost.briorun", ghost.body);
    assert_contains(assert_succeeds(run_brio("scores", "a.lua", "--import", "ghost.briorun")).out, "\"name\": \"Ada\"");
    assert_status(join(server, key, BOB, "Bob"), 201);
    assert_contains(assert_status(ask_server(server, API "runs", as(key, BOB), ghost.body), 422).body,
                    "another member");

    struct stat status;
    assert_true(stat(DATABASE, &status) == 0 && (status.st_mode & 077) == 0);
    const char *kept = scratch_format("%s%s", ask_database(".dump"), stop_server(server, SIGKILL).err);
    assert_true(strstr(kept, "Bats") && !strstr(kept, key) && !strstr(kept, ADA));
}

TEST(a_name_is_one_members_however_it_is_spelled_and_stays_text) {
    write_game("a.lua", "game", 1, 0);
    const served server = start_server("a.lua");
    const char *key = new_circle(server);
    assert_string_equal(text_of(assert_status(join(server, key, ADA, " Zoe\\u0308 Aliß "), 201).json, "member"),
                        "Zoë Aliß");
    static const char *const alike[] = {
        "Zoë Aliß",  "ZOË ALISS",      "Ｚｏë Aliß", "Zo\\u200bë\\u00a0Aliß", "Z\\u043e\\u0451 Aliß",
        "Z0ë  AIiß", "Zoë Aliß\\u2800"};
    for (size_t i = 0; i < COUNT(alike); i++) assert_status(join(server, key, BOB, alike[i]), 409);
    static const char *const unfit[] = {"",          "  ",         "\\u200b\\u3164",
                                        "a\\nb",     "\\u001b[0m", "\\u202eadA",
                                        "a\\u0000b", "\xff",       "123456789012345678901234567890123"};
    for (size_t i = 0; i < COUNT(unfit); i++) assert_status(join(server, key, BOB, unfit[i]), 400);
    assert_string_equal(text_of(assert_status(join(server, key, ADA, "New"), 200).json, "member"), "Zoë Aliß");

    assert_status(join(server, key, BOB, "'); DROP TABLE members;\\\"<b>%s"), 201);
    assert_status(ask_server(server, API "runs", as(key, BOB), make_runs("game", 1, 0, 1, "")[1]), 201);
    const json_t *row = json_array_get(json_object_get(board(server, as(key, NULL), ""), "rows"), 0);
    assert_string_equal(text_of(row, "name"), "'); DROP TABLE members;\"<b>%s");
}

TEST(a_run_counts_once_and_only_if_it_earns_its_score_within_the_limits) {
    write_game("a.lua", "game", 1, 0);
    const char **runs = make_runs("game", 1, 0, 2, ""), *slow = make_runs("game", 1, 0, 1, "cost = 'time'")[1];
    const served server = start_server("a.lua", "--verify-time=1", "--script-memory=8");
    write_game("a.lua", "game", 1, 50); /* the server keeps the rules that it serves */
    const char *ada = ada_in_new_circle(server);
    assert_contains(assert_status(ask_server(server, API "runs", ada, make_runs("game", 1, 50, 1, "")[1]), 422).body,
                    "it claims 51, but earns 1");
    assert_contains(assert_status(ask_server(server, API "runs", ada, "{\"score\": 9}"), 422).body, "not a run");
    const char *greedy = make_runs("game", 1, 0, 1, "cost = 'memory'")[1];
    assert_contains(assert_status(ask_server(server, API "runs", ada, greedy), 422).body, "memory");

    const int waiting = send_request(server, request_text(API "runs", ada, slow));
    assert_int_equal(whole_of(board(server, ada, ""), "total"), 0);
    assert_contains(assert_status(await_reply(waiting), 422).body, "more than 1 s");

    int twins[4], created = 0;
    for (size_t i = 0; i < COUNT(twins); i++) twins[i] = send_request(server, request_text(API "runs", ada, runs[2]));
    for (size_t i = 0; i < COUNT(twins); i++) {
        const reply answer = await_reply(twins[i]);
        created += answer.status == 201;
        assert_contains(answer.body, "{\"id\":1,\"rank\":1,\"score\":2,");
        assert_contains(answer.body, "\"details\":{\"whole\":1.0}");
    }
    assert_int_equal(created, 1);
    assert_int_equal(whole_of(assert_status(ask_server(server, API "runs", ada, runs[1]), 201).json, "rank"), 2);
    assert_int_equal(whole_of(board(server, ada, ""), "total"), 2);
}

TEST(a_kill_loses_no_accepted_run) {
    enum { AT_ONCE = 6, ROUNDS = 3 };
    write_game("a.lua", "game", 1, 0);
    const char **runs = make_runs("game", 1, 0, AT_ONCE * ROUNDS, "");
    served server = start_server("a.lua");
    const char *ada = ada_in_new_circle(server);
    for (int round = 0; round < ROUNDS; round++) {
        const char **batch = runs + 1 + (size_t)round * AT_ONCE;
        struct pollfd posts[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++)
            posts[i] = (struct pollfd){send_request(server, request_text(API "runs", ada, batch[i])), POLLIN, 0};
        assert_true(poll(posts, AT_ONCE, -1) > 0);
        stop_server(server, SIGKILL);
        server = start_server("a.lua");
        for (int i = 0; i < AT_ONCE; i++) {
            const bool was_accepted = await_reply(posts[i].fd).status == 201;
            const int status = ask_server(server, API "runs", ada, batch[i]).status;
            assert_true(status == 200 || (status == 201 && !was_accepted));
        }
    }
    assert_int_equal(whole_of(board(server, ada, ""), "total"), AT_ONCE * ROUNDS);
    assert_string_equal(ask_database("PRAGMA integrity_check"), "ok\n");
}

/* Its ids against those of SQLite's own sort. */
static void assert_page(served server, const char *headers, int page, int first_rank) {
    const json_t *rows = json_object_get(board(server, headers, scratch_format("page=%d&size=7", page)), "rows");
    const char *ids = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        assert_int_equal(whole_of(json_array_get(rows, i), "rank"), first_rank + (int)i);
        ids = scratch_format("%s%lld\n", ids, (long long)whole_of(json_array_get(rows, i), "id"));
    }
    const char *sql = scratch_format("SELECT id FROM scores ORDER BY score DESC, id LIMIT 7 OFFSET %d", first_rank - 1);
    assert_string_equal(ids, ask_database(sql));
}

static void add_scores(int count) {
    ask_database(scratch_format("INSERT INTO scores (circle, rules, member, score, date, seed, params) SELECT 1, 1, 1,"
                                " value * 7919 %% 101 / 2.0, '2000-01-01', 1, '{}' FROM generate_series(1, %d)",
                                count));
}

TEST(pages_follow_the_order_of_the_scores_as_they_come_and_go) {
    write_game("a.lua", "game", 1, 0);
    const served server = start_server("a.lua");
    const char *ada = ada_in_new_circle(server);
    assert_int_equal(whole_of(board(server, ada, "page=5"), "page"), 1);
    add_scores(1000);
    assert_page(server, ada, 1, 1);
    assert_page(server, ada, 999, 995);
    add_scores(30);
    assert_page(server, ada, 3, 15);
    assert_page(server, ada, 70, 484);
    ask_database("DELETE FROM scores WHERE id % 3 = 0");
    assert_page(server, ada, 70, 484);
    assert_int_equal(whole_of(board(server, ada, "size=100"), "pages"), 7);
    static const char *const wrong[] = {"page=0", "page=x", "size=101", "rules=", "page=99999999999999999999999999"};
    for (size_t i = 0; i < COUNT(wrong); i++)
        assert_status(ask_server(server, scratch_format(API "scores?%s", wrong[i]), ada, NULL), 400);
    ask_database("DELETE FROM members WHERE name = 'Ada'");
    assert_int_equal(whole_of(board(server, ada, ""), "total"), 0);
}

TEST(games_and_rules_on_one_database_do_not_mix) {
    write_game("a.lua", "game", 1, 0);
    write_game("b.lua", "game", 2, 0);
    write_game("c.lua", "other", 1, 0);
    const served old = start_server("a.lua"), new = start_server("b.lua");
    const served other = start_server("c.lua", "--database", DATABASE);
    const char *ada = ada_in_new_circle(old);
    const char *first = make_runs("game", 1, 0, 1, "")[1], *second = make_runs("game", 2, 0, 1, "")[1];
    assert_status(ask_server(old, API "runs?rules=1", ada, first), 201);
    assert_status(ask_server(old, API "runs?rules=2", ada, second), 409);
    assert_status(ask_server(old, API "runs", ada, second), 422);
    assert_status(ask_server(old, API "runs", ada, make_runs("other", 1, 0, 1, "")[1]), 422);
    assert_status(ask_server(new, API "runs?rules=1", ada, first), 422);
    assert_int_equal(whole_of(board(new, ada, ""), "total"), 0);
    assert_status(ask_server(new, API "runs", ada, second), 201);
    assert_int_equal(whole_of(board(new, ada, "rules=1"), "total"), 1);
    assert_int_equal(whole_of(board(old, ada, "rules=2"), "total"), 1);
    assert_status(ask_server(other, API "scores", ada, NULL), 404);
    assert_status(ask_server(other, "/api/1/other/scores", ada, NULL), 401);
}

/* How many circles it lets a client make, of 40. */
static int count_allowed(served server, const char *address) {
    int allowed = 0;
    for (int i = 0; i < 40; i++) {
        const char *headers = scratch_format("X-Forwarded-For: 198.51.100.%d, %s\r\n", i, address);
        const reply answer = ask_server(server, API "circles", headers, "{\"name\": \"a\"}");
        if (answer.status != 201) assert_contains(assert_status(answer, 429).head, "Retry-After: ");
        allowed += answer.status == 201;
    }
    return allowed;
}

TEST(bodies_and_rates_have_limits_and_only_the_proxy_can_name_a_client) {
    write_game("a.lua", "game", 1, 0);
    const served direct = start_server("a.lua"), proxied = start_server("a.lua", "--proxy", "127.0.0.1");
    const char *ada = ada_in_new_circle(direct);
    /* The refusal comes though the body never does. */
    const char *huge = scratch_format("POST " API "runs HTTP/1.1\r\n%sContent-Length: 4194305\r\n\r\n", ada);
    assert_status(await_reply(send_request(direct, huge)), 413);
    const char *chunks = scratch_format("POST " API "circles HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
                                        "800\r\n%2048s\r\n0\r\n\r\n",
                                        "");
    assert_status(await_reply(send_request(direct, chunks)), 413);
    assert_status(ask_server(direct, API "circles", "", memset(scratch_allocate(1025), '[', 1024)), 400);

    /* A token comes back each minute, and a busy machine may take two for this. */
    assert_in_range(count_allowed(direct, "192.0.2.1"), 29, 31);
    assert_in_range(count_allowed(direct, "192.0.2.2"), 0, 2);
    assert_in_range(count_allowed(proxied, "2001:db8::1"), 30, 32);
    assert_in_range(count_allowed(proxied, "2001:db8::2"), 0, 2);
    assert_status(ask_server(proxied, API "circles", "X-Forwarded-For: 192.0.2.1\r\n", "{\"name\": \"a\"}"), 201);
    board(direct, ada, "");
    assert_contains(stop_server(direct, SIGKILL).err, "add --proxy 127.0.0.1");
}

TEST(uploads_that_stall_leave_room_for_readers) {
    write_game("a.lua", "game", 1, 0);
    const served server = start_server("a.lua");
    const char *ada = ada_in_new_circle(server);
    struct pollfd stalled[17];
    for (size_t i = 0; i < COUNT(stalled); i++)
        stalled[i] = (struct pollfd){send_request(server, "POST " API "circles HTTP/1.1\r\nContent-Length: 9\r\n\r\n"),
                                     POLLIN, 0};
    assert_true(poll(stalled, COUNT(stalled), -1) > 0);
    board(server, ada, "");
    for (size_t i = 0; i < COUNT(stalled); i++) {
        if (stalled[i].revents) assert_status(await_reply(stalled[i].fd), 429);
        if (!stalled[i].revents) close(stalled[i].fd);
    }
}

TEST(a_file_that_is_not_its_database_is_left_as_it_is) {
    write_game("a.lua", "game", 1, 0);
    stop_server(start_server("a.lua"), SIGKILL);
    ask_database("PRAGMA user_version = 2");
    write_text("one", "x");
    run_shell("sqlite3 notes.db 'CREATE TABLE notes (text)'; cksum a.lua one notes.db " DATABASE " >sums");
    static const char *const cases[][2] = {{DATABASE, "needs a newer Brio"},
                                           {"notes.db", "not a database of `brio serve`"},
                                           {"a.lua", "not a database"},
                                           {"one", "not a database"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_exits(run_brio("serve", "a.lua", "--port=0", "--runtimes=runtimes", "--database", cases[i][0]), 1,
                     cases[i][1]);
    run_shell("cksum a.lua one notes.db " DATABASE " | cmp - sums");
}

TEST(a_pack_names_its_server_only_if_that_is_a_safe_address) {
    write_text("game/main.lua", "scene{ size = {8, 8} }");
    assert_string_equal(ask_server(start_server("game"), "/", "", NULL).body, "[] {}");
    write_text("game/brio.json", "{\"brio\": 1, \"server\": \"HTTPS://Example.org:8443/Night\"}");
    assert_succeeds(run_brio("pack", "game", "--runtimes=runtimes", "-o", "a.zip"));
    assert_string_equal(zip_entry("a.zip", "index.html").data,
                        "[https://example.org:8443] {\"server\":\"https://example.org:8443/Night/\"}");
    assert_succeeds(run_brio("pack", "game", "-o", "a.brio", "--server", "http://localhost"));
    assert_contains(zip_entry("a.brio", "brio.json").data, "\"server\": \"http://localhost/\"");
    static const char *const unfit[] = {"example.org",          "http://example.org",       "https://",
                                        "https://a.org/\"><b>", "https://a.org; img-src *", "https://ada@a.org/",
                                        "https://a.org/?b",     "http://localhost.a.org",   "https://a.org:0"};
    for (size_t i = 0; i < COUNT(unfit); i++)
        assert_exits(run_brio("pack", "game", "-o", "a.brio", "--server", unfit[i]), 2, "address");
    write_text("game/brio.json", "{\"brio\": 1, \"server\": \"http://example.org\"}");
    assert_exits(run_brio("pack", "game", "-o", "a.brio"), 1, "game/brio.json: \"server\" is");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_serves_the_files_of_the_pack_and_no_others),
        scratch_test(only_those_with_the_key_read_and_only_members_post),
        scratch_test(a_name_is_one_members_however_it_is_spelled_and_stays_text),
        scratch_test(a_run_counts_once_and_only_if_it_earns_its_score_within_the_limits),
        scratch_test(a_kill_loses_no_accepted_run),
        scratch_test(pages_follow_the_order_of_the_scores_as_they_come_and_go),
        scratch_test(games_and_rules_on_one_database_do_not_mix),
        scratch_test(bodies_and_rates_have_limits_and_only_the_proxy_can_name_a_client),
        scratch_test(uploads_that_stall_leave_room_for_readers),
        scratch_test(a_file_that_is_not_its_database_is_left_as_it_is),
        scratch_test(a_pack_names_its_server_only_if_that_is_a_safe_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

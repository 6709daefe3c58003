/* Runs: played, saved, watched, exported, and verified as they are imported. */
#include "app/saves.h"

#include <jansson.h>
#include <signal.h>
#include <unistd.h>

/* 20 steps. A press is worth its step's number, and the axis 1000 times its value on each step. The bot presses on
 * steps 3 and 10, and holds the axis at 0.002: 13 + 40 points, times params.factor. */
#define RULES                                                                                                          \
    OPEN "runs.define{ rules = 2, buttons = { 'hit' }, axes = { 'lean' },\n"                                           \
         "  read = function() return { hit = input.held 'space' } end,\n"                                              \
         "  start = function(run) assert((run.params.factor or 1) <= 2, 'no such factor')\n"                           \
         "    run.data = { points = 0, luck = run:random(1000000) } end,\n"                                            \
         "  step = function(run) local d = run.data\n"                                                                 \
         "    d.points = d.points + (run:pressed 'hit' and run.ticks or 0) + math.floor(1000 * run:axis 'lean' + "     \
         "0.5)\n"                                                                                                      \
         "    if run.ticks == 20 then run:finish(d.points * (run.params.factor or 1), { luck = d.luck }) end end }\n"  \
         "local function bot(run) return { hit = run.ticks == 2 or run.ticks == 3 or run.ticks == 9, lean = 0.0021 } " \
         "end\n"

static const char *absolute(const char *name) {
    return scratch_format("%s/%s", getcwd(scratch_allocate(4096), 4096), name);
}

/* Leaves "a.briorun", of 106 points, and no save. It begins late, with a pause, and with another seed for the scene. */
static void export_a_run(void) {
    write_text("a.lua", RULES
               "after(0.05, function() math.random()\n"
               "  local run = runs.begin{ params = { factor = 2 }, read = bot, on_finish = function(run)\n"
               "    print('at ' .. runs.export(run:save([[Zoë \"'<b>]]).id)) quit() end }\n"
               "  after(0.05, function() run.paused = true end) after(0.1, function() run.paused = false end) end)");
    const char *path = strstr(play_to_end("--seed", "9"), "\nat ") + 4;
    assert_int_equal(rename(scratch_format("data/brio/game/%.*s", (int)strcspn(path, "\n"), path), "a.briorun"), 0);
    assert_succeeds(run_brio("scores", "a.lua", "--export", "1", "-o", "same.briorun"));
    assert_string_equal(read_file("same.briorun").data, read_file("a.briorun").data);
    assert_int_equal(remove(SAVE), 0);
    write_text("a.lua", RULES);
}

TEST(a_run_follows_the_users_input_and_can_be_watched) {
    write_text("a.lua",
               RULES "runs.begin{ on_finish = function(run) local row = run:save()\n"
                     "  print(run.mode, row.score, row.rank, row.rules, row.seed == run.seed)\n"
                     "  runs.watch(row.id, { on_finish = function(again)\n"
                     "    print(again.mode, again.score, again.details.luck == run.details.luck) end }) end }\n"
                     "print(runs.watch(7)) print(runs.export(1))");
    write_text("a.replay",
               "brio replay 1\n4 down space\n6 up space\n11 down space\n12 up space\n25 down space\n60 end\n");
    assert_string_equal(
        assert_succeeds(run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "1")).err,
        "nil\tthat score has no run\nnil\tnothing is being saved\nplay\t15\t1\t2\ttrue\nwatch\t15\ttrue\n");
}

TEST(a_course_follows_from_its_seed_alone) {
    write_text("a.lua", RULES "local a = runs.begin{ seed = 5 } math.random() local b = runs.begin{ seed = 5 }\n"
                              "assert(a.data.luck == b.data.luck and a.data.luck ~= runs.begin{ seed = 6 }.data.luck)\n"
                              "assert(runs.begin().seed ~= runs.begin().seed) print(a.data.luck)");
    assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--at", "0", "--seed", "1")).err,
                        assert_succeeds(run_brio("inspect", "a.lua", "--at", "0", "--seed", "2")).err);
}

TEST(each_session_gets_a_new_course_which_its_replay_keeps) {
    const char *lua = RULES "print(runs.begin().seed) quit()", *first = printed_in_window(lua);
    const char *second = printed_in_window(lua);
    assert_string_not_equal(first, second);
    assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "0")).err, second);
}

TEST(a_friends_run_joins_their_board_once_however_its_file_was_saved) {
    export_a_run();
    json_t *run = json_load_file("a.briorun", 0, NULL);
    char *spaced = json_dumps(run, JSON_INDENT(2));
    write_text("mailed é.txt", scratch_format("\xef\xbb\xbf%s\r\n\r\n", spaced));
    free(spaced);
    json_decref(run);
    assert_contains(assert_succeeds(run_brio("scores", "a.lua", "--import", "mailed é.txt")).out, "\"score\": 106");
    assert_exits(run_brio("scores", "a.lua", "--import", "a.briorun"), 1, "among the friends' already");
    assert_string_equal(ask_save("SELECT board, score, name FROM scores"), "friends|106.0|Zoë \"'<b>\n");
    assert_contains(assert_succeeds(run_brio("scores", "a.lua", "--board", "friends")).out,
                    "{\"version\": 1, \"id\": 1, \"rank\": 1");
    assert_string_equal(assert_succeeds(run_brio("scores", "a.lua")).out, "");
}

TEST(a_run_that_is_imported_twice_gives_the_scene_a_problem) {
    export_a_run();
    write_text("a.lua", RULES "function runs.on_import(row, problem) print(row and row.score, problem) quit() end");
    assert_contains(play_to_end("--import", "a.briorun", "--import", "a.briorun"),
                    "106\tnil\nnil\tthat run is among the friends' already\n");
}

TEST(an_interruption_after_an_export_still_writes_the_recording) {
    write_text("a.lua", RULES "runs.begin{ on_finish = function(run) runs.export(run:save().id) print 'done' end }");
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--record", "a.replay"));
    await_words(running, "done");
    kill(running.id, SIGINT);
    assert_int_equal(finish_program(running).status, 128 + SIGINT);
    assert_string_equal(list_folder("."), "a.lua a.replay data");
    assert_contains(read_file("a.replay").data, "export 1");
}

TEST(a_tampered_run_is_refused) {
    export_a_run();
    const char *const edits[][3] = {
        {"\"score\":106", "\"score\":107", "it claims 107, but earns 106"},
        {"[10,0,1]", "[9,0,1]", "it claims 106, but earns 104"},
        {"[5,0,0]", "[6,0,0]", "changed after it was exported"},
        {"Zo", "Jo", "changed after it was exported"},
        {"\"ticks\":20", "\"ticks\":19", "does not finish"},
        {"\"ticks\":20", "\"ticks\":21", "does not end as it claims"},
        {"\"luck\":", "\"luck\":1", "does not end as it claims"},
        {"\"factor\":2", "\"factor\":3", "a.lua:3: no such factor"},
        {"\"ticks\":20", "\"ticks\":1000001", "1000000 ticks"},
        {"[10,0,1]", "[10,2,1]", "out of range or order"},
        {"[10,0,1]", "[1,0,1]", "out of range or order"},
        {"[1,1,2]", "[1,1,1001]", "out of range or order"},
        {"Zo", "\\u001b", "\"name\" is not valid"},
        {"\"date\":\"", "\"date\":\"../", "\"date\" is not valid"},
        {"\"game\":\"game\"", "\"game\":\"../other\"", "another game"},
        {"\"rules\":2", "\"rules\":1", "an older version of the game"},
        {"\"hit\"", "7", "its controls"},
        {"\"tick_rate\":120", "\"tick_rate\":60", "its tick rate"},
        {"\"version\":1", "\"version\":2", "needs a newer Brio"},
        {"\"seed\"", "\"seeds\"", "a field is missing"},
        {"}\n", "", "damaged in line 1"},
    };
    const char *text = read_file("a.briorun").data;
    for (size_t i = 0; i < COUNT(edits); i++) {
        const char *at = strstr(text, edits[i][0]);
        assert_non_null(at);
        write_text("b.briorun",
                   scratch_format("%.*s%s%s", (int)(at - text), text, edits[i][1], at + strlen(edits[i][0])));
        assert_exits(run_brio("scores", "a.lua", "--import", "b.briorun"), 1, edits[i][2]);
    }
    assert_int_equal(truncate("b.briorun", 5 << 20), 0);
    assert_exits(run_brio("scores", "a.lua", "--import", "b.briorun"), 1, "4 MiB at most");
    assert_exits(run_brio("scores", "a.lua", "--import", "data"), 1, "not a file");
    assert_string_equal(ask_save("SELECT count(*) FROM scores"), "0\n");
    assert_string_equal(list_folder("data/brio"), "game");
}

TEST(a_dropped_run_can_be_watched_and_raced_and_the_replay_needs_no_file) {
    export_a_run();
    write_text("a.lua",
               RULES "print(store.scores('friends').total)\n"
                     "function runs.on_import(row, problem) print(row and row.score, problem)\n"
                     "  if not row then return end print(store.scores('friends').total)\n"
                     "  print(runs.begin{ seed = row.seed, params = row.params }.data.luck == row.details.luck)\n"
                     "  runs.watch(row.id, { on_finish = function(run) print(run.score) quit() end }) end");
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--import", "gone", "--record", "a.replay"));
    await_window("a.lua");
    await_words(running, "nil\t");
    drop_file(absolute("a.briorun"));
    const char *said = assert_succeeds(finish_program(running)).err, *end = "106\tnil\n1\ntrue\n106\n";
    assert_contains(said, end);
    assert_int_equal(remove("a.briorun") + remove(SAVE), 0);
    assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "600")).err,
                        scratch_format("0\nnil\tNo such file or directory\n%s", end));
}

/* The run claims to be an hour long, and under these rules it would take minutes to find out otherwise. */
TEST(the_scene_plays_on_while_a_run_is_verified) {
    export_a_run();
    json_t *run = json_load_file("a.briorun", 0, NULL);
    json_object_set_new(run, "ticks", json_integer(216000));
    assert_int_equal(json_dump_file(run, "a.briorun", 0), 0);
    json_decref(run);
    write_text("a.lua", OPEN "runs.define{ rules = 2, buttons = { 'hit' }, axes = { 'lean' }, read = function() end,\n"
                             "  start = function() end, step = function() for _ = 1, 200000 do end end }\n"
                             "every(0.1, function() if input.held 'x' then print 'heard' end end)");
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_window("a.lua");
    drop_file(absolute("a.briorun"));
    use_hands("keydown", "x");
    await_words(running, "heard");
    write_text("a.lua", scratch_format("%s -- edited", read_file("a.lua").data));
    await_words(running, "reloaded");
    close_window();
    assert_contains(assert_succeeds(finish_program(running)).err, "was not imported, because the window closed first");
}

TEST(a_run_longer_than_a_line_survives_in_a_replay) {
    const char *rules =
        "scene{ size = {64, 64}, tick_rate = 10000 } store.open 'game' local sum = 0\n"
        "runs.define{ axes = { 'a', 'b', 'c', 'd' }, start = function() sum = 0 end,\n"
        "  read = function(run) local v = run.ticks % 2 - 0.5 return { a = v, b = v, c = v, d = v } end,\n"
        "  step = function(run) sum = sum + math.abs(run:axis 'd')\n"
        "    if run.ticks == 20000 then run:finish(sum) end end }\n";
    printed_in_window(scratch_format("%s runs.begin{ on_finish = function(run) runs.watch(run:save().id,"
                                     "{ on_finish = function(again) print(again.score) end }) quit() end }",
                                     rules));
    assert_true(read_file("a.replay").size > 1 << 20);
    assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "5")).err,
                        "10000\n");
}

TEST(misuse_is_an_error_with_its_line) {
    const char *const cases[][2] = {
        {OPEN "runs.begin()", "a.lua:1: runs.begin: call runs.define first"},
        {OPEN "runs.define{ read = print, start = print }", "the function step is missing"},
        {OPEN "runs.define{ read = print, start = print, step = print, buttons = { 'a', 'a' } }", "a name of its own"},
        {RULES "runs.begin():finish(5)", "a.lua:9: run:finish: only the rules' step"},
        {RULES "runs.begin():save()", "after it has finished"},
        {RULES "runs.begin{ on_finish = function(run) run:save() run:save() end }", "saved once"},
        {RULES "runs.begin().score = 5", "cannot be set"},
        {RULES "runs.begin():held 'jump'", "\"jump\" is not among the rules' buttons"},
        {RULES "runs.begin():held('hit', 'hit')", "takes one control"},
        {RULES "runs.begin().paused = 0", "it must be true or false"},
        {RULES "runs.watch(1, { on_finish = 5 })", "on_finish"},
        {RULES "runs.begin{ seed = 0.5 }", "seed must be a whole number"},
        {RULES "runs.begin{ read = function() return { hti = true } end }", "a.lua:1: read: \"hti\" is not among"},
        {RULES "runs.begin{ read = function() end }", "read must return a table"},
    };
    check_command_refusals(cases, COUNT(cases));
    assert_exits(run_brio("scores", "a.lua", "--export", "1"), 2, "--export and -o go together");
    assert_exits(run_brio("scores", "a.lua", "--export", "1", "-o", "b"), 1, "no score with a run has the id 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_run_follows_the_users_input_and_can_be_watched),
        scratch_test(a_course_follows_from_its_seed_alone),
        display_test(each_session_gets_a_new_course_which_its_replay_keeps),
        display_test(a_friends_run_joins_their_board_once_however_its_file_was_saved),
        display_test(the_scene_plays_on_while_a_run_is_verified),
        display_test(a_run_that_is_imported_twice_gives_the_scene_a_problem),
        display_test(an_interruption_after_an_export_still_writes_the_recording),
        display_test(a_tampered_run_is_refused),
        display_test(a_dropped_run_can_be_watched_and_raced_and_the_replay_needs_no_file),
        display_test(a_run_longer_than_a_line_survives_in_a_replay),
        scratch_test(misuse_is_an_error_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

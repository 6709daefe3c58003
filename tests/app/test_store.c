/* Values and score boards, links, and quitting. */
#include "app/replays.h"
#include "app/saves.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define COUNTER OPEN "local n = store.get('n', 0) + 1 store.set('n', n) print(n) quit()"

TEST(values_come_back_in_the_next_session_as_they_were) {
    printed_in_window(OPEN "store.set([[é'); DROP TABLE scores; --]], { 1, 1.0, 0.1, 'a\\n\"', { deep = { false } },"
                           "math.maxinteger }) store.set('off', false) store.set('gone', 1) store.set('gone', nil)\n"
                           "rect{ scripts = { dispose = function() store.set('last', 'word') end } } quit()");
    assert_string_equal(
        printed_in_window(OPEN "local v = store.get [[é'); DROP TABLE scores; --]]\n"
                               "print(v[1], v[2], v[3] == 0.1, v[4], v[5].deep[1], v[6])\n"
                               "print(store.get('off', true), store.get('gone', 7), store.get 'last') quit()"),
        "1\t1.0\ttrue\ta\n\"\tfalse\t9223372036854775807\nfalse\t7\tword\n");
    assert_string_equal(ask_save("PRAGMA user_version; SELECT count(*) FROM scores"), "3\n0\n");
}

TEST(without_a_window_the_store_is_empty_and_the_save_is_not_touched) {
    assert_command_prints(COUNTER, "1\n");
    assert_succeeds(run_brio("render", "a.lua", "-o", "a.png"));
    write_text("loop.lua", "scene{ size = {8, 8}, loop = 0.5 }" COUNTER);
    assert_succeeds(run_brio("render", "loop.lua", "-o", "loop.gif")); /* which checks the seam */
    assert_succeeds(run_brio("check", "loop.lua"));
    assert_false(file_exists("data"));
    assert_string_equal(printed_in_window(COUNTER), "1\n");
    assert_command_prints(COUNTER, "1\n");
    assert_string_equal(printed_in_window(COUNTER), "2\n");
}

TEST(what_a_scene_read_is_in_its_replay_which_writes_nothing) {
    const char *lua = OPEN "local n = store.get('n', 0) + 1 store.set('n', n)\n"
                           "after(0.1, function() local row = store.add_score('b', { score = n })\n"
                           "  print(n, row.name, row.date, store.scores('b').total) quit() end)";
    printed_in_window(lua);
    const char *second = printed_in_window(lua);
    assert_contains(second, "\t2\n");
    printed_in_window(OPEN "store.set('n', 50) quit()");
    printed_in_window(lua);
    const char *recorded = printed_in_window(lua);
    assert_contains(recorded, "52\t");
    ask_save("UPDATE saved_values SET value = 0");
    outcome again = run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "1,0,1");
    assert_string_equal(assert_succeeds(again).err, recorded);

    process watching = start_on_display(ARGUMENTS("play", "a.lua", "--replay", "a.replay"));
    await_window("end of the replay");
    close_window();
    assert_string_equal(assert_succeeds(finish_program(watching)).err, recorded);
    assert_string_equal(ask_save("SELECT value FROM saved_values; SELECT count(*) FROM scores"), "0\n4\n");
}

TEST(saved_data_can_be_written_into_a_replay_by_hand) {
    write_text("a.lua", OPEN "print(store.get 'music', store.get('list')[2], store.get 'other')");
    outcome run = inspect_replay(REPLAY_START "SAVED 0 \"value music\" true\r\n5 down a\nsaved 0 \"value list\" [1,\n\n"
                                              "more 2]\n9 end",
                                 "0");
    assert_string_equal(assert_succeeds(run).err, "true\t2\tnil\n");
    assert_exits(inspect_replay(REPLAY_START "saved 0 q [1,\n\n9 end", "0"), 1,
                 "a.replay:2: the saved data is not JSON");
    assert_exits(inspect_replay(REPLAY_START "more 1\n9 end", "0"), 1, "a.replay:2: more follows saved data");
    assert_exits(inspect_replay(REPLAY_START "saved q 1\n9 end", "0"), 1, "a.replay:2: saved data is written as");
}

TEST(what_happens_after_taking_over_is_saved_and_recorded_anew) {
    write_text("a.lua",
               OPEN "window.title = 'early' after(1, function()\n"
                    "  window.title = 'id ' .. store.add_score('b', { score = input.held 'a' and 2 or 1 }).id end)");
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--record", "a.replay"));
    await_window("id 1");
    use_hands("key", "F5", "F4");
    await_window("early");
    use_hands("key", "F9", "F5", "keydown", "a");
    await_window("id 2");
    close_window();
    assert_succeeds(finish_program(running));
    assert_contains(read_file("a.replay").data, "id\\\":2");
    assert_null(strstr(read_file("a.replay").data, "id\\\":1"));
}

TEST(a_full_disk_is_reported_and_keeps_what_was_saved) {
    printed_in_window(COUNTER);
    write_text("a.lua", OPEN "store.set('x', ('x'):rep(60000)) print(#store.get 'x', store.get 'n') quit()");
    launch how = {.arguments = ARGUMENTS("play", "a.lua"), .file_size_limit = 40000};
    how.environment = ARGUMENTS("SDL_VIDEODRIVER=none"); /* it saves as it loads, before it finds no display */
    assert_contains(assert_exits(run_program(how), 1, "nothing more is saved").err, "60000\t1\n");
    assert_string_equal(printed_in_window(COUNTER), "2\n");
}

TEST(a_rewind_a_reload_and_a_late_start_write_nothing_again) {
    const char *lua = OPEN "store.add_score('b', { score = 1 }) window.title = 'early'\n"
                           "after(0.1, function() store.add_score('b', { score = 2 }) print 'added' end)\n"
                           "every(1 / 120, function() window.title = now() > 0.3 and 'late' or 'early' end)\n";
    write_text("a.lua", lua);
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_window("late");
    use_hands("key", "F5", "F4");
    await_window("early");
    write_text("a.lua", scratch_format("%s -- edited", lua));
    await_words(running, "reloaded");
    press_key("F5");
    await_window("late");
    close_window();
    assert_succeeds(finish_program(running));
    assert_string_equal(ask_save("SELECT score FROM scores ORDER BY id"), "1.0\n2.0\n");
    write_text("a.lua", OPEN "after(1, function() store.add_score('b', { score = 3 }) quit() end)\n"
                             "after(2.05, function() store.add_score('b', { score = 4 }) quit() end)");
    play_to_end("--at", "2");
    assert_string_equal(ask_save("SELECT score FROM scores WHERE score > 2"), "4.0\n");
}

TEST(a_board_is_paged_from_the_highest_and_the_oldest) {
    assert_command_prints(
        OPEN "for i, score in ipairs{ 5, 9, 5, -1, 7.5 } do\n"
             "  print(store.add_score('b', { score = score, name = 'n' .. i, details = { i } }).rank) end\n"
             "for _, number in ipairs{ 1, 2, 9 } do local page = store.scores('b', number, 2)\n"
             "  print(page.page, page.pages, page.total)\n"
             "  for _, row in ipairs(page) do print(row.rank, row.score, row.name, row.details[1]) end end\n"
             "print(#store.scores 'other', store.scores('other').pages)",
        "1\n1\n3\n4\n2\n1\t3\t5\n1\t9\tn2\t2\n2\t7.5\tn5\t5\n2\t3\t5\n3\t5\tn1\t1\n4\t5\tn3\t3\n"
        "3\t3\t5\n5\t-1\tn4\t4\n0\t1\n");
}

TEST(the_last_page_of_a_hundred_thousand_scores_is_right) {
    printed_in_window(OPEN "quit()");
    ask_save("INSERT INTO scores (board, score, name, date) "
             "SELECT 'mine', value * 7919 % 100000, 'n', '2020-01-01' FROM generate_series(1, 100000)");
    assert_string_equal(printed_in_window(OPEN "local page = store.scores('mine', 10000)\n"
                                               "print(page.total, page[1].rank, page[1].score, page[10].score)\n"
                                               "print(store.add_score('mine', { score = 500 }).rank) quit()"),
                        "100000\t99991\t9\t0\n99501\n");
}

static void write_version_1(void) {
    make_folders_for(SAVE);
    ask_save("CREATE TABLE saved_values (key TEXT PRIMARY KEY, value TEXT NOT NULL);"
             "CREATE TABLE scores (id INTEGER PRIMARY KEY, board TEXT NOT NULL, score REAL NOT NULL,"
             "name TEXT NOT NULL, date TEXT NOT NULL, details TEXT, rules INTEGER, seed INTEGER, params TEXT);"
             "CREATE INDEX ranking ON scores (board, score DESC, id);"
             "CREATE TABLE runs (id INTEGER PRIMARY KEY REFERENCES scores, identity TEXT UNIQUE, run TEXT NOT NULL);"
             "PRAGMA application_id = 1114794351; PRAGMA user_version = 1;"
             "INSERT INTO scores (board, score, name, date) "
             "SELECT 'a', value, 'n', '2020-01-01' FROM generate_series(1, 25)");
}

TEST(a_save_of_version_1_is_upgraded_and_its_totals_follow_edits) {
    write_version_1();
    const char *lua = OPEN "print(problem, store.scores('a').total, store.scores('b').total) quit()";
    assert_string_equal(printed_in_window(lua), "nil\t25\t0\n");
    ask_save("DELETE FROM scores WHERE score > 20; UPDATE scores SET board = 'b' WHERE score <= 3");
    assert_string_equal(printed_in_window(lua), "nil\t17\t3\n");
}

TEST(two_copies_at_once_lose_nothing) {
    write_text("a.lua", OPEN "every(1 / 120, function(timer, n) store.set(params.me .. n, n)\n"
                             "  store.add_score('b', { score = n }) if n == 30 then timer:cancel() quit() end end)");
    process first = start_on_display(ARGUMENTS("play", "a.lua", "--set", "me=a"));
    process second = start_on_display(ARGUMENTS("play", "a.lua", "--set", "me=b"));
    assert_string_equal(assert_succeeds(finish_program(first)).err, "");
    assert_string_equal(assert_succeeds(finish_program(second)).err, "");
    assert_string_equal(ask_save("SELECT count(*) FROM saved_values; SELECT count(*) FROM scores"), "60\n60\n");
}

TEST(a_kill_while_saving_loses_nothing_that_was_saved) {
    write_text("a.lua", OPEN "assert(not problem) for n = 1, 1e6 do print(store.add_score('b', { score = n }).id) end");
    write_text("b.lua", OPEN); /* to be the first to open what the kill has left */
    for (int round = 1; round <= 5; round++) {
        long wanted = round == 1 ? 3 : strtol(ask_save("SELECT count(*) + 3 FROM scores"), NULL, 10);
        process running = start_on_display(ARGUMENTS("play", "a.lua", "--script-time", "100"));
        await_words(running, scratch_format("\n%ld\n", wanted));
        kill(running.id, SIGKILL);
        long last = 0;
        char *end;
        for (const char *at = finish_program(running).err; strchr(at, '\n'); at = end + 1) last = strtol(at, &end, 10);
        assert_string_equal(assert_succeeds(run_brio("scores", "b.lua")).err,
                            "brio: the board \"mine\" has no scores; --board NAME lists another\n");
        assert_string_equal(
            ask_save(scratch_format("PRAGMA integrity_check; SELECT count(*) FROM scores WHERE id <= %ld", last)),
            scratch_format("ok\n%ld\n", last));
    }
}

static void assert_left_alone(const char *words) {
    bytes before = read_file(SAVE);
    const char *said = printed_in_window(OPEN "store.set('n', 5) store.add_score('b', { score = 1 })\n"
                                              "print(store.get 'n', store.scores('b').total, problem) quit()");
    assert_contains(said, "nothing more is saved");
    assert_contains(strstr(said, "5\t1\tthe save"), words);
    assert_null(strstr(read_file("a.replay").data, "save.db"));
    assert_exits(run_brio("scores", "a.lua"), strcmp(words, "readonly") != 0, words);
    bytes after = read_file(SAVE);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
}

TEST(a_damaged_newer_or_foreign_save_is_reported_and_left_alone) {
    printed_in_window(COUNTER);
    bytes good = read_file(SAVE);
    ask_save("PRAGMA user_version = 4");
    assert_left_alone("needs a newer Brio");
    ask_save("PRAGMA user_version = 3; PRAGMA application_id = 0");
    assert_left_alone("another program's");
    write_bytes(SAVE, good.data, good.size / 2);
    assert_left_alone("is damaged");
    memset(good.data + 4096, 0x55, 4096);
    write_bytes(SAVE, good.data, good.size);
    assert_left_alone("is damaged");
    write_text(SAVE, "my notes");
    assert_left_alone("is damaged");
    write_text(SAVE, "x");
    assert_left_alone("is damaged");
}

TEST(misuse_is_an_error_with_its_line) {
    const char *const cases[][2] = {
        {"store.get 'a'", "a.lua:1: store.get: call store.open"},
        {"store.open '../up'", "small letters"},
        {OPEN "store.open 'other'", "call it once"},
        {OPEN "store.set('a', print)", "a function cannot be saved"},
        {OPEN "store.set('a', 0 / 0)", "finite"},
        {OPEN "store.set('a', '\\xff')", "UTF-8"},
        {OPEN "store.set('a', { 1, x = 2 })", "a list without gaps"},
        {OPEN "local t = {} t.t = t store.set('a', t)", "cannot hold itself"},
        {OPEN "local t = {} for _ = 1, 14 do t = { t, t, t, t, t, t } end store.set('a', t)", "64 KiB"},
        {OPEN "store.set(('k'):rep(257), 1)", "1 to 256 bytes"},
        {OPEN "store.scores('b', 0)", "the page must be a whole number"},
        {OPEN "store.add_score('friends', { score = 1 })", "only verified runs"},
        {OPEN "store.add_score('b', { score = 1, name = ('é'):rep(33) })", "at most 32 characters"},
        {OPEN "store.add_score('b', {})", "the score must be a finite number"},
        {OPEN "rect{ x = function() return store.get('x', 0) end }", "signal's function"},
        {OPEN "store.set 'a'", "the value is missing"},
        {"open_link 'file:///etc/passwd'", "a.lua:1: open_link: the address must start with http://"},
        {"open_link 'https:///a'", "and a host"},
        {"open_link 'https://a.invalid/ b'", "no spaces"},
        {"open_link 'https://a.invalid/\\0'", "zero byte"},
    };
    check_command_refusals(cases, COUNT(cases));
}

TEST(a_read_only_save_of_version_1_is_read_and_left_alone) {
    write_version_1();
    /* Permissions do not stop root. A write version that SQLite does not know makes a file read-only for anyone. */
    enum { WRITE_VERSION = 18 };
    bytes old = read_file(SAVE);
    old.data[WRITE_VERSION] = 3;
    write_bytes(SAVE, old.data, old.size);
    assert_left_alone("readonly");
    assert_contains(printed_in_window(OPEN "print(store.scores('a').total, store.scores('a')[1].score) quit()"),
                    "25\t25\n");
    write_text("a.lua", OPEN);
    assert_contains(assert_succeeds(run_brio("scores", "a.lua", "--board", "a")).out, "\"rank\": 25");
    assert_string_equal(ask_save("PRAGMA user_version; SELECT count(*) FROM scores"), "1\n25\n");
}

TEST(scores_finds_the_save_that_a_seed_and_params_choose) {
    write_text("a.lua", "store.open(params.game .. scene.seed)");
    assert_succeeds(run_brio("scores", "a.lua", "--set", "game=hop", "--seed", "4"));
    assert_string_equal(list_folder("data/brio"), "hop4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(values_come_back_in_the_next_session_as_they_were),
        display_test(without_a_window_the_store_is_empty_and_the_save_is_not_touched),
        display_test(what_a_scene_read_is_in_its_replay_which_writes_nothing),
        scratch_test(saved_data_can_be_written_into_a_replay_by_hand),
        display_test(what_happens_after_taking_over_is_saved_and_recorded_anew),
        display_test(a_full_disk_is_reported_and_keeps_what_was_saved),
        display_test(a_rewind_a_reload_and_a_late_start_write_nothing_again),
        scratch_test(a_board_is_paged_from_the_highest_and_the_oldest),
        display_test(the_last_page_of_a_hundred_thousand_scores_is_right),
        display_test(a_save_of_version_1_is_upgraded_and_its_totals_follow_edits),
        display_test(two_copies_at_once_lose_nothing),
        display_test(a_kill_while_saving_loses_nothing_that_was_saved),
        display_test(a_damaged_newer_or_foreign_save_is_reported_and_left_alone),
        scratch_test(misuse_is_an_error_with_its_line),
        display_test(a_read_only_save_of_version_1_is_read_and_left_alone),
        scratch_test(scores_finds_the_save_that_a_seed_and_params_choose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

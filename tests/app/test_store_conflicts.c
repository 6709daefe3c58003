/* A write never rests on an older value than the save has. The sqlite3 program stands in for another copy. */
#include "app/replays.h"
#include "app/saves.h"

/* Each key runs the function of its name in `on`. The title counts the presses of this timeline. */
#define KEYS                                                                                                           \
    OPEN "on = {} local presses = 0 window.title = 'presses 0.'\n" EACH_TICK(                                          \
        "for key, act in pairs(on) do if input.pressed(key) then\n"                                                    \
        "  act() presses = presses + 1 window.title = 'presses ' .. presses .. '.' end end")
#define ADDING KEYS "function on.space() local n = store.get('coins', 0) + 1 store.set('coins', n) print(n) end\n"
#define KEEPING                                                                                                        \
    KEYS "local coins = store.get('coins', 0)\n"                                                                       \
         "function on.space() coins = coins + 1 store.set('coins', coins) end\n"                                       \
         "function on.r() coins = store.get 'coins' end\n"                                                             \
         "function on.b() store.set('backup', coins) end\n"
#define SHOWING EACH_TICK("store.get 'coins'")
#define REFUSAL "\"coins\" was not saved"

static int presses;

static process play_with(const char *coins, const char *lua) {
    printed_in_window(scratch_format(OPEN "store.set('coins', %s) quit()", coins));
    write_text("a.lua", lua);
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--record", "a.replay"));
    await_window("presses 0.");
    presses = 0;
    return running;
}

static void press(const char *key) {
    use_hands("key", key);
    await_window(scratch_format("presses %d.", ++presses));
}

static void start_over(void) {
    use_hands("key", "F5", "F4");
    await_window("presses 0.");
    use_hands("key", "F9", "F5");
    presses = 0;
}

static const char *end_play(process running) {
    close_window();
    return assert_succeeds(finish_program(running)).err;
}

static void add_elsewhere(void) {
    ask_save("UPDATE saved_values SET value = value + 500 WHERE key = 'coins'");
}

static void assert_saved(const char *rows) {
    assert_string_equal(ask_save("SELECT key, value FROM saved_values ORDER BY key"), rows);
}

static const char *replayed(void) {
    return assert_succeeds(run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "600,0,600")).err;
}

TEST(after_a_replay_is_taken_over_a_sum_goes_on_from_the_save) {
    printed_in_window(OPEN "store.set('coins', 5000) quit()");
    write_text("a.lua", ADDING);
    write_text("old.replay", REPLAY_START "5 down space\nsaved 5 \"value coins\" null\n6 up space\n9 end\n");
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--replay", "old.replay", "--record", "a.replay"));
    await_window("end of the replay");
    use_hands("key", "F5");
    presses = 1;
    press("space");
    assert_string_equal(end_play(running), "1\n5001\n");
    assert_saved("coins|5001\n");
    assert_string_equal(replayed(), "1\n5001\n");
}

TEST(sums_are_right_after_a_rewind_and_a_reload) {
    const char *lua = ADDING "store.get 'coins' store.get 'gems'\n" SHOWING
                             "function on.g() store.set('gems', store.get('gems', 0) - 1) end\n";
    process running = play_with("10", lua);
    for (int i = 0; i < 3; i++) press("space");
    press("g");
    start_over();
    press("space");
    assert_saved("coins|14\ngems|-1\n");
    write_text("a.lua", scratch_format("%s -- edited", lua));
    await_words(running, "reloaded");
    press("space");
    press("g");
    assert_null(strstr(end_play(running), "not saved"));
    assert_saved("coins|15\ngems|-2\n");
    assert_string_equal(replayed(), "14\n15\n");
}

TEST(a_setting_that_is_compared_before_it_is_set_is_saved_after_a_rewind) {
    process running = play_with("10", KEYS "store.get 'theme' store.get 'music'\n"
                                           "local function keep(key, value)\n"
                                           "  if store.get(key) ~= value then store.set(key, value) end end\n"
                                           "function on.a() keep('theme', 1) keep('music', 1) end\n"
                                           "function on.b() keep('theme', 2) end\n");
    press("a");
    start_over();
    press("b");
    assert_string_equal(end_play(running), "");
    assert_saved("coins|10\nmusic|1\ntheme|2\n");
}

TEST(a_sum_includes_what_another_copy_has_added) {
    process running = play_with("10", ADDING "print(store.get 'coins')");
    add_elsewhere();
    press("space");
    assert_string_equal(end_play(running), "10\n511\n");
    assert_saved("coins|511\n");
    assert_string_equal(replayed(), "10\n511\n");
}

TEST(a_value_kept_in_a_variable_is_not_saved_until_it_is_read_again) {
    process running = play_with("10", KEEPING);
    press("space");
    add_elsewhere();
    press("space");
    press("b");
    assert_saved("coins|511\n");
    await_pixel(32, 2, 0x2a1216ff); /* the notice */
    press("r");
    press("space");
    press("b");
    const char *said = end_play(running);
    assert_contains(said, REFUSAL);
    assert_contains(said, "\"backup\" was not saved, because the save has a newer \"coins\"");
    assert_saved("backup|512\ncoins|512\n");
}

TEST(showing_the_new_value_does_not_let_an_old_variable_through) {
    process running = play_with("10", KEEPING SHOWING);
    for (int i = 0; i < 5; i++) press("space");
    start_over();
    press("space");
    press("space");
    press("b");
    assert_contains(end_play(running), REFUSAL);
    assert_saved("coins|15\n");
}

TEST(a_variable_is_saved_after_a_late_start) {
    printed_in_window(OPEN "store.set('coins', 10) quit()");
    write_text("a.lua", OPEN "local coins = store.get 'coins'\n"
                             "every(1, function() coins = coins + 1 store.set('coins', coins) quit() end)");
    assert_string_equal(play_to_end("--at", "2.9"), "");
    assert_saved("coins|13\n");
}

TEST(two_copies_that_race_never_undo_each_others_sums) {
    printed_in_window(OPEN "quit()");
    ask_save("CREATE TABLE writes (value); INSERT INTO saved_values VALUES ('coins', 0);"
             "CREATE TRIGGER log AFTER UPDATE ON saved_values BEGIN INSERT INTO writes VALUES (new.value + 0); END");
    write_text("a.lua", OPEN "every(1 / 120, function(timer, n) local coins = store.get 'coins'\n"
                             "  for _ = 1, 1e5 do end store.set('coins', coins + params.step)\n"
                             "  if n == 60 then timer:cancel() quit() end end)");
    process first = start_on_display(ARGUMENTS("play", "a.lua", "--set", "step=1"));
    process second = start_on_display(ARGUMENTS("play", "a.lua", "--set", "step=1000"));
    assert_succeeds(finish_program(first));
    assert_succeeds(finish_program(second));
    assert_string_equal(ask_save("SELECT count(*) >= 60, min(step IN (1, 1000)) FROM "
                                 "(SELECT value - lag(value, 1, 0) OVER (ORDER BY rowid) AS step FROM writes)"),
                        "1|1\n");
}

TEST(what_is_saved_at_time_zero_is_saved) {
    printed_in_window(OPEN "after(0, function() store.set('coins', store.get('coins', 0) + 1) end) after(0.1, quit)");
    assert_saved("coins|1\n");
}

TEST(a_score_that_is_earned_again_after_a_rewind_is_there_once) {
    process running =
        play_with("0", KEYS "runs.define{ read = function() return {} end, start = function() end,\n"
                            "  step = function(run) run:finish(7) end }\n"
                            "local run = runs.begin()\n"
                            "function on.s() print(run:save().id, store.add_score('b', { score = 1 }).id) end\n"
                            "function on.a() print(store.add_score('b', { score = 1 }).id) end\n"
                            "function on.t() print(store.scores('b').total) end store.scores 'b'");
    press("s");
    start_over();
    press("t");
    press("s");
    press("a");
    assert_string_equal(end_play(running), "1\t2\n1\n1\t2\n3\n");
    assert_string_equal(ask_save("SELECT board FROM scores ORDER BY id"), "mine\nb\nb\n");
    assert_string_equal(replayed(), "1\n1\t2\n3\n");
}

TEST(a_replay_notices_that_its_scene_was_edited) {
    write_text("part.lua", "local a = 1\n");
    printed_in_window(OPEN "require 'part'\nquit()");
    write_text("a.lua", "\xef\xbb\xbf" OPEN "require 'part'\r\nquit()");
    assert_string_equal(replayed(), "");
    write_text("part.lua", "local a = 2\n");
    assert_contains(replayed(), "a.replay was recorded with another version of the scene");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(after_a_replay_is_taken_over_a_sum_goes_on_from_the_save),
        display_test(sums_are_right_after_a_rewind_and_a_reload),
        display_test(a_setting_that_is_compared_before_it_is_set_is_saved_after_a_rewind),
        display_test(a_sum_includes_what_another_copy_has_added),
        display_test(a_value_kept_in_a_variable_is_not_saved_until_it_is_read_again),
        display_test(showing_the_new_value_does_not_let_an_old_variable_through),
        display_test(a_variable_is_saved_after_a_late_start),
        display_test(two_copies_that_race_never_undo_each_others_sums),
        display_test(what_is_saved_at_time_zero_is_saved),
        display_test(a_score_that_is_earned_again_after_a_rewind_is_there_once),
        display_test(a_replay_notices_that_its_scene_was_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Live input and its recording, in a real window. */
#include "app/display.h"
#include "app/replays.h"

#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* It prints every change with its tick, and a sum of all that it has seen. */
#define WITNESS                                                                                                        \
    "local sum = math.random() scene{ size = {90, 90}, seed = 5, background = 'blue' } camera.x = 1000 "               \
    "print(params.text)\n" EACH_TICK("local x, y = input.pointer() local _, notches = input.wheel() "                  \
                                     "sum = sum + x * math.random() + y + (input.held('right') and 1 or 0) "           \
                                     "if notches ~= 0 then print('wheel', notches, tick) end "                         \
                                     "for _, name in ipairs{ 'right', 'space', 'z', 'mouse_left' } do "                \
                                     "  if input.pressed(name) then print('+' .. name, x, y, tick, "                   \
                                     "('%a'):format(sum)) end "                                                        \
                                     "  if input.released(name) then print('-' .. name, tick, ('%a'):format(sum)) "    \
                                     "end end") "group{ scripts = { { dispose = function() print('last', "             \
                                                "('%a'):format(sum)) end } } }"

static int occurrences(const char *text, const char *words) {
    int count = 0;
    for (; (text = strstr(text, words)); text++) count++;
    return count;
}

/* What the scene prints without a window, up to the replay's last tick. */
static outcome run_headless(const char *path) {
    const char *text = read_file(path).data, *last = strstr(text, " end\n");
    assert_non_null(last);
    while (last[-1] != '\n') last--;
    return run_brio("inspect", "a.lua", "--replay", path, "--at", scratch_format("%.17g", strtod(last, NULL) / 120));
}

TEST(a_recorded_run_replays_without_a_window_to_the_same_state) {
    write_text("a.lua", WITNESS);
    const char *param = "text=\"caf\xc3\xa9\" #\\n\r\n9 end\t\x01\xff";
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--record", "my run.replay", "--set", param));
    await_window("a.lua");
    resize_window(400, 180); /* twice the size, between bars of 110 */
    await_pixel(289, 179, 0x0000ffff);
    use_hands("keydown", "Right");
    await_words(running, "+right");
    /* Both taps reach the stopped player in one frame. Without the gap, they would be what X sends for a repeat. */
    kill(running.id, SIGSTOP);
    use_hands("key", "space", "sleep", "0.05", "key", "space");
    kill(running.id, SIGCONT);
    use_hands("mousemove", "130", "100", "click", "1", "mousemove", "7", "9", "click", "5", "keyup", "Right");
    await_words(running, "-right");
    press_key("Escape");
    const char *live = assert_succeeds(finish_program(running)).err;
    assert_int_equal(occurrences(live, "+space"), 2);
    assert_int_equal(occurrences(live, "-space"), 2);
    assert_contains(live, "+mouse_left\t1010.25\t50.25\t");
    assert_contains(live, "wheel\t1.0");
    const char *again = assert_succeeds(run_headless("my run.replay")).err;
    assert_contains(again, "\"caf\xc3\xa9\" #\\n\\x0d\n9 end\t\\x01\\xff");
    assert_contains(again, "-right");
    assert_contains(live, again); /* the graphics driver may have had its say too */
    assert_contains(again, strstr(live, "last\t"));
    assert_string_equal(list_folder("."), "a.lua my run.replay");
}

TEST(losing_the_focus_releases_what_is_held) {
    write_text("a.lua", WITNESS);
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_window("a.lua");
    use_hands("keydown", "z");
    await_words(running, "+z");
    take_focus_away();
    await_words(running, "-z");
    close_window();
    assert_succeeds(finish_program(running));
}

TEST(presses_during_a_pause_do_not_pile_up) {
    write_text("a.lua", WITNESS);
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_window("a.lua");
    use_hands("key", "Pause", "space", "F5", "z");
    await_words(running, "-z");
    close_window();
    assert_int_equal(occurrences(assert_succeeds(finish_program(running)).err, "space"), 0);
}

TEST(a_run_that_fails_is_kept_and_fails_again) {
    write_text("a.lua", EACH_TICK("if input.pressed('z') then error('at ' .. tick) end"));
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--record", "a.replay"));
    await_window("a.lua");
    press_key("z");
    await_window("(error) (paused)");
    close_window();
    const char *live = assert_exits(finish_program(running), 1, "a.lua:1: at ").err;
    assert_contains(live, assert_exits(run_headless("a.replay"), 1, "a.lua:1: at ").err);
}

TEST(ctrl_c_keeps_the_run_even_if_the_scene_is_stuck) {
    write_text("a.lua", EACH_TICK("if input.pressed('z') then print('stuck') while true do end end"));
    write_text("a.replay", "older");
    process running =
        start_on_display(ARGUMENTS("play", "a.lua", "--record", "a.replay", "--seed", "-9", "--script-time", "1000"));
    await_window("a.lua");
    press_key("z");
    await_words(running, "stuck");
    assert_string_equal(read_file("a.replay").data, "older");
    kill(running.id, SIGINT);
    assert_int_equal(finish_program(running).status, 128 + SIGINT);
    assert_contains(read_file("a.replay").data, "brio replay 3\nseed -9\ntick_rate 120\n");
    write_text("a.lua", EACH_TICK("if input.pressed('z') then print('heard') end"));
    assert_contains(assert_succeeds(run_headless("a.replay")).err, "\nheard\n");
    assert_string_equal(list_folder("."), "a.lua a.replay");
}

static const char *find_journal(void) {
    glob_t found;
    assert_int_equal(glob("a.replay.part-*", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    const char *path = scratch_format("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static process record_a_press(void) {
    write_text("a.lua", EACH_TICK("if input.pressed('z') then print(tick, 'heard') end"));
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--record", "a.replay"));
    await_window("a.lua");
    press_key("z");
    await_words(running, "heard");
    return running;
}

static void assert_journal_has_the_press(const char *live) {
    const char *again = assert_succeeds(run_headless(find_journal())).err;
    assert_contains(again, "heard");
    assert_contains(live, scratch_format("%.*s", (int)strcspn(again, "\n"), again));
}

TEST(a_killed_player_leaves_the_old_file_and_the_run_beside_it) {
    write_text("a.replay", "older");
    process running = record_a_press();
    kill(running.id, SIGKILL);
    assert_journal_has_the_press(finish_program(running).err);
    assert_string_equal(read_file("a.replay").data, "older");
}

TEST(a_run_that_cannot_be_put_in_its_place_is_kept_beside_it) {
    process running = record_a_press();
    assert_int_equal(mkdir("a.replay", 0700), 0);
    close_window();
    const char *live = assert_exits(finish_program(running), 1, "cannot write a.replay").err;
    assert_contains(live, scratch_format("kept in %s", find_journal()));
    assert_journal_has_the_press(live);
}

TEST(a_disk_that_fills_is_told_of_at_once_and_what_fitted_still_plays) {
    enum { ROOM = 1000 };
    write_text("a.lua", EACH_TICK("if tick == 240 then error('enough') end"));
    write_text("a.replay", "older");
    const char *param = scratch_format("p=%0*d", ROOM - 101, 0); /* leaves room for "99 end", and no more */
    const char *const *environment =
        ARGUMENTS("SDL_VIDEODRIVER=dummy", "ASAN_OPTIONS=detect_leaks=0", "DBUS_SESSION_BUS_ADDRESS=disabled:");
    launch how = {.arguments = ARGUMENTS("play", "a.lua", "--record", "a.replay", "--set", param, "--no-reload"),
                  .environment = environment,
                  .file_size_limit = ROOM};
    const char *live = assert_exits(run_program(how), 1, "cannot write a.replay: ").err;
    assert_int_equal(occurrences(live, "until the run ends"), 1);
    assert_string_equal(read_file("a.replay").data, "older");
    assert_succeeds(run_headless(find_journal()));
}

TEST(a_replay_plays_undisturbed_and_then_the_user_may_take_over) {
    const char *events = "5 pointer 0.30000000000000004 1e-07\n5 touch 1 2 3\n6 axis pad_left_x -1\n6 down right\n";
    write_text("a.lua", WITNESS);
    write_text("a.replay", scratch_format(REPLAY_START "%s60 end\n", events));
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--replay", "a.replay", "--record", "b.replay"));
    await_window("a.lua");
    press_key("space");
    await_window("end of the replay");
    use_hands("key", "F5", "z");
    await_words(running, "-z");
    close_window();
    const char *live = assert_succeeds(finish_program(running)).err;
    assert_int_equal(occurrences(live, "space"), 0);
    assert_contains(read_file("b.replay").data, scratch_format("%s61 release_all\n", events));
    assert_contains(live, assert_succeeds(run_headless("b.replay")).err);
}

TEST(taking_over_a_rewound_run_cuts_the_tape_and_its_journal) {
    write_text("a.lua", WITNESS);
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--record", "a.replay"));
    await_window("a.lua");
    press_key("space");
    await_words(running, "-space");
    use_hands("key", "F5", "F4", "F9", "F5", "z");
    await_words(running, "-z");
    const char *journal = assert_succeeds(run_headless(find_journal())).err;
    assert_true(occurrences(journal, "+z") == 1 && occurrences(journal, "space") == 0);
    close_window();
    const char *live = assert_succeeds(finish_program(running)).err;
    const char *again = assert_succeeds(run_headless("a.replay")).err;
    assert_int_equal(occurrences(again, "space"), 0);
    assert_contains(live, strstr(again, "+z"));
    assert_string_equal(list_folder("."), "a.lua a.replay");
}

TEST(a_rewound_run_plays_its_input_again_until_a_press_takes_over) {
    write_text("a.lua", "scene{ size = {20, 20} }" EACH_TICK(
                            "if input.pressed('space') then scene.background = 'blue' end "
                            "if input.pressed('z') then scene.background = 'lime' print('z') end"));
    write_text("a.replay", REPLAY_START "5 down space\n100000 down a\n100001 end\n");
    process running =
        start_on_display(ARGUMENTS("play", "a.lua", "--replay", "a.replay", "--record", "b.replay", "--at", "834"));
    await_window("end of the replay");
    use_hands("key", "F9", "F4");
    await_pixel(15, 15, 0x000000ff);
    press_key("F5");
    await_window("(rewound)");
    await_pixel(15, 15, 0x0000ffff);
    press_key("z");
    await_pixel(15, 15, 0x00ff00ff);
    close_window();
    assert_succeeds(finish_program(running));
    const char *tape = read_file("b.replay").data;
    assert_true(strstr(tape, "5 down space") && strstr(tape, "down z") && !strstr(tape, "down a"));
    assert_string_equal(assert_succeeds(run_headless("b.replay")).err, "z\n");
}

TEST(the_scene_does_not_race_through_a_stall) {
    write_text("a.lua", "local last = 0 rect{ width = 1, height = 1, x = function(t)\n"
                        "  assert(t - last < 0.26, 'it jumped') last = t print('frame') return 0 end }");
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_window("a.lua");
    await_words(running, "frame");
    kill(running.id, SIGSTOP);
    usleep(600000);
    kill(running.id, SIGCONT);
    usleep(100000);
    close_window();
    assert_succeeds(finish_program(running));
}

TEST(a_recording_that_cannot_be_made_is_refused_before_the_run) {
    write_text("a.lua", "");
    assert_exits(run_brio("play", "a.lua", "--record", "none/a.replay"), 1, "cannot write none/a.replay");
    assert_exits(run_brio("play", "a.lua", "--record", "a.lua"), 2, "--record");
    write_text("a.replay", "older");
    launch how = {.arguments = ARGUMENTS("play", "a.lua", "--record", "a.replay"),
                  .environment = ARGUMENTS("ASAN_OPTIONS=detect_leaks=0", "DBUS_SESSION_BUS_ADDRESS=disabled:")};
    assert_exits(run_program(how), 1, "no display");
    assert_string_equal(read_file("a.replay").data, "older");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(a_recorded_run_replays_without_a_window_to_the_same_state),
        display_test(losing_the_focus_releases_what_is_held),
        display_test(presses_during_a_pause_do_not_pile_up),
        display_test(a_run_that_fails_is_kept_and_fails_again),
        display_test(ctrl_c_keeps_the_run_even_if_the_scene_is_stuck),
        display_test(a_killed_player_leaves_the_old_file_and_the_run_beside_it),
        display_test(a_run_that_cannot_be_put_in_its_place_is_kept_beside_it),
        scratch_test(a_disk_that_fills_is_told_of_at_once_and_what_fitted_still_plays),
        display_test(a_replay_plays_undisturbed_and_then_the_user_may_take_over),
        display_test(taking_over_a_rewound_run_cuts_the_tape_and_its_journal),
        display_test(a_rewound_run_plays_its_input_again_until_a_press_takes_over),
        display_test(the_scene_does_not_race_through_a_stall),
        scratch_test(a_recording_that_cannot_be_made_is_refused_before_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

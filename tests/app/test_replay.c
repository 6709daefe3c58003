/* Replays as people write them, and what the commands make of them. */
#include "app/replays.h"

#define WALKER "scene{ size = {40, 8} }\n" EACH_TICK("if input.held('right') then e.x = e.x + 0.5 end")
#define WALK REPLAY_START "11 down right\n51 up right\n60 end\n"

TEST(a_replay_gives_the_same_state_in_any_order_of_times) {
    write_text("a.lua", WALKER);
    const char *late = assert_succeeds(inspect_replay(WALK, "9")).out;
    const char *early = assert_succeeds(inspect_replay(WALK, "0.25")).out;
    assert_contains(late, "\"x\": 20,");
    assert_contains(early, "\"x\": 10,");
    assert_string_equal(assert_succeeds(inspect_replay(WALK, "9,0.25,9")).out,
                        scratch_format("%s%s%s", late, early, late));
}

TEST(seeking_back_through_a_game_gives_what_a_fresh_run_does) {
    write_text("a.lua", EACH_TICK("if input.pressed('mouse_left') then print('shot', tick) "
                                  "local x, y = input.pointer() local shot = circle{ x = x, y = y, radius = 1 } "
                                  "tween(shot, { x = math.random(100) }, { duration = 0.3 }) "
                                  "wait(0.25) shot:destroy() e.y = e.y + input.axis('pad_left_y') end"));
    const char *game = REPLAY_START "9 pointer 5 6\n9 down mouse_left\n9 up mouse_left\n20 axis pad_left_y 1\n"
                                    "60 pointer 7 8\n60 down mouse_left\n99 end";
    const char *const times[] = {"0.6", "0.2", "0.204", "0.201", "-1", "2", "0.6"}, *fresh = "", *list = "";
    for (size_t i = 0; i < COUNT(times); i++) {
        fresh = scratch_format("%s%s", fresh, assert_succeeds(inspect_replay(game, times[i])).out);
        list = scratch_format("%s%s%s", list, i ? "," : "", times[i]);
    }
    outcome run = assert_succeeds(inspect_replay(game, list));
    assert_contains(run.out, "circle");
    assert_string_equal(run.out, fresh);
    assert_string_equal(run.err, "shot\t9\nshot\t60\n"); /* what is run again is not printed again */
}

TEST(the_examples_replay_completes_its_first_constellation) {
    const char *nodes = assert_succeeds(run_brio("inspect", PROJECT_DIR "/examples/comet.lua", "--replay",
                                                 PROJECT_DIR "/examples/comet.replay", "--at", "6"))
                            .out;
    assert_contains(nodes, "\"name\": \"The Plough\"");
    const char *scene = PROJECT_DIR "/examples/comet.lua";
    nodes = assert_succeeds(run_brio("inspect", scene, "--at", "6")).out;
    assert_null(strstr(nodes, "The Plough"));
}

TEST(a_render_lasts_as_long_as_its_replay_and_is_the_same_at_any_rate) {
    enum { FRAME = 40 * 8 * 4 };
    write_text("a.lua", WALKER);
    write_text("a.replay", WALK);
    outcome slow = assert_succeeds(run_brio("render", "a.lua", "--replay", "a.replay", "-o", "-"));
    outcome fast = assert_succeeds(run_brio("render", "a.lua", "--replay", "a.replay", "-o", "-", "--fps", "150"));
    assert_int_equal(slow.out_size, 15 * FRAME);
    for (size_t i = 0; i < 15; i++) assert_memory_equal(slow.out + i * FRAME, fast.out + 5 * i * FRAME, FRAME);
    assert_memory_not_equal(slow.out, slow.out + 14 * FRAME, FRAME);
    assert_int_equal(run_brio("render", "a.lua", "--replay", "a.replay", "-o", "-", "--duration", "1").out_size,
                     30 * FRAME);
    write_text("a.replay", REPLAY_START "0 end");
    assert_int_equal(run_brio("render", "a.lua", "--replay", "a.replay", "-o", "-").out_size, FRAME);
}

TEST(the_way_it_was_typed_or_saved_makes_no_difference) {
    static const char *const variants[] = {
        "\357\273\277brio replay 1\r\n11 down right\r\n51 up right\r\n60 end\r\n",
        "\n# caf\xc3\xa9, \"unclosed\n\nbrio replay 1 # version\n\n11 down right #go\n51 up right\n60 end\n\n# over",
        "brio replay 1 # CR alone\r11 down right\r51 up right\r60 end\r",
        "BRIO Replay 1\nTick_Rate 120.0\n11 DOWN Right\n51 Up RIGHT\n60 END",
        "  brio\treplay\t1 \n\t011\t\tdown   right\t\n+51 up \"right\"\n60 end",
    };
    write_text("a.lua", WALKER);
    const char *expected = assert_succeeds(inspect_replay(WALK, "1")).out,
               *path = "mes parties/\xc3\xa9t\xc3\xa9 1.txt";
    for (size_t i = 0; i < COUNT(variants); i++) {
        write_text(path, variants[i]);
        assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--replay", path, "--at", "1")).out, expected);
    }
}

TEST(damage_is_an_error_with_file_and_line) {
    static const char *const cases[][2] = {
        {"", "a.replay:1: this is not a replay"},
        {"1 down a\n2 end", "a.replay:1: this is not a replay"},
        {"brio replay 4\nanything", "a.replay:1: this replay is of version 4, and needs a newer Brio"},
        {REPLAY_START "5 down a\n4 up a\n9 end", "a.replay:3: tick 4 comes after tick 5"},
        {REPLAY_START "5 down a\n4 end", "a.replay:3: tick 4 comes after tick 5"},
        {REPLAY_START "5 down a", "a.replay:2: the file stops short"},
        {REPLAY_START "5 down a\n\n", "a.replay:2: the file stops short"},
        {"brio replay 1\r\n\r\n5 down\r\n", "a.replay:3: down is written as"},
        {REPLAY_START "5 end\n6 down a", "a.replay:3: only comments"},
        {REPLAY_START "0 down a", "a.replay:2: the tick is \"0\""},
        {REPLAY_START "1.5 down a", "a.replay:2: the tick is \"1.5\""},
        {REPLAY_START "99999999999999999999 end", "a.replay:2: the tick is"},
        {REPLAY_START "9999999999999 end", "a.replay:2: it lasts"},
        {REPLAY_START "1", "a.replay:2: an event is missing"},
        {REPLAY_START "1 dwon a", "a.replay:2: unknown event \"dwon\"; did you mean \"down\"?"},
        {REPLAY_START "1 down spcae", "a.replay:2: unknown button \"spcae\"; did you mean \"space\"?"},
        {REPLAY_START "1 down a b c d e f g h", "a.replay:2: down is written as: 1 down space"},
        {REPLAY_START "1 pointer 1,5 2", "a.replay:2: \"1,5\" is not a number"},
        {REPLAY_START "1 pointer nan 2", "a.replay:2: \"nan\" is not a number"},
        {REPLAY_START "1 pointer 1e999 2", "a.replay:2: x is"},
        {REPLAY_START "1 axis pad_left_x 2", "a.replay:2: pad_left_x is 2"},
        {REPLAY_START "1 lift 10", "a.replay:2: the finger is \"10\""},
        {REPLAY_START "1 down a\nseed 1", "a.replay:3: seed must come before"},
        {REPLAY_START "seed 1\nseed 1", "a.replay:3: the seed is given twice"},
        {REPLAY_START "down a", "a.replay:2: the line starts with \"down\""},
        {REPLAY_START "param title two words", "a.replay:2: a param is written as"},
        {REPLAY_START "param a \"b", "a.replay:2: the closing quote is missing"},
        {REPLAY_START "param a \"b\\", "a.replay:2: a backslash"},
        {REPLAY_START "param a \"\\x00\"", "a.replay:2: a backslash"},
        {REPLAY_START "tick_rate 60\n1 end", "a.replay:2: its tick_rate is 60, but the scene's is 120"},
    };
    write_text("a.lua", "");
    for (size_t i = 0; i < COUNT(cases); i++) assert_exits(inspect_replay(cases[i][0], "0"), 1, cases[i][1]);
    write_bytes("a.replay", "\xff\xfe\x62\0r\0", 6);
    assert_exits(run_brio("render", "a.lua", "--replay", "a.replay", "-o", "a.png"), 1, "UTF-8");
    assert_exits(run_brio("play", "a.lua", "--replay", "none"), 1, "cannot read none");
    assert_exits(run_brio("play", "a.lua", "--replay", "."), 1, "directory");
}

static const char *repeated(const char *line, size_t count) {
    size_t length = strlen(line), start = strlen(REPLAY_START);
    char *text = scratch_allocate(start + count * length + 1);
    memcpy(text, REPLAY_START, start + 1);
    for (size_t i = 0; i < count; i++) memcpy(text + start + i * length, line, length + 1);
    return text;
}

TEST(a_file_past_the_limits_is_refused) {
    write_text("a.lua", "");
    assert_exits(inspect_replay(repeated("#", (1 << 20) + 1), "0"), 1, "a.replay:2: a line can have 1 MiB");
    assert_exits(inspect_replay(repeated("1 up a\n", 2000001), "0"), 1, "a.replay:2000002: a replay can have 2000000");
}

TEST(seed_and_params_come_from_the_file_unless_they_are_given) {
    write_text("a.lua", "scene{ seed = 3 } print(params.a, params['b c'], math.random(1e9))");
    const char *seven = run_brio("inspect", "a.lua", "--at=0", "--seed=7", "--set=a=x", "--set=b c=#\"\n\x01").err;
    const char *text = REPLAY_START "seed 7\nparam a x\nparam \"b c\" \"#\\\"\\n\\x01\"\n0 end";
    assert_string_equal(assert_succeeds(inspect_replay(text, "0")).err, seven);
    assert_string_equal(run_brio("inspect", "a.lua", "--at=0", "--replay=a.replay", "--seed=7", "--set=a=x").err,
                        seven);
    outcome other =
        assert_succeeds(run_brio("inspect", "a.lua", "--at=0", "--replay=a.replay", "--seed=8", "--set=a=y"));
    assert_contains(other.err, "recorded with the seed 7, not 8");
    assert_contains(other.err, "not recorded with --set a=y");
    assert_contains(other.err, "y\t#");
    assert_contains(assert_succeeds(inspect_replay(REPLAY_START "scene_seed 4\n0 end", "0")).err, "seed 4, not 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_replay_gives_the_same_state_in_any_order_of_times),
        scratch_test(seeking_back_through_a_game_gives_what_a_fresh_run_does),
        scratch_test(the_examples_replay_completes_its_first_constellation),
        scratch_test(a_render_lasts_as_long_as_its_replay_and_is_the_same_at_any_rate),
        scratch_test(the_way_it_was_typed_or_saved_makes_no_difference),
        scratch_test(damage_is_an_error_with_file_and_line),
        scratch_test(a_file_past_the_limits_is_refused),
        scratch_test(seed_and_params_come_from_the_file_unless_they_are_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

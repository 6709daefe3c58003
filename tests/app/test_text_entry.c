/* A line of text as input: from a replay, in a seek, and from the window's keyboard. */
#include "app/replays.h"
#include "app/saves.h"

#define PRINT_CHANGES                                                                                                  \
    "local last " EACH_TICK("local line = table.concat({ input.text() }, '|') "                                        \
                            "if line ~= last then last = line print(tick, line) end")

static const char *heard(const char *lua, const char *events) {
    write_text("a.lua", lua);
    return assert_succeeds(inspect_replay(scratch_format("brio replay 3\n%s20 end", events), "1")).err;
}

TEST(a_line_takes_any_script_up_to_its_length_in_characters) {
    assert_string_equal(
        heard("input.begin_text{ text = 'é', max_length = 4 } " PRINT_CHANGES,
              "2 type 猫🦇\n3 type \"\\\"xyz\"\n4 cut_text 2\n5 end_text entered\n6 type late\n"),
        "1\té|typing\n2\té猫🦇|typing\n3\té猫🦇\"|typing\n4\té猫|typing\n5\té猫|entered\n");
}

TEST(nothing_is_typed_before_a_line_is_asked_for_or_after_it_is_put_away) {
    assert_string_equal(heard("after(0.04, function() input.begin_text() end) "
                              "after(0.08, function() input.end_text() end) " PRINT_CHANGES,
                              "2 type a\n7 type b\n12 type c\n"),
                        "1\t\n5\t|typing\n7\tb|typing\n10\t\n");
}

TEST(what_follows_the_end_of_a_line_goes_into_the_next) {
    assert_string_equal(heard("input.begin_text() " EACH_TICK("local text, state = input.text() "
                                                              "if state ~= 'typing' then print(text, state) "
                                                              "input.begin_text() end"),
                              "2 type a\n2 end_text cancelled\n2 type b\n2 end_text entered\n"),
                        "a\tcancelled\nb\tentered\n");
}

TEST(a_line_never_holds_what_a_terminal_would_obey) {
    assert_prints("input.begin_text{ text = 'a\\27[1m\\n\\u{202e}\\u{9b}\\xffb' } print((input.text()))", "a[1mb\n");
    const char *const lines[][2] = {{"type \"\\x1b\"", "cannot hold the character U+001B"},
                                    {"type \"\\xff\"", "UTF-8"},
                                    {"cut_text 257", "the length"},
                                    {"end_text yes", "entered or cancelled"}};
    for (size_t i = 0; i < COUNT(lines); i++)
        assert_exits(inspect_replay(scratch_format("brio replay 3\n1 %s\n2 end", lines[i][0]), "1"), 1, lines[i][1]);
}

TEST(going_back_gives_the_line_as_it_was) {
    write_text("a.lua", "input.begin_text() local t = text{ '' } " EACH_TICK("t.text = input.text()"));
    const char *replay = "brio replay 3\n60 type ab\n180 cut_text 1\n180 type z\n300 end";
    const char *late = inspect_replay(replay, "2").out, *early = inspect_replay(replay, "1").out;
    assert_contains(early, "\"ab\"");
    assert_contains(late, "\"az\"");
    assert_string_equal(inspect_replay(replay, "2,1").out, scratch_format("%s%s", late, early));
}

TEST(replays_of_older_versions_still_play) {
    write_text("a.lua", EACH_TICK("if input.pressed 'a' then print(tick) end"));
    for (int version = 1; version <= 2; version++)
        assert_string_equal(inspect_replay(scratch_format("brio replay %d\n3 down a\n9 end", version), "1").err, "3\n");
}

TEST(the_windows_keys_edit_the_line_and_escape_does_not_quit_meanwhile) {
    write_text("a.lua", "scene{ size = {64, 64} } input.begin_text{ text = 'ne\\u{301}', max_length = 4 } "
                        "after(0.1, function() window.title = 'first' end) " EACH_TICK(
                            "assert(not input.held('a', 'backspace')) local text, state = input.text() "
                            "if state ~= 'typing' then print(text, state) input.begin_text() window.title = 'second' "
                            "if state == 'entered' then quit() end end"));
    process player = start_on_display(ARGUMENTS("play", "a.lua", "--no-reload", "--record", "a.replay"));
    await_window("first");
    use_hands("key", "BackSpace", "shift+a", "space", "b", "c", "Escape");
    await_window("second");
    use_hands("key", "x", "Return");
    const char *expected = "nA b\tcancelled\nx\tentered\n";
    assert_contains(assert_succeeds(finish_program(player)).err, expected);
    assert_string_equal(run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", "600").err, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_line_takes_any_script_up_to_its_length_in_characters),
        scratch_test(nothing_is_typed_before_a_line_is_asked_for_or_after_it_is_put_away),
        scratch_test(what_follows_the_end_of_a_line_goes_into_the_next),
        scratch_test(a_line_never_holds_what_a_terminal_would_obey),
        scratch_test(going_back_gives_the_line_as_it_was),
        scratch_test(replays_of_older_versions_still_play),
        display_test(the_windows_keys_edit_the_line_and_escape_does_not_quit_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

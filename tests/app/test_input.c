/* The global `input`. */
#include "app/replays.h"

static void assert_hears(const char *lua, const char *events, const char *expected) {
    write_text("a.lua", lua);
    assert_string_equal(assert_succeeds(inspect_replay(scratch_format(REPLAY_START "%s9 end", events), "1")).err,
                        expected);
}

TEST(any_of_several_buttons_counts_in_any_letter_case) {
    assert_hears(EACH_TICK("if input.pressed('SPACE', 'pad_a') then print(tick, 'pressed') end "
                           "if input.held('Space') then print(tick, 'held') end "
                           "if input.released('mouse_left', 'space') then print(tick, 'released') end"),
                 "2 down space\n4 up space\n6 down pad_a\n6 up pad_a\n6 down a\n",
                 "2\tpressed\n2\theld\n3\theld\n4\treleased\n6\tpressed\n");
}

TEST(the_pointer_is_given_in_the_world_and_in_the_view) {
    assert_hears(
        "scene{ size = {100, 100} } camera.x, camera.zoom = 1000, 2\n" EACH_TICK(
            "if tick == 3 then print(input.pointer()) print(input.view_pointer()) print(table.unpack(scene.view)) end"),
        "1 view -10 0 120 100\n3 pointer 70 40\n", "1060.0\t45.0\n70.0\t40.0\n-10\t0\t120\t100\n");
}

TEST(touches_list_the_fingers_that_are_down_or_have_just_left) {
    assert_hears(
        "camera.y = 5\n" EACH_TICK("for _, t in ipairs(input.touches()) do "
                                   "print(tick, t.finger, t.x, t.y, t.view_y, t.pressed, t.held, t.released) end"),
        "2 touch 4 10 20\n2 lift 4\n",
        "2\t4\t10.0\t25.0\t20.0\ttrue\ttrue\tfalse\n3\t4\t10.0\t25.0\t20.0\tfalse\tfalse\ttrue\n");
}

TEST(an_axis_stays_and_the_wheel_does_not) {
    assert_hears(EACH_TICK("if tick == 2 or tick == 3 then print(input.axis('pad_left_y'), input.wheel()) end"),
                 "2 axis pad_left_y -0.25\n2 wheel 0 3\n", "-0.25\t0.0\t3.0\n-0.25\t0.0\t0.0\n");
}

TEST(without_a_replay_nothing_is_touched) {
    assert_prints("print(input.held('a'), #input.touches(), input.pointer())", "false\t0\t0.0\t0.0\n");
}

TEST(misuse_is_an_error_with_its_line) {
    static const char *const cases[][2] = {
        {"\ninput.held('a', 'spcae')", "a.lua:2: input: unknown button \"spcae\"; did you mean \"space\"?"},
        {"input.axis('left_x')", "did you mean \"pad_left_x\"?"},
        {"input.held('click')", "unknown button \"click\"; the names are like a, space"},
        {"input.held('pad_left_trigger')", "\"pad_left_trigger\" is an axis, not a button"},
        {"input.pressed()", "the name is missing"},
        {"input.pressed(1)", "the name is a number"},
        {"input:released('a')", "the name is a table"},
        {"rect{ width = 1, height = 1, x = function() return (input.pointer()) end }", "a.lua:1: input cannot be read"},
        {"rect{ width = 1, height = 1, x = function() return input.held('a') and 1 or 0 end }", "signal's function"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(any_of_several_buttons_counts_in_any_letter_case),
        scratch_test(the_pointer_is_given_in_the_world_and_in_the_view),
        scratch_test(touches_list_the_fingers_that_are_down_or_have_just_left),
        scratch_test(an_axis_stays_and_the_wheel_does_not),
        scratch_test(without_a_replay_nothing_is_touched),
        scratch_test(misuse_is_an_error_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

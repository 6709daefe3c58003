/* Outlines as values in Lua: path data, lists, figures, and keys between them. */
#include "scene/scenes.h"

static double number_of(const char *expression) {
    const char *printed = printed_until(scratch_format("print(%s)", expression), "0");
    assert_null(strstr(printed, "warning"));
    return strtod(printed, NULL);
}

TEST(a_path_takes_path_data_and_contours) {
    assert_near(number_of("path{ 'M0 0 h30 v40' }.length"), 70, 1e-6);
    assert_near(number_of("path{ 'M0 0 h30 v40', closed = true }.length"), 120, 1e-6);
    assert_near(number_of("select(2, path{ 'M0 0 h30 v40' }(0.5))"), 5, 1e-6);
    assert_near(number_of("path{ { {0, 0}, {3, 4}, closed = true }, 'M0 0 h1', path.polygon{ 6, radius = 2 } }.length"),
                23, 1e-6);
    assert_near(number_of("path{ path{ {0, 0}, {3, 4} }.data }.length"), 5, 1e-6);
    assert_near(number_of("path{ '' }.length"), 0, 0);
}

TEST(pasted_path_data_may_have_the_spaces_of_web_pages_and_svg_files) {
    assert_near(number_of("path{ 'M0\\u{a0}0&#10;&#9;h30 &#xD;&#xA;\\r\\n\\tv40' }.length"), 70, 1e-6);
}

TEST(circles_rects_and_rounded_slices_are_figures) {
    assert_near(number_of("path.circle{ radius = 10 }.length"), 20 * BRIO_PI, 1e-3);
    assert_near(number_of("select(2, path.circle{}(0))"), -50, 1e-6);
    assert_near(number_of("path.rect{ width = 60, height = 40, radius = 5 }.length"), 160 + 10 * BRIO_PI, 1e-3);
    assert_near(number_of("(path.rect{}(0))"), -50, 1e-6);
    assert_near(number_of("path.pie{ radius = 90, to = 60, round = 30 }.length"), 60 * sqrt(3) + 40 * BRIO_PI, 1e-2);
}

TEST(the_habits_of_other_programs_are_answered_with_what_to_write) {
    static const char *const cases[][2] = {
        {"rect{ stroke = 'red' }", "stroke.width is a colour; give that its name, as in stroke = { color = ... }"},
        {"rect{ stroke = { gradient{ 'red', 'blue' }, 2 } }", "stroke = { color = ... }"},
        {"tween(rect{}, { glow = 'red' })", "glow = { color = ... }"},
        {"emitter{ area = circle{} }", "area = { node = ... }"},
        {"emitter{ area = { 'inside', path.star{} } }", "area = { outline = ... }"},
        {"shape{ d = 'M0 0 H1' }", "its outline comes first"},
        {"shape{ {0, 0}, {1, 1} }", "its points go in one list"},
        {"shape{ path.star{}, radius = 4 }", "goes in a figure"},
        {"circle{ stroke = 2, cap = 'round' }", "goes in its stroke"},
        {"circle{ stroke = { 2, linecap = 'round' } }", "did you mean \"stroke.cap\""},
        {"circle{ stroke = { 2, trim = 0.5 } }", "did you mean \"trim\""},
        {"circle{ trim = { start = 0.5 } }", "did you mean \"trim.from\""},
        {"rect{ corner_radius = 4 }", "did you mean \"radius\""},
        {"rect{ gradient = 1 }", "goes in its color"},
        {"rect{ color = 'none' }", "leave it out"},
        {"rect{ color = gradient{ {1, 'red'}, {0, 'blue'} } }", "write the stops in order"},
        {"ribbon{ color = gradient{ 'red', 'blue' } }", "along a ribbon, write over{}"},
    };
    check_refusals(cases, COUNT(cases));
}

TEST(keys_go_between_outlines_in_any_notation) {
    const char *const shorter[] = {"'M0 0 H10'", "{ {0, 0}, {10, 0} }", "path{ {0, 0}, {10, 0} }"};
    const char *const longer[] = {"'M0 0 H110'", "{ {0, 0}, {50, 0}, {110, 0} }", "path{ 'M0 0 H110' }"};
    for (size_t i = 0; i < 9; i++) {
        const char *keys = scratch_format("keys{ {0, %s}, {1, %s, 'in_quad'} }", shorter[i / 3], longer[i % 3]);
        assert_near(number_of(scratch_format("%s(0.5).length", keys)), 35, 1e-3);
    }
}

TEST(a_figure_with_a_signal_is_a_signal) {
    assert_near(number_of("path.arc{ radius = 10, to = keys{ {0, 0}, {1, 360} } }(0.25).length"), 5 * BRIO_PI, 1e-4);
    assert_near(number_of("path.polygon{ function(t) return t end, radius = 1 }(4.5).length"), 4 * sqrt(2), 1e-6);
    assert_near(number_of("path.star{ radius = function() return -1 end }(0).length"), 0, 1e-9);
    assert_near(number_of("select(2, path.arrow{ to = { 0, math.exp }, width = 0 }(1)(0.5))"), exp(1), 1e-6);
}

TEST(a_large_outline_for_every_frame_needs_little_memory) {
    brio_scene_desc desc = scene_desc("for i = 1, 300 do local star = path.star{ 2000, radius = i } end");
    desc.script_memory = 2;
    load_scene(desc);
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"\npath{ 'M0 0 L5 x' }", "a.lua:2: path: "},
        {"path{ 'M0 0 L5 x' }", "character 9"},
        {"keys{ {0, path.star{}}, {1, 'M0 0 L5 x'} }", "key 2"},
        {"keys{ {0, path.star{}}, {1, 4} }", "another key's is an outline"},
        {"keys{ {0, { {0, 0}, {1} }} }", "key 1: point 2"},
        {"path{ { {0, 0}, {1, 1} }, 7 }", "contour 2"},
        {"path.star{ 5.5 }", "whole number"},
        {"path.polygon{ 2 }", "sides is 2"},
        {"path.star{ 5, 80 }", "need names"},
        {"path.pie{ raduis = 1 }", "did you mean \"radius\""},
        {"rect{ color = path.star{} }", "color is an outline"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_path_takes_path_data_and_contours),
        scratch_test(pasted_path_data_may_have_the_spaces_of_web_pages_and_svg_files),
        scratch_test(circles_rects_and_rounded_slices_are_figures),
        scratch_test(the_habits_of_other_programs_are_answered_with_what_to_write),
        scratch_test(keys_go_between_outlines_in_any_notation),
        scratch_test(a_figure_with_a_signal_is_a_signal),
        scratch_test(a_large_outline_for_every_frame_needs_little_memory),
        scratch_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* `brio check`: whole frames, impure signals, smoothness, the plot, and its options. */
#include "app/checks.h"
#include "app/replays.h"

#define SMALL "scene{ size = {100, 50}, fps = 10, duration = 1 }\n"

TEST(a_loop_of_broken_frames_is_reported_but_is_no_fault) {
    json_t *report = check_lua("scene{ size = {8, 8}, loop = 1.25, fps = 25 }");
    assert_true(json_is_true(member(report, "ok")) && json_is_false(member(report, "loop.whole")));
    assert_near(number_at(report, "loop.frames"), 31.25, 1e-9);
    assert_near(number_at(report, "loop.nearest_duration"), 31.0 / 25, 1e-9);
    assert_contains(assert_succeeds(run_brio("check", "a.lua")).out, "use loop = 1.24, or fps = 24.8");
    assert_true(json_is_true(member(check_report(ARGUMENTS("a.lua", "--fps", "24")), "loop.whole")));
}

TEST(a_function_that_remembers_is_impure_and_its_own_line_is_named) {
    const char *const cases[] = {
        "local n = 0 local function f() n = n + 1 return n end\nrect{ x = f }",
        "local first local function f(t) first = first or t return t - first end\nrect{ y = f }",
        "local most = 0 local function f(t) most = math.max(most, t) return most end\ncamera.x = f",
        "local last = 0 local function f(t) local back = t < last last = t return back and 'a' or 'b' end\ntext{ f }",
        "local n = 0 local function f() n = n + 1 return n end\nemitter{ rate = 5, speed = f }",
        "local n = 0 local function f() n = n + 1 return n end\nafter(0.5, function() rect{ x = f } end)",
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        json_t *report = check_lua(scratch_format(SMALL "%s", cases[i]));
        assert_int_equal(json_array_size(member(report, "impure")), 1);
        assert_near(number_at(report, "impure.0.line"), 2, 0);
    }
    assert_exits(run_brio("check", "a.lua"), 1, "a.lua has an impure signal");
}

TEST(every_function_that_a_frame_shows_is_asked) {
    const char *const cases[] = {
        "for i = 1, 40 do rect{ x = function(t) if i == 33 then n = n + 1 return n end return t end } end",
        "after(0.2, function() local e = rect{ x = counter } after(0.2, function() e:destroy() end) end)",
        "local e = rect{} after(0.2, function() e.x = counter end) after(0.4, function() e.x = 0 end)",
        "local e = rect{} after(3.85, function() e.x = counter end)",
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        json_t *report = check_lua(scratch_format("scene{ size = {40, 40}, duration = 4, fps = 10 } local n = 0\n"
                                                  "local function counter() n = n + 1 return n end %s",
                                                  cases[i]));
        assert_string_equal(string_at(report, "impure.0.property"), "x");
    }
}

TEST(a_cache_or_a_read_of_live_state_is_pure) {
    const char *const cases[] = {
        "local seen = {} rect{ x = function(t) seen[t] = seen[t] or 9 * t return seen[t] end }",
        "local e = rect{ scripts = { { update = function(e) e.x = e.x + math.random() end } } }\n"
        "rect{ x = function() return e.x end }",
        "local score = 0 every(0.2, function() score = score + 1 end) text{ function() return tostring(score) end }",
        "local a = rect{} local b = rect{ x = function() return a.x end } after(0.5, function() b:destroy() "
        "a:destroy() end)",
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_true(json_is_true(member(check_lua(scratch_format(SMALL "%s", cases[i])), "ok")));
}

TEST(the_colour_change_is_that_of_the_pixels_that_an_edge_sweeps) {
    json_t *report = check_lua(SMALL "rect{ y = 20, width = 20, height = 10, x = function(t) return 20 + 30 * t end }");
    double swept = 2 * 3 * 10;
    assert_near(number_at(report, "smoothness.largest"), 255, 0);
    assert_near(number_at(report, "smoothness.mean"), 255 * swept / 5000, 1e-6);
    assert_near(number_at(report, "smoothness.mean_of_changed"), 255, 1e-6);
    assert_near(number_at(report, "smoothness.harsh"), swept, 1e-6);
    assert_int_equal(json_array_size(member(report, "smoothness.steps")), 9);
    assert_contains(string_at(report, "smoothness.advice.0"), "a.lua:2: rect: a feather of 6 pixels");

    report = check_lua(SMALL "rect{ y = 20, width = 20, feather = 6, x = function(t) return 20 + 30 * t end }");
    assert_near(number_at(report, "smoothness.largest"), 255 / 2.0, 1);
}

TEST(the_step_from_a_loops_last_frame_to_its_first_counts) {
    json_t *report = check_lua(SMALL "scene{ loop = 1, background = keys{ {0, '#000'}, {1, '#006400'} } }");
    assert_near(number_at(report, "smoothness.steps.0.largest"), 10, 0);
    assert_near(number_at(report, "smoothness.largest"), 90, 0);
    assert_near(number_at(report, "smoothness.largest_time"), 1, 1e-9);
}

TEST(speeds_are_in_pixels_a_frame_on_the_screen) {
    write_png("tile.png", make_picture(8, 8, 0xffffffff));
    const struct {
        const char *lua;
        double speed;
    } cases[] = {
        {"rect{ x = function(t) return 30 * t end, y = function(t) return 40 * t end }", 5},
        {"rect{} camera{ zoom = 2, x = function(t) return 10 * t end }", 2},
        {"rect{ x = 50, width = 60, height = 80, rotation = function(t) return 600 * t end }", 50},
        {"pan{ 'tile.png', speed_x = -70 }", 7},
        {"pan{ 'tile.png', parallax = 0.25 } camera.x = function(t) return 80 * t end", 2},
        {"emitter{ x = 50, y = 25, burst = 20, speed = 30 }", 3},
        {"rect{ wobble = { 5, period = 2 } }", 2 * M_PI * 5 / 2 / 10},
        {"rect{ x = function(t) return 10 * t end } rect{ x = function(t) return 900 + 900 * t end }\n"
         "circle{ rotation = function(t) return 900 * t end }",
         1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        json_t *report = check_lua(scratch_format(SMALL "%s", cases[i].lua));
        assert_near(number_at(report, "smoothness.fastest.0.speed"), cases[i].speed, 0.05);
    }
}

TEST(the_five_fastest_come_in_order) {
    json_t *report = check_lua(SMALL "for _, v in ipairs{ 3, 7, 1, 5, 2, 6, 4 } do\n"
                                     "rect{ name = 'v\"' .. v, x = function(t) return 10 * v * t end } end");
    assert_int_equal(json_array_size(member(report, "smoothness.fastest")), 5);
    for (int i = 0; i < 5; i++) {
        assert_string_equal(string_at(report, scratch_format("smoothness.fastest.%d.name", i)),
                            scratch_format("v\"%d", 7 - i));
    }
}

TEST(the_plot_has_a_bar_where_the_picture_changes_and_is_written_despite_a_fault) {
    write_text("é a.lua", SMALL "scene{ loop = 1, background = keys{ {0.45, 'black'}, {0.45, 'white'} } }");
    assert_exits(run_brio("check", "é a.lua", "--plot", "a.PNG"), 1, "broken seam");
    picture plot = read_png("a.PNG");
    uint32_t empty = get_pixel(plot, 140, 170); /* ten steps lie between x = 84 and 1160 */
    for (int step = 0; step < 10; step++)
        assert_int_equal(get_pixel(plot, 140 + 107 * step, 170) != empty, step == 4 || step == 9);
    assert_pixel(plot, 1100, 170, 0xff5d73ff, 0);
}

TEST(a_failure_leaves_no_plot_and_names_its_cause) {
    write_text("a.lua", SMALL "after(0.5, function() error 'boom' end)");
    assert_exits(run_brio("check", "a.lua", "--plot", "a.png"), 1, "a.lua:2: boom");
    assert_exits(run_brio("check", "a.lua", "--plot", "a.lua"), 2, "a PNG");
    assert_exits(run_brio("check", "a.lua", "--plot", "a.lua/a.png"), 1, "cannot write");
    assert_exits(run_brio("check", "a.lua", "--duration", "1000000"), 2, "1000000 frames");
    assert_string_equal(list_folder("."), "a.lua");
    write_text("a.lua", SMALL "rect{ x = function() while true do end end }");
    assert_exits(run_brio("check", "a.lua", "--script-time", "0.1"), 1, "--script-time");
}

TEST(the_seed_the_params_and_a_replay_reach_the_scene) {
    write_text("a.lua", SMALL "print(scene.seed, params.a) group{ scripts = { { update = function()\n"
                              "if input.pressed 'space' then scene.background = 'white' end end } } }");
    assert_string_equal(assert_succeeds(run_brio("check", "a.lua", "--seed", "7", "--set", "a=b")).err, "7\tb\n");
    write_text("a.replay", REPLAY_START "174 down space\n240 end\n");
    json_t *report = check_report(ARGUMENTS("a.lua", "--replay", "a.replay"));
    assert_near(number_at(report, "frames"), 20, 0);
    assert_near(number_at(report, "smoothness.largest_time"), 1.5, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_loop_of_broken_frames_is_reported_but_is_no_fault),
        scratch_test(a_function_that_remembers_is_impure_and_its_own_line_is_named),
        scratch_test(every_function_that_a_frame_shows_is_asked),
        scratch_test(a_cache_or_a_read_of_live_state_is_pure),
        scratch_test(the_colour_change_is_that_of_the_pixels_that_an_edge_sweeps),
        scratch_test(the_step_from_a_loops_last_frame_to_its_first_counts),
        scratch_test(speeds_are_in_pixels_a_frame_on_the_screen),
        scratch_test(the_five_fastest_come_in_order),
        scratch_test(the_plot_has_a_bar_where_the_picture_changes_and_is_written_despite_a_fault),
        scratch_test(a_failure_leaves_no_plot_and_names_its_cause),
        scratch_test(the_seed_the_params_and_a_replay_reach_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* timeline{}, and steering an animation. */
#include "scene/tracks.h"

TEST(steps_follow_each_other_and_time_left_over_carries_on) {
    assert_track("timeline{ { a, { x = 100 }, duration = 0.1 }, { a, { x = 200 }, { duration = 0.1 } } }", "a.x",
                 {0.15, 150}, {0.05, 50}, {1, 200});
    assert_track("timeline{ { a, { x = 1 } }, 0.5, { b, { x = 100 }, ease = 'in_quad' } }", "b.x", {1.5, 0}, {2, 25});
}

TEST(at_places_a_step) {
    static const char *const places[][2] = {
        {"nil", "5"},
        {"0.5", "0.5"},
        {"'<'", "1"},
        {"'>'", "3"},
        {"'<0.1'", "1.1"},
        {"'<+0.1'", "1.1"},
        {"'<-0.1'", "0.9"},
        {"'<+=0.2'", "1.2"},
        {"'>-=0.2'", "2.8"},
        {"' > += 0.2 '", "3.2"},
        {"'+=0.2'", "5.2"},
        {"'-=0.2'", "4.8"},
        {"'fade-in'", "4"},
        {"'fade-in+=0.2'", "4.2"},
        {"'fade-in -= .5'", "3.5"},
        {"'end'", "5"},
    };
    for (size_t i = 0; i < COUNT(places); i++) {
        const char *lua =
            scratch_format("timeline{ 5, 'end', { 'fade-in', at = 4 }, { a, { x = 1 }, duration = 2, at = 1 },\n"
                           "  { b, { x = 1 }, at = %s, on_begin = function() say() end } }",
                           places[i][0]);
        assert_says(lua, "9", places[i][1]);
    }
}

TEST(animations_are_taken_in_at_their_own_place_unless_the_step_has_one) {
    assert_track("timeline{ 1, tween(a, { x = 100 }) }", "a.x", {0.5, 0}, {1.5, 50});
    assert_track("timeline{ 1, tween(a, { x = 100 }, { at = 2 }) }", "a.x", {2.5, 50});
    assert_track("timeline{ 1, { tween(a, { x = 100 }, { at = 2 }), at = 3 } }", "a.x", {3.5, 50});
    assert_track("timeline{ 1, timeline{ 1, { a, { x = 100 } }, speed = 2, at = '+=1' } }", "a.x", {2.75, 50});
    assert_track("timeline{ 1, { { a, b }, { x = 100 }, stagger = 0.5 }, { c, { x = 100 } } }", "c.x", {3, 50});
}

TEST(defaults_serve_the_table_steps_that_say_nothing_else) {
    const char *lua = "timeline{ defaults = { duration = 2, ease = 'in_quad' },\n"
                      "  { a, { x = 100 } }, { b, { x = 100 }, duration = 4 }, tween(c, { x = 100 }) }";
    assert_track(lua, "a.x", {1, 25});
    assert_track(lua, "b.x", {4, 25});
    assert_track(lua, "c.x", {6.5, 50});
    lua = "timeline{ defaults = { spring = true }, { a, { x = 100 } }, { b, { x = 100 }, duration = 2, at = 0 } }";
    assert_near(track_at(lua, "a.x", 0.25), track_at("tween(a, { x = 100 }, { spring = true })", "a.x", 0.25), 1e-9);
    assert_track(lua, "b.x", {1, 50});
    assert_near(track_at("timeline{ defaults = { duration = 9 }, { a, { x = 100 }, spring = true } }", "a.x", 5), 100,
                0);
}

TEST(a_timeline_has_the_playback_of_a_tween) {

    static const struct {
        const char *options;
        double time, x;
    } cases[] = {{"delay = 1", 2.5, 200},        {"loops = 2", 2.5, 50},   {"loops = 2, loop_delay = 1", 3.5, 50},
                 {"yoyo = true", 2.5, 200},      {"reset = true", 2.5, 0}, {"speed = -2", 0.25, 200},
                 {"resolution = 0.5", 1.9, 200}, {"paused = true", 1, 0}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_track(scratch_format("timeline{ { a, { x = 100 } }, { a, { x = 300 } }, %s }", cases[i].options), "a.x",
                     {cases[i].time, cases[i].x});
}

TEST(cues_get_the_timeline_and_fire_in_both_directions) {
    assert_says("local t t = timeline{ { a, { x = 100 } }, { function(e) say(e == t, a.x) end, at = 0.25 },\n"
                "  yoyo = true, on_complete = function(e) say('done', e == t) end }",
                "5", "0.25 true 25; 1.75 true 25; 2 done true");
    assert_says("timeline{ says 'one', says 'two', 1, says 'three', loops = 2 }", "5",
                "0 one; 0 two; 1 three; 1 one; 1 two; 2 three");
}

TEST(add_appends_any_step) {
    const char *lua = "local t = timeline{ defaults = { duration = 2 } }\n"
                      "t:add(1):add 'go':add{ a, { x = 100 } }:add{ says 'cue', at = 'go' }:add(tween(b, { x = 1 }))\n"
                      "say(t.duration)";
    assert_track(lua, "a.x", {2, 50});
    assert_says(lua, "5", "0 4.0; 1 cue");
}

TEST(a_failed_build_leaves_nothing_running) {
    const char *lua =
        "say((pcall(timeline, { { a, { x = 1 }, on_begin = says 'a' }, { b, { x = 1 }, at = 'nowhere' } })))\n"
        "c:destroy() say((pcall(tween, { a, b, c }, { x = 1 }, { on_complete = says 'list' })))\n"
        "local t = timeline{ 1, says 'kept' } say((pcall(t.add, t, { b, { x = 1 }, at = 'nowhere' })))";
    assert_track(lua, "a.x", {3, 0});
    assert_track(lua, "b.x", {3, 0});
    assert_says(lua, "3", "0 false; 0 false; 0 false; 1 kept");
}

/* A tween of x to 400 in 4 s, and what is done to it, as `t`, at 1 s and at 2 s. */
static const char *steered(const char *first, const char *second) {
    return scratch_format("local t = tween(a, { x = 400 }, { duration = 4 })\n"
                          "timeline{ 1, function() %s end, 1, function() %s end }",
                          first, second);
}

TEST(methods_steer_from_the_exact_time) {
    assert_track(steered("t:pause()", "t:resume()"), "a.x", {0.5, 50}, {1.5, 100}, {3, 200});
    assert_track(steered("t:reverse()", ""), "a.x", {1.25, 75}, {3, 0});
    assert_track(steered("t:seek(3)", ""), "a.x", {1.5, 350}, {0.5, 50});
    assert_track(steered("t:cancel()", "t:restart()"), "a.x", {3, 100});
    assert_track(steered("t:reverse():pause()", "t:restart()"), "a.x", {1.5, 100}, {2.5, 50}, {7, 400});
    assert_track("timeline{ { a, { x = 100 } }, 'on', { a, { x = 300 } } }:seek 'on'", "a.x", {0.5, 200});
}

TEST(fields_are_read_and_written) {
    assert_track(steered("t.progress = 0.75", ""), "a.x", {1.5, 350});
    assert_track(steered("t.time = 2", ""), "a.x", {1.5, 250});
    assert_track(steered("t.speed = 2", ""), "a.x", {1.5, 200});
    assert_says(steered("say(t.progress, t.time, t.speed, t.duration, t.length, t.paused, t.playing) t:pause()",
                        "say(t.paused, t.playing)"),
                "3", "1 0.25 1.0 1.0 4.0 4.0 false true; 2 true false");
    assert_says("local t = tween(a, { x = 1 }, { loops = forever, loop_delay = 1 })\n"
                "timeline{ 4.25, function() say(t.progress, t.length) t.progress = 0.5 say(t.time) end }",
                "5", "4.25 0.25 inf; 4.25 4.5");
}

TEST(one_that_has_ended_can_be_played_again) {
    const char *lua = "local t = tween(a, { x = 100 }, { on_complete = says 'done' })\n"
                      "timeline{ 2, function() say(t.playing, t.progress) t:restart() end }";
    assert_track(lua, "a.x", {1.5, 100}, {2.5, 50});
    assert_says(lua, "4", "1 done; 2 false 1.0; 3 done");
}

TEST(one_that_is_gone_ignores_everything) {
    assert_says("local t = timeline{ 1, paused = true }:cancel()\n"
                "t.time, t.progress, t.speed = 1, 1, 1\n"
                "say(t:pause():resume():reverse():restart():seek(1):seek 'x':add(says 'cue'):cancel() == t)\n"
                "say(t.playing, t.paused, t.progress, t.time, t.speed, t.duration, t.length)",
                "2", "0 true; 0 false false nil nil nil nil nil");
}

TEST(a_step_starts_with_the_one_before_after_its_delay) {
    assert_track("timeline{ { a, { x = 100 }, delay = 0.5 }, { b, { x = 100 }, at = '<' } }", "b.x", {0.5, 0}, {1, 50});
}

TEST(a_delay_survives_a_speed_of_zero) {
    assert_track("local t = tween(a, { x = 100 }, { delay = 1 }) t.speed = 0 t.speed = 2", "a.x", {1, 0}, {1.25, 50});
}

TEST(one_that_plays_backwards_for_ever_is_steered_as_any_other) {
    const char *lua = "local t = tween(a, { x = 100 }, { loops = forever, speed = -1 }) ";
    assert_says(scratch_format("%s after(1.25, function() say(t.progress) end)", lua), "2", "1.25 0.75");
    assert_track(scratch_format("%s after(1.25, function() t.progress = 0.2 end)", lua), "a.x", {1.25, 20}, {1.35, 10});
    assert_track(scratch_format("%s after(1.5, function() t:restart() end)", lua), "a.x", {1.75, 75}, {2.75, 75});
}

TEST(a_long_timeline_can_be_read_while_it_is_filled_and_then_loop) {
    /* If each read sorted all the steps again, the scene would run into its limit of time. */
    assert_track("local t = timeline{ loops = 2 }\n"
                 "for i = 1, 4000 do t:add{ a, { x = a.x + i * i }, duration = 0.001 } end",
                 "a.x", {0.0025, 6.5}, {3, 9e6}, {4.0005, 0.5}, {4.0025, 6.5}, {4.777, 777 * 777},
                 {7.999, 3999 * 3999});
}

TEST(a_read_between_additions_sees_those_that_start_now) {
    assert_says("local t = timeline{ { a, { x = 1 } } } say(a.x)\n"
                "t:add{ b, { x = 2 }, from = { x = 5 } } say(b.x)\n"
                "t:add{ c, { x = 2 }, from = { x = 7 }, at = 0 } say(c.x)\n"
                "t:add{ b, { y = 2 } } t:seek(2.5) say(b.y)",
                "0", "0 0; 0 5; 0 7; 0 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(steps_follow_each_other_and_time_left_over_carries_on),
        scratch_test(at_places_a_step),
        scratch_test(animations_are_taken_in_at_their_own_place_unless_the_step_has_one),
        scratch_test(defaults_serve_the_table_steps_that_say_nothing_else),
        scratch_test(a_timeline_has_the_playback_of_a_tween),
        scratch_test(cues_get_the_timeline_and_fire_in_both_directions),
        scratch_test(add_appends_any_step),
        scratch_test(a_failed_build_leaves_nothing_running),
        scratch_test(methods_steer_from_the_exact_time),
        scratch_test(fields_are_read_and_written),
        scratch_test(one_that_has_ended_can_be_played_again),
        scratch_test(one_that_is_gone_ignores_everything),
        scratch_test(a_step_starts_with_the_one_before_after_its_delay),
        scratch_test(a_delay_survives_a_speed_of_zero),
        scratch_test(one_that_plays_backwards_for_ever_is_steered_as_any_other),
        scratch_test(a_long_timeline_can_be_read_while_it_is_filled_and_then_loop),
        scratch_test(a_read_between_additions_sees_those_that_start_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

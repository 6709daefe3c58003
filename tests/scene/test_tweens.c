/* tween(), its values and its options. */
#include "scene/tracks.h"

TEST(a_tween_takes_a_second_at_even_speed_and_holds) {
    assert_track("a.x = 20 tween(a, { x = 100 })", "a.x", {0, 20}, {0.25, 40}, {1, 100}, {50, 100}, {0.5, 60});
    const char *lua = "a.y = 50 tween(a, { x = 50, y = 100 })";
    assert_track(lua, "a.x", {0.5, 25});
    assert_track(lua, "a.y", {0.5, 75});
}

TEST(duration_ease_from_and_delay_shape_it) {
    assert_track("tween(a, { x = 100 }, { duration = 2, ease = 'in_quad' })", "a.x", {1, 25}, {2, 100});
    assert_track("tween(a, { x = 100 }, { from = { x = 60 } })", "a.x", {0, 60}, {0.5, 80});
    assert_track("tween(a, { x = 100 }, { delay = 1 })", "a.x", {1, 0}, {1.5, 50});
    assert_track("tween(a, { x = 100 }, { delay = -0.25 })", "a.x", {0, 25}, {0.75, 100});
    assert_track("tween(a, { x = 100 }, { duration = 0, delay = 1 })", "a.x", {0.99, 0}, {1, 100});
}

TEST(playback_options_repeat_turn_and_step_it) {
    assert_track("tween(a, { x = 100 }, { loops = 3 })", "a.x", {2.25, 25}, {3.25, 100});
    assert_track("tween(a, { x = 100 }, { loops = forever })", "a.x", {1000.25, 25});
    assert_track("tween(a, { x = 100 }, { loops = 2, loop_delay = 1 })", "a.x", {1.5, 100}, {2.25, 25});
    assert_track("tween(a, { x = 100 }, { yoyo = true })", "a.x", {1.25, 75}, {2.5, 0});
    assert_track("tween(a, { x = 100 }, { reset = true })", "a.x", {0.75, 75}, {1.5, 0});
    assert_track("tween(a, { x = 100 }, { speed = 2 })", "a.x", {0.25, 50});
    assert_track("tween(a, { x = 100 }, { speed = -1 })", "a.x", {0.25, 75}, {2, 0});
    assert_track("tween(a, { x = 100 }, { resolution = 0.25 })", "a.x", {0.2, 0}, {0.6, 50}, {1, 100});
    assert_track("tween(a, { x = 100 }, { paused = true })", "a.x", {0.5, 0}, {2, 0});
}

TEST(shortest_turns_angles_the_short_way_and_nothing_else) {
    const char *lua = "a{ rotation = 350, x = 350 } tween(a, { rotation = 10, x = 10 }, { shortest = true })";
    assert_track(lua, "a.rotation", {0.25, 355});
    assert_track(lua, "a.x", {0.25, 265});
    assert_track("a.rotation = 350 tween(a, { rotation = 10 })", "a.rotation", {0.25, 265});
}

TEST(colours_vectors_the_camera_and_the_scene_can_be_moved) {
    assert_track("tween(a, { origin = {1, 0} }) b.x = function() return a.origin[1] end", "b.x", {0.5, 0.75});
    assert_track("tween(camera, { zoom = 3 }) b.x = function() return camera.zoom end", "b.x", {0.5, 2});
    assert_track("tween(a, { color = 'red' }) b.x = function() return a.color.g end", "b.x", {0, 1}, {1, 0});
    const char *lua =
        "scene{ size = {2, 2} } tween(scene, { background = '#fff' }, { from = { background = '#00f' } })";
    assert_pixel(scene_picture(lua, "0"), 0, 0, 0x0000ffff, 0);
    assert_pixel(scene_picture(lua, "1"), 0, 0, 0xffffffff, 0);
}

TEST(a_member_moves_alone) {
    const char *lua = "a.wobble = { amplitude = 8, period = 3 } tween(a, { wobble = { amplitude = 0 } })\n"
                      "b.x = function() return a.wobble.amplitude end b.y = function() return a.wobble.period end";
    assert_track(lua, "b.x", {0.25, 6});
    assert_track(lua, "b.y", {0.25, 3}, {2, 3});
}

TEST(keys_play_on_the_tweens_time_and_give_it_their_length) {
    const char *lua = "local t = tween(a, { x = keys{ {0, 50}, {2, 100}, {10, 200} }, y = 10 }, { speed = 2 })\n"
                      "say(t.duration)";
    assert_track(lua, "a.x", {1, 100}, {5, 200});
    assert_track(lua, "a.y", {1, 2});
    assert_says(lua, "0", "0 10.0");
}

TEST(a_list_is_staggered_from_either_end) {
    const char *forwards = "tween({ a, b, c }, { x = 100 }, { stagger = 0.25 })";
    assert_track(forwards, "a.x", {0.75, 75});
    assert_track(forwards, "c.x", {0.75, 25});
    const char *backwards = "tween({ a, b, c }, { x = 100 }, { stagger = -0.25 })";
    assert_track(backwards, "a.x", {0.75, 25});
    assert_track(backwards, "c.x", {0.75, 75});
}

TEST(playback_and_callbacks_belong_to_the_whole_list) {
    const char *lua = "local list = { a, b }\n"
                      "tween(list, { x = 100 }, { stagger = 1, delay = 1, yoyo = true,\n"
                      "  on_complete = function(e) say(e == list) end })";
    assert_track(lua, "a.x", {1.5, 50}, {3.5, 100}, {4.75, 25});
    assert_says(lua, "9", "5 true");
    assert_says("tween({}, { x = 1 }, { on_complete = says 'done' })", "1", "0 done");
}

TEST(the_later_start_wins_and_the_loser_never_completes) {
    const char *lua = "tween(a, { x = 0 }, { delay = 1, on_complete = says 'winner' })\n"
                      "tween(a, { x = 400 }, { duration = 4, on_complete = says 'loser' })";
    assert_track(lua, "a.x", {1, 100}, {1.5, 50}, {5, 0});
    assert_says(lua, "5", "2 winner");
}

TEST(an_assignment_replaces_a_tween) {
    assert_track("tween(a, { x = 100 }) a.x = 7", "a.x", {0.5, 7});
    const char *lua = "tween(a, { x = 200 }, { duration = 2, on_complete = says 'done' })\n"
                      "timeline{ 1, function() a.x = 7 end }";
    assert_track(lua, "a.x", {0.5, 50}, {1.5, 7}, {3, 7});
    assert_says(lua, "3", "");
}

TEST(a_tween_dies_with_its_entity) {
    assert_says("b.parent = a\n"
                "local moving = tween(b, { x = 9 }, { duration = 2, on_complete = says 'moved' })\n"
                "local timer = tween(b, {}, { duration = 2, on_complete = says 'timed' })\n"
                "timeline{ 1, function() a:destroy() say(moving.playing, timer.playing, moving.time, timer.time) end }",
                "3", "1 false false nil nil");
}

/* A critically damped spring of 1 Hz that is `offset` from its target, moving at `velocity`. */
static double spring_offset(double offset, double velocity, double time) {
    return (offset + (velocity + 2 * M_PI * offset) * time) * exp(-2 * M_PI * time);
}

TEST(a_spring_keeps_its_speed_when_it_is_retargeted_and_lands_exactly) {
    const char *lua = "local soft = { frequency = 1, damping = 1, precision = 1e-4 }\n"
                      "tween(a, { x = 100 }, { spring = soft })\n"
                      "timeline{ 0.25, function() tween(a, { x = -50 }, { spring = soft }) end }";
    double position = 100 + spring_offset(-100, 0, 0.25);
    double velocity = 100 * 4 * M_PI * M_PI * 0.25 * exp(-2 * M_PI * 0.25);
    assert_near(track_at(lua, "a.x", 0.25), position, 1e-4);
    assert_near(track_at(lua, "a.x", 0.5), -50 + spring_offset(position + 50, velocity, 0.25), 1e-4);
    assert_near(track_at(lua, "a.x", 10), -50, 0);
    /* The default is 2 Hz and 0.6, whose first peak is after half a damped period. */
    assert_near(track_at("tween(a, { x = 100 }, { spring = true })", "a.x", 0.25 / 0.8),
                100 + 100 * exp(-0.6 * M_PI / 0.8), 1e-4);
}

TEST(a_path_is_travelled_at_even_speed_facing_along_it) {
    const char *lua = "local corner = path{ {0, 0}, {30, 0}, {30, 70}, curve = 'lines' }\n"
                      "tween(a, { path = corner }, { face = true }) tween(b, { path = corner })";
    assert_track(lua, "a.x", {0.2, 20}, {0.5, 30});
    assert_track(lua, "a.y", {0.2, 0}, {0.5, 20});
    assert_track(lua, "a.rotation", {0.2, 0}, {0.5, 90});
    assert_track(lua, "b.rotation", {0.5, 0});
}

TEST(a_path_has_a_length_and_can_be_called) {
    assert_says("local function show(p, at) print(('%.3f %.3f %.3f %.3f'):format(p.length, p(at))) end\n"
                "show(path{ {0, 0}, {3, 0}, {3, 4}, curve = 'lines', closed = true }, 0.5)\n"
                "show(path{ {0, 1}, {1, 1}, {2, 1}, {9, 1}, curve = 'bezier' }, 0.5)\n"
                "show(path{ {1, 0}, {1, 2}, {1, 8} }, 1)",
                "0", "12.000 3.000 3.000 90.000; 9.000 4.500 1.000 0.000; 8.000 1.000 8.000 90.000");
}

TEST(an_ease_may_be_a_function_everywhere) {
    const char *cube = "local function cube(f) return f * f * f end ";
    assert_track(scratch_format("%stween(a, { x = 80 }, { ease = cube })", cube), "a.x", {0.5, 10}, {1, 80});
    assert_track(scratch_format("%sa.x = keys{ {0, 0}, {1, 80, cube} }", cube), "a.x", {0.5, 10});
    /* Between samples, a chord is off by at most h^2 / 8 of the second derivative. */
    assert_near(track_at(scratch_format("%stween(a, { x = 1 }, { ease = cube })", cube), "a.x", 0.7071), pow(0.7071, 3),
                6.0 / 8 / 2400 / 2400);
    const char *seen =
        state_at(scratch_format("%semitter{ burst = 1, size = over{ {0, 0}, {1, 80, cube} } }", cube), "0.5");
    assert_contains(seen, "[0 0 ");
    assert_near(strtod(strstr(seen, "[0 0 ") + strlen("[0 0 "), NULL), 10, 0.01);
}

TEST(an_ease_function_is_sampled_once) {
    assert_says("local calls = 0 local function counted(f) calls = calls + 1 return f end\n"
                "tween(a, { x = 1 }, { ease = counted })\n"
                "tween(b, { x = 1 }, { ease = counted, on_complete = function() say(calls) end })",
                "0.5,1", "1 2401");
}

TEST(a_tweened_speed_and_rate_are_integrated) {
    write_png("tile.png", make_picture(4, 4, 0xffffffff));
    assert_track("tween(pan{ 'tile.png', name = 'p' }, { speed_x = 100 }, { duration = 2 })", "p.offset_x", {1, 25},
                 {2, 100}, {3, 200});
    assert_track("local p = pan{ 'tile.png', name = 'p', speed_x = 100 }\n"
                 "timeline{ 2, function() tween(p, { speed_x = 300 }) end }",
                 "p.offset_x", {2, 200}, {3, 400}, {4, 700}, {1, 100});
    assert_track("tween(emitter{ name = 'e', life = 9 }, { rate = 100 }, { duration = 2 })", "e.count", {1, 25},
                 {3, 200});
}

TEST(a_looping_scene_repeats_its_authored_tweens) {
    assert_track("scene{ loop = 2 } tween(a, { x = 100 })", "a.x", {0.5, 50}, {1.5, 100}, {2.5, 50}, {20.25, 25});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_tween_takes_a_second_at_even_speed_and_holds),
        scratch_test(duration_ease_from_and_delay_shape_it),
        scratch_test(playback_options_repeat_turn_and_step_it),
        scratch_test(shortest_turns_angles_the_short_way_and_nothing_else),
        scratch_test(colours_vectors_the_camera_and_the_scene_can_be_moved),
        scratch_test(a_member_moves_alone),
        scratch_test(keys_play_on_the_tweens_time_and_give_it_their_length),
        scratch_test(a_list_is_staggered_from_either_end),
        scratch_test(playback_and_callbacks_belong_to_the_whole_list),
        scratch_test(the_later_start_wins_and_the_loser_never_completes),
        scratch_test(an_assignment_replaces_a_tween),
        scratch_test(a_tween_dies_with_its_entity),
        scratch_test(a_spring_keeps_its_speed_when_it_is_retargeted_and_lands_exactly),
        scratch_test(a_path_is_travelled_at_even_speed_facing_along_it),
        scratch_test(a_path_has_a_length_and_can_be_called),
        scratch_test(an_ease_may_be_a_function_everywhere),
        scratch_test(an_ease_function_is_sampled_once),
        scratch_test(a_tweened_speed_and_rate_are_integrated),
        scratch_test(a_looping_scene_repeats_its_authored_tweens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

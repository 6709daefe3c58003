/* Callbacks, and the scenes that they make live. */
#include "scene/tracks.h"

TEST(callbacks_fire_in_order_at_their_exact_times) {
    assert_says("tween(a, { x = 100 }, { duration = 0.301, delay = 0.1, loops = 3,\n"
                "  on_begin = function(e) say('begin', e == a, e.x) end,\n"
                "  on_loop = function(e, passes) say('loop', e == a, passes) end,\n"
                "  on_complete = function(e) say('complete', e == a, e.x) end })\n"
                "tween(b, { x = 1 }, { duration = 0.402, on_complete = says 'b' })",
                "5", "0.1 begin true 0; 0.401 loop true 1; 0.402 b; 0.702 loop true 2; 1.003 complete true 100");
    assert_says("tween(a, { x = 1 }, { duration = 0.005, on_begin = says 'a', on_complete = says 'A' })\n"
                "tween(b, { x = 1 }, { duration = 0, on_begin = says 'b', on_complete = says 'B' })",
                "0.1", "0 a; 0 b; 0 B; 0.005 A");
}

TEST(on_update_gets_the_fraction_on_every_tick) {
    assert_says("scene{ tick_rate = 4 }\n"
                "tween(a, { x = 81 }, { duration = 0.625, ease = 'in_quad', on_complete = says 'done',\n"
                "  on_update = function(e, fraction) if fraction > 0 then say(e == a, fraction) end end })",
                "2", "0.25 true 0.4; 0.5 true 0.8; 0.625 true 1.0; 0.625 done");
}

TEST(now_is_the_time_of_whatever_is_running) {
    assert_says("say() timeline{ 0.123, function() say() end }", "1", "0; 0.123");
    assert_track("a.x = function() return 10 * now() end timeline{ 1, function() b.x = a.x end }", "a.x",
                 {2.503, 25.03});
    assert_track("a.x = function() return 10 * now() end timeline{ 1.003, function() b.x = a.x end }", "b.x",
                 {2, 10.03});
}

TEST(a_chain_of_tweens_does_not_drift) {
    assert_track("local function hop() tween(a, { x = a.x + 7 }, { duration = 0.07, on_complete = hop }) end hop()",
                 "a.x", {0.1, 10}, {150.003, 15000.3});
}

TEST(a_callback_may_cancel_destroy_and_start_anything) {
    const char *lua = "local first, second\n"
                      "first = tween(a, { x = 1 }, { on_complete = function()\n"
                      "  first:cancel() second:cancel() b:destroy() tween(a, { y = 100 }, { on_complete = says 'D' })\n"
                      "end })\n"
                      "second = tween(b, { x = 1 }, { on_complete = says 'B' })\n"
                      "tween(c, { x = 1 }, { on_complete = says 'C' })";
    assert_says(lua, "3", "1 C; 2 D");
    assert_track(lua, "a.y", {1.5, 50});
}

TEST(a_node_is_there_from_its_spawn_until_it_is_destroyed) {
    assert_track("local d timeline{ 1, function() d = group{ name = 'd', x = keys{ {0, 0}, {1, 100} } } end,\n"
                 "  1, function() d:destroy() end }",
                 "d.x", {0.5, ABSENT}, {1.5, 50}, {2.5, ABSENT}, {1.25, 25}, {0.9, ABSENT});
}

TEST(an_emitter_spawned_in_a_callback_bursts_then) {
    assert_track("timeline{ 2, function() emitter{ name = 'e', burst = 30, life = 1 } end }", "e.count", {1.9, ABSENT},
                 {2.1, 30}, {2.9, 30}, {3.1, 0});
}

TEST(particles_outlive_their_emitter) {
    const char *lua = "scene{ size = {8, 8} }\n"
                      "local e = emitter{ x = 4, y = 4, burst = 1, life = 2, shape = 'square', color = 'red' }\n"
                      "timeline{ 1, function() e:destroy() end }";
    assert_pixel(scene_picture(lua, "1.5"), 4, 4, 0xff0000ff, 0);
    assert_pixel(scene_picture(lua, "2.5"), 4, 4, 0x000000ff, 0);
}

static const char fireworks[] =
    "scene{ size = {48, 32}, duration = 1.5 }\n"
    "local function launch()\n"
    "  local rocket = circle{ x = math.random(8, 40), y = 32, radius = 2 }\n"
    "  local smoke = emitter{ parent = rocket, rate = 70, life = 0.4, speed = 9, size = 3 }\n"
    "  tween(smoke, { rate = 10 }, { duration = 0.2 })\n"
    "  tween(rocket, { x = 24, y = 10 }, { duration = 0.233, ease = 'out_quad', on_complete = function(e)\n"
    "    emitter{ x = e.x, y = e.y, burst = 20, speed = between(5, 30), size = 3, color = 'orange' }\n"
    "    e:destroy() print('bang') launch()\n"
    "  end })\n"
    "end\n"
    "local bar = rect{ width = 4, height = 2, y = 2 }\n"
    "tween(bar, {}, { duration = 1.4, on_update = function(e, fraction) e.x = 48 * fraction end })\n"
    "print('load') launch()";

#define FRAME_BYTES ((size_t)48 * 32 * 4)

TEST(a_live_scene_has_the_same_pixels_at_any_frame_rate) {
    const char *slow = scene_frames(fireworks, 30);
    const size_t rates[] = {60, 144};
    for (size_t i = 0; i < COUNT(rates); i++) {
        const char *fast = scene_frames(fireworks, (double)rates[i]);
        for (size_t sixth = 0; sixth < 9; sixth++)
            assert_memory_equal(fast + sixth * rates[i] / 6 * FRAME_BYTES, slow + sixth * 5 * FRAME_BYTES, FRAME_BYTES);
    }
    assert_memory_not_equal(slow + 20 * FRAME_BYTES, slow + 25 * FRAME_BYTES, FRAME_BYTES);
    assert_memory_equal(scene_picture(fireworks, "1").pixels, slow + 30 * FRAME_BYTES, FRAME_BYTES);
}

TEST(times_may_be_inspected_in_any_order) {
    const char *const times[] = {"1.2", "0.3", "0.3", "1.41", "1.405", "-1", "0", "0.7"};
    const char *list = "", *apart = "";
    for (size_t i = 0; i < COUNT(times); i++) {
        list = scratch_format("%s%s%s", list, i ? "," : "", times[i]);
        apart = scratch_format("%s%s", apart, state_at(fireworks, times[i]));
    }
    assert_string_equal(state_at(fireworks, list), apart);
    assert_track("local t = tween(a, { x = 1 }) b.x = function() return t.progress end", "b.x", {0.75, 0.75},
                 {0.25, 0.25});
}

TEST(going_back_prints_nothing_twice) {
    assert_says("say 'load' timeline{ 1, says 'one', 1, says 'two', 1, says 'three' }", "2.5,0.5,1.5,4,0",
                "0 load; 1 one; 2 two; 3 three");
    assert_string_equal(printed_until(fireworks, "0.5,0,0.3,0.5"), "load\nbang\nbang\n");
}

TEST(going_back_warns_of_nothing_twice) {
    const char *lua = "text{ '\\u{10FFFD}' } timeline{ 1, function() group{} end }";
    brio_scene *scene = load_scene(scene_desc(lua));
    draw_scene(scene, 2);
    const char *once = scene_log();
    assert_contains(once, "warning");
    draw_scene(scene, 0);
    assert_string_equal(scene_log(), once);
}

TEST(the_collector_changes_nothing_that_can_be_seen) {
    const char *lua = "scene{ loop = 4 }\n"
                      "tween(a, { x = 100 }, { duration = 0.5 })\n"
                      "tween(a, { y = 100 }, { from = { y = 30 }, paused = true }):seek(0.5)\n"
                      "timeline{ { b, { x = 100 }, on_complete = says 'child' }, 1, says 'cue' }\n"
                      "local held = tween(c, { x = 100 }, { paused = true, on_complete = says 'resumed' })\n"
                      "timeline{ 1.5, function() held:resume() held = nil end }\n"
                      "tween(scene, {}, { duration = 0.25, loops = 12, on_loop = function()\n"
                      "  for _ = 1, 200 do timeline{} end collectgarbage() collectgarbage()\n"
                      "end })";
    assert_says(lua, "3", "1 child; 2 cue; 2.5 resumed");
    assert_track(lua, "a.x", {3, 100}, {4.25, 50});
    assert_track(lua, "a.y", {3, 65});
}

TEST(an_animation_that_only_its_own_callback_mentions_is_collected) {
    assert_says("local seen = setmetatable({}, { __mode = 'k' })\n"
                "do local t t = tween(a, { x = 1 }, { on_complete = function() return t end }) seen[t] = true end\n"
                "timeline{ 2, function()\n"
                "  for _ = 1, 200 do timeline{}:cancel() end collectgarbage() collectgarbage() say(next(seen) == nil)\n"
                "end }",
                "3", "2 true");
}

TEST(a_finaliser_can_make_nothing_while_the_scene_closes) {
    const char *said =
        said_until("KEPT = setmetatable({}, { __gc = function()\n"
                   "  print(pcall(function() a.x = function(t) return t end end))\n"
                   "  print((pcall(keys, { {0, 1} })), (pcall(path, { {0, 0} })), (pcall(timeline, {})))\n"
                   "end })",
                   "0");
    assert_string_equal(said, "false a.lua:2: the scene is closing; false false false");
}

TEST(a_timer_on_a_list_dies_with_the_last_of_its_entities) {
    assert_says("tween({ a, b, c }, {}, { loops = forever, on_loop = says 'loop' })\n"
                "timeline{ 0.5, function() a:destroy() c:destroy() end, 2, function() b:destroy() end }",
                "5", "1 loop; 2 loop");
}

TEST(a_function_may_read_what_follows_from_other_properties_of_its_node) {
    const char *pan = "local p = pan{ name = 'p', text = 'x', speed_x = 10, offset_x = keys{ {0, 0}, {2, 4} } } ";
    assert_track(scratch_format("%s p.offset_y = function() return p.scroll_x end", pan), "p.offset_y", {2, 24});
    assert_track(scratch_format("%s p.speed_y = function() return p.scroll_x end", pan), "p.offset_y", {2, 24});
    assert_track(scratch_format("%s p.offset_y = function() return p.gap end", pan), "p.offset_y", {2, 32});
    assert_says("local t = text{ 'wide', size = keys{ {0, 10}, {1, 20} } } local w = t.width\n"
                "t.outline = function() return t.width / w end after(1, function() say(t.outline.width) end)",
                "1", "1 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(callbacks_fire_in_order_at_their_exact_times),
        scratch_test(on_update_gets_the_fraction_on_every_tick),
        scratch_test(now_is_the_time_of_whatever_is_running),
        scratch_test(a_chain_of_tweens_does_not_drift),
        scratch_test(a_callback_may_cancel_destroy_and_start_anything),
        scratch_test(a_node_is_there_from_its_spawn_until_it_is_destroyed),
        scratch_test(an_emitter_spawned_in_a_callback_bursts_then),
        scratch_test(particles_outlive_their_emitter),
        scratch_test(a_live_scene_has_the_same_pixels_at_any_frame_rate),
        scratch_test(times_may_be_inspected_in_any_order),
        scratch_test(going_back_prints_nothing_twice),
        scratch_test(going_back_warns_of_nothing_twice),
        scratch_test(the_collector_changes_nothing_that_can_be_seen),
        scratch_test(an_animation_that_only_its_own_callback_mentions_is_collected),
        scratch_test(a_finaliser_can_make_nothing_while_the_scene_closes),
        scratch_test(a_timer_on_a_list_dies_with_the_last_of_its_entities),
        scratch_test(a_function_may_read_what_follows_from_other_properties_of_its_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

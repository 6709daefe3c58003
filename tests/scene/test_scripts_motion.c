/* What scripts move looks the same at any frame rate. */
#include "scene/tracks.h"

#define SIDE 64
#define FRAME_BYTES ((size_t)SIDE * SIDE * 4)

static const char swarm[] =
    "scene{ size = {64, 64}, duration = 1.5 }\n"
    "local wander = { update = function(e, dt) e.x = e.x + math.random(-300, 300) * dt e.y = e.y + 40 * dt end,\n"
    "                 dispose = function(e) if now() < 1 then emitter{ x = e.x, y = e.y, burst = 9, speed = 30 } end "
    "end }\n"
    "local brief = { init = function(e) wait(0.21) e.rate = 200 e:teleport(32, 9) wait(0.33) e:destroy() end }\n"
    "every(0.13, function() emitter{ x = 32, rate = 90, speed = between(5, 20), scripts = { wander, brief } } end)\n"
    "rect{ x = 32, y = 32, width = 30, height = 3, scripts = { update = function(e) e.rotation = e.rotation + 1 end } "
    "}";

static void check_frame_rates(const char *scene) {
    const char *slow = scene_frames(scene, 30), *usual = scene_frames(scene, 60), *fast = scene_frames(scene, 144);
    assert_memory_not_equal(slow + 20 * FRAME_BYTES, slow + 21 * FRAME_BYTES, FRAME_BYTES);
    for (size_t k = 0; k < 45; k++) {
        assert_memory_equal(slow + k * FRAME_BYTES, usual + 2 * k * FRAME_BYTES, FRAME_BYTES);
        if (k % 5 == 0) assert_memory_equal(slow + k * FRAME_BYTES, fast + k / 5 * 24 * FRAME_BYTES, FRAME_BYTES);
    }
    assert_memory_equal(scene_picture(scene, scratch_format("%.17g", 101 / 144.0)).pixels, fast + 101 * FRAME_BYTES,
                        FRAME_BYTES);
}

TEST(a_scripted_scene_gives_the_same_pixels_at_30_60_and_144_fps) {
    check_frame_rates(swarm);
    /* At the usual rate, the times that those frame rates share are all ticks. At this one they lie between. */
    check_frame_rates(scratch_format("scene{ tick_rate = 23 } %s", swarm));
}

TEST(times_may_be_inspected_in_any_order) {
    const char *const times[] = {"1.3", "0.404", "0.401", "0.9", "0", "1.301"};
    const char *list = "", *expected = "";
    for (size_t i = 0; i < COUNT(times); i++) {
        list = scratch_format("%s%s%s", list, i ? "," : "", times[i]);
        expected = scratch_format("%s%s", expected, state_at(swarm, times[i]));
    }
    assert_string_equal(state_at(swarm, list), expected);
}

TEST(an_assignment_is_interpolated_between_ticks_and_a_teleport_is_not) {
    assert_track("scene{ tick_rate = 10 } a.scripts = { update = function(e, dt) e.x = e.x + 100 * dt end }", "a.x",
                 {0.025, 2.5}, {0.1, 10}, {1.234, 123.4});
    assert_track("scene{ tick_rate = 10 } a.scripts = { init = function(e) wait(1) e.x = 100 end }", "a.x", {0.9, 0},
                 {0.95, 50}, {1, 100});
    assert_track("scene{ tick_rate = 10 } a.scripts = { init = function(e) wait(1) e:teleport(100, 0) end }", "a.x",
                 {0.95, 0}, {0.999, 0}, {1, 100}, {1.05, 100});
}

/* `a` walks 10 a second from `start`, and at 1 s `change` is made. `b` is at 20, and `c` is pinned. */
static const char *walker(int start, const char *change) {
    return scratch_format(
        "scene{ size = {64, 64}, tick_rate = 10 } b{ x = 20, y = -50 } c{ pin = 'bottom', y = 50 } a{ x = %d, y = 8 }\n"
        "a.scripts = { update = function(e, dt) e.x = e.x + 10 * dt if math.abs(now() - 1) < 0.01 then %s end end }",
        start, change);
}

TEST(a_new_parent_or_pin_holds_from_its_tick_on) {
    const char *const in_place[] = {"e.parent = b e.x = e.x - 20", "e.x = e.x - 20 e.parent = b",
                                    "e{ parent = c, x = e.x - 32 }", "e.pin = 'top' e.x = e.x - 32",
                                    "e.parent = c e.parent = b e.x = e.x - 20"};
    for (size_t i = 0; i < COUNT(in_place); i++)
        assert_track(walker(100, in_place[i]), "a.x", {0.85, 108.5}, {0.95, 109.5}, {1, 110}, {1.05, 110.5});
    assert_track(walker(100, "e.parent = b"), "a.x", {0.95, 109.5}, {1, 130}, {1.05, 130.5});
    assert_track(walker(100, "e.parent = b e:teleport(0, 0)"), "a.x", {0.95, 109}, {1, 20});
    assert_track(scratch_format("%s a.parent = b", walker(100, "e.parent = nil e.x = e.x + 20 b:destroy()")), "a.x",
                 {0.95, 129.5}, {1, 130}, {5, 170});
    assert_track("b{ x = 20, rotation = 90 } a{ parent = b, y = 5 } after(1, function() a.parent = nil end)", "a.x",
                 {0.99, 15}, {1, 0});
}

TEST(ghosts_blur_and_particles_stay_where_they_were_when_a_node_changes_its_parent) {
    const char *dressing = "scene{ shutter = 360, fps = 5 } camera.x = -8 a.trail = { 4, 0.2, opacity = 1 }\n"
                           "emitter{ parent = a, rate = 10, life = 3, size = 2, velocity = {0, 20} }";
    const char *const times[] = {"0.95", "1.25"};
    for (size_t i = 0; i < COUNT(times); i++) {
        picture plain = scene_picture(scratch_format("%s %s %s", CAST, walker(4, ""), dressing), times[i]);
        const char *moved = walker(4, "e{ parent = b, x = e.x - 20, y = 58 }");
        assert_same_picture(scene_picture(scratch_format("%s %s %s", CAST, moved, dressing), times[i]), plain);
    }
    /* The camera moves the ghosts from before a pin, and those from after it is taken out. */
    const char *pins = "%s scene{ size = {64, 64}, background = 'black' } camera.x = -20 b.y = -50 c.y = -50\n"
                       "a{ x = 10, y = 10, trail = { 1, 0.5, opacity = 1 }, pin = '%s' }\n"
                       "after(1, function() a.pin = '%s' end)";
    picture pinned = scene_picture(scratch_format(pins, CAST, "none", "top_left"), "1.25");
    assert_pixel(pinned, 10, 10, 0xffffffff, 0);
    assert_pixel(pinned, 30, 10, 0x808080ff, 1);
    picture freed = scene_picture(scratch_format(pins, CAST, "top_left", "none"), "1.25");
    assert_pixel(freed, 10, 10, 0x808080ff, 1);
    assert_pixel(freed, 30, 10, 0xffffffff, 0);
}

TEST(nodes_that_take_turns_as_each_others_parent_can_be_drawn) {
    const char *lua = CAST "scene{ size = {64, 64} } a{ x = 9, y = 9, trail = { 9, 0.1 } } b.parent = a\n"
                           "after(0.3, function() b.parent = nil a.parent = b end)\n"
                           "after(0.6, function() a.parent = nil end)";
    assert_pixel(scene_picture(lua, "1"), 9, 9, 0xffffffff, 0);
}

TEST(a_slow_tick_moves_a_parallax_layer_on_every_frame) {
    picture stripe = make_picture(SIDE, SIDE, 0x000000ff);
    for (int y = 0; y < SIDE; y++) set_pixel(stripe, 50, y, 0xffffffff);
    write_png("stripe.png", stripe);
    const char *frames =
        scene_frames("scene{ size = {64, 64}, tick_rate = 15, duration = 0.5 } pan{ 'stripe.png', parallax = 0.5 }\n"
                     "camera.scripts = { update = function(e, dt) e.x = e.x + 120 * dt end }",
                     60);
    for (size_t k = 0; k < 30; k++) {
        picture frame = {SIDE, SIDE, (uint8_t *)frames + k * FRAME_BYTES};
        for (int x = 0; x < SIDE; x++) assert_pixel(frame, x, 9, x == 50 - (int)k ? 0xffffffff : 0x000000ff, 1);
    }
}

/* The x of the emitter's 100 particles at 0.1 s, reached at a frame rate. */
static void particle_places(const char *lua, int fps, double places[100]) {
    const char *times = "";
    for (int k = 0; k * 10 < fps; k++) times = scratch_format("%s%.17g,", times, (double)k / fps);
    const char *text = strrchr(state_at(lua, scratch_format("%s0.1", times)), '\n');
    for (size_t i = 0; i < 100; i++) {
        text = strchr(text, '[');
        assert_non_null(text);
        places[i] = strtod(++text, NULL);
    }
    assert_null(strchr(text, '['));
}

TEST(a_fast_emitter_leaves_an_even_trail_and_a_teleport_leaves_none) {
    const int rates[] = {30, 60, 144};
    double places[100];
    for (size_t i = 0; i < COUNT(rates); i++) {
        particle_places("emitter{ rate = 1000, scripts = { update = function(e, dt) e.x = e.x + 6000 * dt end } }",
                        rates[i], places);
        for (int n = 0; n < 100; n++) assert_near(places[n], 6 * (n + 0.5), 1e-3);
        particle_places("emitter{ rate = 1000, scripts = { init = function(e) wait(0.05) e:teleport(600, 0) end } }",
                        rates[i], places);
        for (int n = 0; n < 100; n++) assert_near(places[n], n < 50 ? 0 : 600, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_scripted_scene_gives_the_same_pixels_at_30_60_and_144_fps),
        scratch_test(times_may_be_inspected_in_any_order),
        scratch_test(an_assignment_is_interpolated_between_ticks_and_a_teleport_is_not),
        scratch_test(a_new_parent_or_pin_holds_from_its_tick_on),
        scratch_test(ghosts_blur_and_particles_stay_where_they_were_when_a_node_changes_its_parent),
        scratch_test(nodes_that_take_turns_as_each_others_parent_can_be_drawn),
        scratch_test(a_slow_tick_moves_a_parallax_layer_on_every_frame),
        scratch_test(a_fast_emitter_leaves_an_even_trail_and_a_teleport_leaves_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

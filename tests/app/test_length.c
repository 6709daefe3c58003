/* How long a clip lasts when the scene does not say. */
#include "app/scenes.h"

/* In frames of one pixel, at 10 a second. */
static size_t frames_of(const char *lua) {
    write_text("a.lua", lua);
    return assert_succeeds(run_brio("render", "a.lua", "--size", "1x1", "--fps", "10", "-o", "-")).out_size / 4;
}

TEST(a_clip_lasts_until_its_last_authored_animation_ends) {
    assert_int_equal(frames_of("tween(rect{}, { x = 600 }, { duration = 8 })"), 80);
    assert_int_equal(frames_of("tween(rect{}, { x = 6 }, { duration = 2, delay = 1, loops = 3, speed = 0.5 })"), 130);
    assert_int_equal(frames_of("tween({ rect{}, rect{}, rect{} }, { x = 6 }, { stagger = 2 })"), 50);
    assert_int_equal(frames_of("timeline{ { rect{}, { x = 6 }, duration = 3 }, 1.5 }"), 45);
    assert_int_equal(frames_of("rect{ x = keys{ {0, 0}, {2, 9}, yoyo = true, delay = 1 } }"), 50);
    assert_int_equal(frames_of("camera.zoom = keys{ {0, 1}, {7, 2} }"), 70);
    assert_int_equal(frames_of("after(6, function() scene.background = 'red' end)"), 60);
    assert_int_equal(frames_of("timeline{ { rect{}, { x = 6 }, duration = 4 },"
                               "          { rect{}, { x = 6 }, loops = forever, at = 0 } }"),
                     40);
}

TEST(what_is_short_or_never_ends_leaves_three_seconds) {
    assert_int_equal(frames_of("tween(rect{}, { x = 6 })"), 30);
    assert_int_equal(frames_of("tween(rect{}, { x = 6 }, { loops = forever }) every(1, print)"), 30);
    assert_int_equal(frames_of("rect{ x = keys{ {0, 0}, {2, 9}, loops = forever } }"), 30);
    assert_int_equal(frames_of("tween(rect{}, { x = 6 }, { duration = 8, paused = true })"), 30);
    assert_int_equal(frames_of("tween(rect{}, { x = 6 }, { duration = 8 }):cancel()"), 30);
}

TEST(particles_and_frames_that_end_count_too) {
    assert_int_equal(frames_of("emitter{ burst = { {0, 5}, {2, 5} }, delay = 1, life = between(1, 2) }"), 50);
    assert_int_equal(frames_of("emitter{ rate = 9, duration = 4, life = 0.5 }"), 45);
    assert_int_equal(frames_of("emitter{ rate = keys{ {0, 9}, {5, 0} } }"), 60);
    assert_int_equal(frames_of("emitter{ burst = 3, life = 2, at_death_of = emitter{ burst = 1, life = 2 } }"), 40);
    assert_int_equal(frames_of("emitter{ rate = 9, life = 7 } emitter{ burst = 9, life = 7, autostart = false }"), 30);
    write_text("dot.lua", "scene{ size = { 4, 1 } }");
    assert_succeeds(run_brio("render", "dot.lua", "-o", "dot.png"));
    assert_int_equal(frames_of("sprite{ 'dot.png', grid = 4, fps = 2, loops = 3, start_time = 1 }"), 70);
    assert_int_equal(frames_of("sprite{ 'dot.png', grid = 4, fps = 0.5 }"), 30);
}

TEST(a_stated_length_wins) {
    assert_int_equal(frames_of("tween(rect{}, { x = 6 }, { duration = 8 }) scene.duration = 2"), 20);
    assert_int_equal(frames_of("scene{ loop = 4 } tween(rect{}, { x = 6 }, { duration = 8 })"), 40);
}

TEST(the_scene_reads_its_length_while_it_plays) {
    const char *lua = "tween(rect{}, { x = 6 }, { duration = 8 })\n"
                      "after(1, function() scene.background = 'red' print(scene.duration) end)";
    assert_true(strtod(printed_until(lua, "2"), NULL) == 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_clip_lasts_until_its_last_authored_animation_ends),
        scratch_test(what_is_short_or_never_ends_leaves_three_seconds),
        scratch_test(particles_and_frames_that_end_count_too),
        scratch_test(a_stated_length_wins),
        scratch_test(the_scene_reads_its_length_while_it_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

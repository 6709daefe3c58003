/* A change of a pace goes on from where the thing is. */
#include "core/stage.h"

#define run_to(time) assert_ok(brio_world_advance(world, time, &last_error))

static brio_entity strip_of(int frames) {
    return spawn("sprite", {"image", BRIO_IMAGE(noise_image(frames, 1, NULL))}, {"grid.columns", N(frames)},
                 {"fps", N(10)});
}

static long frame_at(brio_entity sprite, double time) {
    brio_value value;
    run_to(time);
    assert_ok(brio_get(world, sprite, "frame", time, &value, &last_error));
    return strtol(value.as.string, NULL, 10);
}

TEST(a_sprite_goes_on_from_its_frame_holds_and_turns_back) {
    brio_entity sprite = strip_of(40);
    assert_int_equal(frame_at(sprite, 1.25), 13);
    set(sprite, {"speed", N(0.5)});
    assert_int_equal(frame_at(sprite, 1.25), 13);
    assert_int_equal(frame_at(sprite, 1.35), 14);
    assert_int_equal(frame_at(sprite, 2.25), 18);
    set(sprite, {"speed", N(0)});
    assert_int_equal(frame_at(sprite, 500), 18);
    set(sprite, {"speed", N(-1)}, {"fps", N(20)});
    assert_int_equal(frame_at(sprite, 500.5), 8);
    assert_int_equal(frame_at(sprite, 501), 38);
    set(sprite, {"fps", N(0)});
    assert_int_equal(frame_at(sprite, 600), 38);
    set(sprite, {"speed", N(1)}, {"fps", {BRIO_TYPE_NONE}});
    assert_int_equal(frame_at(sprite, 601), 10);
    set(sprite, {"animation", S("21-30")});
    assert_int_equal(frame_at(sprite, 601.5), 27);
}

TEST(an_animation_that_has_ended_turns_back_at_once_and_stops_at_its_start) {
    brio_entity door = strip_of(10);
    set(door, {"loops", N(1)});
    assert_int_equal(frame_at(door, 30), 10);
    set(door, {"speed", N(-1)});
    assert_int_equal(frame_at(door, 30.25), 8);
    assert_int_equal(frame_at(door, 60), 1);
    set(door, {"speed", N(1)});
    assert_int_equal(frame_at(door, 60.25), 3);
}

TEST(a_yoyo_that_has_ended_turns_back_from_its_last_frame) {
    const brio_image *page = noise_image(1, 1, NULL);
    brio_atlas_frame frames[4];
    for (int i = 0; i < 4; i++)
        frames[i] =
            (brio_atlas_frame){.name = (const char *[]){"1", "2", "3", "4"}[i], .image = page, .rect = {0, 0, 1, 1}};
    brio_atlas *atlas;
    assert_ok(brio_atlas_create(
        &BRIO_ATLAS_DESC(.frames = frames, .frame_count = 4, .unnamed = {.count = 4, .yoyo = true, .loops = 3}), &atlas,
        &last_error));
    brio_entity swing = spawn("sprite", {"image", BRIO_IMAGE(brio_atlas_image(atlas))}, {"fps", N(10)});
    assert_int_equal(frame_at(swing, 9), 4);
    set(swing, {"speed", N(-1)});
    const long back[] = {4, 3, 2, 1, 2, 3, 4, 3, 2, 1, 1};
    for (size_t i = 0; i < COUNT(back); i++) assert_int_equal(frame_at(swing, 9.05 + 0.1 * (double)i), back[i]);
    brio_world_destroy(world);
    world = NULL;
    brio_atlas_destroy(atlas);
}

TEST(one_that_set_out_backwards_goes_on_backwards) {
    brio_entity sprite = strip_of(40);
    set(sprite, {"speed", N(-1)}, {"start_time", N(-0.5)});
    assert_int_equal(frame_at(sprite, 0.55), 30);
    set(sprite, {"speed", N(-2)});
    assert_int_equal(frame_at(sprite, 1.05), 20);
    run_to(50);
    set(sprite, {"start_time", N(49.875)});
    assert_int_equal(frame_at(sprite, 50), 38);
}

TEST(keyed_paces_are_integrated_in_any_order) {
    brio_entity sprite = strip_of(100);
    set(sprite, {"speed", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {4, N(2)})))},
        {"fps", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {4, N(30)})))});
    uint64_t seed = 2;
    double first = number_at(sprite, "passes", 3.21);
    for (int i = 0; i < 200; i++) {
        double time = random_between(&seed, 0, 6), frames = time < 4 ? 1.25 * time * time * time : 80 + 60 * (time - 4);
        assert_near(100 * number_at(sprite, "passes", time), frames, 1e-3);
    }
    assert_true(number_at(sprite, "passes", 3.21) == first);
    assert_near(100 * number_at(sprite, "passes", 1e6), 80 + 60 * (1e6 - 4), 1e-3);
}

TEST(in_a_loop_keyed_paces_repeat_and_a_live_change_goes_on_across_the_seam) {
    set_scene({"loop", N(2)});
    brio_entity keyed_sprite = strip_of(40), live = strip_of(40);
    set(keyed_sprite, {"speed", BRIO_SIGNAL(keyed(KEYS({1, N(1)}, {1, N(2)})))});
    assert_int_equal(frame_at(keyed_sprite, 1.5), 21);
    assert_int_equal(frame_at(keyed_sprite, 5.5), 21);
    set(live, {"speed", N(0.5)});
    assert_int_equal(frame_at(live, 6.5), 21);
    assert_int_equal(frame_at(live, 20.5), 11);
    assert_int_equal(frame_at(keyed_sprite, 20.5), 6);
}

TEST(a_new_image_starts_its_animation_unless_a_start_time_comes_with_it) {
    brio_entity sprite = strip_of(40);
    const brio_image *second = noise_image(40, 1, NULL), *third = noise_image(40, 1, NULL);
    assert_int_equal(frame_at(sprite, 1.25), 13);
    set(sprite, {"image", BRIO_IMAGE(second)});
    assert_int_equal(frame_at(sprite, 1.5), 3);
    set(sprite, {"image", BRIO_IMAGE(second)}, {"speed", N(2)});
    assert_int_equal(frame_at(sprite, 2), 13);
    set(sprite, {"image", BRIO_IMAGE(third)}, {"start_time", N(1)}, {"speed", N(1)});
    assert_int_equal(frame_at(sprite, 2.25), 13);
}

static double top_at(double time) {
    brio_draw_list list = {0};
    run_to(time);
    assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = time), &list, &last_error));
    double top = (double)list.quads[0].box.top + (double)list.quads[0].matrix[5];
    brio_draw_list_free(&list);
    return top;
}

TEST(a_wobble_keeps_its_phase_when_its_period_changes) {
    brio_entity box = spawn("rect", {"y", N(100)}, {"width", N(1)}, {"height", N(2)}, {"wobble.amplitude", N(50)},
                            {"wobble.wavelength", N(0)});
    assert_near(top_at(10.25), 149, 1e-3);
    set(box, {"wobble.period", N(0)});
    assert_near(top_at(77), 149, 1e-3);
    set(box, {"wobble.period", BRIO_SIGNAL(keyed(KEYS({0, N(1)}, {10, N(3)})))});
    for (int time = 0; time < 10; time++)
        assert_near(top_at(77 + time), 99 + 50 * sin(2 * BRIO_PI * (0.25 + 5 * log(1 + time / 5.0))), 0.01);
}

static double shake_at(double time) {
    brio_vec2 point;
    assert_ok(brio_camera_project(world, brio_world_camera(world), time, (brio_vec2){0, 0}, &point, NULL, &last_error));
    return point.x;
}

TEST(a_shake_goes_on_along_the_same_way_at_another_frequency) {
    set(brio_world_camera(world), {"shake", N(50)});
    double here = shake_at(3.025), further = shake_at(4.01);
    assert_true(fabs(here - further) > 1);
    run_to(3.025);
    set(brio_world_camera(world), {"shake_frequency", N(2)});
    assert_near(shake_at(3.025), here, 1e-4);
    run_to(12.875);
    assert_near(shake_at(12.875), further, 1e-4);
}

TEST(a_shake_with_a_keyed_frequency_closes_its_loop) {
    set_scene({"loop", N(2)});
    set(brio_world_camera(world), {"shake", N(50)},
        {"shake_frequency", BRIO_SIGNAL(keyed(KEYS({0, N(3)}, {2, N(8.4)})))});
    assert_near(shake_at(2 - 1e-6), shake_at(2), 0.01);
    assert_near(shake_at(4.5), shake_at(0.5), 1e-9);
    assert_true(fabs(shake_at(0.5) - shake_at(0)) > 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_sprite_goes_on_from_its_frame_holds_and_turns_back),
        world_test(an_animation_that_has_ended_turns_back_at_once_and_stops_at_its_start),
        world_test(a_yoyo_that_has_ended_turns_back_from_its_last_frame),
        world_test(one_that_set_out_backwards_goes_on_backwards),
        world_test(keyed_paces_are_integrated_in_any_order),
        world_test(in_a_loop_keyed_paces_repeat_and_a_live_change_goes_on_across_the_seam),
        world_test(a_new_image_starts_its_animation_unless_a_start_time_comes_with_it),
        world_test(a_wobble_keeps_its_phase_when_its_period_changes),
        world_test(a_shake_goes_on_along_the_same_way_at_another_frequency),
        world_test(a_shake_with_a_keyed_frequency_closes_its_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

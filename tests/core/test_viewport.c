#include "core/stage.h"

static brio_viewport compute(brio_viewport_mode mode, int width, int height, bool integer_scale) {
    brio_viewport viewport;
    assert_ok(brio_viewport_compute(&BRIO_VIEWPORT_DESC(.size = {320, 180}, .width = width, .height = height,
                                                        .mode = mode, .integer_scale = integer_scale),
                                    &viewport, &last_error));
    return viewport;
}

static void check_view(brio_viewport viewport, double x, double y, double width, double height) {
    assert_near(viewport.view.x, x, 1e-9);
    assert_near(viewport.view.y, y, 1e-9);
    assert_near(viewport.view.width, width, 1e-9);
    assert_near(viewport.view.height, height, 1e-9);
}

TEST(each_mode_shows_its_part_of_the_scene) {
    check_view(compute(BRIO_VIEWPORT_FIT, 800, 600, false), 0, 0, 320, 180);
    check_view(compute(BRIO_VIEWPORT_STRETCH, 800, 600, false), 0, 0, 320, 180);
    check_view(compute(BRIO_VIEWPORT_FILL, 800, 600, false), 40, 0, 240, 180);
    check_view(compute(BRIO_VIEWPORT_EXTEND, 800, 600, false), 0, -30, 320, 240);
    check_view(compute(BRIO_VIEWPORT_SCREEN, 800, 600, false), 0, 0, 800, 600);
    brio_pixel_box fitted = compute(BRIO_VIEWPORT_FIT, 800, 600, false).pixels;
    assert_true(fitted.left == 0 && fitted.top == 75 && fitted.right == 800 && fitted.bottom == 525);
}

TEST(integer_scale_takes_the_largest_that_fits) {
    brio_viewport viewport = compute(BRIO_VIEWPORT_FIT, 1000, 700, true);
    assert_true(viewport.transform.a == 3 && viewport.transform.d == 3);
    assert_true(viewport.pixels.left == 20 && viewport.pixels.top == 80 && viewport.pixels.right == 980 &&
                viewport.pixels.bottom == 620);
    assert_true(compute(BRIO_VIEWPORT_FIT, 160, 90, true).transform.a == 0.5);
}

TEST(bars_are_black_or_transparent_and_nothing_is_drawn_on_them) {
    spawn("rect", {"width", N(20)}, {"height", N(1000)}, {"color", S("red")});
    for (int opaque = 0; opaque < 2; opaque++) {
        set_scene({"size", BRIO_VEC2(20, 10)}, {"background", S(opaque ? "blue" : "transparent")});
        uint32_t bar_color = opaque ? 0x000000ff : 0, background = opaque ? 0x0000ffff : 0;
        canvas picture = render_sized(0, 41, 40); /* 20.5 rows are rounded to 21 */
        for (int y = 0; y < 40; y++) {
            bool bar = y < 9 || y >= 30;
            assert_int_equal(color_at(picture, 5, y), bar ? bar_color : 0xff0000ff);
            assert_int_equal(color_at(picture, 35, y), bar ? bar_color : background);
        }
    }
}

TEST(the_camera_moves_and_zooms_about_the_middle) {
    set_scene({"size", BRIO_VEC2(40, 40)});
    spawn("rect", {"x", N(125)}, {"y", N(20)}, {"width", N(2)}, {"height", N(2)});
    set(brio_world_camera(world), {"x", N(100)}, {"zoom", N(2)});
    assert_int_equal(color_at(render(0), 28, 18), 0xffffffff);
    assert_int_equal(color_at(render(0), 27, 18), 0x000000ff);
    set(brio_world_camera(world), {"rotation", N(90)});
    assert_int_equal(color_at(render(0), 20, 10), 0xffffffff);
}

TEST(a_view_of_whole_numbers_is_exact) {
    for (int32_t k = 1; k <= 1000; k++) {
        brio_viewport_desc desc =
            BRIO_VIEWPORT_DESC(.size = {320, 180}, .width = 4 * k, .height = 3 * k, .mode = BRIO_VIEWPORT_FILL);
        brio_viewport fill, extend;
        assert_ok(brio_viewport_compute(&desc, &fill, NULL));
        desc.mode = BRIO_VIEWPORT_EXTEND;
        assert_ok(brio_viewport_compute(&desc, &extend, NULL));
        assert_true(fill.view.x == 40 && fill.view.width == 240 && extend.view.y == -30 && extend.view.height == 240);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_of_whole_numbers_is_exact),
        world_test(each_mode_shows_its_part_of_the_scene),
        world_test(integer_scale_takes_the_largest_that_fits),
        world_test(bars_are_black_or_transparent_and_nothing_is_drawn_on_them),
        world_test(the_camera_moves_and_zooms_about_the_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

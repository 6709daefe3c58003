#include "core/stage.h"

static int wrapped(int index, int period) {
    return (index % period + period) % period;
}

/* The image repeated without end and moved by (dx, dy), sampled bilinearly at a pixel's centre. */
static double expected_channel(canvas texels, int x, int y, double dx, double dy, int channel) {
    double u = fmod(x - dx, texels.width), v = fmod(y - dy, texels.height), sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        double column = floor(u) + (corner & 1), row = floor(v) + (corner >> 1);
        const uint8_t *texel = canvas_at(&texels, wrapped((int)column, texels.width), wrapped((int)row, texels.height));
        sum += (1 - fabs(u - column)) * (1 - fabs(v - row)) * texel[channel];
    }
    return sum;
}

static void check_tiling(canvas picture, canvas texels, double dx, double dy, double tolerance) {
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            for (int c = 0; c < 4; c++)
                assert_near(canvas_at(&picture, x, y)[c], expected_channel(texels, x, y, dx, dy, c), tolerance);
        }
    }
}

TEST(a_small_image_tiles_and_moves_with_its_speed_without_a_seam) {
    set_scene({"size", BRIO_VEC2(60, 40)});
    canvas texels;
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(13, 7, &texels))}, {"speed_x", N(-120)},
                            {"speed_y", N(30)}, {"offset_x", N(5)});
    check_tiling(render(0), texels, 5, 0, 0);
    check_tiling(render(1), texels, -115, 30, 0);
    check_tiling(render(0.01), texels, 3.8, 0.3, 2);
    set(pan, {"offset_x", N(1e9 + 0.25)});
    check_tiling(render(0), texels, 1e9 + 0.25, 0, 1);
    assert_true(number_at(pan, "scroll_y", 1000) == 30000);
}

TEST(no_background_shows_at_any_zoom_or_offset) {
    set_scene({"size", BRIO_VEC2(1920, 24)}, {"background", S("transparent")});
    brio_entity pan =
        spawn("pan", {"image", BRIO_IMAGE(noise_image(64, 64, NULL))}, {"speed_x", N(5000)}, {"speed_y", N(-77.7)});
    const double zooms[] = {0.25, 1, 4, 0.37}, offsets[] = {-0.5, 1e9};
    for (int round = 0; round < 32; round++) {
        set(brio_world_camera(world), {"zoom", N(zooms[round % 4])}, {"rotation", N(round & 8 ? 17 : 0)},
            {"x", N(round * 1e7 + 0.3)});
        set(pan, {"offset_x", N(offsets[round / 4 % 2])}, {"wobble", N(round & 16 ? 6 : 0)});
        canvas picture = render(round / 30.0);
        assert_true(canvas_area(&picture) == 1920 * 24);
    }
}

TEST(it_fills_its_rectangle_and_no_more) {
    set_scene({"size", BRIO_VEC2(60, 40)}, {"background", S("transparent")});
    canvas texels;
    brio_entity pan =
        spawn("pan", {"image", BRIO_IMAGE(noise_image(8, 8, &texels))}, {"rect", BRIO_RECT(11, 5, 30, 20)});
    canvas picture = render(0);
    assert_true(canvas_area(&picture) == 30 * 20);
    assert_int_equal(color_at(picture, 11, 5), color_at(texels, 0, 0));
    assert_int_equal(color_at(picture, 40, 24), color_at(texels, 29 % 8, 19 % 8));
    set(pan, {"wobble", N(4)});
    picture = render(0.2);
    assert_true(canvas_area(&picture) == 30 * 20);
    set(pan, {"rotation", N(10)}, {"wobble", N(0)});
    picture = render(0);
    assert_near(canvas_area(&picture), 30 * 20, 0.5);
}

TEST(wrapping_one_axis_makes_a_band) {
    set_scene({"size", BRIO_VEC2(60, 40)}, {"background", S("transparent")});
    canvas texels;
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(8, 6, &texels))}, {"wrap", S("x")}, {"y", N(10)},
                            {"offset_y", N(2)});
    canvas picture = render(0);
    assert_true(canvas_area(&picture) == 60 * 6);
    assert_int_equal(color_at(picture, 59, 12), color_at(texels, 3, 0));
    set(pan, {"wrap", S("y")});
    picture = render(0);
    assert_true(canvas_area(&picture) == 8 * 40);
}

TEST(a_colour_key_is_transparent_and_leaves_no_fringe) {
    set_scene({"size", BRIO_VEC2(16, 4)}, {"background", S("blue")});
    canvas texels = stage_canvas(4, 4);
    canvas_fill(&texels, (brio_pixel_box){0, 0, 4, 4}, (const uint8_t[]){255, 0, 255, 255});
    canvas_fill(&texels, (brio_pixel_box){0, 0, 2, 4}, (const uint8_t[]){0, 255, 0, 255});
    spawn("pan", {"image", BRIO_IMAGE(stage_image(&texels))}, {"color_key", S("magenta")}, {"speed_x", N(1)});
    assert_true(color_at(render(0), 5, 1) == 0x00ff00ff && color_at(render(0), 6, 1) == 0x0000ffff);
    canvas between = render(0.5);
    for (int x = 0; x < 16; x++) assert_int_equal(canvas_at(&between, x, 1)[0], 0);
}

TEST(parallax_scrolls_by_its_share_of_the_cameras_way) {
    set_scene({"size", BRIO_VEC2(60, 40)});
    canvas texels;
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(13, 7, &texels))});
    set(brio_world_camera(world), {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(120)})))}, {"y", N(8)});
    check_tiling(render(0.25), texels, -30, -8, 0);
    set(pan, {"parallax", N(0.5)});
    for (int frame = 0; frame < 5; frame++) check_tiling(render(frame / 60.0), texels, -frame, -4, 0);
    set(pan, {"rect", BRIO_RECT(0, 0, 60, 40)});
    check_tiling(render(1), texels, -60, -4, 0);
    set(pan, {"parallax", {BRIO_TYPE_NONE}}); /* now the rectangle is a thing in the world, and is left behind */
    assert_int_equal(color_at(render(1), 0, 0), 0x000000ff);
}

TEST(a_text_wraps_with_its_gap_and_is_cut_at_the_rectangle) {
    set_scene({"size", BRIO_VEC2(200, 40)}, {"background", S("transparent")});
    spawn("pan", {"text", S("ab")}, {"size", N(16)}, {"gap", N(8)}, {"wrap", S("x")}, {"speed_x", N(-10)},
          {"rect", BRIO_RECT(20, 10, 150, 30)});
    for (int second = 0; second < 30; second += 7) {
        canvas picture = render(second);
        for (int x = 0; x < 200; x++) {
            int place = wrapped(x - 20 + 10 * second, 24); /* two cells of 8 with ink from 2 to 6, and the gap */
            bool ink = x >= 20 && x < 170 && place < 16 && place % 8 >= 2 && place % 8 < 6;
            assert_int_equal(color_at(picture, x, 18), ink ? 0xffffffff : 0);
            assert_int_equal(color_at(picture, x, 34), 0);
        }
    }
}

TEST(letters_ride_through_a_wave_that_belongs_to_the_rectangle) {
    set_scene({"size", BRIO_VEC2(96, 60)}, {"background", S("transparent")});
    spawn("pan", {"text", S("a")}, {"size", N(16)}, {"gap", N(0)}, {"wrap", S("x")}, {"offset_y", N(20)},
          {"offset_x", N(-800)}, {"wobble.amplitude", N(10)}, {"wobble.wavelength", N(16)},
          {"wobble.slice", S("glyph")});
    canvas picture = render(0); /* the letters' centres are at crests and troughs in turn */
    for (int letter = 0; letter < 12; letter++) {
        assert_int_equal(color_at(picture, 8 * letter + 4, letter % 2 ? 18 : 38), 0xffffffff);
        assert_int_equal(color_at(picture, 8 * letter + 4, 28), 0);
    }
}

TEST(a_pan_needs_one_picture_and_a_text_that_can_be_counted) {
    assert_fails(try_spawn("pan", {"x", N(0)}), BRIO_ERROR_INVALID, "either an image or a text");
    assert_fails(try_spawn("pan", {"text", S("a")}, {"rect", BRIO_RECT(0, 0, -1, 1)}), BRIO_ERROR_INVALID, "0 or more");
    spawn("pan", {"text", S("")});
    assert_int_equal(color_at(render(0), 5, 5), 0x000000ff);
    spawn("pan", {"text", S("a")}, {"size", N(1)}, {"line_height", N(0.01)}, {"source", S("tiny.lua:3")});
    brio_draw_list list = {0};
    assert_fails(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 0), &list, &last_error), BRIO_ERROR_LIMIT,
                 "tiny.lua:3: pan: the text is so small");
    brio_draw_list_free(&list);
}

TEST(a_shadow_reaches_in_from_copies_far_outside_the_rectangle) {
    set_scene({"size", BRIO_VEC2(60, 40)});
    brio_entity pan = spawn("pan", {"text", S("a")}, {"size", N(20)}, {"gap", N(0)}); /* it repeats by 10 and 20 */
    canvas letters = render(0);
    set(pan, {"color", S("transparent")}, {"shadow.color", S("white")});
    for (int sign = -1; sign <= 1; sign += 2) {
        set(pan, {"shadow.x", N(sign * 50)}, {"shadow.y", N(sign * 80)});
        assert_in_range(largest_difference(render(0), letters), 0, 1);
    }
}

TEST(a_wobble_that_is_no_number_is_refused) {
    brio_pen pen = brio_pen_make();
    brio_draw_list list = {0};
    brio_wobble_desc wobble = BRIO_WOBBLE_DESC(.amplitude = NAN, .slice = BRIO_SLICE_WHOLE);
    brio_pan_desc pan = BRIO_PAN_DESC(.rect = {0, 0, 9, 9}, .image = noise_image(2, 2, NULL), .wobble = &wobble);
    assert_fails(brio_pan_draw(&pan, &pen, &list, &last_error), BRIO_ERROR_INVALID, "amplitude is NaN");
    assert_int_equal(list.count, 0);
}

TEST(a_text_grows_from_nothing_without_running_into_the_limit) {
    set_scene({"size", BRIO_VEC2(60, 40)});
    spawn("pan", {"text", S("a")}, {"scale", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(1)})))});
    const double times[] = {0, 1e-9, 1e-4, 0.03, 0.5};
    for (size_t i = 0; i < COUNT(times); i++) {
        brio_draw_list list = {0};
        assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = times[i]), &list, &last_error));
        assert_int_equal(list.count > 0, 32 * times[i] >= 1);
        brio_draw_list_free(&list);
    }
}

TEST(the_picture_stays_with_the_world_in_a_window_of_any_shape) {
    set_scene({"size", BRIO_VEC2(60, 40)}, {"viewport", S("extend")});
    canvas texels;
    spawn("pan", {"image", BRIO_IMAGE(noise_image(13, 7, &texels))});
    check_tiling(render_sized(0, 100, 40), texels, 20, 0, 0);
    check_tiling(render_sized(0, 60, 70), texels, 0, 15, 0);
    set_scene({"viewport", S("fill")});
    check_tiling(render_sized(0, 40, 40), texels, -10, 0, 0);
}

TEST(a_rectangle_with_parallax_zooms_and_turns_about_the_middle_of_the_view) {
    set_scene({"size", BRIO_VEC2(60, 40)}, {"background", S("transparent")});
    spawn("pan", {"image", BRIO_IMAGE(noise_image(8, 8, NULL))}, {"rect", BRIO_RECT(32, 22, 10, 5)},
          {"parallax", N(0)});
    set(brio_world_camera(world), {"x", N(500)}, {"y", N(-70)}, {"zoom", N(2)}, {"rotation", N(180)});
    canvas picture = render(0); /* from (30, 20) - 2 (12, 7) to (30, 20) - 2 (2, 2) */
    assert_true(canvas_area(&picture) == 20 * 10);
    assert_true((color_at(picture, 6, 6) & color_at(picture, 25, 15) & 255) == 255);
}

TEST(each_of_many_colour_keys_clears_its_own_colour) {
    enum { SIDE = 100 };
    set_scene({"size", BRIO_VEC2(SIDE, SIDE)}, {"background", S("transparent")});
    canvas texels = stage_canvas(SIDE, 1);
    for (int x = 0; x < SIDE; x++) memcpy(canvas_at(&texels, x, 0), (const uint8_t[]){(uint8_t)x, 0, 0, 255}, 4);
    const brio_image *image = stage_image(&texels);
    for (int y = 0; y < SIDE; y++) {
        spawn("pan", {"image", BRIO_IMAGE(image)}, {"rect", BRIO_RECT(0, y, SIDE, 1)},
              {"color_key", BRIO_COLOR((float)y / 255, 0, 0, 1)});
    }
    for (int frame = 0; frame < 2; frame++) {
        canvas picture = render(frame);
        assert_true(canvas_area(&picture) == SIDE * (SIDE - 1));
        for (int i = 0; i < SIDE; i++) assert_int_equal(color_at(picture, i, i), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_small_image_tiles_and_moves_with_its_speed_without_a_seam),
        world_test(no_background_shows_at_any_zoom_or_offset),
        world_test(it_fills_its_rectangle_and_no_more),
        world_test(wrapping_one_axis_makes_a_band),
        world_test(a_colour_key_is_transparent_and_leaves_no_fringe),
        world_test(parallax_scrolls_by_its_share_of_the_cameras_way),
        world_test(a_text_wraps_with_its_gap_and_is_cut_at_the_rectangle),
        world_test(letters_ride_through_a_wave_that_belongs_to_the_rectangle),
        world_test(a_pan_needs_one_picture_and_a_text_that_can_be_counted),
        world_test(a_shadow_reaches_in_from_copies_far_outside_the_rectangle),
        world_test(a_wobble_that_is_no_number_is_refused),
        world_test(a_text_grows_from_nothing_without_running_into_the_limit),
        world_test(the_picture_stays_with_the_world_in_a_window_of_any_shape),
        world_test(a_rectangle_with_parallax_zooms_and_turns_about_the_middle_of_the_view),
        world_test(each_of_many_colour_keys_clears_its_own_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

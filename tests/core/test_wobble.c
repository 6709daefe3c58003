#include "core/stage.h"

static double wave(double amplitude, double turns) {
    return amplitude * sin(2 * acos(-1) * turns);
}

/* The area and the centre of the alpha in one column, or in one row. */
static brio_vec2 measure(canvas picture, int line, bool column) {
    double area = 0, moment = 0;
    for (int i = 0; i < (column ? picture.height : picture.width); i++) {
        double alpha = (color_at(picture, column ? line : i, column ? i : line) & 255) / 255.0;
        area += alpha;
        moment += alpha * (i + 0.5);
    }
    return (brio_vec2){area, moment / area};
}

static void set_up_scene(void) {
    set_scene({"size", BRIO_VEC2(100, 100)}, {"background", S("transparent")});
}

TEST(each_slice_rides_the_wave_and_the_narrow_last_one_is_drawn) {
    set_up_scene();
    brio_entity sprite = spawn("sprite", {"image", BRIO_IMAGE(noise_image(50, 50, NULL))}, {"x", N(50)}, {"y", N(50)},
                               {"wobble.amplitude", N(9)}, {"wobble.period", N(2)});
    for (int variant = 0; variant < 8; variant++) {
        bool columns = variant & 1;
        double slice = variant & 2 ? 7 : 1, wavelength = variant & 4 ? -80 : 80;
        set(sprite, {"wobble.axis", S(columns ? "y" : "x")}, {"wobble.slice", N(slice)},
            {"wobble.wavelength", N(wavelength)});
        canvas picture = render(0.3);
        for (int u = 0; u < 50; u++) {
            double start = floor(u / slice) * slice, centre = (start + fmin(start + slice, 50)) / 2;
            brio_vec2 line = measure(picture, 25 + u, columns);
            assert_near(line.x, 50, 0.02);
            assert_near(line.y, 50 + wave(9, 0.3 / 2 + centre / wavelength), 0.02);
        }
        assert_true(measure(picture, 24, columns).x == 0 && measure(picture, 75, columns).x == 0);
    }
}

TEST(slices_carry_their_own_part_of_the_image) {
    set_up_scene();
    canvas texels;
    spawn("sprite", {"image", BRIO_IMAGE(noise_image(20, 20, &texels))}, {"x", N(50)}, {"y", N(50)},
          {"wobble.amplitude", N(3)}, {"wobble.slice", N(10)}, {"wobble.wavelength", N(20)});
    canvas picture = render(0); /* the two slices are at the crest and in the trough */
    for (int y = 0; y < 20; y++) {
        for (int x = 0; x < 20; x++)
            assert_int_equal(color_at(picture, 40 + x, 40 + y + (x < 10 ? 3 : -3)), color_at(texels, x, y));
    }
}

TEST(no_gap_and_no_overlap_between_slices_in_any_pose) {
    set_up_scene();
    brio_entity sheet =
        spawn("rect", {"width", N(900)}, {"height", N(900)}, {"opacity", N(0.5)}, {"wobble.amplitude", N(5)});
    uint64_t seed = 5;
    for (int round = 0; round < 150; round++) {
        double x = round % 3 ? random_between(&seed, 0, 100) : 50.5;
        double rotation = round % 3 ? random_between(&seed, 0, 360) : 45 * round;
        double scale = round % 3 ? random_between(&seed, 0.4, 5) : 1;
        double slice = round % 2 ? random_between(&seed, 0.3, 9) : 1;
        set(sheet, {"x", N(x)}, {"y", N(50)}, {"rotation", N(rotation)}, {"scale", N(scale)},
            {"scale_x", N(round % 5 ? 1 : -1)}, {"wobble.slice", N(slice)},
            {"wobble.axis", S(round % 7 < 3 ? "x" : "y")});
        canvas picture = render(round * 0.1);
        for (size_t i = 0; i < canvas_bytes(&picture); i++) assert_in_range(picture.pixels[i], 127, 128);
    }
}

/* A wave too low to see still cuts the node up. */
static void assert_slicing_is_invisible(brio_entity node, const char *axis) {
    set(node, {"wobble.amplitude", N(0)});
    canvas whole = render(0);
    set(node, {"wobble.amplitude", N(1e-3)}, {"wobble.axis", S(axis)});
    assert_in_range(largest_difference(render(0), whole), 0, 1);
}

TEST(a_feather_runs_through_the_slices) {
    set_up_scene();
    brio_entity rect = spawn("rect", {"x", N(50)}, {"y", N(50)}, {"width", N(60)}, {"height", N(30)},
                             {"feather", N(20)}, {"wobble.amplitude", N(6)}, {"wobble.wavelength", N(45)});
    canvas picture = render(0);
    for (int x = 0; x < 100; x++) {
        double inside = 30 - fabs(x + 0.5 - 50);
        assert_near(measure(picture, x, true).x, 30 * fmin(fmax(0.5 + inside / 20, 0), 1), 0.15);
    }
    for (int variant = 0; variant < 8; variant++) {
        set(rect, {"rotation", N(variant & 1 ? 25 : 0)}, {"scale_x", N(variant & 2 ? -0.2 : 1)},
            {"feather", N(variant & 2 ? 80 : 20)});
        assert_slicing_is_invisible(rect, variant & 4 ? "x" : "y");
    }
}

TEST(slices_thinner_than_a_pixel_leave_the_outer_edges_smooth) {
    set_up_scene();
    brio_entity sprite = spawn("sprite", {"image", BRIO_IMAGE(noise_image(1, 1, NULL))}, {"x", N(50)}, {"y", N(50)},
                               {"height", N(50)}, {"rotation", N(10)});
    set(sprite, {"width", N(50.1)}); /* a sliver at the end */
    assert_slicing_is_invisible(sprite, "y");
    set(sprite, {"width", N(400)}, {"height", N(400)}, {"scale", N(0.12)});
    assert_slicing_is_invisible(sprite, "y");
    assert_slicing_is_invisible(sprite, "x");
}

TEST(a_wobbling_pan_keeps_the_smooth_edges_of_its_rectangle) {
    set_up_scene();
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(1, 1, NULL))}, {"x", N(50)}, {"y", N(50)},
                            {"rect", BRIO_RECT(-25, -25, 50, 50)}, {"rotation", N(10)});
    canvas still = render(0); /* a plain colour looks the same however it moves inside the rectangle */
    for (int variant = 0; variant < 4; variant++) {
        set(pan, {"wobble.amplitude", N(variant & 1 ? 3 : 0.1)}, {"wobble.axis", S(variant & 2 ? "x" : "y")});
        assert_in_range(largest_difference(render(0), still), 0, 1);
    }
}

TEST(a_shrunken_picture_is_cut_no_finer_than_a_quarter_of_a_pixel) {
    set_up_scene();
    spawn("rect", {"width", N(1e8)}, {"height", N(1e6)}, {"scale", N(1e-5)}, {"y", N(50)}, {"wobble.amplitude", N(9e5)},
          {"wobble.wavelength", N(8e6)});
    brio_draw_list list = {0};
    assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 0), &list, &last_error));
    assert_in_range(list.count, 200, 500);
    brio_draw_list_free(&list);
    canvas picture = render(0);
    for (int x = 0; x < 100; x++) assert_near(measure(picture, x, true).y, 50 + wave(9, (500 + x + 0.5) / 80), 0.12);
}

TEST(a_slice_from_outside_the_view_swings_into_it) {
    set_up_scene();
    spawn("text", {"text", S("a")}, {"size", N(40)}, {"x", N(50)}, {"y", N(-100)}, {"wobble.amplitude", N(150)},
          {"wobble.wavelength", N(0)});
    assert_near(measure(render(0.25), 50, true).y, 50, 0.05);
}

TEST(by_glyph_each_letter_moves_whole) {
    set_up_scene();
    spawn("text", {"text", S("abc")}, {"size", N(40)}, {"x", N(50)}, {"y", N(50)}, {"wobble.amplitude", N(12)},
          {"wobble.wavelength", N(70)}, {"wobble.slice", S("glyph")});
    canvas picture = render(0.1);
    for (int letter = 0; letter < 3; letter++) { /* cells of 20 from x = 20, with ink from 5 to 15 */
        for (int x = 6; x < 14; x++) {
            assert_near(measure(picture, 20 + 20 * letter + x, true).y, 50 + wave(12, 0.1 + (20 * letter + 10) / 70.0),
                        0.05);
        }
    }
}

TEST(text_is_sliced_from_its_own_left_edge) {
    set_up_scene();
    spawn("text", {"text", S("ab")}, {"size", N(40)}, {"x", N(50)}, {"y", N(50)}, {"wobble.amplitude", N(12)},
          {"wobble.wavelength", N(70)});
    canvas picture = render(0);
    for (int u = 26; u < 34; u++) assert_near(measure(picture, 30 + u, true).y, 50 + wave(12, (u + 0.5) / 70), 0.05);
}

TEST(a_groups_wobble_runs_through_its_children) {
    set_up_scene();
    brio_entity group = spawn("group", {"x", N(10)}, {"y", N(50)}, {"wobble", N(8)});
    spawn("rect", {"parent", BRIO_ENTITY(group)}, {"x", N(40)}, {"width", N(20)}, {"height", N(5)}, {"scale", N(2)});
    canvas picture = render(0);
    for (int u = 20; u < 60; u++) assert_near(measure(picture, 10 + u, true).y, 50 + wave(8, (u + 0.5) / 100), 0.02);
}

TEST(only_visible_slices_of_a_huge_picture_are_made) {
    set_up_scene();
    spawn("rect", {"width", N(1e6)}, {"y", N(50)}, {"height", N(10)}, {"wobble", N(3)});
    brio_draw_list list = {0};
    assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 0), &list, &last_error));
    assert_in_range(list.count, 100, 120);
    brio_draw_list_free(&list);
}

TEST(a_failed_wobble_leaves_the_list_as_it_was) {
    brio_pen pen = brio_pen_make();
    brio_rect rect = {0, 0, 1e9, 10};
    brio_quad quad = brio_pen_quad(&pen, NULL, rect);
    brio_draw_list list = {0};
    assert_ok(brio_draw_list_add(&list, &quad, &last_error));
    assert_fails(brio_wobble_apply(&BRIO_WOBBLE_DESC(.amplitude = 1), &pen.transform, rect, &list, 0, &last_error),
                 BRIO_ERROR_LIMIT, "quads");
    assert_fails(brio_wobble_apply(&BRIO_WOBBLE_DESC(.amplitude = NAN), &pen.transform, rect, &list, 0, &last_error),
                 BRIO_ERROR_INVALID, "amplitude is NaN");
    assert_true(list.count == 1 && list.quads[0].box.right == 1e9F);
    brio_draw_list_free(&list);
}

TEST(a_group_moves_the_letters_of_a_text_that_is_one_sheet) {
    set_up_scene();
    brio_entity group = spawn("group", {"x", N(10)}, {"y", N(50)}, {"wobble.amplitude", N(12)},
                              {"wobble.wavelength", N(70)}, {"wobble.slice", S("glyph")});
    brio_entity text = spawn("text", {"parent", BRIO_ENTITY(group)}, {"text", S("abc")}, {"size", N(20)},
                             {"scale", N(2)}, {"x", N(40)}, {"outline", N(1)}, {"wobble.wavelength", N(0)});
    for (int variant = 0; variant < 16; variant++) {
        double own = variant & 4 ? 3 : 0, sign = variant & 2 ? -1 : 1;
        set(group, {"opacity", N(variant & 1 ? 0.9 : 1)});
        set(text, {"rotation", N(sign < 0 ? 180 : 0)}, {"wobble.amplitude", N(own)},
            {"wobble.slice", variant & 8 ? (brio_value)S("glyph") : (brio_value)N(1)});
        canvas picture = render(0.1);
        for (int u = 20; u <= 60; u += 20) { /* the letters' centres */
            double expected = 50 + wave(12, 0.1 + u / 70.0) + 2 * sign * wave(own, 0.1);
            assert_near(measure(picture, 10 + u - 3, true).y, expected, 0.1);
            assert_near(measure(picture, 10 + u + 3, true).y, expected, 0.1);
        }
    }
}

TEST(the_waves_of_nested_groups_add_up) {
    set_up_scene();
    brio_entity outer = spawn("group", {"y", N(50)}, {"wobble", N(9)}, {"wobble.slice", S("glyph")});
    brio_entity inner = spawn("group", {"parent", BRIO_ENTITY(outer)}, {"x", N(50)}, {"wobble", N(5)});
    spawn("text", {"parent", BRIO_ENTITY(inner)}, {"text", S("abc")}, {"size", N(40)}, {"outline", N(1)},
          {"opacity", N(0.9)});
    for (int by_glyph = 0; by_glyph < 2; by_glyph++) {
        if (by_glyph) set(inner, {"wobble.slice", S("glyph")});
        canvas picture = render(0);
        for (int x = 30; x <= 70; x += 20) {
            double u = x - 50 + (by_glyph ? 0 : 3.5);
            assert_near(measure(picture, x + 3, true).y, 50 + wave(9, x / 100.0) + wave(5, u / 100), 0.1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(each_slice_rides_the_wave_and_the_narrow_last_one_is_drawn),
        world_test(slices_carry_their_own_part_of_the_image),
        world_test(no_gap_and_no_overlap_between_slices_in_any_pose),
        world_test(a_feather_runs_through_the_slices),
        world_test(slices_thinner_than_a_pixel_leave_the_outer_edges_smooth),
        world_test(a_wobbling_pan_keeps_the_smooth_edges_of_its_rectangle),
        world_test(a_shrunken_picture_is_cut_no_finer_than_a_quarter_of_a_pixel),
        world_test(a_slice_from_outside_the_view_swings_into_it),
        world_test(by_glyph_each_letter_moves_whole),
        world_test(text_is_sliced_from_its_own_left_edge),
        world_test(a_groups_wobble_runs_through_its_children),
        world_test(only_visible_slices_of_a_huge_picture_are_made),
        world_test(a_failed_wobble_leaves_the_list_as_it_was),
        world_test(a_group_moves_the_letters_of_a_text_that_is_one_sheet),
        world_test(the_waves_of_nested_groups_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Sizes that grow, frames, and masks. */
#include "core/swarms.h"

#define FAT                                                                                                            \
    {"size.width", N(10)}, {"size.height", N(20)}, {"growth.width", N(10)}, {"growth.height", N(-4)},                  \
        {"min_size.width", N(5)}, {"min_size.height", N(8)}, {"max_size.width", N(25)}, {                              \
        "max_size.height", N(30)                                                                                       \
    }

static void check_sizes(brio_entity emitter, const double sizes[][3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_near(only(emitter, sizes[i][0]).width, sizes[i][1], 1e-4);
        assert_near(only(emitter, sizes[i][0]).height, sizes[i][2], 1e-4);
    }
}

TEST(each_side_stops_at_its_own_limit) {
    const double sizes[][3] = {{0, 10, 20}, {1, 20, 16}, {2, 25, 12}, {50, 25, 8}};
    check_sizes(lone(FAT), sizes, COUNT(sizes));
    check_sizes(lone({"size", N(10)}, {"growth", N(-4)}, {"scale", N(2)}), (const double[][3]){{1, 12, 12}, {3, 0, 0}},
                2);
}

TEST(each_side_reverses_between_its_own_limits) {
    const double sizes[][3] = {{1.5, 25, 14}, {2, 20, 12}, {3.5, 5, 10}, {4, 10, 12}, {8.5, 15, 30}, {44.5, 15, 18}};
    check_sizes(lone(FAT, {"at_limit", S("reverse")}), sizes, COUNT(sizes));
    brio_entity open = lone({"size", N(4)}, {"growth", N(-2)}, {"at_limit", S("reverse")});
    check_sizes(open, (const double[][3]){{2, 0, 0}, {7, 10, 10}}, 2);
    set(open, {"min_size", N(3)}, {"max_size", N(3)});
    check_sizes(open, (const double[][3]){{0, 3, 3}, {7, 3, 3}}, 2);
}

TEST(a_particle_dies_when_both_sides_have_reached_a_limit) {
    brio_entity fat = lone(FAT, {"at_limit", S("die")}, {"life", N(6)}, {"alpha", OVER(1, 0)});
    check_sizes(fat, (const double[][3]){{2, 25, 12}, {2.999, 25, 8.004}}, 2);
    assert_near(only(fat, 1.5).color.a, 0.75, 1e-6);
    assert_true(number_at(fat, "count", 3) == 0);
    set(fat, {"growth.height", N(0)});
    assert_true(number_at(fat, "count", 5.9) == 1 && number_at(fat, "count", 6) == 0);
    assert_fails(try_set(fat, {"size", OVER(1, 9)}), BRIO_ERROR_INVALID, "cannot be an over");
}

TEST(one_value_for_both_sides_keeps_the_proportions_of_the_image) {
    brio_entity strips = spawn("emitter", BURST(50), {"image", BRIO_IMAGE(noise_image(8, 2, NULL))},
                               {"size", BETWEEN(4, 9)}, {"growth", BETWEEN(1, 30)}, {"max_size", BETWEEN(12, 20)});
    swarm alive = particles_at(strips, 0.6);
    for (size_t i = 0; i < 50; i++) assert_near(alive.particles[i].height, alive.particles[i].width / 4, 1e-5);
}

/* Four cells of 2x2 in a row: red, green, blue and transparent. */
static const brio_image *cells(void) {
    canvas strip = stage_canvas(8, 2);
    for (int i = 0; i < 16; i++) {
        uint8_t pixel[4] = {0};
        if (i % 8 < 6) pixel[i % 8 / 2] = pixel[3] = 255;
        memcpy(strip.pixels + 4 * i, pixel, 4);
    }
    return stage_image(&strip);
}

TEST(a_flipbook_plays_once_over_the_life) {
    set_scene({"size", BRIO_VEC2(8, 8)});
    brio_entity book = lone({"image", BRIO_IMAGE(cells())}, {"grid", N(4)}, {"life", N(4)}, {"x", N(4)}, {"y", N(4)});
    const uint32_t colors[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0x000000ff};
    for (int i = 0; i < 4; i++) {
        assert_true(color_at(render(i), 0, 0) == colors[i] && color_at(render(i + 0.99), 7, 7) == colors[i]);
    }
    set(book, {"animation", S("3-2")});
    assert_true(color_at(render(1.9), 4, 4) == colors[2] && color_at(render(2), 4, 4) == colors[1]);
    set(book, {"animation", {BRIO_TYPE_NONE}}, {"frame", S("2")});
    assert_true(color_at(render(0), 4, 4) == colors[1] && color_at(render(3.9), 4, 4) == colors[1]);
    set(book, {"animation", S("3-4")}); /* as for a sprite, "2" is the name of the grid's second cell */
    assert_int_equal(color_at(render(0), 4, 4), colors[1]);
}

TEST(random_frames_are_even_and_a_loop_goes_round_from_them) {
    brio_entity many =
        spawn("emitter", BURST(4000), {"image", BRIO_IMAGE(cells())}, {"grid", N(4)}, {"frame_order", S("random")});
    swarm first = particles_at(many, 0), later = particles_at(many, 0.9);
    set(many, {"frame_order", S("loop")}, {"fps", N(10)});
    swarm looped = particles_at(many, 0.75);
    double counts[4] = {0};
    for (size_t i = 0; i < 4000; i++) {
        uint32_t frame = first.particles[i].frame;
        assert_true(frame < 4 && later.particles[i].frame == frame && looped.particles[i].frame == (frame + 7) % 4);
        counts[frame]++;
    }
    for (int i = 0; i < 4; i++) assert_near(counts[i], 1000, 110);
}

TEST(trimmed_frames_and_frames_of_other_sizes_keep_their_places) {
    const brio_image *page = cells();
    const brio_atlas_frame frames[] = {{.image = page, .rect = {0, 0, 2, 2}, .offset = {2, 0}, .size = {4, 4}},
                                       {.image = page, .rect = {2, 0, 2, 2}},
                                       {.image = page, .size = {4, 4}}};
    brio_atlas *atlas;
    assert_ok(brio_atlas_create(&BRIO_ATLAS_DESC(.frames = frames, .frame_count = 3), &atlas, &last_error));
    set_scene({"size", BRIO_VEC2(8, 8)}, {"background", S("transparent")});
    lone({"image", BRIO_IMAGE(brio_atlas_image(atlas))}, {"life", N(3)}, {"x", N(4)}, {"y", N(4)});
    canvas corner = render(0), middle = render(1), empty = render(2);
    assert_true(color_at(corner, 4, 3) == 0xff0000ff && canvas_area(&corner) == 16);
    assert_true(color_at(middle, 2, 5) == 0x00ff00ff && canvas_area(&middle) == 16 && canvas_area(&empty) == 0);
    brio_atlas_destroy(atlas);
}

TEST(a_mask_bears_by_its_alpha_and_lends_its_colour) {
    canvas picture = stage_canvas(4, 2);
    memset(picture.pixels, 0, 32);
    memcpy(picture.pixels + 4 * 3, (uint8_t[]){255, 0, 0, 255}, 4);
    memcpy(picture.pixels + 4 * 4, (uint8_t[]){0, 0, 85, 85}, 4);
    brio_entity logo = spawn("emitter", BURST(8000), {"area.image", BRIO_IMAGE(stage_image(&picture))},
                             {"area.width", N(40)}, {"inherit.color", BRIO_FLAG(true)});
    swarm alive = particles_at(logo, 0);
    double red = 0;
    for (const brio_particle *each = alive.particles; each < alive.particles + 8000; each++) {
        bool first = each->x >= 10 && each->x <= 20 && each->y >= -10 && each->y <= 0;
        assert_true(first || (each->x >= -20 && each->x <= -10 && each->y >= 0 && each->y <= 10));
        assert_true(each->color.r == first && each->color.b == !first && each->color.a == 1);
        red += first;
    }
    assert_near(red / 8000, 0.75, 0.02);
}

TEST(a_long_curve_and_a_fading_colour_are_followed) {
    brio_stop zigzag[41];
    for (int i = 0; i <= 40; i++) zigzag[i] = (brio_stop){i / 40.0F, {{i % 2 * i}, {i % 2 * i}}};
    const brio_stop fading[] = {{0, {{1, 0, 0, 1}, {1, 0, 0, 1}}}, {1, {{0, 0, 1, 0}, {0, 0, 1, 0}}}};
    brio_spread size = brio_over(BRIO_TYPE_NUMBER, zigzag, 41), color = brio_over(BRIO_TYPE_COLOR, fading, 2);
    brio_entity one = lone({"life", N(40)}, {"size", BRIO_SPREAD(&size)}, {"color", BRIO_SPREAD(&color)});
    for (int i = 0; i < 40; i++) assert_near(only(one, i + 0.25).width, i % 2 ? 0.75 * i : 0.25 * (i + 1), 1e-3);
    brio_color seen = only(one, 30).color; /* what is transparent has no colour to mix in */
    assert_true(fabsf(seen.r - 1) < 1e-6 && seen.b == 0 && seen.a == 0.25F);
}

TEST(values_that_do_not_go_together_are_refused) {
    brio_value image = BRIO_IMAGE(cells());
    assert_fails(try_spawn("emitter", {"grid", N(4)}), BRIO_ERROR_INVALID, "no image");
    assert_fails(try_spawn("emitter", {"image", image}, {"grid", N(3)}), BRIO_ERROR_INVALID, "columns");
    assert_fails(try_spawn("emitter", {"image", image}, {"frame", N(1)}), BRIO_ERROR_INVALID, "frame");
    assert_fails(try_spawn("emitter", {"area", S("mask")}), BRIO_ERROR_INVALID, "has no image");
    assert_fails(try_spawn("emitter", {"min_size", N(9)}, {"max_size", N(4)}), BRIO_ERROR_INVALID, "min_size is 9");
    assert_fails(try_spawn("emitter", {"bounds", BRIO_RECT(0, 0, -1, 5)}), BRIO_ERROR_INVALID,
                 "bounds has a size of -1");
    assert_fails(try_spawn("emitter", {"bounds", S("screen")}), BRIO_ERROR_INVALID, "four numbers or \"view\"");
    assert_fails(try_spawn("emitter", {"bounce", N(1.5)}), BRIO_ERROR_INVALID, "bounce is 1.5");
    assert_fails(try_spawn("emitter", {"drag", OVER(0, 1)}), BRIO_ERROR_INVALID, "cannot take an over");
    assert_fails(try_spawn("emitter", {"delay", N(1)}, {"prewarm", N(1)}), BRIO_ERROR_INVALID, "delay and a prewarm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(each_side_stops_at_its_own_limit),
        world_test(each_side_reverses_between_its_own_limits),
        world_test(a_particle_dies_when_both_sides_have_reached_a_limit),
        world_test(one_value_for_both_sides_keeps_the_proportions_of_the_image),
        world_test(a_flipbook_plays_once_over_the_life),
        world_test(random_frames_are_even_and_a_loop_goes_round_from_them),
        world_test(trimmed_frames_and_frames_of_other_sizes_keep_their_places),
        world_test(a_mask_bears_by_its_alpha_and_lends_its_colour),
        world_test(a_long_curve_and_a_fading_colour_are_followed),
        world_test(values_that_do_not_go_together_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The keys of filters. What each filter does to pixels is tested with the rasteriser. */
#include "scene/scenes.h"

#include <math.h>

#define STAGE "scene{ size = {64, 32}, background = 'black' }\n"
#define HALF "x = 32, y = 16, origin = {1, 0.5}, width = 400, height = 400" /* all that is left of x = 32 */
#define BOX "x = 32, y = 16, width = 12, height = 12"

static picture still(const char *lua) {
    return scene_picture(lua, "0");
}

/* White that ends at `edge`, blurred. */
static void check_blurred_edge(picture image, int y, double edge, double sigma) {
    for (int x = 0; x < image.width; x++) {
        double expected = 255 * erfc((x + 0.5 - edge) / sigma / sqrt(2)) / 2;
        assert_near(get_pixel(image, x, y) >> 24, expected, 5);
    }
}

static int difference(picture a, picture b) {
    int most = 0;
    for (size_t i = 0; i < picture_size(a); i++) most = (int)fmax(most, abs(a.pixels[i] - b.pixels[i]));
    return most;
}

TEST(a_blur_is_a_gaussian_that_scales_with_the_node_and_the_camera) {
    check_blurred_edge(still(STAGE "rect{ " HALF ", blur = 4 }"), 0, 32, 4);
    check_blurred_edge(still(STAGE "rect{ " HALF ", blur = 2, scale = 2 }"), 0, 32, 4);
    check_blurred_edge(still(STAGE "rect{ " HALF ", blur = 2 } camera.zoom = 3"), 0, 32, 6);
    check_blurred_edge(still(STAGE "rect{ " HALF ", directional_blur = 4 }"), 0, 32, 4);
    check_blurred_edge(still(STAGE "rect{ " HALF ", directional_blur = { 4, 90 } }"), 0, 32, 0.01);
    check_blurred_edge(still(STAGE "rect{ " HALF " } group{ backdrop_blur = 4 }"), 0, 32, 4);
}

TEST(filters_take_in_what_lies_off_the_screen) {
    write_png("white.png", make_picture(8, 8, 0xffffffff));
    check_blurred_edge(still(STAGE "rect{ " HALF ", blur = 4 } camera.x = 34"), 0, -2, 4);
    assert_pixel(still(STAGE "pan{ 'white.png', blur = 4 }"), 0, 0, 0xffffffff, 1);
    assert_pixel(still(STAGE "pan{ 'white.png', wobble = 3, parent = group{ blur = 4 } }"), 63, 31, 0xffffffff, 1);
    assert_same_picture(
        still(STAGE "text{ 'H', x = -100, y = 16, color = 'red', parent = group{ shadow = { 132, 0, 'white' } } }"),
        still(STAGE "text{ 'H', x = 32, y = 16, parent = group{ shadow = { 132, 0, 'white' } } }"));
    assert_true(get_pixel(still(STAGE "scene.bloom = 2 rect{ " HALF " } camera.x = 33"), 0, 16) >> 24 > 20);
}

TEST(an_inset_cuts_the_filters_in_it) {
    picture seen = still(STAGE "rect{ name = 'r', " BOX ", blur = 6 } camera.hide = 'r' "
                               "inset{ x = 32, y = 16, width = 8, height = 8 }");
    assert_true(get_pixel(seen, 35, 16) >> 24 > 60);
    assert_pixel(seen, 36, 16, 0xff, 0);
}

TEST(a_shadow_is_as_a_texts) {
    check_blurred_edge(still(STAGE "rect{ " HALF ", color = 'black', shadow = { 20, 0, 'white' } } camera.x = 32"), 9,
                       20, 0.01);
    check_blurred_edge(still(STAGE "rect{ " HALF ", color = 'black', shadow = { 70, 0, 'white', 8 } } camera.x = 40"),
                       9, 62, 4);
    write_png("black.png", make_picture(8, 8, 0xff));
    assert_pixel(still(STAGE "pan{ 'black.png', rect = {0, 0, 8, 8}, shadow = { 20, 0, 'white' } }"), 24, 4, 0xffffffff,
                 0);
}

TEST(filters_come_in_their_order) {
    picture seen = still(STAGE "rect{ " BOX ", color = 'red', adjust = 0, flash = { 0.5, 'lime' }, "
                               "outline = { 3, 'blue' }, shadow = { 20, 0, 'red' } }");
    assert_pixel(seen, 32, 16, 0x008000ff, 1);
    assert_pixel(seen, 39, 16, 0x0000ffff, 1);
    assert_pixel(seen, 59, 16, 0xff0000ff, 1);
    seen = still(STAGE "scene.background = 'red' rect{ " BOX ", blend = 'add', outline = { 3, 'blue' } }");
    assert_pixel(seen, 39, 16, 0xff00ffff, 1);
}

TEST(a_flash_tweens_and_keeps_alpha) {
    const char *lua =
        "scene{ size = {64, 32}, background = 'transparent' } "
        "tween(rect{ " BOX ", color = '#f008', flash = 1 }, { flash = 0 }, { duration = 1, ease = 'linear' })";
    assert_pixel(scene_picture(lua, "0"), 32, 16, 0xffffff88, 1);
    assert_pixel(scene_picture(lua, "0.5"), 32, 16, 0xff808088, 2);
}

TEST(no_filter_makes_a_step_as_it_leaves_zero) {
    const char *lua =
        STAGE "scene.background = '#345' local g = group{ x = 32, y = 16 } local m = rect{ color = 'red' } "
              "g.displace = { m, 0 } circle{ parent = g, radius = 9, color = '#c84' } "
              "rect{ parent = g, x = 9, width = 14, height = 8, color = '#88f', blend = 'multiply' } "
              "rect{ parent = g, x = -9, width = 14, height = 8, color = '#442', blend = 'add' } %s = 0.001";
    const char *const keys[] = {
        "g.blur",          "g.glow",   "g.flash",     "g.outline",          "g.pixelate",        "g.haze",
        "g.backdrop_blur", "g.ripple", "scene.bloom", "g.directional_blur", "g.displace.amount", "g.shadow",
        "g.shadow.blur"};
    picture plain = still(scratch_format(lua, "local _"));
    for (size_t i = 0; i < COUNT(keys); i++) {
        int step = difference(still(scratch_format(lua, keys[i])), plain);
        if (step > 2) fail_msg("%s makes a step of %d levels", keys[i], step);
    }
}

TEST(a_shadow_fades_in_behind_what_is_translucent) {
    const char *const nodes[] = {"rect{ " BOX, "text{ '\\u{2588}', x = 32, y = 16, size = 24"};
    for (size_t i = 0; i < COUNT(nodes); i++) {
        const char *lua =
            scratch_format(STAGE "%s, color = '#0008', shadow = { 0, %%s, 'white' }, scale = %%s }", nodes[i]);
        double full = get_pixel(still(scratch_format(lua, "2", "1")), 32, 16) >> 24;
        assert_true(full > 50);
        assert_pixel(still(scratch_format(lua, "0.001", "1")), 32, 16, 0x000000ff, 1);
        assert_near(get_pixel(still(scratch_format(lua, "0.5", "1")), 32, 16) >> 24, full / 2, 1);
        assert_near(get_pixel(still(scratch_format(lua, "0.5", "2")), 32, 16) >> 24, full, 1);
        assert_near(get_pixel(still(scratch_format(lua, "1", "0.5")), 32, 16) >> 24, full, 1);
    }
}

TEST(a_glow_tweens_in_with_a_colour) {
    const char *lua = STAGE "tween(rect{ " BOX " }, { glow = { 16, 'red' } }, { duration = 1, ease = 'linear' })";
    assert_same_picture(scene_picture(lua, "0.5"), still(STAGE "rect{ " BOX ", glow = { 8, 'red' } }"));
    assert_same_picture(still(lua), still(STAGE "rect{ " BOX " }"));
}

TEST(glass_is_clear_unless_it_has_a_colour) {
    const char *lua = STAGE "rect{ " HALF " } %s{ x = 32, y = 16, %s }";
    check_blurred_edge(still(scratch_format(lua, "rect", "backdrop_blur = 4")), 16, 32, 4);
    check_blurred_edge(still(scratch_format(lua, "circle", "ripple = { 4, behind = true }")), 16, 32, 0.01);
    assert_pixel(still(scratch_format(lua, "rect", "backdrop_blur = 4, color = 'red'")), 32, 16, 0xff0000ff, 0);
}

TEST(a_backdrop_is_filtered_within_the_shape_and_fades_with_the_node) {
    const char *lua =
        STAGE "rect{ " HALF " } rect{ x = 32, height = 32, color = 'transparent', backdrop_blur = 4, %s }";
    picture seen = still(scratch_format(lua, ""));
    check_blurred_edge(seen, 15, 32, 4);
    check_blurred_edge(seen, 16, 32, 0.01);
    double half = (get_pixel(seen, 33, 8) >> 24) / 2.0;
    assert_near(get_pixel(still(scratch_format(lua, "opacity = 0.5")), 33, 8) >> 24, half, 1);
    check_blurred_edge(still(scratch_format(lua, "mask = rect{ x = 32, height = 16 }")), 12, 32, 0.01);
}

TEST(another_node_displaces_the_node_or_what_lies_behind_it) {
    const char *map = "local m = rect{ width = 900, height = 900, color = '#008000' } ";
    check_blurred_edge(still(scratch_format(STAGE "%s rect{ " HALF ", displace = { m, 10 } }", map)), 9, 42, 0.01);
    check_blurred_edge(
        still(scratch_format(STAGE "%s rect{ " HALF " } group{ displace = { m, 10, behind = true } }", map)), 9, 42,
        0.01);
}

TEST(a_mask_a_feather_or_an_opacity_weakens_a_distortion_and_leaves_no_ghost) {
    const char *lua = STAGE "local m = rect{ width = 900, height = 900, color = '#008000' } rect{ " HALF " } "
                            "local half = { width = 900, height = 900, color = '#ffffff80' } "
                            "local e = %s e.displace = { m, 20, behind = true }";
    const char *const halves[] = {
        "group{ opacity = 0.5 }", "group{ mask = rect(half) }",
        "group{ mask = { rect(half), invert = true }, ripple = { 1, radius = 900, behind = true } }",
        "rect{ x = 32, y = 9.5, origin = {0.5, 0}, width = 200, feather = 20, color = 'transparent' }"};
    for (size_t i = 0; i < COUNT(halves); i++) {
        picture seen = still(scratch_format(lua, halves[i]));
        assert_pixel(seen, 40, 9, 0xffffffff, 0);
        assert_pixel(seen, 43, 9, 0xff, 0);
    }
    /* Only what is inside the shape joins the parent's picture, and casts its shadow. */
    picture seen = still(scratch_format(lua, "circle{ x = 50, y = 8, radius = 6, color = 'transparent', "
                                             "parent = group{ shadow = { 0, 14, 'red' } } }"));
    assert_pixel(seen, 50, 22, 0xff0000ff, 0);
    assert_pixel(seen, 44, 16, 0xff, 0);
}

TEST(added_particles_cast_a_shadow_have_an_outline_glow_and_mask) {
    write_png("red.png", make_picture(8, 8, 0xff0000ff));
    const char *lua = STAGE "local e = emitter{ image = 'red.png', x = 32, y = 16, rate = 0, burst = 1, speed = 0, "
                            "life = 9, size = 8, blend = 'add' } %s";
    picture seen = scene_picture(scratch_format(lua, "e.outline = { 3, 'blue' } e.shadow = { 20, 0, 'lime' }"), "0.1");
    assert_pixel(seen, 32, 16, 0xff0000ff, 4);
    assert_pixel(seen, 37, 16, 0x0000ffff, 4);
    assert_pixel(seen, 52, 16, 0x00ff00ff, 4);
    assert_true(get_pixel(scene_picture(scratch_format(lua, "e.glow = 10"), "0.1"), 38, 16) >> 24 > 20);
    seen = scene_picture(scratch_format(lua, "rect{ width = 200, height = 200, mask = e }"), "0.1");
    assert_pixel(seen, 32, 16, 0xffffffff, 4);
    assert_pixel(seen, 40, 16, 0xff, 0);
    /* A glow on something solid casts none. */
    assert_pixel(still(STAGE "rect{ " BOX ", color = 'red', glow = 4, shadow = { 20, 0, 'lime' } }"), 59, 16, 0xff, 0);
}

TEST(a_haze_moves_and_closes_a_loop) {
    const char *lua = STAGE "scene.loop = 2.3 rect{ " HALF ", haze = { 8, 12, %s } }";
    for (const char *const *speed = (const char *const[]){"1.4", "keys{ {0, 1}, {2.3, 3} }", NULL}; *speed; speed++) {
        const char *scene = scratch_format(lua, *speed);
        assert_in_range(difference(still(scene), scene_picture(scene, "2.29999")), 0, 2);
        assert_in_range(difference(still(scene), scene_picture(scene, "1")), 100, 255);
    }
}

TEST(an_instance_blooms_its_own_picture_only) {
    write_text("lamp.lua", STAGE "scene.bloom = { 1, 8 } rect{ " BOX " }");
    picture seen = still(STAGE "rect{ x = 4, y = 4, width = 4, height = 4 } instance{ 'lamp.lua', x = 32, y = 16 }");
    assert_true(get_pixel(seen, 39, 16) >> 24 > 20);
    assert_pixel(seen, 7, 4, 0xff, 0);
}

static void list_fields(void *user, size_t index, const brio_report *node) {
    (void)index;
    const char **listed = user;
    for (size_t i = 0; i < node->field_count; i++) *listed = scratch_format("%s %s", *listed, node->fields[i].name);
}

TEST(an_inspection_lists_the_keys_in_use) {
    const char *listed = "";
    assert_ok(inspect_scene(scene_desc("group{ blur = 3, glow = 0, mask = group{} }"), "0", list_fields, &listed));
    assert_string_equal(listed, " is_mask mask blur");
    listed = "";
    const char *lua = "group{ shadow = 2, outline = 1, adjust = { hue = 9 } }";
    assert_ok(inspect_scene(scene_desc(lua), "0", list_fields, &listed));
    assert_string_equal(listed, " shadow_y hue outline_width");
}

TEST(keys_that_do_nothing_are_named) {
    (void)load_scene(
        scene_desc("rect{ glow = { color = 'red' }, mask = rect{ visible = false } } group{ clip = true }"));
    assert_contains(scene_log(), "glow has no effect without glow.radius");
    assert_contains(scene_log(), "its mask has visible = false");
    assert_contains(scene_log(), "clip has no effect");
    (void)load_scene(scene_desc("scene{ bloom = { radius = 20 } }"));
    assert_contains(scene_log(), "bloom has no effect without bloom.strength");
}

TEST(the_habits_of_other_programs_are_answered) {
    const char *const cases[][2] = {{"rect{ filter = 'blur(4px)' }", "each filter is a key of its own"},
                                    {"camera{ blur = 4 }", "put them in a group"},
                                    {"scene.adjust = 0.5", "put them in a group"},
                                    {"rect{ mask = { circle{}, feather = 4 } }", "\"mask.feather\"; to soften it"},
                                    {"rect{ mask = 'hole.png' }", "a mask is a node"},
                                    {"rect{ mask = path.star{ 5 } }", "a mask is a node"},
                                    {"rect{ clip = circle{} }", "write mask = node"},
                                    {"rect{ shadow = { 2, 2, 8, 'red' } }", "{ x, y, color, blur }"},
                                    {"shape{ path.star{ 5 }, outline = { 3, 'red' } }", "a line round it is stroke"},
                                    {"shape{ path.star{ 5 } }.outline = 3", "a line round it is stroke"}};
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_blur_is_a_gaussian_that_scales_with_the_node_and_the_camera),
        scratch_test(filters_take_in_what_lies_off_the_screen),
        scratch_test(an_inset_cuts_the_filters_in_it),
        scratch_test(a_shadow_is_as_a_texts),
        scratch_test(filters_come_in_their_order),
        scratch_test(a_flash_tweens_and_keeps_alpha),
        scratch_test(no_filter_makes_a_step_as_it_leaves_zero),
        scratch_test(a_shadow_fades_in_behind_what_is_translucent),
        scratch_test(a_glow_tweens_in_with_a_colour),
        scratch_test(glass_is_clear_unless_it_has_a_colour),
        scratch_test(a_backdrop_is_filtered_within_the_shape_and_fades_with_the_node),
        scratch_test(another_node_displaces_the_node_or_what_lies_behind_it),
        scratch_test(a_mask_a_feather_or_an_opacity_weakens_a_distortion_and_leaves_no_ghost),
        scratch_test(added_particles_cast_a_shadow_have_an_outline_glow_and_mask),
        scratch_test(a_haze_moves_and_closes_a_loop),
        scratch_test(an_instance_blooms_its_own_picture_only),
        scratch_test(an_inspection_lists_the_keys_in_use),
        scratch_test(keys_that_do_nothing_are_named),
        scratch_test(the_habits_of_other_programs_are_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Fades, masks, clips and blend modes of nodes. */
#include "scene/scenes.h"

#define STAGE(background) "scene{ size = {64, 32}, background = '" background "' }\n"
#define WHITE STAGE("white")
#define BLACK STAGE("black")
#define ALL "x = 32, y = 16, width = 400, height = 400"
#define LEFT "x = 16, y = 16, width = 32, height = 32"
#define TOP "x = 32, y = 8, width = 64, height = 16"
#define PAIR(parent)                                                                                                   \
    " rect{ " ALL ", color = 'red', parent = " parent " } rect{ " ALL ", color = 'blue', parent = " parent " }"

static picture still(const char *lua) {
    return scene_picture(lua, "0");
}

static int brightest(picture image) {
    int most = 0;
    for (size_t i = 0; i < picture_size(image); i += 4) most = image.pixels[i] > most ? image.pixels[i] : most;
    return most;
}

#define assert_halves(lua, time, left, right)                                                                          \
    do {                                                                                                               \
        picture seen = scene_picture(lua, time);                                                                       \
        assert_pixel(seen, 16, 16, left, 1);                                                                           \
        assert_pixel(seen, 48, 16, right, 1);                                                                          \
    } while (0)

TEST(a_group_fades_as_one_picture_unless_it_is_not_isolated) {
    assert_pixel(still(WHITE "local g = group{ opacity = 0.5 }" PAIR("g")), 9, 9, 0x8080ffff, 1);
    assert_pixel(still(WHITE "local g = group{ opacity = 0.5, isolate = false }" PAIR("g")), 9, 9, 0x8040bfff, 1);
    /* That reaches parts at any depth, but is not inherited. */
    const char *nested =
        WHITE "local g = group{ parent = group{ isolate = false, opacity = %g }, opacity = %g }" PAIR("g");
    assert_pixel(still(scratch_format(nested, 0.5, 1.0)), 9, 9, 0x8040bfff, 1);
    assert_pixel(still(scratch_format(nested, 1.0, 0.5)), 9, 9, 0x8080ffff, 1);
    assert_pixel(still(STAGE("transparent") "local g = group{ opacity = 0.5 }" PAIR("g")), 9, 9, 0x0000ff80, 1);
}

TEST(letters_that_overlap_fade_as_one) {
    const char *keys = "text = 'WMWM', size = 30, letter_spacing = -0.6, opacity = 0.5";
    assert_in_range(brightest(still(scratch_format(BLACK "text{ %s, x = 32, y = 16 }", keys))), 127, 128);
    assert_in_range(brightest(still(scratch_format(BLACK "pan{ %s }", keys))), 127, 128);
    assert_in_range(brightest(still(scratch_format(BLACK "text{ %s, x = 32, y = 16, isolate = false }", keys))), 190,
                    255);
}

TEST(a_stroke_fades_and_blends_with_its_fill) {
    const char *lua = WHITE "rect{ " LEFT ", color = 'red', stroke = { 8, 'blue' }, %s }";
    assert_pixel(still(scratch_format(lua, "opacity = 0.5")), 30, 16, 0x8080ffff, 1);
    assert_pixel(still(scratch_format(lua, "blend = 'multiply'")), 30, 16, 0x0000ffff, 1);
}

TEST(an_instance_an_inset_and_a_ghost_each_fade_as_one_picture) {
    write_text("pair.lua", BLACK PAIR("nil"));
    assert_pixel(still(WHITE "instance{ 'pair.lua', x = 32, y = 16, opacity = 0.5 }"), 9, 9, 0x8080ffff, 1);
    assert_pixel(
        still(WHITE "local g = group{ name = 'g' }" PAIR("g") " camera.hide = 'g' inset{ " ALL ", opacity = 0.5 }"), 9,
        9, 0x8080ffff, 1);
    assert_pixel(
        scene_picture(WHITE "local g = group{ x = keys{ {0, 0}, {1, 1000} }, trail = { 1, 1, 1 } }" PAIR("g"), "1"), 9,
        9, 0x8080ffff, 1);
}

TEST(particles_fade_one_by_one_unless_a_group_holds_them) {
    write_png("box.png", make_picture(4, 4, 0xffffffff));
    const char *lua = BLACK "emitter{ image = 'box.png', x = 32, y = 16, burst = 2, speed = 0, size = 20, %s }";
    assert_pixel(scene_picture(scratch_format(lua, "opacity = 0.5"), "0.1"), 32, 16, 0xbfbfbfff, 1);
    assert_pixel(scene_picture(scratch_format(lua, "parent = group{ opacity = 0.5 }"), "0.1"), 32, 16, 0x808080ff, 1);
}

TEST(light_and_multiplied_children_do_not_pop_as_a_fade_begins) {
    const char *lua = STAGE("#808080") "local g = group{ opacity = %g }"
                                       "rect{ " ALL ", color = '#400000', blend = 'add', parent = g }"
                                       "rect{ " ALL ", color = '#ff80ff', blend = 'multiply', parent = g }";
    assert_pixel(still(scratch_format(lua, 0.999)), 9, 9, 0xc04080ff, 1);
    assert_pixel(still(scratch_format(lua, 0.5)), 9, 9, 0xa06080ff, 1);
}

TEST(a_groups_blend_is_for_its_children_as_one_picture) {
    const char *lua = STAGE("#404040") "local g = group{ blend = '%s' }" PAIR("g");
    assert_pixel(still(scratch_format(lua, "multiply")), 9, 9, 0x000040ff, 1);
    assert_pixel(still(scratch_format(lua, "difference")), 9, 9, 0x4040bfff, 1);
    assert_pixel(still(scratch_format(lua, "color-dodge")), 9, 9, 0x4040ffff, 1);
    assert_pixel(still(STAGE("#404040") "rect{ " ALL ", color = '#808080', blend = 'color_dodge' }"), 9, 9, 0x818181ff,
                 1);
}

#define MASKED(mask, link) BLACK "local m = " mask " local e = rect{ " ALL ", color = 'red', mask = " link " } "

TEST(a_mask_shows_its_user_by_alpha_or_brightness) {
    assert_halves(MASKED("rect{ " LEFT ", color = 'blue' }", "m"), "0", 0xff0000ff, 0xff);
    assert_halves(MASKED("rect{ " LEFT ", opacity = 0.5 }", "m"), "0", 0x800000ff, 0xff);
    assert_halves(MASKED("rect{ " LEFT " }", "{ m, true }"), "0", 0xff, 0xff0000ff);
    assert_halves(MASKED("rect{ " LEFT ", color = '#404040' }", "{ m, mode = 'luma' }"), "0", 0x400000ff, 0xff);
    assert_halves(MASKED("rect{ " LEFT ", color = 'blue' }", "{ m, true, keep = true }"), "0", 0x0000ffff, 0xff0000ff);
    assert_halves(MASKED("rect{ " LEFT ", blend = 'add' }", "m"), "0", 0xff0000ff, 0xff);
}

TEST(a_mask_takes_only_its_place_from_its_parents) {
    assert_halves(MASKED("rect{ " LEFT ", parent = group{ x = 32, opacity = 0.1 } }", "m"), "0", 0xff, 0xff0000ff);
    assert_halves(MASKED("rect{ " LEFT ", pin = 'top_left' }", "m") "camera.x = 100", "0", 0xff0000ff, 0xff);
    const char *slow =
        MASKED("rect{ " LEFT ", parent = group{ time_scale = 0.5, x = keys{ {0, 0}, {1, 32}, {2, 900} } } }", "m");
    assert_halves(slow, "2", 0xff, 0xff0000ff);
    assert_halves(BLACK "local e = rect{ " ALL ", color = 'red' } e.mask = rect{ parent = e, x = 16, width = 32 }", "0",
                  0xff, 0xff0000ff);
}

TEST(masks_nest_and_are_shared) {
    picture seen = still(
        MASKED("rect{ " LEFT ", mask = rect{ " TOP " } }", "m") "rect{ " ALL ", color = 'blue', mask = { m, true } }");
    assert_pixel(seen, 16, 8, 0xff0000ff, 0);
    assert_pixel(seen, 16, 24, 0x0000ffff, 0);
    assert_pixel(seen, 48, 8, 0x0000ffff, 0);
}

TEST(a_kept_parent_masks_its_children) {
    assert_halves(BLACK "local logo = rect{ " LEFT " } for _ = 1, 30 do rect{ parent = logo, width = 400, "
                        "color = 'red', mask = { logo, keep = true } } end",
                  "0", 0xff0000ff, 0xff);
}

TEST(a_mask_that_is_hidden_or_gone_is_empty_and_one_that_is_released_shows) {
    const char *lua = MASKED("rect{ " LEFT " }", "m") "after(1, function() %s end)";
    for (const char *const *time = (const char *const[]){"1.5", "9", NULL}; *time; time++) {
        assert_halves(scratch_format(lua, "m:destroy() e.blur = 0"), *time, 0xff, 0xff);
        assert_halves(scratch_format(lua, "m.visible = false e.mask.invert = true"), *time, 0xff0000ff, 0xff0000ff);
        assert_halves(scratch_format(lua, "e:destroy()"), *time, 0xff, 0xff);
        assert_halves(scratch_format(lua, "e.mask = nil e.z = -1"), *time, 0xffffffff, 0xff0000ff);
    }
}

TEST(a_ghost_has_the_mask_of_its_time) {
    const char *lua =
        MASKED("rect{ " LEFT " }",
               "m") "e.trail = { 1, 3, 1 } "
                    "local t = 0 every(0.01, function() t = t + 0.01 m.x = (t < 3 and 16 or 48) + t / 1000 end)";
    assert_halves(lua, "5.5", 0x800000ff, 0xff0000ff);
}

TEST(a_spent_emitter_that_is_a_mask_can_emit_again) {
    write_png("box.png", make_picture(4, 4, 0xffffffff));
    assert_halves(BLACK "local e = rect{ " ALL ", color = 'red' } after(0.1, function() e.mask = emitter{ image = "
                        "'box.png', x = 16, y = 16, burst = 1, speed = 0, size = 20, blend = 'add' } end) "
                        "every(0.5, function() collectgarbage() end) after(20, function() e.mask.node:emit(1) end)",
                  "20.1", 0xff0000ff, 0xff);
}

TEST(cycles_and_multiplying_masks_are_refused) {
    const char *const cases[][2] = {
        {"local a = rect{} a.mask = a", "mask is the node itself"},
        {"local a = rect{} local b = rect{ mask = a } a.mask = b", "mask would make a cycle"},
        {"local a = rect{} local b = rect{ displace = a } a.mask = { b, keep = true }", "mask would make a cycle"},
        {"local g = group{} rect{ parent = g, mask = g }", "keep = true"},
        {"local g = group{} local a = rect{ mask = g } rect{ parent = g, mask = a }", "cycle"},
        {"local g, h = group{}, group{} rect{ parent = h, mask = g } h.parent = g", "parent would make a cycle"},
        {"rect{ mask = camera }", "mask must be a node"},
        {"local m = rect{} for _ = 1, 40 do m = rect{ mask = m } end", "deeper than the limit of 16"},
        {"local m = rect{} for _ = 1, 12 do local g = group{} for _ = 1, 9 do rect{ parent = g, mask = m } end m = g "
         "end",
         "put the nodes in a group"},
    };
    check_refusals(cases, COUNT(cases));
}

#define CLIPPED(shape) BLACK "local c = " shape " rect{ parent = c, width = 400, height = 400, color = 'red' } "

TEST(a_clip_cuts_children_to_the_shape_whatever_its_colour) {
    assert_halves(CLIPPED("rect{ " LEFT ", color = 'transparent', clip = true }"), "0", 0xff0000ff, 0xff);
    picture between = still(CLIPPED("rect{ x = 16, y = 16, width = 21, color = 'transparent', clip = true }"));
    assert_pixel(between, 26, 16, 0x800000ff, 1);
    picture round = still(CLIPPED("circle{ x = 16, y = 16, radius = 14, color = 'transparent', clip = true }"));
    assert_pixel(round, 16, 4, 0xff0000ff, 0);
    assert_pixel(round, 4, 4, 0xff, 0);
    picture soft = still(CLIPPED("rect{ " LEFT ", feather = 10, color = 'transparent', clip = true }"));
    assert_pixel(soft, 34, 16, 0x400000ff, 2);
    write_text("wide.lua", "scene{ size = {32, 32} } rect{ " ALL ", color = 'red' }");
    assert_halves(BLACK "instance{ 'wide.lua', x = 16, y = 16, clip = true }", "0", 0xff0000ff, 0xff);
}

TEST(a_clip_holds_against_wobbles_and_filters_inside_it) {
    const char *lua =
        BLACK "rect{ parent = rect{ " LEFT ", clip = true }, width = 400, height = 400, color = 'red', %s }";
    for (const char *const *key = (const char *const[]){"wobble = 9", "blur = 4", NULL}; *key; key++) {
        picture seen = still(scratch_format(lua, *key));
        assert_pixel(seen, 31, 16, 0xff0000ff, 1);
        assert_pixel(seen, 32, 16, 0xff, 0);
    }
}

TEST(an_instances_tint_and_wobble_leave_its_masks_working) {
    write_text("cut.lua", MASKED("rect{ " LEFT " }", "{ m, mode = 'luma' }"));
    assert_halves(BLACK "instance{ 'cut.lua', x = 32, y = 16, color = '#800000', wobble = 2 }", "0", 0x800000ff, 0xff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_group_fades_as_one_picture_unless_it_is_not_isolated),
        scratch_test(letters_that_overlap_fade_as_one),
        scratch_test(a_stroke_fades_and_blends_with_its_fill),
        scratch_test(an_instance_an_inset_and_a_ghost_each_fade_as_one_picture),
        scratch_test(particles_fade_one_by_one_unless_a_group_holds_them),
        scratch_test(light_and_multiplied_children_do_not_pop_as_a_fade_begins),
        scratch_test(a_groups_blend_is_for_its_children_as_one_picture),
        scratch_test(a_mask_shows_its_user_by_alpha_or_brightness),
        scratch_test(a_mask_takes_only_its_place_from_its_parents),
        scratch_test(masks_nest_and_are_shared),
        scratch_test(a_kept_parent_masks_its_children),
        scratch_test(a_mask_that_is_hidden_or_gone_is_empty_and_one_that_is_released_shows),
        scratch_test(a_ghost_has_the_mask_of_its_time),
        scratch_test(a_spent_emitter_that_is_a_mask_can_emit_again),
        scratch_test(cycles_and_multiplying_masks_are_refused),
        scratch_test(a_clip_cuts_children_to_the_shape_whatever_its_colour),
        scratch_test(a_clip_holds_against_wobbles_and_filters_inside_it),
        scratch_test(an_instances_tint_and_wobble_leave_its_masks_working),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

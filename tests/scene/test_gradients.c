/* gradient{} and pattern{} in scenes. Expected colours are worked out at the centres of pixels. */
#include "scene/scenes.h"

#define STAGE                                                                                                          \
    "scene{ size = {100, 50} } local function box(color) return rect{ x = 50, y = 25, height = 50, color = color } "   \
    "end "

static picture box_at(const char *color, const char *time) {
    return scene_picture(scratch_format(STAGE "box(%s)", color), time);
}

static uint32_t grey(double level) {
    return (uint32_t)lround(255 * fmin(fmax(level, 0), 1)) * 0x01010100U | 0xff;
}

TEST(a_linear_gradient_reaches_the_corners_at_any_angle) {
    for (int angle = 0; angle < 360; angle += 30) {
        picture image = box_at(scratch_format("gradient{ 'black', 'white', angle = %d }", angle), "0");
        double dx = cos(angle * BRIO_PI / 180), dy = sin(angle * BRIO_PI / 180), span = fabs(100 * dx) + fabs(50 * dy);
        for (int x = 0; x < 100; x += 11) {
            for (int y = 0; y < 50; y += 7)
                assert_pixel(image, x, y, grey(0.5 + ((x - 49.5) * dx + (y - 24.5) * dy) / span), 1);
        }
    }
}

TEST(geometry_is_in_units_or_in_fractions_of_the_box) {
    assert_pixel(box_at("gradient{ 'black', 'white', from = {0, 0}, to = {20, 0} }", "0"), 54, 9, grey(4.5 / 20), 1);
    assert_pixel(box_at("gradient{ 'black', 'white', from = {0.5, 0}, to = {0.7, 0}, relative = true, extend = "
                        "'reflect' }",
                        "0"),
                 74, 9, grey(15.5 / 20), 1);
    assert_pixel(box_at("gradient{ 'black', 'white', type = 'radial' }", "0"), 70, 35, grey(hypot(0.41, 0.42)), 1);
    assert_pixel(box_at("gradient{ 'black', 'white', type = 'radial', center = {-20, 0}, radius = 60 }", "0"), 70, 35,
                 grey(hypot(40.5, 10.5) / 60), 1);
    assert_pixel(box_at("gradient{ 'black', 'white', type = 'conic', angle = -90 }", "0"), 60, 35, grey(0.375), 1);
}

TEST(members_can_be_signals) {
    const char *moving = "gradient{ {0, 'black'}, {keys{ {0, 0}, {1, 2} }, keys{ {0, 'black'}, {1, 'white'} }} }";
    assert_pixel(box_at(moving, "0.25"), 24, 9, grey(0.25 * 0.49), 1);
    assert_pixel(box_at(moving, "1"), 99, 9, grey(0.995 / 2), 1);
    assert_pixel(box_at("gradient{ 'black', 'white', angle = function(t) return 90 * t end }", "1"), 9, 9, grey(0.19),
                 1);
}

TEST(between_any_two_paints_each_pixel_goes_from_its_colour_to_its_colour) {
    picture tile = make_picture(2, 2, 0x2060a0ff);
    set_pixel(tile, 0, 0, 0xffffffff);
    write_png("tile.png", tile);
    const char *const paints[] = {
        "'teal'", "gradient{ 'red', 'blue' }",
        "gradient{ {0, 'gold'}, {0.5, 'navy', 'in_quad'}, {0.5, 'white'}, {1, 'transparent'} }",
        "gradient{ 'white', 'green', 'black', type = 'radial' }", "pattern{ 'tile.png' }"};
    for (size_t i = 0; i < COUNT(paints); i++) {
        for (size_t j = i + 1; j < COUNT(paints); j++) {
            picture from = box_at(paints[i], "0"), to = box_at(paints[j], "0");
            picture mixed = box_at(scratch_format("keys{ {0, %s}, {1, %s} }", paints[i], paints[j]), "0.25");
            for (size_t n = 0; n < picture_size(mixed); n++)
                assert_near(mixed.pixels[n], 0.75 * from.pixels[n] + 0.25 * to.pixels[n], 2);
        }
    }
}

TEST(a_timeline_goes_through_gradients_and_colours) {
    const char *lua =
        STAGE "local e = box 'black' timeline{ { e, { color = gradient{ 'black', 'white' } }, duration = 1, "
              "ease = 'linear' }, { e, { color = 'white' }, duration = 1, ease = 'linear' }, loops = 2 }";
    assert_pixel(scene_picture(lua, "0.5"), 49, 9, grey(0.495 / 2), 1);
    assert_pixel(scene_picture(lua, "3.5"), 49, 9, grey(1.495 / 2), 1);
}

TEST(a_background_spans_the_view_and_an_instance_takes_a_gradient) {
    assert_pixel(scene_picture("scene{ size = {100, 50}, background = gradient{ 'black', 'white', angle = 90 } }", "0"),
                 3, 39, grey(0.79), 1);
    write_text("inner.lua", STAGE "box(params.paint)");
    assert_pixel(
        scene_picture(
            STAGE "instance{ 'inner.lua', x = 50, y = 25, params = { paint = gradient{ 'black', 'white' } } }", "0"),
        79, 9, grey(0.795), 1);
}

static picture text_with(const char *fill, const char *outline, const char *rest) {
    return scene_picture(scratch_format(STAGE
                                        "scene.background = 'navy' text{ 'HHH', x = 50, y = 25, color = %s, outline "
                                        "= { 3, %s }, shadow = { 3, 3, 'lime' }, %s }",
                                        fill, outline, rest),
                         "0");
}

TEST(a_text_in_gradients_of_one_colour_looks_as_in_those_colours) {
    const char *const cases[][3] = {{"'red'", "'white'", ""},
                                    {"'#f008'", "'#fff8'", ""},
                                    {"'transparent'", "'white'", ""},
                                    {"'red'", "'white'", "opacity = 0.5"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        picture plain = text_with(cases[i][0], cases[i][1], cases[i][2]);
        picture painted = text_with(scratch_format("gradient{ %s }", cases[i][0]),
                                    scratch_format("gradient{ %s }", cases[i][1]), cases[i][2]);
        for (size_t n = 0; n < picture_size(plain); n++) assert_near(painted.pixels[n], plain.pixels[n], 2);
    }
}

TEST(a_gradient_runs_across_a_whole_text) {
    picture cover = scene_picture(STAGE "text{ 'HHH', x = 50, y = 25 }", "0");
    picture image = scene_picture(STAGE "local e = text{ 'HHH', x = 50, y = 25, color = gradient{ 'black', 'white' } } "
                                        "print(e.width)",
                                  "0");
    double width = strtod(scene_log(), NULL);
    for (int x = 0; x < 100; x++)
        assert_pixel(image, x, 20, grey((0.5 + (x - 49.5) / width) * (get_pixel(cover, x, 20) >> 24) / 255), 2);
}

TEST(a_new_gradient_on_every_tick_needs_little_memory) {
    brio_scene_desc desc =
        scene_desc(STAGE "local stops = {} for i = 1, 100 do stops[i] = rgb(i / 100, 0, 0) end local e = box 'red' "
                         "e:add_script{ update = function() stops.angle = now() e.color = gradient(stops) end }");
    desc.script_memory = 2;
    assert_ok(brio_scene_advance(load_scene(desc), 8, &last_error));
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"rect{ color = 'linear-gradient(red, blue)' }", "gradient{"},
        {"emitter{ color = gradient{ 'red', 'blue' } }", "write over{}"},
        {"text{ 'a', shadow = { 1, 1, gradient{ 'red', 'blue' } } }", "shadow.color takes a plain colour"},
        {"text{ 'a', shadow = { 1, 1, keys{ {0, 'red'}, {1, gradient{ 'red' }} } } }", "key 2: shadow.color takes"},
        {"\ngradient{ 'red', 'blu' }", "a.lua:2: gradient: stop 2"},
        {"gradient{}", "at least one colour"},
        {"gradient{ {1, 'red'}, {0, 'blue'} }", "stop 2: its position"},
        {"gradient{ 'red', {1, 'blue'} }", "either all"},
        {"gradient{ 'red', 4 }", "stop 2 is a number"},
        {"gradient{ 'red', type = 'radail' }", "did you mean \"radial\""},
        {"gradient{ 'red', radius = 4 }", "needs type"},
        {"gradient{ 'red', angle = 0 / 0 }", "finite"},
        {"\nrect{ color = gradient{ 'red', angle = function() return 'a' end } }", "a.lua:2: at 0 s, gradient: angle"},
        {"keys{ {0, gradient{ 'red', angle = math.sin }} }", "members that move"},
        {"tween(rect{}, { color = gradient{ 'red', angle = math.sin } })", "members that move"},
        {"pattern{}", "needs one image"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_linear_gradient_reaches_the_corners_at_any_angle),
        scratch_test(geometry_is_in_units_or_in_fractions_of_the_box),
        scratch_test(members_can_be_signals),
        scratch_test(between_any_two_paints_each_pixel_goes_from_its_colour_to_its_colour),
        scratch_test(a_timeline_goes_through_gradients_and_colours),
        scratch_test(a_background_spans_the_view_and_an_instance_takes_a_gradient),
        scratch_test(a_text_in_gradients_of_one_colour_looks_as_in_those_colours),
        scratch_test(a_gradient_runs_across_a_whole_text),
        scratch_test(a_new_gradient_on_every_tick_needs_little_memory),
        scratch_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

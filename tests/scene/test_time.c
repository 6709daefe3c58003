/* Time as scenes meet it: functions that read variables, and cuts under the shutter. */
#include "scene/scenes.h"

static void check_same(const char *first, const char *first_time, const char *second, const char *second_time) {
    picture a = scene_picture(first, first_time), b = scene_picture(second, second_time);
    if (memcmp(a.pixels, b.pixels, picture_size(a)) != 0) fail_msg("at %s this differs:\n%s", first_time, first);
}

static void check_sharp(const char *lua, const char *time) {
    const char *head = "scene{ size = {64, 32} }\n"
                       "local function on_tick(f) scene.scripts = { { update = f } } end\n"
                       "local function due() return now() > 0.9999 end\n";
    check_same(scratch_format("%sscene.shutter = 180\n%s", head, lua), time, scratch_format("%s%s", head, lua), time);
}

TEST(what_switches_on_a_frames_time_is_sharp_in_that_frame) {
    static const char *const scenes[] = {
        "rect{ color = keys{ {1, 'red'}, {1, 'blue'} } }",
        "rect{ color = function(t) return t < 1 and 'red' or 'blue' end }",
        "rect{ x = keys{ {0, -90}, {1, 0}, {1, -20} } }",
        "rect{ visible = keys{ {0, true}, {1, false} } }",
        "text{ keys{ {0, 'old'}, {1, 'new'} }, x = 32, y = 16 }",
        "text{ function(t) return ('%d'):format(t * 1000 // 1) end, x = 32, y = 16, size = 16 }",
        "scene.background = keys{ {1, 'red'}, {1, 'blue'} }",
        "rect{} camera.x = keys{ {1, 0}, {1, 20} }",
        "tween(rect{}, { color = 'blue' }, { delay = 1, duration = 0 })",
        "local e = rect{} after(1, function() e.color = 'blue' end)",
        "local e = rect{} on_tick(function() e.color = due() and 'blue' or 'red' end)",
        "local e = rect{} on_tick(function() if due() then e.opacity = 0.5 end end)",
        "local e = text{ '', x = 32, y = 16 } on_tick(function() e.text = ('%d'):format(now() * 120 // 1) end)",
        "local c = 'red' rect{ color = function() return c end } after(1, function() c = 'blue' end)",
        "local n = 0 text{ function() return n .. '' end, x = 32, y = 16 } on_tick(function() n = n + 1 end)",
        "local e = rect{} on_tick(function() if due() then e:teleport(-20, 0) end end)",
        "local e = rect{ x = -400 } on_tick(function() if due() then e.x = 0 end end)",
        "after(1, function() circle{ parent = rect{}, radius = 9, color = 'red' } end)",
        "local e = rect{} after(1, function() e:destroy() end)",
        "local g, e = group{ x = 9 }, rect{} after(1, function() e.parent = g; e.y = -30 end)",
        "rect{} emitter{ x = 9, y = 9, burst = { {0.5, 2}, {1, 3} }, color = 'red', alpha = 0.3 }",
        "local e = emitter{ x = 9, y = 9 } after(1, function() e:emit(2) end)",
        "after(1, function() emitter{ x = 9, y = 9, burst = 5, speed = 900 } end)",
        "sprite{ 'strip.png', grid = {4, 1}, fps = 5, scale = 30 }",
        "sprite{ 'strip.png', grid = {4, 1}, passes = keys{ {0, 0}, {4, 1} }, scale = 30 }",
        "local e = sprite{ 'strip.png', grid = 4, fps = 2.5, scale = 30 } after(1, function() e.animation = '2-4' end)",
    };
    picture strip = make_picture(4, 1, 0x000000ff);
    for (int x = 0; x < 4; x++) set_pixel(strip, x, 0, 0x300000ffU + 0x40000000U * (uint32_t)x);
    write_png("strip.png", strip);
    for (size_t i = 0; i < COUNT(scenes); i++) check_sharp(scenes[i], "1");
}

TEST(a_cut_is_sharp_at_time_0_and_at_the_seam) {
    check_sharp("local e = rect{} after(0, function() e.color = 'blue'; circle{ radius = 9 } end)", "0");
    check_sharp("rect{ color = keys{ {0, 'red'}, {0, 'blue'} } }", "0");
    const char *looped =
        "scene.loop = 2 rect{ color = keys{ {1, 'red'}, {1, 'blue'} }, x = function(t) return 5 * t end }";
    check_sharp("scene.loop = 2 emitter{ x = 9, y = 9, burst = 3, speed = 900, life = 0.5 }", "2");
    check_sharp(looped, "0");
    check_sharp(looped, "4");
}

TEST(a_shutter_that_spans_frames_blends_a_cut_in_evenly) {
    const char *lua = "scene.shutter = 720 rect{ color = keys{ {1, 'black'}, {1, 'white'} } }";
    assert_pixel(scene_picture(lua, "1"), 9, 9, 0x000000ff, 0);
    assert_pixel(scene_picture(lua, "1.0333333"), 9, 9, 0x808080ff, 1);
}

TEST(a_node_whose_colour_is_cut_is_still_blurred_by_its_motion) {
    check_same(
        "scene.shutter = 180 rect{ x = function(t) return 300 * t end, color = keys{ {1, 'red'}, {1, 'blue'} } }", "1",
        "scene.shutter = 180 rect{ x = function(t) return 300 * t end, color = 'blue' }", "1");
}

TEST(a_function_of_variables_data_and_tags_gives_one_sum_however_time_is_cut) {
    const char *lua =
        "local wind, e = 0, group{}\n"
        "local p = pan{ text = 'a', speed_x = function() return wind + (e.data.more or 0) + #tagged('t') end }\n"
        "e.scripts = { { update = function() wind = wind + 1 end } }\n"
        "after(1, function() e.data.more = 120; group{ tags = 't' } end)\n"
        "after(2, function() print(('%.3f'):format(p.scroll_x)) end)";
    /* 1 + ... + 239 and 239 again, before the last tick's script, and 121 for 121 ticks; all over 120 */
    static const char *const cuts[] = {"2", "0.5,1,1.5,2", "0.013,1.99,0.4,2"};
    for (size_t i = 0; i < COUNT(cuts); i++) assert_string_equal(printed_until(lua, cuts[i]), "363.000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(what_switches_on_a_frames_time_is_sharp_in_that_frame),
        scratch_test(a_cut_is_sharp_at_time_0_and_at_the_seam),
        scratch_test(a_shutter_that_spans_frames_blends_a_cut_in_evenly),
        scratch_test(a_node_whose_colour_is_cut_is_still_blurred_by_its_motion),
        scratch_test(a_function_of_variables_data_and_tags_gives_one_sum_however_time_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

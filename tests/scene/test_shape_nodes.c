/* Shapes, strokes and rounded rects in Lua: their keys, their bodies, and what a slip with them says. */
#include "scene/scenes.h"

#include <string.h>

#define NEAR "local function near(a, b, by) return math.abs(a - b) <= by or a end\n"

TEST(a_strokes_members_may_be_positional_and_read_back) {
    assert_prints("local e = rect{ stroke = { 3, 'red', 'round', dash = { 4, 2, 1 } } }\n"
                  "print(e.stroke.width, e.stroke.color.r, e.stroke.cap, e.stroke.join, e.stroke.miter_limit)\n"
                  "local copy = circle{ stroke = e.stroke }\n"
                  "print(#copy.stroke.dash, copy.stroke.dash[4], e.color.a, rect{}.color.a)\n"
                  "print(circle{ stroke = { color = 'red' } }.stroke.width)",
                  "3\t1.0\tround\tmiter\t4\n6\t4\t0.0\t1.0\n1\n");
}

TEST(trims_and_radii_can_be_tweened) {
    assert_string_equal(
        printed_until("local e = rect{ stroke = 2, trim = { 0, 0 }, radius = 10 }\n"
                      "tween(e, { trim = { 0, 1 }, radius = { 30, 10, 10, 10 } }, { duration = 2, ease = 'linear' })\n"
                      "local f = rect{}\n"
                      "tween(f, { radius = '+=8' }, { duration = 2, ease = 'linear' })\n"
                      "after(1, function() print(e.trim.to, e.radius[1], e.radius[2], f.radius) end)",
                      "1"),
        "0.5\t20\t10\t4\n");
}

TEST(a_function_may_read_its_own_shapes_length) {
    assert_prints("local e = shape{ { {0, 0}, {30, 40} }, stroke = 1 }\n"
                  "e.stroke.dash_offset = function() return e.length end\n"
                  "print(e.stroke.dash_offset, e:contains(15, 20), e:contains(15, 22))",
                  "50\ttrue\tfalse\n");
}

TEST(a_ball_comes_to_rest_in_a_drawn_valley) {
    /* Between two slopes of 45 degrees, its centre is sqrt(2) times its distance from them above the corner. */
    static const char *const valleys[] = {"'M0 0 L100 100 L200 0 V150 H0 Z'", "'M0 0 L100 100 L200 0', stroke = 8",
                                          "{ {0, 0}, {100, 100}, {200, 0} }"};
    for (int i = 0; i < 3; i++) {
        char lua[512];
        (void)snprintf(lua, sizeof lua,
                       NEAR
                       "shape{ %s, body = { type = 'static' } }\n"
                       "local ball = circle{ x = 90, radius = 10, body = { drag = 3 } }\n"
                       "after(3, function() print(near(ball.x, 100, 0.3), near(ball.y, 100 - %d * 2 ^ 0.5, 0.6)) end)",
                       valleys[i], i == 1 ? 14 : 10);
        assert_string_equal(printed_until(lua, "3"), "true\ttrue\n");
    }
}

TEST(a_box_slides_over_the_joints_between_pieces_as_one_contact) {
    assert_string_equal(
        printed_until(NEAR "shape{ 'M0 0 H600 V40 L500 20 L400 40 L300 20 L200 40 L100 20 L0 40 Z',"
                           " body = { type = 'static' } }\n"
                           "local hits, parts = 0, 0\n"
                           "local box = rect{ x = 50, y = -10, width = 20, height = 20, body = { friction = 0,"
                           " velocity = {200, 0}, on_collide = function() hits = hits + 1 end,"
                           " on_separate = function() parts = parts + 1 end } }\n"
                           "after(2, function() print(near(box.x, 450, 2), near(box.y, -10, 0.3), hits, parts) end)",
                      "2"),
        "true\ttrue\t1\t0\n");
}

TEST(small_fast_bodies_stay_above_a_finely_cut_ground) {
    assert_string_equal(
        printed_until("local points = { {0, 0}, {600, 0} }\n"
                      "for x = 600, 0, -2 do points[#points + 1] = { x, 100 + x % 4 } end\n"
                      "shape{ points, closed = true, body = { type = 'static' } }\n"
                      "local all, tilted = {}, 0\n"
                      "local function hit(_, _, at) if at.normal_y > -0.999 then tilted = tilted + 1 end end\n"
                      "for i = 1, 20 do\n"
                      "  all[i] = (i % 2 == 0 and circle or rect){ x = 28.3 * i, y = -20 - i, scale = 0.08,\n"
                      "    body = { velocity = {0, 1500}, on_collide = hit } }\n"
                      "end\n"
                      "after(1, function()\n"
                      "  local astray = 0\n"
                      "  for _, e in ipairs(all) do if math.abs(e.y + 4) > 0.3 then astray = astray + 1 end end\n"
                      "  print(astray, tilted)\n"
                      "end)",
                      "1"),
        "0\t0\n");
}

TEST(particles_on_a_node_that_a_script_moves_do_not_depend_on_how_time_is_cut) {
    const char *lua =
        "local e = shape{ keys{ {0, 'M0 0 H50 V50 Z'}, {3, 'M0 0 H9 V90 H0 Z'} }, stroke = 1,\n"
        "  scripts = { { update = function(e, dt) e.x = e.x + 50 * dt; e.trim.to = 1 - e.x / 400 end } } }\n"
        "emitter{ area = { node = e, outward = true }, rate = 7, speed = 9, life = 4 }\n"
        "after(4, function() e:destroy() end)";
    const char *at_once = state_at(lua, "6"), *in_steps = state_at(lua, "0.5,1,2.25,4,5,6");
    assert_true(strlen(at_once) > 500);
    assert_string_equal(in_steps + strlen(in_steps) - 500, at_once + strlen(at_once) - 500);
}

TEST(a_concave_body_weighs_its_area_and_follows_its_outline) {
    assert_string_equal(
        printed_until(NEAR
                      "physics{ gravity = 0 }\n"
                      "local e = shape{ 'M0 0 H30 V10 H10 V30 H0 Z', body = { density = 2 } }\n"
                      "local f = rect{ x = 300, radius = keys{ {0.1, 0}, {0.2, 50} }, body = { density = 1 } }\n"
                      "after(0.5, function() print(near(e.body.mass, 1000, 1e-6), near(f.body.mass, 7854, 15)) end)",
                      "0.5"),
        "true\ttrue\n");
}

TEST(a_ground_that_morphs_lifts_a_ball_and_drops_it_when_destroyed) {
    assert_string_equal(
        printed_until(NEAR "local ground = shape{ keys{ {0.5, 'M-90 0 H-9 V9 H-20 V30 H90 V0 H-9 V50 H-90 Z'},"
                           " {1, 'M-90 -20 H90 V50 H-90 Z'} }, stroke = { keys{ {0, 0}, {0.3, 4}, {0.5, 0} } },"
                           " color = 'red', body = { type = 'kinematic' } }\n"
                           "local touching = 0\n"
                           "local ball = circle{ y = -10, radius = 10, body = { drag = 5,"
                           " on_collide = function() touching = touching + 1 end,"
                           " on_separate = function() touching = touching - 1 end } }\n"
                           "after(1.5, function() print(near(ball.y, -30, 0.3), touching) ground:destroy() end)\n"
                           "after(2, function() print(ball.y > 0, touching) end)",
                      "2"),
        "true\t1\ntrue\t0\n");
}

TEST(slips_with_shapes_are_named) {
    static const char *const warnings[][2] = {{"circle{ trim = { 0, 0.5 } }", "trim has no effect without a stroke"},
                                              {"shape{ 'M0 0 L90 30' }", "a line needs a stroke"},
                                              {"shape{ color = 'red' }", "it has no outline"},
                                              {"rect{ stroke = { cap = 'round' } }", "without stroke.width"},
                                              {"rect{ stroke = { 2, dash_offset = 3 } }", "without dashes"}};
    for (size_t i = 0; i < sizeof warnings / sizeof *warnings; i++) {
        assert_ok(play_scene(scene_desc(warnings[i][0])));
        assert_non_null(strstr(scene_log(), warnings[i][1]));
    }
    assert_ok(play_scene(scene_desc("shape{ outline = 'M0 0 H9 V9' } shape{ 'M0 0 H9', stroke = 1, trim = 0.5 }")));
    assert_string_equal(scene_log(), "");
    static const char *const refusals[][2] = {{"rect{ stroke = { 2, colour = 'red' } }", "stroke.color"},
                                              {"rect{ stroke = { 2, dash = { 4, -1 } } }", "stroke.dash is -1"},
                                              {"rect{ radius = { 1, 2, 3, 4, 5 } }", "one number or four"},
                                              {"rect{ radius = -1 }", "radius is -1"},
                                              {"circle{ fill = 'red' }", "its fill is its color"},
                                              {"rect{ skew_x = 90 }", "skew_x is 90"},
                                              {"emitter{ rate = 9, area = 'inside' }", "needs an outline or a node"}};
    check_refusals(refusals, sizeof refusals / sizeof *refusals);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_strokes_members_may_be_positional_and_read_back),
        scratch_test(trims_and_radii_can_be_tweened),
        scratch_test(a_function_may_read_its_own_shapes_length),
        scratch_test(a_ball_comes_to_rest_in_a_drawn_valley),
        scratch_test(a_box_slides_over_the_joints_between_pieces_as_one_contact),
        scratch_test(small_fast_bodies_stay_above_a_finely_cut_ground),
        scratch_test(particles_on_a_node_that_a_script_moves_do_not_depend_on_how_time_is_cut),
        scratch_test(a_concave_body_weighs_its_area_and_follows_its_outline),
        scratch_test(a_ground_that_morphs_lifts_a_ball_and_drops_it_when_destroyed),
        scratch_test(slips_with_shapes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A C program that sets, calls and presses, and then goes back. */
#include "scene/scenes.h"

#include <brio/gradient.h>
#include <brio/outline.h>
#include <brio/replay.h>

static const char game[] = "local hero = rect{ name = 'hero', width = 4, height = 4 }\n"
                           "local score = 0\n"
                           "function add(points) score = score + points print('add', points) return score end\n"
                           "function total() return score end\n"
                           "hero.scripts = { update = function(e, dt)\n"
                           "  if input.held 'right' then e.x = e.x + 100 * dt end end }";

static double call_with(brio_scene *scene, const char *name, double number) {
    brio_value result;
    assert_ok(brio_scene_call(scene, name, &(brio_value)BRIO_NUMBER(number), 1, &result, 1, &last_error));
    assert_int_equal(result.type, BRIO_TYPE_NUMBER);
    return result.as.number;
}

static void go_to(brio_scene *scene, double time) {
    assert_ok(brio_scene_advance(scene, time, &last_error));
}

static double hero_at(brio_scene *scene, double time, const char *name) {
    brio_value value;
    go_to(scene, time);
    assert_ok(brio_scene_get(scene, brio_scene_find(scene, "hero"), name, &value, &last_error));
    return value.as.number;
}

static void set_y(brio_scene *scene, double y) {
    assert_ok(brio_scene_set(scene, brio_scene_find(scene, "hero"), BRIO_SETTINGS({"y", BRIO_NUMBER(y)}), &last_error));
}

static void press(brio_scene *scene, brio_input_type type) {
    assert_ok(brio_scene_input(scene, &(brio_input_event){.type = type, .which = BRIO_KEY_RIGHT}, &last_error));
}

TEST(params_and_the_path_are_copied) {
    char param[] = "name=Ada", path[] = "a.lua";
    brio_scene_desc desc = scene_desc("after(1, function() group{} end) function name() return params.name end");
    desc.params = (const char *const[]){param};
    desc.param_count = 1;
    desc.path = path;
    brio_scene *scene = load_scene(desc);
    param[5] = path[0] = 'X';
    go_to(scene, 2);
    go_to(scene, 0);
    brio_value name;
    assert_ok(brio_scene_call(scene, "name", NULL, 0, &name, 1, &last_error));
    assert_string_equal(name.as.string, "Ada");
}

TEST(values_go_to_a_function_and_come_back) {
    brio_scene *scene = load_scene(
        scene_desc("rect{ name = 'box', x = 7 } game = {}\n"
                   "function game.turn(n, s, on, c, p, e) return e, p, c, not on, s .. '!', n + e.x + p[2] end"));
    brio_entity box = brio_scene_find(scene, "box");
    brio_value given[] = {BRIO_NUMBER(0.5),       BRIO_STRING("hé"), BRIO_FLAG(true),
                          BRIO_COLOR(1, 0, 0, 1), BRIO_VEC2(1, 20),  BRIO_ENTITY(box)};
    brio_value got[7];
    assert_ok(brio_scene_call(scene, "game.turn", given, COUNT(given), got, COUNT(got), &last_error));
    assert_true(got[0].type == BRIO_TYPE_ENTITY && got[0].as.entity.bits == box.bits);
    assert_true(got[1].type == BRIO_TYPE_VEC2 && got[1].as.vec2.y == 20);
    assert_true(got[2].type == BRIO_TYPE_COLOR && got[2].as.color.r == 1);
    assert_true(got[3].type == BRIO_TYPE_FLAG && !got[3].as.flag);
    assert_string_equal(got[4].as.string, "hé!");
    assert_near(got[5].as.number, 27.5, 0);
    assert_int_equal(got[6].type, BRIO_TYPE_NONE);
}

TEST(a_mistake_is_named_and_the_scene_goes_on) {
    brio_scene *scene = load_scene(scene_desc(game));
    brio_entity hero = brio_scene_find(scene, "hero");
    assert_fails(brio_scene_call(scene, "hero.x", NULL, 0, NULL, 0, &last_error), BRIO_ERROR_INVALID,
                 "the scene has no global function \"hero.x\"");
    assert_fails(brio_scene_call(scene, "add", NULL, 0, NULL, 0, &last_error), BRIO_ERROR_SCRIPT, "a.lua:3: ");
    assert_int_equal(brio_scene_call(scene, "add", NULL, 0, NULL, 0, NULL), BRIO_ERROR_SCRIPT);
    assert_fails(brio_scene_set(scene, hero, BRIO_SETTINGS({"widht", BRIO_NUMBER(1)}), &last_error), BRIO_ERROR_INVALID,
                 "\"width\"");
    assert_fails(brio_scene_advance(scene, NAN, &last_error), BRIO_ERROR_INVALID, "time");
    go_to(scene, 1);
    brio_input_event late = {.tick = 1, .type = BRIO_INPUT_DOWN, .which = BRIO_KEY_A};
    assert_fails(brio_scene_input(scene, &late, &last_error), BRIO_ERROR_INVALID, "tick 1 has been run");
    go_to(scene, 0.5);
    assert_near(call_with(scene, "add", 2), 2, 0);
    assert_ok(brio_scene_finish(scene, &last_error));
    assert_fails(brio_scene_advance(scene, 2, &last_error), BRIO_ERROR_INVALID, "finished");
}

TEST(an_image_is_set_by_the_name_of_its_file) {
    write_png("red.png", make_picture(2, 2, 0xff0000ff));
    write_png("blue.png", make_picture(2, 2, 0x0000ffff));
    brio_scene *scene = load_scene(scene_desc("scene{ size = {2, 2} } sprite{ 'red.png', name = 's', x = 1, y = 1 }"));
    go_to(scene, 1);
    brio_entity sprite = brio_scene_find(scene, "s");
    assert_ok(brio_scene_set(scene, sprite, BRIO_SETTINGS({"image", BRIO_STRING("blue.png")}), &last_error));
    assert_pixel(draw_scene(scene, 2), 0, 0, 0x0000ffff, 0);
    assert_pixel(draw_scene(scene, 0.5), 0, 0, 0xff0000ff, 0);
    assert_pixel(draw_scene(scene, 2), 0, 0, 0x0000ffff, 0);
}

/* y is 5 from the start, and 9 from 2 s. The key is held from 1 s to 2 s. 10 is added at 1 s, and 1 at 2 s. */
static brio_scene *played_game(brio_scene_desc desc) {
    brio_scene *scene = load_scene(desc);
    set_y(scene, 5);
    go_to(scene, 1);
    call_with(scene, "add", 10);
    press(scene, BRIO_INPUT_DOWN);
    go_to(scene, 2);
    press(scene, BRIO_INPUT_UP);
    call_with(scene, "add", 1);
    set_y(scene, 9);
    go_to(scene, 3);
    return scene;
}

TEST(what_the_host_did_is_done_again_after_going_back) {
    brio_scene *scene = played_game(scene_desc(game));
    const double expected[][3] = {{3, 100, 9}, {0, 0, 5}, {1.5, 50, 5}, {2.5, 100, 9}, {0.5, 0, 5}, {4, 100, 9}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_near(hero_at(scene, expected[i][0], "x"), expected[i][1], 1e-9);
        assert_near(hero_at(scene, expected[i][0], "y"), expected[i][2], 0);
    }
    assert_near(call_with(scene, "total", 0), 11, 0);
    assert_string_equal(scene_log(), "add\t10\nadd\t1\n");
}

TEST(a_change_in_the_past_starts_another_future) {
    brio_scene *scene = played_game(scene_desc(game));
    go_to(scene, 1.5);
    assert_near(call_with(scene, "add", 100), 110, 0);
    assert_near(hero_at(scene, 3, "x"), 200, 1e-9); /* the key is never released */
    assert_near(hero_at(scene, 3, "y"), 5, 0);
    assert_near(hero_at(scene, 1.25, "x"), 25, 1e-9);
    go_to(scene, 3);
    assert_near(call_with(scene, "total", 0), 110, 0);
    assert_string_equal(scene_log(), "add\t10\nadd\t1\nadd\t100\n");
}

TEST(a_change_in_the_past_of_a_scene_without_scripts_is_at_that_time) {
    brio_scene *scene = load_scene(scene_desc("rect{ name = 'hero' }"));
    go_to(scene, 5);
    go_to(scene, 1);
    set_y(scene, 3);
    assert_near(hero_at(scene, 2, "y"), 3, 0);
    assert_near(hero_at(scene, 0.5, "y"), 0, 0);
}

TEST(a_restart_forgets_what_the_host_did) {
    brio_scene *scene = played_game(scene_desc(game));
    assert_ok(brio_scene_restart(scene, 0, &last_error));
    assert_near(hero_at(scene, 3, "x") + hero_at(scene, 3, "y") + call_with(scene, "total", 0), 0, 0);
}

static brio_result spawn_at(brio_scene *scene, const void *x, brio_error *error) {
    return brio_spawn(brio_scene_world(scene), "rect",
                      BRIO_SETTINGS({"name", BRIO_STRING("hero")}, {"x", BRIO_NUMBER(*(const double *)x)}), NULL,
                      error);
}

TEST(any_change_can_be_kept_and_its_handles_hold) {
    brio_scene *scene = load_scene(scene_desc("every(0.1, function() group{}:destroy() end)"));
    go_to(scene, 1);
    assert_ok(brio_scene_apply(scene, spawn_at, &(double){8}, sizeof(double), &last_error));
    brio_entity made = brio_scene_find(scene, "hero");
    go_to(scene, 0.5);
    assert_int_equal(brio_scene_find(scene, "hero").bits, 0);
    assert_near(hero_at(scene, 2, "x"), 8, 0);
    assert_int_equal(brio_scene_find(scene, "hero").bits, made.bits);
}

TEST(going_back_is_refused_after_a_change_that_is_not_kept) {
    brio_scene *scene = load_scene(scene_desc(game));
    go_to(scene, 1);
    assert_ok(brio_set(brio_scene_world(scene), brio_scene_find(scene, "hero"), BRIO_SETTINGS({"y", BRIO_NUMBER(4)}),
                       &last_error));
    go_to(scene, 2);
    assert_fails(brio_scene_advance(scene, 0, &last_error), BRIO_ERROR_LIMIT, "outside brio_scene_apply");
    assert_near(hero_at(scene, 3, "y"), 4, 0);
}

TEST(going_back_is_refused_once_the_history_is_too_long) {
    brio_scene_desc desc = scene_desc(game);
    desc.history_memory = 1;
    brio_scene *scene = played_game(desc);
    for (int i = 0; i < 20000; i++) set_y(scene, i);
    press(scene, BRIO_INPUT_DOWN);
    assert_fails(brio_scene_advance(scene, 0, &last_error), BRIO_ERROR_LIMIT, "history_memory");
    assert_near(hero_at(scene, 4, "x"), 200, 1e-9);
    assert_near(hero_at(scene, 4, "y"), 19999, 0);
}

TEST(input_from_c_is_recorded_as_a_replay_that_plays_the_same) {
    brio_replay recorded = {0}, read = {0};
    brio_replay_text text;
    brio_scene_desc desc = scene_desc(game);
    brio_scene *scene;
    assert_ok(brio_replay_load_scene(&recorded, NULL, &desc, &scene, &last_error));
    go_to(scene, 1);
    press(scene, BRIO_INPUT_DOWN);
    go_to(scene, 1.5);
    brio_scene_destroy(scene);
    assert_ok(brio_replay_format(&recorded, true, &(brio_replay_place){0}, &text, &last_error));
    assert_contains(text.bytes, "\n121 down right\n180 end\n");
    assert_ok(brio_replay_parse(&read, "a.replay", text.bytes, text.size, &last_error));
    assert_ok(brio_replay_load_scene(&read, "a.replay", &desc, &scene, &last_error));
    assert_near(hero_at(scene, 1.5, "x"), 50, 1e-9);
    assert_string_equal(scene_log(), "");
    brio_scene_destroy(scene);
    free(text.bytes);
    brio_replay_release(&recorded);
    brio_replay_release(&read);
}

TEST(a_handle_holds_after_going_back_whatever_was_drawn) {
    brio_scene *scene = load_scene(
        scene_desc("scene{ size = { 4, 4 } } rect{ x = function(t) return #('x'):rep(100000 + t // 1) % 2 end }\n"
                   "every(0.02, function() tween(emitter{ burst = 1, life = 0.05 }, { x = 1 }, { duration = 0.05 })\n"
                   "  tween({ v = 0 }, { v = 1 }, { duration = 0.05 }) end)\n"
                   "after(9, function() rect{ name = 'hero' } end)"));
    for (int frame = 0; frame <= 100; frame++) draw_scene(scene, frame / 10.0);
    brio_entity hero = brio_scene_find(scene, "hero");
    assert_ok(brio_scene_set(scene, hero, BRIO_SETTINGS({"x", BRIO_NUMBER(7)}), &last_error));
    go_to(scene, 0);
    assert_true(hero_at(scene, 11, "x") == 7);
    assert_int_equal(brio_scene_find(scene, "hero").bits, hero.bits);
}

TEST(an_outline_and_a_paint_are_kept_by_their_content) {
    brio_scene *scene = load_scene(scene_desc("local e = shape{ 'M0 0 H10', name = 'hero' }\n"
                                              "function is_red() return e.color == gradient{ 'red' } end"));
    brio_outline *outline;
    brio_paint *paint;
    brio_value is_red;
    const brio_paint_stop red = {0, {1, 0, 0, 1}};
    assert_ok(brio_outline_parse(NULL, "M0 0 H70", 8, &outline, &last_error));
    assert_ok(brio_gradient_create(&BRIO_GRADIENT_DESC(.stops = &red, .stop_count = 1), &paint, &last_error));
    go_to(scene, 1);
    assert_ok(brio_scene_set(scene, brio_scene_find(scene, "hero"),
                             BRIO_SETTINGS({"outline", BRIO_OUTLINE(outline)}, {"color", BRIO_PAINT(paint)}),
                             &last_error));
    brio_outline_release(outline);
    brio_paint_release(paint);
    assert_near(hero_at(scene, 9, "length"), 70, 0);
    assert_near(hero_at(scene, 0.5, "length"), 10, 0);
    assert_near(hero_at(scene, 2, "length"), 70, 0);
    assert_ok(brio_scene_call(scene, "is_red", NULL, 0, &is_red, 1, &last_error));
    assert_true(is_red.as.flag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(params_and_the_path_are_copied),
        scratch_test(values_go_to_a_function_and_come_back),
        scratch_test(a_mistake_is_named_and_the_scene_goes_on),
        scratch_test(an_image_is_set_by_the_name_of_its_file),
        scratch_test(what_the_host_did_is_done_again_after_going_back),
        scratch_test(a_change_in_the_past_starts_another_future),
        scratch_test(a_change_in_the_past_of_a_scene_without_scripts_is_at_that_time),
        scratch_test(a_restart_forgets_what_the_host_did),
        scratch_test(any_change_can_be_kept_and_its_handles_hold),
        scratch_test(going_back_is_refused_after_a_change_that_is_not_kept),
        scratch_test(going_back_is_refused_once_the_history_is_too_long),
        scratch_test(input_from_c_is_recorded_as_a_replay_that_plays_the_same),
        scratch_test(a_handle_holds_after_going_back_whatever_was_drawn),
        scratch_test(an_outline_and_a_paint_are_kept_by_their_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The view, pins, projection, shake, insets, pixel snapping and denser images. */
#include "core/stage.h"

#define BLACK 0x000000ff
#define WHITE 0xffffffff
#define RED 0xff0000ff
#define BLUE 0x0000ffff
#define set_camera(...) set(brio_world_camera(world), __VA_ARGS__)
#define run_to(time) assert_ok(brio_world_advance(world, time, &last_error))
// clang-format off
#define SQUARE(side) {"width", N(side)}, {"height", N(side)}
// clang-format on

static void check_view(double time, brio_rect expected) {
    brio_value view;
    assert_ok(brio_get(world, brio_world_scene(world), "view", time, &view, &last_error));
    assert_near(view.as.rect.x, expected.x, 1e-9);
    assert_near(view.as.rect.y, expected.y, 1e-9);
    assert_near(view.as.rect.width, expected.width, 1e-9);
    assert_near(view.as.rect.height, expected.height, 1e-9);
}

static brio_vec2 project(brio_entity camera, double time, double x, double y) {
    brio_vec2 place;
    assert_ok(brio_camera_project(world, camera, time, (brio_vec2){x, y}, &place, NULL, &last_error));
    return place;
}

/* The first column of a row that has the colour, or -1. */
static int first_column(canvas picture, int y, uint32_t color) {
    for (int x = 0; x < picture.width; x++) {
        if (color_at(picture, x, y) == color) return x;
    }
    return -1;
}

static const brio_image *plain_image(int width, int height, const uint8_t color[4]) {
    canvas pixels = stage_canvas(width, height);
    canvas_fill(&pixels, (brio_pixel_box){0, 0, (int16_t)width, (int16_t)height}, color);
    return stage_image(&pixels);
}

TEST(window_points_map_through_the_pixel_ratio) {
    set_scene({"size", BRIO_VEC2(320, 180)});
    brio_viewport viewport;
    assert_ok(brio_world_viewport(world, &BRIO_FRAME_DESC(.width = 1600, .height = 1200, .pixel_ratio = 2), &viewport,
                                  &last_error));
    brio_vec2 place;
    assert_true(brio_viewport_unproject(&viewport, (brio_vec2){400, 300}, &place));
    assert_true(fabs(place.x - 160) < 1e-9 && fabs(place.y - 90) < 1e-9);
    assert_true(brio_viewport_unproject(&viewport, (brio_vec2){0, 75}, &place));
    assert_true(fabs(place.x) < 1e-9 && fabs(place.y) < 1e-9);
    assert_false(brio_viewport_unproject(&viewport, (brio_vec2){400, 10}, &place));
    assert_true(brio_viewport_project(&viewport, (brio_vec2){160, 90}, &place));
    assert_true(place.x == 400 && place.y == 300);
    assert_false(brio_viewport_project(&viewport, (brio_vec2){160, -1}, &place));
}

TEST(the_view_follows_the_output_and_the_scene_in_either_order) {
    check_view(0, (brio_rect){0, 0, 640, 360});
    assert_ok(brio_world_set_output(world, (brio_vec2){800, 600}, 2, &last_error));
    set_scene({"size", BRIO_VEC2(320, 180)}, {"viewport", S("extend")});
    check_view(0, (brio_rect){0, -30, 320, 240});
    set_scene({"viewport", S("screen")});
    check_view(-5, (brio_rect){0, 0, 800, 600});
    assert_fails(try_set(brio_world_scene(world), {"view", BRIO_RECT(0, 0, 1, 1)}), BRIO_ERROR_INVALID, "only be read");
    assert_fails(brio_world_set_view(world, (brio_rect){0, 0, -1, 1}, &last_error), BRIO_ERROR_INVALID, "width is -1");
    assert_fails(brio_world_set_output(world, (brio_vec2){NAN, 1}, 1, &last_error), BRIO_ERROR_INVALID, "width");
}

TEST(the_view_jumps_on_its_events_tick_and_keeps_its_past_for_particles) {
    brio_input *input;
    assert_ok(brio_input_add(world, &BRIO_INPUT_DESC(), &input, &last_error));
    spawn("emitter", {"rate", N(1)}, {"life", N(5)});
    for (int tick = 120; tick <= 1200; tick++) {
        brio_input_event event = {tick, BRIO_INPUT_VIEW, .size = {tick, 100}};
        assert_ok(brio_input_queue(input, &event, &last_error));
    }
    run_to(1);
    assert_true(brio_input_resized(input));
    check_view(119.9 / 120, (brio_rect){0, 0, 640, 360});
    run_to(10.5);
    assert_false(brio_input_resized(input));
    for (int tick = 660; tick <= 1200; tick++) check_view((tick + 0.5) / 120, (brio_rect){0, 0, tick, 100});
}

TEST(a_pinned_node_keeps_its_place_and_size_under_any_camera_and_parent) {
    set_scene({"size", BRIO_VEC2(40, 20)}, {"viewport", S("extend")});
    set_camera({"x", N(1e7)}, {"zoom", N(3)}, {"rotation", N(33)}, {"shake", N(9)});
    brio_entity parent = spawn("group", {"x", N(77)}, {"scale", N(5)}, {"rotation", N(10)});
    brio_entity pinned = spawn("group", {"parent", BRIO_ENTITY(parent)});
    spawn("rect", {"parent", BRIO_ENTITY(pinned)}, SQUARE(4));
    const char *const pins[] = {"top_left", "top",         "top_right", "left",        "center",
                                "right",    "bottom_left", "bottom",    "bottom_right"};
    for (int i = 0; i < 9; i++) {
        int x = i % 3 * 30, y = i / 3 * 10, dx = 5 - i % 3 * 5, dy = 5 - i / 3 * 5;
        set(pinned, {"pin", S(pins[i])}, {"x", N(dx)}, {"y", N(dy)});
        canvas picture = render_sized(0.3, 60, 20);
        assert_int_equal(first_column(picture, y + dy - 2, WHITE), x + dx - 2);
        assert_int_equal(color_at(picture, x + dx + 1, y + dy + 1), WHITE);
        assert_int_equal(color_at(picture, x + dx + 2, y + dy + 2), BLACK);
    }
}

TEST(a_pinned_node_and_its_particles_are_reported_where_they_are_drawn) {
    set_scene({"size", BRIO_VEC2(100, 60)});
    set_camera({"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(500)})))}, {"zoom", N(2)}, {"rotation", N(90)});
    brio_entity sparks = spawn("emitter", {"pin", S("top_right")}, {"x", N(-10)}, {"y", N(10)}, {"rate", N(1)},
                               {"life", N(1)}, {"shape", S("square")});
    /* (40, -20) from the view's middle, which is (550, 30) in the scene; turned by 90 degrees and halved. */
    brio_report report = report_at(sparks, 1);
    assert_near(report.position.x, 560, 1e-9);
    assert_near(report.position.y, 50, 1e-9);
    assert_near(report.rotation, 90, 1e-9);
    assert_int_equal(report.particle_count, 1);
    assert_true(report.particles[0].x == 560 && report.particles[0].y == 50 && report.particles[0].width == 4);
    brio_transform pose;
    assert_ok(brio_pose_of(world, sparks, 1, &pose, &last_error));
    assert_near(pose.tx, 560, 1e-9);
    assert_int_equal(color_at(render(1), 90, 10), WHITE);
}

TEST(projecting_finds_the_pixel_and_unprojecting_undoes_it) {
    set_scene({"size", BRIO_VEC2(80, 80)});
    set_camera({"x", N(-3)}, {"zoom", N(1.5)}, {"rotation", N(20)}, {"shake", N(4)}, {"shake_rotation", N(5)});
    spawn("circle", {"x", N(50)}, {"y", N(50)}, {"radius", N(2)}, {"color", S("red")});
    brio_entity map = spawn("inset", {"x", N(25)}, {"y", N(30)}, SQUARE(20), {"camera.x", N(7)}, {"camera.y", N(12)},
                            {"camera.rotation", N(-50)}, {"camera.shake", N(2)});
    const brio_entity cameras[] = {brio_world_camera(world), map};
    for (int round = 0; round < 16; round++) {
        double time = round * 0.13;
        brio_vec2 place = project(cameras[round % 2], time, 50, 50), back;
        assert_int_equal(color_at(render(time), (int)place.x, (int)place.y), RED);
        bool inside = false;
        assert_ok(brio_camera_unproject(world, cameras[round % 2], time, place, &back, &inside, &last_error));
        assert_true(inside && fabs(back.x - 50) < 1e-9 && fabs(back.y - 50) < 1e-9);
        assert_ok(brio_camera_unproject(world, cameras[round % 2], time, (brio_vec2){81, 9}, &back, &inside, NULL));
        assert_false(inside);
    }
    brio_vec2 place = {0, 0};
    assert_fails(brio_camera_project(world, brio_world_scene(world), 0, place, &place, NULL, &last_error),
                 BRIO_ERROR_INVALID, "only the camera and an inset");
}

TEST(a_shake_is_bounded_smooth_seeded_and_closes_with_the_loop) {
    brio_entity camera = brio_world_camera(world);
    set_scene({"loop", N(2.03)});
    set_camera({"shake", N(10)}, {"zoom", N(4)});
    double low = 0, high = 0, last = project(camera, -0.001, 320, 180).x - 320;
    for (int i = 0; i < 2100; i++) {
        double offset = project(camera, i / 1000.0, 320, 180).x - 320;
        assert_true(fabs(offset - last) < 1.5 * 20 * 20.2 / 1000); /* the steepest of a smoothstep across the range */
        assert_near(project(camera, i / 1000.0 + 3 * 2.03, 320, 180).x - 320, offset, 1e-6);
        low = fmin(low, offset), high = fmax(high, offset), last = offset;
    }
    assert_true(low >= -10 && low < -6 && high > 6 && high <= 10);
    double before = project(camera, 1, 320, 180).x;
    set_scene({"seed", N(1)});
    assert_true(project(camera, 1, 320, 180).x != before);
}

TEST(a_split_screen_shows_each_side_its_own_place_without_a_gap) {
    set_scene({"size", BRIO_VEC2(40, 20)});
    set_camera({"hide", S("world")});
    brio_entity level = spawn("group", {"name", S("world")});
    spawn("rect", {"parent", BRIO_ENTITY(level)}, {"x", N(1000)}, {"color", S("red")});
    spawn("pan", {"parent", BRIO_ENTITY(level)}, {"z", N(-1)},
          {"image", BRIO_IMAGE(plain_image(2, 2, (uint8_t[]){0, 0, 255, 255}))});
    spawn("inset", {"x", N(10)}, {"y", N(10)}, SQUARE(20), {"camera.x", N(980)}, {"wobble", N(3)});
    spawn("inset", {"x", N(30)}, {"y", N(10)}, SQUARE(20), {"camera.x", N(-5000)});
    canvas picture = render_sized(0, 101, 80); /* 51 rows from 14, and the joint at 50.5 */
    for (int x = 0; x < 101; x++) {
        assert_int_equal(color_at(picture, x, 13), BLACK);
        assert_int_equal(color_at(picture, x, 14), x <= 50 ? RED : BLUE);
        assert_int_equal(color_at(picture, x, 64), x <= 50 ? RED : BLUE);
    }
}

static brio_result draw_grid(void *user, brio_world *drawn, double time, brio_canvas *on, brio_error *error) {
    (void)user, (void)drawn, (void)time;
    brio_quad quad = brio_pen_quad(&on->pen, NULL, (brio_rect){16, 0, 2, 20});
    return brio_draw_list_add(on->list, &quad, error);
}

/* A letter for each of four stripes that a picture shows. */
static void check_stripes(const char *expected) {
    canvas picture = render(0);
    for (int i = 0; i < 4; i++) assert_int_equal(color_at(picture, 4 + 4 * i, 10) == WHITE, expected[i] != '.');
}

TEST(a_camera_chooses_nodes_and_systems_by_name_and_an_inset_shows_no_pins) {
    set_scene({"size", BRIO_VEC2(20, 20)});
    brio_entity team = spawn("group", {"name", S("the team")});
    spawn("rect", {"name", S("a")}, {"parent", BRIO_ENTITY(team)}, {"x", N(5)}, {"width", N(2)});
    spawn("rect", {"name", S("ab")}, {"parent", BRIO_ENTITY(team)}, {"x", N(9)}, {"width", N(2)});
    spawn("rect", {"name", S("pin")}, {"pin", S("left")}, {"x", N(13)}, {"width", N(2)});
    assert_ok(brio_system_add(world, &BRIO_SYSTEM_DESC(.name = "grid", .draw = draw_grid), &last_error));
    check_stripes("abpg");
    set_camera({"hide", S("ab")});
    check_stripes("a.pg");
    set_camera({"hide", S("a")}, {"show", S(" grid ,, the team")});
    check_stripes(".b.g");
    set_camera({"hide", S("")}, {"show", S("a,map")});
    check_stripes("a...");
    brio_entity map = spawn("inset", {"name", S("map")}, {"x", N(10)}, {"y", N(10)}, SQUARE(20));
    check_stripes("ab.g");
    set(map, {"camera.show", S("ab")}, {"background", S("transparent")});
    check_stripes("ab..");
}

TEST(snapped_sprites_keep_their_distance_under_a_creeping_camera) {
    set_scene({"size", BRIO_VEC2(120, 40)}, {"pixel_snap", BRIO_FLAG(true)});
    set_camera({"x", BRIO_SIGNAL(keyed(KEYS({0, N(-20)}, {1, N(-17)})))});
    spawn("sprite", {"image", BRIO_IMAGE(plain_image(31, 31, (uint8_t[]){255, 0, 0, 255}))}, {"x", N(10.3)});
    spawn("sprite", {"image", BRIO_IMAGE(plain_image(32, 32, (uint8_t[]){0, 0, 255, 255}))}, {"x", N(50.7)});
    for (int scale = 1; scale <= 3; scale += 2) {
        for (int frame = 0; frame <= 60; frame++) {
            canvas picture = render_sized(frame / 60.0, 120 * scale, 40 * scale);
            int red = first_column(picture, 5, RED), blue = first_column(picture, 5, BLUE);
            assert_int_equal(blue - red, lround(34.7 * scale) - lround(-5.2 * scale));
            assert_near(red, (14.8 - frame / 20.0) * scale, 1);
            assert_int_equal(color_at(picture, red - 1, 5), BLACK);
            assert_int_equal(color_at(picture, red + 31 * scale, 5), BLACK);
        }
    }
}

TEST(under_snapping_a_followed_group_and_a_far_sky_stand_still) {
    set_scene({"size", BRIO_VEC2(40, 20)}, {"pixel_snap", BRIO_FLAG(true)});
    brio_signal *way = keyed(KEYS({0, N(0)}, {1, N(5)}));
    set_camera({"x", BRIO_SIGNAL(way)});
    canvas texels;
    spawn("pan", {"image", BRIO_IMAGE(noise_image(7, 5, &texels))}, {"parallax", N(0)}, {"offset_x", N(0.3)});
    brio_entity hero = spawn("group", {"x", BRIO_SIGNAL(way)});
    spawn("rect", {"parent", BRIO_ENTITY(hero)}, {"x", N(20.4)}, {"y", N(10)}, SQUARE(5));
    canvas first = render(0);
    assert_int_equal(color_at(first, 1, 1), color_at(texels, 1, 1));
    for (int frame = 1; frame <= 20; frame++) assert_int_equal(largest_difference(render(frame / 20.0), first), 0);
}

TEST(a_snapped_node_turns_about_a_still_point) {
    set_scene({"size", BRIO_VEC2(20, 20)}, {"pixel_snap", BRIO_FLAG(true)});
    spawn("circle", {"x", N(10.2)}, {"y", N(9.9)}, {"radius", N(5)},
          {"rotation", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(90)})))});
    for (int frame = 1; frame <= 10; frame++)
        assert_in_range(largest_difference(render(frame / 10.0), render(0)), 0, 1);
}

static brio_result move_camera(void *user, const brio_tick *tick, brio_error *error) {
    (void)user;
    return brio_set(tick->world, brio_world_camera(tick->world), BRIO_SETTINGS({"x", N(120 * tick->time)}), error);
}

TEST(a_slow_tick_moves_a_parallax_layer_evenly_on_a_fast_display) {
    set_scene({"size", BRIO_VEC2(64, 2)}, {"tick_rate", N(15)}, {"filter", S("nearest")});
    canvas texels;
    spawn("pan", {"image", BRIO_IMAGE(noise_image(64, 2, &texels))}, {"parallax", N(0.5)});
    assert_ok(brio_system_add(world, &BRIO_SYSTEM_DESC(.name = "move", .tick = move_camera), &last_error));
    for (int frame = 0; frame < 120; frame++) {
        run_to(frame / 60.0);
        assert_int_equal(color_at(render(frame / 60.0), 0, 0), color_at(texels, frame % 64, 0));
    }
}

TEST(a_denser_image_shows_the_same_region_texel_for_pixel) {
    set_scene({"size", BRIO_VEC2(8, 8)});
    canvas plain, fine = stage_canvas(16, 12);
    canvas_fill_noise(&fine, &(uint64_t){5}, true);
    canvas_fill(&fine, (brio_pixel_box){4, 2, 5, 3}, (uint8_t[]){255, 0, 255, 255});
    brio_image *image = (brio_image *)noise_image(8, 6, &plain), *denser = canvas_image(&fine);
    assert_fails(brio_image_add_density(image, denser, 3, &last_error), BRIO_ERROR_INVALID, "must be 24x18");
    assert_ok(brio_image_add_density(image, denser, 2, &last_error));
    assert_fails(brio_image_add_density(image, denser, 2, &last_error), BRIO_ERROR_INVALID, "by itself");
    brio_entity sprite = spawn("sprite", {"image", BRIO_IMAGE(image)}, {"region", BRIO_RECT(2, 1, 4, 3)},
                               {"origin", BRIO_VEC2(0, 0)}, {"color_key", S("magenta")});
    assert_int_equal(color_at(render(0), 3, 2), color_at(plain, 5, 3));
    canvas picture = render_sized(0, 16, 16);
    assert_int_equal(color_at(picture, 0, 0), BLACK);
    for (int i = 1; i < 48; i++)
        assert_int_equal(color_at(picture, i % 8, i / 8), color_at(fine, 4 + i % 8, 2 + i / 8));
    assert_int_equal(color_at(picture, 8, 0), BLACK);
    assert_true(number_at(sprite, "width", 0) == 4);
    spawn("pan", {"image", BRIO_IMAGE(image)}, {"offset_x", N(-3)});
    picture = render_sized(0, 16, 16);
    for (int i = 0; i < 16; i++) assert_int_equal(color_at(picture, i, i), color_at(fine, (i + 6) % 16, i % 12));
}

TEST(a_sprites_feather_is_a_ramp_centred_on_its_side) {
    set_scene({"size", BRIO_VEC2(40, 40)});
    spawn("sprite", {"image", BRIO_IMAGE(plain_image(2, 2, (uint8_t[]){255, 255, 255, 255}))}, {"x", N(20)},
          {"y", N(20)}, SQUARE(20), {"feather", N(8)});
    canvas picture = render(0);
    for (int x = 4; x < 16; x++) assert_near(*canvas_at(&picture, x, 20), 255 * fmin(fmax((x - 5.5) / 8, 0), 1), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(window_points_map_through_the_pixel_ratio),
        world_test(the_view_follows_the_output_and_the_scene_in_either_order),
        world_test(the_view_jumps_on_its_events_tick_and_keeps_its_past_for_particles),
        world_test(a_pinned_node_keeps_its_place_and_size_under_any_camera_and_parent),
        world_test(a_pinned_node_and_its_particles_are_reported_where_they_are_drawn),
        world_test(projecting_finds_the_pixel_and_unprojecting_undoes_it),
        world_test(a_shake_is_bounded_smooth_seeded_and_closes_with_the_loop),
        world_test(a_split_screen_shows_each_side_its_own_place_without_a_gap),
        world_test(a_camera_chooses_nodes_and_systems_by_name_and_an_inset_shows_no_pins),
        world_test(snapped_sprites_keep_their_distance_under_a_creeping_camera),
        world_test(under_snapping_a_followed_group_and_a_far_sky_stand_still),
        world_test(a_snapped_node_turns_about_a_still_point),
        world_test(a_slow_tick_moves_a_parallax_layer_evenly_on_a_fast_display),
        world_test(a_denser_image_shows_the_same_region_texel_for_pixel),
        world_test(a_sprites_feather_is_a_ramp_centred_on_its_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

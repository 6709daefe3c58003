/* Ghost trails, the shutter, and the past that both need. */
#include "core/stage.h"

#define run_to(time) assert_ok(brio_world_advance(world, time, &last_error))
// clang-format off
#define TRAIL(count, interval, opacity) \
    {"trail.count", N(count)}, {"trail.interval", N(interval)}, {"trail.opacity", N(opacity)}
// clang-format on

static double red_at(canvas picture, int x, int y) {
    return *canvas_at(&picture, x, y) / 255.0;
}

/* In a scene of 100 by 4, the red at x = 0, 10, ... 90, in hundredths. */
#define assert_tens(picture, ...) check_tens(picture, (double[10]){__VA_ARGS__}, __LINE__)
static void check_tens(canvas picture, const double expected[10], int line) {
    for (int i = 0; i < 10; i++) check_near(red_at(picture, 10 * i, 1) * 100, expected[i], 0.5, __FILE__, line);
}

static brio_signal *run_across(void) {
    set_scene({"size", BRIO_VEC2(100, 4)});
    return keyed(KEYS({0, N(0)}, {1, N(100)}));
}

TEST(ghosts_show_earlier_times_and_fade_and_none_is_from_before_the_start) {
    brio_entity box = spawn("rect", {"x", BRIO_SIGNAL(run_across())}, {"width", N(4)}, TRAIL(3, 0.1, 0.8));
    assert_tens(render(0.5), 0, 0, 20, 40, 60, 100);
    assert_tens(render(0.3), 20, 40, 60, 100);
    assert_tens(render(0.1), 60, 100);
    set_scene({"loop", N(1)});
    assert_tens(render(0.1), 60, 100, 0, 0, 0, 0, 0, 0, 20, 40);
    set(box, {"trail.interval", N(-0.1)});
    assert_tens(render(0.5), 0, 0, 0, 0, 0, 100, 60, 40, 20);
    set(box, {"trail.interval", N(0.1)},
        {"visible", BRIO_SIGNAL(keyed(KEYS({0, BRIO_FLAG(true)}, {0.35, BRIO_FLAG(false)})))});
    assert_tens(render(0.5), 0, 0, 20, 40);
}

TEST(ghosts_stay_where_a_parent_had_them_under_the_present_camera) {
    brio_signal *way = run_across();
    brio_entity carrier = spawn("group", {"x", BRIO_SIGNAL(way)}, {"opacity", N(0.5)});
    spawn("rect", {"parent", BRIO_ENTITY(carrier)}, {"x", N(60)}, {"width", N(4)}, TRAIL(3, 0.1, 0.8));
    set(brio_world_camera(world), {"x", BRIO_SIGNAL(way)});
    assert_tens(render(0.5), 0, 0, 0, 10, 20, 30, 50);
    set(carrier, TRAIL(1, 0.5, 0.8)); /* its ghost has none of the child's */
    assert_tens(render(0.5), 0, 20, 0, 10, 20, 30, 50);
}

TEST(a_ghost_of_any_kind_is_the_picture_of_its_time) {
    set_scene({"size", BRIO_VEC2(100, 60)});
    brio_entity all = spawn("group", {"opacity", BRIO_SIGNAL(keyed(KEYS({1.5, N(1)}, {1.5, N(0)})))}, {"wobble", N(2)});
    spawn("pan", {"parent", BRIO_ENTITY(all)}, {"image", BRIO_IMAGE(noise_image(9, 9, NULL))},
          {"rect", BRIO_RECT(0, 0, 100, 15)}, {"speed_x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {2, N(70)})))});
    spawn("text", {"parent", BRIO_ENTITY(all)}, {"text", S("ab")}, {"y", N(28)}, {"size", N(12)},
          {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {2, N(70)})))});
    spawn("emitter", {"parent", BRIO_ENTITY(all)}, {"y", N(50)}, {"rate", N(4)}, {"velocity.x", N(80)});
    canvas then = render(1);
    set(all, TRAIL(1, 1, 1));
    canvas ghost = render(2);
    for (int i = 0; i < 6000; i++)
        assert_near(red_at(ghost, i % 100, i / 100), red_at(then, i % 100, i / 100) / 2, 0.008);
    assert_true(red_at(then, 30, 50) > 0.2 && red_at(then, 33, 28) + red_at(then, 38, 28) > 0.2);
}

/* Sets x to 100 times the time within the second, and jumps back at each whole one. */
static brio_result drive(void *user, const brio_tick *tick, brio_error *error) {
    brio_entity box = *(brio_entity *)user;
    if (!brio_alive(tick->world, box)) return BRIO_OK;
    brio_setting place = {"x", N((double)(tick->number % 120) / 1.2)};
    return (tick->number % 120 ? brio_set : brio_teleport)(tick->world, box, &place, 1, error);
}

static void add_driver(brio_entity *box, const char *name) {
    set_scene({"size", BRIO_VEC2(100, 4)});
    assert_ok(brio_system_add(world, &BRIO_SYSTEM_DESC(.name = name, .tick = drive, .user = box), &last_error));
}

TEST(a_live_node_keeps_the_past_that_its_trail_needs_and_a_bystander_does_not) {
    brio_entity carrier = spawn_settings("group", NULL, 0), other = spawn_settings("group", NULL, 0);
    spawn("rect", {"parent", BRIO_ENTITY(carrier)}, {"width", N(4)}, TRAIL(3, 2.1, 0.8));
    add_driver(&carrier, "carrier");
    add_driver(&other, "other");
    for (int second = 7; second < 12; second++) {
        run_to(second + 0.5);
        assert_tens(render(second + 0.5), 0, 0, 20, 40, 60, 100);
        assert_true(number_at(other, "x", second + 0.1) > 40); /* the oldest that is left stands in */
    }
    assert_true(number_at(carrier, "x", 1) == number_at(carrier, "x", 2.5));
}

static brio_result copy_x(void *user, double time, brio_value *out, brio_error *error) {
    return brio_get(world, *(brio_entity *)user, "x", time, out, error);
}

TEST(a_trail_keeps_the_past_of_what_its_functions_read) {
    brio_entity leader = spawn_settings("group", NULL, 0), all = spawn("group", TRAIL(3, 0.1, 0.8));
    spawn("rect", {"parent", BRIO_ENTITY(all)}, {"width", N(4)}, {"x", BRIO_SIGNAL(function_signal(copy_x, &leader))});
    add_driver(&leader, "leader");
    run_to(3.5);
    assert_tens(render(3.5), 0, 0, 20, 40, 60, 100);
}

TEST(ghosts_begin_with_a_live_node_or_trail_and_outlast_its_end) {
    brio_entity box = {0};
    add_driver(&box, "box");
    run_to(0.35);
    box = spawn("rect", {"x", N(35)}, {"width", N(4)}, TRAIL(3, 0.1, 0.8));
    run_to(0.5);
    assert_tens(render(0.5), 0, 0, 0, 0, 60, 100);
    set(box, {"trail.count", N(0)});
    run_to(2.4);
    set(box, {"trail.count", N(3)});
    run_to(2.5);
    assert_tens(render(2.5), 0, 0, 0, 0, 60, 100);
    run_to(2.75);
    assert_ok(brio_destroy(world, box, &last_error));
    run_to(2.9);
    assert_tens(render(2.9), 0, 0, 0, 0, 0, 0, 20, 40);
    run_to(3.1);
    assert_tens(render(3.1), 0);
}

static brio_result change_costume(void *user, const brio_tick *tick, brio_error *error) {
    const brio_value *costume = user;
    (void)error;
    if (tick->number == 60) set(costume[0].as.entity, {"image", costume[1]}, {"region", BRIO_RECT(0, 0, 8, 8)});
    return BRIO_OK;
}

TEST(ghosts_and_times_between_ticks_show_the_image_and_the_region_of_their_time) {
    canvas red = stage_canvas(4, 4), clear = stage_canvas(8, 8);
    memset(red.pixels, 255, canvas_bytes(&red));
    memset(clear.pixels, 0, canvas_bytes(&clear));
    brio_entity sprite = spawn("sprite", {"image", BRIO_IMAGE(stage_image(&red))}, {"region", BRIO_RECT(0, 0, 4, 4)},
                               {"x", BRIO_SIGNAL(run_across())}, {"y", N(2)}, TRAIL(3, 0.1, 0.8));
    brio_value costume[] = {BRIO_ENTITY(sprite), BRIO_IMAGE(stage_image(&clear))};
    assert_ok(brio_system_add(world, &BRIO_SYSTEM_DESC(.name = "costume", .tick = change_costume, .user = costume),
                              &last_error));
    run_to(0.499);
    assert_tens(render(0.499), 0, 0, 20, 40, 60, 100);
    run_to(0.6);
    assert_tens(render(0.6), 0, 0, 0, 20, 40);
}

TEST(the_shutter_spreads_an_edge_over_the_way_it_went) {
    set_scene({"fps", N(5)}, {"shutter", N(360)}, {"shutter_samples", N(20)});
    spawn("rect", {"x", BRIO_SIGNAL(run_across())}, {"origin", BRIO_VEC2(1, 0.5)}, {"width", N(200)});
    canvas picture = expose(0.5); /* the edge went from 30 to 50 */
    for (int x = 0; x < 100; x++) assert_near(red_at(picture, x, 1), fmin(fmax((49.5 - x) / 20, 0), 1), 0.005);
    assert_tens(expose(0), 0);
    set_scene({"loop", N(1)});
    assert_tens(expose(0), 0); /* the seam is a cut */
    assert_tens(expose(0.1), 97.5, 50, 50, 50, 50, 50, 50, 50, 50, 47.5);
    set_scene({"shutter", N(0)});
    assert_int_equal(largest_difference(expose(0.333), render(0.333)), 0);
}

TEST(a_live_node_is_blurred_as_an_authored_one_is) {
    set_scene({"fps", N(2)}, {"shutter", N(360)}, {"shutter_samples", N(50)});
    brio_entity box = spawn("rect", {"width", N(10)});
    add_driver(&box, "box");
    run_to(3.75);
    assert_tens(expose(3.75), 0, 0, 1, 20, 20, 20, 20, 19);
}

TEST(a_teleport_is_not_smeared_and_ghosts_show_at_negative_x) {
    set_scene({"size", BRIO_VEC2(640, 8)}, {"shutter", N(360)}, {"shutter_samples", N(64)});
    const brio_image *image = noise_image(4, 4, NULL);
    brio_entity jumper = spawn("sprite", {"image", BRIO_IMAGE(image)}, {"x", N(638)}, TRAIL(8, 0.007, 0.8));
    spawn("rect", {"x", BRIO_SIGNAL(keyed(KEYS({0.9, N(20)}, {0.9, N(-50)})))}, {"y", N(6)}, {"width", N(4)},
          {"height", N(2)}, TRAIL(1, 0.5, 1));
    run_to(119 / 120.0);
    set(jumper, {"x", N(639)});
    run_to(1);
    assert_ok(brio_teleport(world, jumper, BRIO_SETTINGS({"x", N(0)}), &last_error));
    for (int step = 0; step < 12; step++) {
        run_to(0.996 + step * 0.003);
        canvas picture = expose(0.996 + step * 0.003);
        for (int x = 2; x < 636; x++) assert_int_equal(color_at(picture, x, 0), 0x000000ff);
        assert_int_not_equal(color_at(picture, 638, 0), 0x000000ff);
        assert_int_equal(color_at(picture, 0, 0) != 0x000000ff, step > 1);
        assert_near(red_at(picture, 20, 6), 0.5, 0.005);
    }
}

TEST(the_mean_is_that_of_the_pictures_for_any_kernel_and_threads) {
    enum { WIDTH = 523, HEIGHT = 141, LISTS = 7, QUADS = 12 };
    uint64_t seed = 3;
    brio_image *images[RANDOM_IMAGES];
    make_random_images(&seed, images);
    shuffler jobs = {1, 3};
    brio_raster *scalar = make_raster(BRIO_SIMD_SCALAR), *threaded = make_shuffled_raster(&jobs);
    for (int round = 0; round < 4; round++) {
        brio_quad quads[LISTS][QUADS];
        brio_draw_list lists[LISTS];
        canvas each[LISTS];
        for (int i = 0; i < LISTS; i++) {
            for (int q = 0; q < QUADS; q++) {
                bool fresh = i == 0 || random_below(&seed, 16) == 0;
                quads[i][q] = fresh ? random_quad(&seed, images, WIDTH, HEIGHT) : quads[i - 1][q];
            }
            lists[i] = (brio_draw_list){quads[i], QUADS - (i == 3), .background = {0, 0, i == 5, i == 5}};
            each[i] = draw_mean(threaded, &lists[i], 1, WIDTH, HEIGHT);
        }
        canvas mean = draw_mean(threaded, lists, LISTS, WIDTH, HEIGHT);
        assert_int_equal(largest_difference(mean, draw_mean(scalar, lists, LISTS, WIDTH, HEIGHT)), 0);
        for (size_t at = 0; at < canvas_bytes(&mean); at++) {
            int sum = 0;
            for (int i = 0; i < LISTS; i++) sum += each[i].pixels[at];
            if (abs(sum - LISTS * mean.pixels[at]) > LISTS) fail_msg("round %d, byte %zu", round, at);
        }
    }
    brio_raster_destroy(scalar);
    brio_raster_destroy(threaded);
    destroy_random_images(images);
}

TEST(what_stands_still_keeps_its_bytes_under_any_number_of_samples) {
    set_scene({"size", BRIO_VEC2(32, 8)}, {"shutter", N(180)});
    spawn("pan", {"image", BRIO_IMAGE(noise_image(32, 8, NULL))}, {"offset_x", N(0.37)});
    spawn("rect", {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(30)})))}, {"width", N(2)}, {"height", N(2)});
    canvas still = render(0.5);
    for (int samples = 1; samples <= BRIO_MAX_SUBFRAMES; samples += 17) {
        set_scene({"shutter_samples", N(samples)});
        canvas blurred = expose(0.5);
        assert_memory_equal(canvas_at(&blurred, 0, 1), canvas_at(&still, 0, 1), 32 * 7 * 4);
    }
}

TEST(blur_allocates_nothing_once_warm_and_any_allocation_may_fail) {
    set_scene({"shutter", N(180)}, {"shutter_samples", N(3)});
    spawn("rect", {"x", BRIO_SIGNAL(run_across())}, TRAIL(3, 0.1, 0.5));
    canvas picture = stage_canvas(100, 4);
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = picture.pixels, .width = 100, .height = 4);
    brio_result result = BRIO_ERROR_MEMORY;
    for (long fail_at = 2; result != BRIO_OK; fail_at++) {
        counter counts = {.fail_at = fail_at};
        brio_exposure exposure = {.allocator = counting_allocator(&counts)};
        brio_raster *raster;
        assert_ok(brio_raster_create(&BRIO_RASTER_DESC(.allocator = exposure.allocator), &raster, &last_error));
        for (int frame = 0; frame < 5; frame++) {
            long calls = counts.calls;
            result = brio_world_expose(world, &BRIO_FRAME_DESC(.time = 0.5 + frame / 30.0), &exposure, NULL);
            if (result == BRIO_OK)
                result = brio_raster_draw_mean(raster, exposure.lists, exposure.count, &target, NULL);
            if (result != BRIO_OK) break;
            if (frame > 0) assert_int_equal(counts.calls, calls);
        }
        assert_true(result == BRIO_OK || result == BRIO_ERROR_MEMORY);
        assert_fails(brio_raster_draw_mean(raster, exposure.lists, 0, &target, &last_error), BRIO_ERROR_INVALID,
                     "count");
        brio_exposure_free(&exposure);
        brio_raster_destroy(raster);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(ghosts_show_earlier_times_and_fade_and_none_is_from_before_the_start),
        world_test(ghosts_stay_where_a_parent_had_them_under_the_present_camera),
        world_test(a_ghost_of_any_kind_is_the_picture_of_its_time),
        world_test(a_live_node_keeps_the_past_that_its_trail_needs_and_a_bystander_does_not),
        world_test(a_trail_keeps_the_past_of_what_its_functions_read),
        world_test(ghosts_begin_with_a_live_node_or_trail_and_outlast_its_end),
        world_test(ghosts_and_times_between_ticks_show_the_image_and_the_region_of_their_time),
        world_test(the_shutter_spreads_an_edge_over_the_way_it_went),
        world_test(a_live_node_is_blurred_as_an_authored_one_is),
        world_test(a_teleport_is_not_smeared_and_ghosts_show_at_negative_x),
        world_test(the_mean_is_that_of_the_pictures_for_any_kernel_and_threads),
        world_test(what_stands_still_keeps_its_bytes_under_any_number_of_samples),
        world_test(blur_allocates_nothing_once_warm_and_any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

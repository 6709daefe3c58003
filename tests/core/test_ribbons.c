/* Ribbons without a world: their pixels and their triangles. */
#include "raster_support.h"

#include <brio/mesh.h>
#include <brio/paint.h>
#include <brio/ribbon.h>
#include <brio/snapshot.h>
#include <brio/wobble.h>

enum { WIDTH = 300, HEIGHT = 200 };

#define POINTS(...)                                                                                                    \
    .points = (brio_ribbon_point[]){__VA_ARGS__},                                                                      \
    .count = sizeof((brio_ribbon_point[]){__VA_ARGS__}) / sizeof(brio_ribbon_point)

static const brio_color half_white = {1, 1, 1, 0.5f};
static const brio_stop taper[] = {{0, {{40}, {40}}}, {1}};
static const brio_stop red_to_blue[] = {{0, {{1, 0, 0, 1}, {1, 0, 0, 1}}}, {1, {{0, 0, 1, 1}, {0, 0, 1, 1}}}};

static brio_draw_list list;
static canvas picture;

static int enter(void **state) {
    (void)state;
    picture = canvas_make(WIDTH, HEIGHT);
    return 0;
}

static int leave(void **state) {
    (void)state;
    canvas_free(&picture);
    brio_draw_list_free(&list);
    return 0;
}

static void draw(brio_ribbon_desc ribbon) {
    const brio_pen pen = brio_pen_make();
    brio_draw_list_clear(&list);
    assert_ok(brio_ribbon_draw(&ribbon, &pen, &list, &last_error));
    canvas_draw(&picture, list.quads, list.count);
}

static brio_spread width_of(double width) {
    return brio_between(width, width);
}

static double distance_to(const brio_ribbon_point *points, size_t count, double x, double y) {
    double least = HUGE_VAL;
    for (size_t i = 1; i < count; i++) {
        const brio_vec2 a = points[i - 1].at, way = {points[i].at.x - a.x, points[i].at.y - a.y};
        const double t = fmin(fmax(((x - a.x) * way.x + (y - a.y) * way.y) / (way.x * way.x + way.y * way.y), 0), 1);
        least = fmin(least, hypot(x - a.x - t * way.x, y - a.y - t * way.y));
    }
    return least;
}

TEST(a_translucent_ribbon_is_even_at_every_turn_and_crossing) {
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        brio_ribbon_point points[10] = {{{150, 100}}};
        for (size_t i = 1; i < COUNT(points); i++) {
            const double step = i % 3 ? 90 : 3;
            points[i].at.x = points[i - 1].at.x + random_between(&seed, -step, step);
            points[i].at.y = points[i - 1].at.y + random_between(&seed, -step, step);
        }
        const double width = random_between(&seed, 2, 50), ramp = round % 2 ? width / 2 : 1;
        draw((brio_ribbon_desc){
            points, COUNT(points), {width_of(width), brio_between_colors(half_white, half_white), round % 2 * ramp}});
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const double inside = (width / 2 - distance_to(points, COUNT(points), x + 0.5, y + 0.5)) / ramp + 0.5;
                /* The way may be straightened by 0.06 pixels. */
                assert_near(canvas_at(&picture, x, y)[3], 127.5 * fmin(fmax(inside, 0), 1),
                            inside > 1.1 ? 0.6 : 0.6 + 8 / ramp);
            }
        }
    }
}

TEST(one_thinner_than_a_pixel_keeps_its_weight) {
    for (int i = 0; i < 20; i++) {
        const brio_vec2 way = brio_direction(i * 4.3), start = {20, 20 + i * 0.13};
        const brio_vec2 end = {start.x + 160 * way.x, start.y + 160 * way.y}, aside = {-0.3 * way.y, 0.3 * way.x};
        draw((brio_ribbon_desc){POINTS({start}, {end}), .style = {width_of(0.3), .cap = BRIO_RIBBON_BUTT}});
        assert_near(canvas_area(&picture), 160 * 0.3, 1.5);
        draw((brio_ribbon_desc){
            POINTS({start, {start.x + aside.x, start.y + aside.y}}, {end, {end.x + aside.x, end.y + aside.y}}),
            .blade = true});
        assert_near(canvas_area(&picture), 160 * 0.3, 0.2);
    }
}

TEST(width_and_colour_go_by_the_share_of_its_length) {
    draw((brio_ribbon_desc){
        POINTS({{250, 100}}, {{240, 100}}, {{240, 100}}, {{50, 100}}),
        .style = {brio_over(BRIO_TYPE_NUMBER, taper, 2), brio_over(BRIO_TYPE_COLOR, red_to_blue, 2)}});
    assert_near(canvas_area(&picture), 200 * 40 / 2.0 + BRIO_PI * 20 * 20 / 2, 3);
    for (int x = 70; x < 250; x++) assert_near(canvas_at(&picture, x, 100)[0], 255 * (x + 0.5 - 50) / 200, 0.6);
}

TEST(stops_and_their_eases_need_no_points) {
    const brio_stop stops[] = {
        {0, {{10}, {10}}}, {0.25f, {{10}, {10}}}, {0.25f, {{30}, {30}}}, {1, .ease = BRIO_EASE(IN, QUAD)}};
    draw((brio_ribbon_desc){POINTS({{250, 100}}, {{50, 100}}),
                            .style = {brio_over(BRIO_TYPE_NUMBER, stops, 4), .cap = BRIO_RIBBON_BUTT}});
    assert_near(canvas_area(&picture), 50 * 10 + 150 * 30 * 2 / 3.0, 12);
}

TEST(the_head_lies_on_top_and_a_gap_has_no_length) {
    draw((brio_ribbon_desc){POINTS({{100, 100.5}}, {{200, 100.5}, .gap = true}, {{150.5, 50}}, {{150.5, 150}}),
                            .style = {.color = brio_over(BRIO_TYPE_COLOR, red_to_blue, 2)}});
    assert_near(canvas_at(&picture, 150, 100)[2], 255 * 50.5 / 200, 0.6);
    assert_near(canvas_at(&picture, 150, 50)[2], 255 * 100.5 / 200, 0.6);
    assert_int_equal(canvas_at(&picture, 175, 75)[3], 0);
}

static void swing(brio_ribbon_point *points, size_t count, double degrees) {
    for (size_t i = 0; i < count; i++) {
        const brio_vec2 way = brio_direction(i * degrees);
        points[i] =
            (brio_ribbon_point){{150.3 + 90 * way.x, 100.1 + 90 * way.y}, {150.3 + 20 * way.x, 100.1 + 20 * way.y}};
    }
}

TEST(a_blade_has_no_seams_and_is_not_blended_twice) {
    brio_ribbon_point points[500];
    swing(points, COUNT(points), 1.1); /* a turn and a half */
    draw((brio_ribbon_desc){
        points, COUNT(points), {.color = brio_between_colors(half_white, half_white)}, .blade = true});
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const double radius = hypot(x + 0.5 - 150.3, y + 0.5 - 100.1);
            if (radius > 21 && radius < 89) assert_near(canvas_at(&picture, x, y)[3], 127.5, 0.6);
            if (radius < 19 || radius > 91) assert_int_equal(canvas_at(&picture, x, y)[3], 0);
        }
    }
}

TEST(a_blades_width_counts_from_its_tip_and_fades_towards_its_hilt) {
    draw((brio_ribbon_desc){POINTS({{250, 20}, {250, 180}}, {{50, 20}, {50, 180}}),
                            .style = {width_of(100), .hilt_fade = 1}, .blade = true});
    for (int y = 20; y < 180; y++) assert_near(canvas_at(&picture, 99, y)[3], fmax(255 * (119.5 - y) / 100, 0), 0.6);
}

TEST(a_trail_curves_through_its_samples_but_keeps_a_bounce) {
    brio_ribbon_point points[13];
    swing(points, COUNT(points), 30);
    draw((brio_ribbon_desc){points, COUNT(points), {width_of(2)}, .trail = true});
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const double radius = hypot(i % WIDTH + 0.5 - 150.3, floor(1.0 * i / WIDTH) + 0.5 - 100.1);
        assert_near(picture.pixels[4 * i + 3], 255 * fmin(fmax(1.5 - fabs(radius - 90), 0), 1), 0.2 * 255);
    }
    brio_ribbon_desc bounce = {POINTS({{10, 10}}, {{50, 20}}, {{90, 30}}, {{130, 20}}, {{170, 10}})};
    draw(bounce);
    const double area = canvas_area(&picture);
    bounce.trail = true;
    draw(bounce);
    assert_near(canvas_area(&picture), area, 0);
}

static brio_image *two_colours(void) {
    canvas halves = canvas_make(8, 8);
    canvas_fill(&halves, (brio_pixel_box){0, 0, 4, 8}, (uint8_t[]){0, 0, 255, 255});
    canvas_fill(&halves, (brio_pixel_box){4, 0, 8, 4}, (uint8_t[]){255, 0, 0, 255});
    brio_image *image = canvas_image(&halves);
    canvas_free(&halves);
    return image;
}

TEST(an_image_is_stretched_or_repeated_with_its_right_side_at_the_head) {
    brio_image *image = two_colours();
    for (int blade = 0; blade < 2; blade++) {
        const double y = blade ? 80 : 100;
        brio_ribbon_desc ribbon = {POINTS({{250, y}, {250, 120}}, {{50, y}, {50, 120}}),
                                   .style = {width_of(40), .image = image}, .blade = blade};
        draw(ribbon);
        assert_true(canvas_at(&picture, 200, 90)[0] == 255 && canvas_at(&picture, 200, 110)[3] == 0);
        assert_int_equal(canvas_at(&picture, 100, 110)[2], 255);
        ribbon.style.image_length = 40;
        ribbon.style.image_offset = 20;
        draw(ribbon);
        for (int x = 240; x > 50; x -= 40)
            assert_true(canvas_at(&picture, x, 90)[2] == 255 && canvas_at(&picture, x - 20, 90)[0] == 255);
    }
    brio_image_destroy(image);
}

TEST(wobble_slices_it_without_seams_and_a_paint_colours_it) {
    draw((brio_ribbon_desc){POINTS({{250, 100}}, {{50, 100}}),
                            .style = {width_of(20), brio_between_colors(half_white, half_white)}});
    const double area = canvas_area(&picture);
    const brio_transform space = brio_transform_identity();
    assert_ok(brio_paint_quads(&list, 0, 1,
                               &(brio_paint_desc){.stops = &(brio_paint_stop){0, {0, 1, 0, 1}}, .stop_count = 1}, NULL,
                               &last_error));
    assert_ok(brio_wobble_apply(&BRIO_WOBBLE_DESC(.amplitude = 30, .wavelength = 400, .slice = 3), &space,
                                (brio_rect){0, 0, WIDTH, HEIGHT}, &list, 0, &last_error));
    canvas_draw(&picture, list.quads, list.count);
    assert_near(canvas_area(&picture), area, area / 127); /* a rounding in each pixel */
    assert_near(canvas_at(&picture, 100, 135)[1], 127.5, 0.6);
    assert_true(canvas_at(&picture, 100, 135)[0] == 0 && canvas_at(&picture, 100, 100)[3] == 0);
}

/* The integral of the alpha over a mesh's triangles. */
static double mesh_area(void) {
    brio_mesh *mesh;
    brio_mesh_frame frame;
    assert_ok(brio_mesh_create(&BRIO_MESH_DESC(.max_texture_side = 0), &mesh, &last_error));
    assert_ok(
        brio_mesh_build(mesh, &list, &BRIO_MESH_TARGET_DESC(.width = WIDTH, .height = HEIGHT), &frame, &last_error));
    double sum = 0;
    for (size_t i = 0; i < frame.index_count; i += 3) {
        const brio_mesh_vertex *a = &frame.vertices[frame.indices[i]], *b = &frame.vertices[frame.indices[i + 1]],
                               *c = &frame.vertices[frame.indices[i + 2]];
        sum += fabsf((b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y)) / 2 *
               (a->color[3] + b->color[3] + c->color[3]) / 765;
    }
    brio_mesh_destroy(mesh);
    return sum;
}

TEST(its_triangles_cover_what_its_pixels_do) {
    brio_ribbon_point points[40];
    swing(points, COUNT(points), 5);
    const brio_ribbon_desc ribbons[] = {{points, COUNT(points), {width_of(16), .feather = 3}},
                                        {points, COUNT(points), {width_of(0.4)}},
                                        {points, COUNT(points), {.hilt_fade = 0.7, .feather = 4}, .blade = true},
                                        {POINTS({{40, 40}}, {{250, 60}}, {{200, 170}}, {{120, 110}}, {{30, 170}}),
                                         .style = {brio_over(BRIO_TYPE_NUMBER, taper, 2)}}};
    for (size_t i = 0; i < COUNT(ribbons); i++) {
        draw(ribbons[i]);
        assert_near(mesh_area() / canvas_area(&picture), 1, 0.015);
    }
}

static void add_random_ribbon(uint64_t *seed, brio_image *const images[RANDOM_IMAGES]) {
    brio_ribbon_point points[8];
    const double far = random_below(seed, 6) ? 0 : brio_pow(10, random_between(seed, 2, 14));
    for (size_t i = 0; i < COUNT(points); i++) {
        double *numbers[] = {&points[i].at.x, &points[i].at.y, &points[i].hilt.x, &points[i].hilt.y};
        for (int n = 0; n < 4; n++) *numbers[n] = random_between(seed, -30 - (i == 3) * far, 330 + (i == 5) * far);
        if (i > 0 && random_below(seed, 6) == 0) points[i].at = points[i - 1].at;
        points[i].gap = random_below(seed, 8) == 0;
    }
    brio_ribbon_desc ribbon = {
        points,
        COUNT(points),
        {brio_over(BRIO_TYPE_NUMBER, taper, 2), brio_over(BRIO_TYPE_COLOR, red_to_blue, 2), .hilt_fade = 0.5}};
    ribbon.blade = random_below(seed, 3) == 0;
    ribbon.trail = random_below(seed, 2);
    ribbon.style.feather = random_below(seed, 2) * 9;
    ribbon.style.cap = random_below(seed, 2);
    ribbon.style.image = random_below(seed, 3) ? NULL : images[random_below(seed, RANDOM_IMAGES)];
    ribbon.style.image_length = random_below(seed, 2) * 25;
    brio_pen pen = brio_pen_make();
    if (random_below(seed, 2)) pen.transform = (brio_transform){0.9, 0.3, 0.5, -0.6, -40, 120};
    pen.opacity = 0.6f;
    pen.blend = random_below(seed, 6);
    assert_ok(brio_ribbon_draw(&ribbon, &pen, &list, &last_error));
}

TEST(every_kernel_and_a_snapshot_give_the_same_pinned_bytes) {
    uint64_t seed = 7, hash = 0;
    brio_image *images[RANDOM_IMAGES];
    make_random_images(&seed, images);
    canvas expected = canvas_make(WIDTH, HEIGHT);
    brio_raster *scalar = make_raster(BRIO_SIMD_SCALAR), *threaded = make_shuffled_raster(&(shuffler){1, 3});
    brio_snapshot_pool *pool;
    assert_ok(brio_snapshot_pool_create(NULL, &pool, &last_error));
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 5; i++) add_random_ribbon(&seed, images);
        canvas_draw_with(&expected, scalar, list.quads, list.count, false);
        assert_true(isfinite(mesh_area()));
        brio_snapshot *snapshot;
        assert_ok(brio_snapshot_create(pool, &list, 1, &snapshot, &last_error));
        brio_draw_list_free(&list);
        const brio_draw_list *kept;
        assert_ok(brio_snapshot_lists(snapshot, &kept, &(size_t){0}, &last_error));
        canvas_draw_with(&picture, threaded, kept->quads, kept->count, false);
        assert_memory_equal(picture.pixels, expected.pixels, canvas_bytes(&picture));
        for (size_t i = 0; i < canvas_bytes(&picture); i++) hash = brio_hash(hash, picture.pixels[i]);
        brio_snapshot_destroy(snapshot);
    }
    assert_int_equal(hash, 0x10fed848d4910593);
    brio_snapshot_pool_destroy(pool);
    brio_raster_destroy(scalar);
    brio_raster_destroy(threaded);
    destroy_random_images(images);
    canvas_free(&expected);
}

TEST(a_bad_ribbon_is_refused_by_name) {
    const brio_pen pen = brio_pen_make();
#define assert_refused(result, words, ...)                                                                             \
    assert_fails(brio_ribbon_draw(&(brio_ribbon_desc){__VA_ARGS__}, &pen, &list, &last_error), result, words)
    assert_refused(BRIO_ERROR_LIMIT, "the limit is 65536", .count = 1000000000);
    assert_refused(BRIO_ERROR_INVALID, "point 2 must be finite", POINTS({{0}}, {{NAN}}));
    assert_refused(BRIO_ERROR_INVALID, "width cannot be random", .style.width = brio_between(1, 2));
    assert_refused(BRIO_ERROR_INVALID, "feather is -1", .style.feather = -1);
    draw((brio_ribbon_desc){POINTS({{5, 5}}, {{5, 5}})});
    assert_int_equal(list.count, 0);
}

TEST(running_out_of_memory_leaks_nothing) {
    const brio_pen pen = brio_pen_make();
    brio_result result = BRIO_ERROR_MEMORY;
    for (long fail_at = 1; result == BRIO_ERROR_MEMORY; fail_at++) {
        counter counts = {.fail_at = fail_at};
        brio_draw_list own = {.allocator = counting_allocator(&counts)};
        result = brio_ribbon_draw(&(brio_ribbon_desc){POINTS({{0}}, {{9, 9}})}, &pen, &own, &last_error);
        assert_int_equal(own.count, result == BRIO_OK);
        brio_draw_list_free(&own);
        assert_int_equal(counts.live, 0);
    }
    assert_ok(result);
}

#define ribbon_test(name) cmocka_unit_test_setup_teardown(name, enter, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        ribbon_test(a_translucent_ribbon_is_even_at_every_turn_and_crossing),
        ribbon_test(one_thinner_than_a_pixel_keeps_its_weight),
        ribbon_test(width_and_colour_go_by_the_share_of_its_length),
        ribbon_test(stops_and_their_eases_need_no_points),
        ribbon_test(the_head_lies_on_top_and_a_gap_has_no_length),
        ribbon_test(a_blade_has_no_seams_and_is_not_blended_twice),
        ribbon_test(a_blades_width_counts_from_its_tip_and_fades_towards_its_hilt),
        ribbon_test(a_trail_curves_through_its_samples_but_keeps_a_bounce),
        ribbon_test(an_image_is_stretched_or_repeated_with_its_right_side_at_the_head),
        ribbon_test(wobble_slices_it_without_seams_and_a_paint_colours_it),
        ribbon_test(its_triangles_cover_what_its_pixels_do),
        ribbon_test(every_kernel_and_a_snapshot_give_the_same_pinned_bytes),
        ribbon_test(a_bad_ribbon_is_refused_by_name),
        ribbon_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

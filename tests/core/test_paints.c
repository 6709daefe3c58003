/* Gradients and patterns, against their formulas. */
#include "raster_support.h"

#include <brio/paint.h>
#include <brio/snapshot.h>

enum { WIDTH = 300, HEIGHT = 140 }; /* four tiles */

#define STOPS(...)                                                                                                     \
    .stops = (brio_paint_stop[]){__VA_ARGS__},                                                                         \
    .stop_count = sizeof((brio_paint_stop[]){__VA_ARGS__}) / sizeof(brio_paint_stop)
// clang-format off
#define BLACK {0, 0, 0, 1}
#define WHITE {1, 1, 1, 1}
#define RED {1, 0, 0, 1}
#define BLUE {0, 0, 1, 1}
// clang-format on

static void draw_list(const canvas *picture, brio_raster *raster, const brio_draw_list *list) {
    canvas_draw_with(picture, raster, list->quads, list->count, false);
    brio_raster_destroy(raster);
}

static canvas paint_quad(brio_quad quad, const brio_paint_desc *paint) {
    brio_draw_list list = {0};
    canvas picture = canvas_make(WIDTH, HEIGHT);
    assert_ok(brio_draw_list_add(&list, &quad, &last_error));
    assert_ok(brio_paint_quads(&list, 0, 1, paint, NULL, &last_error));
    draw_list(&picture, make_raster(BRIO_SIMD_AUTO), &list);
    brio_draw_list_free(&list);
    return picture;
}

static canvas fill(const brio_paint_desc *paint) {
    return paint_quad(make_quad(NULL, 0, 0, WIDTH, HEIGHT), paint);
}

/* The greatest t whose circle passes through the point, as the HTML canvas has it. */
static double radial_position(const brio_paint_desc *paint, brio_vec2 point) {
    const double x = point.x - paint->from.x - paint->focus.x, y = point.y - paint->from.y - paint->focus.y;
    const double first = paint->focus_radius;
    const double growth = hypot(paint->to.x - paint->from.x, paint->to.y - paint->from.y) - first;
    const double a = pow(paint->focus.x, 2) + pow(paint->focus.y, 2) - growth * growth;
    const double b = -x * paint->focus.x - y * paint->focus.y + first * growth, c = x * x + y * y - first * first;
    const double root = sqrt(b * b - a * c), one = (b + root) / a, other = (b - root) / a;
    if (first + fmax(one, other) * growth >= 0) return fmax(one, other);
    return first + fmin(one, other) * growth >= 0 ? fmin(one, other) : NAN;
}

static double position(const brio_paint_desc *paint, double x, double y) {
    brio_transform back = brio_transform_identity();
    brio_transform_invert(&paint->transform, &back);
    const brio_vec2 point = brio_transform_point(&back, (brio_vec2){x, y});
    const brio_vec2 arm = {point.x - paint->from.x, point.y - paint->from.y};
    const brio_vec2 axis = {paint->to.x - paint->from.x, paint->to.y - paint->from.y};
    if (paint->type == BRIO_PAINT_RADIAL) return radial_position(paint, point);
    if (paint->type == BRIO_PAINT_CONIC)
        return brio_wrap((atan2(arm.y, arm.x) - atan2(axis.y, axis.x)) / (2 * BRIO_PI), 1);
    return (arm.x * axis.x + arm.y * axis.y) / (axis.x * axis.x + axis.y * axis.y);
}

/* Premultiplied, from 0 to 255. */
static void color_for(const brio_paint_desc *paint, double t, double out[4]) {
    const bool none = isnan(t) || (paint->extend == BRIO_EXTEND_NONE && (t < 0 || t > 1));
    if (paint->extend == BRIO_EXTEND_REPEAT) t -= floor(t);
    if (paint->extend == BRIO_EXTEND_REFLECT) t = 1 - fabs(t - 2 * floor(t / 2) - 1);
    const brio_paint_stop *to = paint->stops;
    while (to + 1 < paint->stops + paint->stop_count && to->at < t) to++;
    const brio_paint_stop *from = to > paint->stops ? to - 1 : to;
    const double share = to->at > from->at ? brio_ease_at(&to->ease, (t - from->at) / (to->at - from->at)) : 1;
    const float *a = &from->color.r, *b = &to->color.r;
    for (int c = 0; c < 4; c++)
        out[c] = none ? 0 : 255 * ((1 - share) * a[c] * (c < 3 ? a[3] : 1) + share * b[c] * (c < 3 ? b[3] : 1));
}

/* Whether anti-aliasing may change the pixel: a seam is near, or a segment is narrower than it. */
static bool is_near_an_edge(const brio_paint_desc *paint, double x, double y) {
    const double t = position(paint, x, y);
    for (int i = 0; i < 4; i++) {
        const double near = position(paint, x + (i & 1 ? 1 : -1), y + (i & 2 ? 1 : -1));
        const bool seams = paint->extend == BRIO_EXTEND_REPEAT || paint->extend == BRIO_EXTEND_NONE;
        if (isnan(near) != isnan(t) || fabs(near - t) > 0.03 || (seams && floor(near) != floor(t))) return true;
    }
    return false;
}

static int assert_formula(const brio_paint_desc *paint, double tolerance) {
    canvas picture = fill(paint);
    int compared = 0;
    for (int y = 0; y < HEIGHT; y += 3) {
        for (int x = 0; x < WIDTH; x++) {
            if (is_near_an_edge(paint, x + 0.5, y + 0.5)) continue;
            double expected[4];
            color_for(paint, position(paint, x + 0.5, y + 0.5), expected);
            for (int c = 0; c < 4; c++) assert_near(canvas_at(&picture, x, y)[c], expected[c], tolerance);
            compared++;
        }
    }
    canvas_free(&picture);
    return compared;
}

static brio_vec2 random_point(uint64_t *seed, double low, double high) {
    const double x = random_between(seed, low, high);
    return (brio_vec2){x, random_between(seed, low, high)};
}

/* With `hard`, some stops share a position. */
static brio_paint_desc random_gradient(uint64_t *seed, brio_paint_stop stops[12], bool hard) {
    brio_paint_desc paint = {.stops = stops};
    paint.type = random_below(seed, 3);
    paint.extend = paint.type == BRIO_PAINT_CONIC ? 0 : random_below(seed, 4);
    paint.stop_count = 1 + random_below(seed, random_below(seed, 2) ? 4 : 12);
    const bool opaque = random_below(seed, 2);
    for (uint32_t i = 0; i < paint.stop_count; i++) {
        stops[i] = (brio_paint_stop){.at = (i + random_between(seed, 0.2, 0.8)) / paint.stop_count};
        if (hard && i > 0 && random_below(seed, 3) == 0) stops[i].at = stops[i - 1].at;
        for (int c = 0; c < 4; c++) (&stops[i].color.r)[c] = c == 3 && opaque ? 1 : random_between(seed, 0, 1);
    }
    paint.from = random_point(seed, 20, 120);
    paint.to = random_point(seed, 150, 260);
    if (random_below(seed, 2)) paint.focus = random_point(seed, -150, 150);
    if (random_below(seed, 3) == 0) paint.focus_radius = random_between(seed, 0, 300);
    if (random_below(seed, 2)) paint.transform = (brio_transform){1.2, 0.3, -0.5, 0.8, 30, -20};
    return paint;
}

TEST(each_pixel_is_within_rounding_of_the_formula) {
    uint64_t seed = 1;
    int compared = 0;
    for (int i = 0; i < 120; i++) {
        brio_paint_stop stops[12];
        const brio_paint_desc paint = random_gradient(&seed, stops, false);
        compared += assert_formula(&paint, 0.56);
    }
    assert_true(compared > 120 * WIDTH * HEIGHT / 4);
}

TEST(a_slow_gradient_has_no_bands_but_those_of_eight_bits) {
    assert_formula(&(brio_paint_desc){STOPS({0, BLACK}, {1, WHITE}), .from = {-9000, 0}, .to = {9000, 0}}, 0.52);
    assert_formula(&(brio_paint_desc){STOPS({0, {0.1f, 0.1f, 0.2f, 1}}, {1, {0.12f, 0.11f, 0.2f, 1}}), .to = {300, 20}},
                   0.52);
}

TEST(a_segment_follows_its_ease) {
    const char *const names[] = {"in_out_sine", "out_cubic", "out_bounce", "ease", "in_expo"};
    for (size_t i = 0; i < COUNT(names); i++) {
        brio_ease ease;
        assert_ok(brio_ease_parse(names[i], &ease, &last_error));
        assert_formula(&(brio_paint_desc){STOPS({0, RED}, {1, {0, 1, 1, 0.5f}, ease}), .to = {2 * WIDTH, 0},
                                          .transform = {1, 0, 0, 1, i % 2 * -WIDTH, 0}},
                       0.8);
    }
    const brio_ease steps = {BRIO_CURVE_STEPS, .as.steps = 3};
    assert_formula(&(brio_paint_desc){STOPS({0, BLACK}, {1, WHITE, steps}), .to = {WIDTH, 0}}, 0.52);
}

TEST(a_fade_to_transparent_keeps_its_hue) {
    canvas picture = fill(&(brio_paint_desc){STOPS({0, WHITE}, {1, {0, 0, 0, 0}}), .to = {WIDTH, 0}});
    for (int x = 0; x < WIDTH; x++) assert_int_equal(canvas_at(&picture, x, 0)[0], canvas_at(&picture, x, 0)[3]);
    canvas_free(&picture);
}

TEST(hard_stops_and_seams_are_anti_aliased) {
    canvas stop = fill(&(brio_paint_desc){STOPS({0.5f, BLACK}, {0.5f, WHITE}), .to = {200.5, 0}});
    canvas seam = fill(&(brio_paint_desc){STOPS({0, BLACK}, {1, WHITE}), .from = {100.25, 0}, .to = {1e6, 0},
                                          .extend = BRIO_EXTEND_REPEAT});
    canvas cone =
        fill(&(brio_paint_desc){BRIO_PAINT_CONIC, STOPS({0, BLACK}, {1, WHITE}), .from = {0, 70.25}, .to = {1, 70.25}});
    assert_true(canvas_at(&stop, 99, 9)[0] == 0 && canvas_at(&stop, 101, 9)[0] == 255);
    assert_near(canvas_at(&stop, 100, 9)[0], 0.75 * 255, 0.6);
    assert_near(canvas_at(&seam, 100, 9)[0], 0.25 * 255, 20); /* a float's digits, a million pixels from its start */
    assert_near(canvas_at(&cone, 280, 70)[0], 0.25 * 255, 1.5);
    canvas_free(&stop);
    canvas_free(&seam);
    canvas_free(&cone);
}

TEST(a_hard_stop_round_an_ellipse_has_its_area) {
    for (int focus = 0; focus < 2; focus++) {
        canvas picture = fill(&(brio_paint_desc){BRIO_PAINT_RADIAL, STOPS({0.5f, WHITE}, {0.5f}), .to = {100, 0},
                                                 .focus = {focus * 30, 0}, .transform = {2, 0, 0, 0.5, 150, 70}});
        int soft = 0;
        for (size_t i = 3; i < canvas_bytes(&picture); i += 4) soft += picture.pixels[i] > 5 && picture.pixels[i] < 250;
        assert_near(canvas_area(&picture), BRIO_PI * 100 * 25, 3);
        assert_near(soft, 429, 40); /* its perimeter */
        canvas_free(&picture);
    }
}

static void assert_plain(const brio_paint_desc *paint, const uint8_t color[4]) {
    canvas picture = fill(paint);
    for (size_t i = 0; i < canvas_bytes(&picture); i++) assert_near(picture.pixels[i], color[i % 4], 1);
    canvas_free(&picture);
}

TEST(a_gradient_of_no_size_shows_its_last_colour) {
    const uint8_t blue[4] = {0, 0, 255, 255}, purple[4] = {128, 0, 128, 255};
    for (int type = 0; type < 3; type++) {
        assert_plain(&(brio_paint_desc){type, STOPS({0, RED}, {1, BLUE}), .from = {5, 5}, .to = {5, 5}}, blue);
        assert_plain(&(brio_paint_desc){type, STOPS({0, RED}, {1, BLUE}), .to = {5, 5}, .transform = {1, 1, 1, 1}},
                     blue);
    }
    assert_plain(&(brio_paint_desc){STOPS({0, RED}, {1, BLUE}), .to = {0.3, 0}, .extend = BRIO_EXTEND_REPEAT}, purple);
}

TEST(a_focus_on_the_rim_paints_half_the_plane) {
    canvas picture = fill(&(brio_paint_desc){BRIO_PAINT_RADIAL, STOPS({0, BLACK}, {1, WHITE}), .from = {200, 70.5},
                                             .to = {300, 70.5}, .focus = {-100, 0}});
    assert_near(canvas_area(&picture), 200 * HEIGHT, 0.01);
    assert_near(canvas_at(&picture, 200, 70)[0], 100.5 / 200 * 255, 0.6);
    canvas_free(&picture);
}

TEST(a_cross_fade_mixes_its_paints) {
    const brio_paint_desc blue = {STOPS({0, BLUE})}, green = {STOPS({0, {0, 1, 0, 1}}), .other = &blue, 0.5f};
    assert_plain(&(brio_paint_desc){STOPS({0, RED}), .other = &green, 0.8f}, (uint8_t[]){51, 102, 102, 255});
}

static int extended(int index, int size, brio_extend extend) {
    if (extend == BRIO_EXTEND_REPEAT) return (index % size + size) % size;
    if (extend == BRIO_EXTEND_REFLECT) index = (index % (2 * size) + 2 * size) % (2 * size);
    if (extend == BRIO_EXTEND_REFLECT && index >= size) return 2 * size - 1 - index;
    return index < 0 ? 0 : index >= size ? size - 1 : index;
}

TEST(a_pattern_filters_its_region_and_extends_it) {
    uint64_t seed = 3;
    canvas noise = canvas_make(16, 12);
    canvas_fill_noise(&noise, &seed, false);
    brio_image *image = canvas_image(&noise);
    const brio_transform place = brio_transform_make((brio_vec2){120, 40}, 25, (brio_vec2){5, 4});
    brio_transform back;
    brio_transform_invert(&place, &back);
    for (int mode = 0; mode < 16; mode++) {
        const brio_paint_desc paint = {BRIO_PAINT_PATTERN,  mode % 4, place, .image = image, .region = {3, 2, 12, 9},
                                       .extend_y = mode / 4};
        canvas picture = fill(&paint);
        for (int i = 0; i < WIDTH * HEIGHT; i += 7) {
            const brio_vec2 at =
                brio_transform_point(&back, (brio_vec2){i % WIDTH + 0.5, floor(1.0 * i / WIDTH) + 0.5});
            double covered = paint.extend == BRIO_EXTEND_NONE ? fmin(fmax(fmin(at.x, 9 - at.x) * 5 + 0.5, 0), 1) : 1;
            if (paint.extend_y == BRIO_EXTEND_NONE) covered *= fmin(fmax(fmin(at.y, 7 - at.y) * 4 + 0.5, 0), 1);
            double expected[4] = {0};
            for (int tap = 0; tap < 4; tap++) {
                const int x = (int)floor(at.x - 0.5) + tap % 2, y = (int)floor(at.y - 0.5) + tap / 2;
                const uint8_t *texel =
                    canvas_at(&noise, 3 + extended(x, 9, paint.extend), 2 + extended(y, 7, paint.extend_y));
                for (int c = 0; c < 4; c++)
                    expected[c] += covered * texel[c] * (1 - fabs(at.x - 0.5 - x)) * (1 - fabs(at.y - 0.5 - y));
            }
            for (int c = 0; c < 4; c++) assert_near(picture.pixels[i * 4 + c], expected[c], 0.56);
        }
        canvas_free(&picture);
    }
    brio_image_destroy(image);
    canvas_free(&noise);
}

TEST(a_reduced_pattern_shows_its_mean) {
    canvas checks = canvas_make(32, 32);
    for (int i = 0; i < 32 * 32; i++) memset(checks.pixels + i * 4, (i + i / 32) % 2 ? 255 : 0, 4);
    brio_image *image = canvas_image(&checks);
    assert_plain(&(brio_paint_desc){BRIO_PAINT_PATTERN,
                                    BRIO_EXTEND_REPEAT,
                                    {0.27, 0.05, -0.05, 0.27},
                                    .image = image,
                                    .extend_y = BRIO_EXTEND_REFLECT},
                 (uint8_t[]){128, 128, 128, 128});
    brio_image_destroy(image);
    canvas_free(&checks);
}

TEST(a_paint_multiplies_the_quads_colour_and_coverage) {
    brio_quad disc = make_quad(NULL, 20, 20, 100, 100);
    disc.flags |= BRIO_QUAD_ELLIPSE;
    disc.color = (brio_color){0.5f, 0.5f, 0.5f, 0.5f};
    canvas picture = paint_quad(disc, &(brio_paint_desc){STOPS({0, RED}, {1, BLUE}), .from = {20.5}, .to = {120.5}});
    assert_near(canvas_area(&picture), BRIO_PI * 50 * 50 / 2, 20);
    assert_near(canvas_at(&picture, 45, 70)[0], 255 * 0.75 / 2, 0.6);
    canvas_free(&picture);
}

TEST(quads_of_different_matrices_share_a_paint_in_one_space) {
    const brio_paint_desc paint = {BRIO_PAINT_RADIAL, STOPS({0, RED}, {1, BLUE}), .from = {70, 30}, .to = {0, 0}};
    const brio_transform space = {2, 0, 0, 2, 0, 0};
    brio_quad quads[2] = {make_quad(NULL, 0, 0, 100, HEIGHT), make_quad(NULL, 0, 0, HEIGHT, 200)};
    place_quad(&quads[1], WIDTH, 0, 90, 1, 1);
    brio_draw_list list = {0};
    for (int i = 0; i < 2; i++) assert_ok(brio_draw_list_add(&list, &quads[i], &last_error));
    assert_ok(brio_paint_quads(&list, 0, 2, &paint, &space, &last_error));
    brio_paint_desc moved = paint;
    moved.transform = space;
    canvas parts = canvas_make(WIDTH, HEIGHT), whole = fill(&moved);
    draw_list(&parts, make_raster(BRIO_SIMD_AUTO), &list);
    for (size_t i = 0; i < canvas_bytes(&parts); i++) assert_near(parts.pixels[i], whole.pixels[i], 1);
    brio_draw_list_free(&list);
    canvas_free(&parts);
    canvas_free(&whole);
}

static void add_random_paints(brio_draw_list *list, uint64_t *seed, brio_image *const images[RANDOM_IMAGES]) {
    for (int i = 0; i < 12; i++) {
        brio_paint_stop stops[12];
        brio_paint_desc paint = random_gradient(seed, stops, true);
        if (random_below(seed, 4) == 0) {
            paint.type = BRIO_PAINT_PATTERN;
            paint.image = images[random_below(seed, RANDOM_IMAGES)];
            paint.extend_y = random_below(seed, 4);
            paint.filter = random_below(seed, 2);
        }
        const double scale = random_below(seed, 4) ? 1 : brio_pow(10, random_between(seed, -14, 14));
        brio_quad quad = make_quad(NULL, -20, 10.3, 290, 150);
        place_quad(&quad, 3, -9, random_between(seed, 0, 20), 1, 1);
        quad.color = (brio_color){0.4f, 0.4f, 0.4f, 0.4f};
        quad.blend = random_below(seed, 4);
        assert_ok(brio_draw_list_add(list, &quad, &last_error));
        assert_ok(
            brio_paint_quads(list, list->count - 1, 1, &paint, &(brio_transform){scale, 0, 0, scale}, &last_error));
    }
}

TEST(every_kernel_and_a_snapshot_give_the_same_pinned_bytes) {
    uint64_t seed = 5, hash = 0;
    canvas expected = canvas_make(WIDTH, HEIGHT), picture = canvas_make(WIDTH, HEIGHT);
    brio_snapshot_pool *pool;
    assert_ok(brio_snapshot_pool_create(NULL, &pool, &last_error));
    for (int round = 0; round < 12; round++) {
        brio_image *images[RANDOM_IMAGES];
        make_random_images(&seed, images);
        brio_draw_list list = {0};
        add_random_paints(&list, &seed, images);
        draw_list(&expected, make_raster(BRIO_SIMD_SCALAR), &list);
        brio_snapshot *snapshot;
        assert_ok(brio_snapshot_create(pool, &list, 1, &snapshot, &last_error));
        brio_draw_list_free(&list);
        destroy_random_images(images);
        const brio_draw_list *kept;
        assert_ok(brio_snapshot_lists(snapshot, &kept, &(size_t){0}, &last_error));
        draw_list(&picture, make_shuffled_raster(&(shuffler){seed, 3}), kept);
        assert_memory_equal(picture.pixels, expected.pixels, canvas_bytes(&picture));
        for (size_t i = 0; i < canvas_bytes(&picture); i++) hash = brio_hash(hash, picture.pixels[i]);
        brio_snapshot_destroy(snapshot);
    }
    assert_int_equal(hash, 0xd0f55d9ab77a6557);
    brio_snapshot_pool_destroy(pool);
    canvas_free(&expected);
    canvas_free(&picture);
}

TEST(a_bad_paint_is_refused_by_name) {
#define assert_refused(result, words, ...)                                                                             \
    assert_fails(brio_paint_check(&(brio_paint_desc){__VA_ARGS__}, &last_error), result, words)
    assert_refused(BRIO_ERROR_INVALID, "at least one stop", 0);
    assert_refused(BRIO_ERROR_INVALID, "stop 2: its position is 0.25", STOPS({0.5f}, {0.25f}));
    assert_refused(BRIO_ERROR_INVALID, "stop 1: each channel", STOPS({0, {2}}));
    assert_refused(BRIO_ERROR_INVALID, "must be finite", STOPS({0}), .to = {NAN});
    assert_refused(BRIO_ERROR_INVALID, "needs an image", BRIO_PAINT_PATTERN);
    assert_refused(BRIO_ERROR_LIMIT, "the limit is 4096", .stop_count = 5000);
    brio_paint_desc ring = {STOPS({0}), .other = &ring};
    assert_fails(brio_paint_check(&ring, &last_error), BRIO_ERROR_LIMIT, "more than 8");
    assert_fails(brio_paint_quads(&(brio_draw_list){0}, 0, 1, &ring, NULL, &last_error), BRIO_ERROR_INVALID, "has 0");
}

TEST(the_edge_of_a_cone_is_anti_aliased) {
    /* From the focus the circle fills 30 degrees either way, so the cone is 2 x tan(30) wide. */
    canvas picture = fill(&(brio_paint_desc){BRIO_PAINT_RADIAL, STOPS({0, RED}, {1, BLUE}), .from = {200, 70},
                                             .to = {250, 70}, .focus = {-100, 0}});
    for (int x = 110; x < 210; x++) {
        double width = 0;
        for (int y = 0; y < HEIGHT; y++) width += canvas_at(&picture, x, y)[3] / 255.0;
        assert_near(width, 2 * (x + 0.5 - 100) / sqrt(3), 0.15);
    }
    canvas_free(&picture);
}

TEST(an_upright_pattern_has_the_pixels_of_one_that_is_not_quite) {
    uint64_t seed = 8;
    canvas noise = canvas_make(37, 23);
    canvas_fill_noise(&noise, &seed, false);
    brio_image *image = canvas_image(&noise);
    const double scales[] = {1, 3.3, 0.4, -1, 0.13};
    for (int i = 0; i < 80; i++) {
        brio_paint_desc paint = {BRIO_PAINT_PATTERN,
                                 i % 4,
                                 {scales[i % 5], 0, 0, scales[i / 16], 40 + i % 3 * 0.3, 9.5},
                                 .image = image,
                                 .extend_y = i / 4 % 4,
                                 .filter = i % 7 == 0};
        canvas upright = fill(&paint);
        paint.transform.b = 1e-25;
        canvas turned = fill(&paint);
        assert_memory_equal(upright.pixels, turned.pixels, canvas_bytes(&upright));
        canvas_free(&upright);
        canvas_free(&turned);
    }
    brio_image_destroy(image);
    canvas_free(&noise);
}

TEST(many_eased_stops_take_bounded_memory) {
    static brio_paint_stop stops[BRIO_MAX_PAINT_STOPS];
    for (int i = 0; i < BRIO_MAX_PAINT_STOPS; i++) {
        stops[i] =
            (brio_paint_stop){(float)i / BRIO_MAX_PAINT_STOPS, {i % 2, 0, 0, 1}, {BRIO_CURVE_STEPS, .as.steps = 999}};
        if (i % 3) assert_ok(brio_ease_parse("out_bounce", &stops[i].ease, &last_error));
    }
    brio_draw_list list = {0};
    brio_snapshot_pool *pool;
    brio_snapshot *snapshot;
    assert_ok(brio_draw_list_add(&list, &(brio_quad){0}, &last_error));
    assert_ok(brio_paint_quads(&list, 0, 1, &(brio_paint_desc){.stops = stops, BRIO_MAX_PAINT_STOPS, .to = {9, 0}},
                               NULL, &last_error));
    assert_ok(brio_snapshot_pool_create(NULL, &pool, &last_error));
    assert_ok(brio_snapshot_create(pool, &list, 1, &snapshot, &last_error));
    assert_true(brio_snapshot_pool_bytes(pool) < 4 << 20);
    brio_snapshot_destroy(snapshot);
    brio_snapshot_pool_destroy(pool);
    brio_draw_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_is_within_rounding_of_the_formula),
        cmocka_unit_test(a_slow_gradient_has_no_bands_but_those_of_eight_bits),
        cmocka_unit_test(a_segment_follows_its_ease),
        cmocka_unit_test(a_fade_to_transparent_keeps_its_hue),
        cmocka_unit_test(hard_stops_and_seams_are_anti_aliased),
        cmocka_unit_test(a_hard_stop_round_an_ellipse_has_its_area),
        cmocka_unit_test(a_gradient_of_no_size_shows_its_last_colour),
        cmocka_unit_test(a_focus_on_the_rim_paints_half_the_plane),
        cmocka_unit_test(a_cross_fade_mixes_its_paints),
        cmocka_unit_test(a_pattern_filters_its_region_and_extends_it),
        cmocka_unit_test(a_reduced_pattern_shows_its_mean),
        cmocka_unit_test(a_paint_multiplies_the_quads_colour_and_coverage),
        cmocka_unit_test(quads_of_different_matrices_share_a_paint_in_one_space),
        cmocka_unit_test(every_kernel_and_a_snapshot_give_the_same_pinned_bytes),
        cmocka_unit_test(a_bad_paint_is_refused_by_name),
        cmocka_unit_test(the_edge_of_a_cone_is_anti_aliased),
        cmocka_unit_test(an_upright_pattern_has_the_pixels_of_one_that_is_not_quite),
        cmocka_unit_test(many_eased_stops_take_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Promises that hold for any filter, tried on random ones. */
#include "filter_support.h"

#include <float.h>

enum { WIDTH = 290, HEIGHT = 150, KINDS = BRIO_FILTER_DISPLACE };

/* From numbers between 0 and 1, and a length. */
static brio_filter_desc make_filter(brio_filter_kind kind, const float n[8], float size) {
    const brio_color color = {n[4], n[5], n[6], n[7]};
    const float x = (n[1] - 0.5f) * 40, y = (n[2] - 0.5f) * 40;
    switch (kind) {
    case BRIO_FILTER_BLUR:
        return (brio_filter_desc){kind, .blur = {size, n[0] < 0.3f ? 0 : size * n[1], n[2] < 0.5f ? 0 : n[3] * 360}};
    case BRIO_FILTER_SHADOW: return (brio_filter_desc){kind, .shadow = {x, y, size, color}};
    case BRIO_FILTER_GLOW: return (brio_filter_desc){kind, .glow = {size, n[0] * 8, color, (float)(int)(n[1] * 3) / 2}};
    case BRIO_FILTER_BLOOM: return (brio_filter_desc){kind, .bloom = {size, n[0] * 3, n[1]}};
    case BRIO_FILTER_OUTLINE: return (brio_filter_desc){kind, .outline = {size / 3, color}};
    case BRIO_FILTER_FLASH: return (brio_filter_desc){kind, .flash = {n[0], color}};
    case BRIO_FILTER_ADJUST: return (brio_filter_desc){kind, .adjust = {n[0] * 2, n[1] * 2, size, n[3] * 360}};
    case BRIO_FILTER_MATRIX:
        return (brio_filter_desc){
            kind, .matrix = {{n[0], n[1], -size}, {0, n[2], 0, 0, n[3]}, {n[4], 0, size}, {n[5], 0, 0, n[6]}}};
    case BRIO_FILTER_PIXELATE: return (brio_filter_desc){kind, .pixelate = {size, x, y}};
    case BRIO_FILTER_NOISE:
        return (brio_filter_desc){kind, .noise = {x, size, n[0] * 9, n[3] < 0.5f ? 0 : size, x, y, 7}};
    case BRIO_FILTER_RIPPLE: return (brio_filter_desc){kind, .ripple = {x, n[0] * 100, size, x, y}};
    default: return (brio_filter_desc){kind, .displace = {size, y}};
    }
}

typedef struct trial {
    brio_surface source, map;
    brio_transform transform;
    filtering how;
} trial;

/* It is the same on every platform. */
static void make_trial(int number, trial *made) {
    uint64_t seed = 1000 + number;
    float numbers[9];
    int edges[4];
    for (int i = 0; i < 9; i++) numbers[i] = (float)random_between(&seed, 0, 1);
    for (int i = 0; i < 4; i++) edges[i] = random_below(&seed, i % 2 ? 130 : 260);
    made->source = surface_make(edges[0] - 60, edges[1] - 40, edges[0] - 59 + edges[2], edges[1] - 39 + edges[3]);
    made->map = surface_make(20, 10, 280, 100);
    surface_fill_noise(&made->source, &seed);
    surface_fill_noise(&made->map, &seed);
    const double turn = random_between(&seed, 0, 360), stretch = random_between(&seed, 0.3, 2);
    const int round = number / KINDS;
    made->transform =
        brio_transform_make((brio_vec2){100.3, 60.6}, round % 2 ? turn : 0, (brio_vec2){round % 3 ? stretch : 1, 1});
    made->transform.c += round % 5 == 4 ? 0.5 : 0;
    made->how = (filtering){make_filter(BRIO_FILTER_BLUR + number % KINDS, numbers, numbers[8] * numbers[8] * 40),
                            &made->transform};
    if (made->how.filter.kind == BRIO_FILTER_DISPLACE) made->how.map = &made->map;
}

static void free_trial(trial *made) {
    surface_free(&made->source);
    surface_free(&made->map);
}

TEST(a_filter_gives_the_same_bits_on_any_kernel_and_threads_and_wherever_it_is_cut) {
    uint64_t seed = 5;
    for (int number = 0; number < KINDS * 15; number++) {
        trial made;
        make_trial(number, &made);
        brio_surface whole = filtered(&made.source, made.how, WIDTH, HEIGHT);
        const int left = random_below(&seed, WIDTH - 40), top = random_below(&seed, HEIGHT - 40);
        const int side = 1 + random_below(&seed, 40);
        brio_surface part = surface_make(left, top, left + side, top + side);
        filter_into(&part, &made.source, made.how);
        made.how.simd = BRIO_SIMD_SCALAR;
        brio_surface scalar = filtered(&made.source, made.how, WIDTH, HEIGHT);
        made.how.jobs = &(shuffler){number, 3};
        brio_surface threaded = filtered(&made.source, made.how, WIDTH, HEIGHT);
        if (surface_difference(&part, &whole) > 0) fail_msg("trial %d depends on the cut", number);
        if (surface_difference(&scalar, &whole) > 0) fail_msg("trial %d depends on the kernel", number);
        if (surface_difference(&threaded, &whole) > 0) fail_msg("trial %d depends on the threads", number);
        for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
            if (whole.pixels[i] < 0 || whole.pixels[i] > BRIO_SURFACE_WHITE)
                fail_msg("trial %d is out of range", number);
        }
        surface_free(&threaded);
        surface_free(&scalar);
        surface_free(&part);
        surface_free(&whole);
        free_trial(&made);
    }
}

/* A blur that comes first takes its source tile by tile, and one that comes second takes it whole. */
TEST(a_large_blur_shows_no_seams_between_tiles) {
    const brio_filter_desc filters[] = {{BRIO_FILTER_RIPPLE, .ripple = {1, 1, 1, -5000}},
                                        {BRIO_FILTER_BLUR, .blur = {4, 7}}};
    uint64_t seed = 9;
    canvas noise = canvas_make(520, 262), pictures[2] = {canvas_make(515, 259), canvas_make(515, 259)};
    canvas_fill_noise(&noise, &seed, false);
    brio_image *image = canvas_image(&noise);
    brio_raster *raster = make_shuffled_raster(&(shuffler){1, 3});
    for (int number = 0; number < 12; number++) {
        brio_quad quad = make_quad(image, number % 3 - 1, number % 4 - 2, 520, 262);
        assert_true(brio_quad_crop(&quad, (brio_box){-9, -9, 511 + (number >> 1), 255 + (number >> 1)}, true));
        for (int first = 0; first < 2; first++) {
            brio_draw_list list = {0};
            brio_layer layer = brio_layer_make();
            layer.filters = filters + first;
            layer.filter_count = COUNT(filters) - first;
            layer.backdrop = layer.clipped = number % 2;
            layer.clip = (brio_pixel_box){number * 23, number * 11, 515, 259};
            if (layer.backdrop) assert_ok(brio_draw_list_add(&list, &quad, &last_error));
            assert_ok(brio_layer_begin(&list, &layer, &last_error));
            if (!layer.backdrop) assert_ok(brio_draw_list_add(&list, &quad, &last_error));
            assert_ok(brio_layer_end(&list, &last_error));
            canvas_draw_with(&pictures[first], raster, list.quads, list.count, false);
            brio_draw_list_free(&list);
        }
        assert_true(canvas_area(&pictures[0]) > 10000);
        assert_memory_equal(pictures[0].pixels, pictures[1].pixels, canvas_bytes(&pictures[0]));
    }
    brio_raster_destroy(raster);
    brio_image_destroy(image);
    canvas_free(&noise);
    canvas_free(&pictures[0]);
    canvas_free(&pictures[1]);
}

TEST(a_backdrop_is_filtered_as_if_its_border_went_on) {
    enum { SIDE = 45, MARGIN = 600 };
    uint64_t seed = 8;
    brio_surface frame = surface_make(0, 0, SIDE, SIDE), wide = surface_make(-MARGIN, -MARGIN, MARGIN, MARGIN);
    surface_fill_noise(&frame, &seed);
    for (int y = -MARGIN; y < MARGIN; y++) {
        for (int x = -MARGIN; x < MARGIN; x++) {
            const int column = (int)fmin(fmax(x, 0), SIDE - 1), row = (int)fmin(fmax(y, 0), SIDE - 1);
            memcpy(brio_surface_at(&wide, x, y), brio_surface_at(&frame, column, row), 8);
        }
    }
    for (int number = 0; number < KINDS * 6; number++) {
        trial made;
        make_trial(number, &made);
        brio_surface expected = filtered(&wide, made.how, SIDE, SIDE);
        made.how.backdrop = true;
        brio_surface result = filtered(&frame, made.how, SIDE, SIDE);
        if (surface_difference(&result, &expected) > 0) fail_msg("trial %d differs", number);
        surface_free(&result);
        surface_free(&expected);
        free_trial(&made);
    }
    surface_free(&wide);
    surface_free(&frame);
}

TEST(a_filter_starts_from_nothing_without_a_step) {
    const float little = 0.0005f;
    const brio_color white = {1, 1, 1, 1};
    const brio_filter_desc filters[] = {{BRIO_FILTER_BLUR, .blur = {little, little}},
                                        {BRIO_FILTER_BLUR, .blur = {little, 0, 30}},
                                        {BRIO_FILTER_GLOW, .glow = {little, 1, white}},
                                        {BRIO_FILTER_GLOW, .glow = {10, little, white}},
                                        {BRIO_FILTER_BLOOM, .bloom = {10, little, 0}},
                                        {BRIO_FILTER_BLOOM, .bloom = {10, 1, 1 - little}},
                                        {BRIO_FILTER_OUTLINE, .outline = {little, white}},
                                        {BRIO_FILTER_FLASH, .flash = {little, white}},
                                        {BRIO_FILTER_ADJUST, .adjust = {1, 1, 1, little}},
                                        {BRIO_FILTER_PIXELATE, .pixelate = {little}},
                                        {BRIO_FILTER_NOISE, .noise = {little, 10}},
                                        {BRIO_FILTER_RIPPLE, .ripple = {little, 20, 10}},
                                        {BRIO_FILTER_RIPPLE, .ripple = {10, 12.5f, little, 0.5f, 0.2f + 0.3f}}};
    uint64_t seed = 6;
    brio_surface source = surface_make(5, 5, 45, 45);
    surface_fill_noise(&source, &seed);
    for (size_t i = 0; i < COUNT(filters); i++) {
        brio_surface result = filtered(&source, (filtering){filters[i]}, 50, 50);
        assert_near(surface_difference(&result, &source), 0, 0.5);
        surface_free(&result);
    }
    surface_free(&source);
}

TEST(huge_and_tiny_numbers_give_pixels_in_range_and_the_same_on_any_kernel) {
    const float numbers[8] = {0.6f, 0.7f, 0.2f, 0.9f, 1, 1, 1, 1}, sizes[] = {FLT_MIN, 5, FLT_MAX};
    const brio_transform transforms[] = {
        {1, 0, 0, 1, 1e30, -1e30}, {1e30, 0, 0, 1e30}, {1e-30, 0, 0, 1e-30}, {1, 0, 0, 0}};
    uint64_t seed = 7;
    brio_surface source = surface_make(2, 2, 11, 11);
    surface_fill_noise(&source, &seed);
    for (size_t i = 0; i < KINDS * COUNT(sizes) * COUNT(transforms); i++) {
        filtering how = {make_filter(BRIO_FILTER_BLUR + i % KINDS, numbers, sizes[i / KINDS % COUNT(sizes)]),
                         &transforms[i / KINDS / COUNT(sizes)]};
        brio_surface result = filtered(&source, how, 13, 13);
        how.simd = BRIO_SIMD_SCALAR;
        brio_surface scalar = filtered(&source, how, 13, 13);
        assert_near(surface_difference(&result, &scalar), 0, 0);
        for (int at = 0; at < 13 * 13 * 4; at++) assert_near(result.pixels[at] / LEVEL, 127.5, 127.5);
        surface_free(&scalar);
        surface_free(&result);
    }
    surface_free(&source);
}

TEST(filtered_pictures_have_not_drifted) {
    uint64_t hash = 0;
    for (int number = 0; number < KINDS * 5; number++) {
        trial made;
        make_trial(number, &made);
        brio_surface result = filtered(&made.source, made.how, WIDTH, HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT * 4; i++) hash = hash * 1099511628211u + (uint64_t)result.pixels[i];
        surface_free(&result);
        free_trial(&made);
    }
    assert_int_equal(hash, 0xdaf9cd33aced84fb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filter_gives_the_same_bits_on_any_kernel_and_threads_and_wherever_it_is_cut),
        cmocka_unit_test(a_large_blur_shows_no_seams_between_tiles),
        cmocka_unit_test(a_backdrop_is_filtered_as_if_its_border_went_on),
        cmocka_unit_test(a_filter_starts_from_nothing_without_a_step),
        cmocka_unit_test(huge_and_tiny_numbers_give_pixels_in_range_and_the_same_on_any_kernel),
        cmocka_unit_test(filtered_pictures_have_not_drifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

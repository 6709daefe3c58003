/* Images: filters, regions, repeats and mipmaps. */
#include "raster_support.h"

static const uint8_t red[4] = {255, 0, 0, 255}, green[4] = {0, 255, 0, 255};

static brio_image *make_noise(uint64_t seed, int width, int height) {
    canvas texels = canvas_make(width, height);
    canvas_fill_noise(&texels, &seed, true);
    brio_image *image = canvas_image(&texels);
    canvas_free(&texels);
    return image;
}

static const uint8_t *texel_at(const brio_image *image, int x, int y) {
    return brio_image_pixels(image) + (y * brio_image_width(image) + x) * 4;
}

TEST(an_aligned_opaque_image_is_copied_exactly_over_anything) {
    brio_image *image = make_noise(1, 270, 140);
    brio_raster *raster = make_raster(BRIO_SIMD_AUTO);
    canvas picture = canvas_make(290, 290);
    uint64_t seed = 2;
    for (int trial = 0; trial < 8; trial++) {
        brio_quad quad = make_quad(image, 0, 0, 270, 140);
        const float matrices[4][6] = {
            {1, 0, 0, 1, 7, 3}, {-1, 0, 0, 1, 277, 3}, {0, 1, -1, 0, 150, 9}, {-1, 0, 0, -1, 280, 200}};
        const float *m = memcpy(quad.matrix, matrices[trial % 4], sizeof quad.matrix);
        quad.filter = trial / 4;
        canvas_fill_noise(&picture, &seed, false);
        canvas_draw_with(&picture, raster, &quad, 1, true);
        for (int y = 0; y < 140; y++) {
            for (int x = 0; x < 270; x++) {
                int column = (int)(m[0] * (x + 0.5) + m[2] * (y + 0.5) + m[4]);
                int row = (int)(m[1] * (x + 0.5) + m[3] * (y + 0.5) + m[5]);
                assert_memory_equal(canvas_at(&picture, column, row), texel_at(image, x, y), 4);
            }
        }
    }
    canvas_free(&picture);
    brio_raster_destroy(raster);
    brio_image_destroy(image);
}

TEST(the_far_end_of_the_widest_image_is_sampled_as_exactly_as_the_near) {
    brio_image *image = make_noise(3, BRIO_MAX_IMAGE_SIDE, 1);
    canvas picture = canvas_make(BRIO_MAX_IMAGE_SIDE, 1);
    brio_quad quad = make_quad(image, 0, 0, BRIO_MAX_IMAGE_SIDE, 1);
    canvas_draw(&picture, &quad, 1);
    assert_memory_equal(picture.pixels, brio_image_pixels(image), canvas_bytes(&picture));
    quad.matrix[4] = 0.25f;
    canvas_draw(&picture, &quad, 1);
    for (int x = 1; x < BRIO_MAX_IMAGE_SIDE; x++) {
        double expected = 0.25 * texel_at(image, x - 1, 0)[0] + 0.75 * texel_at(image, x, 0)[0];
        assert_near(canvas_at(&picture, x, 0)[0], expected, 0.53);
    }
    canvas_free(&picture);
    brio_image_destroy(image);
}

TEST(pixel_art_has_even_texels_and_hard_edges_at_any_offset) {
    brio_image *image = make_noise(4, 90, 5);
    canvas picture = canvas_make(290, 24);
    const double offsets[] = {2, 2.3, 2.5, 2.7};
    for (size_t i = 0; i < COUNT(offsets) * 2; i++) {
        double offset = offsets[i / 2];
        bool mirrored = i % 2;
        brio_quad quad = make_quad(image, 0, 0, 90, 5);
        place_quad(&quad, mirrored ? offset + 270 : offset, offset, 0, mirrored ? -3 : 3, 3);
        quad.filter = BRIO_FILTER_NEAREST;
        canvas_draw(&picture, &quad, 1);
        int first = (int)ceil(offset - 0.5);
        assert_true(canvas_area(&picture) == 270 * 15);
        for (int y = 0; y < 15; y++) {
            for (int x = 0; x < 270; x++) {
                const uint8_t *texel = texel_at(image, mirrored ? 89 - x / 3 : x / 3, y / 3);
                assert_memory_equal(canvas_at(&picture, first + x, first + y), texel, 4);
            }
        }
    }
    canvas_free(&picture);
    brio_image_destroy(image);
}

TEST(nothing_outside_a_region_shows_at_any_scale) {
    canvas texels = canvas_make(131, 100), picture = canvas_make(48, 48);
    const brio_pixel_box regions[] = {
        {33, 17, 96, 81}, {64, 32, 128, 96}, {5, 7, 6, 8}, {1, 1, 131, 100}, {0, 0, 130, 3}};
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT(regions); i++) {
        canvas_fill(&texels, (brio_pixel_box){0, 0, 131, 100}, red);
        canvas_fill(&texels, regions[i], green);
        brio_image *image = canvas_image(&texels);
        for (int trial = 0; trial < 120; trial++) {
            float reach = (float)exp(random_between(&seed, 0, 10)); /* past the region, and over the whole target */
            brio_quad quad = make_quad(image, -40, -40, 80, 80);
            place_quad(&quad, 24, 24, trial % 2 ? random_between(&seed, 0, 360) : 0, 1, 1);
            quad.region = regions[i];
            quad.source = (brio_box){-reach, -reach, reach, reach};
            quad.flags = random_below(&seed, 4) * BRIO_QUAD_REPEAT_X;
            quad.filter = trial % 5 == 0;
            canvas_draw(&picture, &quad, 1);
            for (size_t at = 0; at < canvas_bytes(&picture); at += 4)
                assert_memory_equal(picture.pixels + at, green, 4);
        }
        brio_image_destroy(image);
    }
    canvas_free(&texels);
    canvas_free(&picture);
}

TEST(a_slice_filters_with_its_neighbours_in_the_region) {
    brio_image *image = make_noise(6, 40, 20);
    canvas expected = canvas_make(100, 70), picture = canvas_make(100, 70);
    for (int degrees = 0; degrees <= 12; degrees += 12) {
        brio_quad whole = make_quad(image, 0, 0, 40, 20), slices[40];
        place_quad(&whole, 12.25, 3.5, degrees, 2, 2);
        for (int i = 0; i < 40; i++) {
            slices[i] = whole;
            assert_true(brio_quad_crop(&slices[i], (brio_box){i, -9, i + 1, 99}, true));
        }
        canvas_draw(&expected, &whole, 1);
        canvas_draw(&picture, slices, COUNT(slices));
        for (size_t i = 0; i < canvas_bytes(&picture); i++) assert_near(picture.pixels[i], expected.pixels[i], 2);
    }
    canvas_free(&expected);
    canvas_free(&picture);
    brio_image_destroy(image);
}

TEST(a_repeat_filters_across_its_wrap) {
    brio_image *image = make_noise(7, 20, 12);
    canvas picture = canvas_make(300, 20);
    const brio_pixel_box regions[] = {{3, 2, 16, 9}, {4, 4, 5, 5}, {0, 0, 3, 12}};
    for (size_t i = 0; i < COUNT(regions); i++) {
        brio_quad quad = make_quad(image, 0, 0, 300, 20);
        brio_pixel_box region = quad.region = regions[i];
        int width = region.right - region.left, height = region.bottom - region.top;
        quad.flags = BRIO_QUAD_REPEAT_X | BRIO_QUAD_REPEAT_Y;
        quad.source = (brio_box){0.5f - 1000.0f * width, 0.5f, 300.5f - 1000.0f * width, 20.5f};
        canvas_draw(&picture, &quad, 1);
        for (int at = 0; at < 300 * 20; at++) {
            double mean = 0;
            for (int tap = 0; tap < 4; tap++) {
                int x = (at % 300 + tap % 2) % width, y = (at / 300 + tap / 2) % height;
                mean += texel_at(image, region.left + x, region.top + y)[1] / 4.0;
            }
            assert_near(picture.pixels[at * 4 + 1], mean, 0.53);
        }
    }
    canvas_free(&picture);
    brio_image_destroy(image);
}

TEST(a_repeat_keeps_its_exact_period_at_every_mip_level) {
    canvas texels = canvas_make(120, 1), picture = canvas_make(1200, 1);
    canvas_fill(&texels, (brio_pixel_box){0, 0, 60, 1}, red);
    canvas_fill(&texels, (brio_pixel_box){60, 0, 120, 1}, green);
    brio_image *image = canvas_image(&texels);
    const int periods[] = {101, 60, 50, 24, 15, 8, 5}; /* in pixels, of a region of 101 texels */
    for (size_t i = 0; i < COUNT(periods); i++) {
        int period = periods[i], repeats = 1200 / period;
        brio_quad quad = make_quad(image, 0, 0, repeats * period, 1);
        quad.region = (brio_pixel_box){9, 0, 110, 1};
        quad.source = (brio_box){0, 0, 101.0f * repeats, 1};
        quad.flags = BRIO_QUAD_REPEAT_X;
        canvas_draw(&picture, &quad, 1);
        assert_true(canvas_at(&picture, period / 4, 0)[0] > 200 && canvas_at(&picture, period * 3 / 4, 0)[0] < 55);
        for (int x = period; x < repeats * period; x++) {
            assert_near(canvas_at(&picture, x, 0)[0], canvas_at(&picture, x % period, 0)[0], 2);
        }
    }
    canvas_free(&texels);
    canvas_free(&picture);
    brio_image_destroy(image);
}

static brio_image *make_checkerboard(int side) {
    canvas texels = canvas_make(side, side);
    for (int i = 0; i < side * side; i++) memcpy(texels.pixels + i * 4, (i + i / side) % 2 ? red : green, 4);
    brio_image *image = canvas_image(&texels);
    canvas_free(&texels);
    return image;
}

/* How far the red of a checkerboard, drawn at this scale, strays from its mean. */
static double checkerboard_contrast(const brio_image *image, double scale, double degrees, int side) {
    canvas picture = canvas_make(side, side);
    brio_quad quad = make_quad(image, -4096, -4096, 8192, 8192);
    quad.source = quad.box;
    quad.flags = BRIO_QUAD_REPEAT_X | BRIO_QUAD_REPEAT_Y;
    place_quad(&quad, 0.5 - scale / 2, 0.5 - scale / 2, degrees, scale, scale); /* a texel's centre on a pixel's */
    canvas_draw(&picture, &quad, 1);
    double contrast = 0;
    for (int i = 0; i < side * side; i++) contrast = fmax(contrast, fabs(picture.pixels[i * 4] - 127.5));
    canvas_free(&picture);
    return contrast;
}

TEST(detail_finer_than_a_pixel_fades_to_its_mean_without_a_jump) {
    brio_image *image = make_checkerboard(64);
    for (int step = 0; step < 20; step++)
        assert_true(checkerboard_contrast(image, 0.5 * pow(0.8, step), step * 9, 16) <= 1);
    double last = 127.5;
    for (int size = 400; size >= 180; size--) {
        double contrast = checkerboard_contrast(image, size / 400.0, 0, 1);
        assert_near(contrast, last, 4);
        last = contrast;
    }
    assert_true(last <= 1);
    brio_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_aligned_opaque_image_is_copied_exactly_over_anything),
        cmocka_unit_test(the_far_end_of_the_widest_image_is_sampled_as_exactly_as_the_near),
        cmocka_unit_test(pixel_art_has_even_texels_and_hard_edges_at_any_offset),
        cmocka_unit_test(nothing_outside_a_region_shows_at_any_scale),
        cmocka_unit_test(a_slice_filters_with_its_neighbours_in_the_region),
        cmocka_unit_test(a_repeat_filters_across_its_wrap),
        cmocka_unit_test(a_repeat_keeps_its_exact_period_at_every_mip_level),
        cmocka_unit_test(detail_finer_than_a_pixel_fades_to_its_mean_without_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

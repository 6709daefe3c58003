/* Coverage: edges, joints, feathers and ellipses, against their geometry. */
#include "raster_support.h"

/* A byte may be rounded either way when the exact value is all but half-way. */
#define ROUNDING 0.53

static int alpha_at(const canvas *picture, int x, int y) {
    return canvas_at(picture, x, y)[3];
}

static double overlap(double low, double high, int pixel) {
    return fmax(0, fmin(high, pixel + 1) - fmax(low, pixel));
}

TEST(an_upright_box_covers_each_pixel_by_its_exact_area) {
    canvas picture = canvas_make(24, 24);
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        double x = random_between(&seed, -3, 15);
        double y = random_between(&seed, -3, 15);
        double width = exp(random_between(&seed, -4, 3));
        double height = exp(random_between(&seed, -4, 3));
        brio_quad quad = make_quad(NULL, -0.5, -0.5, 1, 1);
        bool on_its_side = trial % 2;
        place_quad(&quad, x + width / 2, y + height / 2, 90 * (trial % 4), on_its_side ? height : width,
                   (trial % 3 ? 1 : -1) * (on_its_side ? width : height));
        canvas_draw(&picture, &quad, 1);
        for (int i = 0; i < 24 * 24; i++) {
            double area = overlap(x, x + width, i % 24) * overlap(y, y + height, i / 24);
            assert_near(alpha_at(&picture, i % 24, i / 24), 255 * area, ROUNDING);
        }
    }
    canvas_free(&picture);
}

TEST(a_turned_or_sheared_box_keeps_its_area) {
    canvas picture = canvas_make(100, 100);
    const double heights[] = {0.25, 1, 3.5, 30};
    for (int degrees = 7; degrees < 360; degrees += 23) {
        for (size_t i = 0; i < COUNT(heights); i++) {
            brio_quad quad = make_quad(NULL, -30, -heights[i] / 2, 60, heights[i]);
            place_quad(&quad, 50.3, 49.6, degrees, 1, 1);
            if (degrees % 2) quad.matrix[2] += quad.matrix[0] / 2, quad.matrix[3] += quad.matrix[1] / 2;
            canvas_draw(&picture, &quad, 1);
            assert_near(canvas_area(&picture), 60 * heights[i], 0.8);
        }
    }
    canvas_free(&picture);
}

TEST(a_box_far_larger_than_the_target_fills_it_and_keeps_a_sharp_edge) {
    canvas picture = canvas_make(40, 30);
    brio_quad quad = make_quad(NULL, 0, 0, 1, 1);
    quad.box = (brio_box){-1e30f, -1e30f, 1e30f, 1e30f};
    for (int degrees = 0; degrees < 360; degrees += 30) {
        place_quad(&quad, 0, 0, degrees, 1, 1);
        canvas_draw(&picture, &quad, 1);
        assert_true(canvas_area(&picture) == 40 * 30);
    }
    place_quad(&quad, 0, 0, 0, 1, 1);
    quad.box.right = 10.25f;
    canvas_draw(&picture, &quad, 1);
    assert_true(alpha_at(&picture, 9, 5) == 255 && alpha_at(&picture, 10, 5) == 64 && alpha_at(&picture, 11, 5) == 0);
    canvas_free(&picture);
}

TEST(a_feather_is_a_linear_ramp_centred_on_the_edge) {
    canvas picture = canvas_make(80, 80);
    brio_quad quad = make_quad(NULL, 10, 10, 20, 20);
    place_quad(&quad, 0, 0, 0, 2, 2);
    quad.feather = 5; /* 10 pixels, about the edges at 20 and 60 */
    canvas_draw(&picture, &quad, 1);
    for (int i = 0; i < 80; i++) {
        double expected = 255 * fmin(1, fmax(0, (25 - fabs(i + 0.5 - 40)) / 10));
        assert_near(alpha_at(&picture, i, 40), expected, ROUNDING);
        assert_near(alpha_at(&picture, 40, i), expected, ROUNDING);
    }
    canvas_free(&picture);
}

/* Half-transparent slices that reach past the target: a gap would leave 0, and an overlap 192. */
static void check_slices(const canvas *picture, const brio_quad *whole, float width, bool columns) {
    static brio_quad slices[2000];
    size_t count = 0;
    for (int i = -(int)(350 / width); i < 350 / width; i++) {
        float from = (float)i * width, to = (float)(i + 1) * width, shift = 20 * sinf((float)i);
        slices[count] = *whole;
        slices[count].box =
            columns ? (brio_box){from, shift - 500, to, shift + 500} : (brio_box){shift - 500, from, shift + 500, to};
        slices[count++].flags =
            columns ? BRIO_QUAD_ABUT_LEFT | BRIO_QUAD_ABUT_RIGHT : BRIO_QUAD_ABUT_TOP | BRIO_QUAD_ABUT_BOTTOM;
    }
    canvas_draw(picture, slices, count);
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (picture->pixels[i * 4 + 3] != 128) fail_msg("pixel %d has alpha %d", i, picture->pixels[i * 4 + 3]);
    }
}

TEST(abutting_slices_share_every_pixel_exactly_once_at_any_angle) {
    canvas picture = canvas_make(270, 135);
    const double angles[] = {0, 90, 180, 270, 45, 135, 1e-6, 89.99999, 0.3, 26.56505117707799, 71, 200.5};
    const float widths[] = {1, 0.4f, 7.3f};
    brio_quad whole = make_quad(NULL, 0, 0, 1, 1);
    whole.color = (brio_color){0, 0, 0, 128 / 255.0f};
    for (size_t i = 0; i < COUNT(angles) * 6; i++) {
        /* At half a pixel and scale 1, the joints run through the centres. */
        place_quad(&whole, 135.5, 67.5, angles[i / 6], i % 3 == 2 ? -0.7 : 1, i % 3 == 2 ? 1.9 : 1);
        check_slices(&picture, &whole, widths[i % 3], i % 2);
    }
    canvas_free(&picture);
}

static brio_quad make_ellipse(double x, double y, double radius_x, double radius_y, double degrees) {
    brio_quad quad = make_quad(NULL, -radius_x, -radius_y, 2 * radius_x, 2 * radius_y);
    quad.flags = BRIO_QUAD_ELLIPSE;
    place_quad(&quad, x, y, degrees, 1, 1);
    return quad;
}

TEST(an_ellipse_of_any_size_keeps_its_area) {
    canvas picture = canvas_make(100, 100);
    const double radii[][3] = {{0.2, 0.2, 0.15}, {0.5, 0.5, 0.15}, {1, 1, 0.06},   {2.5, 2.5, 0.02},
                               {40, 40, 0.001},  {45, 6, 0.005},   {30, 0.2, 0.15}}; /* and the relative error */
    uint64_t seed = 2;
    for (int trial = 0; trial < 140; trial++) {
        const double *radius = radii[trial % COUNT(radii)];
        double x = random_between(&seed, 49, 51);
        double y = random_between(&seed, 49, 51);
        brio_quad quad = make_ellipse(x, y, radius[0], radius[1], random_between(&seed, 0, 360));
        canvas_draw(&picture, &quad, 1);
        assert_near(canvas_area(&picture) / (BRIO_PI * radius[0] * radius[1]), 1, radius[2]);
    }
    canvas_free(&picture);
}

TEST(the_rim_of_a_circle_is_a_ramp_in_the_distance_however_large) {
    canvas picture = canvas_make(64, 64);
    const double radii[] = {25, 1000, 1e6}, feathers[] = {0, 9};
    for (size_t i = 0; i < COUNT(radii) * 2; i++) {
        double radius = radii[i / 2], x = 45.25 - radius * 0.6, y = 48.5 - radius * 0.8;
        brio_quad quad = make_ellipse(x, y, radius, radius, 0);
        quad.feather = (float)feathers[i % 2];
        canvas_draw(&picture, &quad, 1);
        for (int row = 0; row < 64; row++) {
            for (int column = 0; column < 64; column++) {
                double inside = radius - hypot(column + 0.5 - x, row + 0.5 - y);
                double expected = 255 * fmin(1, fmax(0, 0.5 + inside / fmax(1, quad.feather)));
                assert_near(alpha_at(&picture, column, row), expected, 1);
            }
        }
    }
    canvas_free(&picture);
}

TEST(an_ellipse_cut_into_slices_is_the_same_ellipse) {
    canvas expected = canvas_make(90, 90), picture = canvas_make(90, 90);
    for (int trial = 0; trial < 4; trial++) {
        brio_quad whole = make_ellipse(45.2, 44.7, 30, 18, trial % 2 ? 33 : 0), slices[60];
        whole.feather = trial / 2 ? 8 : 0;
        for (int i = 0; i < 60; i++) {
            slices[i] = whole;
            assert_true(brio_quad_crop(&slices[i], (brio_box){i - 30, -99, i - 29, 99}, true));
        }
        canvas_draw(&expected, &whole, 1);
        canvas_draw(&picture, slices, COUNT(slices));
        for (size_t i = 0; i < canvas_bytes(&picture); i++) assert_near(picture.pixels[i], expected.pixels[i], 1);
    }
    canvas_free(&expected);
    canvas_free(&picture);
}

TEST(a_clip_keeps_its_pixels_and_no_others) {
    canvas picture = canvas_make(300, 140);
    const brio_pixel_box clips[] = {{3, 5, 261, 131}, {-32768, -32768, 32767, 7}, {9, 9, 9, 50}, {50, 50, 10, 10}};
    for (size_t i = 0; i < COUNT(clips) * 2; i++) {
        brio_quad quad = make_quad(NULL, -900, -900, 1800, 1800);
        place_quad(&quad, 0, 0, i % 2 ? 20 : 0, 1, 1);
        quad.flags = BRIO_QUAD_CLIP;
        quad.clip = clips[i / 2];
        canvas_draw(&picture, &quad, 1);
        for (int y = 0; y < 140; y++) {
            for (int x = 0; x < 300; x++) {
                bool inside = x >= quad.clip.left && x < quad.clip.right && y >= quad.clip.top && y < quad.clip.bottom;
                assert_int_equal(alpha_at(&picture, x, y), inside ? 255 : 0);
            }
        }
    }
    canvas_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upright_box_covers_each_pixel_by_its_exact_area),
        cmocka_unit_test(a_turned_or_sheared_box_keeps_its_area),
        cmocka_unit_test(a_box_far_larger_than_the_target_fills_it_and_keeps_a_sharp_edge),
        cmocka_unit_test(a_feather_is_a_linear_ramp_centred_on_the_edge),
        cmocka_unit_test(abutting_slices_share_every_pixel_exactly_once_at_any_angle),
        cmocka_unit_test(an_ellipse_of_any_size_keeps_its_area),
        cmocka_unit_test(the_rim_of_a_circle_is_a_ramp_in_the_distance_however_large),
        cmocka_unit_test(an_ellipse_cut_into_slices_is_the_same_ellipse),
        cmocka_unit_test(a_clip_keeps_its_pixels_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

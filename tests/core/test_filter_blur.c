/* Blur, shadow, glow and bloom, beside Gaussians in doubles. Tolerances are in levels. */
#include "filter_support.h"

enum { SIDE = 96 };

static const double white[4] = {255, 255, 255, 255}, red[4] = {255, 0, 0, 255};

static filtering blur_by(double x, double y, double angle) {
    return (filtering){{BRIO_FILTER_BLUR, .blur = {x, y, angle}}};
}

/* Hard edges, a thin line and noise, reaching past the frame. */
static brio_surface make_busy_picture(void) {
    uint64_t seed = 1;
    brio_surface picture = surface_make(-21, -13, 75, 70);
    surface_fill_noise(&picture, &seed);
    surface_paint(&picture, (brio_rect){-30, -30, 70, 130}, (double[4]){0});
    surface_paint(&picture, (brio_rect){-21, 9, 38, 41}, white);
    surface_paint(&picture, (brio_rect){29, -13, 1, 90}, red);
    surface_paint(&picture, (brio_rect){50, 35, 25, 35}, white);
    return picture;
}

/* The greatest error on a sparse grid of pixels, for the Gaussian that `axes` makes of the unit one. */
static double error_from_gaussian(const brio_surface *result, const brio_surface *source, brio_transform axes) {
    brio_transform inverse;
    assert_true(brio_transform_invert(&axes, &inverse));
    const double scale = 1 / (2 * BRIO_PI * fabs(axes.a * axes.d - axes.b * axes.c));
    double worst = 0;
    for (int i = 0; i < SIDE * SIDE; i += 53) {
        double sums[4] = {0};
        for (int y = source->box.top; y < source->box.bottom; y++) {
            for (int x = source->box.left; x < source->box.right; x++) {
                const int dx = x - i % SIDE, dy = y - i / SIDE;
                const double u = inverse.a * dx + inverse.c * dy, v = inverse.b * dx + inverse.d * dy;
                if (u * u + v * v > 30) continue;
                const double weight = exp(-(u * u + v * v) / 2) * scale / LEVEL;
                for (int c = 0; c < 4; c++) sums[c] += weight * brio_surface_at(source, x, y)[c];
            }
        }
        for (int c = 0; c < 4; c++) worst = fmax(worst, fabs(surface_level(result, i % SIDE, i / SIDE, c) - sums[c]));
    }
    return worst;
}

TEST(a_blur_is_within_a_level_of_the_gaussian) {
    const double sigmas[][2] = {{0.75, 0.75}, {1, 1},       {2, 2},       {3.19, 3.19}, {3.21, 3.21},
                                {4, 4},       {6.39, 6.39}, {6.41, 6.41}, {9, 9},       {13, 13},
                                {26, 26},     {64, 64},     {300, 300},   {1, 13},      {25, 3}};
    brio_surface source = make_busy_picture();
    for (size_t i = 0; i < COUNT(sigmas); i++) {
        brio_surface result = filtered(&source, blur_by(sigmas[i][0], sigmas[i][1], 0), SIDE, SIDE);
        assert_near(error_from_gaussian(&result, &source, (brio_transform){sigmas[i][0], 0, 0, sigmas[i][1]}), 0, 1);
        surface_free(&result);
    }
    surface_free(&source);
}

TEST(a_blur_turns_scales_and_skews_with_its_layer) {
    uint64_t seed = 2;
    brio_surface source = make_busy_picture();
    for (int trial = 0; trial < 20; trial++) {
        const double x = random_between(&seed, 2, 12), y = random_between(&seed, 2, 5);
        const double angle = random_between(&seed, 0, 360), turn = random_between(&seed, 0, 360);
        brio_transform transform = brio_transform_make((brio_vec2){5, 7}, turn, (brio_vec2){1.5, trial % 2 ? -1 : 2});
        transform = brio_transform_multiply(&transform, &(brio_transform){1, 0, 0.2 * (trial % 3), 1});
        const brio_transform own = brio_transform_make((brio_vec2){0}, angle, (brio_vec2){x, y});
        filtering how = blur_by(x, y, angle);
        how.transform = &transform;
        brio_surface result = filtered(&source, how, SIDE, SIDE);
        assert_near(error_from_gaussian(&result, &source, brio_transform_multiply(&transform, &own)), 0, 1.5);
        surface_free(&result);
    }
    surface_free(&source);
}

/* Of a channel's light about (x, y): the sum in pixels, and the mean and variance along a direction. */
typedef struct moments {
    double sum, mean, variance;
} moments;

static moments measure(const brio_surface *picture, int channel, double x, double y, double degrees) {
    const brio_vec2 way = brio_direction(degrees);
    double sum = 0, first = 0, second = 0;
    for (int row = picture->box.top; row < picture->box.bottom; row++) {
        for (int column = picture->box.left; column < picture->box.right; column++) {
            const double light = surface_level(picture, column, row, channel) / 255;
            const double along = (column + 0.5 - x) * way.x + (row + 0.5 - y) * way.y;
            sum += light;
            first += light * along;
            second += light * along * along;
        }
    }
    return (moments){sum, first / sum, second / sum - first * first / (sum * sum)};
}

TEST(a_directional_blur_spreads_along_its_angle_and_stays_sharp_across_it) {
    brio_surface dot = surface_make(48, 48, 49, 49);
    surface_paint(&dot, (brio_rect){48, 48, 1, 1}, white);
    for (int angle = 0; angle < 180; angle += 15) {
        for (int sigma = 1; sigma <= 9; sigma += 4) {
            brio_surface result = filtered(&dot, blur_by(sigma, 0, angle), SIDE, SIDE);
            const moments along = measure(&result, 3, 48.5, 48.5, angle);
            assert_near(along.sum, 1, 0.01);
            assert_near(along.mean, 0, 0.02);
            assert_near(sqrt(along.variance), sigma, 0.025 * sigma + 0.01);
            assert_near(sqrt(fabs(measure(&result, 3, 48.5, 48.5, angle + 90).variance)), 0, angle % 45 ? 0.75 : 0.01);
            surface_free(&result);
        }
    }
    surface_free(&dot);
}

static double difference_between(const brio_surface *source, filtering first, filtering second) {
    brio_surface a = filtered(source, first, SIDE, SIDE), b = filtered(source, second, SIDE, SIDE);
    const double difference = surface_difference(&a, &b);
    surface_free(&a);
    surface_free(&b);
    return difference;
}

TEST(a_blur_has_no_step_where_its_method_changes) {
    brio_surface source = make_busy_picture();
    const double sigmas[] = {0.0001, 0.5, 0.625, 0.7071, 0.9375, 2.5, 2.6, 3.2, 3.36, 6.4, 7.8, 12.8, 23.4, 25.6, 51.2};
    for (size_t i = 0; i < COUNT(sigmas); i++) {
        const double less = sigmas[i] - 0.0001, more = sigmas[i] + 0.0001, turned = 2 / sqrt(3);
        assert_near(difference_between(&source, blur_by(less, less, 0), blur_by(more, more, 0)), 0, 1);
        assert_near(difference_between(&source, blur_by(less * turned, 0, 30), blur_by(more * turned, 0, 30)), 0, 0.3);
        assert_near(difference_between(&source, blur_by(more, 0, 0), blur_by(more, 0, 0.0001)), 0, 1.5);
        assert_near(difference_between(&source, blur_by(more, 1, 44.9999), blur_by(more, 1, 45.0001)), 0, 0.3);
    }
    surface_free(&source);
}

TEST(the_reduced_grid_does_not_show_as_a_picture_moves_over_it) {
    const filtering kinds[] = {blur_by(3.21, 3.21, 0),
                               blur_by(13, 13, 0),
                               {{BRIO_FILTER_GLOW, .glow = {20, 1, {1, 1, 1, 1}}}},
                               {{BRIO_FILTER_BLOOM, .bloom = {24, 1, 0.5f}}}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        brio_surface source = surface_make(30, 30, 51, 51);
        surface_paint(&source, (brio_rect){30, 30, 21, 21}, white);
        brio_surface still = filtered(&source, kinds[i], SIDE - 8, SIDE - 8);
        for (int step = 1; step < 8; step++) {
            source.box = (brio_pixel_box){30 + step, 30 + step, 51 + step, 51 + step};
            brio_surface moved = filtered(&source, kinds[i], SIDE, SIDE);
            moved.box = (brio_pixel_box){-step, -step, SIDE - step, SIDE - step};
            assert_near(surface_difference(&still, &moved), 0, 1.25);
            surface_free(&moved);
        }
        surface_free(&still);
        surface_free(&source);
    }
}

TEST(a_blur_keeps_flat_colour_exactly_and_does_not_darken_at_an_edge) {
    const double orange[4] = {255, 127.5, 0, 255};
    brio_surface source = surface_make(-100, -100, 70, 200);
    surface_paint(&source, (brio_rect){-100, -100, 170, 300}, orange);
    for (int sigma = 1; sigma < 12; sigma += 2) {
        brio_surface result = filtered(&source, blur_by(sigma, sigma, 0), SIDE, SIDE);
        for (int c = 0; c < 4; c++) assert_near(surface_level(&result, 1, 40, c), orange[c], 0);
        for (int x = 0; x < SIDE; x++)
            assert_near(surface_level(&result, x, 40, 0), surface_level(&result, x, 40, 3), 0);
        surface_free(&result);
    }
    surface_free(&source);
}

static double share_between(double low, double high, double place, double sigma) {
    return (erf((high - place) / (sigma * sqrt(2))) - erf((low - place) / (sigma * sqrt(2)))) / 2;
}

TEST(a_shadow_is_the_blurred_alpha_at_any_offset_behind_the_picture) {
    brio_surface source = surface_make(20, 20, 60, 60);
    surface_paint(&source, (brio_rect){20, 20, 40, 40}, (double[4]){0, 102, 0, 102});
    for (int trial = 0; trial < 12; trial++) {
        const double x = 6.25 + trial * 0.125, y = -3 - trial * 0.3, sigma = 2 + trial;
        const filtering how = {{BRIO_FILTER_SHADOW, .shadow = {x, y, sigma, {1, 0, 0, 0.8f}}}};
        brio_surface result = filtered(&source, how, SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int column = i % SIDE, row = i / SIDE;
            const double own = surface_level(&source, column, row, 3);
            const double shadow = 102 * 0.8 * (1 - own / 255) * share_between(20 + x, 60 + x, column + 0.5, sigma) *
                                  share_between(20 + y, 60 + y, row + 0.5, sigma);
            assert_near(surface_level(&result, column, row, 0), shadow, 0.5);
            assert_near(surface_level(&result, column, row, 1), own, 0);
            assert_near(surface_level(&result, column, row, 3), own + shadow, 0.5);
        }
        surface_free(&result);
    }
    surface_free(&source);
}

TEST(a_sharp_shadow_moves_by_parts_of_a_pixel) {
    brio_surface source = surface_make(10, 10, 20, 20);
    surface_paint(&source, (brio_rect){10, 10, 10, 10}, (double[4]){0, 0, 0, 255});
    for (int step = 0; step <= 10; step++) {
        const double x = 30 + step * 0.1, y = 20 - step * 0.25;
        brio_surface result =
            filtered(&source, (filtering){{BRIO_FILTER_SHADOW, .shadow = {x, y, 0, {1, 0, 0, 1}}}}, SIDE, SIDE);
        brio_surface expected = surface_make(0, 0, SIDE, SIDE);
        surface_paint(&expected, (brio_rect){10 + x, 10 + y, 10, 10}, red);
        surface_paint(&expected, (brio_rect){10, 10, 10, 10}, (double[4]){0, 0, 0, 255});
        assert_near(surface_difference(&result, &expected), 0, 0.05);
        surface_free(&expected);
        surface_free(&result);
    }
    surface_free(&source);
}

static double eased(double light) {
    return 1 - pow(fmax(1 - light / 4, 0), 4);
}

/* The mean of `octaves` Gaussians of the square from 38 to 58, eased into white. */
static double light_at(int x, int y, double sigma, int octaves, double gain) {
    double sum = 0;
    for (int i = 0; i < octaves; i++, sigma /= 2)
        sum += share_between(38, 58, x + 0.5, sigma) * share_between(38, 58, y + 0.5, sigma) / octaves;
    return eased(sum * gain);
}

TEST(a_glow_is_light_behind_paint_and_over_added_light) {
    for (int trial = 0; trial < 6; trial++) {
        const double color[4] = {204, 102, 0, trial % 2 ? 0 : 255}, own = (double)(trial >> 1) / 2,
                     tint[3] = {1, 0.5, 1};
        brio_surface source = surface_make(38, 38, 58, 58);
        surface_paint(&source, (brio_rect){38, 38, 20, 20}, color);
        const filtering how = {{BRIO_FILTER_GLOW, .glow = {20, 1.5f, {1, 0.5f, 1, 1}, own}}};
        brio_surface result = filtered(&source, how, SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i += 7) {
            const int x = i % SIDE, y = i / SIDE;
            const double alpha = surface_level(&source, x, y, 3);
            for (int c = 0; c < 3; c++) {
                const double emitted = (own * color[c] + (1 - own) * fmax(color[0], color[3])) / 255 * tint[c];
                const double plain = surface_level(&source, x, y, c), light = light_at(x, y, 12, 3, 3 * emitted);
                const double level = fmax(plain, 255 * eased(1.5 * own * tint[c] * plain / 255));
                assert_near(surface_level(&result, x, y, c), level + (255 - fmax(level, alpha)) * light, 1);
            }
            assert_near(surface_level(&result, x, y, 3), alpha, 0);
        }
        surface_free(&result);
        surface_free(&source);
    }
}

TEST(a_faint_glow_has_no_bands) {
    brio_surface source = surface_make(-60, -100, 0, 200);
    surface_paint(&source, (brio_rect){-60, -100, 60, 300}, white);
    brio_surface result =
        filtered(&source, (filtering){{BRIO_FILTER_GLOW, .glow = {60, 0.03f, {1, 1, 1, 1}}}}, SIDE, SIDE);
    assert_true(surface_level(&result, 0, 48, 0) > 6);
    for (int x = 0; x < 40; x++)
        assert_near(surface_level(&result, x, 48, 0) - surface_level(&result, x + 1, 48, 0), 0.25, 0.25);
    surface_free(&result);
    surface_free(&source);
}

TEST(bloom_rises_smoothly_from_its_threshold) {
    for (int level = 102; level <= 255; level += 17) {
        brio_surface source = surface_make(38, 38, 58, 58);
        surface_paint(&source, (brio_rect){38, 38, 20, 20}, (double[4]){0, 0, level, 255});
        brio_surface result = filtered(&source, (filtering){{BRIO_FILTER_BLOOM, .bloom = {16, 2, 0.6f}}}, SIDE, SIDE);
        const double t = fmin(fmax((level - 153) / 64.0, 0), 1), emitted = level / 255.0 * t * t * (3 - 2 * t);
        for (int x = 0; x < SIDE; x++) {
            const double own = surface_level(&source, x, 48, 2);
            assert_near(surface_level(&result, x, 48, 2), own + (255 - own) * light_at(x, 48, 16, 4, 3 * emitted),
                        t > 0);
            assert_near(surface_level(&result, x, 48, 0), 0, 0);
        }
        surface_free(&result);
        surface_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blur_is_within_a_level_of_the_gaussian),
        cmocka_unit_test(a_blur_turns_scales_and_skews_with_its_layer),
        cmocka_unit_test(a_directional_blur_spreads_along_its_angle_and_stays_sharp_across_it),
        cmocka_unit_test(a_blur_has_no_step_where_its_method_changes),
        cmocka_unit_test(the_reduced_grid_does_not_show_as_a_picture_moves_over_it),
        cmocka_unit_test(a_blur_keeps_flat_colour_exactly_and_does_not_darken_at_an_edge),
        cmocka_unit_test(a_shadow_is_the_blurred_alpha_at_any_offset_behind_the_picture),
        cmocka_unit_test(a_sharp_shadow_moves_by_parts_of_a_pixel),
        cmocka_unit_test(a_glow_is_light_behind_paint_and_over_added_light),
        cmocka_unit_test(a_faint_glow_has_no_bands),
        cmocka_unit_test(bloom_rises_smoothly_from_its_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

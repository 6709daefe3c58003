/* The colour filters, outlines, pixelation, displacement and a program's own filter. Tolerances are in levels. */
#include "filter_support.h"

enum { SIDE = 96 };

static const double white[4] = {255, 255, 255, 255};

static brio_surface make_noise(int left, int top, int right, int bottom) {
    uint64_t seed = 3;
    brio_surface picture = surface_make(left, top, right, bottom);
    surface_fill_noise(&picture, &seed);
    return picture;
}

static double unit(double value) {
    return fmin(fmax(value, 0), 1);
}

static void multiply_color(double color[3], const double m[9]) {
    const double r = color[0], g = color[1], b = color[2];
    for (int c = 0; c < 3; c++, m += 3) color[c] = unit(m[0] * r + m[1] * g + m[2] * b);
}

/* As written in CSS's Filter Effects. */
static void adjust_as_css(double color[3], const brio_filter_desc *filter) {
    const double s = filter->adjust.saturation, k = filter->adjust.contrast;
    const double c = cos(filter->adjust.hue * BRIO_PI / 180), n = sin(filter->adjust.hue * BRIO_PI / 180);
    for (int i = 0; i < 3; i++) color[i] = unit(unit(color[i] * filter->adjust.brightness) * k - 0.5 * k + 0.5);
    multiply_color(color, (double[9]){0.213 + 0.787 * s, 0.715 - 0.715 * s, 0.072 - 0.072 * s, 0.213 - 0.213 * s,
                                      0.715 + 0.285 * s, 0.072 - 0.072 * s, 0.213 - 0.213 * s, 0.715 - 0.715 * s,
                                      0.072 + 0.928 * s});
    multiply_color(color, (double[9]){0.213 + c * 0.787 - n * 0.213, 0.715 - c * 0.715 - n * 0.715,
                                      0.072 - c * 0.072 + n * 0.928, 0.213 - c * 0.213 + n * 0.143,
                                      0.715 + c * 0.285 + n * 0.140, 0.072 - c * 0.072 - n * 0.283,
                                      0.213 - c * 0.213 - n * 0.787, 0.715 - c * 0.715 + n * 0.715,
                                      0.072 + c * 0.928 + n * 0.072});
}

static void recolor(double color[4], const brio_filter_desc *filter) {
    const double given[5] = {color[0], color[1], color[2], color[3], 1};
    if (filter->kind == BRIO_FILTER_ADJUST) adjust_as_css(color, filter);
    if (filter->kind == BRIO_FILTER_FLASH) {
        const double to[3] = {filter->flash.color.r, filter->flash.color.g, filter->flash.color.b};
        for (int c = 0; c < 3; c++) color[c] += (to[c] - color[c]) * filter->flash.amount * filter->flash.color.a;
    }
    for (int c = 0; c < 4 && filter->kind == BRIO_FILTER_MATRIX; c++) {
        double sum = 0;
        for (int i = 0; i < 5; i++) sum += filter->matrix[c][i] * given[i];
        color[c] = unit(sum);
    }
}

TEST(colour_filters_follow_the_formulas_of_css_and_svg) {
    const brio_filter_desc filters[] = {
        {BRIO_FILTER_ADJUST, .adjust = {2, 0.5f, 1, 0}},
        {BRIO_FILTER_ADJUST, .adjust = {0.8f, 1.7f, 2.5f, 130}},
        {BRIO_FILTER_ADJUST, .adjust = {1, 1, 0, -40}},
        {BRIO_FILTER_FLASH, .flash = {1, {1, 1, 1, 1}}},
        {BRIO_FILTER_FLASH, .flash = {0.6f, {1, 0.2f, 0, 0.5f}}},
        {BRIO_FILTER_MATRIX,
         .matrix = {{-1, 0, 0, 0, 1}, {0.3f, 1, 0.4f, 0, 0}, {0, 0, 0, 1, 0}, {0, 0.5f, 0, 3, -1}}}};
    brio_surface source = make_noise(0, 0, 37, 20);
    for (size_t i = 0; i < COUNT(filters); i++) {
        brio_surface result = filtered(&source, (filtering){filters[i]}, 37, 20);
        for (int at = 0; at < 37 * 20 * 4; at += 4) {
            const int16_t *pixel = source.pixels + at;
            const double alpha = fmax(pixel[3], 1);
            double color[4] = {pixel[0] / alpha, pixel[1] / alpha, pixel[2] / alpha, pixel[3] / (255 * LEVEL)};
            recolor(color, &filters[i]);
            for (int c = 0; c < 4; c++)
                assert_near(result.pixels[at + c] / LEVEL, 255 * color[c] * (c < 3 ? color[3] : 1), 0.05);
        }
        surface_free(&result);
    }
    surface_free(&source);
}

TEST(added_light_is_recoloured_and_stays_light) {
    const struct {
        brio_filter_desc filter;
        double expected[4];
    } cases[] = {{{BRIO_FILTER_ADJUST, .adjust = {2, 1, 1, 0}}, {200, 100, 0, 0}},
                 {{BRIO_FILTER_FLASH, .flash = {1, {1, 1, 1, 1}}}, {100, 100, 100, 0}},
                 {{BRIO_FILTER_MATRIX, .matrix = {{0, 0, 1}, {0, 1}, {1}, {0, 0, 0, 1}}}, {0, 50, 100, 0}}};
    brio_surface source = surface_make(0, 0, 1, 1);
    surface_paint(&source, (brio_rect){0, 0, 1, 1}, (double[4]){100, 50, 0, 0});
    for (size_t i = 0; i < COUNT(cases); i++) {
        brio_surface result = filtered(&source, (filtering){cases[i].filter}, 1, 1);
        for (int c = 0; c < 4; c++) assert_near(surface_level(&result, 0, 0, c), cases[i].expected[c], 0.05);
        surface_free(&result);
    }
    surface_free(&source);
}

TEST(an_outline_has_its_width_on_every_side_and_round_corners) {
    for (int trial = 0; trial < 24; trial++) {
        const double width = trial * trial * 0.037 + 0.01, left = 30 + trial * 0.13;
        brio_surface source = surface_make(29, 30, 66, 60);
        surface_paint(&source, (brio_rect){left, 30, 30, 30}, (double[4]){0, 0, 0, 255});
        brio_surface result =
            filtered(&source, (filtering){{BRIO_FILTER_OUTLINE, .outline = {width, {1, 0, 0, 1}}}}, SIDE, SIDE);
        double before = 0, after = 0, area = 0;
        for (int x = 0; x < SIDE; x++) *(x < 45 ? &before : &after) += surface_level(&result, x, 45, 0) / 255;
        for (int i = 0; i < SIDE * SIDE; i++) area += surface_level(&result, i % SIDE, i / SIDE, 0) / 255;
        assert_near(before, width, 0.002);
        assert_near(after, width, 0.002);
        /* A corner is rounded about its pixel's centre. */
        assert_near(area, 120 * width + BRIO_PI * width * width, 0.01 + 3 * width);
        assert_near(surface_level(&result, 45, 45, 0), 0, 0);
        surface_free(&result);
        surface_free(&source);
    }
}

TEST(an_outline_grows_without_steps) {
    brio_surface source = surface_make(20, 20, 40, 40);
    surface_paint(&source, (brio_rect){22.3, 21, 1, 1}, white);
    surface_paint(&source, (brio_rect){28.6, 30.2, 7, 5}, white);
    brio_surface last = filtered(&source, (filtering){{BRIO_FILTER_OUTLINE}}, 60, 60);
    for (int step = 1; step <= 600; step++) {
        const filtering how = {{BRIO_FILTER_OUTLINE, .outline = {step * 0.01f, {1, 1, 1, 1}}}};
        brio_surface result = filtered(&source, how, 60, 60);
        assert_near(surface_difference(&result, &last), 0, 12);
        surface_free(&last);
        last = result;
    }
    surface_free(&last);
    surface_free(&source);
}

static double overlap(double a, double a_size, double b, double b_size) {
    return fmax(fmin(a + a_size, b + b_size) - fmax(a, b), 0);
}

TEST(pixelation_is_the_exact_mean_of_cells_of_any_size_and_place) {
    const double cases[][3] = {{8, 0, 0}, {5.3, 1.7, -0.4}, {2, 0.5, 0.5}, {17.9, -100.2, 3}};
    brio_surface source = make_noise(-5, 3, 41, 44);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const double size = cases[i][0];
        const brio_transform moved = {1, 0, 0, 1, cases[i][1], cases[i][2]};
        brio_surface result =
            filtered(&source, (filtering){{BRIO_FILTER_PIXELATE, .pixelate = {size}}, &moved}, 50, 50);
        for (int at = 0; at < 50 * 50; at += 7) {
            const int x = at % 50, y = at / 50;
            double sum = 0;
            for (int corner = 0; corner < 4; corner++) {
                const double left = (floor((x - moved.tx) / size) + (corner & 1)) * size + moved.tx;
                const double top = (floor((y - moved.ty) / size) + (corner >> 1)) * size + moved.ty;
                const double share = overlap(x, 1, left, size) * overlap(y, 1, top, size) / (size * size);
                for (int row = (int)floor(top); row < top + size; row++) {
                    for (int column = (int)floor(left); column < left + size; column++) {
                        sum += share * overlap(column, 1, left, size) * overlap(row, 1, top, size) *
                               surface_level(&source, column, row, 1);
                    }
                }
            }
            assert_near(surface_level(&result, x, y, 1), sum, 0.1);
        }
        surface_free(&result);
    }
    surface_free(&source);
}

TEST(cells_turn_with_their_layer_and_fade_out_at_a_pixel) {
    brio_surface source = make_noise(0, 0, SIDE, SIDE);
    const brio_transform turned = brio_transform_make((brio_vec2){48, 40}, 30, (brio_vec2){2, 1});
    brio_surface result = filtered(&source, (filtering){{BRIO_FILTER_PIXELATE, .pixelate = {12}}, &turned}, SIDE, SIDE);
    const brio_vec2 a = brio_transform_point(&turned, (brio_vec2){1, 2}),
                    b = brio_transform_point(&turned, (brio_vec2){11, 10});
    const brio_vec2 beyond = brio_transform_point(&turned, (brio_vec2){13, 10});
    assert_memory_equal(brio_surface_at(&result, a.x, a.y), brio_surface_at(&result, b.x, b.y), 8);
    assert_true(memcmp(brio_surface_at(&result, a.x, a.y), brio_surface_at(&result, beyond.x, beyond.y), 8) != 0);
    filter_into(&result, &source, (filtering){{BRIO_FILTER_PIXELATE, .pixelate = {0.501f}}, &turned});
    assert_near(surface_difference(&result, &source), 0, 0.6);
    surface_free(&result);
    surface_free(&source);
}

/* Red and green say where a pixel is, so that a result shows where each of its own came from. */
static brio_surface make_ruler(void) {
    brio_surface ruler = surface_make(-30, -30, SIDE + 30, SIDE + 30);
    for (int y = -30; y < SIDE + 30; y++) {
        for (int x = -30; x < SIDE + 30; x++)
            memcpy(brio_surface_at(&ruler, x, y), (int16_t[4]){(x + 30) * 128, (y + 30) * 128, 0, BRIO_SURFACE_WHITE},
                   8);
    }
    return ruler;
}

static brio_vec2 offset_at(const brio_surface *result, int x, int y) {
    return (brio_vec2){surface_level(result, x, y, 0) - 30 - x, surface_level(result, x, y, 1) - 30 - y};
}

static filtering noise_at(float phase, float period, uint32_t seed) {
    return (filtering){{BRIO_FILTER_NOISE, .noise = {6, 16, phase, period, .seed = seed}}};
}

TEST(noise_is_smooth_within_its_amount_and_fixed_to_its_layer) {
    brio_surface ruler = make_ruler(), result = filtered(&ruler, noise_at(0.3f, 0, 1), SIDE, SIDE);
    filtering how = noise_at(0.3f, 0, 1);
    how.transform = &(brio_transform){0, 1, -1, 0, SIDE, 0};
    brio_surface turned = filtered(&ruler, how, SIDE, SIDE);
    double sum = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 1; x < SIDE; x++) {
            const brio_vec2 offset = offset_at(&result, x, y), same = offset_at(&turned, SIDE - 1 - y, x);
            assert_near(hypot(offset.x, offset.y), 0, 6.01);
            assert_near(offset.x, offset_at(&result, x - 1, y).x, 2 * 6.0 / 16);
            assert_near(same.y, offset.x, 0.03);
            assert_near(same.x, -offset.y, 0.03);
            sum += hypot(offset.x, offset.y);
        }
    }
    assert_near(sum / (SIDE * SIDE), 3, 1);
    surface_free(&turned);
    surface_free(&result);
    surface_free(&ruler);
}

TEST(noise_changes_smoothly_with_its_phase_and_closes_its_loop) {
    const struct {
        filtering a, b;
        bool alike;
    } cases[] = {{noise_at(0.9995f, 0, 1), noise_at(1.0005f, 0, 1), true},
                 {noise_at(-0.0005f, 0, 1), noise_at(0.0005f, 0, 1), true},
                 {noise_at(2.4995f, 2.5f, 1), noise_at(0.0005f, 2.5f, 1), true},
                 {noise_at(0.25f, 1, 1), noise_at(7.25f, 1, 1), true},
                 {noise_at(0.25f, 1, 1), noise_at(0.75f, 1, 1), false},
                 {noise_at(0, 0, 1), noise_at(3, 0, 1), false},
                 {noise_at(0, 0, 1), noise_at(0, 0, 2), false}};
    brio_surface ruler = make_ruler();
    for (size_t i = 0; i < COUNT(cases); i++) {
        brio_surface a = filtered(&ruler, cases[i].a, SIDE, SIDE), b = filtered(&ruler, cases[i].b, SIDE, SIDE);
        assert_true(cases[i].alike ? surface_difference(&a, &b) < 0.07 : surface_difference(&a, &b) > 2);
        surface_free(&a);
        surface_free(&b);
    }
    surface_free(&ruler);
}

TEST(a_ripple_is_one_wave_on_its_ring) {
    brio_surface ruler = make_ruler();
    brio_surface result =
        filtered(&ruler, (filtering){{BRIO_FILTER_RIPPLE, .ripple = {5, 30, 20, 40, 50}}}, SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const double x = column + 0.5 - 40, y = row + 0.5 - 50, t = (hypot(x, y) - 30) / 10;
        const double push = fabs(t) < 1 ? -5 * t * pow(1 - t * t, 2) / (0.64 / sqrt(5)) / hypot(x, y) : 0;
        assert_near(offset_at(&result, column, row).x, push * x, 0.02);
        assert_near(offset_at(&result, column, row).y, push * y, 0.02);
    }
    surface_free(&result);
    surface_free(&ruler);
}

TEST(a_map_displaces_by_its_red_and_green) {
    brio_surface ruler = make_ruler(), map = make_noise(10, 20, 61, 70);
    const filtering how = {{BRIO_FILTER_DISPLACE, .displace = {10, -4}}, &(brio_transform){2, 0, 0, 1}, &map};
    brio_surface result = filtered(&ruler, how, SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        const double alpha = surface_level(&map, x, y, 3) / 255;
        assert_near(offset_at(&result, x, y).x, 20 * (surface_level(&map, x, y, 0) / 128 - alpha), 0.02);
        assert_near(offset_at(&result, x, y).y, -4 * (surface_level(&map, x, y, 1) / 128 - alpha), 0.02);
    }
    surface_free(&result);
    surface_free(&map);
    surface_free(&ruler);
}

static void shift_right(const brio_filter_call *call) {
    const brio_vec2 shift = brio_transform_vector(&call->transform, (brio_vec2){call->parameters[0], 0});
    for (int y = call->target.box.top; y < call->target.box.bottom; y++) {
        for (int x = call->target.box.left; x < call->target.box.right; x++)
            brio_surface_sample(&call->source, x + 0.5 - shift.x, y + 0.5 - shift.y,
                                brio_surface_at(&call->target, x, y));
    }
}

TEST(a_programs_own_filter_reads_as_far_as_its_reach_even_off_screen) {
    brio_surface source = surface_make(-20, 5, -10, 15), expected = surface_make(0, 0, SIDE, SIDE);
    surface_paint(&source, (brio_rect){-20, 5, 10, 10}, white);
    surface_paint(&expected, (brio_rect){10.5, 5, 10, 10}, white);
    const filtering how = {{BRIO_FILTER_CUSTOM, .custom = {shift_right, NULL, 15.25f, {15.25f}}},
                           &(brio_transform){2, 0, 0, 1}};
    brio_surface result = filtered(&source, how, SIDE, SIDE);
    assert_near(surface_difference(&result, &expected), 0, 0);
    surface_free(&result);
    surface_free(&expected);
    surface_free(&source);
}

TEST(a_bad_filter_is_refused_by_its_field) {
    const struct {
        brio_filter_desc filter;
        const char *words;
    } cases[] = {{{0}, "kind"},
                 {{BRIO_FILTER_BLUR, .blur = {1, -3}}, "blur.y is -3"},
                 {{BRIO_FILTER_GLOW, .glow = {1, 1, {1, 2, 1, 1}}}, "glow.color"},
                 {{BRIO_FILTER_NOISE, .noise = {.phase = NAN}}, "noise.phase"},
                 {{BRIO_FILTER_MATRIX, .matrix = {[3] = {0, 0, 0, 1, 0.5f}}}, "matrix[3][4]"},
                 {{BRIO_FILTER_CUSTOM}, "custom.function"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_fails(brio_filter_check(&cases[i].filter, &last_error), BRIO_ERROR_INVALID, cases[i].words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_filters_follow_the_formulas_of_css_and_svg),
        cmocka_unit_test(added_light_is_recoloured_and_stays_light),
        cmocka_unit_test(an_outline_has_its_width_on_every_side_and_round_corners),
        cmocka_unit_test(an_outline_grows_without_steps),
        cmocka_unit_test(pixelation_is_the_exact_mean_of_cells_of_any_size_and_place),
        cmocka_unit_test(cells_turn_with_their_layer_and_fade_out_at_a_pixel),
        cmocka_unit_test(noise_is_smooth_within_its_amount_and_fixed_to_its_layer),
        cmocka_unit_test(noise_changes_smoothly_with_its_phase_and_closes_its_loop),
        cmocka_unit_test(a_ripple_is_one_wave_on_its_ring),
        cmocka_unit_test(a_map_displaces_by_its_red_and_green),
        cmocka_unit_test(a_programs_own_filter_reads_as_far_as_its_reach_even_off_screen),
        cmocka_unit_test(a_bad_filter_is_refused_by_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

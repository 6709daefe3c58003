#include "support/check.h"

#include <brio/ease.h>

static double eased(const char *name, double progress) {
    brio_ease ease;
    assert_ok(brio_ease_parse(name, &ease, &last_error));
    return brio_ease_at(&ease, progress);
}

TEST(every_easing_is_exact_at_its_ends_and_has_no_jump) {
    size_t count = 0;
    for (const char *name; (name = brio_ease_name(count)); count++) {
        assert_true(eased(name, 0) == 0 && eased(name, 1) == 1 && eased(name, -3) == 0 && eased(name, 7) == 1);
        for (int i = 0; i < 4000; i++) assert_near(eased(name, (i + 1) / 4000.0), eased(name, i / 4000.0), 0.023);
    }
    assert_int_equal(count, 31);
}

TEST(the_families_follow_their_formulas) {
    const double pi = acos(-1), back = 1.70158, both = back * 1.525;
    for (int i = 1; i < 50; i++) {
        double p = i / 100.0;
        assert_near(eased("linear", p), p, 0);
        assert_near(eased("in_quad", p), pow(p, 2), 1e-14);
        assert_near(eased("out_cubic", p), 1 - pow(1 - p, 3), 1e-14);
        assert_near(eased("in_out_quart", p), 8 * pow(p, 4), 1e-14);
        assert_near(eased("in_out_quint", 1 - p), 1 - 16 * pow(p, 5), 1e-14);
        assert_near(eased("out_sine", p), sin(p * pi / 2), 1e-14);
        assert_near(eased("in_out_sine", p), (1 - cos(p * pi)) / 2, 1e-14);
        assert_near(eased("out_expo", p), 1 - pow(2, -10 * p), 1e-14);
        assert_near(eased("out_circ", p), sqrt(1 - pow(p - 1, 2)), 1e-14);
        assert_near(eased("in_back", p), (back + 1) * pow(p, 3) - back * p * p, 1e-14);
        assert_near(eased("in_out_back", p), pow(2 * p, 2) * ((both + 1) * 2 * p - both) / 2, 1e-14);
        assert_near(eased("out_elastic", p), pow(2, -10 * p) * sin((10 * p - 0.75) * 2 * pi / 3) + 1, 1e-13);
        assert_near(eased("in_out_elastic", p), -pow(2, 20 * p - 10) * sin((20 * p - 11.125) * 2 * pi / 4.5) / 2,
                    1e-13);
    }
}

TEST(a_bounce_lands_four_times_and_rises_a_quarter_as_high_each_time) {
    const double landings[] = {4, 8, 10, 11};
    for (int i = 0; i < 4; i++) assert_near(eased("out_bounce", landings[i] / 11), 1, 1e-14);
    for (int i = 0; i < 3; i++) {
        assert_near(eased("out_bounce", (landings[i] + landings[i + 1]) / 22), 1 - pow(0.25, i + 1), 1e-14);
    }
    assert_near(eased("in_bounce", 0.3), 1 - eased("out_bounce", 0.7), 1e-14);
}

TEST(names_match_in_other_spellings) {
    const char *const spellings[] = {"easeOutBounce", "outBounce", "OUT-BOUNCE", "ease_out_bounce"};
    for (size_t i = 0; i < COUNT(spellings); i++) assert_true(eased(spellings[i], 0.6) == eased("out_bounce", 0.6));
    assert_true(eased("ease-in-out", 0.3) == eased("cubic-bezier(0.42, 0, .58, 1)", 0.3));
}

TEST(a_cubic_bezier_passes_through_the_points_of_its_curve) {
    const double controls[][4] = {{0.25, 0.1, 0.25, 1}, {0, 1.5, 1, -0.5}, {1, 0, 0, 1}, {0, 0, 0, 1}};
    for (size_t c = 0; c < COUNT(controls); c++) {
        brio_ease ease = {.curve = BRIO_CURVE_BEZIER};
        memcpy(ease.as.bezier, controls[c], sizeof controls[c]);
        for (int i = 1; i < 37; i++) {
            double s = i / 37.0, first = 3 * (1 - s) * (1 - s) * s, second = 3 * (1 - s) * s * s;
            double x = first * controls[c][0] + second * controls[c][2] + s * s * s;
            assert_near(brio_ease_at(&ease, x), first * controls[c][1] + second * controls[c][3] + s * s * s, 1e-9);
        }
    }
}

TEST(steps_jump_where_css_says) {
    assert_true(eased("steps(4)", 0.24) == 0 && eased("steps(4)", 0.25) == 0.25 &&
                eased("steps(4, end)", 0.99) == 0.75);
    assert_true(eased("steps(4, start)", 0.01) == 0.25 && eased("steps(4, jump-start)", 0.8) == 1);
    assert_true(eased("steps(3, jump-both)", 0.1) == 0.25 && eased("steps(3, jump-both)", 0.9) == 0.75);
    assert_true(eased("steps(3, jump-none)", 0.1) == 0 && eased("steps(3, jump-none)", 0.5) == 0.5);
    assert_true(eased("step-start", 0.1) == 1 && eased("step-end", 0.9) == 0);
}

static double root(void *user, double progress) {
    return pow(progress, *(double *)user) * 0.99;
}

TEST(the_hosts_own_ease_is_called_between_exact_ends) {
    double power = 0.5;
    brio_ease ease = {.curve = BRIO_CURVE_FUNCTION, .as.function = {root, &power}};
    assert_true(brio_ease_at(&ease, 0.25) == 0.495 && brio_ease_at(&ease, 1) == 1);
}

TEST(a_bad_ease_is_named) {
    const char *const cases[][2] = {{"out_bunce", "did you mean \"out_bounce\""},
                                    {"easeInQaud", "\"in_quad\""},
                                    {"power2.inOut", "\"in_out_cubic\""},
                                    {"back.out(1.7)", "\"out_back\""},
                                    {"Sine.easeIn", "\"in_sine\""},
                                    {"bounce", "\"out_bounce\""},
                                    {"none", "\"linear\""},
                                    {"cubic-bezier(1, 2)", "write it as"},
                                    {"cubic-bezier(2, 0, 0, 1)", "is 2; it must be from 0 to 1"},
                                    {"steps(0)", "steps is 0"},
                                    {"steps(2.5)", "write it as"},
                                    {"steps(1, jump-none)", "from 2"}};
    brio_ease ease;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_fails(brio_ease_parse(cases[i][0], &ease, &last_error), BRIO_ERROR_INVALID, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_easing_is_exact_at_its_ends_and_has_no_jump),
        cmocka_unit_test(the_families_follow_their_formulas),
        cmocka_unit_test(a_bounce_lands_four_times_and_rises_a_quarter_as_high_each_time),
        cmocka_unit_test(names_match_in_other_spellings),
        cmocka_unit_test(a_cubic_bezier_passes_through_the_points_of_its_curve),
        cmocka_unit_test(steps_jump_where_css_says),
        cmocka_unit_test(the_hosts_own_ease_is_called_between_exact_ends),
        cmocka_unit_test(a_bad_ease_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

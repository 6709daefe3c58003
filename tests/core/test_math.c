#include "support/check.h"

TEST(elementary_functions_agree_with_libm) {
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        double x = random_between(&seed, -700, 700);
        double y = random_between(&seed, -30, 30);
        assert_near(brio_sin(x), sin(x), 1e-14);
        assert_near(brio_cos(x), cos(x), 1e-14);
        assert_near(brio_atan2(y, x / 20), atan2(y, x / 20), 1e-14);
        assert_near(brio_exp(x) / exp(x), 1, 1e-14);
        assert_near(brio_log(exp(x)), log(exp(x)), 1e-14 * fabs(x));
        assert_near(brio_pow(fabs(x), y) / pow(fabs(x), y), 1, 1e-12);
    }
}

TEST(a_power_is_within_a_last_place_and_exact_where_it_can_be) {
    uint64_t seed = 7;
    for (int i = 1; i < 20000; i++) {
        double base = exp(random_between(&seed, -20, 20)), exponent = random_between(&seed, -30, 30);
        assert_near(brio_pow(base, exponent) / pow(base, exponent), 1, 0x1p-52);
        assert_true(brio_pow((double)i * i, 0.5) == i && brio_pow((double)i * i, 1.5) == (double)i * i * i);
    }
    for (int n = -1074; n < 1024; n++) assert_true(brio_pow(2, n) == ldexp(1, n));
    const double edges[] = {0, -0.0, 1, -1, 0.5, -0.5, 3, -3, 101, -101, 1e300, -1e300, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < COUNT(edges) * COUNT(edges); i++) {
        double base = edges[i / COUNT(edges)], exponent = edges[i % COUNT(edges)];
        double found = brio_pow(base, exponent), expected = (double)powl(base, exponent);
        if (isnan(expected) ? isnan(found) : found == expected || fabs(found / expected - 1) < 1e-15) continue;
        fail_msg("%g ^ %g is %g, and not %g", base, exponent, found, expected);
    }
}

TEST(elementary_functions_keep_their_special_values) {
    assert_true(brio_sin(0) == 0 && brio_cos(0) == 1 && brio_exp(0) == 1 && brio_log(1) == 0);
    assert_true(brio_pow(2, 10) == 1024 && brio_pow(-2, 3) == -8 && brio_pow(0, 0) == 1 && brio_pow(0, 0.5) == 0);
    assert_true(brio_exp(1000) == INFINITY && brio_exp(-1000) == 0 && brio_log(0) == -INFINITY);
    assert_true(isnan(brio_log(-1)) && isnan(brio_pow(-2, 0.5)) && isnan(brio_sin(INFINITY)) && isnan(brio_exp(NAN)));
    assert_true(brio_atan2(0, -1) == BRIO_PI && brio_atan2(-1, 0) == -BRIO_PI / 2 && brio_atan2(0, 0) == 0);
    assert_true(fabs(brio_sin(1e300)) <= 1);
}

TEST(right_angles_are_exact) {
    const brio_vec2 axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int quarter = -8; quarter <= 8; quarter++) {
        brio_vec2 direction = brio_direction(90.0 * quarter), expected = axes[(quarter + 8) % 4];
        assert_true(direction.x == expected.x && direction.y == expected.y);
    }
    assert_near(brio_direction(30).y, 0.5, 1e-15);
}

TEST(wrap_stays_inside_the_period) {
    assert_true(brio_wrap(5, 2) == 1 && brio_wrap(-0.5, 2) == 1.5 && brio_wrap(2, 2) == 0 && brio_wrap(-1e-30, 2) == 0);
}

TEST(a_transform_scales_then_turns_clockwise_then_moves) {
    brio_transform transform = brio_transform_make((brio_vec2){10, 20}, 90, (brio_vec2){2, 3});
    brio_vec2 point = brio_transform_point(&transform, (brio_vec2){1, 1});
    assert_true(point.x == 7 && point.y == 22);
    brio_rect bounds = brio_transform_bounds(&transform, (brio_rect){0, 0, 1, 1});
    assert_true(bounds.x == 7 && bounds.y == 20 && bounds.width == 3 && bounds.height == 2);

    brio_transform inverse;
    assert_true(brio_transform_invert(&transform, &inverse));
    brio_transform both = brio_transform_multiply(&inverse, &transform);
    point = brio_transform_point(&both, (brio_vec2){5, -4});
    assert_near(point.x, 5, 1e-12);
    assert_near(point.y, -4, 1e-12);
    assert_false(brio_transform_invert(&(brio_transform){1, 2, 2, 4, 0, 0}, &inverse));
}

TEST(hashes_of_neighbours_are_uniform_and_unrelated) {
    enum { DRAWS = 100000 };
    double sum = 0, product = 0;
    for (uint64_t n = 0; n < DRAWS; n++) {
        double value = brio_hash_unit(brio_hash(0, n)) - 0.5;
        sum += value;
        product += value * (brio_hash_unit(brio_hash(1, n)) - 0.5);
    }
    assert_near(sum / DRAWS, 0, 4 * sqrt(1.0 / 12 / DRAWS));
    assert_near(product / DRAWS, 0, 4 * sqrt(1.0 / 144 / DRAWS));
}

TEST(large_angles_keep_their_accuracy) {
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        double x = random_between(&seed, -1, 1) * pow(10, 6 + i % 13);
        assert_near(brio_sin(x), sin(x), 1e-13);
        assert_near(brio_cos(x), cos(x), 1e-13);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elementary_functions_agree_with_libm),
        cmocka_unit_test(a_power_is_within_a_last_place_and_exact_where_it_can_be),
        cmocka_unit_test(elementary_functions_keep_their_special_values),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(wrap_stays_inside_the_period),
        cmocka_unit_test(a_transform_scales_then_turns_clockwise_then_moves),
        cmocka_unit_test(hashes_of_neighbours_are_uniform_and_unrelated),
        cmocka_unit_test(large_angles_keep_their_accuracy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/check.h"

#include <brio/spring.h>

static const double dampings[] = {0.05, 0.6, 1 - 1e-9, 1 - 0x1p-53, 1, 1 + 0x1p-52, 1 + 1e-9, 1.01, 3, 20};
/* Position and velocity, for the target 100: from rest, thrown at it, thrown away, and kicked from the target. */
static const double launches[][2] = {{20, 0}, {20, 30000}, {20, -3000}, {100, 500}};

static brio_spring launched(brio_spring_desc desc, double time, double position, double velocity) {
    brio_spring spring;
    assert_ok(brio_spring_init(&spring, &desc, 0, &last_error));
    assert_ok(brio_spring_launch(&spring, time, position, velocity, 100, &last_error));
    return spring;
}

/* A state is (offset, velocity). This is `from`, moved for `step` seconds by the slope at `at`, for 2 Hz. */
static brio_vec2 pushed(brio_vec2 from, brio_vec2 at, double damping, double step) {
    double omega = 4 * BRIO_PI;
    return (brio_vec2){from.x + step * at.y, from.y - step * omega * (omega * at.x + 2 * damping * at.y)};
}

static brio_vec2 runge_kutta(brio_vec2 first, double damping, double step) {
    brio_vec2 second = pushed(first, first, damping, step / 2), third = pushed(first, second, damping, step / 2);
    brio_vec2 fourth = pushed(first, third, damping, step);
    brio_vec2 sum = pushed(pushed(first, first, damping, step / 6), second, damping, step / 3);
    return pushed(pushed(sum, third, damping, step / 3), fourth, damping, step / 6);
}

TEST(a_flight_solves_the_equation_of_motion) {
    for (size_t d = 0; d < COUNT(dampings); d++) {
        for (size_t l = 0; l < COUNT(launches); l++) {
            brio_spring spring = launched(BRIO_SPRING_DESC(.damping = dampings[d], .precision = 1e-12), 3,
                                          launches[l][0], launches[l][1]);
            brio_vec2 exact = {launches[l][0] - 100, launches[l][1]};
            for (int i = 1; i <= 1000; i++) {
                for (int step = 0; step < 100; step++) exact = runge_kutta(exact, dampings[d], 1e-5);
                assert_near(brio_spring_position(&spring, 3 + i / 1000.0), 100 + exact.x, 1e-9);
                assert_near(brio_spring_velocity(&spring, 3 + i / 1000.0), exact.y, 1e-6);
            }
        }
    }
}

TEST(a_landing_stays_within_the_precision_and_is_not_late) {
    for (size_t d = 0; d < COUNT(dampings); d++) {
        for (size_t l = 0; l < COUNT(launches); l++) {
            brio_spring spring = launched(BRIO_SPRING_DESC(.damping = dampings[d]), 0, launches[l][0], launches[l][1]);
            brio_vec2 exact = {launches[l][0] - 100, launches[l][1]};
            double rest = spring.rest_time, swing = 0, worst = 0, last_outside = 0;
            for (int i = 1; i < 2e4 * rest; i++) {
                exact = runge_kutta(exact, dampings[d], 1e-4);
                swing = fmax(swing, fabs(exact.x));
                if (fabs(exact.x) > 0.001 * swing) last_outside = i * 1e-4;
                worst = fmax(worst, fabs(brio_spring_position(&spring, i * 1e-4) - 100 - exact.x));
            }
            assert_true(worst <= 0.001 * swing);
            assert_true(rest > last_outside && rest < 1.5 * last_outside);
            assert_true(brio_spring_position(&spring, rest) == 100 && brio_spring_velocity(&spring, rest) == 0);
        }
    }
}

TEST(the_velocity_is_the_derivative_through_the_landing) {
    for (size_t d = 0; d < COUNT(dampings); d++) {
        brio_spring spring = launched(BRIO_SPRING_DESC(.damping = dampings[d], .precision = 0.3), 0, 20, 50);
        double step = spring.rest_time / 50000, sum = 20;
        for (int i = 1; i < 55000; i++) { /* a jump in the position would part it from the sum for good */
            sum += step * brio_spring_velocity(&spring, (i - 0.5) * step);
            assert_near(brio_spring_position(&spring, i * step), sum, 1e-4);
        }
    }
}

TEST(great_damping_creeps_as_one_exponential) {
    brio_spring spring = launched(BRIO_SPRING_DESC(.damping = 1e6), 0, 0, 0);
    double rate = 4 * BRIO_PI / 2e6;
    for (int i = 1; i <= 6; i++) {
        assert_near(brio_spring_position(&spring, i / rate), 100 - 100 * exp(-i), 1e-9);
        assert_near(brio_spring_velocity(&spring, i / rate) / rate, 100 * exp(-i), 1e-9);
    }
}

TEST(the_default_spring_overshoots_as_two_hertz_and_a_ratio_of_six_tenths_do) {
    brio_spring spring;
    assert_ok(brio_spring_init(&spring, NULL, 7, &last_error));
    assert_true(brio_spring_position(&spring, -5) == 7 && brio_spring_position(&spring, 5) == 7);
    assert_true(brio_spring_velocity(&spring, 0) == 0 && spring.rest_time == 0);
    assert_ok(brio_spring_retarget(&spring, 0, 8, &last_error));
    assert_near(brio_spring_position(&spring, 0.25 / 0.8), 8 + exp(-BRIO_PI * 0.6 / 0.8), 1e-12);
}

TEST(a_new_target_changes_neither_position_nor_velocity) {
    brio_spring spring = launched(BRIO_SPRING_DESC(), 1, 0.1, 0.3);
    assert_true(brio_spring_position(&spring, 1) == 0.1 && brio_spring_velocity(&spring, 1) == 0.3);
    assert_true(brio_spring_position(&spring, 0) == 0.1 && brio_spring_velocity(&spring, 0) == 0);
    uint64_t seed = 1;
    double time = 1;
    for (int i = 0; i < 200; i++) {
        time += random_between(&seed, 0, 1.2);
        double position = brio_spring_position(&spring, time), velocity = brio_spring_velocity(&spring, time);
        assert_ok(brio_spring_retarget(&spring, time, random_between(&seed, -100, 100), &last_error));
        assert_true(brio_spring_position(&spring, time) == position && brio_spring_velocity(&spring, time) == velocity);
        assert_near(brio_spring_position(&spring, time + 1e-7), position + 1e-7 * velocity, 1e-9);
    }
}

TEST(the_same_target_every_frame_does_not_put_the_landing_off) {
    brio_spring spring = launched(BRIO_SPRING_DESC(), 0, 0, 0);
    double rest = spring.rest_time;
    for (int i = 0; i < 200; i++) assert_ok(brio_spring_retarget(&spring, i / 60.0, 100, &last_error));
    assert_true(spring.rest_time == rest);
}

TEST(every_spring_within_the_limits_is_finite_and_lands) {
    const double ratios[] = {1e-6, 1, 1e6}, numbers[] = {0, 5e-324, -1e-300, 1, 1e100, -1e100};
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        brio_spring_desc desc = BRIO_SPRING_DESC(.precision = i % 2 ? 1e-12 : 0.5);
        desc.frequency = ratios[random_below(&seed, 3)];
        desc.damping = ratios[random_below(&seed, 3)];
        double given[4];
        for (int n = 0; n < 4; n++) given[n] = numbers[random_below(&seed, COUNT(numbers))];
        brio_spring spring;
        assert_ok(brio_spring_init(&spring, &desc, 0, &last_error));
        assert_ok(brio_spring_launch(&spring, given[0], given[1], given[2], given[3], &last_error));
        double rest = spring.rest_time, time = given[0] + random_between(&seed, 0, rest - given[0]);
        assert_true(isfinite(rest) && brio_spring_position(&spring, rest) == given[3]);
        assert_true(brio_spring_position(&spring, given[0]) == given[1]);
        assert_true(brio_spring_velocity(&spring, given[0]) == given[2]);
        assert_true(isfinite(brio_spring_position(&spring, time)) && isfinite(brio_spring_velocity(&spring, time)));
    }
}

TEST(bad_input_is_named_and_changes_nothing) {
    brio_spring spring = launched(BRIO_SPRING_DESC(), 0, 0, 0), before = spring, blank = {0};
    const brio_result invalid = BRIO_ERROR_INVALID;
    assert_fails(brio_spring_init(&spring, &BRIO_SPRING_DESC(.damping = -1), 0, &last_error), invalid,
                 "spring: damping is -1; it must be from 1e-06 to 1000000");
    assert_fails(brio_spring_init(&spring, &BRIO_SPRING_DESC(.frequency = NAN), 0, &last_error), invalid,
                 "frequency is NaN");
    assert_fails(brio_spring_init(&spring, &BRIO_SPRING_DESC(.precision = 1), 0, &last_error), invalid,
                 "precision is 1;");
    assert_fails(brio_spring_init(&spring, &(brio_spring_desc){0}, 0, &last_error), invalid, "struct_size");
    assert_fails(brio_spring_init(&spring, NULL, INFINITY, &last_error), invalid, "position is infinite");
    assert_fails(brio_spring_launch(&spring, NAN, 0, 0, 0, &last_error), invalid, "time is NaN");
    assert_fails(brio_spring_launch(&spring, 1, 1e101, 0, 0, &last_error), invalid, "position is 1e+101");
    assert_fails(brio_spring_launch(&spring, 1, 1, INFINITY, 0, &last_error), invalid, "velocity is infinite");
    assert_fails(brio_spring_retarget(&spring, 1, NAN, &last_error), invalid, "target is NaN");
    assert_fails(brio_spring_retarget(&blank, 1, 1, &last_error), invalid, "brio_spring_init");
    assert_memory_equal(&spring, &before, sizeof spring);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_solves_the_equation_of_motion),
        cmocka_unit_test(a_landing_stays_within_the_precision_and_is_not_late),
        cmocka_unit_test(the_velocity_is_the_derivative_through_the_landing),
        cmocka_unit_test(great_damping_creeps_as_one_exponential),
        cmocka_unit_test(the_default_spring_overshoots_as_two_hertz_and_a_ratio_of_six_tenths_do),
        cmocka_unit_test(a_new_target_changes_neither_position_nor_velocity),
        cmocka_unit_test(the_same_target_every_frame_does_not_put_the_landing_off),
        cmocka_unit_test(every_spring_within_the_limits_is_finite_and_lands),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

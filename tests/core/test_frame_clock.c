/* The frame clock, on a fake timer. */
#include "support/check.h"

#include <brio/frame_clock.h>

#define FRAME (1.0 / 60)

static brio_frame_clock *start(double refresh_rate, double max_fps) {
    brio_frame_clock *clock;
    assert_ok(brio_frame_clock_create(&BRIO_FRAME_CLOCK_DESC(.refresh_rate = refresh_rate, .max_fps = max_fps), &clock,
                                      &last_error));
    assert_near(brio_frame_clock_step(clock, 0), 0, 0);
    return clock;
}

TEST(noise_is_snapped_away_and_a_missed_frame_counts_twice) {
    brio_frame_clock *clock = start(60, 0);
    double now = 0, time = 0;
    for (int i = 0; i < 6000; i++) {
        now += i == 300 ? 0.0333 : i % 2 ? 0.017667 : 0.015667;
        double step = brio_frame_clock_step(clock, now);
        assert_near(step, i == 300 ? 2 * FRAME : FRAME, 1e-15);
        assert_near(time += step, now, FRAME);
    }
    brio_frame_clock_destroy(clock);
}

TEST(a_rate_that_is_stated_wrongly_neither_drifts_nor_jumps) {
    const double rates[][2] = {{60, 59.94}, {59, 59.94}, {60, 61.8}, {144, 143.86}};
    for (size_t i = 0; i < COUNT(rates); i++) {
        brio_frame_clock *clock = start(rates[i][0], 0);
        uint64_t seed = i;
        double period = 1 / rates[i][1], time = 0;
        for (int frame = 1; frame <= 200000; frame++) {
            double now = (frame + random_between(&seed, 0, 0.15)) * period, step = brio_frame_clock_step(clock, now);
            assert_near(step, period, period * 0.04);
            assert_near(time += step, now, period);
        }
        brio_frame_clock_destroy(clock);
    }
}

TEST(frames_off_the_grid_keep_up_with_the_timer) {
    brio_frame_clock *clock = start(60, 0);
    uint64_t seed = 1;
    double now = 0, time = 0;
    for (int i = 0; i < 20000; i++) {
        now += i < 10000 ? 0.02 : random_between(&seed, 0, 0.06);
        double step = brio_frame_clock_step(clock, now);
        assert_true(step >= 0);
        assert_near(time += step, now, FRAME);
    }
    brio_frame_clock_destroy(clock);
}

TEST(a_stall_a_pause_and_a_bad_reading_are_not_caught_up_with) {
    brio_frame_clock *clock = start(60, 0);
    assert_near(brio_frame_clock_step(clock, 9), 0.25, 0);
    assert_near(brio_frame_clock_step(clock, 9.016), FRAME, 1e-15);
    brio_frame_clock_restart(clock);
    assert_near(brio_frame_clock_step(clock, 9.2), 0, 0);
    assert_near(brio_frame_clock_step(clock, NAN), 0, 0);
    assert_near(brio_frame_clock_step(clock, 3), 0, 0);
    assert_near(brio_frame_clock_step(clock, 3.017), FRAME, 1e-15);
    brio_frame_clock_destroy(clock);
}

/* Frames in a second, where each takes 2 ms, presenting does not wait, and a sleep overshoots by up to 1 ms. */
static double limited_rate(double refresh_rate, double max_fps) {
    brio_frame_clock *clock = start(refresh_rate, max_fps);
    uint64_t seed = 2;
    double now = 0, time = 0;
    for (int i = 0; i < 1000; i++) {
        now += 0.002;
        double delay = brio_frame_clock_delay(clock, now);
        if (delay > 0) now += delay + random_between(&seed, 0, 0.001);
        time += brio_frame_clock_step(clock, now);
    }
    assert_near(time, now, FRAME);
    brio_frame_clock_destroy(clock);
    return 1000 / now;
}

TEST(the_limiter_holds_a_cap_and_a_pretended_vsync) {
    assert_near(limited_rate(60, 0), 61.8, 0.05);
    assert_near(limited_rate(60, 200), 61.8, 0.05);
    assert_near(limited_rate(60, 25), 25, 0.05);
    assert_near(limited_rate(0, 200), 200, 0.1);
    assert_near(limited_rate(0, 1), 1, 0.001);
    assert_near(limited_rate(0, 0), 500, 0.001);
}

TEST(the_limiter_leaves_a_real_vsync_alone_and_makes_no_burst_after_a_stall) {
    brio_frame_clock *clock = start(60, 60);
    uint64_t seed = 3;
    for (int i = 1; i < 1000; i++) {
        double delay = brio_frame_clock_delay(clock, i * FRAME + random_between(&seed, 0, 0.002));
        assert_near(delay, 0, i < 30 ? 0.002 : 0);
    }
    assert_near(brio_frame_clock_delay(clock, 100), 0, 0);
    assert_true(brio_frame_clock_delay(clock, 100) > FRAME / 3);
    brio_frame_clock_destroy(clock);
}

TEST(it_follows_another_display_and_refuses_nonsense) {
    brio_frame_clock *clock = start(60, 0);
    assert_ok(brio_frame_clock_update(clock, &BRIO_FRAME_CLOCK_DESC(.refresh_rate = 144), &last_error));
    assert_fails(brio_frame_clock_update(clock, &BRIO_FRAME_CLOCK_DESC(.max_fps = -1), &last_error), BRIO_ERROR_INVALID,
                 "max_fps is -1");
    assert_near(brio_frame_clock_step(clock, 0.0075), 1.0 / 144, 1e-15);
    brio_frame_clock_destroy(clock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_snapped_away_and_a_missed_frame_counts_twice),
        cmocka_unit_test(a_rate_that_is_stated_wrongly_neither_drifts_nor_jumps),
        cmocka_unit_test(frames_off_the_grid_keep_up_with_the_timer),
        cmocka_unit_test(a_stall_a_pause_and_a_bad_reading_are_not_caught_up_with),
        cmocka_unit_test(the_limiter_holds_a_cap_and_a_pretended_vsync),
        cmocka_unit_test(the_limiter_leaves_a_real_vsync_alone_and_makes_no_burst_after_a_stall),
        cmocka_unit_test(it_follows_another_display_and_refuses_nonsense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

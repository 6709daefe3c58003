/* How an animation's own time follows the clock, and how the host steers it. */
#include "core/animations.h"

TEST(a_delay_counts_once_and_whatever_the_speed) {
    double x = 0;
    tween(TO(x, 100), .duration = 2, .delay = 1, .speed = 2, .loops = 2, LOGGED("a"));
    assert_at(0.9, x, 0);
    assert_at(1.5, x, 50);
    assert_at(2.25, x, 25);
    assert_at(9, x, 100);
    assert_log("a begin 1, a loop 2, a complete 3");
}

TEST(a_negative_delay_starts_part_of_the_way_in) {
    double x = 0;
    advance(1);
    tween(TO(x, 100), .duration = 1, .delay = -0.25, LOGGED("a"));
    assert_at(1, x, 25);
    assert_at(2, x, 100);
    assert_log("a begin 1, a complete 1.75");
}

TEST(one_long_step_fires_every_loop_in_order) {
    double x = 0;
    tween(TO(x, 100), .duration = 1, .loops = BRIO_FOREVER, LOGGED("a"));
    update(3.25);
    assert_exact(x, 25);
    assert_log("a begin 0, a loop 1, a loop 2, a loop 3");
}

CALLBACK(count_passes) {
    int64_t *passes = user;
    assert_int_equal(event->pass, ++*passes);
}

TEST(loops_do_not_drift_in_9000_frames) {
    double fast = 0, slow = 0;
    int64_t fast_passes = 0, slow_passes = 0;
    tween(TO(fast, 1), .duration = 0.3, .loops = BRIO_FOREVER, .on_loop = count_passes, .user = &fast_passes);
    tween(TO(slow, 1), .duration = 0.5, .loops = BRIO_FOREVER, .on_loop = count_passes, .user = &slow_passes);
    for (int frame = 0; frame < 150 * 60; frame++) update(1.0 / 60);
    assert_near(remainder(fast, 1), 0, 1e-9);
    assert_near(remainder(slow, 1), 0, 1e-9);
    update(0.01);
    assert_int_equal(fast_passes, 500);
    assert_int_equal(slow_passes, 300);
}

TEST(a_step_over_a_billion_silent_loops_does_not_visit_them) {
    double x = 0;
    tween(TO(x, 100), .duration = 1.0 / 1024, .loops = BRIO_FOREVER);
    assert_at(1e6 + 1.0 / 4096, x, 25);
}

TEST(a_loop_delay_holds_the_end_between_passes_and_not_after_the_last) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1, .loops = 3, .loop_delay = 0.5, LOGGED("a"));
    assert_exact(state_of(slide).length, 4);
    assert_at(1.25, x, 100);
    assert_at(1.75, x, 25);
    assert_at(9, x, 100);
    assert_log("a begin 0, a loop 1.5, a loop 3, a complete 4");
}

TEST(a_yoyo_retraces_its_ease_and_counts_one_way_passes) {
    double x = 0, y = 0;
    tween(TO(x, 100), .duration = 1, .yoyo = true, .ease = BRIO_EASE(IN, QUAD), LOGGED("a"));
    tween(TO(y, 100), .duration = 1, .yoyo = true, .loops = 3);
    assert_at(0.5, x, 25);
    assert_at(1, x, 100);
    assert_at(1.75, x, 6.25);
    assert_at(2.25, y, 25);
    assert_at(9, x, 0);
    assert_exact(y, 100);
    assert_log("a begin 0, a loop 1, a complete 2");
}

TEST(reset_goes_back_to_the_start_at_the_end) {
    double x = 20;
    tween(TO(x, 100), .duration = 1, .loops = 2, .reset = true);
    assert_at(1.75, x, 80);
    assert_at(2, x, 20);
}

TEST(a_negative_speed_plays_from_the_end_to_the_start) {
    double x = 0;
    tween(TO(x, 100), .duration = 2, .speed = -2, .loops = 2, LOGGED("a"));
    assert_at(0, x, 100);
    assert_at(0.25, x, 75);
    assert_at(1.75, x, 25);
    assert_at(3, x, 0);
    assert_log("a begin 0, a loop 1, a complete 2");
}

TEST(a_resolution_moves_in_steps_and_still_ends_on_time) {
    double x = 0;
    tween(TO(x, 100), .duration = 1, .resolution = 0.3, LOGGED("a"));
    assert_at(0.29, x, 0);
    assert_at(0.31, x, 30);
    assert_at(0.59, x, 30);
    assert_at(0.99, x, 90);
    assert_at(1, x, 100);
    assert_log("a begin 0, a complete 1");
}

TEST(a_pause_loses_no_time_and_gains_none) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1, LOGGED("a"));
    advance(0.25);
    steer(pause, slide);
    assert_at(3, x, 25);
    steer(pause, slide);
    assert_true(state_of(slide).paused && !state_of(slide).playing);
    advance(5);
    steer(resume, slide);
    assert_at(5.25, x, 50);
    steer(resume, slide);
    assert_true(!state_of(slide).paused && state_of(slide).playing);
    assert_at(9, x, 100);
    assert_log("a begin 0, a complete 5.75");
}

TEST(a_pause_holds_a_delay_too) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1, .delay = 1, LOGGED("a"));
    advance(0.25);
    steer(pause, slide);
    advance(4);
    steer(resume, slide);
    advance(9);
    assert_log("a begin 4.75, a complete 5.75");
}

TEST(one_that_is_made_paused_does_nothing_until_it_is_resumed) {
    double x = 7;
    brio_animation slide = tween(FROM_TO(x, 0, 100), .duration = 1, .paused = true, LOGGED("a"));
    assert_at(2, x, 7);
    assert_log("");
    steer(resume, slide);
    assert_at(2.5, x, 50);
    assert_log("a begin 2");
}

TEST(reverse_turns_round_in_place_and_completes_at_the_start) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1, .ease = BRIO_EASE(IN, QUAD), LOGGED("a"));
    advance(0.75);
    steer(reverse, slide);
    assert_exact(state_of(slide).speed, -1);
    assert_at(0.75, x, 56.25);
    assert_at(1, x, 25);
    assert_at(9, x, 0);
    assert_log("a begin 0, a complete 1.5");
}

TEST(reversed_before_it_begins_it_plays_from_its_other_end) {
    double x = 0;
    steer(reverse, tween(TO(x, 100), .duration = 1, LOGGED("a")));
    assert_at(0.25, x, 75);
    assert_at(9, x, 0);
    assert_log("a begin 0, a complete 1");
}

TEST(reversed_before_it_begins_it_sets_out_from_its_end_at_once) {
    double x = 0;
    steer(reverse, tween(TO(x, 100), .duration = 1, .delay = 1, LOGGED("a")));
    assert_at(0.25, x, 75);
    assert_at(9, x, 0);
    assert_log("a begin 0, a complete 1");
}

TEST(a_change_of_speed_makes_no_jump) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 4, LOGGED("a"));
    advance(1);
    set_speed(slide, 4);
    assert_at(1, x, 25);
    assert_at(1.5, x, 75);
    set_speed(slide, -0.5);
    assert_at(3.5, x, 50);
    advance(9);
    assert_log("a begin 0, a complete 7.5");
}

TEST(a_seek_writes_at_once_and_skips_the_callbacks_between) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1, .loops = 5, LOGGED("a"));
    advance(0.5);
    seek(slide, 3.25);
    assert_exact(x, 25);
    advance(9);
    assert_log("a begin 0, a loop 1.25, a complete 2.25");
}

TEST(a_paused_animation_can_be_scrubbed_in_any_order) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1, .yoyo = true, .paused = true, .keep = true);
    const double times[] = {0.5, 1.75, 0, 2, 1, 0.25};
    for (size_t i = 0; i < COUNT(times); i++) {
        seek(slide, times[i]);
        assert_exact(x, 100 - 100 * fabs(times[i] - 1));
        update(1);
        assert_exact(x, 100 - 100 * fabs(times[i] - 1));
    }
}

TEST(a_seek_or_a_turn_takes_back_a_lost_variable) {
    double x = 0;
    brio_animation first = tween(TO(x, 100), .duration = 10, .keep = true);
    advance(1);
    tween(TO(x, -50), .duration = 10);
    advance(2);
    assert_false(state_of(first).playing);
    seek(first, 5);
    assert_at(3, x, 60);
    tween(TO(x, -50), .duration = 10);
    advance(3);
    steer(reverse, first);
    assert_at(4, x, 50);
}

TEST(the_state_gives_its_own_time_and_its_progress) {
    brio_animation counted = tween(.duration = 2, .loops = 3, .loop_delay = 1, .delay = 1, .speed = 2);
    brio_animation endless = tween(.duration = 2, .loops = BRIO_FOREVER);
    assert_exact(state_of(counted).time, 0);
    advance(2.5);
    brio_animation_state now = state_of(counted);
    assert_true(now.time == 3 && now.duration == 2 && now.length == 8 && now.speed == 2 && now.playing);
    assert_exact(now.progress, 0.375);
    now = state_of(endless);
    assert_true(now.time == 2.5 && isinf(now.length));
    assert_exact(now.progress, 0.25);
}

TEST(a_kept_animation_plays_again_from_either_end) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1, .keep = true, LOGGED("a"));
    advance(3);
    assert_false(state_of(slide).playing);
    assert_exact(state_of(slide).progress, 1);
    steer(reverse, slide);
    assert_at(3.25, x, 75);
    advance(5);
    steer(reverse, slide);
    assert_at(5.25, x, 25);
    advance(7);
    assert_log("a begin 0, a complete 1, a begin 3, a complete 4, a begin 5, a complete 6");
    seek(slide, 0);
    assert_at(7.5, x, 50);
    advance(9);
    assert_log("a begin 7, a complete 8");
}

TEST(a_released_animation_goes_now_or_when_it_completes) {
    double x = 0;
    brio_animation ended = tween(.duration = 1, .keep = true), playing = tween(TO(x, 30), .duration = 3, .keep = true);
    brio_animation paused = tween(.duration = 1, .keep = true, .paused = true);
    advance(2);
    brio_animation_release(animator, ended);
    brio_animation_release(animator, playing);
    brio_animation_release(animator, paused);
    assert_true(is_gone(ended) && is_gone(paused) && !is_gone(playing));
    assert_at(3, x, 30);
    assert_true(is_gone(playing));
    brio_animation_release(animator, playing);
    brio_animation_release(animator, (brio_animation){0});
}

TEST(cancel_leaves_the_value_where_it_is_and_fires_nothing) {
    double x = 0, y = 7;
    brio_animation slide = tween(TO(x, 100), .duration = 1, .reset = true, .keep = true, LOGGED("a"));
    brio_animation waiting = tween(FROM_TO(y, 0, 100), .duration = 1, .delay = 1, LOGGED("b"));
    advance(0.25);
    steer(cancel, slide);
    steer(cancel, waiting);
    assert_true(is_gone(slide) && is_gone(waiting));
    assert_at(9, x, 25);
    assert_exact(y, 0);
    assert_log("a begin 0");
}

TEST(cancelling_a_rival_before_it_begins_leaves_the_first_its_variable) {
    double x = 0;
    tween(TO(x, 40), .duration = 4, LOGGED("a"));
    brio_animation rival = tween(TO(x, 0), .duration = 1, .delay = 2);
    advance(1);
    steer(cancel, rival);
    assert_at(5, x, 40);
    assert_log("a begin 0, a complete 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        animator_test(a_delay_counts_once_and_whatever_the_speed),
        animator_test(a_negative_delay_starts_part_of_the_way_in),
        animator_test(one_long_step_fires_every_loop_in_order),
        animator_test(loops_do_not_drift_in_9000_frames),
        animator_test(a_step_over_a_billion_silent_loops_does_not_visit_them),
        animator_test(a_loop_delay_holds_the_end_between_passes_and_not_after_the_last),
        animator_test(a_yoyo_retraces_its_ease_and_counts_one_way_passes),
        animator_test(reset_goes_back_to_the_start_at_the_end),
        animator_test(a_negative_speed_plays_from_the_end_to_the_start),
        animator_test(a_resolution_moves_in_steps_and_still_ends_on_time),
        animator_test(a_pause_loses_no_time_and_gains_none),
        animator_test(a_pause_holds_a_delay_too),
        animator_test(one_that_is_made_paused_does_nothing_until_it_is_resumed),
        animator_test(reverse_turns_round_in_place_and_completes_at_the_start),
        animator_test(reversed_before_it_begins_it_plays_from_its_other_end),
        animator_test(reversed_before_it_begins_it_sets_out_from_its_end_at_once),
        animator_test(a_change_of_speed_makes_no_jump),
        animator_test(a_seek_writes_at_once_and_skips_the_callbacks_between),
        animator_test(a_paused_animation_can_be_scrubbed_in_any_order),
        animator_test(a_seek_or_a_turn_takes_back_a_lost_variable),
        animator_test(the_state_gives_its_own_time_and_its_progress),
        animator_test(a_kept_animation_plays_again_from_either_end),
        animator_test(a_released_animation_goes_now_or_when_it_completes),
        animator_test(cancel_leaves_the_value_where_it_is_and_fires_nothing),
        animator_test(cancelling_a_rival_before_it_begins_leaves_the_first_its_variable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

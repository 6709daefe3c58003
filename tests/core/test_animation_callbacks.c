/* When callbacks fire, what they see, and what they may do. */
#include "core/animations.h"

CALLBACK(expect_arrival) {
    assert_exact(*(double *)user, 100);
    assert_ok(log_complete("it", event, &last_error));
}

TEST(tweens_shorter_than_a_step_begin_and_complete_once_with_their_end_values) {
    double x = 0, y = 0;
    tween(TO(x, 100), .duration = 0, LOGGED("a"));
    tween(TO(y, 100), .duration = 0.005, LOGGED("b"));
    assert_log("");
    update(0.1);
    assert_true(x == 100 && y == 100);
    update(0.1);
    assert_log("a begin 0, a complete 0, b begin 0, b complete 0.005");
    x = y = 0;
    tween(TO(x, 100), .duration = 0, .on_complete = expect_arrival, .user = &x);
    tween(TO(y, 100), .duration = 0.005, .on_complete = expect_arrival, .user = &y);
    update(0.1);
    assert_log("it complete 0.2, it complete 0.205");
}

TEST(callbacks_fire_in_order_of_time_and_then_of_creation) {
    brio_animation doomed = tween(.duration = 1);
    tween(.duration = 2, LOGGED("a"));
    steer(cancel, doomed); /* so that a later one may take an earlier slot */
    tween(.duration = 1, .loops = 2, LOGGED("b"));
    tween(.duration = 0.5, .delay = 0.5, LOGGED("c"));
    advance(2);
    assert_log("a begin 0, b begin 0, c begin 0.5, b loop 1, c complete 1, a complete 2, b complete 2");
}

TEST(update_fires_after_each_step_while_it_plays_and_just_before_complete) {
    brio_animation timer = tween(.duration = 1, .delay = 1, .on_update = log_update, LOGGED("a"));
    advance(0.5);
    advance(1.25);
    steer(pause, timer);
    advance(2.25);
    steer(resume, timer);
    advance(2.5);
    advance(8);
    advance(9);
    assert_log("a begin 1, a update 1.25, a update 2.5, a update 3, a complete 3");
}

CALLBACK(copy_event) {
    *(brio_animation_event *)user = *event;
}

TEST(an_event_gives_the_pass_and_its_fraction_before_the_ease) {
    brio_animation_event seen = {0};
    brio_animation timer =
        tween(.duration = 2, .yoyo = true, .ease = BRIO_EASE(IN, QUAD), .on_update = copy_event, .user = &seen);
    advance(0.5);
    assert_true(seen.animator == animator && seen.animation.bits == timer.bits);
    assert_true(seen.time == 0.5 && seen.fraction == 0.25 && seen.pass == 0);
    advance(2.5);
    assert_true(seen.time == 2.5 && seen.fraction == 0.75 && seen.pass == 1);
    advance(9);
    assert_true(seen.time == 4 && seen.fraction == 0 && seen.pass == 1);
}

typedef struct quarrel {
    brio_animation b;
    double *b_target, d_target;
} quarrel;

CALLBACK(cancel_and_start) {
    quarrel *scene = user;
    steer(cancel, event->animation);
    steer(cancel, scene->b);
    free(scene->b_target); /* the sanitizer reports any later use */
    tween(TO(scene->d_target, 100), .duration = 1, LOGGED("d"));
}

TEST(a_callback_cancels_itself_and_a_neighbour_frees_its_target_and_starts_another) {
    quarrel scene = {.b_target = calloc(1, sizeof(double))};
    double a = 0, c = 0;
    tween(TO(a, 1), .duration = 1, .on_complete = cancel_and_start, .user = &scene);
    scene.b = tween(TO(*scene.b_target, 1), .duration = 1, LOGGED("b"));
    tween(TO(c, 1), .duration = 1, LOGGED("c"));
    assert_at(1.25, scene.d_target, 25);
    assert_true(a == 1 && c == 1);
    assert_log("b begin 0, c begin 0, c complete 1, d begin 1");
}

CALLBACK(climb) {
    double *x = user;
    tween(TO(*x, *x + 1), .duration = 0.1, .on_complete = climb, .user = x);
}

TEST(a_chain_of_callbacks_loses_no_time) {
    double x = 0;
    tween(.on_complete = climb, .user = &x);
    advance(100.05);
    assert_near(x, 1000.5, 1e-6);
}

CALLBACK(turn_other) {
    steer(reverse, *(brio_animation *)user);
}

CALLBACK(pause_other) {
    steer(pause, *(brio_animation *)user);
}

CALLBACK(cancel_other) {
    steer(cancel, *(brio_animation *)user);
}

TEST(steering_from_a_callback_acts_at_the_time_of_the_callback) {
    double x = 0, y = 0, z = 0;
    brio_animation turned = tween(TO(x, 100), .duration = 10), paused = tween(TO(y, 100), .duration = 10);
    brio_animation cancelled = tween(TO(z, 100), .duration = 10);
    tween(.duration = 4, .on_complete = turn_other, .user = &turned);
    tween(.duration = 3, .on_complete = pause_other, .user = &paused);
    tween(.duration = 2, .on_complete = cancel_other, .user = &cancelled);
    assert_at(7, x, 10);
    assert_near(y, 30, 1e-9);
    assert_near(z, 20, 1e-9);
}

CALLBACK(turn_round) {
    steer(reverse, event->animation);
}

TEST(a_kept_animation_may_turn_itself_round_when_it_completes) {
    double x = 0;
    tween(TO(x, 100), .duration = 1, .keep = true, .on_complete = turn_round);
    assert_at(5.25, x, 75);
}

CALLBACK(jump_back) {
    seek(*(brio_animation *)user, 1);
}

TEST(a_cue_may_seek_its_own_timeline) {
    double x = 0;
    brio_animation line = plain_timeline();
    append(line, tween(TO(x, 40), .duration = 4));
    cue(line, jump_back, &line, 3);
    assert_at(7.5, x, 15);
}

TEST(a_child_may_cancel_the_timeline_that_it_is_in) {
    double x = 0;
    brio_animation line = timeline(LOGGED("line"));
    append(line, tween(TO(x, 10), .duration = 1, .on_complete = cancel_other, .user = &line));
    append(line, tween(TO(x, 20), .duration = 1, LOGGED("b")));
    assert_at(9, x, 10);
    assert_log("line begin 0");
}

CALLBACK(start_many) {
    double *many = user;
    for (int i = 0; i < 1000; i++) tween(TO(many[i], i), .duration = 2);
    assert_exact(event->time, 1);
}

TEST(a_callback_may_start_more_than_the_animator_had_room_for) {
    static double many[1000];
    tween(.duration = 1, .loops = 2, .on_loop = start_many, .user = many);
    advance(2);
    for (int i = 0; i < 1000; i++) assert_exact(many[i], i / 2.0);
}

static brio_result give_up(void *user, const brio_animation_event *event, brio_error *error) {
    (void)user;
    return brio_fail(error, BRIO_ERROR_SCRIPT, "gave up at %g", event->time);
}

TEST(a_failing_callback_stops_the_clock_at_its_time_and_loses_nothing) {
    double x = 0;
    tween(.duration = 1, .on_complete = give_up);
    tween(.duration = 1, LOGGED("a"));
    tween(TO(x, 40), .duration = 4);
    assert_fails(brio_animator_step(animator, 3, &last_error), BRIO_ERROR_SCRIPT, "gave up at 1");
    assert_exact(brio_animator_now(animator), 1);
    assert_log("a begin 0");
    assert_at(3, x, 30);
    assert_log("a complete 1");
}

static brio_result start_again(void *user, const brio_animation_event *event, brio_error *error) {
    return brio_tween(event->animator, &BRIO_ANIMATION_DESC(.on_complete = start_again, .user = user), user, error);
}

TEST(an_endless_chain_of_instant_tweens_ends_in_an_error) {
    brio_animation latest;
    tween(.duration = 1, .on_complete = start_again, .user = &latest);
    assert_fails(brio_animator_step(animator, 2, &last_error), BRIO_ERROR_LIMIT, "callback");
    assert_exact(brio_animator_now(animator), 1);
    (void)brio_animation_cancel(animator, latest, NULL);
    advance(2);
}

static brio_result update_again(void *user, const brio_animation_event *event, brio_error *error) {
    (void)user;
    return brio_animator_step(event->animator, 1, error);
}

TEST(a_callback_cannot_move_the_clock) {
    tween(.duration = 1, .on_complete = update_again);
    assert_fails(brio_animator_step(animator, 2, &last_error), BRIO_ERROR_INVALID, "callback");
}

CALLBACK(start_again_regardless) {
    (void)brio_tween(event->animator, &BRIO_ANIMATION_DESC(.on_complete = start_again_regardless), NULL, NULL);
}

TEST(an_endless_chain_is_reported_although_its_callback_ignores_the_refusal) {
    tween(.duration = 1, .on_complete = start_again_regardless);
    assert_fails(brio_animator_step(animator, 2, &last_error), BRIO_ERROR_LIMIT, "take no time");
    advance(2);
    tween(.duration = 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        animator_test(tweens_shorter_than_a_step_begin_and_complete_once_with_their_end_values),
        animator_test(callbacks_fire_in_order_of_time_and_then_of_creation),
        animator_test(update_fires_after_each_step_while_it_plays_and_just_before_complete),
        animator_test(an_event_gives_the_pass_and_its_fraction_before_the_ease),
        animator_test(a_callback_cancels_itself_and_a_neighbour_frees_its_target_and_starts_another),
        animator_test(a_chain_of_callbacks_loses_no_time),
        animator_test(steering_from_a_callback_acts_at_the_time_of_the_callback),
        animator_test(a_kept_animation_may_turn_itself_round_when_it_completes),
        animator_test(a_cue_may_seek_its_own_timeline),
        animator_test(a_child_may_cancel_the_timeline_that_it_is_in),
        animator_test(a_callback_may_start_more_than_the_animator_had_room_for),
        animator_test(a_failing_callback_stops_the_clock_at_its_time_and_loses_nothing),
        animator_test(an_endless_chain_of_instant_tweens_ends_in_an_error),
        animator_test(a_callback_cannot_move_the_clock),
        animator_test(an_endless_chain_is_reported_although_its_callback_ignores_the_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

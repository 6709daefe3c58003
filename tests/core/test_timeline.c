/* Timelines: where their children lie, how they loop, and their cues. */
#include "core/animations.h"

static double time_of(brio_animation line, const char *name) {
    double time;
    assert_ok(brio_timeline_find(animator, line, name, &time, &last_error));
    return time;
}

/* From 0 to 100 in a second, a second of rest, and down to 40 in a third. */
static brio_animation up_and_down(double *x, brio_animation line) {
    append(line, tween(TO(*x, 100), .duration = 1));
    add(line, tween(TO(*x, 40), .duration = 1), BRIO_AT_END, 1);
    return line;
}

static double up_and_down_at(double time) {
    return time < 1 ? 100 * time : time < 2 ? 100 : 100 - 60 * (time - 2);
}

TEST(time_left_over_carries_into_the_next_step_of_a_sequence) {
    double x = 0;
    brio_animation line = plain_timeline();
    append(line, tween(TO(x, 100), .duration = 0.1));
    append(line, tween(TO(x, 200), .duration = 0.1));
    update(0.15);
    assert_near(x, 150, 1e-9);
}

TEST(a_sequence_fires_the_callbacks_of_its_children_in_order_and_takes_them_with_it) {
    double x = 0;
    brio_animation line = timeline(.delay = 1, .on_begin = log_begin, .user = "line");
    brio_animation first = tween(TO(x, 1), .duration = 1, LOGGED("a"));
    append(line, first);
    append(line, tween(TO(x, 2), .duration = 0, LOGGED("b")));
    append(line, tween(TO(x, 3), .duration = 1, .loops = 2, LOGGED("c")));
    assert_at(9, x, 3);
    assert_log("line begin 1, a begin 1, a complete 2, b begin 2, b complete 2, c begin 2, c loop 3, c complete 4");
    assert_true(is_gone(line) && is_gone(first));
}

TEST(a_timeline_completes_after_its_last_child) {
    brio_animation line = timeline(LOGGED("line"));
    append(line, tween(.duration = 1, LOGGED("a")));
    cue(line, log_cue, "end", 1);
    advance(9);
    assert_log("line begin 0, a begin 0, a complete 1, end cue 1, line complete 1");
}

TEST(an_empty_timeline_begins_and_completes) {
    timeline(.delay = 1, LOGGED("line"));
    advance(2);
    assert_log("line begin 1, line complete 1");
}

TEST(an_overlapping_step_takes_over_from_where_the_other_stands) {
    double x = 0;
    brio_animation line = plain_timeline();
    append(line, tween(TO(x, 400), .duration = 4));
    add(line, tween(TO(x, 0), .duration = 1), BRIO_AT_END, -3);
    assert_exact(state_of(line).duration, 4);
    assert_at(0.5, x, 50);
    assert_at(1.5, x, 50);
    assert_at(3, x, 0);
    assert_at(9, x, 0);
}

TEST(steps_play_in_order_of_time_and_not_of_adding) {
    double x = 0;
    brio_animation line = plain_timeline();
    add(line, tween(TO(x, 40), .duration = 1), BRIO_AT_START, 2);
    add(line, tween(TO(x, 100), .duration = 1), BRIO_AT_START, 0);
    assert_at(2.5, x, 70);
}

TEST(places_count_from_their_anchors) {
    brio_animation line = plain_timeline();
    append(line, tween(.duration = 10));
    add(line, tween(.duration = 2, .loops = 3, .speed = 2), BRIO_AT_START, 1);
    label(line, "start", BRIO_AT_START, 0.5);
    label(line, "with", BRIO_WITH_LAST, 0.25);
    label(line, "after", BRIO_AFTER_LAST, -0.5);
    label(line, "end", BRIO_AT_END, -1);
    label(line, "relative", "after", 2);
    assert_exact(time_of(line, "start"), 0.5);
    assert_exact(time_of(line, "with"), 1.25);
    assert_exact(time_of(line, "after"), 3.5);
    assert_exact(time_of(line, "end"), 9);
    assert_exact(time_of(line, "relative"), 5.5);
    add(line, tween(.duration = 1, .delay = 0.25, LOGGED("a")), "relative", 1);
    assert_ok(brio_timeline_cue(animator, line, log_cue, "b", "end", 0.5, &last_error));
    advance(20);
    assert_log("a begin 6.75, a complete 7.75, b cue 9.5");
}

TEST(a_label_is_copied_and_can_be_sought) {
    double x = 0;
    brio_animation line = up_and_down(&x, plain_timeline());
    char name[] = "fall";
    label(line, name, BRIO_WITH_LAST, 0);
    name[0] = 'w';
    seek(line, time_of(line, "fall"));
    assert_exact(x, 100);
    assert_at(0.5, x, 70);
}

TEST(a_stagger_starts_each_a_little_after_the_last) {
    double rows[5] = {0};
    brio_animation line = plain_timeline();
    for (int i = 0; i < 5; i++) add(line, tween(TO(rows[i], 1), .duration = 1), BRIO_WITH_LAST, i ? 0.25 : 0);
    assert_exact(state_of(line).duration, 2);
    advance(0.875);
    for (int i = 0; i < 5; i++) assert_exact(rows[i], fmax(0.875 - 0.25 * i, 0));
}

TEST(nested_timelines_multiply_their_speeds) {
    double x = 0;
    brio_animation outer = timeline(.speed = 2, .delay = 1), inner = timeline(.speed = 4, .loops = 2, LOGGED("inner"));
    append(inner, tween(TO(x, 100), .duration = 4, .speed = 0.5));
    add(outer, inner, BRIO_AT_START, 2);
    append(outer, tween(TO(x, 0), .duration = 2));
    assert_exact(state_of(outer).duration, 8);
    assert_at(2.25, x, 25);
    assert_at(3.75, x, 75);
    assert_at(4.5, x, 50);
    assert_log("inner begin 2, inner loop 3, inner complete 4");
}

TEST(a_timeline_overrules_the_pause_of_a_child_and_pauses_it_with_itself) {
    double x = 0;
    brio_animation child = tween(TO(x, 100), .duration = 1, .paused = true);
    advance(1);
    brio_animation line = plain_timeline();
    append(line, child);
    assert_at(1.5, x, 50);
    assert_true(state_of(child).playing);
    steer(pause, line);
    assert_at(5, x, 50);
    assert_false(state_of(child).playing);
    assert_exact(state_of(child).time, 0.5);
}

TEST(every_pass_of_a_looping_timeline_repeats_the_first) {
    double x = 0;
    up_and_down(&x, timeline(.loops = BRIO_FOREVER, .loop_delay = 1));
    for (int i = 0; i < 100; i++) assert_at(i * 0.375, x, up_and_down_at(fmin(fmod(i * 0.375, 4), 3)));
    assert_at(4e6 + 2.5, x, 70);
}

TEST(a_yoyo_timeline_retraces_all_its_steps_on_one_variable) {
    double x = 0;
    up_and_down(&x, timeline(.loops = 4, .yoyo = true));
    for (int i = 0; i <= 32; i++) assert_at(i * 0.375, x, up_and_down_at(3 - fabs(fmod(i * 0.375, 6) - 3)));
    assert_at(20, x, 0);
}

TEST(a_timeline_with_a_negative_speed_finds_its_starts_as_if_it_ran_forwards) {
    double x = 0;
    up_and_down(&x, timeline(.speed = -1));
    for (int i = 0; i <= 12; i++) assert_at(i * 0.25, x, up_and_down_at(3 - i * 0.25));
}

TEST(a_timeline_with_a_negative_speed_that_is_turned_round_holds_its_end) {
    double x = 0;
    brio_animation line = up_and_down(&x, timeline(.speed = -1));
    advance(0.5);
    steer(reverse, line);
    assert_at(0.75, x, 55);
    assert_at(9, x, 40);
}

TEST(a_timeline_can_be_scrubbed_in_any_order) {
    double x = 0;
    brio_animation line = up_and_down(&x, timeline(.paused = true, .keep = true));
    uint64_t seed = 1;
    for (int i = 0; i < 50; i++) {
        double time = i ? random_between(&seed, 0, 3) : 2.5;
        seek(line, time);
        assert_near(x, up_and_down_at(time), 1e-9);
    }
}

TEST(a_late_step_is_undone_when_its_timeline_loops) {
    double x = 7;
    brio_animation line = timeline(.loops = 2);
    add(line, tween(TO(x, 107), .duration = 1), BRIO_AT_START, 1);
    assert_at(1.5, x, 57);
    assert_at(2.5, x, 7);
    assert_at(3.5, x, 57);
}

TEST(a_timeline_resets_and_steps_all_that_is_in_it) {
    double x = 0;
    up_and_down(&x, timeline(.reset = true, .resolution = 0.5));
    assert_at(0.9, x, 50);
    assert_at(2.9, x, 70);
    assert_at(3, x, 0);
}

TEST(children_fire_their_callbacks_in_each_pass_and_each_direction) {
    brio_animation line = timeline(.yoyo = true);
    add(line, tween(.duration = 1, LOGGED("a")), BRIO_AT_START, 0);
    add(line, tween(.duration = 1, LOGGED("b")), BRIO_AT_START, 2);
    advance(9);
    assert_log("a begin 0, a complete 1, b begin 2, b complete 3, b begin 3, b complete 4, a begin 5, a complete 6");
}

TEST(cues_fire_in_every_pass_however_long_the_step) {
    brio_animation line = timeline(.loops = 2);
    append(line, tween(.duration = 2));
    cue(line, log_cue, "end", 2);
    cue(line, log_cue, "middle", 0.5);
    cue(line, log_cue, "start", 0);
    advance(9);
    assert_log("start cue 0, middle cue 0.5, end cue 2, start cue 2, middle cue 2.5, end cue 4");
}

TEST(a_cue_at_the_turn_of_a_yoyo_fires_once) {
    brio_animation line = timeline(.loops = 3, .yoyo = true);
    append(line, tween(.duration = 2));
    cue(line, log_cue, "start", 0);
    cue(line, log_cue, "middle", 0.5);
    cue(line, log_cue, "end", 2);
    advance(9);
    assert_log("start cue 0, middle cue 0.5, end cue 2, middle cue 3.5, start cue 4, middle cue 4.5, end cue 6");
}

CALLBACK(hold) {
    assert_ok(log_cue("hold", event, &last_error));
    steer(pause, *(brio_animation *)user);
}

TEST(a_cue_that_pauses_does_not_fire_again_on_resuming) {
    double x = 0;
    brio_animation line = timeline(.speed = 3, .delay = 0.1);
    append(line, tween(TO(x, 100), .duration = 1));
    cue(line, hold, &line, 0.3);
    cue(line, log_cue, "twin", 0.3);
    cue(line, log_cue, "later", 0.6);
    assert_at(5, x, 30);
    assert_log("hold cue 0.2");
    steer(resume, line);
    assert_at(9, x, 100);
    assert_log("twin cue 5, later cue 5.1");
}

TEST(a_seek_skips_cues_and_a_reverse_crosses_them_again) {
    brio_animation line = plain_timeline();
    append(line, tween(.duration = 4));
    cue(line, log_cue, "a", 1);
    cue(line, log_cue, "b", 3);
    advance(0.5);
    seek(line, 2.5);
    advance(1.5);
    steer(reverse, line);
    advance(9);
    assert_log("b cue 1, b cue 2, a cue 4");
}

CALLBACK(expect_seventy) {
    assert_near(*(double *)user, 70, 1e-9);
    assert_ok(log_cue("seen", event, &last_error));
}

TEST(a_cue_sees_the_variables_of_its_timeline_at_its_own_time) {
    double x = 0;
    cue(up_and_down(&x, plain_timeline()), expect_seventy, &x, 2.5);
    advance(9);
    assert_log("seen cue 2.5");
}

TEST(a_cancelled_child_leaves_its_siblings_in_their_places) {
    double x = 0, y = 0;
    brio_animation line = plain_timeline(), first = tween(TO(x, 100), .duration = 1, LOGGED("a"));
    append(line, first);
    append(line, tween(TO(y, 100), .duration = 1));
    advance(0.5);
    steer(cancel, first);
    assert_at(1.25, y, 25);
    assert_exact(x, 50);
    assert_log("a begin 0");
}

TEST(cancelling_a_timeline_cancels_all_that_is_in_it) {
    double x = 0;
    brio_animation outer = plain_timeline(), inner = up_and_down(&x, plain_timeline());
    cue(inner, log_cue, "a", 2);
    append(outer, inner);
    advance(0.5);
    steer(cancel, outer);
    assert_true(is_gone(inner));
    assert_at(9, x, 50);
    assert_log("");
}

TEST(a_later_tween_takes_one_variable_from_a_timeline_and_leaves_the_rest) {
    double x = 0, y = 0;
    brio_animation line = timeline(LOGGED("line"));
    add(line, tween(TO(x, 40), .duration = 4), BRIO_AT_START, 0);
    add(line, tween(TO(y, 40), .duration = 4), BRIO_AT_START, 0);
    advance(1);
    tween(TO(x, 0), .duration = 1);
    assert_at(1.5, x, 5);
    assert_at(9, x, 0);
    assert_exact(y, 40);
    assert_log("line begin 0, line complete 4");
}

TEST(a_variable_is_forgotten_inside_timelines_too) {
    double x = 0, y = 0;
    brio_animation line = up_and_down(&x, plain_timeline());
    append(line, tween(TO(y, 10), .duration = 1));
    advance(0.5);
    brio_animator_forget(animator, &x);
    x = -1;
    assert_at(3.5, y, 5);
    assert_exact(x, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        animator_test(time_left_over_carries_into_the_next_step_of_a_sequence),
        animator_test(a_sequence_fires_the_callbacks_of_its_children_in_order_and_takes_them_with_it),
        animator_test(a_timeline_completes_after_its_last_child),
        animator_test(an_empty_timeline_begins_and_completes),
        animator_test(an_overlapping_step_takes_over_from_where_the_other_stands),
        animator_test(steps_play_in_order_of_time_and_not_of_adding),
        animator_test(places_count_from_their_anchors),
        animator_test(a_label_is_copied_and_can_be_sought),
        animator_test(a_stagger_starts_each_a_little_after_the_last),
        animator_test(nested_timelines_multiply_their_speeds),
        animator_test(a_timeline_overrules_the_pause_of_a_child_and_pauses_it_with_itself),
        animator_test(every_pass_of_a_looping_timeline_repeats_the_first),
        animator_test(a_yoyo_timeline_retraces_all_its_steps_on_one_variable),
        animator_test(a_timeline_with_a_negative_speed_finds_its_starts_as_if_it_ran_forwards),
        animator_test(a_timeline_with_a_negative_speed_that_is_turned_round_holds_its_end),
        animator_test(a_timeline_can_be_scrubbed_in_any_order),
        animator_test(a_late_step_is_undone_when_its_timeline_loops),
        animator_test(a_timeline_resets_and_steps_all_that_is_in_it),
        animator_test(children_fire_their_callbacks_in_each_pass_and_each_direction),
        animator_test(cues_fire_in_every_pass_however_long_the_step),
        animator_test(a_cue_at_the_turn_of_a_yoyo_fires_once),
        animator_test(a_cue_that_pauses_does_not_fire_again_on_resuming),
        animator_test(a_seek_skips_cues_and_a_reverse_crosses_them_again),
        animator_test(a_cue_sees_the_variables_of_its_timeline_at_its_own_time),
        animator_test(a_cancelled_child_leaves_its_siblings_in_their_places),
        animator_test(cancelling_a_timeline_cancels_all_that_is_in_it),
        animator_test(a_later_tween_takes_one_variable_from_a_timeline_and_leaves_the_rest),
        animator_test(a_variable_is_forgotten_inside_timelines_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

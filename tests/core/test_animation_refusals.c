/* Bad input to tweens and timelines is an error that names its cause, and changes nothing. */
#include "core/animations.h"

#define assert_invalid(call, words) assert_fails(call, BRIO_ERROR_INVALID, words)

TEST(a_bad_number_in_a_descriptor_is_named) {
    assert_invalid(try_tween(.duration = -1), "duration");
    assert_invalid(try_tween(.duration = 1, .loops = -2), "loops");
    assert_invalid(try_tween(.duration = 1, .loop_delay = -1), "loop_delay");
    assert_invalid(try_tween(.duration = 1, .resolution = -1), "resolution");
    const double wild[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT(wild); i++) {
        assert_invalid(try_tween(.duration = wild[i]), "duration");
        assert_invalid(try_tween(.duration = 1, .delay = wild[i]), "delay");
        assert_invalid(try_tween(.duration = 1, .speed = wild[i]), "speed");
        assert_invalid(try_timeline(.loop_delay = wild[i]), "loop_delay");
        assert_invalid(try_timeline(.resolution = wild[i]), "resolution");
    }
}

TEST(a_loop_that_takes_no_time_is_refused) {
    assert_int_not_equal(try_tween(.duration = BRIO_MIN_PASS / 2, .loops = BRIO_FOREVER), BRIO_OK);
    assert_contains(last_error.message, "loop");
    assert_ok(try_tween(.duration = 0, .loop_delay = BRIO_MIN_PASS, .loops = BRIO_FOREVER));
}

TEST(a_bad_ease_or_spring_is_named) {
    double x = 0;
    assert_invalid(try_tween(TO(x, 1), .duration = 1, .ease.curve = (brio_curve)99), "ease");
    assert_invalid(try_tween(TO(x, 1), .spring = &BRIO_SPRING_DESC(.damping = -1)), "damping");
    assert_invalid(try_tween(TO(x, 1), .duration = 1, .spring = &BRIO_SPRING_DESC(.damping = 1)), "spring");
}

TEST(a_bad_move_is_named) {
    double x = 0;
    float y = 0;
    brio_color color = {0};
    assert_invalid(try_tween(TO(x, NAN)), "to");
    assert_invalid(try_tween(FROM_TO(x, INFINITY, 1)), "from");
    assert_invalid(try_tween(BRIO_MOVES({.to = N(1)})), "move");
    assert_invalid(try_tween(BRIO_MOVES({.real64 = &x})), "to");
    assert_invalid(try_tween(BRIO_MOVES({.real64 = &x, .real32 = &y, .to = N(1)})), "move");
    assert_invalid(try_tween(BRIO_MOVES({.real64 = &x, .to = BRIO_VEC2(1, 2)})), "number");
    assert_invalid(try_tween(BRIO_MOVES({.color = &color, .to = S("blurple")})), "blurple");
    assert_invalid(try_tween(BRIO_MOVES({.object = &x, .to_object = &x})), "converter");
    assert_invalid(try_tween(BRIO_MOVES({.entity = brio_world_camera(world), .property = "x", .to = N(1)})), "world");
    assert_invalid(try_timeline(TO(x, 1)), "move");
}

TEST(too_many_moves_are_refused) {
    static double many[BRIO_MAX_MOVES + 1];
    static brio_move moves[BRIO_MAX_MOVES + 1];
    for (size_t i = 0; i < COUNT(moves); i++) moves[i] = (brio_move){.real64 = &many[i], .to = N(1)};
    assert_fails(try_tween(.moves = moves, .move_count = COUNT(moves)), BRIO_ERROR_LIMIT, "1024");
    tween(.moves = moves, .move_count = BRIO_MAX_MOVES);
    assert_at(0, many[BRIO_MAX_MOVES - 1], 1);
}

TEST(a_refused_tween_takes_nothing_from_a_running_one) {
    double x = 0, y = 0;
    tween(TO(x, 100), .duration = 1);
    advance(0.25);
    brio_animation out = {1};
    const brio_animation_desc bad =
        BRIO_ANIMATION_DESC(BRIO_MOVES({.real64 = &x, .to = N(0)}, {.real64 = &y, .to = N(NAN)}));
    assert_int_equal(brio_tween(animator, &bad, &out, NULL), BRIO_ERROR_INVALID);
    assert_int_equal(out.bits, 0);
    assert_at(0.5, x, 50);
}

TEST(the_clock_refuses_to_go_back_or_to_nowhere) {
    advance(2);
    assert_invalid(brio_animator_step(animator, -1, &last_error), "step");
    assert_invalid(brio_animator_step(animator, NAN, &last_error), "NaN");
    assert_invalid(brio_animator_advance(animator, 1, &last_error), "time");
    assert_invalid(brio_animator_advance(animator, INFINITY, &last_error), "inf");
    assert_exact(brio_animator_now(animator), 2);
}

TEST(steering_refuses_what_is_not_a_number) {
    brio_animation timer = tween(.duration = 1);
    assert_invalid(brio_animation_seek(animator, timer, NAN, &last_error), "time");
    assert_invalid(brio_animation_set_speed(animator, timer, NAN, &last_error), "speed");
    assert_invalid(try_add(plain_timeline(), timer, BRIO_AT_END, NAN), "offset");
}

TEST(an_unknown_label_is_named) {
    brio_animation line = plain_timeline(), child = tween(.duration = 1);
    label(line, "intro", BRIO_AT_START, 1);
    double time;
    assert_invalid(try_add(line, child, "outro", 0), "outro");
    assert_invalid(try_label(line, "other", "outro", 0), "outro");
    assert_invalid(brio_timeline_cue(animator, line, log_cue, "a", "outro", 0, &last_error), "outro");
    assert_invalid(brio_timeline_find(animator, line, "outro", &time, &last_error), "outro");
    add(line, child, "intro", 0);
    assert_exact(state_of(line).duration, 2);
}

TEST(a_timeline_cannot_be_inside_itself) {
    brio_animation outer = plain_timeline(), middle = plain_timeline(), inner = plain_timeline();
    assert_invalid(try_add(outer, outer, BRIO_AT_END, 0), "itself");
    append(middle, inner);
    append(outer, middle);
    assert_invalid(try_add(inner, outer, BRIO_AT_END, 0), "itself");
}

TEST(a_child_has_one_timeline_and_is_steered_through_it) {
    brio_animation line = plain_timeline(), child = tween(.duration = 1);
    assert_invalid(try_add(child, line, BRIO_AT_END, 0), "timeline");
    append(line, child);
    assert_invalid(try_add(plain_timeline(), child, BRIO_AT_END, 0), "timeline");
    assert_invalid(brio_animation_pause(animator, child, &last_error), "timeline");
    assert_invalid(brio_animation_reverse(animator, child, &last_error), "timeline");
    assert_invalid(brio_animation_seek(animator, child, 0, &last_error), "timeline");
}

TEST(nothing_is_added_once_either_has_begun) {
    brio_animation line = plain_timeline(), running = tween(.duration = 2);
    append(line, tween(.duration = 2));
    advance(1);
    assert_invalid(try_add(line, tween(.duration = 1), BRIO_AT_END, 0), "begun");
    assert_invalid(try_add(plain_timeline(), running, BRIO_AT_END, 0), "begun");
}

TEST(nesting_works_up_to_its_limit_and_no_further) {
    double x = 0;
    brio_animation top = tween(TO(x, 100), .duration = 1);
    for (int i = 0; i < BRIO_MAX_TIMELINE_DEPTH; i++) {
        brio_animation around = plain_timeline();
        append(around, top);
        top = around;
    }
    assert_fails(try_add(plain_timeline(), top, BRIO_AT_END, 0), BRIO_ERROR_LIMIT, "32");
    assert_at(0.5, x, 50);
}

TEST(a_stale_handle_cannot_steer_its_successor) {
    double x = 0, time;
    brio_animation old = plain_timeline();
    steer(cancel, old);
    tween(TO(x, 100), .duration = 1);
    const brio_animation gone[] = {old, {0}, {UINT64_MAX}}, line = plain_timeline();
    for (size_t i = 0; i < COUNT(gone); i++) {
        assert_fails(brio_animation_pause(animator, gone[i], &last_error), BRIO_ERROR_STALE, "ended");
        assert_int_equal(brio_animation_resume(animator, gone[i], NULL), BRIO_ERROR_STALE);
        assert_int_equal(brio_animation_reverse(animator, gone[i], NULL), BRIO_ERROR_STALE);
        assert_int_equal(brio_animation_set_speed(animator, gone[i], 2, NULL), BRIO_ERROR_STALE);
        assert_int_equal(brio_animation_seek(animator, gone[i], 0, NULL), BRIO_ERROR_STALE);
        assert_int_equal(brio_animation_cancel(animator, gone[i], NULL), BRIO_ERROR_STALE);
        assert_int_equal(brio_timeline_find(animator, gone[i], "a", &time, NULL), BRIO_ERROR_STALE);
        assert_int_equal(try_label(gone[i], "a", BRIO_AT_END, 0), BRIO_ERROR_STALE);
        assert_int_equal(try_add(line, gone[i], BRIO_AT_END, 0), BRIO_ERROR_STALE);
        assert_int_equal(try_add(gone[i], line, BRIO_AT_END, 0), BRIO_ERROR_STALE);
        brio_animation_release(animator, gone[i]);
    }
    assert_at(0.5, x, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        animator_test(a_bad_number_in_a_descriptor_is_named),
        animator_test(a_loop_that_takes_no_time_is_refused),
        animator_test(a_bad_ease_or_spring_is_named),
        animator_test(a_bad_move_is_named),
        animator_test(too_many_moves_are_refused),
        animator_test(a_refused_tween_takes_nothing_from_a_running_one),
        animator_test(the_clock_refuses_to_go_back_or_to_nowhere),
        animator_test(steering_refuses_what_is_not_a_number),
        animator_test(an_unknown_label_is_named),
        animator_test(a_timeline_cannot_be_inside_itself),
        animator_test(a_child_has_one_timeline_and_is_steered_through_it),
        animator_test(nothing_is_added_once_either_has_begun),
        animator_test(nesting_works_up_to_its_limit_and_no_further),
        animator_test(a_stale_handle_cannot_steer_its_successor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

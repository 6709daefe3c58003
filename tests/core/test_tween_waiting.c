/* What shows before a tween with a `from` begins. */
#include "core/animations.h"

#define FADE_IN(box) BRIO_MOVES({.entity = (box), .property = "opacity", .from = N(0), .to = N(1)}), .duration = 1
#define FADE_TO(box, value) BRIO_MOVES({.entity = (box), .property = "opacity", .to = N(value)}), .duration = 1
#define assert_opacity(box, time, expected) assert_near(number_at(box, "opacity", time), expected, 1e-9)
#define play_to(time) assert_ok(brio_world_advance(world, time, &last_error))

static brio_entity make_box(void) {
    return spawn("rect", {"opacity", N(0.8)});
}

TEST(a_from_shows_during_the_delay) {
    brio_entity box = make_box();
    tween(FADE_IN(box), .delay = 2);
    assert_opacity(box, -1, 0);
    assert_opacity(box, 1.9, 0);
    assert_opacity(box, 2.5, 0.5);
}

TEST(each_step_of_a_timeline_shows_its_from_until_its_turn) {
    brio_animation line = plain_timeline();
    brio_entity boxes[3];
    for (size_t i = 0; i < COUNT(boxes); i++) {
        boxes[i] = make_box();
        append(line, tween(FADE_IN(boxes[i])));
        assert_opacity(boxes[i], 0, 0);
    }
    assert_opacity(boxes[2], 1.5, 0);
    assert_opacity(boxes[2], 2.25, 0.25);
}

TEST(an_earlier_tween_keeps_the_property_whichever_was_made_first) {
    brio_entity first = make_box(), second = make_box();
    tween(FADE_TO(first, 0.4), .delay = 1);
    tween(FADE_IN(first), .delay = 3);
    tween(FADE_IN(second), .delay = 3);
    assert_opacity(second, 0, 0);
    tween(FADE_TO(second, 0.4), .delay = 1);
    const double expected[][2] = {{0.5, 0.8}, {1.5, 0.6}, {2.5, 0.4}, {3.25, 0.25}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_opacity(first, expected[i][0], expected[i][1]);
        assert_opacity(second, expected[i][0], expected[i][1]);
    }
}

TEST(keys_keep_the_property_until_the_tween_begins) {
    brio_entity box = spawn("rect", {"opacity", BRIO_SIGNAL(keyed(KEYS({0, N(1)}, {2, N(0.5)})))});
    tween(FADE_IN(box), .delay = 3);
    assert_opacity(box, 1, 0.75);
}

TEST(a_live_tween_shows_its_from_from_when_it_is_made_and_after_a_finished_one) {
    brio_entity box = make_box();
    tween(FADE_TO(box, 1), .keep = true);
    play_to(2);
    tween(FADE_IN(box), .delay = 1);
    assert_opacity(box, 1.999, 1);
    assert_opacity(box, 2, 0);
    assert_opacity(box, 3.5, 0.5);
}

TEST(a_live_tween_leaves_a_running_one_alone_while_it_waits) {
    brio_entity box = make_box();
    tween(FADE_TO(box, 0.4));
    play_to(0.5);
    tween(FADE_IN(box), .delay = 1);
    assert_opacity(box, 0.75, 0.5);
}

TEST(a_pause_or_a_cancel_in_the_delay_holds_the_from) {
    brio_entity box = make_box();
    brio_animation fade = tween(FADE_IN(box), .delay = 2);
    play_to(1);
    steer(pause, fade);
    assert_opacity(box, 0.5, 0);
    assert_opacity(box, 5, 0);
    play_to(1.5);
    steer(resume, fade);
    assert_opacity(box, 3, 0.5);
    play_to(2);
    steer(cancel, fade);
    assert_opacity(box, 3, 0);
}

TEST(a_tween_that_never_waited_leaves_no_trace) {
    brio_entity paused = make_box(), cancelled = make_box();
    tween(FADE_IN(paused), .delay = 2, .paused = true);
    brio_animation fade = tween(FADE_IN(cancelled), .delay = 2);
    assert_opacity(cancelled, 1, 0);
    steer(cancel, fade);
    assert_opacity(paused, 1, 0.8);
    assert_opacity(cancelled, 1, 0.8);
}

TEST(a_variable_holds_the_from_during_the_delay) {
    double x = 50;
    tween(FROM_TO(x, 10, 20), .duration = 1, .delay = 2);
    assert_at(0, x, 10);
    assert_at(2.5, x, 15);
}

TEST(a_variable_stays_with_the_earlier_tween) {
    double x = 50, y = 50;
    tween(FROM_TO(x, 10, 20), .duration = 1, .delay = 3);
    tween(TO(x, 60), .duration = 1, .delay = 1);
    tween(FROM_TO(y, 1, 2), .duration = 1, .delay = 1);
    brio_animation later = plain_timeline();
    add(later, tween(FROM_TO(y, 3, 4), .duration = 1), BRIO_AT_START, 3);
    assert_at(0.5, x, 50);
    assert_at(0.5, y, 1);
    assert_at(1.5, x, 55);
    assert_at(2.5, y, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_animator_test(a_from_shows_during_the_delay),
        world_animator_test(each_step_of_a_timeline_shows_its_from_until_its_turn),
        world_animator_test(an_earlier_tween_keeps_the_property_whichever_was_made_first),
        world_animator_test(keys_keep_the_property_until_the_tween_begins),
        world_animator_test(a_live_tween_shows_its_from_from_when_it_is_made_and_after_a_finished_one),
        world_animator_test(a_live_tween_leaves_a_running_one_alone_while_it_waits),
        world_animator_test(a_pause_or_a_cancel_in_the_delay_holds_the_from),
        world_animator_test(a_tween_that_never_waited_leaves_no_trace),
        animator_test(a_variable_holds_the_from_during_the_delay),
        animator_test(a_variable_stays_with_the_earlier_tween),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Clocks, against the mathematics. */
#include "core/stage.h"

#include <math.h>

#define assert_close(a, b) assert_true(fabs((a) - (b)) < 1e-9)

static void advance(double time) {
    assert_ok(brio_world_advance(world, time, &last_error));
}

static double reading_at(brio_entity entity, double time) {
    double reading;
    assert_ok(brio_clock_read(world, entity, time, &reading, NULL, &last_error));
    return reading;
}

static brio_result identity(void *user, double time, brio_value *out, brio_error *error) {
    (void)user, (void)error;
    *out = (brio_value)N(time);
    return BRIO_OK;
}

/* Its x is the time on its clock. */
static brio_entity hand(brio_entity parent) {
    return spawn("rect", {"parent", BRIO_ENTITY(parent)}, {"x", BRIO_SIGNAL(function_signal(identity, NULL))});
}

static brio_entity group_at(double scale) {
    return spawn("group", {"time_scale", N(scale)});
}

typedef struct calls {
    int count;
    double world_time, own_time, steps;
} calls;

static brio_result note_event(void *user, const brio_animation_event *event, brio_error *error) {
    (void)error;
    calls *seen = user;
    *seen = (calls){seen->count + 1, brio_world_now(world), event->time};
    return BRIO_OK;
}

static void start_timer(brio_entity clock, double seconds, calls *seen) {
    assert_ok(
        brio_tween(brio_world_animator(world),
                   &BRIO_ANIMATION_DESC(.duration = seconds, .on_complete = note_event, .user = seen, .clock = clock),
                   NULL, &last_error));
}

static brio_animation tween_to(brio_entity entity, const char *property, double to, double seconds) {
    brio_animation made;
    assert_ok(brio_tween(
        brio_world_animator(world),
        &BRIO_ANIMATION_DESC(BRIO_MOVES({.entity = entity, .property = property, .to = N(to)}), .duration = seconds),
        &made, &last_error));
    return made;
}

TEST(nested_scales_multiply) {
    brio_entity inner = spawn("group", {"parent", BRIO_ENTITY(group_at(3))}, {"time_scale", N(0.25)});
    set_scene({"time_scale", N(2)});
    assert_close(number_at(hand(inner), "x", 4), 6);
}

TEST(a_clock_is_the_integral_of_its_scale_in_any_order) {
    brio_entity ramp = spawn("group", {"time_scale", BRIO_SIGNAL(function_signal(identity, NULL))});
    brio_entity keyed_ramp = spawn("group", {"time_scale", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {2, N(2)})))});
    const double times[] = {1.5, 0.25, 2, 1};
    for (size_t i = 0; i < COUNT(times); i++) {
        assert_close(reading_at(ramp, times[i]), times[i] * times[i] / 2);
        assert_close(reading_at(keyed_ramp, times[i]), times[i] * times[i] / 2);
    }
    assert_close(reading_at(keyed_ramp, 1e6), 2 + 2 * (1e6 - 2));
}

TEST(a_change_goes_on_from_where_the_clock_is) {
    brio_entity level = group_at(1), node = hand(level);
    calls seen = {0};
    tween_to(node, "y", 40, 4);
    start_timer(node, 1.75, &seen);
    advance(1);
    set(level, {"time_scale", N(0)});
    advance(50);
    assert_close(number_at(node, "x", 50), 1);
    assert_close(number_at(node, "y", 50), 10);
    assert_int_equal(seen.count, 0);
    set(level, {"time_scale", N(0.5)});
    advance(52);
    assert_close(number_at(node, "y", 52), 20);
    assert_int_equal(seen.count, 1);
    assert_close(seen.world_time, 51.5);
    assert_close(seen.own_time, 1.75);
}

TEST(a_tween_of_the_scale_runs_on_the_parents_clock) {
    brio_entity level = spawn("group", {"parent", BRIO_ENTITY(group_at(2))}), node = hand(level);
    advance(1);
    set(level, {"time_scale", N(0)});
    tween_to(level, "time_scale", 1, 2); /* which takes 1 s of the world's, in which the clock gains 1 s */
    advance(3);
    assert_close(number_at(node, "x", 3), 2 + 1 + 2);
}

TEST(a_new_parent_does_not_make_a_clock_jump) {
    brio_entity slow = group_at(0.5), fast = group_at(4), node = spawn("group", {"parent", BRIO_ENTITY(slow)});
    brio_entity child = hand(node);
    calls seen = {0};
    start_timer(child, 3, &seen);
    advance(2);
    set(node, {"parent", BRIO_ENTITY(fast)});
    assert_close(number_at(child, "x", 2), 1);
    assert_ok(brio_destroy(world, slow, &last_error));
    advance(9);
    assert_close(number_at(child, "x", 9), 29);
    assert_close(seen.world_time, 2.5);
}

TEST(a_node_that_is_made_live_takes_its_parents_time) {
    brio_entity level = group_at(0.5);
    advance(4);
    brio_entity late = hand((brio_entity){0});
    set(late, {"y", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(10)})))});
    set(late, {"parent", BRIO_ENTITY(level)});
    advance(5);
    assert_close(number_at(late, "x", 5), 2.5);
    assert_close(number_at(late, "y", 5), 5);
}

TEST(a_clock_with_an_origin_reads_0_then) {
    brio_entity shot = group_at(2);
    assert_ok(brio_clock_start(world, shot, 5, &last_error));
    brio_entity node = hand(shot);
    calls seen = {0};
    tween_to(node, "y", 40, 4);
    start_timer(node, 1, &seen);
    assert_close(brio_world_duration(world), 7);
    advance(4);
    assert_close(number_at(node, "y", 4), 0);
    advance(6);
    assert_close(number_at(node, "y", 6), 20);
    assert_close(seen.world_time, 5.5);

    brio_entity live = group_at(1);
    assert_ok(brio_clock_start(world, live, 0, &last_error));
    node = hand(live);
    advance(7.5);
    assert_close(number_at(node, "x", 7.5), 1.5);
    assert_int_equal(brio_clock_start(world, live, 0, &last_error), BRIO_ERROR_INVALID);
}

TEST(the_camera_follows_a_clock_until_that_is_destroyed) {
    brio_entity level = group_at(1), camera = brio_world_camera(world);
    set(camera, {"clock", BRIO_ENTITY(level)}, {"x", BRIO_SIGNAL(function_signal(identity, NULL))});
    advance(1);
    set(level, {"time_scale", N(0)});
    advance(3);
    assert_close(number_at(camera, "x", 3), 1);
    assert_ok(brio_destroy(world, level, &last_error));
    advance(10);
    assert_close(number_at(camera, "x", 10), 8);
}

TEST(real_time_escapes_a_paused_scene) {
    brio_entity still = hand((brio_entity){0}), menu = spawn("group", {"real_time", BRIO_FLAG(true)});
    brio_entity item = hand(menu);
    advance(1);
    set_scene({"time_scale", N(0)});
    advance(3);
    assert_close(number_at(still, "x", 3), 1);
    assert_close(number_at(item, "x", 3), 3);
}

TEST(a_clock_cannot_follow_itself) {
    brio_entity a = group_at(1), b = spawn("group", {"clock", BRIO_ENTITY(a)}), inside = hand(a);
    assert_int_equal(try_set(a, {"clock", BRIO_ENTITY(inside)}), BRIO_ERROR_INVALID);
    assert_int_equal(try_set(a, {"parent", BRIO_ENTITY(b)}), BRIO_ERROR_INVALID);
    assert_int_equal(try_set(a, {"time_scale", N(-1)}), BRIO_ERROR_INVALID);
    assert_close(number_at(inside, "x", 2), 2);
}

static brio_result add_step(void *user, const brio_script_call *call, brio_error *error) {
    (void)error;
    calls *seen = user;
    seen->count++;
    seen->steps += call->step;
    seen->own_time = brio_clock_now(call->world, (brio_entity){0});
    return BRIO_OK;
}

TEST(a_scripts_steps_add_up_to_its_clock) {
    brio_entity level = spawn("group", {"time_scale", BRIO_SIGNAL(keyed(KEYS({0, N(2)}, {1, N(0)})))});
    calls seen = {0};
    assert_ok(
        brio_script_add(world, hand(level), &BRIO_SCRIPT_DESC(.update = add_step, .user = &seen), NULL, &last_error));
    advance(3);
    assert_int_equal(seen.count, 120);
    assert_close(seen.steps, 1);
    assert_close(seen.own_time, 1);
}

TEST(each_node_of_a_timeline_plays_its_part_on_its_own_clock) {
    brio_entity a = group_at(1), b = group_at(1);
    brio_animator *animator = brio_world_animator(world);
    brio_animation timeline;
    assert_ok(brio_timeline(animator, &BRIO_ANIMATION_DESC(), &timeline, &last_error));
    assert_ok(brio_timeline_add(animator, timeline, tween_to(a, "x", 10, 1), NULL, 0, &last_error));
    assert_ok(brio_timeline_add(animator, timeline, tween_to(b, "x", 10, 1), NULL, 0, &last_error));
    advance(0.5);
    set(b, {"time_scale", N(0)});
    advance(4);
    assert_close(number_at(a, "x", 4), 10);
    assert_close(number_at(b, "x", 4), 0);
    set(b, {"time_scale", N(1)});
    advance(5);
    assert_close(number_at(b, "x", 5), 5);
}

TEST(a_variable_is_tweened_on_the_current_entitys_clock) {
    brio_entity level = group_at(0.5), before = brio_clock_enter(world, level);
    double value = 0;
    assert_ok(brio_tween(brio_world_animator(world),
                         &BRIO_ANIMATION_DESC(BRIO_MOVES({.real64 = &value, .to = N(8)}), .duration = 4), NULL,
                         &last_error));
    brio_clock_enter(world, before);
    advance(1);
    advance(2);
    assert_close(value, 2);
    brio_animator_forget(brio_world_animator(world), &value);
}

TEST(an_authored_clock_repeats_with_the_loop) {
    set_scene({"loop", N(2)});
    brio_entity level = spawn("group", {"time_scale", BRIO_SIGNAL(keyed(KEYS({1, N(1)}, {1, N(0.5)})))});
    brio_entity node = hand(level);
    assert_close(number_at(node, "x", 2e6 + 1.5), 1.25);
    assert_close(number_at(node, "x", -0.5), 1.25);
    assert_close(reading_at(level, 21.5), 16.25);
    advance(2.5);
    set(level, {"time_scale", N(2)});
    advance(3.25);
    assert_close(number_at(node, "x", 3.25), 0.5); /* 3.5 on its clock, whose loop is 1.5 */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(nested_scales_multiply),
        world_test(a_clock_is_the_integral_of_its_scale_in_any_order),
        world_test(a_change_goes_on_from_where_the_clock_is),
        world_test(a_tween_of_the_scale_runs_on_the_parents_clock),
        world_test(a_new_parent_does_not_make_a_clock_jump),
        world_test(a_node_that_is_made_live_takes_its_parents_time),
        world_test(a_clock_with_an_origin_reads_0_then),
        world_test(the_camera_follows_a_clock_until_that_is_destroyed),
        world_test(real_time_escapes_a_paused_scene),
        world_test(a_clock_cannot_follow_itself),
        world_test(a_scripts_steps_add_up_to_its_clock),
        world_test(each_node_of_a_timeline_plays_its_part_on_its_own_clock),
        world_test(a_variable_is_tweened_on_the_current_entitys_clock),
        world_test(an_authored_clock_repeats_with_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Bodies on clocks. */
#include "physics/yard.h"

#include <math.h>

#define assert_within(a, b, tolerance) assert_true(fabs((a) - (b)) <= (tolerance))

TEST(a_body_falls_along_its_parabola_on_its_own_clock) {
    const double scales[] = {0.1, 0.5, 1, 3};
    brio_entity balls[COUNT(scales)];
    for (size_t i = 0; i < COUNT(scales); i++) {
        balls[i] = with_body(ball(1000 * (double)i, 0, 5), .velocity = {10, 0});
        set(balls[i], {"time_scale", N(scales[i])});
    }
    for (size_t i = 0; i < COUNT(scales); i++) {
        assert_within(number_at(balls[i], "y", 1), GRAVITY * scales[i] * scales[i] / 2, 1e-6);
        assert_within(state_at(balls[i], 1).velocity.x, 10, 1e-9);
    }
}

/* A pile that is still settling, paused at 0.5 s for some seconds. Gives where its top is 0.5 s after that. */
static brio_vec2 top_of_pile(double pause) {
    ground();
    brio_entity top = {0};
    for (int i = 0; i < 4; i++) top = with_body(box(7.0 * i, -20 - 30.0 * i, 20, 20), .spin = 30);
    advance(0.5);
    if (pause > 0) {
        brio_body_state before = state_at(top, 0.5);
        set(brio_world_scene(world), {"time_scale", N(0)});
        assert_true(state_at(top, 0.5 + pause).velocity.y == before.velocity.y);
        set(brio_world_scene(world), {"time_scale", N(1)});
    }
    return place_at(top, 1 + pause);
}

TEST(paused_bodies_go_on_exactly) {
    brio_vec2 plain = top_of_pile(0);
    assert_int_equal(yard_leave(NULL), 0);
    assert_int_equal(yard_enter(NULL), 0);
    brio_vec2 paused = top_of_pile(3.25);
    assert_true(paused.x == plain.x && paused.y == plain.y);
}

TEST(a_paused_body_is_a_wall_and_keeps_its_velocity) {
    weightless();
    with_body(box(100, 15, 400, 20), .type = BRIO_BODY_STATIC); /* the paused one overlaps it */
    brio_entity frozen = with_body(box(100, -10, 20, 40), .velocity = {0, -70});
    brio_entity shot = with_body(ball(0, -10, 5), .velocity = {200, 0}, .elasticity = 1);
    set(frozen, {"time_scale", N(0)});
    assert_within(state_at(shot, 1).velocity.x, -200, 1e-6);
    assert_true(place_at(frozen, 1).x == 100 && place_at(frozen, 1).y == -10);
    assert_true(state_at(frozen, 1).velocity.y == -70);
}

TEST(a_collision_across_clocks_keeps_the_momentum) {
    weightless();
    brio_entity fast = with_body(ball(0, 0, 5), .velocity = {100, 0}, .mass = 2, .elasticity = 1);
    brio_entity slow = with_body(ball(50, 0, 5), .mass = 3);
    set(slow, {"time_scale", N(0.25)});
    double pushed = state_at(slow, 1).velocity.x;
    assert_true(pushed > 10);
    assert_within(2 * state_at(fast, 1).velocity.x + 3 * pushed, 200, 1e-6);
}

TEST(a_clock_too_fast_to_step_is_refused) {
    set(with_body(ball(0, 0, 5), .mass = 1), {"time_scale", N(1e5)});
    assert_int_equal(brio_world_advance(world, 1, &last_error), BRIO_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        physics_test(a_body_falls_along_its_parabola_on_its_own_clock),
        physics_test(paused_bodies_go_on_exactly),
        physics_test(a_paused_body_is_a_wall_and_keeps_its_velocity),
        physics_test(a_collision_across_clocks_keeps_the_momentum),
        physics_test(a_clock_too_fast_to_step_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

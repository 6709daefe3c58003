/* Bodies move as mechanics says. */
#include "physics/yard.h"

TEST(a_flight_is_its_parabola) {
    brio_entity stone = with_body(ball(10, 20, 5), .velocity = {100, -300}, .spin = 400, .mass = 7);
    for (int i = 0; i <= 12; i++) {
        double t = i / 4.0;
        assert_near(number_at(stone, "x", t), 10 + 100 * t, 1e-6);
        assert_near(number_at(stone, "y", t), 20 - 300 * t + GRAVITY * t * t / 2, 1e-6);
        assert_near(number_at(stone, "rotation", t), 400 * t, 1e-6);
        assert_near(state_at(stone, t).velocity.y, -300 + GRAVITY * t, 1e-6);
    }
}

/* The top of its first rebound, above where it would rest. */
static double rebound(double elasticity, double drop) {
    brio_entity dropped = with_body(ball(0, -10 - drop, 10), .elasticity = elasticity);
    double fall = sqrt(2 * drop / GRAVITY);
    return -10 - number_at(dropped, "y", fall * (1 + elasticity));
}

TEST(a_ball_rebounds_to_the_square_of_its_elasticity) {
    const double elasticities[] = {0.3, 0.5, 0.8, 1};
    for (size_t i = 0; i < COUNT(elasticities); i++) {
        ground();
        /* It may be one step's way into the floor when it turns: 600 / 240 units. */
        assert_near(rebound(elasticities[i], 200), 200 * elasticities[i] * elasticities[i], 2.5);
        yard_leave(NULL);
        yard_enter(NULL);
    }
}

TEST(a_bouncing_ball_and_a_stack_come_to_rest) {
    ground();
    brio_entity bouncer = with_body(ball(-100, -100, 10), .elasticity = 0.7), top = {0};
    for (int i = 0; i < 8; i++) top = with_body(box(0, -10 - 20 * i, 20, 20), .mass = 1);
    assert_near(number_at(bouncer, "y", 4), -10, SINKS);
    assert_near(state_at(bouncer, 4).velocity.y, 0, 1e-6);
    assert_near(number_at(top, "y", 4), -150, 8 * SINKS);
    assert_near(number_at(top, "x", 4), 0, 0.5);
}

TEST(friction_stops_a_box_where_coulomb_says) {
    ground();
    brio_entity usual = with_body(box(0, -5, 40, 10), .velocity = {300, 0});
    brio_entity waxed = with_body(box(1000, -5, 40, 10), .velocity = {300, 0}, .friction = 0.15);
    brio_entity ice = with_body(box(2000, -5, 40, 10), .velocity = {300, 0}, .frictionless = true);
    assert_near(number_at(usual, "x", 2), 300 * 300 / (2 * 0.6 * GRAVITY), 1);
    assert_near(number_at(waxed, "x", 2), 1000 + 300 * 300 / (2 * sqrt(0.6 * 0.15) * GRAVITY), 1);
    assert_near(number_at(ice, "x", 2), 2600, 1e-3);
}

TEST(a_sliding_disc_rolls_on_at_two_thirds_of_its_speed) {
    ground();
    brio_body_state rolling = state_at(with_body(ball(0, -20, 20), .velocity = {300, 0}), 1);
    assert_near(rolling.velocity.x, 200, 1);
    assert_near(rolling.spin, 200.0 / 20 * 180 / BRIO_PI, 4);
}

TEST(an_elastic_collision_keeps_momentum_and_energy) {
    weightless();
    brio_entity light = with_body(ball(0, 0, 10), .velocity = {100, 0}, .elasticity = 1);
    brio_entity heavy = with_body(ball(50, 0, 10), .mass = 3);
    assert_near(state_at(light, 1).velocity.x, -50, 1e-6);
    assert_near(state_at(heavy, 1).velocity.x, 50, 1e-6);
}

TEST(an_impulse_moves_by_the_mass_and_turns_by_the_moment) {
    weightless();
    brio_entity plank = with_body(box(100, 0, 60, 20), .mass = 2);
    brio_entity upright = with_body(box(100, 500, 60, 20), .density = 0.01, .fixed_rotation = true);
    assert_ok(brio_body_impulse(physics, plank, (brio_vec2){0, 40}, &(brio_vec2){130, 0}, &last_error));
    assert_ok(brio_body_impulse(physics, upright, (brio_vec2){0, 36}, &(brio_vec2){130, 500}, &last_error));
    assert_near(number_at(plank, "y", 1), 20, 1e-6);
    assert_near(number_at(plank, "rotation", 1), 30 * 40 / (2 * (60 * 60 + 20 * 20) / 12.0) * 180 / BRIO_PI, 1e-6);
    assert_near(state_at(upright, 1).mass, 12, 1e-9);
    assert_near(number_at(upright, "y", 1), 503, 1e-6);
    assert_near(number_at(upright, "rotation", 1), 0, 0);
}

TEST(forces_add_up_and_last_one_tick) {
    weightless();
    brio_entity puck = with_body(ball(0, 0, 5), .mass = 4);
    for (int i = 0; i < 2; i++) assert_ok(brio_body_force(physics, puck, (brio_vec2){600, 0}, NULL, &last_error));
    assert_near(state_at(puck, 1).velocity.x, 1200 / 4.0 * TICK, 1e-9);
}

TEST(drag_slows_exponentially) {
    weightless();
    brio_entity puck = with_body(ball(0, 0, 5), .velocity = {100, 0}, .spin = 90, .drag = 2);
    assert_near(state_at(puck, 1).velocity.x, 100 * exp(-2), 1e-6);
    assert_near(state_at(puck, 1).spin, 90 * exp(-2), 1e-6);
    assert_near(number_at(puck, "x", 1), 50 * (1 - exp(-2)), 0.01);
}

TEST(each_shape_rests_on_its_own_outline) {
    ground();
    const brio_vec2 wedge[] = {{-20, 7}, {20, 7}, {0, -20}}, backwards[] = {{0, -20}, {20, 7}, {-20, 7}};
    brio_entity scaled = box(0, -50, 20, 20), standing = box(100, -50, 20, 20), oval = ball(200, -50, 20);
    set(scaled, {"scale", N(2)}, {"scale_x", N(-1)});
    set(standing, {"origin", BRIO_VEC2(0.5, 1)});
    set(oval, {"scale_y", N(0.5)});
    const struct {
        brio_entity entity;
        double rest;
    } cases[] = {{with_body(scaled, .mass = 1), -20},
                 {with_body(standing, .mass = 1), 0},
                 {with_body(oval, .fixed_rotation = true), -10},
                 {with_body(ball(300, -50, 20), .radius = 6), -6},
                 {with_body(ball(400, -50, 20), .height = 8), -4},
                 {with_body(box(500, -50, 30, 14), .shape = BRIO_BODY_CIRCLE), -7},
                 {with_body(ball(600, -50, 1), .points = wedge, .point_count = 3), -7},
                 {with_body(ball(700, -50, 1), .points = backwards, .point_count = 3), -7}};
    for (size_t i = 0; i < COUNT(cases); i++) assert_near(number_at(cases[i].entity, "y", 2), cases[i].rest, SINKS);
}

TEST(a_polygon_spins_around_its_centroid) {
    weightless();
    const brio_vec2 corner[] = {{0, 0}, {30, 0}, {0, 60}};
    brio_vec2 node = place_at(with_body(ball(0, 0, 1), .points = corner, .point_count = 3, .spin = 180), 1);
    assert_near(node.x, 20, 1e-6);
    assert_near(node.y, 40, 1e-6);
}

TEST(a_shape_follows_its_nodes_size) {
    ground();
    brio_entity round = with_body(ball(0, -10, 10), .mass = 1), square = with_body(box(99, -10, 20, 20), .density = 1);
    advance(0.5);
    set(round, {"radius", N(15)});
    set(square, {"scale", N(0.5)});
    assert_near(number_at(round, "y", 2), -15, SINKS);
    assert_near(number_at(square, "y", 2), -5, SINKS);
    assert_near(state_at(square, 2).mass, 100, 1e-9);
}

TEST(a_body_falls_straight_down_whatever_its_parent_does) {
    brio_entity parent = with_body(ball(-500, 0, 1), .velocity = {-70, -200}, .spin = 500), child = ball(10, 0, 1);
    set(parent, {"rotation", N(90)}, {"scale", N(2)}, {"scale_y", N(-1)});
    set(child, {"parent", BRIO_ENTITY(parent)});
    with_body(child, .mass = 1);
    for (int i = 1; i <= 4; i++) {
        double t = i / 2.0;
        assert_near(place_at(child, t).x, -500, 1e-5);
        assert_near(place_at(child, t).y, 20 + GRAVITY * t * t / 2, 1e-5);
    }
}

TEST(setting_a_node_moves_its_body_and_keeps_its_velocity) {
    weightless();
    brio_entity puck = with_body(ball(0, 0, 5), .velocity = {100, 0});
    advance(1);
    set(puck, {"x", N(-40)}, {"y", N(9)});
    assert_near(number_at(puck, "x", 2), 60, 1e-6);
    assert_near(number_at(puck, "y", 2), 9, 1e-6);
}

TEST(a_static_body_holds_still_until_its_node_is_moved) {
    brio_entity floor = ground(), crate = with_body(box(0, -10, 20, 20), .mass = 1e6);
    assert_near(number_at(floor, "y", 1), 50, 0);
    set(floor, {"y", N(150)});
    assert_near(number_at(crate, "y", 3), 90, SINKS);
    assert_ok(brio_body_remove(physics, crate, &last_error));
    assert_ok(brio_destroy(world, floor, &last_error));
    assert_near(number_at(crate, "y", 4), 90, SINKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        physics_test(a_flight_is_its_parabola),
        physics_test(a_ball_rebounds_to_the_square_of_its_elasticity),
        physics_test(a_bouncing_ball_and_a_stack_come_to_rest),
        physics_test(friction_stops_a_box_where_coulomb_says),
        physics_test(a_sliding_disc_rolls_on_at_two_thirds_of_its_speed),
        physics_test(an_elastic_collision_keeps_momentum_and_energy),
        physics_test(an_impulse_moves_by_the_mass_and_turns_by_the_moment),
        physics_test(forces_add_up_and_last_one_tick),
        physics_test(drag_slows_exponentially),
        physics_test(each_shape_rests_on_its_own_outline),
        physics_test(a_polygon_spins_around_its_centroid),
        physics_test(a_shape_follows_its_nodes_size),
        physics_test(a_body_falls_straight_down_whatever_its_parent_does),
        physics_test(setting_a_node_moves_its_body_and_keeps_its_velocity),
        physics_test(a_static_body_holds_still_until_its_node_is_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

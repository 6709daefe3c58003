/* Forces and walls, against closed forms and a fine Runge-Kutta integration. */
#include "core/swarms.h"

#define FLOOR_AT(y)                                                                                                    \
    { "bounds", BRIO_RECT(-1e4, (y)-1e4, 2e4, 1e4) }
#define RADIANS (BRIO_PI / 180)

TEST(drag_is_exponential_and_gives_a_terminal_speed) {
    const double drags[] = {1e-6, 0.01, 0.4, 3, 200};
    for (size_t i = 0; i < COUNT(drags); i++) {
        double k = drags[i];
        brio_entity closed = lone({"velocity.x", N(300)}, {"gravity", N(500)}, {"drag", N(k)});
        brio_entity stepped = lone({"velocity.x", N(300)}, {"gravity", N(500)}, {"drag", N(k)}, FLOOR_AT(9000));
        for (int tenths = 1; tenths < 40; tenths += 3) {
            double t = tenths / 10.0, gone = -expm1(-k * t) / k, y = 500 * (t - gone) / k;
            assert_at(only(closed, t), 300 * gone, y, 2e-3);
            assert_at(only(stepped, t), 300 * gone, y, 0.05);
        }
    }
}

TEST(a_drop_from_500_lands_at_one_second_and_rises_to_125) {
    brio_entity drop = lone({"gravity", N(1000)}, {"bounce", N(0.5)}, FLOOR_AT(500));
    const double heights[][2] = {{0.5, 375},    {1, 0},          {1.5, 125},     {2, 0},
                                 {2.25, 31.25}, {0.999, 0.9995}, {1.001, 0.4995}};
    for (size_t i = 0; i < COUNT(heights); i++) assert_near(500 - only(drop, heights[i][0]).y, heights[i][1], 0.01);
    for (int frame = 0; frame < 200; frame++) assert_true(only(drop, 3.05 + frame / 144.0).y == 500);
}

TEST(without_loss_a_particle_in_a_box_follows_a_triangle_wave) {
    const double speeds[] = {37, 900, 20000}; /* the last crosses the box more than once in a step */
    for (size_t i = 0; i < COUNT(speeds); i++) {
        brio_entity ball = lone({"velocity.x", N(speeds[i])}, {"velocity.y", N(-speeds[i] / 3)}, {"bounce", N(1)},
                                {"bounds", BRIO_RECT(-50, -20, 100, 40)});
        for (int frame = 0; frame < 100; frame++) {
            double way = speeds[i] * frame / 47, x = fabs(fmod(way + 150, 200) - 100) - 50;
            assert_at(only(ball, frame / 47.0), x, 20 - fabs(fmod(way / 3 + 60, 80) - 40), 1e-3 + way * 1e-5);
        }
    }
}

TEST(a_bounce_keeps_its_share_of_the_speed_towards_the_wall) {
    brio_entity ball = lone({"velocity.x", N(100)}, {"velocity.y", N(7)}, {"bounce", N(0.8)},
                            {"bounds", BRIO_RECT(-60, -99, 110, 200)});
    assert_at(only(ball, 1), 50 - 40, 7, 1e-3);
    assert_at(only(ball, 0.5 + 110 / 80.0 + 1), -60 + 64, 7 * 2.875, 1e-3);
}

TEST(friction_stops_a_slide_where_coulomb_says) {
    brio_entity puck = lone({"velocity.x", N(200)}, {"gravity", N(1000)}, {"friction", N(0.1)}, FLOOR_AT(0));
    assert_at(only(puck, 1), 150, 0, 0.01);
    assert_at(only(puck, 3), 200, 0, 0.01);
    brio_entity held = lone({"gravity.x", N(100)}, {"gravity.y", N(1000)}, {"friction", N(0.5)}, FLOOR_AT(0));
    assert_at(only(held, 50), 0, 0, 1e-3);
}

TEST(one_that_is_born_outside_comes_in_and_then_stays) {
    brio_entity flake =
        lone({"y", N(-10)}, {"velocity.y", N(100)}, {"bounce", N(1)}, {"bounds", BRIO_RECT(-5, 0, 10, 40)});
    const double places[][2] = {{0.05, -5}, {0.3, 20}, {0.7, 20}, {1, 10}};
    for (size_t i = 0; i < COUNT(places); i++) assert_near(only(flake, places[i][0]).y, places[i][1], 1e-3);
}

typedef brio_vec2 force(brio_vec2 place);

/* From the place (40, 0), with the velocity (0, 60). */
static brio_vec2 integrated(force *pull, double time) {
    double now[4] = {40, 0, 0, 60}, h = time / 20000;
    for (int step = 0; step < 20000; step++) {
        double slopes[4][4];
        for (int stage = 0; stage < 4; stage++) {
            double at[4];
            for (int i = 0; i < 4; i++) at[i] = now[i] + (stage ? slopes[stage - 1][i] * (stage == 3 ? h : h / 2) : 0);
            brio_vec2 push = pull((brio_vec2){at[0], at[1]});
            memcpy(slopes[stage], (double[]){at[2], at[3], push.x, push.y}, sizeof at);
        }
        for (int i = 0; i < 4; i++)
            now[i] += h / 6 * (slopes[0][i] + 2 * slopes[1][i] + 2 * slopes[2][i] + slopes[3][i]);
    }
    return (brio_vec2){now[0], now[1]};
}

static brio_vec2 swirl(brio_vec2 place) {
    double x = place.x / hypot(place.x, place.y), y = place.y / hypot(place.x, place.y);
    return (brio_vec2){-120 * x - 30 * y, -120 * y + 30 * x + 10};
}

static brio_vec2 two_attractors(brio_vec2 place) {
    double near = hypot(place.x, place.y), far = hypot(100 - place.x, 50 - place.y), fading = fmax(1 - far / 90, 0);
    return (brio_vec2){-200 * place.x / near - 300 * fading * (100 - place.x) / far,
                       -200 * place.y / near - 300 * fading * (50 - place.y) / far};
}

TEST(radial_and_tangential_acceleration_follow_their_equation) {
    brio_entity ring = spawn("emitter", BURST(1), {"life", N(9)}, {"area", S("ring")}, {"area.width", N(40)},
                             {"area.outward", BRIO_FLAG(true)}, {"direction", N(90)}, {"speed", N(60)},
                             {"radial", N(-120)}, {"tangential", N(30)});
    brio_particle start = only(ring, 0);
    double turn = atan2((double)start.y, (double)start.x); /* gravity is turned so that the start is at (40, 0) */
    set(ring, {"gravity.x", N(-10 * sin(turn))}, {"gravity.y", N(10 * cos(turn))});
    const double times[] = {0.004, 0.7, 3.21};
    for (size_t i = 0; i < COUNT(times); i++) {
        brio_vec2 at = integrated(swirl, times[i]);
        assert_at(only(ring, times[i]), at.x * cos(turn) - at.y * sin(turn), at.x * sin(turn) + at.y * cos(turn), 0.03);
    }
}

TEST(attractors_pull_and_push_by_their_equation) {
    brio_entity both = spawn("group", {"x", N(100)});
    spawn("attractor", {"parent", BRIO_ENTITY(both)}, {"x", N(-100)}, {"strength", N(200)});
    spawn("attractor", {"parent", BRIO_ENTITY(both)}, {"y", N(50)}, {"strength", N(-300)}, {"radius", N(90)});
    brio_entity moon = lone({"x", N(40)}, {"velocity.y", N(60)}, {"attractors", BRIO_ENTITY(both)});
    brio_vec2 at = integrated(two_attractors, 2.5);
    assert_at(only(moon, 2.5), at.x, at.y, 0.05);
}

TEST(an_attractor_acts_as_it_is_at_each_instant) {
    brio_signal *late = keyed(KEYS({0, N(0)}, {1, N(0)}, {1, N(50)}));
    brio_entity magnet = spawn("attractor", {"x", N(1000)}, {"strength", BRIO_SIGNAL(late)});
    brio_entity filing = lone({"attractors", BRIO_ENTITY(magnet)});
    assert_at(only(filing, 3), 100, 0, 0.01);
    assert_at(only(filing, 0.99), 0, 0, 0);
}

TEST(orbit_and_distance_make_a_spiral) {
    brio_entity spiral = lone({"x", N(5)}, {"life", N(4)}, {"direction", N(30)}, {"distance", OVER(100, 20)},
                              {"orbit", N(75)}, {"align", BRIO_FLAG(true)});
    for (int i = 0; i < 8; i++) {
        double t = i / 2.0, radius = 100 - 20 * t, angle = (30 + 75 * t) * RADIANS;
        assert_at(only(spiral, t), 5 + radius * cos(angle), radius * sin(angle), 1e-3);
        double heading = (angle + atan2(radius * 75 * RADIANS, -20)) / RADIANS;
        assert_near(remainder(only(spiral, t).angle - heading, 360), 0, 0.05);
    }
}

TEST(a_sway_starts_at_the_birth_and_swings_by_its_amplitude) {
    brio_entity leaf = lone({"sway.amplitude", N(12)}, {"sway.period", N(0.8)}, {"velocity.y", N(10)});
    double least = 0, most = 0;
    for (int i = 0; i < 400; i++)
        least = fmin(least, only(leaf, i / 500.0).x), most = fmax(most, only(leaf, i / 500.0).x);
    assert_near(most - least, 24, 0.01);
    assert_at(only(leaf, 0), 0, 0, 0);
    assert_at(only(leaf, 1.6), 0, 16, 1e-3);
}

TEST(speed_and_direction_over_the_life_are_integrated) {
    brio_entity slowing = lone({"life", N(2)}, {"direction", N(0)}, {"speed", OVER(100, 0)}, {"gravity", N(8)});
    assert_at(only(slowing, 1.5), 150 - 25 * 1.5 * 1.5, 9, 1e-3);
    brio_entity turning = lone({"life", N(4)}, {"direction", OVER(0, 360)}, {"speed", N(50 * BRIO_PI)},
                               {"align", S("direction")}, {"rotation", N(90)});
    assert_at(only(turning, 1), -100, 100, 0.01); /* a quarter of a circle of radius 100, which sets out downwards */
    assert_near(only(turning, 1).angle, 180, 1e-3);
}

TEST(turbulence_is_a_smooth_field_of_its_mean_strength) {
    brio_entity dust = spawn("emitter", BURST(4000), {"area", S("box")}, {"area.width", N(4000)},
                             {"area.height", N(4000)}, {"turbulence", N(800)});
    swarm before = particles_at(dust, 0), after = particles_at(dust, 0.1);
    double push = 0, drift = 0, nearby = 0, pairs = 0;
    for (size_t i = 0; i < 4000; i++) {
        double x = after.particles[i].x - before.particles[i].x, y = after.particles[i].y - before.particles[i].y;
        push += hypot(x, y) / 4000, drift += x / 4000;
        for (size_t j = 0; j < i; j++) {
            if (hypotf(before.particles[i].x - before.particles[j].x, before.particles[i].y - before.particles[j].y) >
                8)
                continue;
            nearby += fabs(after.particles[j].x - before.particles[j].x - x), pairs++;
        }
    }
    assert_near(push / (800 * 0.1 * 0.1 / 2), 1, 0.1);
    assert_true(fabs(drift) < 0.2 && pairs > 50 && nearby / pairs < push / 5);
}

TEST(a_particle_inherits_the_velocity_of_its_emitter_but_not_of_a_jump) {
    brio_signal *way = keyed(KEYS({0, N(0)}, {1, N(200)}, {1, N(900)}, {2, N(900)}));
    const brio_vec2 bursts[] = {{0, 1}, {0.5, 1}, {1.000001, 1}};
    brio_entity ship = spawn("emitter", {"x", BRIO_SIGNAL(way)}, {"burst", BRIO_PAIRS(bursts, 3)}, {"life", N(9)},
                             {"inherit", N(0.5)});
    swarm alive = particles_at(ship, 2);
    assert_near(alive.particles[0].x, 200, 0.01);
    assert_near(alive.particles[1].x, 250, 0.01);
    assert_near(alive.particles[2].x, 950, 50.01);
}

TEST(alignment_and_stretch_follow_the_velocity) {
    for (int degrees = -175; degrees <= 180; degrees += 25) {
        brio_entity spark = lone({"speed", N(200)}, {"direction", N(degrees)}, {"gravity", N(90)}, {"size", N(2)},
                                 {"stretch", N(0.05)}, {"angle", N(10)});
        double x = 200 * cos(degrees * RADIANS), y = 200 * sin(degrees * RADIANS) + 90;
        brio_particle seen = only(spark, 1);
        assert_near(seen.angle, 10 + atan2(y, x) / RADIANS, 1e-3);
        assert_near(seen.width, 2 + 0.05 * hypot(x, y), 1e-4);
        assert_true(seen.height == 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(drag_is_exponential_and_gives_a_terminal_speed),
        world_test(a_drop_from_500_lands_at_one_second_and_rises_to_125),
        world_test(without_loss_a_particle_in_a_box_follows_a_triangle_wave),
        world_test(a_bounce_keeps_its_share_of_the_speed_towards_the_wall),
        world_test(friction_stops_a_slide_where_coulomb_says),
        world_test(one_that_is_born_outside_comes_in_and_then_stays),
        world_test(radial_and_tangential_acceleration_follow_their_equation),
        world_test(attractors_pull_and_push_by_their_equation),
        world_test(an_attractor_acts_as_it_is_at_each_instant),
        world_test(orbit_and_distance_make_a_spiral),
        world_test(a_sway_starts_at_the_birth_and_swings_by_its_amplitude),
        world_test(speed_and_direction_over_the_life_are_integrated),
        world_test(turbulence_is_a_smooth_field_of_its_mean_strength),
        world_test(a_particle_inherits_the_velocity_of_its_emitter_but_not_of_a_jump),
        world_test(alignment_and_stretch_follow_the_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

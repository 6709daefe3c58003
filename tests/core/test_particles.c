#include "core/swarms.h"

TEST(particle_n_is_born_when_the_integral_reaches_n_and_a_half) {
    brio_entity steady = spawn("emitter", {"rate", N(10)}, {"life", N(100)});
    assert_true(number_at(steady, "count", -1) == 0 && number_at(steady, "count", 0.049) == 0 &&
                number_at(steady, "count", 0.05) == 1);
    swarm alive = particles_at(steady, 3);
    assert_int_equal(alive.count, 30);
    for (size_t n = 0; n < alive.count; n++) assert_near(alive.particles[n].age, 3 - (n + 0.5) / 10, 1e-6);

    brio_entity rising = spawn("emitter", {"rate", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {4, N(400)})))}, {"life", N(100)});
    alive = particles_at(rising, 3); /* the integral is 50 t^2 */
    assert_int_equal(alive.count, 450);
    for (size_t n = 0; n < alive.count; n++) assert_near(alive.particles[n].age, 3 - sqrt((n + 0.5) / 50), 1e-6);
}

TEST(a_negative_rate_counts_as_zero_and_a_pause_bears_none) {
    brio_signal *rate = keyed(KEYS({0, N(100)}, {2, N(-100)}, {500.003, N(-100)}, {500.003, N(1000)}));
    brio_entity emitter = spawn("emitter", {"rate", BRIO_SIGNAL(rate)}, {"life", N(1000)});
    assert_true(number_at(emitter, "count", 1) == 50 && number_at(emitter, "count", 500) == 50);
    swarm alive = particles_at(emitter, 500.013);
    assert_int_equal(alive.count, 60);
    assert_near(alive.particles[50].age, 0.0095, 1e-7);
}

TEST(a_particle_lives_from_its_birth_until_just_before_its_end) {
    const brio_vec2 bursts[] = {{2, 5}, {0, 3}};
    brio_entity emitter = spawn("emitter", {"burst", BRIO_PAIRS(bursts, 2)}, {"life", N(0.3)});
    const double counts[][2] = {{0, 3}, {0.299, 3}, {0.3, 0}, {1.999, 0}, {2, 5}, {2.3, 0}, {0.1, 3}};
    for (size_t i = 0; i < COUNT(counts); i++) assert_true(number_at(emitter, "count", counts[i][0]) == counts[i][1]);
}

TEST(motion_is_the_closed_form) {
    brio_entity emitter = spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 1}), 1)}, {"life", N(5)}, {"x", N(10)},
                                {"y", N(20)}, {"speed", N(100)}, {"direction", N(-30)}, {"velocity.x", N(4)},
                                {"gravity.x", N(-6)}, {"gravity", N(50)}, {"angle", N(15)}, {"spin", N(90)});
    brio_particle particle = particles_at(emitter, 2).particles[0];
    assert_near(particle.x, 10 + (100 * sqrt(0.75) + 4) * 2 - 12, 1e-4);
    assert_near(particle.y, 20 - 100 + 100, 1e-4);
    assert_true(particle.angle == 195 && particle.width == 8 && particle.height == 8 && particle.color.a == 1);
}

TEST(a_particle_takes_the_pose_and_the_values_of_its_instant) {
    brio_entity carrier = spawn("group", {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {0.1, N(600)})))});
    brio_entity emitter = spawn("emitter", {"parent", BRIO_ENTITY(carrier)}, {"rate", N(1000)},
                                {"size", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {0.1, N(100)})))});
    const int rates[] = {30, 60, 144};
    for (size_t i = 0; i < COUNT(rates); i++) {
        for (int frame = 0; frame < rates[i] / 10; frame++) number_at(emitter, "count", (double)frame / rates[i]);
        swarm alive = particles_at(emitter, 0.1);
        assert_int_equal(alive.count, 100);
        for (size_t n = 0; n < 100; n++) {
            assert_near(alive.particles[n].x, 3 + 6.0 * n, 1e-4);
            assert_near(alive.particles[n].width, n + 0.5, 1e-4);
        }
    }
}

TEST(the_pose_turns_and_scales_a_particle_but_gravity_stays_down) {
    brio_entity emitter =
        spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 1}), 1)}, {"life", N(5)}, {"rotation", N(180)},
              {"scale", N(2)}, {"speed", N(10)}, {"direction", N(0)}, {"gravity", N(6)});
    brio_particle particle = particles_at(emitter, 1).particles[0];
    assert_true(particle.x == -20 && particle.y == 6 && particle.width == 16 && fabsf(particle.angle) == 180);
}

TEST(local_particles_follow_the_node) {
    set_scene({"size", BRIO_VEC2(40, 20)});
    brio_entity emitter =
        spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 1}), 1)}, {"life", N(5)}, {"shape", S("square")},
              {"y", N(10)}, {"x", BRIO_SIGNAL(keyed(KEYS({0, N(10)}, {1, N(30)})))});
    assert_true(particles_at(emitter, 1).particles[0].x == 10 && color_at(render(1), 10, 10) == 0xffffffff);
    set(emitter, {"space", S("local")});
    assert_true(particles_at(emitter, 1).particles[0].x == 30 && color_at(render(1), 30, 10) == 0xffffffff);
}

/* The share of 20,000 particles at rest that `inside` accepts. */
static double share(const char *shape, double first, double second, bool (*inside)(double x, double y)) {
    brio_entity emitter = spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 20000}), 1)}, {"area", S(shape)},
                                {"area.width", N(first)}, {"area.height", N(second)});
    swarm alive = particles_at(emitter, 0);
    double count = 0;
    for (size_t i = 0; i < alive.count; i++) count += inside(alive.particles[i].x, alive.particles[i].y);
    return count / 20000;
}

static bool in_box(double x, double y) {
    return fabs(x) <= 20 && fabs(y) <= 5;
}

static bool in_quadrant_of_10(double x, double y) {
    return x > 0 && y > 0 && hypot(x, y) <= 10;
}

TEST(areas_are_filled_evenly) {
    assert_true(share("box", 40, 10, in_box) == 1);
    assert_near(share("box", 80, 40, in_box), 0.125, 0.01);
    assert_near(share("line", 20, 40, in_box), 0.25, 0.01);
    assert_near(share("disc", 20, 0, in_quadrant_of_10), 1.0 / 16, 0.007);
    assert_near(share("disc", 20, 40, in_quadrant_of_10), 1.0 / 32, 0.005);
    assert_near(share("ring", 10, -10, in_quadrant_of_10), (100.0 - 25) / (225 - 25) / 4, 0.008);
    assert_near(share("ring", 10, 10, in_quadrant_of_10), (100.0 - 25) / (225 - 25) / 4, 0.008);
}

TEST(between_is_uniform_and_each_value_has_its_own_draw) {
    brio_entity emitter = spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 20000}), 1)}, {"size", BETWEEN(2, 6)},
                                {"alpha", BETWEEN(0, 1)}, {"life", BETWEEN(1, 3)}, {"speed", N(1)});
    swarm alive = particles_at(emitter, 0.999);
    double size = 0, together = 0, x = 0;
    for (size_t i = 0; i < alive.count; i++) {
        brio_particle particle = alive.particles[i];
        assert_true(particle.width >= 2 && particle.width <= 6 && particle.height == particle.width);
        size += particle.width / 20000;
        together += (particle.width - 4) * (particle.color.a - 0.5) / 20000;
        x += particle.x / 20000;
    }
    assert_near(size, 4, 0.03);
    assert_near(together, 0, 0.01);
    assert_near(x, 0, 0.02); /* any direction */
    assert_near(number_at(emitter, "count", 2.5), 5000, 250);
}

TEST(over_runs_through_its_stops_across_the_life) {
    const brio_stop sizes[] = {{0, {{0}, {0}}}, {0.5F, {{10}, {30}}, BRIO_EASE(IN, QUAD)}, {1, {{20}, {60}}}};
    const brio_stop colors[] = {{0, {{1, 0, 0, 1}, {1, 0, 0, 1}}}, {1, {{0, 0, 1, 1}, {0, 0, 1, 1}}}};
    brio_spread size = brio_over(BRIO_TYPE_NUMBER, sizes, 3), color = brio_over(BRIO_TYPE_COLOR, colors, 2);
    brio_entity emitter =
        spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 9}), 1)}, {"life", N(4)}, {"size", BRIO_SPREAD(&size)},
              {"size.height", N(3)}, {"color", BRIO_SPREAD(&color)}, {"alpha", N(0.5)});
    swarm early = particles_at(emitter, 1), middle = particles_at(emitter, 2), late = particles_at(emitter, 3);
    for (size_t i = 0; i < 9; i++) {
        assert_near(middle.particles[i].width, 20, 10);
        assert_near(early.particles[i].width, middle.particles[i].width / 4, 1e-5);
        assert_near(late.particles[i].width, middle.particles[i].width * 1.5, 1e-5);
        brio_color seen = early.particles[i].color;
        assert_true(early.particles[i].height == 3 && seen.r == 0.75F && seen.b == 0.25F && seen.a == 0.5F);
    }
}

static brio_result pulsing_rate(void *user, double time, brio_value *out, brio_error *error) {
    (void)user, (void)error;
    *out = (brio_value)N(200 * sin(time * 3));
    return BRIO_OK;
}

TEST(any_order_of_seeking_gives_the_bits_of_playing) {
    const brio_vec2 bursts[] = {{0.5, 7}, {1, 4}};
    const brio_value rates[] = {N(37), BRIO_SIGNAL(function_signal(pulsing_rate, NULL)),
                                BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {0.7, N(300), BRIO_EASE(OUT, ELASTIC)}), .yoyo = true,
                                                  .loops = BRIO_FOREVER))};
    uint64_t seed = 9;
    for (size_t round = 0; round < 2 * COUNT(rates); round++) {
        set_scene({"loop", round % 2 ? (brio_value)N(1.7) : (brio_value){BRIO_TYPE_NONE}});
        brio_entity emitter =
            spawn("emitter", {"rate", rates[round / 2]}, {"burst", BRIO_PAIRS(bursts, 2)}, {"life", BETWEEN(0.2, 2)},
                  {"speed", BETWEEN(0, 50)}, {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {5, N(99)})))});
        swarm played[120];
        for (int frame = 0; frame < 120; frame++) played[frame] = particles_at(emitter, frame / 24.0);
        assert_true(played[119].count > 20);
        for (int i = 0; i < 100; i++) {
            int frame = random_below(&seed, 120);
            assert_true(same_swarm(particles_at(emitter, frame / 24.0), played[frame]));
        }
        assert_ok(brio_destroy(world, emitter, &last_error));
    }
}

TEST(a_loop_is_full_at_its_start_and_closes_on_itself) {
    set_scene({"loop", N(2)});
    brio_entity emitter =
        spawn("emitter", {"rate", N(25)}, {"life", N(3)}, {"speed", BETWEEN(10, 90)}, {"gravity", N(9)});
    swarm first = particles_at(emitter, 0), before = particles_at(emitter, 2 - 1e-6);
    assert_true(first.count == 75 && before.count == 75);
    for (size_t i = 0; i < 75; i++) {
        assert_near(before.particles[i].x, first.particles[i].x, 1e-3);
        assert_near(before.particles[i].y, first.particles[i].y, 1e-3);
    }
    assert_true(same_swarm(particles_at(emitter, 2), first) && same_swarm(particles_at(emitter, -2000), first));
    assert_true(same_swarm(particles_at(emitter, 6.5), particles_at(emitter, 0.5)));
}

static swarm swarm_of_twin(int which, bool with_others, double seed) {
    brio_world *kept = world;
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(.font = NULL), &world, &last_error));
    set_scene({"seed", N(seed)});
    brio_entity twins[2];
    for (int i = 0; i < 2; i++) {
        if (with_others) spawn("emitter", {"name", S("third")}, {"rate", N(5)});
        if (with_others) spawn("rect", {"x", N(1)});
        twins[i] = spawn("emitter", {"rate", N(20)}, {"speed", N(10)});
    }
    swarm alive = particles_at(twins[which], 1);
    brio_world_destroy(world);
    world = kept;
    return alive;
}

TEST(equal_emitters_differ_and_other_nodes_do_not_change_them) {
    assert_false(same_swarm(swarm_of_twin(0, false, 0), swarm_of_twin(1, false, 0)));
    assert_false(same_swarm(swarm_of_twin(0, false, 0), swarm_of_twin(0, false, 1)));
    for (int i = 0; i < 2; i++) assert_true(same_swarm(swarm_of_twin(i, false, 0), swarm_of_twin(i, true, 0)));
}

TEST(each_shape_covers_its_area) {
    set_scene({"size", BRIO_VEC2(64, 64)}, {"background", S("transparent")});
    brio_entity emitter = spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 1}), 1)}, {"x", N(32)}, {"y", N(32)},
                                {"size", N(40)}, {"opacity", N(0.5)});
    const char *const shapes[] = {"square", "disc", "soft"};
    const double areas[] = {1600, 400 * acos(-1), 400 * acos(-1) / 3}; /* (1 - r^2)^2 averages a third over the disc */
    for (int i = 0; i < 3; i++) {
        set(emitter, {"shape", S(shapes[i])});
        canvas picture = render(0);
        assert_near(canvas_area(&picture) / (areas[i] / 2), 1, 0.01);
    }
    set(emitter, {"image", BRIO_IMAGE(noise_image(8, 2, NULL))}, {"opacity", N(1)});
    canvas picture = render(0);
    assert_true(canvas_area(&picture) == 40 * 10);
}

TEST(an_emitter_works_without_a_world_and_a_far_seek_costs_one_life) {
    brio_emitter *emitter;
    brio_birth birth = {.speed = brio_between(30, 30), .direction = brio_between(90, 90), .life = brio_between(2, 2)};
    assert_ok(brio_emitter_create(&BRIO_EMITTER_DESC(.rate = 1000, .birth = &birth), &emitter, &last_error));
    brio_pen pen = brio_pen_make();
    brio_draw_list list = {0};
    assert_ok(brio_emitter_draw(emitter, 1e8, &pen, &list, &last_error)); /* after 1e11 births */
    assert_int_equal(list.count, 2000);
    assert_near(list.quads[0].matrix[5], 30 * 1.9995, 1e-4);
    brio_draw_list_free(&list);
    brio_emitter_destroy(emitter);

    assert_fails(brio_emitter_create(&BRIO_EMITTER_DESC(.rate = -3), &emitter, &last_error), BRIO_ERROR_INVALID,
                 "emitter: rate is -3; it must be 0 or more");
    birth.alpha = brio_between(0, 2);
    assert_fails(brio_emitter_create(&BRIO_EMITTER_DESC(.birth = &birth), &emitter, &last_error), BRIO_ERROR_INVALID,
                 "alpha is 2");
    assert_null(emitter);
}

TEST(too_many_particles_are_refused_before_any_is_made) {
    brio_value value;
    brio_entity flood = spawn("emitter", {"rate", N(1e12)});
    assert_fails(brio_get(world, flood, "count", 1, &value, &last_error), BRIO_ERROR_LIMIT, "the limit is 4194304");
    set_scene({"loop", N(0.001)});
    set(flood, {"rate", N(0)}, {"life", N(1e6)});
    assert_true(number_at(flood, "count", 0) == 0);
    set(flood, {"rate", N(1000)});
    assert_fails(brio_get(world, flood, "count", 1, &value, &last_error), BRIO_ERROR_LIMIT, "particles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(particle_n_is_born_when_the_integral_reaches_n_and_a_half),
        world_test(a_negative_rate_counts_as_zero_and_a_pause_bears_none),
        world_test(a_particle_lives_from_its_birth_until_just_before_its_end),
        world_test(motion_is_the_closed_form),
        world_test(a_particle_takes_the_pose_and_the_values_of_its_instant),
        world_test(the_pose_turns_and_scales_a_particle_but_gravity_stays_down),
        world_test(local_particles_follow_the_node),
        world_test(areas_are_filled_evenly),
        world_test(between_is_uniform_and_each_value_has_its_own_draw),
        world_test(over_runs_through_its_stops_across_the_life),
        world_test(any_order_of_seeking_gives_the_bits_of_playing),
        world_test(a_loop_is_full_at_its_start_and_closes_on_itself),
        world_test(equal_emitters_differ_and_other_nodes_do_not_change_them),
        world_test(each_shape_covers_its_area),
        world_test(an_emitter_works_without_a_world_and_a_far_seek_costs_one_life),
        world_test(too_many_particles_are_refused_before_any_is_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

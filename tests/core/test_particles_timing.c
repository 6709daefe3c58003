/* When particles are born: starts and stops, time scales, sub-emitters, and an emitter that a game moves. */
#include "core/swarms.h"

TEST(it_emits_from_its_delay_for_its_duration) {
    const brio_vec2 bursts[] = {{0, 100}, {1, 200}, {2, 400}};
    brio_entity timed = spawn("emitter", {"rate", N(10)}, {"burst", BRIO_PAIRS(bursts, 3)}, {"life", N(50)},
                              {"delay", N(3)}, {"duration", N(2)});
    const double counts[][2] = {{2.99, 0}, {3, 100}, {3.5, 105}, {4, 310}, {5, 320}, {40, 320}};
    for (size_t i = 0; i < COUNT(counts); i++) assert_true(number_at(timed, "count", counts[i][0]) == counts[i][1]);
    assert_near(particles_at(timed, 4).particles[100].age, 0.95, 1e-6);
    set_scene({"loop", N(6)});
    set(timed, {"life", N(2.5)});
    assert_true(number_at(timed, "count", 0.25) == 200 + 12 && number_at(timed, "count", 2) == 0);
}

TEST(a_prewarmed_emitter_is_full_at_once_and_goes_on_as_without) {
    brio_entity snow = spawn("emitter", {"rate", N(20)}, {"life", N(3)}, {"speed", BETWEEN(1, 9)});
    swarm cold = particles_at(snow, 3.5);
    set(snow, {"prewarm", BRIO_FLAG(true)});
    swarm warm = particles_at(snow, 0);
    assert_true(warm.count == 60 && same_swarm(particles_at(snow, 3.5), cold));
    for (size_t i = 0; i < 60; i++) assert_near(warm.particles[i].age, 3 - (i + 0.5) / 20, 1e-6);
    set(snow, {"prewarm", N(1)});
    assert_true(number_at(snow, "count", 0) == 20 && number_at(snow, "count", 1) == 40);
}

TEST(a_life_of_one_second_at_a_tenth_of_the_speed_ends_at_ten) {
    brio_entity slow = lone({"life", N(1)}, {"time_scale", N(0.1)}, {"velocity.x", N(50)});
    assert_at(only(slow, 9.99), 49.95, 0, 1e-4);
    assert_true(number_at(slow, "count", 10) == 0);
    set(slow, {"time_scale", N(0)});
    assert_at(only(slow, 1000), 0, 0, 1e-6);
}

TEST(a_time_scale_plays_the_same_effect_at_another_pace) {
    const brio_vec2 bursts[] = {{0.1, 3}, {0.8, 5}};
    brio_entity effect = spawn("emitter", {"rate", N(30)}, {"burst", BRIO_PAIRS(bursts, 2)}, {"delay", N(0.2)},
                               {"duration", N(1)}, {"life", BETWEEN(0.5, 2)}, {"speed", BETWEEN(10, 90)},
                               {"tangential", N(40)}, {"bounds", BRIO_RECT(-30, -30, 60, 60)});
    swarm plain = particles_at(effect, 1.5);
    /* By time 3 each has made 1.5 s: a constant, a ramp with a halt, and a wave. */
    brio_signal *ramp = keyed(KEYS({0, N(1)}, {1, N(0)}, {2, N(0)}, {3, N(2)}));
    brio_signal *wave =
        keyed(KEYS({0, N(0)}, {0.75, N(1), BRIO_EASE(IN_OUT, SINE)}), .yoyo = true, .loops = BRIO_FOREVER);
    const brio_value scales[] = {N(0.5), BRIO_SIGNAL(ramp), BRIO_SIGNAL(wave)};
    for (size_t i = 0; i < COUNT(scales); i++) {
        set(effect, {"time_scale", scales[i]});
        swarm scaled = particles_at(effect, 3);
        assert_true(plain.count > 20 && scaled.count == plain.count);
        for (size_t n = 0; n < plain.count; n++) {
            assert_near(scaled.particles[n].age, plain.particles[n].age, 1e-4);
            assert_at(scaled.particles[n], plain.particles[n].x, plain.particles[n].y, 0.02);
        }
    }
}

TEST(each_takes_the_life_of_its_instant_whatever_the_order_of_seeking) {
    brio_signal *life = keyed(KEYS({0, N(9)}, {1, N(9)}, {1, N(0.5)}));
    brio_entity emitter = spawn("emitter", {"rate", N(10)}, {"life", BRIO_SIGNAL(life)});
    assert_true(number_at(emitter, "count", 8) == 15 && number_at(emitter, "count", 9.5) == 10);
    assert_true(number_at(emitter, "count", 20) == 5 && number_at(emitter, "count", 0.5) == 5);
}

TEST(a_sub_emitter_bursts_where_and_when_each_particle_dies) {
    brio_entity rockets = spawn("emitter", {"rate", N(1)}, {"life", N(2)}, {"x", N(100)}, {"velocity.y", N(-300)},
                                {"gravity", N(100)}, {"color", S("red")});
    const brio_vec2 bursts[] = {{0, 30}, {0.25, 1}};
    brio_entity sparks =
        spawn("emitter", {"at_death_of", BRIO_ENTITY(rockets)}, {"burst", BRIO_PAIRS(bursts, 2)}, {"speed", N(40)},
              {"life", N(0.9)}, {"inherit.velocity", N(0.5)}, {"inherit.color", N(1)});
    brio_entity embers = spawn("emitter", {"at_death_of", BRIO_ENTITY(sparks)}, {"life", N(0.05)});
    assert_true(number_at(sparks, "count", 2.49) == 0 && number_at(sparks, "count", 2.51) == 30);
    swarm shell = particles_at(sparks, 3600.7), next = particles_at(sparks, 3601.7);
    assert_true(shell.count == 30 && number_at(sparks, "count", 3600.8) == 31 && !same_swarm(shell, next));
    for (const brio_particle *each = shell.particles; each < shell.particles + 30; each++) {
        assert_near(hypot(each->x - 100, each->y + 400 + 50 * 0.2), 8, 1e-3);
        assert_true(each->color.r == 1 && each->color.g == 0);
    }
    assert_true(number_at(embers, "count", 77.42) == 30 && number_at(embers, "count", 77.67) == 1);

    brio_value count;
    set(rockets, {"rate", N(0)}, {"at_death_of", BRIO_ENTITY(embers)});
    assert_fails(brio_get(world, sparks, "count", 1, &count, &last_error), BRIO_ERROR_INVALID, "leads back");
    assert_fails(try_set(sparks, {"rate", N(1)}), BRIO_ERROR_INVALID, "both a rate and at_death_of");
    brio_entity box = spawn("rect", {"x", N(0)});
    assert_fails(try_set(sparks, {"at_death_of", BRIO_ENTITY(box)}), BRIO_ERROR_INVALID, "at_death_of is a rect");
}

TEST(a_loop_with_steps_and_sub_emitters_closes) {
    set_scene({"loop", N(2)});
    brio_entity source = spawn("emitter", {"rate", N(3.3)}, {"life", BETWEEN(1, 3)}, {"speed", N(50)},
                               {"turbulence", N(90)}, {"drag", N(1)});
    brio_entity heirs = spawn("emitter", {"at_death_of", BRIO_ENTITY(source)}, BURST(5), {"life", N(2.5)},
                              {"speed", N(20)}, {"radial", N(5)});
    swarm first = particles_at(heirs, 0), last = particles_at(heirs, 2 - 1e-6);
    assert_true(first.count >= 35 && first.count == last.count && same_swarm(particles_at(heirs, 8), first));
    for (size_t i = 0; i < first.count; i++)
        assert_at(last.particles[i], first.particles[i].x, first.particles[i].y, 0.01);
}

static swarm swarm_of(brio_emitter *emitter) {
    const brio_particle *particles;
    size_t count;
    assert_ok(brio_emitter_particles(emitter, brio_emitter_now(emitter), &particles, &count, &last_error));
    return (swarm){(brio_particle *)particles, count};
}

TEST(a_game_moves_an_emitter_by_any_step_and_a_teleport_leaves_no_trail) {
    const int steps[] = {1, 3, 6, 14, 1000};
    for (size_t i = 0; i < COUNT(steps); i++) {
        brio_emitter *emitter;
        assert_ok(brio_emitter_create(&BRIO_EMITTER_DESC(.rate = 1000), &emitter, &last_error));
        assert_ok(brio_emitter_teleport(emitter, &(brio_placement){.y = 7}, &last_error));
        for (int step = 1; step <= steps[i]; step++) {
            brio_placement to = {600.0 * step / steps[i], 7};
            assert_ok(brio_emitter_step(emitter, 0.1 / steps[i], &to, &last_error));
            (void)swarm_of(emitter);
        }
        assert_ok(brio_emitter_teleport(emitter, &(brio_placement){.x = -50, .scale = 2}, &last_error));
        assert_ok(brio_emitter_step(emitter, 0.01, NULL, &last_error));
        swarm alive = swarm_of(emitter);
        assert_int_equal(alive.count, 110);
        for (size_t n = 0; n < 110; n++)
            assert_at(alive.particles[n], n < 100 ? 3 + 6.0 * n : -50, n < 100 ? 7 : 0, 1e-3);
        assert_true(alive.particles[109].width == 16);
        brio_emitter_destroy(emitter);
    }
}

TEST(a_game_starts_stops_and_fires_an_emitter_in_bounded_memory) {
    counter counts = {0};
    brio_emitter *emitter;
    const brio_vec2 burst = {0, 100};
    assert_ok(brio_emitter_create(&BRIO_EMITTER_DESC(.allocator = counting_allocator(&counts), .rate = 10,
                                                     .bursts = {&burst, 1}, .stopped = true),
                                  &emitter, &last_error));
    long warm = 0;
    for (int round = 0; round < 400; round++) {
        if (round == 100) warm = counts.calls;
        assert_ok(brio_emitter_step(emitter, 2, &(brio_placement){round}, &last_error));
        assert_int_equal(swarm_of(emitter).count, 0);
        for (int i = 0; i < 2; i++) { /* the second start finds it playing */
            assert_ok(brio_emitter_start(emitter, &last_error));
            assert_ok(brio_emitter_step(emitter, 0.2, NULL, &last_error));
        }
        assert_ok(brio_emitter_stop(emitter, &last_error));
        assert_ok(brio_emitter_step(emitter, 0.5, NULL, &last_error));
        assert_ok(brio_emitter_emit(emitter, 7, &last_error));
        swarm alive = swarm_of(emitter);
        assert_true(alive.count == 111 && alive.particles[110].x == round && alive.particles[110].age == 0);
    }
    assert_int_equal(counts.calls, warm);
    assert_fails(brio_emitter_step(emitter, -1, NULL, &last_error), BRIO_ERROR_INVALID, "the step is -1");
    assert_fails(brio_emitter_teleport(emitter, &(brio_placement){NAN}, &last_error), BRIO_ERROR_INVALID, "x is");
    assert_fails(brio_emitter_emit(emitter, -1, &last_error), BRIO_ERROR_INVALID, "the count is -1");
    brio_emitter_destroy(emitter);
    assert_int_equal(counts.live, 0);
}

TEST(a_seek_that_would_take_for_ever_is_refused) {
    brio_value count;
    brio_entity heavy = spawn("emitter", BURST(100000), {"life", N(1e6)}, {"radial", N(1)});
    assert_fails(brio_get(world, heavy, "count", 5e4, &count, &last_error), BRIO_ERROR_LIMIT, "steps to get there");
    assert_fails(brio_get(world, lone({"life", N(1e6)}, {"radial", N(1)}), "count", 2e5, &count, &last_error),
                 BRIO_ERROR_LIMIT, "the limit for their age");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(it_emits_from_its_delay_for_its_duration),
        world_test(a_prewarmed_emitter_is_full_at_once_and_goes_on_as_without),
        world_test(a_life_of_one_second_at_a_tenth_of_the_speed_ends_at_ten),
        world_test(a_time_scale_plays_the_same_effect_at_another_pace),
        world_test(each_takes_the_life_of_its_instant_whatever_the_order_of_seeking),
        world_test(a_sub_emitter_bursts_where_and_when_each_particle_dies),
        world_test(a_loop_with_steps_and_sub_emitters_closes),
        world_test(a_game_moves_an_emitter_by_any_step_and_a_teleport_leaves_no_trail),
        world_test(a_game_starts_stops_and_fires_an_emitter_in_bounded_memory),
        world_test(a_seek_that_would_take_for_ever_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Bursts at a place, and random live changes to the keys of emitters that are no signals. */
#include "core/swarms.h"

TEST(a_burst_at_a_place_starts_there_in_its_direction) {
    brio_entity node = spawn("emitter", {"x", N(5)}, {"rotation", N(40)}, {"speed", N(10)}, {"life", N(9)});
    assert_ok(
        brio_emit_at(world, node, 1, BRIO_SETTINGS({"x", N(300)}, {"y", N(200)}, {"direction", N(90)}), &last_error));
    assert_at(only(node, 2), 300, 220, 1e-3);
    assert_int_equal(brio_emit_at(world, node, 1, BRIO_SETTINGS({"speed", N(1)}), &last_error), BRIO_ERROR_INVALID);

    brio_emitter *emitter;
    const brio_particle *particles;
    size_t count;
    const brio_birth birth = {.speed = brio_between(10, 10)};
    const brio_spread left = brio_between(180, 180);
    assert_ok(brio_emitter_create(&BRIO_EMITTER_DESC(.birth = &birth), &emitter, &last_error));
    assert_ok(brio_emitter_teleport(emitter, &(brio_placement){.x = 7, .rotation = 30}, &last_error));
    assert_ok(brio_emitter_emit_at(emitter, 1, (brio_vec2){30, 20}, &left, &last_error));
    assert_ok(brio_emitter_particles(emitter, 0.5, &particles, &count, &last_error));
    assert_int_equal(count, 1);
    assert_at(particles[0], 25, 20, 1e-3);
    brio_emitter_destroy(emitter);
}

static void change(brio_entity emitter, brio_entity attractor, uint64_t *seed) {
    double number = random_between(seed, 0.1, 2);
    bool flag = random_below(seed, 2);
    switch (random_below(seed, 12)) {
    case 0: set(emitter, {"burst", BRIO_PAIRS(&((brio_vec2){number / 4, 2}), 1)}); break;
    case 1: set(emitter, {"duration", N(8 * number)}); break;
    case 2: set(emitter, {"delay", N(number)}); break;
    case 3: set(emitter, {"space", S(flag ? "local" : "world")}); break;
    case 4: set(emitter, {"attractors", flag ? (brio_value)BRIO_ENTITY(attractor) : (brio_value){0}}); break;
    case 5: set(emitter, {"turbulence.size", N(50 * number)}); break;
    case 6: set(emitter, {"life", N(number)}, {"size.width", OVER(3, 9)}); break;
    case 7: set(emitter, {"time_scale", N(number)}); break;
    case 8: assert_ok(brio_emit(world, emitter, 2, &last_error)); break;
    case 9: assert_ok(brio_stop_emitting(world, emitter, &last_error)); break;
    default: assert_ok(brio_start_emitting(world, emitter, &last_error)); break;
    }
}

enum { CHANGES = 90, COMPARED_EVERY = 15 };

/* Returns a hash of the particles at a few times. A `watched` run also looks at them after every change. */
static uint64_t play(int number, bool watched, size_t *total) {
    stage_leave(NULL);
    stage_enter(NULL);
    uint64_t seed = (uint64_t)number + 1, hash = 0;
    if (number % 3 == 0) set_scene({"loop", N(1.7)});
    brio_entity attractor = spawn("attractor", {"x", N(90)}), emitters[2];
    emitters[0] = spawn("emitter", {"rate", N(12)}, {"speed", N(30)}, {"turbulence.strength", N(99)});
    emitters[1] = spawn("emitter", {"at_death_of", BRIO_ENTITY(emitters[0])}, {"speed", N(9)});
    for (int i = 1; i <= CHANGES; i++) {
        double time = i * 0.2;
        assert_ok(brio_world_advance(world, time, &last_error));
        change(emitters[random_below(&seed, 2)], attractor, &seed);
        for (int k = 0; k < 2 && (watched || i % COMPARED_EVERY == 0); k++) {
            swarm alive = particles_at(emitters[k], time);
            for (size_t n = 0; n < alive.count && i % COMPARED_EVERY == 0; n++, ++*total) {
                uint64_t place;
                memcpy(&place, &alive.particles[n], sizeof place);
                hash = brio_hash(hash, place);
            }
        }
    }
    return hash;
}

TEST(the_particles_after_many_changes_do_not_depend_on_what_was_looked_at) {
    size_t total = 0;
    for (int number = 0; number < 40; number++) {
        uint64_t unwatched = play(number, false, &total);
        if (play(number, true, &total) != unwatched) fail_msg("run %d", number);
    }
    assert_true(total > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_burst_at_a_place_starts_there_in_its_direction),
        world_test(the_particles_after_many_changes_do_not_depend_on_what_was_looked_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

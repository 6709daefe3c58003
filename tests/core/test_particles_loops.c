/* Random emitters in a loop: the particles just before its end are those at its start. */
#include "core/swarms.h"

#define GAP 1e-8
#define TURN 6.283185307179586

static uint64_t seed;
static double loop;

static bool one_in(int count) {
    return random_below(&seed, count) == 0;
}

static double any(double low, double high) {
    return random_between(&seed, low, high);
}

/* Round numbers put births and switches exactly on steps, and the others between them. */
static double round_or_any(double unit, int most) {
    return one_in(2) ? unit * (1 + random_below(&seed, most)) : any(unit, unit * most);
}

static brio_result swinging(void *user, double time, brio_value *out, brio_error *error) {
    (void)user, (void)error;
    *out = (brio_value)N(90 * sin(TURN * time / loop));
    return BRIO_OK;
}

static brio_result switching(void *user, double time, brio_value *out, brio_error *error) {
    (void)user, (void)error;
    *out = (brio_value)N(time < 0.35 ? -70 : 70);
    return BRIO_OK;
}

static brio_value moving(void) {
    return (brio_value)BRIO_SIGNAL(function_signal(one_in(2) ? swinging : switching, NULL));
}

static brio_value there_and_back(double first, double middle) {
    return (brio_value)BRIO_SIGNAL(keyed(KEYS({0, N(first)}, {loop / 2, N(middle)}, {loop, N(first)})));
}

static void add_forces(brio_entity emitter) {
    double size = any(20, 150), period = round_or_any(0.25, 40), strength = any(100, 600);
    if (!one_in(4)) {
        set(emitter, {"turbulence.strength", N(strength)}, {"turbulence.size", N(size)},
            {"turbulence.period", N(period)});
    }
    if (one_in(2)) {
        brio_entity attractor = spawn("attractor", {"x", moving()}, {"y", N(30)});
        set(emitter, {"attractors", BRIO_ENTITY(attractor)});
    }
    if (one_in(3)) set(emitter, {"bounds", BRIO_RECT(-100, -100, 200, 200)}, {"friction", N(0.1)});
    if (one_in(3)) set(emitter, {"gravity.y", moving()});
    if (one_in(3)) set(emitter, {"drag", N(any(0, 3))});
    if (one_in(4)) set(emitter, {"radial", N(50)}, {"tangential", N(80)});
    if (one_in(4)) set(emitter, {"orbit", N(40)}, {"sway.amplitude", N(9)});
    if (one_in(4)) set(emitter, {"speed", OVER(80, 5)});
    if (one_in(3)) {
        set(emitter, {"time_scale", N(round_or_any(0.25, 8))});
    } else if (one_in(3)) {
        set(emitter, {"time_scale", there_and_back(1, any(0.2, 2))});
    }
}

/* The emitter to look at, which may bear at the deaths of another. */
static brio_entity random_emitter(void) {
    loop = one_in(12) ? any(0.002, 0.02) : round_or_any(0.1, 30);
    set_scene({"loop", N(loop)});
    double rate = loop < 0.1 ? 1 / loop : round_or_any(10, 10), life = round_or_any(0.25, 12);
    brio_entity emitter = spawn("emitter", {"rate", N(rate)}, {"life", N(life)}, {"speed", BETWEEN(20, 90)});
    if (one_in(3)) set(emitter, {"life", BETWEEN(0.5F, 3)});
    if (one_in(3)) set(emitter, BURST(5));
    if (one_in(3)) set(emitter, {"x", moving()});
    add_forces(emitter);
    if (!one_in(3)) return emitter;
    brio_entity child = spawn("emitter", {"at_death_of", BRIO_ENTITY(emitter)}, BURST(2), {"speed", N(30)},
                              {"life", N(1.3)}, {"inherit.velocity", N(0.5)});
    add_forces(child);
    return child;
}

/* Each of `some` is among `all`, unless it has just been born. Returns how many were compared. */
static size_t assert_among(swarm some, swarm all, float tolerance, int number) {
    const float moment = tolerance / 100;
    size_t compared = 0, next = 0;
    for (const brio_particle *each = some.particles; each < some.particles + some.count; each++) {
        if (each->age < moment) continue;
        while (next < all.count && all.particles[next].age > each->age + moment) next++;
        bool found = false;
        for (size_t i = next; i < all.count && !found && all.particles[i].age > each->age - moment; i++) {
            found = fabsf(all.particles[i].x - each->x) + fabsf(all.particles[i].y - each->y) < tolerance;
        }
        if (!found) fail_msg("emitter %d, loop %g: the particle of age %g jumps", number, loop, (double)each->age);
        compared++;
    }
    return compared;
}

static void start_again(int number) {
    stage_leave(NULL);
    stage_enter(NULL);
    seed = (uint64_t)number + 1;
}

TEST(the_particles_before_the_seam_are_those_after_it) {
    size_t compared = 0;
    for (int number = 0; number < 300; number++) {
        start_again(number);
        brio_entity emitter = random_emitter();
        compared += assert_among(particles_at(emitter, 0), particles_at(emitter, loop - GAP), 0.01F, number);
    }
    assert_true(compared > 10000);
}

/* A live change makes the emitter work out each period where it lies. A time scale that had keys is then summed tick
 * by tick, which is a little less exact. */
TEST(a_first_live_change_moves_no_particle) {
    for (int number = 0; number < 200; number++) {
        start_again(number);
        brio_entity emitter = random_emitter();
        double time = any(0, 9);
        swarm before = particles_at(emitter, time);
        assert_ok(brio_world_advance(world, time, &last_error));
        set(emitter, {one_in(2) ? "spin" : one_in(2) ? "y" : "time_scale", N(3)});
        assert_among(before, particles_at(emitter, time), 0.05F, number);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(the_particles_before_the_seam_are_those_after_it),
        world_test(a_first_live_change_moves_no_particle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

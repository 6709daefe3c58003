/* Short ways to make and compare particles, on the stage's world. */
#ifndef TESTS_SWARMS_H
#define TESTS_SWARMS_H

#include "core/stage.h"

#define BETWEEN(low, high) BRIO_SPREAD(&((brio_spread){BRIO_TYPE_NUMBER, .range = {{low}, {high}}}))
/* From one number to another over the life. */
#define OVER(from, to)                                                                                                 \
    BRIO_SPREAD(&((brio_spread){BRIO_TYPE_NUMBER, 2, (brio_stop[]){{0, {{from}, {from}}}, {1, {{to}, {to}}}}}))
#define BURST(count)                                                                                                   \
    { "burst", BRIO_PAIRS(&((brio_vec2){0, count}), 1) }

/* An emitter of one particle that is born at 0 and lives for 100 s, unless the settings say otherwise. */
#define lone(...) spawn("emitter", BURST(1), {"life", N(100)}, __VA_ARGS__)

static inline brio_particle only(brio_entity emitter, double time) {
    swarm alive = particles_at(emitter, time);
    assert_int_equal(alive.count, 1);
    return alive.particles[0];
}

static inline bool same_swarm(swarm a, swarm b) {
    return a.count == b.count &&
           (a.count == 0 || memcmp((char *)a.particles, (char *)b.particles, a.count * sizeof *a.particles) == 0);
}

#define assert_at(particle, expected_x, expected_y, tolerance)                                                         \
    do {                                                                                                               \
        brio_particle found = particle;                                                                                \
        assert_near(found.x, expected_x, tolerance);                                                                   \
        assert_near(found.y, expected_y, tolerance);                                                                   \
    } while (0)

#endif

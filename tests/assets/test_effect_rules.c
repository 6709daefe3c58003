/* Each format's particles against the arithmetic of its own engine. */
#include "assets/played_effect.h"

#define assert_float(value, expected, tolerance) assert_near((double)(value), expected, tolerance)
#define assert_at(particle, wanted_x, wanted_y)                                                                        \
    (assert_float((particle).x, wanted_x, 0.02), assert_float((particle).y, wanted_y, 0.02))
#define PLIST_BIRTH (239.5 / 240) /* of the plain one: in the middle of the step that ends its interval */
#define HUNDRED "Count", "min: 100\nmax: 100\n", "Duration", RANGE(10, 10)

typedef struct extremes {
    double least, most, mean;
} extremes;

#define extremes_of(member) measure(offsetof(brio_particle, member))
static extremes measure(size_t offset) {
    extremes found = {HUGE_VAL, -HUGE_VAL};
    assert_true(played.count > 0);
    for (size_t i = 0; i < played.count; i++) {
        double value = (double)*(const float *)((const char *)&played.particles[i] + offset);
        found =
            (extremes){fmin(found.least, value), fmax(found.most, value), found.mean + value / (double)played.count};
    }
    return found;
}

TEST(libgdx_bears_a_first_particle_after_its_delay_whatever_the_rate) {
    play(libgdx_text("Delay", ACTIVE RANGE(500, 500)));
    assert_int_equal(look(0.49), 0);
    assert_float(only_particle(0.75).age, 0.25, 1e-5);
    assert_int_equal(look(1.5), 0);
}

TEST(libgdx_loses_the_fractions_of_its_credit) {
    play(libgdx_text("Emission", ALWAYS(300), "Life", ALWAYS(20000), "Duration", RANGE(10000, 10000), "Count",
                     "min: 0\nmax: 9999\n"));
    long credit = 0, born = 1;
    for (long step = 0; step < 600; step++) { /* in thirds of a millisecond, a particle is due every 10 */
        credit += (step + 1) * 50 / 3 - step * 50 / 3;
        born += credit * 3 / 10;
        credit = credit * 3 % 10 / 3;
    }
    assert_in_range(born, 2900, 2960);
    assert_int_equal(look(10), born);
}

TEST(libgdx_keeps_its_count_between_min_and_max_while_it_emits) {
    play(libgdx_text("Count", "min: 20\nmax: 30\n", "Life", ALWAYS(300)));
    const double times[] = {0.01, 0.29, 0.31, 0.95};
    for (size_t i = 0; i < COUNT(times); i++) assert_int_equal(look(times[i]), 20);
    assert_int_equal(look(1.25), 0);
    play(libgdx_text("Count", "min: 0\nmax: 30\n", "Emission", ALWAYS(1000)));
    assert_int_equal(look(0.9), 30);
}

TEST(a_libgdx_cycle_shares_one_life_unless_that_is_independent) {
    play(libgdx_text(HUNDRED, "Life", CURVE(0, 0, 1000, 2000, false, FLAT)));
    int survived = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        play_again((brio_emitter_desc){.seed = seed});
        assert_true(look(1.5) == 0 || played.count == 100);
        survived += played.count > 0;
    }
    assert_in_range(survived, 8, 32);
    play(libgdx_text(HUNDRED, "Life", CURVE(0, 0, 1000, 2000, false, FLAT) "independent: true\n"));
    assert_in_range(look(1.5), 30, 70);
}

TEST(a_continuous_libgdx_emitter_waits_out_its_delay_in_every_cycle) {
    play(libgdx_text("Delay", ACTIVE RANGE(1000, 1000), "Emission", ALWAYS(100), "Life", ALWAYS(100), "Options",
                     OPTIONS(false, true, false, false)));
    for (int cycle = 0; cycle < 4; cycle++) {
        assert_int_equal(look(2 * cycle + 0.7), 0);
        assert_in_range(look(2 * cycle + 1.7), 9, 11);
    }
    assert_near(brio_effect_cycle(played.effect), 2, 0);
    assert_near(played.effect->emitters[0]->duration, 0, 0);
}

TEST(a_life_offset_is_one_step_at_the_velocity_of_its_end) {
    play(libgdx_text("Life Offset", ACTIVE ALWAYS(400), "Velocity", ACTIVE FROM_TO(0, 100)));
    brio_particle particle = only_particle(0.2);
    assert_float(particle.age, 0.6, 1e-5);
    assert_at(particle, 40 * 0.4 + 50 * (0.6 * 0.6 - 0.4 * 0.4), 0);
    assert_int_equal(look(0.61), 0);
    play(libgdx_text("Life Offset", ACTIVE ALWAYS(5000)));
    assert_float(only_particle(0.0005).age, 0.9995, 1e-5);
}

TEST(libgdx_has_y_up_and_its_wind_and_gravity_are_velocities_that_need_a_velocity) {
    play(libgdx_text("Velocity", ACTIVE ALWAYS(100), "Angle", ACTIVE ALWAYS(90), "Wind", ACTIVE ALWAYS(20), "Gravity",
                     ACTIVE FROM_TO(0, -80), "Y Offset", ACTIVE CURVE(7, 7, 99, 99, false, FLAT)));
    assert_at(only_particle(0.5), 10, -(7 + 50 - 40 * 0.25));
    play(libgdx_text("Wind", ACTIVE ALWAYS(20), "Gravity", ACTIVE ALWAYS(20)));
    assert_at(only_particle(0.5), 0, 0);
    play(libgdx_text("Velocity", ACTIVE ALWAYS(100), "Angle", ACTIVE FROM_TO(0, 180)));
    assert_at(only_particle(0.5), 100 / BRIO_PI, -100 / BRIO_PI);
}

TEST(libgdx_curves_give_size_rotation_and_colour) {
    play(libgdx_text("X Scale", CURVE(10, 10, 40, 40, true, RISING), "Y Scale", ACTIVE FROM_TO(8, 4), "Rotation",
                     ACTIVE FROM_TO(0, 80), "Transparency", CURVE(1, 1, 0, 0, true, RISING), "Tint",
                     "colorsCount: 6\ncolors0: 1\ncolors1: 0\ncolors2: 2\ncolors3: 0\ncolors4: 1.0E-0\ncolors5: 0\n"
                     "timelineCount: 2\ntimeline0: 0\ntimeline1: 0.5\n"));
    brio_particle particle = only_particle(0.25);
    assert_float(particle.width, 20, 1e-3);
    assert_float(particle.height, 7, 1e-3);
    assert_float(particle.angle, -20, 1e-3);
    assert_float(particle.color.r, 0.5, 1e-4);
    assert_float(particle.color.g, 0.5, 1e-4);
    assert_float(particle.color.b, 1, 1e-4);
    assert_float(particle.color.a, 0.75, 1e-4); /* it ignores `relative` */
    assert_float(only_particle(0.9).color.g, 1, 0);
}

TEST(aligned_adds_the_direction_only_where_libgdx_does) {
    const char *moving = ACTIVE ALWAYS(10), *off = "active: false\n", *fixed = ACTIVE ALWAYS(30);
    const char *keyed = ACTIVE FROM_TO(30, 30);
    const struct {
        const char *velocity, *angle, *rotation;
        double degrees;
    } cases[] = {{moving, fixed, off, 30},   {moving, fixed, keyed, 60}, {moving, keyed, fixed, 30},
                 {moving, keyed, keyed, 60}, {off, fixed, fixed, 60},    {off, fixed, off, 0},
                 {off, keyed, fixed, 30},    {off, fixed, keyed, 30},    {moving, ACTIVE FROM_TO(0, 80), keyed, 70}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        play(libgdx_text("Velocity", cases[i].velocity, "Angle", cases[i].angle, "Rotation", cases[i].rotation, "Wind",
                         moving, "Options", OPTIONS(false, false, true, false)));
        assert_float(only_particle(0.5).angle, -cases[i].degrees, 1e-3);
    }
}

TEST(libgdx_shapes_lie_where_its_editor_puts_them) {
#define SHAPED(...)                                                                                                    \
    libgdx_text(HUNDRED, "Spawn Width", ALWAYS(40), "Spawn Height", ALWAYS(20), "Spawn Shape", __VA_ARGS__)
    play(SHAPED("shape: line\n"));
    for (size_t i = look(0.5); i-- > 0;) assert_float(played.particles[i].y, -(double)played.particles[i].x / 2, 1e-4);
    assert_near(extremes_of(x).mean, 20, 4);
    play(SHAPED("shape: square\n"));
    look(0.5);
    assert_near(extremes_of(x).least, -19, 1);
    assert_near(extremes_of(y).most, 9, 1);
    play(SHAPED("shape: ellipse\nedges: true\nside: top\n", "Velocity", ACTIVE ALWAYS(10)));
    for (size_t i = look(0.5); i-- > 0;) { /* it flies outwards, and "top" is the lower half */
        assert_near(hypot((double)played.particles[i].x / 25, (double)played.particles[i].y / 15), 1, 1e-4);
    }
    assert_true(extremes_of(y).least >= 0);
}

TEST(a_plist_has_y_up_and_flips_the_motion_on_both_axes) {
#define THROWN "speed", "100", "angle", "90", "gravityx", "40", "rotationStart", "10", "rotationEnd", "50"
    play(plist_text(THROWN));
    assert_int_equal(look(0.99), 0);
    assert_at(only_particle(PLIST_BIRTH + 0.5), 5, -50);
    assert_float(played.particles->angle, 30, 1e-3);
    play(plist_text(THROWN, "yCoordFlipped", "<integer>-1</integer>"));
    assert_at(only_particle(PLIST_BIRTH + 0.5), -5, 50);
    play(plist_text(THROWN, "rotationIsDir", "<true/>"));
    assert_float(only_particle(PLIST_BIRTH + 0.5).angle, -90 + 20, 1e-3);
}

TEST(tangential_acceleration_turns_each_format_its_own_way) {
    play(plist_text("speed", "100", "tangentialAcceleration", "8"));
    assert_at(only_particle(PLIST_BIRTH + 0.5), 50, -1);
    play(pex_text("speed", "100", "tangentialAcceleration", "8", "radialAcceleration", "-80"));
    assert_float(only_particle(0.5).y, 0.9, 0.1);
    assert_float(played.particles->x, 40, 0.05);
}

TEST(radius_mode_spirals_from_max_radius_to_min_radius) {
#define SPIRAL "emitterType", "1", "maxRadius", "100.5", "minRadius", "19.5", "angle", "10", "rotatePerSecond", "40"
    play(plist_text(SPIRAL, "speed", "500"));
    assert_at(only_particle(PLIST_BIRTH + 0.5), -60 * sqrt(0.75), 30);
    play(plist_text(SPIRAL, "yCoordFlipped", "-1", "minRadius", "-1", "configName", "<string>two</string>"));
    assert_at(only_particle(PLIST_BIRTH + 0.5), -100 * sqrt(0.75), -50);
    play(pex_text(SPIRAL));
    assert_at(only_particle(0.5), -60 * sqrt(0.75), -30);
}

TEST(a_plist_clamps_its_colours_at_birth_and_a_pex_as_it_draws) {
    play(plist_text("startColorRed", "3", "finishColorRed", "0", "finishParticleSize", "-1"));
    assert_float(only_particle(PLIST_BIRTH + 0.75).color.r, 0.25, 1e-4);
    assert_float(played.particles->width, 10, 0);
    play(pex_text("startColor", "red='3'", "finishColor", "red='0'", "finishParticleSize", "-1", "rotationEnd", "40"));
    assert_float(only_particle(0.75).color.r, 0.75, 1e-4);
    assert_float(played.particles->width, 2.575, 1e-4);
    assert_float(played.particles->angle, 30, 1e-3);
}

TEST(a_start_and_an_end_are_drawn_apart) {
    play(plist_text("maxParticles", "2000", "particleLifespan", "0", "particleLifespanVariance", "1e6", "duration", "0",
                    "startParticleSizeVariance", "5", "finishParticleSizeVariance", "5"));
    assert_in_range(look(0.01), 900, 1100); /* the others drew no life */
    assert_near(extremes_of(width).least, 5, 0.1);
    play(pex_text("maxParticles", "2001", "duration", "0.01", "startParticleSizeVariance", "5",
                  "FinishParticleSizeVariance", "5"));
    float starts[20];
    assert_int_equal(look(0.01), 20);
    for (int i = 0; i < 20; i++) starts[i] = played.particles[i].width;
    int changed = 0;
    for (size_t i = look(0.99); i-- > 0;) changed += fabsf(played.particles[i].width - starts[i]) > 1;
    assert_true(changed > 10);
}

TEST(a_pex_bears_one_less_than_its_capacity_in_a_lifespan) {
    play(pex_text("maxParticles", "11.9", "duration", "-5"));
    assert_int_equal(look(0), 1);
    assert_int_equal(look(0.55), 6);
    assert_int_equal(look(100.05), 10);
    play(pex_text("maxParticles", "50", "duration", "-1", "particleLifespanVariance", "20"));
    for (int second = 5; second < 50; second++) assert_in_range(look(second + 0.3), 45, 50);
}

static const char *crowded(int format) {
    if (format == 0) {
        return libgdx_text("Count", "min: 5\nmax: 25\n", "Emission", FROM_TO(10, 200), "Duration", RANGE(300, 900),
                           "Life", CURVE(0, 0, 200, 900, false, FLAT) "independent: true\n", "Velocity",
                           ACTIVE FROM_TO(10, 90), "Angle", ACTIVE CURVE(0, 360, 0, 360, false, RISING), "Options",
                           OPTIONS(false, true, false, false));
    }
#define CROWDED                                                                                                        \
    "maxParticles", "30", "particleLifespanVariance", "3", "duration", "-1", "speed", "50", "angleVariance", "180",    \
        "tangentialAcceleration", "30"
    return format == 1 ? plist_text(CROWDED) : pex_text(CROWDED);
}

typedef struct sight {
    size_t count;
    brio_particle particles[80];
} sight;

static sight sight_at(double time) {
    sight seen = {look(time)};
    assert_in_range(seen.count, 1, COUNT(seen.particles));
    memcpy(seen.particles, played.particles, seen.count * sizeof *seen.particles);
    return seen;
}

static void assert_alike(sight seen, sight expected) {
    assert_int_equal(seen.count, expected.count);
    for (size_t i = 0; i < seen.count; i++) {
        assert_at(seen.particles[i], (double)expected.particles[i].x, (double)expected.particles[i].y);
    }
}

TEST(a_seek_gives_the_bits_that_playing_does) {
    for (int format = 0; format < 3; format++) {
        static sight kept[20];
        play(crowded(format));
        for (int frame = 1; frame <= 2000; frame++) { /* past the time at which checkpoints are thinned out */
            sight seen = sight_at(frame * 0.1003);
            if (frame % 100 == 0) kept[frame / 100 - 1] = seen;
        }
        for (int turn = 0; turn < 40; turn++) {
            int which = (turn * 7 + 19) % 20;
            if (turn % 13 == 12) play_again((brio_emitter_desc){0});
            sight seen = sight_at((which + 1) * 100 * 0.1003);
            assert_memory_equal(&seen, &kept[which], sizeof seen);
        }
    }
}

TEST(a_seek_out_of_reach_is_refused_and_the_effect_plays_on) {
    play(crowded(0));
    sight before = sight_at(3);
    assert_fails(brio_emitter_count(played.emitter, 1e9, &played.count, &last_error), BRIO_ERROR_LIMIT, "1e+08 steps");
    assert_alike(sight_at(3), before);
    play(libgdx_text(NULL));
    assert_int_equal(look(1e9), 0);
}

TEST(a_time_scale_or_a_prewarm_shows_the_same_effect_at_another_time) {
    for (int format = 0; format < 3; format++) {
        play(crowded(format));
        sight plain = sight_at(12.345);
        play_again((brio_emitter_desc){.time_scale = 5});
        assert_alike(sight_at(12.345 / 5), plain);
        play_again((brio_emitter_desc){.prewarm = 12.3});
        assert_alike(sight_at(0.045), plain);
    }
}

TEST(a_loop_repeats_its_births_and_carries_them_over_the_seam) {
    for (int format = 0; format < 3; format++) {
        play(crowded(format));
        sight plain = sight_at(14.504);
        play_again((brio_emitter_desc){.loop = 5.003, .prewarm = 10});
        assert_alike(sight_at(4.504 + 3 * 5.003), plain);
        sight before = sight_at(5.003 - 1e-5);
        assert_true(labs((long)look(1e-7) - (long)before.count) <= 5);
        assert_float(played.particles->age, (double)before.particles->age, 1e-3);
    }
}

TEST(an_effect_starts_again_once_it_has_ended_and_not_before) {
    play(libgdx_text("Count", "min: 3\nmax: 3\n", "Duration", RANGE(100, 100), "Emission", ALWAYS(0)));
    assert_ok(brio_emitter_step(played.emitter, 0.05, NULL, &last_error));
    assert_ok(brio_emitter_start(played.emitter, &last_error));
    assert_ok(brio_emitter_step(played.emitter, 0.45, &(brio_placement){.x = 90}, &last_error));
    assert_int_equal(look(0.5), 3);
    assert_ok(brio_emitter_start(played.emitter, &last_error));
    assert_ok(brio_emitter_step(played.emitter, 0.7, NULL, &last_error));
    assert_int_equal(look(0.6), 6);
    assert_int_equal(look(1.2), 3);
    assert_at(played.particles[0], 90, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libgdx_bears_a_first_particle_after_its_delay_whatever_the_rate),
        cmocka_unit_test(libgdx_loses_the_fractions_of_its_credit),
        cmocka_unit_test(libgdx_keeps_its_count_between_min_and_max_while_it_emits),
        cmocka_unit_test(a_libgdx_cycle_shares_one_life_unless_that_is_independent),
        cmocka_unit_test(a_continuous_libgdx_emitter_waits_out_its_delay_in_every_cycle),
        cmocka_unit_test(a_life_offset_is_one_step_at_the_velocity_of_its_end),
        cmocka_unit_test(libgdx_has_y_up_and_its_wind_and_gravity_are_velocities_that_need_a_velocity),
        cmocka_unit_test(libgdx_curves_give_size_rotation_and_colour),
        cmocka_unit_test(aligned_adds_the_direction_only_where_libgdx_does),
        cmocka_unit_test(libgdx_shapes_lie_where_its_editor_puts_them),
        cmocka_unit_test(a_plist_has_y_up_and_flips_the_motion_on_both_axes),
        cmocka_unit_test(tangential_acceleration_turns_each_format_its_own_way),
        cmocka_unit_test(radius_mode_spirals_from_max_radius_to_min_radius),
        cmocka_unit_test(a_plist_clamps_its_colours_at_birth_and_a_pex_as_it_draws),
        cmocka_unit_test(a_start_and_an_end_are_drawn_apart),
        cmocka_unit_test(a_pex_bears_one_less_than_its_capacity_in_a_lifespan),
        cmocka_unit_test(a_seek_gives_the_bits_that_playing_does),
        cmocka_unit_test(a_seek_out_of_reach_is_refused_and_the_effect_plays_on),
        cmocka_unit_test(a_time_scale_or_a_prewarm_shows_the_same_effect_at_another_time),
        cmocka_unit_test(a_loop_repeats_its_births_and_carries_them_over_the_seam),
        cmocka_unit_test(an_effect_starts_again_once_it_has_ended_and_not_before),
    };
    return cmocka_run_group_tests(tests, NULL, stop_playing);
}

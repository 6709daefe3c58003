/* Numbers that scripts set, between ticks: what wraps round leaps, and what is only fast moves. */
#include "core/stage.h"

#define run_to(time) assert_ok(brio_world_advance(world, time, &last_error))
#define TICK (1 / 120.0)

typedef struct mover {
    const char *name;
    double step, cycle, value;
    const char *other; /* it gains 10 each time that the first wraps */
    double laps;
} mover;

static brio_result move(void *user, const brio_script_call *call, brio_error *error) {
    mover *self = user;
    (void)error;
    self->value += self->step;
    if (self->value >= self->cycle) self->value -= self->cycle, self->laps++;
    if (self->other) set(call->entity, {self->other, N(10 * self->laps)});
    set(call->entity, {self->name, N(self->value)});
    return BRIO_OK;
}

static brio_entity drive(brio_entity entity, mover *how) {
    assert_ok(brio_script_add(world, entity, &BRIO_SCRIPT_DESC(.update = move, .user = how), NULL, &last_error));
    return entity;
}

static double halfway(brio_entity entity, const char *name, int tick) {
    run_to((tick - 0.5) * TICK);
    return number_at(entity, name, (tick - 0.5) * TICK);
}

TEST(a_wrap_is_a_teleport_along_both_axes_for_a_node_and_the_camera) {
    const brio_entity entities[] = {drive(spawn("rect", {"x", N(0)}), &(mover){"x", 2, 640, .other = "y"}),
                                    drive(brio_world_camera(world), &(mover){"x", 2, 640, .other = "y"})};
    for (size_t i = 0; i < COUNT(entities); i++) assert_near(halfway(entities[i], "x", 319), 637, 1e-6);
    for (size_t i = 0; i < COUNT(entities); i++) {
        assert_near(halfway(entities[i], "x", 320), 638, 0);
        assert_near(halfway(entities[i], "y", 320), 0, 0);
    }
    for (size_t i = 0; i < COUNT(entities); i++) assert_near(halfway(entities[i], "x", 321), 1, 1e-6);
}

TEST(a_leap_is_measured_as_the_camera_shows_it_at_any_output_size) {
    assert_ok(brio_world_set_output(world, (brio_vec2){8000, 100}, 1, &last_error));
    set_scene({"viewport", S("screen")});
    set(brio_world_camera(world), {"zoom", N(8)});
    brio_entity large = spawn("group", {"scale", N(8)}), small = spawn("group", {"scale", N(0.001)});
    brio_entity near = drive(spawn("rect", {"parent", BRIO_ENTITY(large)}), &(mover){"x", 0.125, 10});
    brio_entity far = drive(spawn("rect", {"parent", BRIO_ENTITY(small)}), &(mover){"x", 1000, 1e9});
    assert_near(halfway(far, "x", 1), 500, 1e-6);
    assert_near(halfway(near, "x", 80), 9.875, 0);
}

static brio_result turn_round(void *user, const brio_script_call *call, brio_error *error) {
    (void)user, (void)error;
    set(call->entity, {"scale_x", N(-3)}, {"scale_y", N(-1)});
    return BRIO_OK;
}

TEST(a_node_that_is_mirrored_is_never_flat) {
    brio_entity hero = spawn("rect", {"scale_x", N(3)}, {"scale_y", N(3)});
    assert_ok(brio_script_add(world, hero, &BRIO_SCRIPT_DESC(.update = turn_round), NULL, &last_error));
    assert_near(halfway(hero, "scale_x", 1), 3, 0);
    assert_near(halfway(hero, "scale_y", 1), 1, 1e-9);
    assert_near(halfway(hero, "scale_x", 2), -3, 0);
}

TEST(fast_motion_stays_smooth) {
    brio_entity bullet = drive(spawn("rect", {"x", N(0)}), &(mover){"x", 150, 1e9});
    brio_entity rocket = drive(spawn("rect", {"x", N(0)}), &(mover){"y", 5000, 1e9});
    assert_near(halfway(bullet, "x", 1), 75, 1e-6);
    for (int tick = 2; tick < 300; tick++) assert_near(halfway(rocket, "y", tick), 5000 * (tick - 0.5), 1e-4);
}

TEST(no_particle_is_born_within_a_leap_or_inherits_its_speed) {
    brio_entity emitter =
        drive(spawn("emitter", {"rate", N(2400)}, {"life", N(0.1)}, {"inherit.velocity", N(1)}), &(mover){"x", 2, 640});
    run_to(325 * TICK);
    swarm alive = particles_at(emitter, 325 * TICK);
    assert_true(alive.count >= 239);
    for (size_t i = 0; i < alive.count; i++) {
        double x = (double)alive.particles[i].x;
        if (!(fabs(x - 10) < 11 || fabs(x - 645) < 11)) fail_msg("a particle is at %g", x);
    }
}

TEST(an_angle_a_phase_and_an_offset_go_on_through_the_end_of_their_cycle) {
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(32, 1, NULL))}), box = spawn("rect", {"x", N(0)});
    drive(pan, &(mover){"offset_x", 4, 32});
    drive(pan, &(mover){"rotation", 45, 360});
    drive(box, &(mover){"wobble.phase", 0.125, 1});
    drive(box, &(mover){"rotation", 5, 90});
    assert_near(halfway(pan, "offset_x", 8), 30, 1e-6);
    assert_near(halfway(pan, "rotation", 8), 337.5, 1e-6);
    assert_near(halfway(box, "wobble.phase", 8), 0.9375, 1e-6);
    assert_near(halfway(pan, "offset_x", 9), 2, 1e-6);
    assert_near(halfway(box, "rotation", 18), 87.5, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_wrap_is_a_teleport_along_both_axes_for_a_node_and_the_camera),
        world_test(a_leap_is_measured_as_the_camera_shows_it_at_any_output_size),
        world_test(a_node_that_is_mirrored_is_never_flat),
        world_test(fast_motion_stays_smooth),
        world_test(no_particle_is_born_within_a_leap_or_inherits_its_speed),
        world_test(an_angle_a_phase_and_an_offset_go_on_through_the_end_of_their_cycle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

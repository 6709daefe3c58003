/* The ribbon node, and ribbons behind particles. */
#include "stage.h"

#define CLEAR_SCENE                                                                                                    \
    {"size", BRIO_VEC2(300, 200)}, {                                                                                   \
        "background", S("transparent")                                                                                 \
    }

static double area_at(double time) {
    const canvas picture = render(time);
    return canvas_area(&picture);
}

static int alpha_at(canvas picture, int x, int y) {
    return color_at(picture, x, y) & 255;
}

static void advance(double time) {
    assert_ok(brio_world_advance(world, time, &last_error));
}

/* At 100 units a second, from (20, 100). */
static brio_entity runner(void) {
    set_scene(CLEAR_SCENE);
    return spawn("group", {"x", BRIO_SIGNAL(keyed(KEYS({0, N(20)}, {2, N(220)})))}, {"y", N(100)});
}

static brio_entity ribbon_on(brio_entity target, double length) {
    return spawn("ribbon", {"follow", BRIO_ENTITY(target)}, {"length", N(length)}, {"width", N(10)},
                 {"cap", S("butt")});
}

TEST(it_covers_the_way_of_its_last_seconds_and_vanishes_at_rest) {
    const brio_entity ribbon = ribbon_on(runner(), 0.5);
    assert_near(area_at(0), 0, 0);
    assert_near(area_at(0.2), 200, 0.5);
    assert_near(area_at(1.003), 500, 0.5);
    assert_true(alpha_at(render(1), 70, 100) == 255 && alpha_at(render(1), 69, 100) == 0);
    assert_near(number_at(ribbon, "distance", 2.2), 30, 1e-6);
    assert_near(area_at(2.46), 4 * 4, 0.5);
    assert_near(area_at(2.5), 0, 0);
}

TEST(without_follow_it_shows_its_own_way_through_the_present_camera) {
    spawn("ribbon", {"parent", BRIO_ENTITY(runner())}, {"y", N(50)}, {"length", N(0.5)});
    set(brio_world_camera(world), {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(-100)})))});
    const canvas picture = render(1);
    assert_near(canvas_area(&picture), 50 * 8 + BRIO_PI * 16, 1);
    assert_true(alpha_at(picture, 171, 150) == 255 && alpha_at(picture, 219, 150) == 255);
}

TEST(a_jump_in_keys_and_a_pause_in_emitting_break_it) {
    const brio_entity target = runner(), ribbon = ribbon_on(target, 1);
    const brio_ease hold = {BRIO_CURVE_STEPS, .as.steps = 1};
    set(target, {"y", BRIO_SIGNAL(keyed(KEYS({0, N(100)}, {0.503, N(150), hold})))});
    assert_near(area_at(1), 1000, 1);
    assert_int_equal(alpha_at(render(1), 70, 125), 0);
    set(ribbon,
        {"emitting", BRIO_SIGNAL(keyed(KEYS({0, BRIO_FLAG(true)}, {0.7, BRIO_FLAG(false)}, {0.9, BRIO_FLAG(true)})))});
    assert_near(number_at(ribbon, "distance", 1), 80, 1e-3);
}

/* Each tick from `from` to `to`, round a circle at this many degrees a tick. */
static void circle_live(brio_entity target, int from, int to, double degrees) {
    for (int tick = from; tick <= to; tick++) {
        advance(tick / 120.0);
        const brio_vec2 way = brio_direction(tick * degrees);
        set(target, {"x", N(150 + 80 * way.x)}, {"y", N(100 + 80 * way.y)});
    }
}

TEST(a_node_that_is_set_on_each_tick_leaves_a_curve) {
    set_scene(CLEAR_SCENE);
    const brio_entity target = spawn("group", {"x", N(230)}, {"y", N(100)});
    spawn("ribbon", {"follow", BRIO_ENTITY(target)}, {"length", N(0.1)}, {"width", N(2)});
    circle_live(target, 1, 100, 25);
    const canvas picture = render(100 / 120.0);
    assert_near(canvas_area(&picture), 2 * 80 * 300 * BRIO_PI / 180 + BRIO_PI, 5);
    for (int y = 0; y < 200; y++) {
        for (int x = 0; x < 300; x++)
            assert_true(alpha_at(picture, x, y) == 0 || fabs(hypot(x - 149.5, y - 99.5) - 80) < 1.7);
    }
}

TEST(the_past_of_what_it_follows_is_kept_for_its_whole_length) {
    set_scene(CLEAR_SCENE);
    const brio_entity parent = spawn("group", {"x", N(230)}, {"y", N(100)});
    const brio_entity ribbon = ribbon_on(spawn("group", {"parent", BRIO_ENTITY(parent)}), 5);
    circle_live(parent, 1, 1200, 0.5);
    assert_near(number_at(ribbon, "distance", 10), 80 * 300 * BRIO_PI / 180, 0.1);
}

TEST(a_teleport_breaks_it) {
    set_scene(CLEAR_SCENE);
    const brio_entity target = spawn("group", {"y", N(100)}), ribbon = ribbon_on(target, 0.5);
    for (int tick = 1; tick <= 120; tick++) {
        advance(tick / 120.0);
        set(target, {"x", N(tick)});
        if (tick == 90) assert_ok(brio_teleport(world, target, BRIO_SETTINGS({"y", N(130)}), &last_error));
    }
    assert_near(number_at(ribbon, "distance", 1), 60, 1.01);
    assert_int_equal(alpha_at(render(1), 90, 115), 0);
}

TEST(it_lingers_when_its_target_or_its_parent_is_destroyed) {
    const brio_entity target = runner();
    ribbon_on(target, 4);
    spawn("ribbon", {"parent", BRIO_ENTITY(target)}, {"y", N(50)}, {"length", N(4)}, {"width", N(10)},
          {"cap", S("butt")});
    advance(1);
    assert_ok(brio_destroy(world, target, &last_error));
    advance(4.5);
    assert_near(area_at(4.5), 2 * 500, 1);
    advance(20);
    assert_near(area_at(20), 0, 0);
}

TEST(one_that_is_made_live_starts_there) {
    const brio_entity target = runner();
    advance(1);
    ribbon_on(target, 0.5);
    advance(1.2);
    assert_near(area_at(1.2), 200, 0.5);
}

TEST(its_length_is_on_its_own_clock) {
    const brio_entity target = runner();
    set(ribbon_on(target, 0.5), {"clock", BRIO_ENTITY(target)});
    set(target, {"time_scale", N(0.25)});
    advance(4);
    const canvas before = render(4);
    assert_near(canvas_area(&before), 500, 0.5);
    set(target, {"time_scale", N(0)});
    advance(30);
    assert_true(largest_difference(render(30), before) <= 1);
}

TEST(it_closes_in_a_loop) {
    set_scene(CLEAR_SCENE, {"loop", N(1.003)});
    const brio_entity arm = spawn("group", {"x", N(150)}, {"y", N(100)},
                                  {"rotation", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1.003, N(360)})))});
    spawn("ribbon", {"parent", BRIO_ENTITY(arm)}, {"x", N(80)}, {"hilt", BRIO_ENTITY(arm)}, {"length", N(1.003 / 4)});
    assert_near(area_at(0), BRIO_PI * 80 * 80 / 4, 10);
    assert_int_equal(largest_difference(render(0), render(1.003)), 0);
}

TEST(motion_blur_smears_its_head) {
    ribbon_on(runner(), 0.5);
    set_scene({"fps", N(10)}, {"shutter", N(360)}, {"shutter_samples", N(20)});
    const canvas picture = expose(1);
    assert_near(canvas_area(&picture), 500, 1);
    assert_near(alpha_at(picture, 115, 100), 255 * 0.45, 15);
}

TEST(it_refuses_what_it_cannot_show) {
    assert_fails(try_spawn("ribbon", {"length", N(1e9)}), BRIO_ERROR_INVALID, "length is 1");
    assert_fails(try_spawn("ribbon", {"follow", BRIO_ENTITY(brio_world_camera(world))}), BRIO_ERROR_INVALID,
                 "follow is a camera");
    const brio_spread random = brio_between(1, 2);
    assert_fails(try_spawn("emitter", {"ribbon.width", BRIO_SPREAD(&random)}), BRIO_ERROR_INVALID,
                 "ribbon.width cannot be random");
}

TEST(a_particles_ribbon_follows_its_parabola_from_its_birth) {
    set_scene(CLEAR_SCENE);
    spawn("emitter", {"x", N(20)}, {"y", N(20)}, {"burst", BRIO_PAIRS((&(brio_vec2){0, 1}), 1)}, {"life", N(2)},
          {"velocity.x", N(200)}, {"gravity", N(300)}, {"size", N(0)}, {"ribbon", N(0.5)}, {"ribbon.width", N(4)});
    const canvas early = render(0.3), late = render(1);
    assert_true(alpha_at(early, 21, 20) == 255 && alpha_at(early, 15, 20) == 0);
    for (int x = 100; x < 236; x++) {
        const double age = (x + 0.5 - 20) / 200;
        if (x < 116 || x > 224 || (x > 121 && x < 219))
            assert_int_equal(alpha_at(late, x, (int)(20 + 150 * age * age)), age > 0.5 && age < 1 ? 255 : 0);
    }
}

static brio_entity swirl(double ribbon) {
    const brio_spread life = brio_between(0.5, 2);
    set_scene(CLEAR_SCENE, {"loop", N(3)});
    return spawn("emitter", {"name", S("swirl")}, {"x", N(150)}, {"y", N(100)}, {"rate", N(20)},
                 {"life", BRIO_SPREAD(&life)}, {"speed", N(150)}, {"turbulence", N(400)},
                 {"bounds", BRIO_RECT(10, 10, 280, 180)}, {"size", N(4)}, {"ribbon", N(ribbon)});
}

TEST(ribbons_behind_stepped_particles_pass_where_those_were) {
    const brio_entity emitter = swirl(0.4);
    const canvas picture = render(1);
    const swarm now = particles_at(emitter, 1), then = particles_at(emitter, 0.9);
    int found = 0;
    for (size_t i = 0; i < now.count; i++) {
        for (size_t j = 0; j < then.count; j++) {
            if (fabs(now.particles[i].age - then.particles[j].age - 0.1) > 1e-4) continue;
            assert_true(alpha_at(picture, (int)then.particles[j].x, (int)then.particles[j].y) > 100);
            found++;
        }
    }
    assert_true(found > 10);
}

TEST(ribbons_behind_particles_seek_exactly_and_close_in_a_loop) {
    const double lengths[] = {0.3, 1.5};
    const brio_entity emitter = swirl(0);
    for (size_t i = 0; i < COUNT(lengths); i++) {
        set(emitter, {"ribbon", N(lengths[i])});
        const canvas sought = render(2);
        for (int frame = 0; frame < 60; frame++) render_sized(frame / 30.0, 30, 20);
        assert_int_equal(largest_difference(render(2), sought), 0);
        assert_int_equal(largest_difference(render(5), sought), 0);
        assert_true(largest_difference(render(3 - 1e-7), render(0)) <= 2);
    }
}

TEST(the_tail_catches_up_after_a_particles_death) {
    set_scene(CLEAR_SCENE);
    const brio_entity emitter =
        spawn("emitter", {"x", N(20)}, {"y", N(100)}, {"burst", BRIO_PAIRS((&(brio_vec2){0, 1}), 1)}, {"life", N(2)},
              {"velocity.x", N(100)}, {"size", N(0)}, {"ribbon", N(0.5)}, {"ribbon.width", N(4)});
    const double caps = BRIO_PI * 4;
    assert_near(area_at(1.999), 50 * 4 + caps, 1);
    assert_near(area_at(2), 50 * 4 + caps, 1);
    assert_near(area_at(2.3), 20 * 4 + caps, 1);
    assert_true(alpha_at(render(2.3), 219, 100) == 255 && alpha_at(render(2.3), 225, 100) == 0);
    assert_near(area_at(2.5), 0, 0);
    set(emitter, {"ribbon", N(1.8)}); /* a long one hurries, to be gone in 0.9 s */
    assert_near(area_at(2.45), 90 * 4 + caps, 1);
    assert_near(area_at(2.9), 0, 0.01);
}

TEST(a_spent_emitter_is_freed_once_no_ribbon_follows_it) {
    advance(1);
    const brio_entity emitter = spawn("emitter", {"burst", BRIO_PAIRS((&(brio_vec2){0, 1}), 1)});
    const brio_entity ribbon = ribbon_on(emitter, 0.5);
    assert_ok(brio_abandon(world, emitter, &last_error));
    advance(20);
    assert_true(brio_alive(world, emitter));
    assert_ok(brio_destroy(world, ribbon, &last_error));
    advance(40);
    assert_false(brio_alive(world, emitter));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(it_covers_the_way_of_its_last_seconds_and_vanishes_at_rest),
        world_test(without_follow_it_shows_its_own_way_through_the_present_camera),
        world_test(a_jump_in_keys_and_a_pause_in_emitting_break_it),
        world_test(a_node_that_is_set_on_each_tick_leaves_a_curve),
        world_test(the_past_of_what_it_follows_is_kept_for_its_whole_length),
        world_test(a_teleport_breaks_it),
        world_test(it_lingers_when_its_target_or_its_parent_is_destroyed),
        world_test(one_that_is_made_live_starts_there),
        world_test(its_length_is_on_its_own_clock),
        world_test(it_closes_in_a_loop),
        world_test(motion_blur_smears_its_head),
        world_test(it_refuses_what_it_cannot_show),
        world_test(a_particles_ribbon_follows_its_parabola_from_its_birth),
        world_test(ribbons_behind_stepped_particles_pass_where_those_were),
        world_test(ribbons_behind_particles_seek_exactly_and_close_in_a_loop),
        world_test(the_tail_catches_up_after_a_particles_death),
        world_test(a_spent_emitter_is_freed_once_no_ribbon_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Emitters that bear no more: what they keep, when they go, and that they start again as if they had never rested. */
#include "core/stage.h"

#define advance(time) assert_ok(brio_world_advance(world, time, &last_error))
#define BURST(count)                                                                                                   \
    { "burst", BRIO_PAIRS(((brio_vec2[]){{0, count}}), 1) }

static size_t held;

static void *resize_measured(void *user, void *block, size_t size) {
    (void)user;
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    if (head) held -= *(size_t *)head;
    if (size == 0) {
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    held += *(size_t *)head = size;
    return head + 1;
}

static void renew_world(void) {
    brio_world_destroy(world);
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(.allocator = {resize_measured}), &world, &last_error));
    set_scene({"size", BRIO_VEC2(8, 8)});
    advance(0);
}

static void abandon(brio_entity entity) {
    assert_ok(brio_abandon(world, entity, &last_error));
}

TEST(abandoned_bursts_take_flat_memory) {
    renew_world();
    size_t early = 0;
    for (int i = 1; i <= 1000; i++) {
        advance(i / 10.0);
        brio_entity group = spawn("group", {"x", N(4)});
        brio_entity source = spawn("emitter", BURST(20), {"life", N(0.4)}, {"parent", BRIO_ENTITY(group)});
        abandon(spawn("emitter", BURST(2), {"life", N(0.4)}, {"at_death_of", BRIO_ENTITY(source)}));
        abandon(source);
        abandon(group);
        if (i == 200) early = held;
    }
    assert_in_range(held, 1, early + early / 20);
}

TEST(a_spent_emitter_keeps_little_more_than_its_values) {
    renew_world();
    (void)spawn("emitter", BURST(1));
    (void)render(0);
    size_t before = held;
    for (int i = 0; i < 100; i++) (void)spawn("emitter", BURST(100), {"speed", N(1)});
    size_t unused = held - before;
    (void)render(0);
    assert_true(held - before > 2 * unused);
    advance(5);
    (void)render(5);
    assert_in_range(held, before, before + unused + 100 * 800);
}

TEST(a_spent_emitter_with_animated_keys_frees_its_particles_and_can_bear_again) {
    enum { MANY = 20000 };
    renew_world();
    brio_signal *speed = keyed(KEYS({0, N(1)}, {1, N(2)}));
    brio_entity emitter = spawn("emitter", BURST(MANY), {"speed", BRIO_SIGNAL(speed)});
    assert_true(number_at(emitter, "count", 0) == MANY);
    size_t full = held;
    advance(9);
    assert_in_range(held, 1, full - MANY * sizeof(double)); /* each had its time of birth, at the least */
    assert_ok(brio_emit(world, emitter, 3, &last_error));
    advance(9.5);
    assert_true(number_at(emitter, "count", 9.5) == 3);
}

TEST(an_emitter_is_spent_only_after_its_last_particle) {
    renew_world();
    brio_signal *fading = keyed(KEYS({0, N(0)}, {4, N(0)}, {5, N(50)}, {6, N(0)}));
    const brio_entity ending[] = {
        spawn("emitter", {"burst", BRIO_PAIRS(((brio_vec2[]){{0, 1}, {6, 1}}), 2)}),
        spawn("emitter", BURST(1), {"delay", N(6)}),
        spawn("emitter", BURST(1), {"life", N(7)}),
        spawn("emitter", BURST(1), {"life", N(3.5)}, {"time_scale", N(0.5)}),
        spawn("emitter", {"rate", N(50)}, {"duration", N(6)}),
        spawn("emitter", {"rate", BRIO_SIGNAL(fading)}),
        spawn("emitter", BURST(1), {"at_death_of", BRIO_ENTITY(spawn("emitter", BURST(1), {"life", N(6)}))}),
    };
    const brio_entity lasting[] = {
        spawn("emitter", {"rate", N(0.01)}),
        spawn("emitter", BURST(1), {"time_scale", N(0)}),
        spawn("emitter", BURST(1), {"name", S("kept")}),
    };
    advance(6.5);
    for (size_t i = 0; i < COUNT(ending); i++) {
        assert_false(brio_is_spent(world, ending[i]));
        assert_true(number_at(ending[i], "count", 6.5) > 0);
        abandon(ending[i]);
    }
    for (size_t i = 0; i < COUNT(lasting); i++) abandon(lasting[i]);
    advance(30);
    for (size_t i = 0; i + 1 < COUNT(ending); i++) assert_false(brio_alive(world, ending[i]));
    assert_true(brio_is_spent(world, ending[COUNT(ending) - 1])); /* its source could still be started again */
    for (size_t i = 0; i < COUNT(lasting); i++) assert_true(brio_alive(world, lasting[i]));
    assert_fails(brio_abandon(world, spawn("rect", {"x", N(0)}), &last_error), BRIO_ERROR_INVALID, "never spent");
}

/* A trail that looks back far enough keeps an emitter from being spent. */
static swarm woken(int how, bool rests) {
    renew_world();
    brio_entity source = spawn("emitter", BURST(3), {"speed", N(9)}, {"life", N(0.5)}, {"trail.count", N(!rests)},
                               {"trail.interval", N(10)});
    brio_entity shown =
        how < 4 ? source : spawn("emitter", BURST(2), {"speed", N(9)}, {"at_death_of", BRIO_ENTITY(source)});
    assert_ok(brio_emit(world, source, 2, &last_error));
    assert_ok(brio_stop_emitting(world, source, &last_error));
    assert_ok(brio_start_emitting(world, source, &last_error));
    advance(9);
    assert_int_equal(brio_is_spent(world, shown), rests);
    if (how == 0 || how == 4) assert_ok(brio_emit(world, source, 4, &last_error));
    if (how == 1) assert_ok(brio_stop_emitting(world, source, &last_error));
    if (how == 1) assert_ok(brio_start_emitting(world, source, &last_error));
    if (how == 2) set(source, {"rate", N(20)});
    if (how == 3) {
        brio_move move = {.entity = source, .property = "rate", .to = N(80)};
        assert_ok(brio_tween(brio_world_animator(world),
                             &BRIO_ANIMATION_DESC(.moves = &move, .move_count = 1, .duration = 1), NULL, &last_error));
    }
    double time = how < 4 ? 9.4 : 9.8;
    advance(time);
    return particles_at(shown, time);
}

TEST(an_emitter_that_has_rested_bears_as_one_that_has_not) {
    for (int how = 0; how < 5; how++) {
        swarm expected = woken(how, false), found = woken(how, true);
        assert_true(expected.count > 2);
        assert_int_equal(found.count, expected.count);
        for (size_t i = 0; i < found.count; i++) {
            assert_true(found.particles[i].x == expected.particles[i].x &&
                        found.particles[i].y == expected.particles[i].y);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(abandoned_bursts_take_flat_memory),
        world_test(a_spent_emitter_keeps_little_more_than_its_values),
        world_test(a_spent_emitter_with_animated_keys_frees_its_particles_and_can_bear_again),
        world_test(an_emitter_is_spent_only_after_its_last_particle),
        world_test(an_emitter_that_has_rested_bears_as_one_that_has_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

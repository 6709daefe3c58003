/* Random creation, destruction, adding and removing, from the host and from inside every function of a script. */
#include "core/stage.h"

enum { ENTITIES = 24, MAX_LIVES = 8192, MAX_NESTING = 5 };

/* One script on one entity. */
typedef struct life {
    brio_entity entity;
    brio_script script;
    int inits, disposes;
    long tick; /* of its init, or of its last update */
} life;

static struct {
    uint64_t seed;
    brio_entity entities[ENTITIES]; /* stale ones too */
    life lives[MAX_LIVES];
    int life_count, nesting;
    long tick, last_updated, nested_inits, nested_disposes, updates;
    long attached, released;
    brio_component component;
} run;

static int roll(int limit) {
    return random_below(&run.seed, limit);
}

static void act(const life *own);

static brio_result meddle(const life *own, bool may_fail, brio_error *error) {
    run.nesting++;
    while (run.nesting <= MAX_NESTING && roll(5) < 2) act(own);
    run.nesting--;
    return may_fail && roll(20) == 0 ? brio_fail(error, BRIO_ERROR_SCRIPT, "on purpose") : BRIO_OK;
}

static brio_result init(void *user, const brio_script_call *call, brio_error *error) {
    life *own = user;
    assert_int_equal(own->inits++, 0);
    assert_null(*(life **)call->state);
    *(life **)call->state = own;
    own->entity = call->entity;
    own->script = call->script;
    own->tick = run.tick;
    run.nested_inits += run.nesting > 0;
    return meddle(own, true, error);
}

static brio_result update(void *user, const brio_script_call *call, brio_error *error) {
    life *own = user;
    assert_true(own->inits == 1 && own->disposes == 0 && brio_alive(world, call->entity));
    assert_int_equal(++own->tick, run.tick);
    assert_true(own - run.lives > run.last_updated);
    run.last_updated = own - run.lives;
    run.updates++;
    brio_result result = roll(4) == 0 ? meddle(own, false, error) : BRIO_OK;
    assert_ptr_equal(*(life **)call->state, own);
    return result;
}

static brio_result dispose(void *user, const brio_script_call *call, brio_error *error) {
    life *own = user;
    assert_true(own->inits == 1 && brio_alive(world, call->entity));
    assert_int_equal(own->disposes++, 0);
    assert_int_equal(call->script.bits, own->script.bits);
    run.nested_disposes += run.nesting > 0;
    brio_result result = meddle(own, true, error);
    assert_ptr_equal(*(life **)call->state, own);
    return result;
}

static void release(void *user, brio_entity entity, void *value) {
    (void)user;
    assert_int_equal(((brio_entity *)value)->bits, entity.bits);
    run.released++;
}

static void act(const life *own) {
    brio_entity *slot = &run.entities[roll(ENTITIES)];
    brio_entity other = run.entities[roll(ENTITIES)], target = own && roll(3) == 0 ? own->entity : *slot;
    bool alive = brio_alive(world, target);
    brio_result result;
    int action = roll(16);
    if (action < 4 && !brio_alive(world, *slot)) {
        if (action == 0) assert_ok(brio_entity_create(world, slot, &last_error));
        if (action > 0) (void)brio_spawn(world, "group", BRIO_SETTINGS({"parent", BRIO_ENTITY(other)}), slot, NULL);
        return;
    }
    if (action < 5) { /* it may be refused, as when it would make a cycle */
        (void)brio_set(world, target, BRIO_SETTINGS({"parent", BRIO_ENTITY(other)}), NULL);
        return;
    }
    if (action < 6) {
        result = brio_attach(world, target, run.component, &target, &last_error);
        run.attached += result == BRIO_OK;
    } else if (action < 7) {
        result = brio_destroy(world, target, &last_error);
        if (!own) assert_false(brio_alive(world, target));
    } else if (action < 10 && run.life_count > 0) {
        const life *victim = own && roll(3) == 0 ? own : &run.lives[run.life_count - 1 - roll(30) % run.life_count];
        alive = victim->inits > victim->disposes;
        result = brio_script_remove(world, victim->script, &last_error);
        assert_int_equal(victim->disposes, victim->inits);
    } else {
        assert_true(run.life_count < MAX_LIVES);
        const brio_script_desc desc =
            BRIO_SCRIPT_DESC(.init = init, .update = update, .dispose = dispose, .user = &run.lives[run.life_count++],
                             .state_size = sizeof(void *) << roll(6));
        result = brio_script_add(world, target, &desc, NULL, &last_error);
    }
    assert_int_equal(result == BRIO_ERROR_STALE, !alive);
}

static void check_lives(void) {
    for (int i = 0; i < run.life_count; i++) {
        const life *each = &run.lives[i];
        if (each->inits == each->disposes) continue;
        assert_true(brio_alive(world, each->entity));
        assert_int_equal(each->tick, run.tick);
    }
}

static void play(uint64_t seed) {
    counter counts = {0};
    memset(&run, 0, sizeof run);
    run.seed = seed;
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(.allocator = counting_allocator(&counts)), &world, &last_error));
    assert_ok(brio_set(world, brio_world_scene(world), BRIO_SETTINGS({"tick_rate", N(10)}), &last_error));
    assert_ok(brio_component_register(
        world, &BRIO_COMPONENT_DESC(.name = "self", .size = sizeof(brio_entity), .release = release), &run.component,
        &last_error));
    for (int i = 0; i < 300; i++) act(NULL);
    for (int ticks = roll(4) * 30; run.tick < ticks;) {
        check_lives();
        run.last_updated = -1;
        assert_ok(brio_world_advance(world, (double)++run.tick / 10, &last_error));
        for (int i = roll(12); i > 0; i--) act(NULL);
    }
    check_lives();
    if (roll(2)) (void)brio_world_finish(world, NULL);
    brio_world_destroy(world);
    world = NULL;
    for (int i = 0; i < run.life_count; i++) assert_int_equal(run.lives[i].disposes, run.lives[i].inits);
    assert_int_equal(run.released, run.attached);
    assert_int_equal(counts.live, 0);
}

TEST(there_is_exactly_one_dispose_for_each_init_and_one_update_on_each_tick_between) {
    long nested_inits = 0, nested_disposes = 0, updates = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        play(seed);
        nested_inits += run.nested_inits;
        nested_disposes += run.nested_disposes;
        updates += run.updates;
    }
    assert_true(nested_inits > 10000 && nested_disposes > 10000 && updates > 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_exactly_one_dispose_for_each_init_and_one_update_on_each_tick_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

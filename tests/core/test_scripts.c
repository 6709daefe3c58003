/* When each of a script's functions runs. */
#include "core/stage.h"

#define TICK (1 / 120.0)
#define advance(time) assert_ok(brio_world_advance(world, time, &last_error))

/* Each script is a letter: "+a" is its init, "a" its update and "-a" its dispose. */
static char diary[256];

static brio_result note(const char *sign, const void *letter) {
    size_t used = strlen(diary);
    (void)snprintf(diary + used, sizeof diary - used, "%s%s", sign, (const char *)letter);
    return BRIO_OK;
}

#define assert_diary(expected) (assert_string_equal(diary, expected), diary[0] = '\0')
#define SCRIPT(name)                                                                                                   \
    static brio_result name(void *user __attribute__((unused)), const brio_script_call *call __attribute__((unused)),  \
                            brio_error *error __attribute__((unused)))

SCRIPT(note_init) {
    return note("+", user);
}

SCRIPT(note_update) {
    return note("", user);
}

SCRIPT(note_dispose) {
    assert_true(brio_alive(world, call->entity));
    return note("-", user);
}

SCRIPT(complain) {
    note("!", user);
    return brio_fail(error, BRIO_ERROR_SCRIPT, "%s failed", (const char *)user);
}

/* The functions that `desc` leaves out write in the diary. */
static brio_result try_add_script(brio_entity entity, brio_script_desc desc, brio_script *out) {
    if (!desc.init) desc.init = note_init;
    if (!desc.update) desc.update = note_update;
    if (!desc.dispose) desc.dispose = note_dispose;
    return brio_script_add(world, entity, &desc, out, &last_error);
}

static brio_script add_script(brio_entity entity, brio_script_desc desc) {
    brio_script script;
    assert_ok(try_add_script(entity, desc, &script));
    return script;
}

#define add(entity, ...) add_script(entity, BRIO_SCRIPT_DESC(.user = __VA_ARGS__))

static brio_entity group(brio_entity parent) {
    return spawn("group", {"parent", BRIO_ENTITY(parent)});
}

static brio_entity root(void) {
    return group(brio_world_scene(world));
}

TEST(init_runs_at_once_update_on_each_later_tick_and_dispose_at_the_end) {
    brio_entity first = root(), second = root();
    add(second, "a");
    brio_script middle = add(first, "b");
    add(second, "c");
    advance(0);
    assert_diary("+a+b+c");
    advance(2 * TICK);
    assert_diary("abcabc");
    assert_ok(brio_script_remove(world, middle, &last_error));
    add(first, "d");
    assert_fails(brio_script_remove(world, middle, &last_error), BRIO_ERROR_STALE, "has been removed");
    assert_fails(brio_script_remove(world, (brio_script){0}, &last_error), BRIO_ERROR_STALE, "never existed");
    advance(3 * TICK);
    assert_diary("-b+dacd");
    assert_ok(brio_destroy(world, second, &last_error));
    advance(4 * TICK);
    assert_diary("-a-cd");
    brio_world_destroy(world);
    world = NULL;
    assert_diary("-d");
}

SCRIPT(walk) {
    double *walked = call->state;
    *walked += 60 * call->step;
    return brio_set(call->world, call->entity, BRIO_SETTINGS({"x", N(*walked)}), error);
}

TEST(a_shared_script_has_fresh_state_on_each_entity) {
    const brio_script_desc walker = BRIO_SCRIPT_DESC(.update = walk, .state_size = sizeof(double));
    brio_entity walkers[3];
    for (int i = 0; i < 3; i++) {
        if (i == 2) assert_ok(brio_destroy(world, walkers[0], &last_error)); /* its block is used again */
        assert_ok(brio_script_add(world, walkers[i] = root(), &walker, NULL, &last_error));
        advance(i + 1);
    }
    assert_near(number_at(walkers[1], "x", 3), 120, 1e-9);
    assert_near(number_at(walkers[2], "x", 3), 60, 1e-9);
    assert_fails(
        brio_script_add(world, root(), &BRIO_SCRIPT_DESC(.state_size = BRIO_MAX_SCRIPT_STATE + 1), NULL, &last_error),
        BRIO_ERROR_INVALID, "state_size is 65537");
}

SCRIPT(hand_over) {
    *(int *)call->state = 7;
    add(call->entity, "n");
    assert_ok(brio_script_remove(world, call->script, error));
    add(call->entity, "o", .state_size = sizeof(int));
    assert_int_equal(*(int *)call->state, 7);
    return BRIO_OK;
}

SCRIPT(destroy_own) {
    note("x", user);
    return brio_destroy(world, call->entity, error);
}

TEST(a_script_that_is_added_or_ended_during_a_tick_misses_that_tick) {
    brio_entity doomed = root();
    add(root(), "a", .update = hand_over, .state_size = sizeof(int));
    add(doomed, "b", .update = destroy_own);
    add(doomed, "c");
    advance(TICK);
    assert_diary("+a+b+c+n-a+oxb-b-c");
    advance(2 * TICK);
    assert_diary("no");
}

SCRIPT(try_to_stay) {
    assert_true(brio_alive(world, brio_find(world, "child")));
    assert_fails(try_add_script(call->entity, BRIO_SCRIPT_DESC(.user = "z"), NULL), BRIO_ERROR_INVALID,
                 "being destroyed");
    assert_fails(try_spawn("rect", {"parent", BRIO_ENTITY(call->entity)}), BRIO_ERROR_INVALID, "being destroyed");
    assert_ok(brio_destroy(world, call->entity, error));
    return note_dispose(user, call, error);
}

TEST(a_whole_family_is_still_there_while_its_scripts_end_parents_first) {
    brio_entity parent = root(), child = group(parent);
    set(child, {"name", S("child")});
    add(group(child), "c", .dispose = try_to_stay);
    add(child, "b", .dispose = try_to_stay);
    add(parent, "a", .dispose = try_to_stay);
    assert_ok(brio_destroy(world, parent, &last_error));
    assert_diary("+c+b+a-a-b-c");
    assert_false(brio_alive(world, child));
}

TEST(a_failure_is_reported_and_every_dispose_still_runs) {
    brio_entity entity = root();
    brio_script script = {1};
    assert_fails(try_add_script(entity, BRIO_SCRIPT_DESC(.user = "a", .init = complain), &script), BRIO_ERROR_SCRIPT,
                 "a failed");
    assert_int_equal(script.bits, 0);
    assert_diary("!a-a");
    script = add(entity, "b", .update = complain, .dispose = complain);
    assert_fails(brio_world_advance(world, 1, &last_error), BRIO_ERROR_SCRIPT, "b failed");
    assert_fails(brio_script_remove(world, script, &last_error), BRIO_ERROR_SCRIPT, "b failed");
    advance(1);
    assert_diary("+b!b!b");
    add(entity, "c", .dispose = complain);
    add(entity, "d", .dispose = complain);
    assert_fails(brio_destroy(world, entity, &last_error), BRIO_ERROR_SCRIPT, "c failed");
    assert_false(brio_alive(world, entity));
    assert_diary("+c+d!c!d");
}

TEST(finishing_reports_the_first_failure_and_later_scripts_never_run) {
    brio_entity entity = root();
    add(entity, "a", .dispose = complain);
    add(entity, "b", .dispose = complain);
    assert_fails(brio_world_finish(world, &last_error), BRIO_ERROR_SCRIPT, "a failed");
    assert_true(brio_alive(world, entity));
    add(entity, "c");
    advance(1);
    assert_ok(brio_world_finish(world, &last_error));
    assert_diary("+a+b!a!b");
}

SCRIPT(try_to_advance) {
    assert_fails(brio_world_advance(world, 5, &last_error), BRIO_ERROR_INVALID, "cannot be advanced");
    return note("?", user);
}

TEST(no_function_of_a_script_can_advance_the_world) {
    brio_script script = add(root(), "a", .init = try_to_advance, .update = try_to_advance, .dispose = try_to_advance);
    advance(TICK);
    assert_ok(brio_script_remove(world, script, &last_error));
    assert_diary("?a?a?a");
}

TEST(a_world_whose_scripts_have_ended_reaches_any_time_at_once) {
    add(root(), "a", .update = destroy_own);
    advance(BRIO_MAX_TIME);
    assert_diary("+axa-a");
}

TEST(find_gives_the_oldest_living_node_through_renames_and_deaths) {
    enum { NODES = 60, NAMES = 400 };
    struct {
        brio_entity entity;
        int name, born;
    } nodes[NODES] = {0};
    uint64_t seed = 9;
    for (int step = 0; step < 20000; step++) {
        int at = random_below(&seed, NODES), wanted = random_below(&seed, step % 2 ? 8 : NAMES);
        int action = random_below(&seed, 6), oldest = -1;
        char name[16];
        (void)snprintf(name, sizeof name, "n%d", wanted);
        if (action == 0 && nodes[at].entity.bits != 0) {
            assert_ok(brio_destroy(world, nodes[at].entity, &last_error));
            nodes[at].entity.bits = 0;
        } else if (action < 3) {
            if (nodes[at].entity.bits == 0) nodes[at].entity = root(), nodes[at].born = step;
            set(nodes[at].entity, {"name", S(name)});
            nodes[at].name = wanted;
        }
        for (int i = 0; i < NODES; i++) {
            if (nodes[i].entity.bits == 0 || nodes[i].name != wanted) continue;
            if (oldest < 0 || nodes[i].born < nodes[oldest].born) oldest = i;
        }
        assert_int_equal(brio_find(world, name).bits, oldest < 0 ? 0 : nodes[oldest].entity.bits);
        if (step > 10000) advance(step * TICK);
    }
    assert_int_equal(brio_find(world, NULL).bits, 0);
}

TEST(finding_does_not_search_the_world) {
    enum { NODES = 40000 }; /* a search for each would take minutes under a sanitizer */
    brio_entity first = spawn("group", {"name", S("twin")});
    for (int i = 0; i < NODES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "n%d", i);
        brio_entity made = spawn("group", {"name", S(name)});
        spawn("group", {"name", S("twin")});
        assert_int_equal(brio_find(world, name).bits, made.bits);
        assert_int_equal(brio_find(world, "twin").bits, first.bits);
    }
    set(first, {"name", {BRIO_TYPE_NONE}});
    assert_int_not_equal(brio_find(world, "twin").bits, first.bits);
}

static int enter(void **state) {
    diary[0] = '\0';
    return stage_enter(state);
}

#define diary_test(name) cmocka_unit_test_setup_teardown(name, enter, stage_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        diary_test(init_runs_at_once_update_on_each_later_tick_and_dispose_at_the_end),
        diary_test(a_shared_script_has_fresh_state_on_each_entity),
        diary_test(a_script_that_is_added_or_ended_during_a_tick_misses_that_tick),
        diary_test(a_whole_family_is_still_there_while_its_scripts_end_parents_first),
        diary_test(a_failure_is_reported_and_every_dispose_still_runs),
        diary_test(finishing_reports_the_first_failure_and_later_scripts_never_run),
        diary_test(no_function_of_a_script_can_advance_the_world),
        diary_test(a_world_whose_scripts_have_ended_reaches_any_time_at_once),
        diary_test(find_gives_the_oldest_living_node_through_renames_and_deaths),
        diary_test(finding_does_not_search_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

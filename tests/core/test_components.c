/* Components and queries. */
#include "core/stage.h"

static brio_component define(const char *name, size_t size) {
    brio_component component;
    assert_ok(
        brio_component_register(world, &BRIO_COMPONENT_DESC(.name = name, .size = size), &component, &last_error));
    return component;
}

static brio_entity create(void) {
    brio_entity entity;
    assert_ok(brio_entity_create(world, &entity, &last_error));
    return entity;
}

#define attach(entity, component, value) assert_ok(brio_attach(world, entity, component, value, &last_error))
#define try_query(...) brio_query(world, &BRIO_QUERY_DESC(__VA_ARGS__), &last_error)
#define try_define(...)                                                                                                \
    brio_component_register(world, &BRIO_COMPONENT_DESC(__VA_ARGS__), &(brio_component){0}, &last_error)

TEST(a_value_is_copied_replaced_and_detached_and_a_tag_has_none) {
    brio_component health = define("health", sizeof(int)), enemy = define("enemy", 0);
    assert_int_equal(brio_component_find(world, "enemy").number, enemy.number);
    assert_int_equal(brio_component_find(world, "friend").number, 0);
    const brio_entity owners[] = {create(), spawn("rect", {"x", N(1)}), brio_world_scene(world)};
    for (size_t i = 0; i < COUNT(owners); i++) {
        assert_null(brio_component_of(world, owners[i], health));
        attach(owners[i], health, &(int){7});
        assert_int_equal(*(int *)brio_component_of(world, owners[i], health), 7);
        attach(owners[i], health, NULL);
        assert_int_equal(*(int *)brio_component_of(world, owners[i], health), 0);
        attach(owners[i], enemy, NULL);
        assert_null(brio_component_of(world, owners[i], enemy));
        for (int twice = 0; twice < 2; twice++) assert_ok(brio_detach(world, owners[i], health, &last_error));
        assert_false(brio_has(world, owners[i], health));
        assert_true(brio_has(world, owners[i], enemy));
    }
}

typedef struct census {
    size_t batches, entities;
} census;

static brio_result count(void *user, const brio_batch *batch, brio_error *error) {
    (void)error;
    census *seen = user;
    seen->batches++;
    seen->entities += batch->count;
    return BRIO_OK;
}

TEST(values_attached_together_come_in_long_batches_and_stay_where_they_are) {
    brio_component place = define("place", sizeof(brio_vec2)), wide = define("wide", sizeof(max_align_t));
    brio_entity first = create();
    attach(first, place, NULL);
    const void *before = brio_component_of(world, first, place);
    for (int i = 0; i < 10000; i++) {
        brio_entity entity = create();
        attach(entity, place, NULL);
        attach(entity, wide, NULL);
        assert_int_equal((uintptr_t)brio_component_of(world, entity, wide) % _Alignof(max_align_t), 0);
    }
    assert_ptr_equal(brio_component_of(world, first, place), before);
    census seen = {0};
    assert_ok(try_query(.with = {place, wide}, .visit = count, .user = &seen));
    assert_int_equal(seen.entities, 10000);
    assert_in_range(seen.batches, 1, 20);
}

static brio_result check_pairs(void *user, const brio_batch *batch, brio_error *error) {
    assert_memory_equal(batch->values[0], batch->values[1], batch->count * sizeof(int));
    return count(user, batch, error);
}

static brio_result check_triples(void *user, const brio_batch *batch, brio_error *error) {
    assert_memory_equal(batch->values[0], batch->values[2], batch->count * sizeof(int));
    return check_pairs(user, batch, error);
}

TEST(a_gap_in_one_component_ends_a_batch_exactly_there) {
    brio_component a = define("a", sizeof(int)), b = define("b", sizeof(int)), c = define("c", sizeof(int));
    attach(create(), b, NULL); /* so that its places are not those of the first */
    size_t expected = 0;
    for (int i = 1, gap = 1; i <= 20000; i++) {
        brio_entity entity = create();
        attach(entity, a, &i);
        attach(entity, b, &i);
        if (i == gap) {
            gap = 3 * gap + 1;
            continue;
        }
        attach(entity, c, &i);
        expected++;
    }
    census seen = {0};
    assert_ok(try_query(.with = {a, b, c}, .visit = check_triples, .user = &seen));
    assert_int_equal(seen.entities, expected);
    assert_in_range(seen.batches, 9, 20);
}

TEST(a_query_notices_that_values_have_moved_since_the_last) {
    const brio_component both[] = {define("first", sizeof(int)), define("second", sizeof(int))};
    static brio_entity entities[5000];
    for (int i = 0; i < 5000; i++) {
        entities[i] = create();
        for (int side = 0; side < 2; side++) attach(entities[i], both[side], &i);
    }
    /* One turn moves a value of one component, and the next puts the other's in step again. */
    for (int turn = 0; turn < 8; turn++) {
        census seen = {0};
        assert_ok(try_query(.with = {both[0], both[1]}, .visit = check_pairs, .user = &seen));
        assert_int_equal(seen.entities, 5000);
        int moved = 100 + turn / 2 * 1000;
        brio_component changed = both[(turn + turn / 2) % 2];
        assert_ok(brio_detach(world, entities[moved], changed, &last_error));
        attach(entities[moved], changed, &moved);
    }
}

/* Each value is a bit of its own, so a release that comes twice, or for another value, shows. */
static void release_bit(void *user, brio_entity entity, void *value) {
    unsigned *released = user, bit = *(unsigned *)value;
    assert_false(*released & bit);
    *released |= bit;
    assert_true(brio_alive(world, entity));
    assert_true(brio_alive(world, brio_world_scene(world)) && brio_alive(world, brio_world_camera(world)));
    assert_fails(brio_destroy(world, entity, &last_error), BRIO_ERROR_INVALID, "releases may read the scene");
}

TEST(each_value_is_released_once_however_it_goes) {
    unsigned released = 0;
    brio_component bit;
    assert_ok(brio_component_register(
        world, &BRIO_COMPONENT_DESC(.name = "bit", .size = sizeof released, .release = release_bit, .user = &released),
        &bit, &last_error));
    brio_entity bare = create(), parent = spawn("group", {"x", N(0)});
    attach(bare, bit, &(unsigned){1});
    attach(bare, bit, brio_component_of(world, bare, bit));
    assert_int_equal(released, 0);
    attach(bare, bit, &(unsigned){2});
    assert_int_equal(released, 1);
    assert_ok(brio_detach(world, bare, bit, &last_error));
    assert_int_equal(released, 3);
    attach(spawn("rect", {"parent", BRIO_ENTITY(parent)}), bit, &(unsigned){4});
    assert_ok(brio_world_advance(world, 1, &last_error));
    assert_ok(brio_destroy(world, parent, &last_error));
    assert_int_equal(released, 7);
    attach(bare, bit, &(unsigned){8});
    attach(brio_world_camera(world), bit, &(unsigned){16});
    attach(spawn("rect", {"x", N(0)}), bit, &(unsigned){32});
    brio_world_destroy(world);
    world = NULL;
    assert_int_equal(released, 63);
}

static brio_result destroy_first_and_fail(void *user, const brio_batch *batch, brio_error *error) {
    ++*(int *)user;
    assert_ok(brio_destroy(world, batch->entities[0], error));
    assert_int_equal(batch->entities[0].bits, 0);
    return brio_fail(error, BRIO_ERROR_SCRIPT, "enough");
}

TEST(a_failure_ends_the_query_and_leaves_the_values_packed) {
    brio_component large = define("large", BRIO_MAX_COMPONENT_SIZE);
    for (int i = 0; i < 5; i++) attach(create(), large, NULL);
    int calls = 0;
    assert_fails(try_query(.with = {large}, .visit = destroy_first_and_fail, .user = &calls), BRIO_ERROR_SCRIPT,
                 "enough");
    assert_int_equal(calls, 1);
    census seen = {0};
    assert_ok(try_query(.with = {large}, .visit = count, .user = &seen));
    assert_int_equal(seen.entities, 4);
    assert_int_equal(seen.batches, 1);
}

TEST(bad_components_and_queries_are_refused_with_the_reason) {
    brio_component tag = define("tag", 0), foreign = {99};
    assert_fails(try_define(.name = "tag"), BRIO_ERROR_INVALID, "there is a \"tag\" already");
    assert_fails(try_define(.size = 4), BRIO_ERROR_INVALID, "needs a name");
    assert_fails(try_define(.name = "a", .size = BRIO_MAX_COMPONENT_SIZE + 1), BRIO_ERROR_INVALID, "size is 65537");
    assert_fails(brio_attach(world, create(), foreign, NULL, &last_error), BRIO_ERROR_INVALID, "component 99");
    assert_fails(brio_detach(world, create(), (brio_component){0}, &last_error), BRIO_ERROR_INVALID, "component 0");
    assert_false(brio_has(world, create(), foreign));
    assert_null(brio_component_of(world, create(), foreign));
    assert_fails(try_query(.without = {tag}, .visit = count), BRIO_ERROR_INVALID, "at least one");
    assert_fails(try_query(.with = {tag}), BRIO_ERROR_INVALID, "visit is NULL");
    assert_fails(try_query(.with = {tag}, .without = {foreign}, .visit = count), BRIO_ERROR_INVALID, "component 99");
    for (int i = 1; i < BRIO_MAX_COMPONENTS; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        define(name, 0);
    }
    assert_fails(try_define(.name = "one more"), BRIO_ERROR_LIMIT, "4096");
}

TEST(an_entity_that_is_no_node_has_no_properties_and_no_children) {
    brio_entity bare = create();
    assert_ok(brio_set(world, bare, NULL, 0, &last_error));
    assert_fails(try_set(bare, {"x", N(1)}), BRIO_ERROR_INVALID, "entity");
    assert_fails(brio_get(world, bare, "x", 0, &(brio_value){0}, &last_error), BRIO_ERROR_INVALID, "entity");
    assert_fails(try_spawn("rect", {"parent", BRIO_ENTITY(bare)}), BRIO_ERROR_INVALID, "parent must be a node");
}

static void assert_stale_in_every_call(brio_entity gone, brio_component component) {
#define assert_stale(call) assert_fails(call, BRIO_ERROR_STALE, "has been destroyed")
    assert_false(brio_alive(world, gone));
    assert_false(brio_has(world, gone, component));
    assert_null(brio_component_of(world, gone, component));
    assert_null(brio_entity_kind(world, gone));
    assert_stale(brio_attach(world, gone, component, NULL, &last_error));
    assert_stale(brio_detach(world, gone, component, &last_error));
    assert_stale(brio_script_add(world, gone, &BRIO_SCRIPT_DESC(.state_size = 1), NULL, &last_error));
    assert_stale(try_set(gone, {"x", N(1)}));
    assert_stale(brio_teleport(world, gone, BRIO_SETTINGS({"x", N(1)}), &last_error));
    assert_stale(brio_get(world, gone, "x", 0, &(brio_value){0}, &last_error));
    assert_stale(brio_pose_of(world, gone, 0, &(brio_transform){0}, &last_error));
    assert_stale(brio_shape_of(world, gone, 0, &(brio_node_shape){0}, &last_error));
    assert_stale(brio_destroy(world, gone, &last_error));
    if (gone.bits == 0) return; /* which these two take for "none" */
    assert_stale(try_spawn("rect", {"parent", BRIO_ENTITY(gone)}));
    assert_stale(
        brio_tween(brio_world_animator(world),
                   &BRIO_ANIMATION_DESC(BRIO_MOVES({.entity = gone, .property = "x", .to = N(1)}), .duration = 1), NULL,
                   &last_error));
}

TEST(a_stale_handle_is_an_error_in_every_call_and_never_reaches_its_successor) {
    brio_component health = define("health", sizeof(int));
    assert_stale_in_every_call((brio_entity){0}, health);
    assert_stale_in_every_call((brio_entity){UINT64_MAX}, health);
    for (int round = 0; round < 4; round++) { /* authored, and then live */
        brio_entity gone = round % 2 ? create() : spawn("rect", {"x", N(0)});
        attach(gone, health, NULL);
        assert_ok(brio_destroy(world, gone, &last_error));
        assert_stale_in_every_call(gone, health);
        if (round > 0) assert_ok(brio_world_advance(world, 10 * round, &last_error));
        brio_entity successor = spawn("rect", {"x", N(5)});
        attach(successor, health, &(int){7});
        assert_stale_in_every_call(gone, health);
        assert_int_equal(*(int *)brio_component_of(world, successor, health), 7);
    }
}

/* The plain model: a table of who has what. The sizes give pages of different lengths, and the last is a tag. */
enum { ROWS = 200, KINDS = 4, TAG = KINDS - 1 };
static const size_t sizes[KINDS] = {sizeof(int), 3000, 9000, 0};

typedef struct row {
    brio_entity entity;
    int values[KINDS]; /* 0 if it has none */
    long since[KINDS]; /* when it got each */
    long changed;      /* when it last got or lost any */
} row;

static struct {
    uint64_t seed;
    long clock, visits;
    brio_component components[KINDS];
    row rows[ROWS];
} model;

typedef struct question {
    int with[KINDS], with_count, without; /* -1 for none */
    int depth;
    long began;
    bool visited[ROWS];
} question;

static void change_something(void) {
    row *chosen = &model.rows[random_below(&model.seed, ROWS)];
    int kind = random_below(&model.seed, KINDS), action = random_below(&model.seed, 10);
    chosen->changed = ++model.clock;
    if (chosen->entity.bits != 0 && action < 2) {
        assert_ok(brio_destroy(world, chosen->entity, &last_error));
        *chosen = (row){0};
        return;
    }
    if (chosen->entity.bits != 0 && action < 5) {
        assert_ok(brio_detach(world, chosen->entity, model.components[kind], &last_error));
        chosen->values[kind] = 0;
        return;
    }
    bool fresh = chosen->entity.bits == 0;
    if (fresh) chosen->entity = action % 2 ? create() : spawn("group", {"x", N(0)});
    for (int each = fresh ? 0 : kind; each <= kind; each++) {
        static int value[9000 / sizeof(int)];
        if (chosen->values[each] == 0) chosen->since[each] = model.clock;
        chosen->values[each] = value[0] = (int)model.clock * KINDS + each;
        attach(chosen->entity, model.components[each], value);
    }
}

static bool matches(const question *asked, const row *candidate) {
    for (int i = 0; i < asked->with_count; i++) {
        if (candidate->values[asked->with[i]] == 0) return false;
    }
    return asked->without < 0 || candidate->values[asked->without] == 0;
}

static void ask(int depth);

static brio_result compare(void *user, const brio_batch *batch, brio_error *error) {
    (void)error;
    question *asked = user;
    for (size_t i = 0; i < batch->count; i++, model.visits++) {
        size_t at = 0;
        while (at < ROWS && model.rows[at].entity.bits != batch->entities[i].bits) at++;
        assert_true(at < ROWS && matches(asked, &model.rows[at]));
        assert_true(model.rows[at].since[asked->with[0]] <= asked->began);
        assert_false(asked->visited[at]);
        asked->visited[at] = true;
        for (int column = 0; column < asked->with_count; column++) {
            int kind = asked->with[column];
            if (kind == TAG) assert_null(batch->values[column]);
            if (kind == TAG) continue;
            assert_int_equal(*(int *)((char *)batch->values[column] + i * sizes[kind]), model.rows[at].values[kind]);
        }
    }
    while (asked->depth < 2 && random_below(&model.seed, 3) == 0) change_something();
    if (asked->depth < 2 && random_below(&model.seed, 100) == 0) ask(asked->depth + 1);
    /* Nothing has moved under the batch. */
    brio_component first = model.components[asked->with[0]];
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->entities[i].bits == 0) continue;
        assert_true(brio_has(world, batch->entities[i], first));
        if (asked->with[0] == TAG) continue;
        assert_ptr_equal(brio_component_of(world, batch->entities[i], first),
                         (char *)batch->values[0] + i * sizes[asked->with[0]]);
    }
    return BRIO_OK;
}

static void ask(int depth) {
    question asked = {.with_count = 1 + random_below(&model.seed, 3), .depth = depth, .began = model.clock};
    brio_query_desc query = BRIO_QUERY_DESC(.visit = compare, .user = &asked);
    for (int i = 0; i < asked.with_count; i++) {
        asked.with[i] = random_below(&model.seed, KINDS);
        query.with[i] = model.components[asked.with[i]];
    }
    asked.without = random_below(&model.seed, 2 * KINDS) - KINDS;
    if (asked.without >= 0) query.without[0] = model.components[asked.without];
    assert_ok(brio_query(world, &query, &last_error));
    for (int i = 0; i < ROWS; i++) {
        if (model.rows[i].changed <= asked.began && matches(&asked, &model.rows[i])) assert_true(asked.visited[i]);
    }
}

TEST(a_query_agrees_with_a_plain_model_while_its_visitor_creates_destroys_and_queries) {
    const char *const names[KINDS] = {"small", "large", "larger", "tag"};
    for (int i = 0; i < KINDS; i++) model.components[i] = define(names[i], sizes[i]);
    model.seed = 4;
    for (int round = 0; round < 2000; round++) {
        for (int i = random_below(&model.seed, 20); i > 0; i--) change_something();
        if (round >= 1000) assert_ok(brio_world_advance(world, round / 30.0, &last_error));
        ask(round % 3);
    }
    assert_true(model.visits > 50000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_value_is_copied_replaced_and_detached_and_a_tag_has_none),
        world_test(values_attached_together_come_in_long_batches_and_stay_where_they_are),
        world_test(a_gap_in_one_component_ends_a_batch_exactly_there),
        world_test(a_query_notices_that_values_have_moved_since_the_last),
        world_test(each_value_is_released_once_however_it_goes),
        world_test(a_failure_ends_the_query_and_leaves_the_values_packed),
        world_test(bad_components_and_queries_are_refused_with_the_reason),
        world_test(an_entity_that_is_no_node_has_no_properties_and_no_children),
        world_test(a_stale_handle_is_an_error_in_every_call_and_never_reaches_its_successor),
        world_test(a_query_agrees_with_a_plain_model_while_its_visitor_creates_destroys_and_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A small game of components, systems and scripts, on allocators that count, weigh and refuse. */
#include "core/stage.h"

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        brio_result tried = (call);                                                                                    \
        if (tried != BRIO_OK) return tried;                                                                            \
    } while (0)

typedef struct game {
    brio_world *world;
    brio_component speed, stunned;
    brio_draw_list list;
    bool shoots; /* it makes and destroys entities as it runs */
    long inits, disposes, values, systems;
} game;

static brio_result count_init(void *user, const brio_script_call *call, brio_error *error) {
    (void)call, (void)error;
    ((game *)user)->inits++;
    return BRIO_OK;
}

static brio_result count_dispose(void *user, const brio_script_call *call, brio_error *error) {
    (void)call, (void)error;
    ((game *)user)->disposes++;
    return BRIO_OK;
}

static void release_value(void *user, brio_entity entity, void *value) {
    (void)entity, (void)value;
    ((game *)user)->values--;
}

static void release_system(void *user) {
    ((game *)user)->systems--;
}

static brio_result add_script(game *run, brio_entity entity, brio_script_function *update, brio_error *error) {
    return brio_script_add(run->world, entity,
                           &BRIO_SCRIPT_DESC(.init = count_init, .update = update, .dispose = count_dispose,
                                             .user = run, .state_size = sizeof(int)),
                           NULL, error);
}

/* It stuns its entity, or wakes it, and hands over to a new script. */
static brio_result blink(void *user, const brio_script_call *call, brio_error *error) {
    game *run = user;
    if (++*(int *)call->state < 3) return BRIO_OK;
    TRY(brio_has(run->world, call->entity, run->stunned)
            ? brio_detach(run->world, call->entity, run->stunned, error)
            : brio_attach(run->world, call->entity, run->stunned, NULL, error));
    TRY(add_script(run, call->entity, blink, error));
    return brio_script_remove(run->world, call->script, error);
}

static brio_result expire(void *user, const brio_script_call *call, brio_error *error) {
    (void)user;
    return ++*(int *)call->state < 4 ? BRIO_OK : brio_destroy(call->world, call->entity, error);
}

static brio_result add_mover(game *run, brio_script_function *update, brio_error *error) {
    brio_entity mover;
    TRY(brio_spawn(run->world, "circle", BRIO_SETTINGS({"name", S("mover")}), &mover, error));
    TRY(brio_attach(run->world, mover, run->speed, &(double){3}, error));
    run->values++;
    return add_script(run, mover, update, error);
}

static brio_result move(void *user, const brio_batch *batch, brio_error *error) {
    (void)user;
    const double *speeds = batch->values[0], now = brio_world_now(batch->world);
    for (size_t i = 0; i < batch->count; i++) {
        brio_node_shape shape;
        TRY(brio_set(batch->world, batch->entities[i], BRIO_SETTINGS({"x", N(fmod(speeds[i] * now, 99))}), error));
        TRY(brio_shape_of(batch->world, brio_find(batch->world, "mover"), now, &shape, error));
    }
    return BRIO_OK;
}

static brio_result tick_game(void *user, const brio_tick *tick, brio_error *error) {
    game *run = user;
    if (run->shoots) {
        brio_entity timer;
        TRY(add_mover(run, expire, error));
        TRY(brio_entity_create(run->world, &timer, error));
        TRY(add_script(run, timer, expire, error));
    }
    return brio_query(tick->world, &BRIO_QUERY_DESC(.with = {run->speed}, .without = {run->stunned}, .visit = move),
                      error);
}

static brio_result open_game(game *run, brio_allocator allocator, bool shoots) {
    *run = (game){.list.allocator = allocator, .shoots = shoots};
    TRY(brio_world_create(&BRIO_WORLD_DESC(.allocator = allocator), &run->world, &last_error));
    TRY(brio_set(run->world, brio_world_scene(run->world), BRIO_SETTINGS({"tick_rate", N(10)}), &last_error));
    TRY(brio_component_register(
        run->world,
        &BRIO_COMPONENT_DESC(.name = "speed", .size = sizeof(double), .release = release_value, .user = run),
        &run->speed, &last_error));
    TRY(brio_component_register(run->world, &BRIO_COMPONENT_DESC(.name = "stunned"), &run->stunned, &last_error));
    TRY(brio_system_add(run->world,
                        &BRIO_SYSTEM_DESC(.name = "game", .tick = tick_game, .release = release_system, .user = run),
                        &last_error));
    run->systems++;
    for (int i = 0; i < 3; i++) TRY(add_mover(run, blink, &last_error));
    return BRIO_OK;
}

static brio_result play(game *run, int first_frame, int end_frame) {
    for (int frame = first_frame; frame < end_frame; frame++) {
        TRY(brio_world_advance(run->world, frame / 4.0, &last_error));
        brio_draw_list_clear(&run->list);
        TRY(brio_world_draw(run->world, &BRIO_FRAME_DESC(.time = frame / 4.0), &run->list, &last_error));
    }
    return BRIO_OK;
}

static void close_game(game *run) {
    brio_draw_list_free(&run->list);
    brio_world_destroy(run->world);
    assert_int_equal(run->disposes, run->inits);
    assert_true(run->values == 0 && run->systems == 0);
}

TEST(ticks_that_set_query_attach_and_swap_scripts_allocate_nothing_once_warm) {
    counter counts = {0};
    game run;
    assert_ok(open_game(&run, counting_allocator(&counts), false));
    assert_ok(play(&run, 0, 40));
    long warm = counts.calls;
    assert_ok(play(&run, 40, 4000));
    assert_int_equal(counts.calls, warm);
    assert_true(run.inits > 9000);
    close_game(&run);
    assert_int_equal(counts.live, 0);
}

TEST(any_allocation_may_fail_without_a_leak_or_a_lost_dispose) {
    for (long nth = 1;; nth++) {
        counter counts = {.fail_at = nth};
        game run;
        brio_result opened = open_game(&run, counting_allocator(&counts), true);
        brio_result result = opened == BRIO_OK ? play(&run, 0, 14) : opened;
        bool reached = counts.calls >= nth;
        assert_int_equal(result != BRIO_OK, reached);
        if (reached) assert_fails(result, BRIO_ERROR_MEMORY, "out of memory");
        counts.fail_at = 0;
        if (opened == BRIO_OK) assert_ok(play(&run, 14, 16));
        close_game(&run);
        assert_int_equal(counts.live, 0);
        if (!reached) break;
    }
}

/* Each block has its size in front of it. */
static void *weigh(void *user, void *block, size_t size) {
    size_t *total = user;
    max_align_t *header = block ? (max_align_t *)block - 1 : NULL;
    if (header) *total -= *(size_t *)header;
    if (size == 0) {
        free(header);
        return NULL;
    }
    max_align_t *moved = realloc(header, sizeof *header + size);
    if (!moved) abort();
    *total += *(size_t *)moved = size;
    return moved + 1;
}

TEST(an_hour_of_making_and_destroying_takes_the_memory_of_its_first_minute) {
    size_t bytes = 0;
    game run;
    assert_ok(open_game(&run, (brio_allocator){weigh, &bytes}, true));
    assert_ok(play(&run, 0, 4 * 60));
    size_t early = bytes;
    assert_ok(play(&run, 4 * 60, 4 * 3600));
    assert_in_range(bytes, 1, early + early / 100);
    close_game(&run);
    assert_int_equal(bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_that_set_query_attach_and_swap_scripts_allocate_nothing_once_warm),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak_or_a_lost_dispose),
        cmocka_unit_test(an_hour_of_making_and_destroying_takes_the_memory_of_its_first_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

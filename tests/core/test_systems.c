/* Systems: their order, their ticks, and the pictures between ticks. */
#include "core/stage.h"

#define TICK (1 / 120.0)
#define advance(time) assert_ok(brio_world_advance(world, time, &last_error))
#define try_add_system(...) brio_system_add(world, &BRIO_SYSTEM_DESC(__VA_ARGS__), &last_error)
#define add_system(...) assert_ok(try_add_system(__VA_ARGS__))
#define add_script(entity, ...)                                                                                        \
    assert_ok(brio_script_add(world, entity, &BRIO_SCRIPT_DESC(__VA_ARGS__), NULL, &last_error))

static char diary[64];

static brio_result note(const void *letter) {
    size_t used = strlen(diary);
    (void)snprintf(diary + used, sizeof diary - used, "%s", (const char *)letter);
    return BRIO_OK;
}

static brio_result note_tick(void *user, const brio_tick *tick, brio_error *error) {
    (void)tick, (void)error;
    return note(user);
}

static brio_result note_update(void *user, const brio_script_call *call, brio_error *error) {
    (void)call, (void)error;
    return note(user);
}

static brio_result note_event(void *user, const brio_animation_event *event, brio_error *error) {
    (void)user, (void)event, (void)error;
    return note("T");
}

static void note_release(void *user) {
    assert_true(brio_alive(world, brio_world_scene(world)));
    assert_int_equal(brio_find(world, "node").bits, 0);
    assert_fails(try_spawn("rect", {"x", N(0)}), BRIO_ERROR_INVALID, "not change it");
    note(user);
}

TEST(systems_run_by_order_then_as_added_and_are_released_in_reverse) {
    const struct {
        char *name;
        int32_t order;
    } systems[] = {{"f", INT32_MAX},        {"c", 0}, {"e", BRIO_ORDER_SCRIPTS},
                   {"a", BRIO_ORDER_INPUT}, {"d", 0}, {"b", BRIO_ORDER_ANIMATION}};
    for (size_t i = 0; i < COUNT(systems); i++) {
        add_system(.name = systems[i].name, .order = systems[i].order, .tick = note_tick, .release = note_release,
                   .user = systems[i].name);
    }
    brio_entity node = spawn("rect", {"name", S("node")});
    add_script(node, .update = note_update, .user = "S");
    assert_ok(brio_tween(brio_world_animator(world),
                         &BRIO_ANIMATION_DESC(BRIO_MOVES({.entity = node, .property = "x", .to = N(1)}),
                                              .duration = TICK / 2, .on_complete = note_event),
                         NULL, &last_error));
    advance(2 * TICK);
    brio_world_destroy(world);
    world = NULL;
    assert_string_equal(diary, "aTbcdSef"
                               "abcdSef"
                               "fedcba");
}

static brio_result count_ticks(void *user, const brio_tick *tick, brio_error *error) {
    int64_t *count = user;
    assert_int_equal(tick->number, ++*count);
    assert_near(tick->time, (double)*count / 50, 1e-12);
    assert_near(tick->step, 0.02, 1e-15);
    assert_near(brio_world_now(tick->world), tick->time, 1e-12);
    assert_fails(try_add_system(.name = "late"), BRIO_ERROR_INVALID, "being advanced");
    assert_fails(brio_world_advance(world, 9, &last_error), BRIO_ERROR_INVALID, "cannot be advanced");
    return *count == 60 ? brio_fail(error, BRIO_ERROR_SCRIPT, "enough") : BRIO_OK;
}

TEST(a_system_sees_each_tick_once_and_its_failure_ends_the_advance) {
    int64_t count = 0;
    set_scene({"tick_rate", N(50)});
    add_system(.name = "count", .tick = count_ticks, .user = &count);
    assert_fails(try_add_system(.name = "count"), BRIO_ERROR_INVALID, "there is a \"count\" already");
    assert_fails(try_add_system(.order = 1), BRIO_ERROR_INVALID, "needs a name");
    advance(0);
    assert_int_equal(count, 0);
    advance(0.99);
    advance(1);
    assert_int_equal(count, 50);
    assert_fails(brio_world_advance(world, 0.5, &last_error), BRIO_ERROR_INVALID, "build the world again");
    assert_fails(brio_world_advance(world, 2, &last_error), BRIO_ERROR_SCRIPT, "enough");
    assert_int_equal(count, 60);
    advance(2);
    assert_int_equal(count, 100);
}

static double next_hour(void *user, const brio_world *unused) {
    (void)unused;
    return 3600.0 * (*(int *)user + 1);
}

static brio_result strike(void *user, const brio_tick *tick, brio_error *error) {
    (void)error;
    assert_near(tick->time, 3600.0 * ++*(int *)user, 1e-9);
    return BRIO_OK;
}

static brio_result add_another_and_fail(void *user, brio_world *own, brio_error *error) {
    assert_ok(brio_system_add(own, &BRIO_SYSTEM_DESC(.name = "inner", .order = -1, .tick = count_ticks, .user = user),
                              error));
    return brio_fail(error, BRIO_ERROR_SCRIPT, "not today");
}

TEST(a_system_whose_init_fails_is_not_added) {
    int64_t count = 0;
    set_scene({"tick_rate", N(50)});
    assert_fails(try_add_system(.name = "outer", .init = add_another_and_fail, .tick = count_ticks, .user = &count),
                 BRIO_ERROR_SCRIPT, "not today");
    add_system(.name = "outer");
    advance(1);
    assert_int_equal(count, 50); /* by the inner one alone */
}

TEST(a_system_that_says_when_it_is_due_runs_only_then) {
    int early = 0, late = 0;
    add_system(.name = "early", .order = BRIO_ORDER_INPUT, .tick = strike, .due = next_hour, .user = &early);
    add_system(.name = "late", .tick = strike, .due = next_hour, .user = &late);
    advance(1000 * 3600 + 5);
    assert_true(early == 1000 && late == 1000);
}

static brio_result draw_patch(void *user, brio_world *drawn, double time, brio_canvas *sheet, brio_error *error) {
    assert_fails(brio_spawn(drawn, "rect", NULL, 0, NULL, &last_error), BRIO_ERROR_INVALID, "a function that draws");
    if (time > 1) return brio_fail(error, BRIO_ERROR_SCRIPT, "too late");
    bool behind = user == NULL;
    sheet->pen.color = behind ? (brio_color){1, 0, 0, 1} : (brio_color){0, 0, 1, 1};
    brio_quad quad = brio_pen_quad(&sheet->pen, NULL, (brio_rect){behind ? 10 : 30, 0, 20, 10});
    sheet->pen.opacity = 0; /* the next system has a canvas of its own */
    return brio_draw_list_add(sheet->list, &quad, error);
}

TEST(systems_draw_behind_the_nodes_or_over_them_through_the_camera) {
    set_scene({"size", BRIO_VEC2(40, 10)});
    set(brio_world_camera(world), {"x", N(10)});
    spawn("rect", {"x", N(30)}, {"width", N(20)}, {"color", S("lime")});
    add_system(.name = "over", .order = BRIO_ORDER_NODES, .draw = draw_patch, .user = "over");
    add_system(.name = "behind", .draw = draw_patch);
    canvas picture = render(0);
    const uint32_t expected[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0x0000ffff};
    for (int i = 0; i < 4; i++) assert_int_equal(color_at(picture, 10 * i + 5, 5), expected[i]);
    brio_draw_list list = {0};
    assert_fails(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 2), &list, &last_error), BRIO_ERROR_SCRIPT,
                 "too late");
}

/* x is 10 for each tick, and y is set once. Tick 5 is a teleport, with a plain set before it and after it. */
static brio_result stride(brio_entity entity, brio_error *error) {
    double tick = round(brio_world_now(world) / TICK), x = 10 * tick + (tick >= 5 ? 1000 : 0);
    if (tick == 3) set(entity, {"y", N(8)});
    if (tick == 5) set(entity, {"x", N(-1)});
    if (tick == 5) assert_ok(brio_teleport(world, entity, BRIO_SETTINGS({"x", N(x - 1)}), error));
    return brio_set(world, entity, BRIO_SETTINGS({"x", N(x)}, {"rotation", N(fmod(100 * tick, 360))}), error);
}

static brio_result stride_system(void *user, const brio_tick *tick, brio_error *error) {
    (void)tick;
    return stride(*(brio_entity *)user, error);
}

static brio_result stride_script(void *user, const brio_script_call *call, brio_error *error) {
    (void)user;
    return stride(call->entity, error);
}

TEST(what_systems_and_scripts_set_is_interpolated_but_not_across_a_teleport) {
    brio_entity movers[] = {spawn("rect", {"x", N(0)}), spawn("rect", {"x", N(0)})};
    add_system(.name = "stride", .tick = stride_system, .user = &movers[0]);
    add_script(movers[1], .update = stride_script);
    for (int quarter = 0; quarter < 4 * 400; quarter++) {
        double ticks = quarter / 4.0, time = ticks * TICK;
        advance(time);
        for (size_t i = 0; i < COUNT(movers); i++) {
            assert_near(number_at(movers[i], "x", time), ticks >= 5 ? 1000 + 10 * ticks : 10 * fmin(ticks, 4), 1e-6);
            assert_near(number_at(movers[i], "y", time), 8 * fmin(fmax(ticks - 2, 0), 1), 1e-6);
            assert_near(remainder(number_at(movers[i], "rotation", time) - 100 * ticks, 360), 0, 1e-6);
        }
    }
}

TEST(a_teleport_that_fails_leaves_later_changes_interpolated) {
    brio_entity mover = spawn("rect", {"x", N(0)});
    assert_fails(brio_teleport(world, mover, BRIO_SETTINGS({"x", S("far")}), &last_error), BRIO_ERROR_INVALID, "x is");
    add_script(mover, .update = stride_script);
    advance(TICK / 2);
    assert_near(number_at(mover, "x", TICK / 2), 5, 1e-6);
}

/* A ball that bounces, leaves sparks and splits in two, so that any difference between runs grows. */
static brio_result bounce(void *user, const brio_script_call *call, brio_error *error);

static void throw_ball(double x, double y) {
    brio_entity ball = spawn("circle", {"x", N(x)}, {"y", N(y)}, {"radius", N(3)});
    spawn("emitter", {"parent", BRIO_ENTITY(ball)}, {"rate", N(40)}, {"life", N(0.7)}, {"speed", N(20)},
          {"size", N(3)});
    add_script(ball, .update = bounce, .state_size = sizeof(double));
}

static brio_result bounce(void *user, const brio_script_call *call, brio_error *error) {
    (void)user;
    double *speed = call->state, now = brio_world_now(world);
    *speed += 200 * call->step;
    double x = number_at(call->entity, "x", now) + 23 * call->step;
    double y = number_at(call->entity, "y", now) + *speed * call->step;
    if (y < 60) return brio_set(world, call->entity, BRIO_SETTINGS({"x", N(x)}, {"y", N(y)}), error);
    throw_ball(fmod(x * 7, 80), 3);
    if (x < 40) throw_ball(x, fmod(x * 5, 30));
    return brio_destroy(world, call->entity, error);
}

static canvas play_at(int fps, canvas *pictures) {
    brio_world_destroy(world);
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(.font = NULL), &world, &last_error));
    set_scene({"size", BRIO_VEC2(96, 64)}, {"tick_rate", N(50)}); /* most of the shared frames lie between ticks */
    throw_ball(5, 5);
    brio_draw_list list = {0};
    for (int frame = 0; frame <= 6 * fps; frame++) {
        double time = (double)frame / fps;
        advance(time);
        brio_draw_list_clear(&list);
        assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = time), &list, &last_error));
        if (frame * 6 % fps == 0) pictures[frame * 6 / fps] = render(time);
    }
    brio_draw_list_free(&list);
    return pictures[36];
}

TEST(a_scripted_scene_has_the_same_pixels_at_30_60_and_144_frames_a_second) {
    canvas expected[37], pictures[37];
    play_at(30, expected);
    for (size_t i = 1; i < COUNT(expected); i++) assert_true(largest_difference(expected[i], expected[i - 1]) > 100);
    const int rates[] = {60, 144};
    for (size_t rate = 0; rate < COUNT(rates); rate++) {
        play_at(rates[rate], pictures);
        for (size_t i = 0; i < COUNT(expected); i++) assert_int_equal(largest_difference(pictures[i], expected[i]), 0);
    }
    assert_int_equal(largest_difference(play_at(1, pictures), expected[36]), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(systems_run_by_order_then_as_added_and_are_released_in_reverse),
        world_test(a_system_sees_each_tick_once_and_its_failure_ends_the_advance),
        world_test(a_system_whose_init_fails_is_not_added),
        world_test(a_system_that_says_when_it_is_due_runs_only_then),
        world_test(systems_draw_behind_the_nodes_or_over_them_through_the_camera),
        world_test(what_systems_and_scripts_set_is_interpolated_but_not_across_a_teleport),
        world_test(a_teleport_that_fails_leaves_later_changes_interpolated),
        world_test(a_scripted_scene_has_the_same_pixels_at_30_60_and_144_frames_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A world's clock: tweens that are authored, changes that are live, and the past that is kept of them. */
#include "core/animations.h"

#define MOVE(node, name, value) BRIO_MOVES({.entity = (node), .property = (name), .to = N(value)})
#define run_to(time) assert_ok(brio_world_advance(world, time, &last_error))
#define assert_number(node, name, time, expected) assert_near(number_at(node, name, time), expected, 1e-6)

static const double tick = 1.0 / 120;

static brio_draw_list draw_at(double time) {
    brio_draw_list list = {0};
    assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = time), &list, &last_error));
    return list;
}

static size_t quads_at(double time) {
    brio_draw_list list = draw_at(time);
    size_t count = list.count;
    brio_draw_list_free(&list);
    return count;
}

static void renew_world(brio_allocator allocator) {
    brio_world_destroy(world);
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(.allocator = allocator), &world, &last_error));
    animator = brio_world_animator(world);
}

TEST(authored_tweens_can_be_read_at_any_time_in_any_order) {
    brio_entity box = spawn("rect", {"x", N(10)});
    tween(MOVE(box, "x", 0), .duration = 2, .delay = 3);
    tween(MOVE(box, "x", 410), .duration = 4, .delay = 1);
    const double expected[][2] = {{4, 105}, {0.5, 10}, {1000, 0}, {2, 110}, {-3, 10}, {3, 210}, {4, 105}};
    for (size_t i = 0; i < COUNT(expected); i++) assert_number(box, "x", expected[i][0], expected[i][1]);
    assert_exact(brio_world_now(world), 0);
    assert_false(brio_world_passed(world, 0));
}

TEST(authored_tweens_repeat_with_the_loop_of_the_scene) {
    set_scene({"loop", N(4)});
    brio_entity box = spawn("rect", {"x", N(0)});
    tween(MOVE(box, "x", 100), .duration = 2, .delay = 1);
    for (int round = 0; round < 2; round++) {
        for (int period = -1; period < 5; period++) {
            assert_number(box, "x", 4 * period + 0.5, 0);
            assert_number(box, "x", 4 * period + 1.5, 25);
            assert_number(box, "x", 4 * period + 3.5, 100);
        }
        run_to(13); /* playing them does not use them up */
    }
}

static brio_result square(void *user, double time, brio_value *out, brio_error *error) {
    (void)user, (void)error;
    *out = (brio_value)N(time * time);
    return BRIO_OK;
}

TEST(a_tween_starts_from_the_value_of_keys_or_a_function_at_its_start) {
    brio_entity box = spawn("rect", {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {10, N(100)})))},
                            {"y", BRIO_SIGNAL(function_signal(square, NULL))});
    tween(MOVE(box, "x", 0), .duration = 2, .delay = 4);
    tween(MOVE(box, "y", 0), .duration = 2, .delay = 4);
    assert_number(box, "x", 5, 20);
    assert_number(box, "y", 5, 8);
    assert_number(box, "x", 3, 30);
    assert_number(box, "y", 3, 9);
    assert_number(box, "x", 8, 0);
}

TEST(a_tweened_colour_is_drawn_and_an_overshoot_stays_in_range) {
    set_scene({"size", BRIO_VEC2(8, 8)});
    brio_entity box = spawn("rect", {"color", S("black")}), ghost = spawn("group", {"opacity", N(0)});
    tween(BRIO_MOVES({.entity = box, .property = "color", .to = S("#c86400")}), .duration = 1);
    tween(MOVE(ghost, "opacity", 1), .duration = 1, .ease = BRIO_EASE(OUT, BACK));
    assert_int_equal(color_at(render(0.5), 4, 4), 0x643200ff);
    assert_number(ghost, "opacity", 0.6, 1);
}

TEST(a_move_names_a_property_that_cannot_be_tweened) {
    brio_entity box = spawn("rect", {"x", N(0)});
    assert_fails(try_tween(MOVE(box, "rotaton", 1)), BRIO_ERROR_INVALID, "rotaton");
    assert_fails(try_tween(MOVE(box, "name", 1)), BRIO_ERROR_INVALID, "name");
    assert_fails(try_tween(MOVE(box, "opacity", 2)), BRIO_ERROR_INVALID, "opacity");
    assert_ok(brio_destroy(world, box, &last_error));
    assert_int_equal(try_tween(MOVE(box, "x", 1)), BRIO_ERROR_STALE);
}

TEST(an_authored_set_replaces_tweens_for_all_time) {
    brio_entity box = spawn("rect", {"x", N(0)});
    tween(MOVE(box, "x", 100), .duration = 1, .delay = 1, LOGGED("a"));
    set(box, {"x", N(7)});
    assert_number(box, "x", 1.5, 7);
    run_to(3);
    assert_number(box, "x", 3, 7);
    assert_log("");
}

TEST(a_live_set_replaces_tweens_from_then_on) {
    brio_entity box = spawn("rect", {"x", N(0)});
    tween(MOVE(box, "x", 100), .duration = 2, LOGGED("a"));
    tween(MOVE(box, "y", 100), .duration = 2, LOGGED("b"));
    run_to(1);
    set(box, {"x", N(7)});
    run_to(2);
    assert_number(box, "x", 0.5, 25);
    assert_number(box, "x", 1.5, 7);
    assert_number(box, "y", 1.5, 75);
    assert_log("a begin 0, b begin 0, b complete 2");
}

TEST(a_tween_dies_with_its_entity_and_with_the_parent_of_that) {
    brio_entity parent = spawn("group", {"x", N(0)}), child = spawn("rect", {"parent", BRIO_ENTITY(parent)});
    brio_animation first = tween(MOVE(parent, "x", 9), .duration = 2, LOGGED("a"));
    brio_animation second = tween(MOVE(child, "x", 9), .duration = 2, .keep = true, LOGGED("b"));
    run_to(1);
    assert_ok(brio_destroy(world, parent, &last_error));
    assert_true(is_gone(first) && is_gone(second));
    brio_entity heir = spawn("rect", {"x", N(3)});
    run_to(3);
    assert_number(heir, "x", 3, 3);
    assert_log("a begin 0, b begin 0");
}

CALLBACK(note_now) {
    *(double *)user = brio_world_now(world);
}

TEST(the_clock_stops_on_ticks_and_a_callback_has_its_exact_time) {
    double seen = 0;
    tween(.duration = 0.503, .on_complete = note_now, .user = &seen);
    run_to(0.5);
    assert_true(brio_world_now(world) == 0.5 && seen == 0);
    run_to(0.501);
    assert_near(brio_world_now(world), 61 * tick, 1e-12);
    assert_exact(seen, 0.503);
}

CALLBACK(expect_arrival) {
    assert_number(*(brio_entity *)user, "x", event->time, 100);
}

TEST(a_step_that_completes_at_the_end_of_a_pass_reads_its_end_value) {
    brio_entity box = spawn("rect", {"x", N(0)});
    brio_animation line = timeline(.loops = 2);
    append(line, tween(MOVE(box, "x", 100), .duration = 1, .on_complete = expect_arrival, .user = &box));
    run_to(3);
}

CALLBACK(cancel_other) {
    steer(cancel, *(brio_animation *)user);
}

TEST(cancelling_a_tween_does_not_stop_another_that_begins_at_that_instant) {
    brio_entity box = spawn("rect", {"x", N(0)});
    brio_animation first = tween(MOVE(box, "x", 400), .duration = 4);
    tween(.duration = 1, .on_complete = cancel_other, .user = &first);
    tween(MOVE(box, "x", 0), .duration = 1, .delay = 1);
    run_to(1.5);
    assert_number(box, "x", 1.5, 50);
}

TEST(the_step_after_a_cancelled_one_starts_from_where_that_stopped) {
    brio_entity box = spawn("rect", {"x", N(0)});
    brio_animation line = plain_timeline(), first = tween(MOVE(box, "x", 100), .duration = 2);
    append(line, first);
    append(line, tween(MOVE(box, "x", 0), .duration = 1));
    run_to(1);
    steer(cancel, first);
    run_to(2.5);
    assert_number(box, "x", 2.5, 25);
}

TEST(a_timeline_that_is_played_back_to_its_start_undoes_an_instant_step_there) {
    brio_entity box = spawn("rect", {"x", N(0)});
    brio_animation line = plain_timeline();
    append(line, tween(MOVE(box, "x", 100)));
    append(line, tween(.duration = 2));
    run_to(1);
    steer(reverse, line);
    run_to(2);
    assert_number(box, "x", 2, 0);
}

/* A property and a variable that the same tweens move. */
typedef struct twins {
    brio_entity box;
    double x;
} twins;
#define BOTH(pair, ...)                                                                                                \
    BRIO_MOVES({.entity = (pair).box, .property = "x", __VA_ARGS__}, {.real64 = &(pair).x, __VA_ARGS__})
#define assert_both(pair, time, expected)                                                                              \
    (run_to(time), assert_number((pair).box, "x", time, expected), assert_near((pair).x, expected, 1e-6))

TEST(a_cancelled_timeline_inside_another_leaves_its_value_where_an_earlier_step_has_it) {
    twins pair = {spawn("rect", {"x", N(0)})};
    brio_animation outer = plain_timeline(), inner = timeline(.loops = 2);
    append(inner, tween(BOTH(pair, .to = N(100)), .duration = 1));
    append(inner, tween(BOTH(pair, .to = N(300)), .duration = 1));
    append(outer, inner);
    append(outer, tween(.duration = 1));
    assert_both(pair, 2.25, 25);
    steer(cancel, inner);
    assert_both(pair, 3, 25);
}

TEST(a_tween_that_begins_as_a_timeline_is_rewound_starts_from_the_rewound_value) {
    twins pair = {spawn("rect", {"x", N(0)})};
    tween(BOTH(pair, .to = N(40)), .duration = 1, .delay = 2);
    brio_animation line = plain_timeline();
    append(line, tween(BOTH(pair, .to = N(100))));
    append(line, tween(.duration = 2));
    assert_both(pair, 1, 100);
    steer(reverse, line);
    assert_both(pair, 2.5, 20);
}

TEST(a_timeline_that_is_cancelled_as_it_is_rewound_stays_rewound) {
    twins pair = {spawn("rect", {"x", N(0)})};
    brio_animation line;
    tween(.duration = 2, .on_complete = cancel_other, .user = &line);
    line = plain_timeline();
    append(line, tween(BOTH(pair, .to = N(100))));
    append(line, tween(.duration = 2));
    run_to(1);
    steer(reverse, line);
    assert_both(pair, 3, 0);
}

TEST(a_node_has_the_opacity_and_the_drawing_order_of_its_old_parent_until_it_moves) {
    set_scene({"size", BRIO_VEC2(4, 4)});
    brio_entity old = spawn("group", {"z", N(1)}),
                box = spawn("rect", {"parent", BRIO_ENTITY(old)}, {"color", S("red")});
    spawn("rect", {"color", S("blue")}, {"opacity", N(0.2)});
    run_to(1);
    set(box, {"parent", BRIO_ENTITY(spawn("group", {"z", N(-1)}, {"opacity", N(0.5)}))});
    assert_ok(brio_destroy(world, old, &last_error));
    assert_int_equal(color_at(render(1 - tick / 2), 1, 1), 0xff0000ff);
    assert_near(report_at(box, 1 - tick / 2).opacity, 1, 0);
    assert_int_equal(color_at(render(1), 1, 1), 0x660033ff); /* 0.5 * 0.8 of red, and 0.2 of blue */
    run_to(9);                                               /* the old parent is forgotten */
    assert_int_equal(color_at(render(9), 1, 1), 0x660033ff);
}

TEST(a_node_is_drawn_once_at_times_when_its_former_parents_form_a_ring) {
    brio_entity a = spawn("rect", {"x", N(0)}), b = spawn("rect", {"parent", BRIO_ENTITY(a)});
    run_to(0.25);
    set(b, {"parent", {BRIO_TYPE_NONE}});
    set(a, {"parent", BRIO_ENTITY(b)});
    run_to(0.5);
    set(a, {"parent", {BRIO_TYPE_NONE}});
    for (int i = 0; i <= 4; i++) assert_int_equal(quads_at(i / 8.0), 2);
}

TEST(a_live_set_keeps_the_past_and_does_not_slide) {
    brio_entity box = spawn("rect", {"x", N(1)});
    run_to(1);
    set(box, {"x", N(2)});
    run_to(1.5);
    set(box, {"x", N(3)});
    assert_number(box, "x", 1 - tick / 2, 1);
    assert_number(box, "x", 1, 2);
    assert_number(box, "x", 1.5 - tick / 2, 2);
    assert_number(box, "x", 9, 3);
}

TEST(a_number_that_is_set_on_every_tick_is_interpolated) {
    brio_entity box = spawn("rect", {"x", N(0)});
    for (int i = 1; i <= 120; i++) {
        run_to(i * tick);
        set(box, {"x", N(i * i)});
        if (i > 2) assert_number(box, "x", (i - 0.25) * tick, i * i - (2 * i - 1) * 0.25);
    }
    assert_number(box, "x", 2, 120 * 120);
}

TEST(a_live_node_shows_from_its_birth_until_it_is_destroyed) {
    run_to(1);
    brio_entity box = spawn("rect", {"x", N(50)});
    run_to(2);
    assert_ok(brio_destroy(world, box, &last_error));
    assert_false(brio_alive(world, box));
    assert_int_equal(quads_at(1 - tick / 2), 0);
    assert_int_equal(quads_at(1), 1);
    assert_int_equal(quads_at(2 - tick / 2), 1);
    assert_int_equal(quads_at(2), 0);
}

TEST(keys_pans_and_bursts_count_from_the_birth_of_a_live_node) {
    run_to(5);
    brio_entity box = spawn("rect", {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {2, N(100)})))});
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(4, 4, NULL))}, {"speed_x", N(10)});
    const brio_vec2 bursts[] = {{0, 7}, {1, 20}};
    brio_entity sparks = spawn("emitter", {"burst", BRIO_PAIRS(bursts, 2)}, {"life", N(10)});
    brio_entity smoke = spawn("emitter", {"rate", N(100)}, {"life", N(10)});
    run_to(6.5);
    assert_number(box, "x", 5.5, 25);
    assert_number(pan, "scroll_x", 5.5, 5);
    assert_number(sparks, "count", 5.5, 7);
    assert_number(sparks, "count", 6.5, 27);
    assert_number(smoke, "count", 5.5, 50);
}

TEST(particles_outlive_their_emitter) {
    brio_entity smoke = spawn("emitter", {"x", N(100)}, {"y", N(100)}, {"rate", N(100)}, {"life", N(4)});
    run_to(1);
    assert_ok(brio_destroy(world, smoke, &last_error));
    const double expected[][2] = {{1, 100}, {3.9, 100}, {4.5, 50}, {5.1, 0}, {30, 0}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        run_to(expected[i][0]);
        assert_int_equal(quads_at(expected[i][0]), (size_t)expected[i][1]);
    }
}

TEST(a_live_speed_or_rate_is_integrated) {
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(4, 4, NULL))}, {"speed_x", N(100)});
    brio_entity smoke = spawn("emitter", {"rate", N(100)}, {"life", N(10)});
    assert_number(smoke, "count", 2.5, 250); /* a look ahead must not stick */
    assert_number(pan, "scroll_x", 2.5, 250);
    run_to(2);
    set(pan, {"speed_x", N(300)});
    set(smoke, {"rate", N(300)});
    run_to(2.5);
    const double expected[][2] = {{2.5, 350}, {2, 200}, {1, 100}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_number(pan, "scroll_x", expected[i][0], expected[i][1]);
        assert_number(smoke, "count", expected[i][0], expected[i][1]);
    }
}

TEST(a_tweened_speed_or_rate_is_integrated) {
    brio_entity pan = spawn("pan", {"image", BRIO_IMAGE(noise_image(4, 4, NULL))}, {"speed_x", N(100)});
    brio_entity smoke = spawn("emitter", {"rate", N(100)}, {"life", N(10)});
    tween(MOVE(pan, "speed_x", 300), .delay = 2);
    tween(MOVE(smoke, "rate", 300), .delay = 2);
    tween(MOVE(pan, "speed_x", 100), .delay = 3, .duration = 2);
    tween(MOVE(smoke, "rate", 100), .delay = 3, .duration = 2);
    const double expected[][2] = {{6, 1000}, {2, 200}, {2.5, 350}, {4, 750}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_number(pan, "scroll_x", expected[i][0], expected[i][1]);
        assert_number(smoke, "count", expected[i][0], expected[i][1]);
    }
}

typedef struct show {
    uint64_t seed;
    double pace;
    brio_entity comet, puff;
} show;

/* The comet darts off at a new rate, and a puff of smoke takes the place of the last. */
CALLBACK(dart) {
    show *scene = user;
    double x = random_between(&scene->seed, 100, 500);
    double rate = random_between(&scene->seed, 20, 200);
    set(scene->comet, {"rate", N(rate)});
    if (scene->puff.bits) assert_ok(brio_destroy(world, scene->puff, &last_error));
    scene->puff = spawn("emitter", {"x", N(x)}, {"y", N(200)}, {"rate", N(rate)}, {"speed", N(20)}, {"life", N(1)});
    tween(MOVE(scene->comet, "x", x), .duration = scene->pace, .ease = BRIO_EASE(IN_OUT, SINE), .on_complete = dart,
          .user = scene);
}

static void start_show(show *scene, double pace, double life) {
    *scene = (show){.seed = 1, .pace = pace};
    scene->comet = spawn("emitter", {"y", N(100)}, {"speed", N(10)}, {"life", N(life)});
    tween(.duration = pace, .on_complete = dart, .user = scene);
}

static brio_draw_list play_show(double fps) {
    renew_world((brio_allocator){0});
    show scene;
    start_show(&scene, 0.37, 5);
    for (int frame = 0; frame / fps < 20; frame++) {
        run_to(frame / fps);
        quads_at(frame / fps);
    }
    run_to(20);
    return draw_at(20);
}

TEST(a_live_scene_has_the_same_particles_at_any_frame_rate) {
    brio_draw_list expected = play_show(30);
    assert_true(expected.count > 5 * 20);
    const double rates[] = {144, 0.1};
    for (size_t i = 0; i < COUNT(rates); i++) {
        brio_draw_list list = play_show(rates[i]);
        assert_int_equal(list.count, expected.count);
        for (size_t n = 0; n < list.count; n++) {
            assert_memory_equal(list.quads[n].matrix, expected.quads[n].matrix, sizeof list.quads[n].matrix);
            assert_memory_equal(&list.quads[n].box, &expected.quads[n].box, sizeof(brio_box));
        }
        brio_draw_list_free(&list);
    }
    brio_draw_list_free(&expected);
}

TEST(a_world_has_passed_a_time_only_once_something_live_has_happened_after_it) {
    brio_entity box = spawn("rect", {"x", N(0)});
    tween(MOVE(box, "x", 100), .duration = 4);
    run_to(3);
    assert_false(brio_world_passed(world, 1));
    set(box, {"y", N(5)});
    assert_true(brio_world_passed(world, 1));
    assert_true(brio_world_passed(world, 3 - tick));
    assert_false(brio_world_passed(world, 3 - tick / 2));
    assert_false(brio_world_passed(world, 3));
    assert_int_equal(brio_world_advance(world, 1, &last_error), BRIO_ERROR_INVALID);
    run_to(3);
}

/* Each block is headed by its size, and `user` is their sum. */
static void *weigh(void *user, void *block, size_t size) {
    size_t *total = user;
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    size_t before = 0;
    if (head) memcpy(&before, head, sizeof before);
    *total += size - before;
    if (size == 0) {
        free(head);
        return NULL;
    }
    max_align_t *grown = realloc(head, sizeof *head + size);
    if (!grown) abort();
    memcpy(grown, &size, sizeof size);
    return grown + 1;
}

TEST(an_endless_chain_of_callbacks_keeps_only_its_recent_past) {
    static size_t bytes;
    renew_world((brio_allocator){weigh, &bytes});
    show scene;
    start_show(&scene, 0.1, 1);
    size_t empty = bytes, per_second = 0;
    for (int second = 1; second <= 500; second++) {
        run_to(second);
        quads_at(second);
        if (second == 2) per_second = (bytes - empty) / 2; /* nothing has been dropped yet */
        double kept = 2 + 1 + second / 128.0, slack = 4;   /* arrays grow by doubling, and are trimmed in batches */
        if (second > 2) assert_in_range(bytes, 0, empty + (size_t)(slack * kept * (double)per_second));
    }
    renew_world((brio_allocator){0});
    assert_int_equal(bytes, 0);
}

typedef struct doubler {
    brio_entity source;
    int calls;
} doubler;

static brio_result read_twice(void *user, double time, brio_value *out, brio_error *error) {
    doubler *link = user;
    if (++link->calls > 100) return brio_fail(error, BRIO_ERROR_SCRIPT, "called again and again");
    brio_value first, second;
    brio_result result = brio_get(world, link->source, "x", time, &first, error);
    if (result == BRIO_OK) result = brio_get(world, link->source, "x", time, &second, error);
    if (result == BRIO_OK) *out = (brio_value)N(first.as.number + second.as.number);
    return result;
}

TEST(forty_functions_that_each_read_the_last_twice_are_quick_and_never_stale) {
    static doubler links[40];
    brio_entity first = spawn("group", {"x", BRIO_SIGNAL(function_signal(square, NULL))}), last = first;
    for (size_t i = 0; i < COUNT(links); i++) {
        links[i] = (doubler){.source = last};
        last = spawn("group", {"x", BRIO_SIGNAL(function_signal(read_twice, &links[i]))});
    }
    assert_exact(number_at(last, "x", 2), ldexp(4, 40));
    assert_exact(number_at(last, "x", 3), ldexp(9, 40));
    set(first, {"x", N(1)});
    assert_exact(number_at(last, "x", 3), ldexp(1, 40));
    tween(MOVE(first, "x", 5), .duration = 1);
    assert_exact(number_at(last, "x", 3), ldexp(5, 40));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_animator_test(authored_tweens_can_be_read_at_any_time_in_any_order),
        world_animator_test(authored_tweens_repeat_with_the_loop_of_the_scene),
        world_animator_test(a_tween_starts_from_the_value_of_keys_or_a_function_at_its_start),
        world_animator_test(a_tweened_colour_is_drawn_and_an_overshoot_stays_in_range),
        world_animator_test(a_move_names_a_property_that_cannot_be_tweened),
        world_animator_test(an_authored_set_replaces_tweens_for_all_time),
        world_animator_test(a_live_set_replaces_tweens_from_then_on),
        world_animator_test(a_tween_dies_with_its_entity_and_with_the_parent_of_that),
        world_animator_test(the_clock_stops_on_ticks_and_a_callback_has_its_exact_time),
        world_animator_test(a_step_that_completes_at_the_end_of_a_pass_reads_its_end_value),
        world_animator_test(cancelling_a_tween_does_not_stop_another_that_begins_at_that_instant),
        world_animator_test(the_step_after_a_cancelled_one_starts_from_where_that_stopped),
        world_animator_test(a_timeline_that_is_played_back_to_its_start_undoes_an_instant_step_there),
        world_animator_test(a_cancelled_timeline_inside_another_leaves_its_value_where_an_earlier_step_has_it),
        world_animator_test(a_tween_that_begins_as_a_timeline_is_rewound_starts_from_the_rewound_value),
        world_animator_test(a_timeline_that_is_cancelled_as_it_is_rewound_stays_rewound),
        world_animator_test(a_node_has_the_opacity_and_the_drawing_order_of_its_old_parent_until_it_moves),
        world_animator_test(a_node_is_drawn_once_at_times_when_its_former_parents_form_a_ring),
        world_animator_test(a_live_set_keeps_the_past_and_does_not_slide),
        world_animator_test(a_number_that_is_set_on_every_tick_is_interpolated),
        world_animator_test(a_live_node_shows_from_its_birth_until_it_is_destroyed),
        world_animator_test(keys_pans_and_bursts_count_from_the_birth_of_a_live_node),
        world_animator_test(particles_outlive_their_emitter),
        world_animator_test(a_live_speed_or_rate_is_integrated),
        world_animator_test(a_tweened_speed_or_rate_is_integrated),
        world_animator_test(a_live_scene_has_the_same_particles_at_any_frame_rate),
        world_animator_test(a_world_has_passed_a_time_only_once_something_live_has_happened_after_it),
        world_animator_test(an_endless_chain_of_callbacks_keeps_only_its_recent_past),
        world_animator_test(forty_functions_that_each_read_the_last_twice_are_quick_and_never_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

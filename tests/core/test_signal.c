#include "core/stage.h"

static brio_value value_of(const brio_signal *signal, double time) {
    brio_value value;
    assert_ok(brio_signal_at(signal, time, &value, &last_error));
    return value;
}

static double at(const brio_signal *signal, double time) {
    return value_of(signal, time).as.number;
}

TEST(values_hold_outside_the_keys_and_an_ease_shapes_the_segment_before_it) {
    brio_signal *keys = keyed(KEYS({1, N(10)}, {3, N(30), BRIO_EASE(IN, QUAD)}, {4, N(0)}));
    assert_true(at(keys, -5) == 10 && at(keys, 0.5) == 10 && at(keys, 2) == 15 && at(keys, 3) == 30);
    assert_true(at(keys, 3.5) == 15 && at(keys, 4) == 0 && at(keys, 1e9) == 0);
}

TEST(two_keys_at_one_time_jump_at_that_time) {
    brio_signal *keys = keyed(KEYS({0, N(0)}, {0.1, N(0)}, {0.1, N(5)}, {4, N(5)}), .loops = BRIO_FOREVER);
    assert_true(at(keys, 0.0999) == 0 && at(keys, 0.1) == 5);
    assert_true(at(keys, 4.1) == 5); /* although 4.1 - 4 is less than 0.1 */
}

TEST(speed_scales_time) {
    brio_signal *keys = keyed(KEYS({0, N(50)}, {2, N(100)}, {10, N(200)}), .speed = 2);
    assert_true(at(keys, 1) == 100 && at(keys, 3) == 150 && at(keys, 5) == 200);
}

TEST(loops_count_one_way_passes_after_one_delay) {
    brio_signal *thrice = keyed(KEYS({0, N(0)}, {1, N(100)}), .loops = 3, .delay = 0.5);
    assert_true(at(thrice, 0.25) == 0 && at(thrice, 1) == 50 && at(thrice, 1.5) == 0 && at(thrice, 2.75) == 25);
    assert_true(at(thrice, 3.5) == 100 && at(thrice, 9) == 100);
    brio_signal *there_and_back = keyed(KEYS({0, N(0)}, {1, N(100), BRIO_EASE(IN, QUAD)}), .yoyo = true);
    assert_true(at(there_and_back, 1) == 100 && at(there_and_back, 1.5) == 25 && at(there_and_back, 5) == 0);
    assert_true(at(keyed(KEYS({0, N(0)}, {1, N(100)}), .yoyo = true, .loops = 3), 7) == 100);
}

TEST(endless_loops_do_not_drift) {
    brio_signal *fast = keyed(KEYS({0, N(0)}, {0.3, N(1)}), .loops = BRIO_FOREVER);
    for (int loop = 1; loop <= 5000; loop++) assert_near(at(fast, loop * 18 / 60.0), 0, 1e-9);
}

TEST(keys_hold_vectors_colours_and_flags) {
    brio_vec2 middle = value_of(keyed(KEYS({0, BRIO_VEC2(0, 50)}, {1, BRIO_VEC2(50, 100)})), 0.5).as.vec2;
    assert_true(middle.x == 25 && middle.y == 75);
    brio_signal *colors = keyed(KEYS({0, S("black")}, {1, S("#f00"), BRIO_EASE(OUT, BACK)}));
    assert_true(value_of(colors, 0.7).as.color.r == 1 && value_of(colors, 0.7).as.color.g == 0);
    brio_signal *flags = keyed(KEYS({0, BRIO_FLAG(false)}, {1, BRIO_FLAG(true)}));
    assert_true(!value_of(flags, 0.99).as.flag && value_of(flags, 1).as.flag);
}

static brio_result make(brio_keys_desc desc) {
    brio_signal *signal;
    brio_result result = brio_signal_create_keys(&desc, &signal, &last_error);
    assert_null(signal);
    return result;
}

TEST(bad_keys_are_named) {
    assert_fails(make(BRIO_KEYS_DESC(KEYS({2, N(0)}, {1, N(0)}))), BRIO_ERROR_INVALID,
                 "key 2 at 1 s comes after key 1 at 2 s");
    assert_fails(make(BRIO_KEYS_DESC(KEYS({0, N(0)}, {1, N(NAN)}))), BRIO_ERROR_INVALID, "key 2: its value is NaN");
    assert_fails(make(BRIO_KEYS_DESC(KEYS({-1, N(0)}))), BRIO_ERROR_INVALID, "its time is -1; it must be 0 or more");
    assert_fails(make(BRIO_KEYS_DESC(KEYS({0, N(0)}, {1, S("red")}))), BRIO_ERROR_INVALID, "first key's is a number");
    assert_fails(make(BRIO_KEYS_DESC(KEYS({0, N(0)}), .loops = -2)), BRIO_ERROR_INVALID, "loops is -2");
    assert_fails(make(BRIO_KEYS_DESC(.count = 0)), BRIO_ERROR_INVALID, "at least one key");
    assert_fails(make((brio_keys_desc){0}), BRIO_ERROR_INVALID, "struct_size is not set");
    assert_fails(make((brio_keys_desc){.struct_size = 8}), BRIO_ERROR_INVALID, "with this Brio's headers");
}

/* A pan's scroll is the integral of its speed. */
static brio_entity pan_at_speed(brio_signal *speed) {
    return spawn("pan", {"image", BRIO_IMAGE(noise_image(1, 1, NULL))}, {"speed_x", BRIO_SIGNAL(speed)});
}

TEST(keys_integrate_across_a_jump) {
    brio_entity pan = pan_at_speed(keyed(KEYS({2, N(100)}, {2, N(300)})));
    assert_true(number_at(pan, "scroll_x", 2) == 200 && number_at(pan, "scroll_x", 2.5) == 350);
    assert_true(number_at(pan, "scroll_x", -1) == -100 && number_at(pan, "scroll_x", 1e9) == 200 + 300 * (1e9 - 2));
}

TEST(every_ease_integrates_to_the_area_under_it) {
    for (size_t i = 0; brio_ease_name(i); i++) {
        brio_ease ease;
        assert_ok(brio_ease_parse(brio_ease_name(i), &ease, &last_error));
        brio_signal *speed =
            keyed(KEYS({0.2, N(-20)}, {1, N(80), ease}), .yoyo = true, .loops = 3, .delay = 0.3, .speed = 1.5);
        brio_entity pan = pan_at_speed(speed);
        double sum = 0;
        for (int step = 1; step <= 60000; step++) {
            sum += at(speed, (step - 0.5) / 20000) / 20000;
            if (step % 3571 == 0) assert_near(number_at(pan, "scroll_x", step / 20000.0), sum, 2e-3);
        }
    }
}

TEST(an_endless_loop_integrates_at_any_distance) {
    brio_entity pan = pan_at_speed(keyed(KEYS({0, N(0)}, {1, N(60), BRIO_EASE(IN, QUAD)}), .loops = BRIO_FOREVER));
    assert_near(number_at(pan, "scroll_x", 1e8 + 0.5), 20 * 1e8 + 2.5, 1e-4);
}

static brio_result counted_cosine(void *user, double time, brio_value *out, brio_error *error) {
    (void)error;
    ++*(long *)user;
    *out = (brio_value)N(100 * cos(time));
    return BRIO_OK;
}

TEST(a_function_integrates_once_and_to_the_same_bits_in_any_order) {
    long calls = 0, other_calls = 0;
    brio_entity played = pan_at_speed(function_signal(counted_cosine, &calls));
    brio_entity sought = pan_at_speed(function_signal(counted_cosine, &other_calls));
    static double offsets[700 * 30];
    for (size_t frame = 0; frame < COUNT(offsets); frame++) {
        offsets[frame] = number_at(played, "scroll_x", frame / 30.0);
        assert_near(offsets[frame], 100 * sin(frame / 30.0), 2e-3);
    }
    assert_true(calls <= 700 * 120 + (long)COUNT(offsets)); /* each tick once, and the speed itself once a frame */
    uint64_t seed = 3;
    for (int i = 0; i < 300; i++) {
        int frame = random_below(&seed, COUNT(offsets));
        assert_true(number_at(sought, "scroll_x", frame / 30.0) == offsets[frame]);
    }
    assert_true(other_calls < 2 * calls); /* going back starts from a checkpoint, not from 0 */

    brio_value value;
    assert_fails(brio_get(world, sought, "scroll_x", 1e9, &value, &last_error), BRIO_ERROR_LIMIT,
                 "speed_x is a function");
}

TEST(in_a_looping_scene_signals_repeat_and_integrals_go_on) {
    brio_entity pan = pan_at_speed(keyed(KEYS({0, N(0)}, {4, N(400)})));
    set_scene({"loop", N(2)});
    assert_true(number_at(pan, "speed_x", 2.5) == 50 && number_at(pan, "speed_x", -0.5) == 150);
    assert_near(number_at(pan, "scroll_x", 7), 3 * 200 + 50, 1e-9);
    assert_near(number_at(pan, "scroll_x", -1), -150, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(values_hold_outside_the_keys_and_an_ease_shapes_the_segment_before_it),
        world_test(two_keys_at_one_time_jump_at_that_time),
        world_test(speed_scales_time),
        world_test(loops_count_one_way_passes_after_one_delay),
        world_test(endless_loops_do_not_drift),
        world_test(keys_hold_vectors_colours_and_flags),
        world_test(bad_keys_are_named),
        world_test(keys_integrate_across_a_jump),
        world_test(every_ease_integrates_to_the_area_under_it),
        world_test(an_endless_loop_integrates_at_any_distance),
        world_test(a_function_integrates_once_and_to_the_same_bits_in_any_order),
        world_test(in_a_looping_scene_signals_repeat_and_integrals_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a tween moves, from where, and along what. */
#include "core/animations.h"

TEST(a_vector_is_half_way_after_half_its_time) {
    brio_vec2 point = {0, 50};
    tween(BRIO_MOVES({.vec2 = &point, .to = BRIO_VEC2(50, 100)}), .duration = 1);
    update(0.5);
    assert_exact(point.x, 25);
    assert_exact(point.y, 75);
}

TEST(one_tween_moves_variables_of_every_type_and_ends_exactly) {
    float narrow = 1;
    double wide = 0.1;
    brio_vec2 point = {0.1, 0.7};
    brio_color color = {1, 0, 0, 1};
    tween(BRIO_MOVES({.real32 = &narrow, .to = N(0.3)}, {.real64 = &wide, .to = N(1e-20)},
                     {.vec2 = &point, .to = BRIO_VEC2(0.3, 1e9)}, {.color = &color, .to = S("blue")}),
          .duration = 2, .ease = BRIO_EASE(IN, QUAD));
    advance(1);
    assert_near(narrow, 1 - 0.7 / 4, 1e-7);
    assert_near(wide, 0.075, 1e-15);
    assert_near(point.x, 0.15, 1e-15);
    assert_near(color.r, 0.75, 1e-6);
    assert_near(color.b, 0.25, 1e-6);
    advance(2);
    assert_exact(narrow, 0.3F);
    assert_exact(wide, 1e-20);
    assert_true(point.x == 0.3 && point.y == 1e9);
    assert_true(color.r == 0 && color.g == 0 && color.b == 1 && color.a == 1);
}

TEST(every_easing_begins_and_ends_on_exactly_its_values) {
    for (size_t i = 0; brio_ease_name(i); i++) {
        brio_ease ease;
        assert_ok(brio_ease_parse(brio_ease_name(i), &ease, &last_error));
        double x = 5;
        tween(FROM_TO(x, 0.1, 0.7), .duration = 1, .delay = 1, .ease = ease);
        update(1);
        assert_exact(x, 0.1);
        update(0.25);
        assert_near(x, 0.1 + 0.6 * brio_ease_at(&ease, 0.25), 1e-12);
        update(0.75);
        assert_exact(x, 0.7);
    }
}

TEST(an_overshooting_ease_clamps_a_colour_and_not_a_number) {
    brio_color color = {0, 1, 0, 1};
    double x = 0;
    tween(BRIO_MOVES({.color = &color, .to = S("red")}, {.real64 = &x, .to = N(1)}), .duration = 1,
          .ease = BRIO_EASE(OUT, BACK));
    advance(0.6);
    assert_near(x, 1 + 2.70158 * pow(-0.4, 3) + 1.70158 * pow(-0.4, 2), 1e-6);
    assert_true(color.r == 1 && color.g == 0 && color.b == 0 && color.a == 1);
}

TEST(a_fade_to_transparent_keeps_its_hue) {
    brio_color color = {1, 0.5F, 0, 1};
    tween(BRIO_MOVES({.color = &color, .to = S("transparent")}), .duration = 1);
    advance(0.5);
    assert_near(color.r, 1, 1e-6);
    assert_near(color.g, 0.5, 1e-6);
    assert_near(color.a, 0.5, 1e-6);
}

TEST(an_angle_goes_the_short_way_and_ends_on_exactly_its_target) {
    const struct {
        double from, to, turn;
    } cases[] = {{350, 10, 20}, {10, 350, -20}, {-170, 170, -20}, {0, 810, 90}, {725, 5, 0}, {20, 60, 40}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        double angle = cases[i].from;
        tween(BRIO_MOVES({.real64 = &angle, .to = N(cases[i].to), .shortest = true}), .duration = 1);
        update(0.25);
        assert_near(remainder(angle - cases[i].from - cases[i].turn / 4, 360), 0, 1e-9);
        update(0.75);
        assert_exact(angle, cases[i].to);
    }
}

enum { JOINTS = 7 };

typedef struct skeleton {
    int tag; /* the converter leaves it alone */
    double joints[JOINTS];
} skeleton;

static void read_skeleton(void *user, const void *object, float *numbers) {
    for (int i = 0; i < *(int *)user; i++) numbers[i] = (float)((const skeleton *)object)->joints[i];
}

static void write_skeleton(void *user, void *object, const float *numbers) {
    for (int i = 0; i < *(int *)user; i++) ((skeleton *)object)->joints[i] = numbers[i];
}

static const brio_converter skeletons = {JOINTS, read_skeleton, write_skeleton, .user = &(int){JOINTS}};

TEST(a_converter_moves_all_the_floats_of_a_struct_to_a_copy_of_its_target) {
    skeleton pose = {42, {0, 1, 2, 3, 4, 5, 6}}, target = {0, {0, 5, 10, 15, 20, 25, 30}};
    tween(BRIO_MOVES({.object = &pose, .converter = &skeletons, .to_object = &target}), .duration = 1);
    target = (skeleton){0};
    advance(0.25);
    for (int i = 0; i < JOINTS; i++) assert_exact(pose.joints[i], 2 * i);
    advance(1);
    for (int i = 0; i < JOINTS; i++) assert_exact(pose.joints[i], 5 * i);
    assert_int_equal(pose.tag, 42);
}

TEST(a_struct_starts_from_another_and_is_taken_over_whole) {
    skeleton pose = {0}, start = {0, {8, 8, 8, 8, 8, 8, 8}}, zero = {0};
    tween(BRIO_MOVES({.object = &pose, .converter = &skeletons, .from_object = &start, .to_object = &zero}),
          .duration = 1);
    advance(0.5);
    tween(BRIO_MOVES({.object = &pose, .converter = &skeletons, .to_object = &start}), .duration = 1);
    advance(1);
    for (int i = 0; i < JOINTS; i++) assert_exact(pose.joints[i], 6);
}

TEST(an_explicit_start_shows_from_the_first_step_on) {
    double x = 7;
    tween(FROM_TO(x, 100, 200), .duration = 1, .delay = 1);
    assert_exact(x, 7);
    assert_at(0.999, x, 100);
    assert_at(1, x, 100);
    assert_at(1.5, x, 150);
}

TEST(a_tween_starts_from_the_value_that_it_finds_when_it_begins) {
    double x = 0;
    tween(TO(x, 100), .duration = 1, .delay = 1);
    advance(0.5);
    x = 60;
    assert_at(0.75, x, 60);
    assert_at(1.5, x, 80);
}

TEST(a_finished_tween_leaves_its_variable_to_the_host) {
    double x = 0;
    brio_animation slide = tween(TO(x, 100), .duration = 1);
    assert_at(1, x, 100);
    assert_true(is_gone(slide));
    x = 20;
    assert_at(2, x, 20);
    tween(TO(x, 40), .duration = 1);
    assert_at(2.5, x, 30);
}

TEST(keys_play_on_the_time_of_their_tween) {
    double x = 0;
    brio_signal *keys = keyed(KEYS({0, N(50)}, {2, N(100)}, {10, N(200)}));
    brio_animation track = tween(BRIO_MOVES({.real64 = &x, .to = BRIO_SIGNAL(keys)}), .speed = 2, LOGGED("a"));
    assert_exact(state_of(track).duration, 10);
    update(1);
    assert_exact(x, 100);
    update(4);
    assert_exact(x, 200);
    assert_log("a begin 0, a complete 5");
}

TEST(keyed_tracks_last_until_the_last_of_them_ends) {
    double x = 0;
    brio_color color = {0};
    brio_signal *brief = keyed(KEYS({0, N(0)}, {1, N(10)})), *slow = keyed(KEYS({0, S("black")}, {4, S("white")}));
    tween(BRIO_MOVES({.real64 = &x, .to = BRIO_SIGNAL(brief)}, {.color = &color, .to = BRIO_SIGNAL(slow)}),
          .yoyo = true, LOGGED("a"));
    assert_at(3, x, 10);
    assert_near(color.g, 0.75, 1e-6);
    assert_at(7.5, x, 5);
    assert_near(color.g, 0.125, 1e-6);
    advance(9);
    assert_log("a begin 0, a loop 4, a complete 8");
}

TEST(a_path_is_travelled_at_even_speed_and_gives_its_heading) {
    const brio_vec2 corners[] = {{0, 0}, {30, 0}, {30, 10}};
    brio_path *path;
    assert_ok(
        brio_path_create(&BRIO_PATH_DESC(.points = corners, .count = 3, .curve = BRIO_PATH_LINES), &path, &last_error));
    brio_vec2 point = {-5, -5};
    double x = 0, heading = 45;
    float y = 0;
    tween(BRIO_MOVES({.vec2 = &point, .path = path}, {.real64 = &x, .path = path, .part = BRIO_PATH_X},
                     {.real32 = &y, .path = path, .part = BRIO_PATH_Y},
                     {.real64 = &heading, .path = path, .part = BRIO_PATH_HEADING}),
          .duration = 4);
    brio_path_release(path); /* the tween keeps it */
    advance(1.5);
    assert_near(point.x, 15, 1e-6);
    assert_near(point.y, 0, 1e-6);
    assert_near(heading, 0, 1e-6);
    advance(3.5);
    assert_near(x, 30, 1e-6);
    assert_near(y, 5, 1e-6);
    assert_near(heading, 90, 1e-6);
    advance(4);
    assert_true(point.x == 30 && point.y == 10);
}

/* The solution of x'' = -w^2 (x - target) - 2 z w x', for 1 Hz and z = 0.5. */
static double swing(double position, double velocity, double target, double time) {
    double decay = BRIO_PI, turn = 2 * BRIO_PI * sqrt(0.75), offset = position - target;
    return target +
           exp(-decay * time) * (offset * cos(turn * time) + (velocity + decay * offset) / turn * sin(turn * time));
}

#define LOOSE (&BRIO_SPRING_DESC(.frequency = 1, .damping = 0.5))

TEST(a_second_spring_keeps_position_and_velocity_and_lands_exactly) {
    double x = 0;
    tween(TO(x, 100), .spring = LOOSE, LOGGED("a"));
    advance(0.25);
    double position = swing(0, 0, 100, 0.25);
    double velocity = (swing(0, 0, 100, 0.25 + 1e-6) - swing(0, 0, 100, 0.25 - 1e-6)) / 2e-6;
    assert_near(x, position, 1e-6);
    brio_animation second = tween(TO(x, -0.3), .spring = LOOSE);
    for (int i = 0; i < 50; i++) {
        advance(0.25 + i * 0.01);
        assert_near(x, swing(position, velocity, -0.3, i * 0.01), 0.01);
    }
    advance(10);
    assert_exact(x, -0.3);
    assert_true(is_gone(second));
    assert_log("a begin 0");
}

TEST(a_spring_keeps_the_speed_of_a_plain_tween_on_each_axis) {
    brio_vec2 point = {0, 0};
    tween(BRIO_MOVES({.vec2 = &point, .to = BRIO_VEC2(100, -40)}), .duration = 1);
    advance(0.5);
    tween(BRIO_MOVES({.vec2 = &point, .to = BRIO_VEC2(50, 0)}), .spring = LOOSE);
    advance(0.7);
    assert_near(point.x, swing(50, 100, 50, 0.2), 0.01);
    assert_near(point.y, swing(-20, -40, 0, 0.2), 0.01);
    advance(10);
    assert_true(point.x == 50 && point.y == 0);
}

TEST(a_spring_retargeted_in_every_frame_follows_the_same_flight) {
    double x = 0;
    for (int frame = 1; frame <= 30; frame++) {
        tween(TO(x, 100), .spring = LOOSE);
        advance(frame / 60.0);
        assert_near(x, swing(0, 0, 100, frame / 60.0), 0.05);
    }
    assert_at(10, x, 100);
}

TEST(the_later_start_wins_and_the_loser_never_completes) {
    double x = 0;
    tween(TO(x, 0), .duration = 1, .delay = 1, LOGGED("late"));
    tween(TO(x, 400), .duration = 4, LOGGED("early"));
    assert_at(1.5, x, 50);
    assert_at(5, x, 0);
    assert_log("early begin 0, late begin 1, late complete 2");
}

TEST(of_two_that_start_together_the_one_made_later_wins) {
    double x = 0;
    tween(TO(x, 100), .duration = 1);
    tween(TO(x, -100), .duration = 1);
    assert_at(0.5, x, -50);
}

TEST(a_negative_delay_does_not_make_a_start_earlier) {
    double x = 0;
    tween(TO(x, 100), .duration = 1);
    tween(TO(x, -100), .duration = 1, .delay = -0.25);
    assert_at(0.25, x, -50);
}

TEST(a_tween_that_loses_one_variable_goes_on_with_the_others) {
    double x = 0, y = 0;
    tween(BRIO_MOVES({.real64 = &x, .to = N(40)}, {.real64 = &y, .to = N(40)}), .duration = 4, LOGGED("a"));
    advance(1);
    tween(TO(x, 0), .duration = 1);
    assert_at(3, y, 30);
    assert_exact(x, 0);
    assert_at(4, x, 0);
    assert_log("a begin 0, a complete 4");
}

TEST(a_forgotten_variable_is_never_touched_again) {
    double *x = calloc(1, sizeof *x), y = 0;
    brio_animation both = tween(BRIO_MOVES({.real64 = x, .to = N(10)}, {.real64 = &y, .to = N(10)}), .duration = 2);
    brio_animation waiting = tween(TO(*x, 50), .duration = 1, .delay = 1.5, .keep = true, LOGGED("a"));
    advance(1);
    brio_animator_forget(animator, x);
    free(x); /* the sanitizer reports any later use */
    assert_true(is_gone(waiting));
    assert_false(is_gone(both));
    assert_at(3, y, 10);
    assert_log("");
    brio_animator_forget(animator, &both); /* never animated */
}

TEST(a_tween_with_no_moves_is_a_timer) {
    tween(.duration = 0.5, .loops = 3, LOGGED("a"));
    advance(2);
    assert_log("a begin 0, a loop 0.5, a loop 1, a complete 1.5");
}

static double chance(uint64_t *seed) {
    return brio_hash_unit(brio_hash(3, ++*seed));
}

/* Starts the same motion on both numbers: on the first alone, and on the second with a companion. */
static void start_twins(uint64_t *seed, double numbers[3], brio_animation twins[2]) {
    brio_ease ease;
    size_t count = 0;
    while (brio_ease_name(count)) count++;
    assert_ok(brio_ease_parse(brio_ease_name((size_t)(chance(seed) * (double)count)), &ease, &last_error));
    double to = 100 * chance(seed), duration = 0.1 + chance(seed), speed = chance(seed) < 0.3 ? -1.5 : 0.7;
    int64_t loops = 1 + (int64_t)(4 * chance(seed));
    bool yoyo = chance(seed) < 0.5;
    const brio_move moves[] = {{.real64 = &numbers[0], .to = N(to)},
                               {.real64 = &numbers[1], .to = N(to)},
                               {.real64 = &numbers[2], .to = N(to)}};
    for (size_t i = 0; i < 2; i++) {
        twins[i] = tween(.moves = &moves[i], .move_count = i + 1, .duration = duration, .ease = ease, .speed = speed,
                         .loops = loops, .yoyo = yoyo, .keep = true);
    }
}

/* A tween of one number takes a short cut through the middle of each pass. */
TEST(a_number_moves_alone_exactly_as_it_does_in_company) {
    enum { PAIRS = 20 };
    double numbers[PAIRS][3] = {{0}};
    brio_animation twins[PAIRS][2];
    uint64_t seed = 0;
    for (int i = 0; i < PAIRS; i++) start_twins(&seed, numbers[i], twins[i]);
    for (int step = 0; step < 20000; step++) {
        int chosen = (int)(chance(&seed) * PAIRS), action = (int)(chance(&seed) * 16);
        double amount = chance(&seed);
        if (action < 2) start_twins(&seed, numbers[chosen], twins[chosen]);
        for (int i = 0; i < 2; i++) {
            if (action > 6 && action < 10) numbers[chosen][i] = -1; /* the host's own, until the tween moves on */
            if (action == 2 || action == 8) steer(pause, twins[chosen][i]);
            if (action == 3) steer(resume, twins[chosen][i]);
            if (action == 4) steer(reverse, twins[chosen][i]);
            if (action == 5) seek(twins[chosen][i], amount);
            if (action == 6) set_speed(twins[chosen][i], 2 * amount);
        }
        update(action == 7 ? 0 : amount / 30);
        for (int i = 0; i < PAIRS; i++) assert_exact(numbers[i][0], numbers[i][1]);
    }
    for (int i = 0; i < PAIRS * 3; i++) brio_animator_forget(animator, &numbers[i / 3][i % 3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        animator_test(a_vector_is_half_way_after_half_its_time),
        animator_test(one_tween_moves_variables_of_every_type_and_ends_exactly),
        animator_test(every_easing_begins_and_ends_on_exactly_its_values),
        animator_test(an_overshooting_ease_clamps_a_colour_and_not_a_number),
        animator_test(a_fade_to_transparent_keeps_its_hue),
        animator_test(an_angle_goes_the_short_way_and_ends_on_exactly_its_target),
        animator_test(a_converter_moves_all_the_floats_of_a_struct_to_a_copy_of_its_target),
        animator_test(a_struct_starts_from_another_and_is_taken_over_whole),
        animator_test(an_explicit_start_shows_from_the_first_step_on),
        animator_test(a_tween_starts_from_the_value_that_it_finds_when_it_begins),
        animator_test(a_finished_tween_leaves_its_variable_to_the_host),
        animator_test(keys_play_on_the_time_of_their_tween),
        animator_test(keyed_tracks_last_until_the_last_of_them_ends),
        animator_test(a_path_is_travelled_at_even_speed_and_gives_its_heading),
        animator_test(a_second_spring_keeps_position_and_velocity_and_lands_exactly),
        animator_test(a_spring_keeps_the_speed_of_a_plain_tween_on_each_axis),
        animator_test(a_spring_retargeted_in_every_frame_follows_the_same_flight),
        animator_test(the_later_start_wins_and_the_loser_never_completes),
        animator_test(of_two_that_start_together_the_one_made_later_wins),
        animator_test(a_negative_delay_does_not_make_a_start_earlier),
        animator_test(a_tween_that_loses_one_variable_goes_on_with_the_others),
        animator_test(a_forgotten_variable_is_never_touched_again),
        animator_test(a_tween_with_no_moves_is_a_timer),
        animator_test(a_number_moves_alone_exactly_as_it_does_in_company),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

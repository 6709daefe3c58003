/* Animations on an allocator that counts and refuses. */
#include "core/animations.h"

typedef struct puppet {
    double x, y, height;
    brio_color color;
    long calls;
} puppet;

CALLBACK(count_call) {
    ((puppet *)user)->calls++;
}

#define COUNTED(doll) .on_begin = count_call, .on_update = count_call, .on_loop = count_call, .user = (doll)

/* Each call is tried again if it fails for want of memory, which must have changed nothing. */
#define insist(call) assert_ok(refused(call) ? (call) : BRIO_OK)

static bool refused(brio_result result) {
    if (result != BRIO_OK) assert_fails(result, BRIO_ERROR_MEMORY, "out of memory");
    return result != BRIO_OK;
}

static brio_animation build_show(puppet *doll) {
    const brio_animation_desc tweens[] = {
        BRIO_ANIMATION_DESC(TO(doll->x, 100), .duration = 1, COUNTED(doll)),
        BRIO_ANIMATION_DESC(BRIO_MOVES({.real64 = &doll->x, .to = N(40)}, {.color = &doll->color, .to = S("red")}),
                            .duration = 1),
        BRIO_ANIMATION_DESC(BRIO_MOVES({.real64 = &doll->y, .to = BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(8)})))})),
    };
    brio_animation outer, inner, child;
    insist(brio_timeline(animator, &BRIO_ANIMATION_DESC(.loops = BRIO_FOREVER, COUNTED(doll)), &outer, &last_error));
    insist(brio_timeline(animator, &BRIO_ANIMATION_DESC(.yoyo = true), &inner, &last_error));
    for (size_t i = 0; i < COUNT(tweens); i++) {
        insist(brio_tween(animator, &tweens[i], &child, &last_error));
        insist(try_add(inner, child, BRIO_AT_END, 0));
    }
    insist(try_label(inner, "middle", BRIO_AT_START, 1.5));
    insist(brio_timeline_cue(animator, inner, count_call, doll, "middle", 0, &last_error));
    insist(try_add(outer, inner, BRIO_AT_END, 0));
    for (int i = 0; i < 40; i++) {
        insist(try_tween(TO(doll->height, i), .delay = i * 0.1, .spring = &BRIO_SPRING_DESC(.frequency = 3)));
    }
    return outer;
}

TEST(running_allocates_nothing) {
    puppet doll = {0};
    build_show(&doll);
    long made = animator_memory.calls;
    for (int frame = 0; frame < 60 * 60; frame++) update(1.0 / 60);
    update(1000);
    assert_true(doll.calls > 60 * 60);
    assert_int_equal(animator_memory.calls, made);
}

TEST(steering_again_and_again_allocates_nothing) {
    puppet doll = {0};
    brio_animation show = build_show(&doll);
    long warm = 0;
    for (int round = 0; round < 200; round++) {
        if (round == 5) warm = animator_memory.calls;
        seek(show, 10);
        steer(pause, show);
        update(0.25);
        steer(resume, show);
        steer(reverse, show);
        update(0.25);
        set_speed(show, 2);
        update(0.25);
    }
    assert_int_equal(animator_memory.calls, warm);
}

CALLBACK(wander) {
    puppet *doll = user;
    doll->calls++;
    tween(BRIO_MOVES({.real64 = &doll->x, .to = N(doll->x + 1)}, {.real64 = &doll->y, .to = N(-doll->x)}),
          .duration = 0.125, .on_complete = wander, .user = doll);
}

TEST(a_chain_of_tweens_allocates_nothing_once_it_is_warm) {
    puppet doll = {0};
    tween(.on_complete = wander, .user = &doll);
    advance(2);
    long warm = animator_memory.calls;
    for (int frame = 0; frame < 6400; frame++) update(1.0 / 64);
    assert_at(1000, doll.x, 8000);
    assert_int_equal(animator_memory.calls, warm);
}

TEST(any_allocation_may_fail_without_a_leak_or_a_wrong_value) {
    brio_animator *own = animator;
    for (long nth = 1;; nth++) {
        counter counts = {.fail_at = nth};
        brio_allocator allocator = counting_allocator(&counts);
        puppet doll = {0};
        insist(brio_animator_create(&allocator, &animator, &last_error));
        build_show(&doll);
        assert_at(1.5, doll.x, 70);
        assert_at(63.25, doll.y, 6);
        assert_exact(doll.height, 39);
        brio_animator_destroy(animator);
        assert_int_equal(counts.live, 0);
        if (counts.calls < nth) break;
    }
    animator = own;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        animator_test(running_allocates_nothing),
        animator_test(steering_again_and_again_allocates_nothing),
        animator_test(a_chain_of_tweens_allocates_nothing_once_it_is_warm),
        animator_test(any_allocation_may_fail_without_a_leak_or_a_wrong_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A fresh animator for each test, short ways to fill it and steer it, and a log of its callbacks. */
#ifndef TESTS_ANIMATIONS_H
#define TESTS_ANIMATIONS_H

#include "core/stage.h"

extern brio_animator *animator;
extern counter animator_memory;

/* In place of cmocka_unit_test. The first gives an animator of its own, and fails if it leaks. The second gives that
 * of the stage's world. */
#define animator_test(name) cmocka_unit_test_setup_teardown(name, animator_enter, animator_leave)
#define world_animator_test(name) cmocka_unit_test_setup_teardown(name, world_animator_enter, stage_leave)
int animator_enter(void **state);
int animator_leave(void **state);
int world_animator_enter(void **state);

/* For a descriptor: tween(TO(x, 100), .duration = 1, LOGGED("a")). The variable is a double. */
#define TO(variable, value) BRIO_MOVES({.real64 = &(variable), .to = N(value)})
#define FROM_TO(variable, start, end) BRIO_MOVES({.real64 = &(variable), .from = N(start), .to = N(end)})
#define LOGGED(name) .on_begin = log_begin, .on_loop = log_loop, .on_complete = log_complete, .user = (name)

#define tween(...) start_tween(BRIO_ANIMATION_DESC(__VA_ARGS__))
#define timeline(...) start_timeline(BRIO_ANIMATION_DESC(__VA_ARGS__))
#define plain_timeline() timeline(.loops = 1)
#define try_tween(...) brio_tween(animator, &BRIO_ANIMATION_DESC(__VA_ARGS__), NULL, &last_error)
#define try_timeline(...) brio_timeline(animator, &BRIO_ANIMATION_DESC(__VA_ARGS__), NULL, &last_error)
brio_animation start_tween(brio_animation_desc desc);
brio_animation start_timeline(brio_animation_desc desc);

#define try_add(line, child, anchor, offset) brio_timeline_add(animator, line, child, anchor, offset, &last_error)
#define add(line, child, anchor, offset) assert_ok(try_add(line, child, anchor, offset))
#define append(line, child) add(line, child, BRIO_AT_END, 0)
#define try_label(line, name, anchor, offset) brio_timeline_label(animator, line, name, anchor, offset, &last_error)
#define label(line, name, anchor, offset) assert_ok(try_label(line, name, anchor, offset))
#define cue(line, callback, user, time)                                                                                \
    assert_ok(brio_timeline_cue(animator, line, callback, user, BRIO_AT_START, time, &last_error))

#define advance(time) assert_ok(brio_animator_advance(animator, time, &last_error))
#define update(seconds) assert_ok(brio_animator_step(animator, seconds, &last_error))
/* Advances to a time, and checks a variable there. */
#define assert_at(time, variable, expected) (advance(time), assert_near(variable, expected, 1e-9))
#define assert_exact(value, expected) assert_near(value, expected, 0)

/* steer(pause, slide), and so for resume, reverse and cancel. */
#define steer(verb, animation) assert_ok(brio_animation_##verb(animator, animation, &last_error))
#define seek(animation, time) assert_ok(brio_animation_seek(animator, animation, time, &last_error))
#define set_speed(animation, speed) assert_ok(brio_animation_set_speed(animator, animation, speed, &last_error))

brio_animation_state state_of(brio_animation animation);
bool is_gone(brio_animation animation);

/* Each adds an entry such as "a begin 0.5" to the log; `user` is the name. */
brio_animation_function log_begin, log_update, log_loop, log_complete, log_cue;
/* Checks the entries since the last check, joined by ", ". */
#define assert_log(expected) check_log(expected, __FILE__, __LINE__)
void check_log(const char *expected, const char *file, int line);

/* Defines a callback that sees `user` and `event`, and succeeds. */
#define CALLBACK(name)                                                                                                 \
    static void name##_body(void *user, const brio_animation_event *event);                                            \
    static brio_result name(void *user, const brio_animation_event *event,                                             \
                            brio_error *error __attribute__((unused))) {                                               \
        name##_body(user, event);                                                                                      \
        return BRIO_OK;                                                                                                \
    }                                                                                                                  \
    static void name##_body(void *user __attribute__((unused)),                                                        \
                            const brio_animation_event *event __attribute__((unused)))

#endif

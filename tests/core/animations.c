#include "core/animations.h"

brio_animator *animator;
counter animator_memory;

static char entries[4096];

int animator_enter(void **state) {
    entries[0] = 0;
    animator_memory = (counter){0};
    brio_allocator allocator = counting_allocator(&animator_memory);
    return stage_enter(state) || brio_animator_create(&allocator, &animator, &last_error) != BRIO_OK;
}

int animator_leave(void **state) {
    brio_animator_destroy(animator);
    return stage_leave(state) || animator_memory.live != 0;
}

int world_animator_enter(void **state) {
    entries[0] = 0;
    if (stage_enter(state)) return 1;
    animator = brio_world_animator(world);
    return 0;
}

brio_animation start_tween(brio_animation_desc desc) {
    brio_animation animation;
    assert_ok(brio_tween(animator, &desc, &animation, &last_error));
    return animation;
}

brio_animation start_timeline(brio_animation_desc desc) {
    brio_animation animation;
    assert_ok(brio_timeline(animator, &desc, &animation, &last_error));
    return animation;
}

brio_animation_state state_of(brio_animation animation) {
    brio_animation_state state;
    assert_ok(brio_animation_get(animator, animation, &state, &last_error));
    return state;
}

bool is_gone(brio_animation animation) {
    brio_animation_state state;
    return brio_animation_get(animator, animation, &state, NULL) == BRIO_ERROR_STALE;
}

static brio_result log_entry(const char *name, const char *kind, const brio_animation_event *event, brio_error *error) {
    assert_exact(brio_animator_now(event->animator), event->time);
    size_t used = strlen(entries), room = sizeof entries - used;
    int size = snprintf(entries + used, room, "%s%s %s %g", used ? ", " : "", name, kind, event->time);
    return (size_t)size < room ? BRIO_OK : brio_fail(error, BRIO_ERROR_SCRIPT, "the log is full: %.200s", entries);
}

brio_result log_begin(void *user, const brio_animation_event *event, brio_error *error) {
    return log_entry(user, "begin", event, error);
}

brio_result log_update(void *user, const brio_animation_event *event, brio_error *error) {
    return log_entry(user, "update", event, error);
}

brio_result log_loop(void *user, const brio_animation_event *event, brio_error *error) {
    return log_entry(user, "loop", event, error);
}

brio_result log_complete(void *user, const brio_animation_event *event, brio_error *error) {
    return log_entry(user, "complete", event, error);
}

brio_result log_cue(void *user, const brio_animation_event *event, brio_error *error) {
    return log_entry(user, "cue", event, error);
}

void check_log(const char *expected, const char *file, int line) {
    if (strcmp(entries, expected) != 0) {
        print_error("the log is: %s\n   and not: %s\n", entries, expected);
        _fail(file, line);
    }
    entries[0] = 0;
}

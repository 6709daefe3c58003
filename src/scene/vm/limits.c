/* The limits on a scene's time, memory and depth. Lua runs without a hook until a limit is passed. */
#include "scene/vm/limits.h"

#include "scene/vm/steps.h"

#include <stdalign.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEGABYTE ((size_t)1 << 20)
#define MAX_STACK_BLOCK (32 * MEGABYTE) /* more than a Lua stack can take */
#define MEMORY_SLACK (64 * MEGABYTE)    /* lent until the next instruction, where garbage can be collected */
#define MAX_C_STACK (2 * MEGABYTE)      /* of the usual 8; the innermost thread may need as much again */

/* The system's Lua counts no steps, so a hook does, at some cost in speed. */
#ifdef BRIO_OWN_LUA
#define USUAL_HOOK 0
#else
#define USUAL_HOOK LUA_MASKCOUNT
#endif
#define HOOK_INSTRUCTIONS 1000
#define INSTRUCTIONS_PER_STEP 4

_Static_assert(offsetof(scene, steps_left) == 0, "steps.h finds the count there");

static double time_limit(const scene *loaded) {
    return loaded->options.script_time > 0 ? loaded->options.script_time : BRIO_SCRIPT_TIME;
}

static size_t memory_limit(const scene *loaded) {
    uint64_t bytes = (uint64_t)(loaded->options.script_memory ? loaded->options.script_memory : BRIO_SCRIPT_MEMORY);
    bytes *= MEGABYTE;
    return bytes < SIZE_MAX / 4 ? (size_t)bytes : SIZE_MAX / 4;
}

static bool is_over_memory(scene *loaded) {
    return root_of(loaded)->run.limits.memory > memory_limit(loaded);
}

bool is_stopped(const scene *loaded) {
    return loaded->run.limits.stop.message[0] != '\0';
}

/* It allocates nothing. A long path loses its start, so that the flag's name is not cut off. */
static void stop(lua_State *lua, const char *rule) {
    enum { LONGEST_PATH = 100 };
    scene *loaded = scene_of(lua);
    int line = 0;
    const char *file = find_place(lua, &line);
    if (!file) file = loaded->options.path;
    size_t length = strlen(file);
    brio_fail(&loaded->run.limits.stop, BRIO_ERROR_SCRIPT, "%s%s:%d: %s", length > LONGEST_PATH ? "..." : "",
              length > LONGEST_PATH ? file + length - LONGEST_PATH : file, line, rule);
}

static void stop_for_memory(lua_State *lua) {
    const scene *loaded = scene_of(lua);
    char rule[128];
    (void)snprintf(rule, sizeof rule, "the scene needs more than %zu MB; %s raises the limit",
                   memory_limit(loaded) / MEGABYTE,
                   loaded->options.host.has_flags ? "--script-memory MB" : "script_memory");
    stop(lua, rule);
}

static void stop_for_time(lua_State *lua) {
    const scene *loaded = scene_of(lua);
    char rule[160];
    (void)snprintf(rule, sizeof rule,
                   "the scene ran for %g s in one load, tick or frame; is this an endless loop? %s raises the limit",
                   time_limit(loaded), loaded->options.host.has_flags ? "--script-time S" : "script_time");
    stop(lua, loaded->run.limits.verdict == OUT_OF_TIME ? rule : "the host has stopped the scene");
}

brio_result report_stop(const scene *loaded, brio_error *error) {
    return is_stopped(loaded) ? brio_fail(error, BRIO_ERROR_SCRIPT, "%s", loaded->run.limits.stop.message) : BRIO_OK;
}

void raise_stop(lua_State *lua) {
    raise_if_failed(lua, BRIO_ERROR_SCRIPT, &scene_of(lua)->run.limits.stop);
    raise_error(lua, "stopped"); /* not reached */
}

/* Returns whether the run must stop. */
static bool look_at_time(scene *loaded) {
    scene_limits *limits = &loaded->run.limits;
    const brio_host *host = &loaded->options.host;
    script_timer *timer = &root_of(loaded)->run.limits.timer;
    loaded->steps_left = read_timer(timer, host, loaded->steps_left);
    if (timer->seconds > time_limit(loaded)) limits->verdict = OUT_OF_TIME;
    if (timer->doubtful > time_limit(loaded)) timer->exact = true; /* it may be many slow calls */
    if (host->should_stop && host->should_stop(host->user)) limits->verdict = STOPPED_BY_HOST;
    return limits->verdict != IN_TIME;
}

static void enforce_limits(lua_State *lua, lua_Debug *event) {
    (void)event;
    scene *loaded = scene_of(lua);
    const scene_limits *limits = &loaded->run.limits;
    if (USUAL_HOOK && (loaded->steps_left -= HOOK_INSTRUCTIONS / INSTRUCTIONS_PER_STEP) < 0) (void)look_at_time(loaded);
    if (!is_stopped(loaded) && limits->verdict != IN_TIME) stop_for_time(lua);
    if (!is_stopped(loaded) && is_over_memory(loaded)) lua_gc(lua, LUA_GCCOLLECT);
    if (!is_stopped(loaded) && is_over_memory(loaded)) stop_for_memory(lua);
    /* From here on at each instruction, so that no pcall can hold it. */
    lua_sethook(lua, enforce_limits, is_stopped(loaded) ? LUA_MASKCOUNT : USUAL_HOOK,
                is_stopped(loaded) ? 1 : HOOK_INSTRUCTIONS);
    if (is_stopped(loaded)) raise_stop(lua);
}

static void set_hook(lua_State *lua) {
    lua_sethook(lua, enforce_limits, LUA_MASKCOUNT, 1);
}

void poll_limits(lua_State *lua) {
    if (look_at_time(scene_of(lua))) set_hook(lua);
}

void poll_limits_or_raise(lua_State *lua) {
    scene *loaded = scene_of(lua);
    if (!look_at_time(loaded)) return;
    if (!is_stopped(loaded)) stop_for_time(lua);
    set_hook(lua);
    raise_stop(lua);
}

void begin_limits(scene *loaded) {
    renew_limits(loaded);
    lua_sethook(loaded->lua, enforce_limits, USUAL_HOOK, HOOK_INSTRUCTIONS); /* new threads inherit it */
}

void renew_limits(scene *loaded) {
    if (!loaded->outer) loaded->steps_left = restart_timer(&loaded->run.limits.timer);
    loaded->run.limits.verdict = IN_TIME;
}

void exclude_time(scene *loaded) {
    root_of(loaded)->run.limits.timer.interrupted = true;
}

lua_State *running_thread(const scene *loaded) {
    return loaded->run.limits.running ? loaded->run.limits.running : loaded->lua;
}

static uintptr_t stack_position(void) {
    return (uintptr_t)__builtin_frame_address(0); /* a sanitizer may keep variables elsewhere */
}

static void switch_to(scene *loaded, lua_State *thread) {
    scene_limits *limits = &loaded->run.limits;
    limits->running = thread;
    if (is_stopped(loaded) || limits->verdict != IN_TIME || is_over_memory(loaded)) set_hook(thread);
}

/* By tick and not by `now`, or callbacks that start each other a nanosecond apart would never be caught. */
static void renew_in_new_tick(scene *loaded, double now) {
    scene_limits *limits = &loaded->run.limits;
    double tick = tick_at(now, tick_rate_of(loaded));
    if (tick != limits->tick) renew_limits(loaded);
    limits->tick = tick;
    limits->now = now;
}

/* An instance runs on the time and the stack of the outermost scene, so the count of steps passes to it and back. */
static void enter_instance(scene *inner) {
    scene *root = inner->outermost;
    scene_limits *shared = &root->run.limits, *own = &inner->run.limits;
    scene *before = shared->stepping ? shared->stepping : root;
    bool nested = before->run.limits.running;
    if (!nested && brio_world_now(root->world) != shared->now) renew_in_new_tick(root, brio_world_now(root->world));
    own->stack_start = nested ? before->run.limits.stack_start : stack_position();
    own->stepping_before = shared->stepping;
    inner->steps_left = before->steps_left;
    shared->stepping = inner;
}

static void leave_instance(const scene *inner) {
    scene_limits *shared = &inner->outermost->run.limits;
    shared->stepping = inner->run.limits.stepping_before;
    (shared->stepping ? shared->stepping : inner->outermost)->steps_left = inner->steps_left;
}

/* For a scene that is not running: whether no scene around it is either. */
static bool is_outside_lua(const scene *loaded) {
    return !loaded->outer || !loaded->outer->run.limits.running;
}

lua_State *enter_thread(lua_State *thread) {
    scene *loaded = scene_of(thread);
    scene_limits *limits = &loaded->run.limits;
    lua_State *outer = limits->running;
    if (!outer && loaded->outer) {
        enter_instance(loaded);
    } else if (!outer) {
        double now = brio_world_now(loaded->world);
        if (now != limits->now) renew_in_new_tick(loaded, now);
        limits->stack_start = stack_position();
    }
    scene *root = root_of(loaded);
    if (!outer && root->run.limits.timer.exact && is_outside_lua(loaded))
        resume_timer(&root->run.limits.timer, &loaded->options.host);
    if (!outer && !root->entered) limits->host_locale = enter_c_locale();
    switch_to(loaded, thread);
    return outer;
}

void leave_thread(lua_State *thread, lua_State *outer) {
    scene *loaded = scene_of(thread);
    scene_limits *limits = &loaded->run.limits;
    if (outer) {
        switch_to(loaded, outer);
        return;
    }
    if (root_of(loaded)->run.limits.timer.exact) (void)look_at_time(loaded);
    limits->running = NULL;
    if (loaded->outer) leave_instance(loaded);
    if (is_outside_lua(loaded)) exclude_time(loaded);
    if (!root_of(loaded)->entered) leave_c_locale(limits->host_locale);
}

void check_nesting(lua_State *lua) {
    uintptr_t start = scene_of(lua)->run.limits.stack_start, here = stack_position();
    if ((start > here ? start - here : here - start) > MAX_C_STACK)
        raise_error(lua, "stack overflow: scripts, signals or coroutines call each other too deeply");
}

bool may_allocate(scene *loaded, const void *block, size_t old_size, size_t size) {
    scene_limits *limits = &loaded->run.limits;
    lua_State *running = limits->running;
    size_t limit = memory_limit(loaded), total = root_of(loaded)->run.limits.memory - old_size + size;
    /* After a refusal Lua collects its garbage and asks again, with no instruction in between. */
    if (limits->refused == size) limits->stop.message[0] = '\0';
    limits->refused = 0;
    if (total <= limit) loaded->steps_left -= (int64_t)((size - old_size) / BYTES_PER_STEP);
    if (total <= limit || !running) return true;
    set_hook(running);
    /* The line cannot be looked up while a stack is being moved, so what may be one is left to the hook. */
    if (total <= limit + MEMORY_SLACK || (block && size <= MAX_STACK_BLOCK)) return true;
    if (!is_stopped(loaded)) {
        stop_for_memory(running);
        limits->refused = size;
    }
    return false;
}

typedef struct charge {
    alignas(max_align_t) size_t bytes; /* of the block that follows, as far as they count towards the limit */
} charge;

/* A few bytes of Lua can hold a long text or a million keys, so what the library allocates for it counts too. What a
 * draw allocates does not: that depends on the output, and has limits of its own. Nothing is refused here, since the
 * next instruction can stop the run with a better message. */
static void *resize_charged(void *user, void *block, size_t size) {
    scene *loaded = user;
    size_t *memory = &root_of(loaded)->run.limits.memory;
    charge *head = block ? (charge *)block - 1 : NULL;
    size_t before = head ? head->bytes : 0;
    if (size == 0) {
        *memory -= before;
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    if (!head) return NULL;
    lua_State *running = loaded->run.limits.running;
    if (running) loaded->steps_left -= (int64_t)(STEPS_PER_BLOCK + size / BYTES_PER_STEP);
    bool for_lua = running || (loaded->outer && loaded->outer->run.limits.running);
    head->bytes = for_lua || size < before ? size : before;
    *memory = *memory - before + head->bytes;
    if (running && *memory > memory_limit(loaded)) set_hook(running);
    return head + 1;
}

brio_allocator limited_allocator(scene *loaded) {
    return (brio_allocator){resize_charged, loaded};
}

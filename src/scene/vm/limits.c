/* The limits on a scene's time, memory and depth. Lua runs without a hook until a limit is passed. */
#include "scene/vm/limits.h"

#include "posix/terminal.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEGABYTE ((size_t)1 << 20)
#define MAX_STACK_BLOCK (32 * MEGABYTE) /* more than a Lua stack can take */
#define MEMORY_SLACK (64 * MEGABYTE)    /* lent until the next instruction, where garbage can be collected */
#define MAX_C_STACK (2 * MEGABYTE)      /* of the usual 8; the innermost thread may need as much again */
#define GRACE 1.0                       /* seconds for the hook to be reached */

static lua_State *volatile running; /* for the signal's handler; NULL outside Lua */

static double time_limit(const scene *loaded) {
    return loaded->options.script_time > 0 ? loaded->options.script_time : SCENE_SCRIPT_TIME;
}

static size_t memory_limit(const scene *loaded) {
    uint64_t bytes = (uint64_t)(loaded->options.script_memory ? loaded->options.script_memory : SCENE_SCRIPT_MEMORY);
    bytes *= MEGABYTE;
    return bytes < SIZE_MAX / 4 ? (size_t)bytes : SIZE_MAX / 4;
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
    char rule[128];
    (void)snprintf(rule, sizeof rule, "the scene needs more than %zu MB; --script-memory MB raises the limit",
                   memory_limit(scene_of(lua)) / MEGABYTE);
    stop(lua, rule);
}

brio_result report_stop(const scene *loaded, brio_error *error) {
    return is_stopped(loaded) ? brio_fail(error, BRIO_ERROR_SCRIPT, "%s", loaded->run.limits.stop.message) : BRIO_OK;
}

void raise_stop(lua_State *lua) {
    raise_if_failed(lua, BRIO_ERROR_SCRIPT, &scene_of(lua)->run.limits.stop);
    raise_error(lua, "stopped"); /* not reached */
}

static void judge(lua_State *lua, lua_Debug *event) {
    (void)event;
    scene *loaded = scene_of(lua);
    const scene_limits *limits = &loaded->run.limits;
    if (!is_stopped(loaded) && time_over() >= 0) stop(lua, limits->time_rule);
    if (!is_stopped(loaded) && limits->memory > memory_limit(loaded)) lua_gc(lua, LUA_GCCOLLECT);
    if (!is_stopped(loaded) && limits->memory > memory_limit(loaded)) stop_for_memory(lua);
    if (is_stopped(loaded)) raise_stop(lua);
    lua_sethook(lua, NULL, 0, 0);
}

static void set_hook(lua_State *lua) {
    lua_sethook(lua, judge, LUA_MASKCOUNT, 1);
}

static void write_text(const char *text) {
    (void)terminal_write(STDERR_FILENO, text, strlen(text)); /* there is nowhere else to say it */
}

/* No instruction has run for a long time, so this is inside one call of the C library, such as a pattern's match. That
 * cannot be unwound, but its callers stand still and can be read. It neither allocates nor takes a lock. */
static void report_from_handler(lua_State *lua) {
    const scene *loaded = scene_of(lua);
    write_text("brio: ");
    if (is_stopped(loaded)) {
        write_text(loaded->run.limits.stop.message);
    } else {
        int line = 0;
        const char *file = find_place(lua, &line);
        char digits[16] = {0}, *first = digits + sizeof digits - 1;
        do *--first = (char)('0' + line % 10);
        while ((line /= 10) > 0);
        const char *const parts[] = {file ? file : loaded->options.path, ":", first, ": ",
                                     loaded->run.limits.time_rule};
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) write_text(parts[i]);
    }
    write_text("\n");
}

/* Lua allows a signal's handler to set a hook. */
static void interrupt(int number) {
    (void)number;
    lua_State *lua = running;
    if (!lua) return;
    set_hook(lua);
    if (time_over() < GRACE) return;
    report_from_handler(lua);
    end_process();
}

brio_result begin_limits(scene *loaded, brio_error *error) {
    scene_limits *limits = &loaded->run.limits;
    (void)snprintf(limits->time_rule, sizeof limits->time_rule,
                   "the scene ran for %g s in one load, tick or frame; is this an endless loop? "
                   "--script-time S raises the limit",
                   time_limit(loaded));
    renew_limits(loaded);
    return start_watchdog(interrupt, error);
}

void renew_limits(scene *loaded) {
    renew_time(time_limit(loaded));
}

lua_State *running_thread(const scene *loaded) {
    return running ? running : loaded->lua;
}

static uintptr_t stack_position(void) {
    return (uintptr_t)__builtin_frame_address(0); /* a sanitizer may keep variables elsewhere */
}

static void switch_to(lua_State *thread) {
    running = thread;
    const scene *loaded = scene_of(thread);
    if (is_stopped(loaded) || loaded->run.limits.memory > memory_limit(loaded)) set_hook(thread);
}

lua_State *enter_thread(lua_State *thread) {
    lua_State *outer = running;
    if (!outer) {
        scene *loaded = scene_of(thread);
        scene_limits *limits = &loaded->run.limits;
        /* By tick and not by `now`, or callbacks that start each other a nanosecond apart would never be caught. */
        double tick = tick_at(brio_world_now(loaded->world), tick_rate_of(loaded));
        if (tick != limits->tick) renew_limits(loaded);
        limits->tick = tick;
        limits->stack_start = stack_position();
        count_time(true);
    }
    switch_to(thread);
    if (time_over() >= 0) set_hook(thread); /* a signal may never find one of many short calls running */
    return outer;
}

void leave_thread(lua_State *outer) {
    if (outer) {
        switch_to(outer);
    } else {
        running = NULL;
        count_time(false);
    }
}

void check_nesting(lua_State *lua) {
    uintptr_t start = scene_of(lua)->run.limits.stack_start, here = stack_position();
    if ((start > here ? start - here : here - start) > MAX_C_STACK)
        raise_error(lua, "stack overflow: scripts, signals or coroutines call each other too deeply");
}

bool may_allocate(scene *loaded, const void *block, size_t old_size, size_t size) {
    scene_limits *limits = &loaded->run.limits;
    size_t limit = memory_limit(loaded), total = limits->memory - old_size + size;
    /* After a refusal Lua collects its garbage and asks again, with no instruction in between. */
    if (limits->refused == size) limits->stop.message[0] = '\0';
    limits->refused = 0;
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
    size_t *memory = &loaded->run.limits.memory;
    charge *head = block ? (charge *)block - 1 : NULL;
    size_t before = head ? head->bytes : 0;
    if (size == 0) {
        *memory -= before;
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    if (!head) return NULL;
    bool for_lua = running && scene_of(running) == loaded;
    head->bytes = for_lua || size < before ? size : before;
    *memory = *memory - before + head->bytes;
    if (for_lua && *memory > memory_limit(loaded)) set_hook(running);
    return head + 1;
}

brio_allocator limited_allocator(scene *loaded) {
    return (brio_allocator){resize_charged, loaded};
}

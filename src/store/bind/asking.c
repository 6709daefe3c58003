/* The one way from a scene to its save. What comes back is input: it goes into the replay, and is taken from there
 * whenever the question comes again. */
#include "store/bind/outside.h"

#include "base/error.h"
#include "posix/interrupt.h"
#include "scene/replay/replay.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const answer *find_answer(const scene *loaded, const char *question) {
    return loaded->options.input ? answers_find(&loaded->options.input->told, question) : NULL;
}

static brio_result serve_from_user(host *keeper, const char *game, request *wanted, json_t **out, brio_error *error) {
    save *file;
    wanted->keeper = keeper;
    for (;;) {
        brio_result result = host_save(keeper, game, &file, error);
        if (result == BRIO_OK) result = wanted->serve(wanted, file, out, error);
        if (result == BRIO_OK) return result;
        if (!keeper->problem.message[0]) {
            host_give_up(keeper, error); /* the game goes on, in memory */
        } else if (!host_drop_copy(keeper)) {
            return result;
        }
    }
}

static brio_result serve(scene *loaded, request *wanted, json_t **out, brio_error *error) {
    host *keeper = loaded->options.host;
    saved_state *saved = &loaded->run.saved;
    /* After an edit the past may ask what it did not before. To read is harmless, but it must not write. */
    if (live_host(loaded) || (keeper && !keeper->from_file && !wanted->writes))
        return serve_from_user(keeper, saved->game, wanted, out, error);
    brio_result result = saved->scratch ? BRIO_OK : save_open(NULL, &saved->scratch, error);
    return result == BRIO_OK ? wanted->serve(wanted, saved->scratch, out, error) : result;
}

static brio_result remember(const scene *loaded, const char *question, const json_t *value, brio_error *error) {
    char *text = canonical_json(value);
    if (!text) return BRIO_NO_MEMORY(error);
    interrupt_hold(); /* an interruption writes the replay from another thread */
    brio_result result = answers_add(loaded->options.host->told, brio_world_tick(loaded->world), question, text, error);
    interrupt_allow();
    free(text);
    return result;
}

json_t *ask(lua_State *lua, request wanted, const char *format, ...) {
    scene *loaded = scene_of(lua);
    char question[MAX_QUESTION];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(question, sizeof question, format, values);
    va_end(values);

    const answer *known = wanted.writes && live_host(loaded) ? NULL : find_answer(loaded, question);
    json_t *value = NULL;
    brio_error error;
    /* A write that is known is done again in memory, for the questions that a replay made by hand leaves open. */
    if (!known || wanted.writes) raise_if_failed(lua, serve(loaded, &wanted, &value, &error), &error);
    if (known) {
        json_decref(value);
        return hold_json(lua, json_loads(known->text, JSON_DECODE_ANY, NULL));
    }
    hold_json(lua, value);
    if (loaded->options.host) raise_if_failed(lua, remember(loaded, question, value, &error), &error);
    return value;
}

static brio_result serve_generation(const request *self, save *file, json_t **out, brio_error *error) {
    (void)self;
    int64_t generation;
    brio_result result = save_generation(file, &generation, error);
    *out = result == BRIO_OK ? json_integer(generation) : NULL;
    return result;
}

static int64_t find_generation(lua_State *lua) {
    open_save *open = scene_of(lua)->run.saved.open;
    int64_t tick = brio_world_tick(scene_of(lua)->world);
    if (open->generation_tick == tick) return open->generation;
    json_t *value = NULL;
    brio_error error;
    raise_if_failed(lua, serve(scene_of(lua), &(request){.serve = serve_generation}, &value, &error), &error);
    open->generation = json_integer_value(value);
    open->generation_tick = tick;
    json_decref(value);
    return open->generation;
}

/* Only a difference goes into the replay, so a scene can read on every tick without filling it. */
json_t *ask_again(lua_State *lua, request wanted, const char *question, const json_t *known, int64_t *checked) {
    scene *loaded = scene_of(lua);
    char change[MAX_QUESTION + 32];
    (void)snprintf(change, sizeof change, "change %lld %s", (long long)brio_world_tick(loaded->world), question);
    const answer *recorded = find_answer(loaded, change);
    const host *keeper = live_host(loaded);
    if (!keeper || keeper->problem.message[0])
        return recorded ? hold_json(lua, json_loads(recorded->text, JSON_DECODE_ANY, NULL)) : NULL;

    int64_t generation = find_generation(lua);
    if (checked && *checked == generation && !recorded) return NULL;
    json_t *value = NULL;
    brio_error error;
    raise_if_failed(lua, serve(loaded, &wanted, &value, &error), &error);
    hold_json(lua, value);
    if (checked) *checked = generation;
    if (!recorded && (json_equal(value, known) || keeper->problem.message[0])) return NULL;
    raise_if_failed(lua, remember(loaded, change, value, &error), &error);
    return value;
}

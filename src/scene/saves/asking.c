/* The one way from a scene to its save. What comes back is input: it goes into the replay, and is taken from there
 * whenever the question comes again. */
#include "scene/saves/saves.h"

#include "base/error.h"
#include "scene/replay/replay.h"

#include <brio/system.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const store_interface *any_store(const scene *loaded) {
    return (const store_interface *)loaded->options.host.store;
}

const store_interface *user_store(const scene *loaded) {
    return any_store(loaded) && any_store(loaded)->lasting ? any_store(loaded) : NULL;
}

const store_interface *live_store(const scene *loaded) {
    return playback_of(loaded) == BRIO_PLAYBACK_LIVE ? user_store(loaded) : NULL;
}

void undo_scores_after(const scene *loaded, int64_t tick) {
    if (user_store(loaded)) user_store(loaded)->undo_after(loaded->options.host.store, loaded->options.replay, tick);
}

void close_scratch(scene *loaded) {
    if (loaded->run.saved.scratch) any_store(loaded)->close_scratch(loaded->run.saved.scratch);
}

const brio_answer *find_answer(const scene *loaded, const char *question) {
    return answers_find(&loaded->options.replay->told, question);
}

/* The scene itself remembers the values that it sets, for as long as it runs. */
static brio_result serve_without_store(const request *wanted, json_t **out, brio_error *error) {
    switch (wanted->action) {
    case GET_PROBLEM: *out = json_string("this program keeps no saves, so values last only until it ends"); break;
    case GET_SEED: *out = json_integer(wanted->number); break;
    case GET_VALUE: *out = json_null(); break;
    default: return BRIO_INVALID(error, "this program has no score boards: its host's table needs a brio_store");
    }
    return BRIO_OK;
}

static bool writes(const request *wanted) {
    return wanted->action == ADD_SCORE || wanted->action == EXPORT_RUN;
}

static brio_result serve(scene *loaded, const request *wanted, json_t **out, brio_error *error) {
    const store_interface *store = any_store(loaded);
    saved_state *saved = &loaded->run.saved;
    if (!store) return serve_without_store(wanted, out, error);
    /* After an edit the past may ask what it did not before. To read is harmless, but it must not write. */
    brio_playback playback = playback_of(loaded);
    if (store->lasting && (playback == BRIO_PLAYBACK_LIVE || (playback == BRIO_PLAYBACK_PAST && !writes(wanted))))
        return store->serve(loaded->options.host.store, saved->game, wanted, out, error);
    return store->serve_scratch(&saved->scratch, wanted, out, error);
}

static brio_result remember(const scene *loaded, const char *question, const json_t *value, brio_error *error) {
    char *text = canonical_json(value);
    if (!text) return BRIO_NO_MEMORY(error);
    lock_replay(loaded, true);
    brio_result result =
        answers_add(&loaded->options.replay->told, brio_world_tick(loaded->world), question, text, error);
    lock_replay(loaded, false);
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

    const brio_answer *known = writes(&wanted) && live_store(loaded) ? NULL : find_answer(loaded, question);
    json_t *value = NULL;
    brio_error error;
    /* A write that is known is done again in memory, for the questions that a replay made by hand leaves open. */
    if (!known || (writes(&wanted) && any_store(loaded)))
        raise_if_failed(lua, serve(loaded, &wanted, &value, &error), &error);
    if (known) {
        json_decref(value);
        return hold_json(lua, json_loads(known->text, JSON_DECODE_ANY, NULL));
    }
    hold_json(lua, value);
    if (user_store(loaded)) raise_if_failed(lua, remember(loaded, question, value, &error), &error);
    return value;
}

static int64_t find_generation(lua_State *lua) {
    open_save *open = scene_of(lua)->run.saved.open;
    int64_t tick = brio_world_tick(scene_of(lua)->world);
    if (open->generation_tick == tick) return open->generation;
    json_t *value = NULL;
    brio_error error;
    raise_if_failed(lua, serve(scene_of(lua), &(request){.action = GET_GENERATION}, &value, &error), &error);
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
    const brio_answer *recorded = find_answer(loaded, change);
    const store_interface *store = live_store(loaded);
    if (!store || store->problem.message[0])
        return recorded ? hold_json(lua, json_loads(recorded->text, JSON_DECODE_ANY, NULL)) : NULL;

    int64_t generation = find_generation(lua);
    if (checked && *checked == generation && !recorded) return NULL;
    json_t *value = NULL;
    brio_error error;
    raise_if_failed(lua, serve(loaded, &wanted, &value, &error), &error);
    hold_json(lua, value);
    if (checked) *checked = generation;
    if (!recorded && (json_equal(value, known) || store->problem.message[0])) return NULL;
    raise_if_failed(lua, remember(loaded, change, value, &error), &error);
    return value;
}

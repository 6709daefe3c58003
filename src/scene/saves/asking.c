/* The one way from a scene to its save. What comes back is input: it goes into the replay, and is taken from there
 * whenever the question comes again. */
#include "scene/saves/saves.h"

#include "base/error.h"
#include "scene/replay/replay.h"

#include <brio/system.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const store_interface *any_store(const brio_scene *scene) {
    return (const store_interface *)scene->options.host.store;
}

const store_interface *brio_user_store(const brio_scene *scene) {
    return any_store(scene) && any_store(scene)->lasting ? any_store(scene) : NULL;
}

const store_interface *brio_live_store(const brio_scene *scene) {
    return brio_playback_of(scene) == BRIO_PLAYBACK_LIVE ? brio_user_store(scene) : NULL;
}

void brio_undo_scores_after(const brio_scene *scene, int64_t tick) {
    if (brio_user_store(scene))
        brio_user_store(scene)->undo_after(scene->options.host.store, scene->options.replay, tick);
}

void brio_close_scratch(brio_scene *scene) {
    if (scene->run.saved.scratch) any_store(scene)->close_scratch(scene->run.saved.scratch);
}

const brio_answer *brio_find_answer(const brio_scene *scene, const char *question) {
    return brio_answers_find(&scene->options.replay->told, question);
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

static brio_result serve(brio_scene *scene, const request *wanted, json_t **out, brio_error *error) {
    const store_interface *store = any_store(scene);
    saved_state *saved = &scene->run.saved;
    if (!store) return serve_without_store(wanted, out, error);
    /* After an edit the past may ask what it did not before. To read is harmless, but it must not write. */
    brio_playback playback = brio_playback_of(scene);
    if (store->lasting && (playback == BRIO_PLAYBACK_LIVE || (playback == BRIO_PLAYBACK_PAST && !writes(wanted))))
        return store->serve(scene->options.host.store, saved->game, wanted, out, error);
    return store->serve_scratch(&saved->scratch, wanted, out, error);
}

static brio_result remember(const brio_scene *scene, const char *question, const json_t *value, brio_error *error) {
    char *text = canonical_json(value);
    if (!text) return BRIO_NO_MEMORY(error);
    brio_lock_replay(scene, true);
    brio_result result =
        brio_answers_add(&scene->options.replay->told, brio_world_tick(scene->world), question, text, error);
    brio_lock_replay(scene, false);
    free(text);
    return result;
}

json_t *brio_ask_store(lua_State *lua, request wanted, const char *format, ...) {
    brio_scene *scene = scene_of(lua);
    char question[MAX_QUESTION];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(question, sizeof question, format, values);
    va_end(values);

    const brio_answer *known = writes(&wanted) && brio_live_store(scene) ? NULL : brio_find_answer(scene, question);
    json_t *value = NULL;
    brio_error error;
    /* A write that is known is done again in memory, for the questions that a replay made by hand leaves open. */
    if (!known || (writes(&wanted) && any_store(scene)))
        brio_raise_if_failed(lua, serve(scene, &wanted, &value, &error), &error);
    if (known) {
        json_decref(value);
        return brio_hold_json(lua, json_loads(known->text, JSON_DECODE_ANY, NULL));
    }
    brio_hold_json(lua, value);
    if (brio_user_store(scene)) brio_raise_if_failed(lua, remember(scene, question, value, &error), &error);
    return value;
}

static int64_t find_generation(lua_State *lua) {
    open_save *open = scene_of(lua)->run.saved.open;
    int64_t tick = brio_world_tick(scene_of(lua)->world);
    if (open->generation_tick == tick) return open->generation;
    json_t *value = NULL;
    brio_error error;
    brio_raise_if_failed(lua, serve(scene_of(lua), &(request){.action = GET_GENERATION}, &value, &error), &error);
    open->generation = json_integer_value(value);
    open->generation_tick = tick;
    json_decref(value);
    return open->generation;
}

/* Only a difference goes into the replay, so a scene can read on every tick without filling it. */
json_t *brio_ask_store_again(lua_State *lua, request wanted, const char *question, const json_t *known,
                             int64_t *checked) {
    brio_scene *scene = scene_of(lua);
    char change[MAX_QUESTION + 32];
    (void)snprintf(change, sizeof change, "change %lld %s", (long long)brio_world_tick(scene->world), question);
    const brio_answer *recorded = brio_find_answer(scene, change);
    const store_interface *store = brio_live_store(scene);
    if (!store || store->problem.message[0])
        return recorded ? brio_hold_json(lua, json_loads(recorded->text, JSON_DECODE_ANY, NULL)) : NULL;

    int64_t generation = find_generation(lua);
    if (checked && *checked == generation && !recorded) return NULL;
    json_t *value = NULL;
    brio_error error;
    brio_raise_if_failed(lua, serve(scene, &wanted, &value, &error), &error);
    brio_hold_json(lua, value);
    if (checked) *checked = generation;
    if (!recorded && (json_equal(value, known) || store->problem.message[0])) return NULL;
    brio_raise_if_failed(lua, remember(scene, change, value, &error), &error);
    return value;
}

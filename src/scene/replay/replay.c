/* A replay in memory, and a scene that runs on one. */
#include "scene/replay/replay.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/vm/vm.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const event_form event_forms[] = {
    [BRIO_INPUT_DOWN] = {"down", "B", "down space"},
    [BRIO_INPUT_UP] = {"up", "B", "up space"},
    [BRIO_INPUT_POINTER] = {"pointer", "XY", "pointer 320 180"},
    [BRIO_INPUT_WHEEL] = {"wheel", "XY", "wheel 0 1"},
    [BRIO_INPUT_AXIS] = {"axis", "AV", "axis pad_left_x -0.5"},
    [BRIO_INPUT_TOUCH] = {"touch", "FXY", "touch 0 320 180"},
    [BRIO_INPUT_LIFT] = {"lift", "F", "lift 0"},
    [BRIO_INPUT_VIEW] = {"view", "XYWH", "view 0 0 640 360"},
    [BRIO_INPUT_RELEASE_ALL] = {"release_all", "", "release_all"},
};

double *event_number(brio_input_event *event, char operand) {
    switch (operand) {
    case 'X': return &event->point.x;
    case 'Y': return &event->point.y;
    case 'W': return &event->size.x;
    case 'H': return &event->size.y;
    default: return &event->value;
    }
}

void brio_replay_release(brio_replay *tape) {
    for (size_t i = 0; i < tape->param_count; i++) free(tape->params[i]);
    free(tape->params);
    free(tape->events);
    answers_release(&tape->told);
    *tape = (brio_replay){0};
}

brio_result brio_replay_append(brio_replay *tape, const brio_input_event *event, brio_error *error) {
    brio_result result = brio_grow(NULL, &tape->events, &tape->capacity, tape->count + 1, sizeof *event, error);
    if (result == BRIO_OK) tape->events[tape->count++] = *event;
    return result;
}

void brio_replay_cut(brio_replay *tape, int64_t tick) {
    tape->end = tick;
    while (tape->count > 0 && tape->events[tape->count - 1].tick > tick) tape->count--;
    answers_cut(&tape->told, tick);
}

/* The index of the one with the same name, or else the count. */
static size_t find_param(const char *const *params, size_t count, const char *param) {
    size_t length = strcspn(param, "=") + 1, index = 0;
    while (index < count && strncmp(params[index], param, length) != 0) index++;
    return index;
}

static const char *const *params_of(const brio_replay *tape) {
    return (const char *const *)tape->params;
}

brio_result replay_set_param(brio_replay *tape, const char *param, brio_error *error) {
    size_t index = find_param(params_of(tape), tape->param_count, param);
    if (index == BRIO_REPLAY_MAX_PARAMS) {
        return brio_fail(error, BRIO_ERROR_LIMIT, "a scene can be given %d params at most", BRIO_REPLAY_MAX_PARAMS);
    }
    if (index == tape->param_count) {
        char **params = realloc(tape->params, (index + 1) * sizeof *params);
        if (!params) return BRIO_NO_MEMORY(error);
        tape->params = params;
        params[tape->param_count++] = NULL;
    }
    free(tape->params[index]);
    tape->params[index] = strdup(param);
    return tape->params[index] ? BRIO_OK : BRIO_NO_MEMORY(error);
}

int64_t brio_replay_tick_at(const brio_replay *tape, double time) {
    return (int64_t)fmin(fmax(tick_at(time, tape->tick_rate), 0), (double)BRIO_MAX_INPUT_TICK);
}

double brio_replay_seconds(const brio_replay *tape) {
    return (double)tape->end / tape->tick_rate;
}

static void warn_of_params(const brio_replay *tape, const char *path, const brio_scene_desc *options) {
    for (size_t i = 0; i < options->param_count; i++) {
        const char *param = options->params[i];
        size_t later = options->param_count - i - 1, index = find_param(params_of(tape), tape->param_count, param);
        if (find_param(options->params + i + 1, later, param) < later) continue; /* the last of a name counts */
        if (index < tape->param_count && strcmp(tape->params[index], param) == 0) continue;
        host_log(&options->host, BRIO_LOG_NOTE, "%s was not recorded with --set %.200s, so the run may differ", path,
                 param);
    }
}

static brio_result adopt_settings(brio_replay *tape, const char *path, const brio_scene_desc *options,
                                  const brio_scene_settings *settings, brio_error *error) {
    if (tape->tick_rate > 0 && tape->tick_rate != settings->tick_rate) {
        return brio_fail(error, BRIO_ERROR_FILE, "%.300s:%zu: its tick_rate is %.15g, but the scene's is %.15g", path,
                         tape->tick_rate_line, tape->tick_rate, settings->tick_rate);
    }
    tape->tick_rate = settings->tick_rate;
    if (brio_replay_seconds(tape) > BRIO_MAX_TIME) {
        return brio_fail(error, BRIO_ERROR_FILE, "%.300s:%zu: it lasts %.10g s; a run can last %.10g s at most", path,
                         tape->end_line, brio_replay_seconds(tape), BRIO_MAX_TIME);
    }
    int64_t seed = (int64_t)settings->seed;
    if (tape->seed_source != BRIO_SEED_UNKNOWN && tape->seed != seed) {
        host_log(&options->host, BRIO_LOG_NOTE,
                 "%s was recorded with the seed %" PRId64 ", not %" PRId64 ", so the run may differ", path, tape->seed,
                 seed);
    }
    tape->seed = seed;
    tape->seed_source = options->has_seed ? BRIO_SEED_GIVEN : BRIO_SEED_OF_SCENE;
    return BRIO_OK;
}

brio_result brio_replay_load_scene(brio_replay *tape, const char *path, const brio_scene_desc *options,
                                   brio_scene **out, brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_check_size("scene", options->struct_size, sizeof *options, error));
    brio_result result = BRIO_OK;
    if (path) warn_of_params(tape, path, options);
    for (size_t i = 0; i < options->param_count && result == BRIO_OK; i++) {
        result = replay_set_param(tape, options->params[i], error);
    }
    brio_scene_desc merged = *options;
    merged.replay = tape;
    merged.params = params_of(tape);
    merged.param_count = tape->param_count;
    if (!merged.has_seed && tape->seed_source == BRIO_SEED_GIVEN) {
        merged.has_seed = true;
        merged.seed = tape->seed;
    }
    if (result == BRIO_OK) result = brio_scene_load(&merged, out, error);
    if (result == BRIO_OK)
        result =
            adopt_settings(tape, path ? path : "replay", &merged, brio_world_settings(brio_scene_world(*out)), error);
    if (result != BRIO_OK) {
        brio_scene_destroy(*out);
        *out = NULL;
        return result;
    }
    if (path && tape->scene_digest && tape->scene_digest != brio_scene_digest(*out))
        host_log(&options->host, BRIO_LOG_NOTE,
                 "%s was recorded with another version of the scene, so the run may differ", path);
    tape->scene_digest = brio_scene_digest(*out);
    return BRIO_OK;
}

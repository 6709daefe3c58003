/* A friend's run: playing it to see whether it earns its score, and telling the scene of the outcome. */
#include "base/error.h"
#include "scene/replay/answers.h"
#include "scene/saves/saves.h"
#include "scene/vm/private_paths.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_SECONDS 60         /* to play one run */
#define TICKS_BETWEEN_LOOKS 16 /* at the clock */

static double read_clock(const brio_host *host) {
    return host->clock ? host->clock(host->user) : 0;
}

static brio_result play_through(brio_scene *fresh, json_t *run, brio_error *error) {
    BRIO_TRY(brio_begin_verifying(fresh, run, error));
    double began = read_clock(&fresh->options.host);
    for (int64_t tick = 0, last = whole_member(run, "ticks"); brio_is_verifying(fresh);) {
        if (read_clock(&fresh->options.host) - began > MAX_SECONDS)
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it takes more than %d s to verify", MAX_SECONDS);
        tick += last - tick > TICKS_BETWEEN_LOOKS ? TICKS_BETWEEN_LOOKS : 1;
        BRIO_TRY(brio_scene_advance(fresh, (double)tick / tick_rate_of(fresh), error));
    }
    return brio_finish_verifying(fresh, error);
}

static brio_playback never_live(void *user) {
    (void)user;
    return BRIO_PLAYBACK_REPLAY;
}

/* With the scene as its files have it: nothing that this session was given or has done can reach the rules. */
static brio_result verify(const brio_scene_desc *options, json_t *run, brio_error *error) {
    brio_scene_desc plain =
        BRIO_SCENE_DESC(.path = options->path, .host = options->host, .script_time = options->script_time,
                        .script_memory = options->script_memory, .image_memory = options->image_memory,
                        .font = options->font);
    plain.host.log = NULL;
    plain.host.lock_replay = NULL;
    plain.host.playback = never_live;
    brio_scene *fresh;
    brio_result result = brio_scene_load(&plain, &fresh, error);
    if (result == BRIO_OK) result = play_through(fresh, run, error);
    brio_scene_destroy(fresh);
    if (result != BRIO_OK || brio_run_is_sealed(run)) return result;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "it was changed after it was exported");
}

brio_result brio_scene_verify_run(const brio_scene *scene, const char *json, size_t size, brio_error *error) {
    locale_t outer = enter_c_locale();
    json_t *run;
    brio_result result = brio_run_parse(json, size, &run, error);
    if (result == BRIO_OK) result = verify(&scene->options, run, error);
    json_decref(run);
    leave_c_locale(outer);
    return result;
}

/* The outcome is input like any other, and so goes into the replay, where no path belongs. */
static brio_result add_outcome(brio_scene *scene, const char *row, const char *problem, brio_error *error) {
    brio_replay *replay = scene->options.replay;
    brio_error hidden;
    brio_fail(&hidden, BRIO_ERROR_FILE, "%s", problem ? problem : "");
    brio_hide_folder(scene, hidden.message);
    json_t *outcome =
        json_pack("{so}", row ? "row" : "problem", row ? json_loads(row, 0, NULL) : text_json(hidden.message));
    char question[32], *text = canonical_json(outcome);
    json_decref(outcome);
    if (!text && row) return BRIO_INVALID(error, "the row is not JSON");
    if (!text) return BRIO_NO_MEMORY(error);
    long long number = 0;
    do (void)snprintf(question, sizeof question, IMPORT_QUESTION, ++number);
    while (brio_answers_find(&replay->told, question));
    brio_lock_replay(scene, true);
    brio_result result = brio_answers_add(&replay->told, replay->end + 1, question, text, error);
    brio_lock_replay(scene, false);
    free(text);
    return result;
}

brio_result brio_scene_report_import(brio_scene *scene, const char *row, const char *problem, brio_error *error) {
    scene_entry entry;
    BRIO_TRY(brio_enter_scene(scene, &entry, error));
    return brio_leave_scene(&entry, add_outcome(scene, row, problem, entry.error));
}

/* A friend's run: playing it to see whether it earns its score, and telling the scene of the outcome. */
#include "base/error.h"
#include "scene/replay/answers.h"
#include "scene/saves/run_link.h"
#include "scene/saves/saves.h"
#include "scene/saves/verifier.h"
#include "scene/vm/private_paths.h"

#include <brio/online.h>

#include <stdio.h>
#include <stdlib.h>

#define MAX_SECONDS 60         /* to play one run */
#define TICKS_BETWEEN_LOOKS 16 /* at the clock */

static double read_clock(const brio_host *host) {
    return host->clock ? host->clock(host->user) : 0;
}

static brio_playback never_live(void *user) {
    (void)user;
    return BRIO_PLAYBACK_REPLAY;
}

/* With the scene as its files have it: nothing that this session was given or has done can reach the rules. */
static brio_result load_afresh(const brio_scene_desc *options, brio_scene **out, brio_error *error) {
    brio_scene_desc plain =
        BRIO_SCENE_DESC(.path = options->path, .host = options->host, .script_time = options->script_time,
                        .script_memory = options->script_memory, .image_memory = options->image_memory,
                        .font = options->font);
    plain.host.log = NULL;
    plain.host.lock_replay = NULL;
    plain.host.playback = never_live;
    return brio_scene_load(&plain, out, error);
}

static void conclude(brio_verifier *self, brio_result verdict) {
    self->verdict = verdict;
    brio_scene_destroy(self->fresh);
    self->fresh = NULL;
}

brio_result brio_verifier_create(const brio_scene *scene, const char *text, size_t size, brio_verifier **out,
                                 brio_error *error) {
    brio_verifier *self = *out = calloc(1, sizeof *self);
    if (!self) return BRIO_NO_MEMORY(error);
    locale_t outer = enter_c_locale();
    self->is_link = brio_run_link_find(text, size);
    brio_result result = brio_run_parse(text, size, &self->run, &self->problem);
    if (result == BRIO_OK) result = load_afresh(&scene->options, &self->fresh, &self->problem);
    if (result == BRIO_OK) result = brio_begin_verifying(self->fresh, self->run, &self->problem);
    if (result != BRIO_OK) conclude(self, result);
    leave_c_locale(outer);
    return BRIO_OK;
}

static brio_result play_some_ticks(brio_verifier *self, brio_error *error) {
    if (self->spent > MAX_SECONDS)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it takes more than %d s to verify", MAX_SECONDS);
    double began = read_clock(&self->fresh->options.host);
    self->tick += whole_member(self->run, "ticks") - self->tick > TICKS_BETWEEN_LOOKS ? TICKS_BETWEEN_LOOKS : 1;
    BRIO_TRY(brio_scene_advance(self->fresh, (double)self->tick / tick_rate_of(self->fresh), error));
    self->spent += read_clock(&self->fresh->options.host) - began;
    if (brio_is_verifying(self->fresh)) return BRIO_OK;
    BRIO_TRY(brio_finish_verifying(self->fresh, error));
    if (brio_run_is_sealed(self->run)) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "it was changed after it was exported");
}

bool brio_verifier_work(brio_verifier *self, double seconds) {
    locale_t outer = enter_c_locale();
    for (double end = self->spent + seconds; self->fresh;) {
        brio_result result = play_some_ticks(self, &self->problem);
        if (result != BRIO_OK || !brio_is_verifying(self->fresh)) conclude(self, result);
        if (self->spent >= end) break;
    }
    leave_c_locale(outer);
    return !self->fresh;
}

brio_result brio_verifier_verdict(brio_verifier *self, brio_error *error) {
    brio_verifier_work(self, HUGE_VAL);
    if (self->verdict != BRIO_OK && error) *error = self->problem;
    return self->verdict;
}

brio_result brio_verifier_run(brio_verifier *self, const char *name, const char *date, char **out, brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_verifier_verdict(self, error));
    locale_t outer = enter_c_locale();
    json_t *run = json_copy(self->run);
    json_object_set_new(run, "name", text_json(name));
    json_object_set_new(run, "date", text_json(date));
    brio_result result = run ? brio_run_check(run, error) : (brio_result)BRIO_NO_MEMORY(error);
    if (result == BRIO_OK) brio_run_seal(run);
    if (result == BRIO_OK && !(*out = canonical_json(run))) result = BRIO_NO_MEMORY(error);
    json_decref(run);
    leave_c_locale(outer);
    return result;
}

void brio_verifier_destroy(brio_verifier *self) {
    if (!self) return;
    brio_scene_destroy(self->fresh);
    json_decref(self->run);
    free(self);
}

brio_result brio_scene_verify_run(const brio_scene *scene, const char *text, size_t size, brio_error *error) {
    brio_verifier *verifier;
    BRIO_TRY(brio_verifier_create(scene, text, size, &verifier, error));
    brio_result result = brio_verifier_verdict(verifier, error);
    brio_verifier_destroy(verifier);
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

/* What the player does for its scene besides showing it: sound, saves, imports, links and quitting. */
#include "player/state.h"

#include "base/error.h"
#include "posix/clock.h"
#include "posix/interrupt.h"
#include "scene/message.h"
#include "scene/vm/private_paths.h"
#include "store/bind/runs.h"
#include "store/import.h"
#include "store/run_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOTICE_TIME 8.0 /* seconds */

brio_result player_advance(player *self, double time, brio_error *error) {
    recorder *input = self->versions->input;
    host *keeper = self->versions->options.host;
    scene *loaded = self->versions->current.loaded;
    double past = fmax(replay_seconds(input->tape), input->begun ? 0 : self->options->start);
    bool is_new = replay_tick_at(input->tape, time) > replay_tick_at(input->tape, past);
    /* Tick 0, which runs what the scene has put off until it is loaded, is new just once. */
    bool starts = !input->begun && !self->head.from_file && self->options->start <= 0;
    recorder_reach(input, time);
    keeper->from_file = self->head.from_file;
    if (!is_new && !starts) return BRIO_OK;
    brio_result result = starts ? BRIO_OK : scene_advance(loaded, past, error);
    keeper->live = true;
    if (result == BRIO_OK) result = scene_advance(loaded, time, error);
    keeper->live = false;
    recorder_reach(input, time); /* again, for what those ticks have read */
    return result;
}

static void update_notice(player *self, host *keeper) {
    if (keeper->notice.message[0]) {
        self->notice = keeper->notice;
        self->notice_is_problem = keeper->notice_is_problem;
        self->notice_end = clock_seconds() + NOTICE_TIME;
        keeper->notice.message[0] = '\0';
        self->stale = true;
    } else if (self->notice.message[0] && clock_seconds() >= self->notice_end) {
        self->notice.message[0] = '\0';
        self->stale = true;
    }
}

void player_serve(player *self, bool running) {
    host *keeper = self->versions->options.host;
    const replay *tape = self->versions->input->tape;
    if (self->shown_time >= 0) {
        speaker_follow(&self->sounds, scene_soundtrack(self->versions->current.loaded),
                       (double)replay_tick_at(tape, self->shown_time) / tape->tick_rate, running);
    }
    if (keeper->link[0]) player_offer_link(self, keeper->link);
    keeper->link[0] = '\0';
    if (player_is_asking(self) && link_prompt_update(&self->prompt, clock_seconds())) self->stale = true;
    update_notice(self, keeper);
    keeper->in_present = !self->hands.deaf;
    self->quitting = self->quitting || (keeper->quitting && !player_is_asking(self));
}

/* The outcome is input like any other, for the next tick that is open. */
static brio_result tell_scene(replay *tape, json_t *outcome, brio_error *error) {
    char question[32], *text = canonical_json(outcome);
    json_decref(outcome);
    if (!text) return BRIO_NO_MEMORY(error);
    long long number = 0;
    do (void)snprintf(question, sizeof question, IMPORT_QUESTION, ++number);
    while (answers_find(&tape->told, question));
    interrupt_hold();
    brio_result result = answers_add(&tape->told, tape->end + 1, question, text, error);
    interrupt_allow();
    free(text);
    return result;
}

/* What the scene is told goes into its replay. */
static void hide_paths(const player *self, brio_error *problem) {
    if (strcmp(problem->message, self->versions->options.host->problem.message) == 0) save_hide_path(problem);
    hide_folder(self->versions->current.loaded, problem->message);
}

brio_result player_import(player *self, const char *path, brio_error *error) {
    const scene_options *options = &self->versions->options;
    json_t *row;
    brio_error problem;
    if (import_run(options, options->host, path, &row, &problem) == BRIO_OK) {
        tell("imported %s", path);
    } else {
        tell("cannot import %s: %s", path, problem.message);
    }
    if (!row) hide_paths(self, &problem);
    brio_frame_clock_restart(self->clock); /* the time that this took is not the scene's */
    json_t *outcome = json_pack("{so}", row ? "row" : "problem", row ? row : text_json(problem.message));
    return tell_scene(self->versions->input->tape, outcome, error);
}

brio_result player_begin_services(player *self, brio_error *error) {
    const player_options *options = self->options;
    self->sounds.heard = options->start > 0 ? options->start : nextafter(0, -1); /* what it plays as it loads counts */
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < options->import_count && result == BRIO_OK; i++)
        result = player_import(self, options->imports[i], error);
    return result;
}

/* What the player does for its scene besides showing it: sound, saves, imports, links and quitting. */
#include "player/state.h"

#include "base/error.h"
#include "posix/clock.h"
#include "posix/message.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOTICE_TIME 8.0 /* seconds */

brio_result player_advance(player *self, double time, brio_error *error) {
    recorder *input = self->versions->input;
    host *keeper = self->versions->options.host.user;
    brio_scene *loaded = self->versions->current.loaded;
    double past = fmax(brio_replay_seconds(input->tape), input->begun ? 0 : self->options->start);
    bool is_new = brio_replay_tick_at(input->tape, time) > brio_replay_tick_at(input->tape, past);
    /* Tick 0, which runs what the scene has put off until it is loaded, is new just once. */
    bool starts = !input->begun && !self->head.from_file && self->options->start <= 0;
    recorder_reach(input, time);
    keeper->from_file = self->head.from_file;
    if (!is_new && !starts) return BRIO_OK;
    brio_result result = starts ? BRIO_OK : brio_scene_advance(loaded, past, error);
    keeper->live = true;
    if (result == BRIO_OK) result = brio_scene_advance(loaded, time, error);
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
    host *keeper = self->versions->options.host.user;
    const brio_replay *tape = self->versions->input->tape;
    if (self->shown_time >= 0) {
        speaker_follow(&self->sounds, brio_scene_soundtrack(self->versions->current.loaded),
                       (double)brio_replay_tick_at(tape, self->shown_time) / tape->tick_rate, running);
    }
    if (keeper->link[0]) player_offer_link(self, keeper->link);
    keeper->link[0] = '\0';
    if (player_is_asking(self) && link_prompt_update(&self->prompt, clock_seconds())) self->stale = true;
    update_notice(self, keeper);
    keeper->in_present = !self->hands.deaf;
    self->quitting = self->quitting || (keeper->quitting && !player_is_asking(self));
}

brio_result player_import(player *self, const char *path, brio_error *error) {
    (void)error;
    brio_error problem;
    if (brio_store_import(self->versions->options.host.store, self->versions->current.loaded, path, NULL, &problem) ==
        BRIO_OK) {
        tell("imported %s", path);
    } else {
        tell("cannot import %s: %s", path, problem.message);
    }
    brio_frame_clock_restart(self->clock); /* the time that this took is not the scene's */
    return BRIO_OK;
}

brio_result player_begin_services(player *self, brio_error *error) {
    const player_options *options = self->options;
    self->sounds.heard = options->start > 0 ? options->start : nextafter(0, -1); /* what it plays as it loads counts */
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < options->import_count && result == BRIO_OK; i++)
        result = player_import(self, options->imports[i], error);
    return result;
}

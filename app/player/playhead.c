#include "player/playhead.h"

#include <brio/store.h>

#include <math.h>

#define SLACK 1e-6 /* of a frame or a loop, for a time that is a hair off its grid */

static const brio_replay *recording_of(const player_playhead *self) {
    return self->controls->recorder->recording;
}

static bool is_behind(const player_playhead *self) {
    return brio_replay_tick_at(recording_of(self), self->time) < recording_of(self)->end;
}

bool playhead_at_end_of_replay(const player_playhead *self) {
    return self->from_file && self->time >= brio_replay_seconds(recording_of(self));
}

void playhead_open(player_playhead *self, player_editor *editor, player_controls *controls, double time,
                   bool from_file) {
    *self = (player_playhead){editor, controls, time, fmin(time, 0), .slowness = 1, .from_file = from_file};
    controls->replaying = from_file;
}

static brio_result give_control(player_playhead *self, brio_error *error) {
    self->from_file = self->taking_over = false;
    return controls_resume(self->controls, error);
}

brio_result playhead_take_over(player_playhead *self, brio_error *error) {
    if (!self->controls->replaying) return BRIO_OK;
    self->taking_over = is_behind(self);
    return self->taking_over ? BRIO_OK : give_control(self, error);
}

brio_result playhead_finish_take_over(player_playhead *self, brio_error *error) {
    brio_store_undo_after(self->editor->options.host.store, recording_of(self),
                          brio_replay_tick_at(recording_of(self), self->time));
    recorder_cut(self->controls->recorder, self->time);
    brio_scene_mute_until(self->editor->current.playback.scene, self->time); /* what comes after is new again */
    return give_control(self, error);
}

brio_result playhead_seek(player_playhead *self, double time, brio_error *error) {
    self->taking_over = false;
    self->time =
        fmin(fmax(time, self->start), self->from_file ? brio_replay_seconds(recording_of(self)) : BRIO_MAX_TIME);
    if (playhead_at_end_of_replay(self)) self->paused = true;
    if (!self->from_file && !is_behind(self)) return playhead_take_over(self, error);
    self->controls->replaying = true;
    return BRIO_OK;
}

brio_result playhead_run(player_playhead *self, double seconds, brio_error *error) {
    if (self->paused || self->taking_over) return BRIO_OK;
    return playhead_seek(self, playback_snap(&self->editor->current.playback, self->time + seconds / self->slowness),
                         error);
}

brio_result playhead_toggle_pause(player_playhead *self, brio_error *error) {
    self->paused = !self->paused;
    return playhead_at_end_of_replay(self) ? playhead_take_over(self, error) : BRIO_OK;
}

brio_result playhead_step(player_playhead *self, int direction, brio_error *error) {
    double fps = editor_settings(self->editor)->fps, frame = self->time * fps;
    self->paused = true;
    return playhead_seek(self, (direction > 0 ? floor(frame + SLACK) + 1 : ceil(frame - SLACK) - 1) / fps, error);
}

time_range playhead_range(const player_playhead *self) {
    const brio_scene_settings *settings = editor_settings(self->editor);
    double recorded = brio_replay_seconds(recording_of(self)), loop = settings->loop;
    if (loop > 0 && !self->from_file) return (time_range){floor(self->time / loop + SLACK) * loop, loop};
    double end = self->from_file ? recorded : fmax(recorded, settings->duration);
    return (time_range){self->start, fmax(end - self->start, SLACK)};
}

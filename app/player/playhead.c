#include "player/playhead.h"

#include <brio/store.h>

#include <math.h>

#define SLACK 1e-6 /* of a frame or a loop, for a time that is a hair off its grid */

static const brio_replay *tape_of(const playhead *self) {
    return self->hands->sink->tape;
}

static bool is_behind(const playhead *self) {
    return brio_replay_tick_at(tape_of(self), self->time) < tape_of(self)->end;
}

bool playhead_at_end_of_replay(const playhead *self) {
    return self->from_file && self->time >= brio_replay_seconds(tape_of(self));
}

void playhead_open(playhead *self, editor *versions, controls *hands, double time, bool from_file) {
    *self = (playhead){versions, hands, time, fmin(time, 0), .slowness = 1, .from_file = from_file};
    hands->deaf = from_file;
}

brio_result playhead_take_over(playhead *self, brio_error *error) {
    if (!self->hands->deaf) return BRIO_OK;
    if (is_behind(self)) {
        brio_store_undo_after(self->versions->options.host.store, tape_of(self),
                              brio_replay_tick_at(tape_of(self), self->time));
        recorder_cut(self->hands->sink, self->time);
        editor_rewind(self->versions, self->time); /* its world may have run ticks that are now open again */
    }
    self->from_file = false;
    return controls_resume(self->hands, error);
}

brio_result playhead_seek(playhead *self, double time, brio_error *error) {
    self->time = fmin(fmax(time, self->start), self->from_file ? brio_replay_seconds(tape_of(self)) : BRIO_MAX_TIME);
    if (playhead_at_end_of_replay(self)) self->paused = true;
    if (!self->from_file && !is_behind(self)) return playhead_take_over(self, error);
    self->hands->deaf = true;
    return BRIO_OK;
}

brio_result playhead_run(playhead *self, double seconds, brio_error *error) {
    return self->paused ? BRIO_OK : playhead_seek(self, self->time + seconds / self->slowness, error);
}

brio_result playhead_toggle_pause(playhead *self, brio_error *error) {
    self->paused = !self->paused;
    return playhead_at_end_of_replay(self) ? playhead_take_over(self, error) : BRIO_OK;
}

brio_result playhead_step(playhead *self, int direction, brio_error *error) {
    double fps = self->versions->settings.fps, frame = self->time * fps;
    self->paused = true;
    return playhead_seek(self, (direction > 0 ? floor(frame + SLACK) + 1 : ceil(frame - SLACK) - 1) / fps, error);
}

stretch playhead_stretch(const playhead *self) {
    const brio_scene_settings *settings = &self->versions->settings;
    double recorded = brio_replay_seconds(tape_of(self)), loop = settings->loop;
    if (loop > 0 && !self->from_file) return (stretch){floor(self->time / loop + SLACK) * loop, loop};
    double end = self->from_file ? recorded : fmax(recorded, settings->duration);
    return (stretch){self->start, fmax(end - self->start, SLACK)};
}

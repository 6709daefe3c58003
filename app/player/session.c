#include "player/session.h"

#include "base/error.h"
#include "player/speaker.h"

brio_result session_open(player_session *self, const brio_scene_desc *scene, const char *replay, brio_error *error) {
    *self = (player_session){.host = {.live = !replay, .from_file = replay}};
    brio_scene_desc hosted = *scene;
    BRIO_TRY(host_open(&self->host, &hosted.host, error));
    hosted.staging.showing = BRIO_SHOW_WINDOW;
    hosted.sound_history = SPEAKER_HISTORY;
    brio_result result = editor_open(&self->editor, &self->recording, replay, &hosted, error);
    self->host.live = false;
    return result;
}

static brio_result record_and_play(player_session *self, const player_options *options, const char *record,
                                   brio_error *error) {
    player_recorder input;
    BRIO_TRY(recorder_open(&input, &self->recording, record, error));
    self->editor.recorder = &input;
    frame_painter *painter;
    brio_result result = painter_create(options->threads, options->simd, &painter, error);
    if (result == BRIO_OK) result = player_run(&self->editor, painter, options, error);
    painter_destroy(painter);
    self->editor.recorder = NULL;
    return recorder_close(&input, result, error);
}

brio_result session_play(player_session *self, const player_options *options, const char *record, brio_error *error) {
    BRIO_TRY(record_and_play(self, options, record, error));
    const scene_playback *last = &self->editor.current.playback;
    self->host.live = self->host.in_present;
    brio_result result = last->must_rerun ? BRIO_OK : brio_scene_finish(last->scene, error);
    self->host.live = false;
    return result;
}

void session_close(player_session *self) {
    editor_close(&self->editor);
    host_close(&self->host);
    brio_replay_release(&self->recording);
}

#include "player/editor.h"

#include "base/error.h"
#include "native/message.h"

static void close_version(version *old) {
    playback_close(&old->playback);
    file_watch_destroy(old->files);
    *old = (version){0};
}

brio_result editor_open(player_editor *self, brio_replay *recording, const char *replay_path,
                        const brio_scene_desc *options, brio_error *error) {
    *self = (player_editor){.options = *options, .current.playback = playback_start(NULL)};
    *recording = (brio_replay){0};
    self->current.files = file_watch_create();
    if (!options->host.files.status) self->options.host.files = watched_files(self->current.files);
    if (!self->current.files) return BRIO_NO_MEMORY(error);
    BRIO_TRY(replay_load_scene(recording, replay_path, &self->options, &self->current.playback.scene, error));
    self->current.digest = recording->scene_digest;
    self->options.replay = recording;
    self->options.params = (const char *const *)recording->params;
    self->options.param_count = recording->param_count;
    self->options.has_seed = recording->seed_source == BRIO_SEED_GIVEN;
    self->options.seed = recording->seed;
    return BRIO_OK;
}

void editor_close(player_editor *self) {
    close_version(&self->incoming);
    close_version(&self->previous);
    close_version(&self->current);
    file_watch_destroy(self->refused);
}

static const brio_scene_settings *settings_of(const version *chosen) {
    return brio_world_settings(brio_scene_world(chosen->playback.scene));
}

const brio_scene_settings *editor_settings(const player_editor *self) {
    return settings_of(&self->current);
}

static void require_rerun(version *outdated, double time) {
    outdated->playback.must_rerun = true;
    outdated->playback.mute_until = time;
}

/* An edit may change the seed or the tick rate, and a recording must name those of the version that plays. */
static void match_recording(player_editor *self, const version *playing) {
    recorder_adopt(self->recorder, (int64_t)settings_of(playing)->seed, settings_of(playing)->tick_rate);
}

/* Only the newest version's files count: while they stay as they are, it would fail in the same way again. */
bool editor_sees_change(player_editor *self, double now) {
    file_watch *newest = self->refused ? self->refused : self->current.files;
    return file_watch_changed(self->incoming.files ? self->incoming.files : newest, now);
}

static void report(player_editor *self, const brio_error *problem) {
    self->problem = *problem;
    tell("%s", problem->message);
}

static void keep_only_files(player_editor *self, version *failed) {
    playback_close(&failed->playback);
    file_watch_destroy(self->refused);
    self->refused = failed->files;
    *failed = (version){0};
}

void editor_refuse(player_editor *self, const brio_error *problem) {
    if (problem) report(self, problem);
    if (!self->incoming.files) return;
    keep_only_files(self, &self->incoming);
    match_recording(self, &self->current);
}

static brio_result load_incoming(player_editor *self, brio_error *error) {
    self->incoming = (version){playback_start(NULL), file_watch_create()};
    brio_scene_desc options = self->options;
    if (!self->incoming.files) return BRIO_NO_MEMORY(error);
    options.host.files = watched_files(self->incoming.files);
    BRIO_TRY(brio_scene_load(&options, &self->incoming.playback.scene, error));
    self->incoming.digest = brio_scene_digest(self->incoming.playback.scene);
    return BRIO_OK;
}

bool editor_load(player_editor *self, double time) {
    editor_refuse(self, NULL);
    brio_error problem;
    if (load_incoming(self, &problem) != BRIO_OK) {
        editor_refuse(self, &problem);
        return false;
    }
    /* The recorded events move to other ticks, and would not come back to the same ones. */
    if (settings_of(&self->incoming)->tick_rate != editor_settings(self)->tick_rate) {
        require_rerun(&self->current, time);
        history_clear(&self->current.playback.history);
    }
    match_recording(self, &self->incoming);
    return true;
}

static void promote_incoming(player_editor *self) {
    close_version(&self->previous);
    if (self->faulty) close_version(&self->current);
    history_clear(&self->current.playback.history);
    self->previous = self->current;
    self->current = self->incoming;
    self->incoming = (version){0};
    recorder_adopt_digest(self->recorder, self->current.digest);
    file_watch_destroy(self->refused);
    self->refused = NULL;
    self->faulty = false;
    self->problem.message[0] = '\0';
}

void editor_accept(player_editor *self, double time) {
    brio_scene_settings old = *editor_settings(self), now = *settings_of(&self->incoming);
    promote_incoming(self);
    if (now.size.x == old.size.x && now.size.y == old.size.y && now.viewport == old.viewport) return;
    recorder_forget_views(self->recorder);
    require_rerun(&self->current, time);
    history_clear(&self->current.playback.history);
}

/* The file loads without the old answers, so that it reads the save as that is now. */
bool editor_restart(player_editor *self) {
    editor_refuse(self, NULL);
    brio_replay old = recorder_set_aside(self->recorder);
    brio_error problem;
    bool loaded = load_incoming(self, &problem) == BRIO_OK;
    recorder_settle(self->recorder, &old, !loaded);
    if (loaded) {
        match_recording(self, &self->incoming);
        promote_incoming(self);
    } else {
        editor_refuse(self, &problem);
    }
    return loaded;
}

bool editor_fall_back(player_editor *self, const brio_error *problem, double time) {
    /* The user can mend only the newest version, so an older one's failure does not replace its problem. */
    if (self->refused && self->problem.message[0]) {
        tell("in the version before: %s", problem->message);
    } else {
        report(self, problem);
    }
    self->faulty = !self->previous.playback.scene;
    if (!self->faulty) {
        if (self->refused) {
            close_version(&self->current);
        } else {
            keep_only_files(self, &self->current);
        }
        self->current = self->previous;
        self->previous = (version){0};
        match_recording(self, &self->current);
        recorder_adopt_digest(self->recorder, self->current.digest);
    }
    require_rerun(&self->current, time);
    return !self->faulty;
}

#include "player/editor.h"

#include "base/error.h"
#include "posix/message.h"

static void discard(version *old) {
    brio_scene_destroy(old->loaded);
    file_watch_destroy(old->files);
    *old = (version){0};
}

brio_result editor_open(editor *self, brio_replay *tape, const char *replay_path, const brio_scene_desc *options,
                        brio_error *error) {
    *self = (editor){.options = *options};
    *tape = (brio_replay){0};
    self->current.files = file_watch_create();
    self->options.host.watcher = file_watcher(self->current.files);
    if (!self->current.files) return BRIO_NO_MEMORY(error);
    brio_result result = replay_load_scene(tape, replay_path, &self->options, &self->current.loaded, error);
    if (result != BRIO_OK) return result;
    self->current.digest = tape->scene_digest;
    self->options.replay = tape;
    self->options.params = (const char *const *)tape->params;
    self->options.param_count = tape->param_count;
    self->options.has_seed = tape->seed_source == BRIO_SEED_GIVEN;
    self->options.seed = tape->seed;
    self->settings = *brio_world_settings(brio_scene_world(self->current.loaded));
    return BRIO_OK;
}

void editor_close(editor *self) {
    discard(&self->previous);
    discard(&self->current);
    file_watch_destroy(self->refused);
}

void editor_rewind(editor *self, double time) {
    self->must_rerun = true;
    self->rerun_time = time;
}

/* An edit may change the seed or the tick rate, and a recording must name those of the version that plays. */
static void match_tape(editor *self, const brio_scene_settings *settings) {
    recorder_adopt(self->input, (int64_t)settings->seed, settings->tick_rate);
}

brio_result editor_prepare(editor *self, brio_error *error) {
    brio_result result = self->must_rerun ? brio_scene_restart(self->current.loaded, self->rerun_time, error) : BRIO_OK;
    if (result != BRIO_OK) return result;
    self->settings = *brio_world_settings(brio_scene_world(self->current.loaded));
    if (self->must_rerun) match_tape(self, &self->settings);
    recorder_adopt_digest(self->input, self->current.digest);
    self->must_rerun = false;
    return BRIO_OK;
}

/* Only the newest version's files count: while they stay as they are, it would fail in the same way again. */
bool editor_sees_change(editor *self, double now) {
    return file_watch_changed(self->refused ? self->refused : self->current.files, now);
}

static void report(editor *self, const brio_error *problem) {
    self->problem = *problem;
    tell("%s", problem->message);
}

static void refuse(editor *self, version *failed) {
    brio_scene_destroy(failed->loaded);
    file_watch_destroy(self->refused);
    self->refused = failed->files;
    *failed = (version){0};
}

static brio_result try_version(editor *self, version *fresh, const brio_frame_desc *frame, brio_error *error) {
    brio_scene_desc options = self->options;
    options.host.watcher = file_watcher(fresh->files);
    brio_result result = brio_scene_load(&options, &fresh->loaded, error);
    if (result != BRIO_OK) return result;
    fresh->digest = brio_scene_digest(fresh->loaded);
    double old_rate = self->input->tape->tick_rate;
    const brio_scene_settings *settings = brio_world_settings(brio_scene_world(fresh->loaded));
    if (settings->tick_rate != old_rate) editor_rewind(self, frame->time); /* the old one's ticks no longer fit */
    match_tape(self, settings);
    brio_scene_mute_until(fresh->loaded, frame->time);
    result = brio_scene_advance(fresh->loaded, frame->time, error);
    brio_draw_list list = {0};
    if (result == BRIO_OK) result = brio_world_draw(brio_scene_world(fresh->loaded), frame, &list, error);
    brio_draw_list_free(&list);
    if (result != BRIO_OK) match_tape(self, &self->settings);
    return result;
}

bool editor_reload(editor *self, const brio_frame_desc *frame) {
    brio_error problem;
    version fresh = {.files = file_watch_create()};
    brio_result result =
        fresh.files ? try_version(self, &fresh, frame, &problem) : (brio_result)BRIO_NO_MEMORY(&problem);
    if (result != BRIO_OK) {
        report(self, &problem);
        refuse(self, &fresh);
        return false;
    }
    discard(&self->previous);
    if (self->faulty) discard(&self->current);
    self->previous = self->current;
    self->current = fresh;
    recorder_adopt_digest(self->input, fresh.digest);
    file_watch_destroy(self->refused);
    self->refused = NULL;
    self->faulty = self->must_rerun = false;
    self->problem.message[0] = '\0';
    brio_scene_settings old = self->settings,
                        now = self->settings = *brio_world_settings(brio_scene_world(fresh.loaded));
    if (now.size.x != old.size.x || now.size.y != old.size.y || now.viewport != old.viewport) {
        recorder_forget_views(self->input);
        editor_rewind(self, frame->time);
    }
    return true;
}

bool editor_fall_back(editor *self, const brio_error *problem, double time) {
    /* The user can mend only the newest version, so an older one's failure does not replace its problem. */
    if (self->refused) {
        tell("in the version before: %s", problem->message);
    } else {
        report(self, problem);
    }
    editor_rewind(self, time);
    self->faulty = !self->previous.loaded;
    if (self->faulty) return false;
    if (self->refused) {
        discard(&self->current);
    } else {
        refuse(self, &self->current);
    }
    self->current = self->previous;
    self->previous = (version){0};
    return true;
}

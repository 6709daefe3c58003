/* An interruption writes the replay from another thread, so it changes only while interruptions are held. */
#include "player/recorder.h"

#include "native/message.h"

static brio_result save(player_recorder *self, brio_error *error) {
    if (!self->path || !self->begun) return BRIO_OK;
    brio_result result = replay_write(self->recording, self->path, error);
    journal_close(&self->journal, result != BRIO_OK);
    return result;
}

static void save_or_tell(void *user) {
    brio_error error;
    if (save(user, &error) != BRIO_OK) tell("%s", error.message);
}

brio_result recorder_open(player_recorder *self, brio_replay *recording, const char *path, brio_error *error) {
    *self = (player_recorder){.recording = recording, .path = path};
    if (!path) return BRIO_OK;
    brio_result result = replay_check_writable(path, error);
    if (result != BRIO_OK) return result;
    self->saving = (cleanup){save_or_tell, self};
    interrupt_add_cleanup(&self->saving);
    return BRIO_OK;
}

brio_result recorder_close(player_recorder *self, brio_result outcome, brio_error *error) {
    interrupt_hold();
    interrupt_remove_cleanup(&self->saving);
    if (outcome == BRIO_OK) {
        outcome = save(self, error);
    } else {
        save_or_tell(self);
    }
    interrupt_allow();
    return outcome;
}

brio_result recorder_add(player_recorder *self, brio_input_event event, brio_error *error) {
    event.tick = self->recording->end + 1;
    brio_input_event *superseded = brio_replay_find_superseded(self->recording, &event);
    if (!superseded && self->path && self->recording->count == BRIO_REPLAY_MAX_EVENTS) {
        return brio_fail(error, BRIO_ERROR_LIMIT, "the recording ends here: a replay can have %d events at most",
                         BRIO_REPLAY_MAX_EVENTS);
    }
    interrupt_hold();
    if (superseded) *superseded = event;
    brio_result result = superseded ? BRIO_OK : brio_replay_append(self->recording, &event, error);
    interrupt_allow();
    return result;
}

void recorder_reach(player_recorder *self, double time) {
    int64_t tick = brio_replay_tick_at(self->recording, time);
    interrupt_hold();
    if (tick > self->recording->end) self->recording->end = tick;
    if (self->path && !self->begun) journal_open(&self->journal, self->path);
    self->begun = true;
    journal_update(&self->journal, self->recording);
    interrupt_allow();
}

void recorder_cut(player_recorder *self, double time) {
    brio_replay *recording = self->recording;
    interrupt_hold();
    brio_replay_cut(recording, brio_replay_tick_at(recording, time));
    journal_rewrite(&self->journal, self->path, recording);
    interrupt_allow();
}

brio_replay recorder_set_aside(player_recorder *self) {
    brio_replay *recording = self->recording, old = *recording;
    interrupt_hold();
    recording->events = NULL;
    recording->count = recording->capacity = 0;
    recording->end = 0;
    recording->told = (brio_answers){0};
    interrupt_allow();
    return old;
}

void recorder_settle(player_recorder *self, brio_replay *old, bool restore) {
    brio_replay dropped = restore ? *self->recording : *old;
    interrupt_hold();
    if (restore) {
        *self->recording = *old;
    } else {
        journal_rewrite(&self->journal, self->path, self->recording);
    }
    interrupt_allow();
    dropped.params = NULL; /* both had the same */
    dropped.param_count = 0;
    brio_replay_release(&dropped);
}

void recorder_adopt(player_recorder *self, int64_t seed, double tick_rate) {
    brio_replay *recording = self->recording;
    double old_rate = recording->tick_rate;
    if (seed == recording->seed && tick_rate == old_rate) return;
    interrupt_hold();
    recording->seed = seed;
    recording->tick_rate = tick_rate;
    int64_t old_end = recording->end;
    recording->end = brio_replay_tick_at(recording, (double)old_end / old_rate);
    for (size_t i = 0; i < recording->count; i++) {
        brio_input_event *event = &recording->events[i];
        event->tick =
            event->tick > old_end ? recording->end + 1 : brio_replay_tick_at(recording, (double)event->tick / old_rate);
    }
    for (size_t i = 0; i < recording->told.count; i++)
        recording->told.items[i].tick =
            brio_replay_tick_at(recording, (double)recording->told.items[i].tick / old_rate);
    journal_rewrite(&self->journal, self->path, recording);
    interrupt_allow();
}

void recorder_adopt_digest(player_recorder *self, uint64_t digest) {
    if (digest == self->recording->scene_digest) return;
    interrupt_hold();
    self->recording->scene_digest = digest;
    journal_rewrite(&self->journal, self->path, self->recording);
    interrupt_allow();
}

void recorder_forget_views(player_recorder *self) {
    brio_replay *recording = self->recording;
    interrupt_hold();
    size_t kept = 0;
    for (size_t i = 0; i < recording->count; i++) {
        if (recording->events[i].type != BRIO_INPUT_VIEW) recording->events[kept++] = recording->events[i];
    }
    recording->count = kept;
    journal_rewrite(&self->journal, self->path, recording);
    interrupt_allow();
}

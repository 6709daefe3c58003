/* An interruption writes the replay from another thread, so it changes only while interruptions are held. */
#include "player/recorder.h"

#include "posix/message.h"

static brio_result save(recorder *self, brio_error *error) {
    if (!self->path || !self->begun) return BRIO_OK;
    brio_result result = replay_write(self->tape, self->path, error);
    journal_close(&self->spare, result != BRIO_OK);
    return result;
}

static void save_or_tell(void *user) {
    brio_error error;
    if (save(user, &error) != BRIO_OK) tell("%s", error.message);
}

brio_result recorder_open(recorder *self, brio_replay *tape, const char *path, brio_error *error) {
    *self = (recorder){.tape = tape, .path = path};
    if (!path) return BRIO_OK;
    brio_result result = replay_check_writable(path, error);
    if (result != BRIO_OK) return result;
    self->saving = (cleanup){save_or_tell, self};
    interrupt_add_cleanup(&self->saving);
    return BRIO_OK;
}

brio_result recorder_close(recorder *self, brio_result outcome, brio_error *error) {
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

/* A mouse reports far more often than a tick runs, and only its last position in a row would be seen. */
static brio_input_event *find_superseded(const brio_replay *tape, const brio_input_event *event) {
    if (event->type != BRIO_INPUT_POINTER && event->type != BRIO_INPUT_AXIS && event->type != BRIO_INPUT_VIEW) {
        return NULL;
    }
    for (size_t i = tape->count; i-- > 0;) {
        brio_input_event *earlier = &tape->events[i];
        if (earlier->tick != event->tick || earlier->type != event->type) break;
        if (earlier->which == event->which) return earlier;
    }
    return NULL;
}

brio_result recorder_add(recorder *self, brio_input_event event, brio_error *error) {
    event.tick = self->tape->end + 1;
    brio_input_event *superseded = find_superseded(self->tape, &event);
    if (!superseded && self->path && self->tape->count == BRIO_REPLAY_MAX_EVENTS) {
        return brio_fail(error, BRIO_ERROR_LIMIT, "the recording ends here: a replay can have %d events at most",
                         BRIO_REPLAY_MAX_EVENTS);
    }
    interrupt_hold();
    if (superseded) *superseded = event;
    brio_result result = superseded ? BRIO_OK : brio_replay_append(self->tape, &event, error);
    interrupt_allow();
    return result;
}

void recorder_reach(recorder *self, double time) {
    int64_t tick = brio_replay_tick_at(self->tape, time);
    interrupt_hold();
    if (tick > self->tape->end) self->tape->end = tick;
    if (self->path && !self->begun) journal_open(&self->spare, self->path);
    self->begun = true;
    journal_update(&self->spare, self->tape);
    interrupt_allow();
}

void recorder_cut(recorder *self, double time) {
    brio_replay *tape = self->tape;
    interrupt_hold();
    brio_replay_cut(tape, brio_replay_tick_at(tape, time));
    journal_rewrite(&self->spare, self->path, tape);
    interrupt_allow();
}

void recorder_adopt(recorder *self, int64_t seed, double tick_rate) {
    brio_replay *tape = self->tape;
    double old_rate = tape->tick_rate;
    if (seed == tape->seed && tick_rate == old_rate) return;
    interrupt_hold();
    tape->seed = seed;
    tape->tick_rate = tick_rate;
    int64_t old_end = tape->end;
    tape->end = brio_replay_tick_at(tape, (double)old_end / old_rate);
    for (size_t i = 0; i < tape->count; i++) {
        brio_input_event *event = &tape->events[i];
        event->tick = event->tick > old_end ? tape->end + 1 : brio_replay_tick_at(tape, (double)event->tick / old_rate);
    }
    for (size_t i = 0; i < tape->told.count; i++)
        tape->told.items[i].tick = brio_replay_tick_at(tape, (double)tape->told.items[i].tick / old_rate);
    journal_rewrite(&self->spare, self->path, tape);
    interrupt_allow();
}

void recorder_adopt_digest(recorder *self, uint64_t digest) {
    if (digest == self->tape->scene_digest) return;
    interrupt_hold();
    self->tape->scene_digest = digest;
    journal_rewrite(&self->spare, self->path, self->tape);
    interrupt_allow();
}

void recorder_forget_views(recorder *self) {
    brio_replay *tape = self->tape;
    interrupt_hold();
    size_t kept = 0;
    for (size_t i = 0; i < tape->count; i++) {
        if (tape->events[i].type != BRIO_INPUT_VIEW) tape->events[kept++] = tape->events[i];
    }
    tape->count = kept;
    journal_rewrite(&self->spare, self->path, tape);
    interrupt_allow();
}

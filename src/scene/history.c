#include "scene/history.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/saves/saves.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

static void drop_changes_from(history *past, size_t first) {
    while (past->count > first) {
        host_change *last = &past->items[--past->count];
        past->bytes -= sizeof *last + last->size;
        free(last->data);
    }
}

void release_history(history *past) {
    drop_changes_from(past, 0);
    free(past->items);
    *past = (history){0};
}

const host_change *next_change(const scene *loaded, double time) {
    size_t next = loaded->run.changes_made;
    return next < loaded->past.count && loaded->past.items[next].time <= time ? &loaded->past.items[next] : NULL;
}

bool changed_after(const scene *loaded, double time) {
    size_t made = loaded->run.changes_made;
    return made > 0 && loaded->past.items[made - 1].time > time;
}

static brio_result apply(scene *loaded, const host_change *change, brio_error *error) {
    bool outer = loaded->changing;
    loaded->changing = true;
    if (!loaded->run.limits.running) renew_limits(loaded);
    brio_result result = change->apply(loaded, change->data, error);
    loaded->changing = outer;
    return result;
}

/* One that failed is made again too, since a script may have done half of its work. The host has had its error. */
brio_result repeat_change(scene *loaded, brio_error *error) {
    (void)apply(loaded, &loaded->past.items[loaded->run.changes_made++], &(brio_error){{0}});
    return report_stop(loaded, error);
}

/* A change after going back starts another future. */
static brio_result take_over(scene *loaded, brio_error *error) {
    double time = loaded->time;
    if (time >= loaded->latest) return BRIO_OK;
    brio_replay *replay = loaded->options.replay;
    int64_t tick = brio_replay_tick_at(replay, time);
    /* A world that nothing has changed can be drawn in its past, and so may be ahead. */
    bool is_ahead = brio_replay_tick_at(replay, loaded->run.time) > tick || loaded->run.failure != BRIO_OK;
    if (is_ahead) BRIO_TRY(check_can_go_back(loaded, error));
    drop_changes_from(&loaded->past, loaded->run.changes_made);
    undo_scores_after(loaded, tick);
    lock_replay(loaded, true);
    brio_replay_cut(replay, tick);
    lock_replay(loaded, false);
    loaded->furthest = loaded->latest = time;
    if (is_ahead) BRIO_TRY(run_again(loaded, error));
    return is_ahead ? advance_scene(loaded, time, error) : BRIO_OK;
}

void forget_history(scene *loaded, const char *reason) {
    release_history(&loaded->past);
    loaded->past.lost = reason;
    loaded->run.changes_made = 0;
}

/* The events of a host's own replay are the host's to limit. */
static void keep_within_limit(scene *loaded) {
    brio_replay *own = &loaded->own_replay;
    int64_t megabytes = loaded->options.history_memory ? loaded->options.history_memory : BRIO_HISTORY_MEMORY;
    if (!loaded->past.lost && (loaded->past.bytes + own->count * sizeof *own->events) >> 20 >= (uint64_t)megabytes)
        forget_history(loaded, "its input and the host's changes have outgrown history_memory");
    size_t done = loaded->run.events_queued;
    if (!loaded->past.lost || done == 0 || own->count == 0) return;
    own->count -= done;
    memmove(own->events, own->events + done, own->count * sizeof *own->events);
    loaded->run.events_queued = 0;
}

static brio_result keep_and_apply(scene *loaded, host_change *change, const char *cannot_keep, brio_error *error) {
    history *past = &loaded->past;
    BRIO_TRY(check_usable(loaded, error));
    BRIO_TRY(take_over(loaded, error));
    BRIO_TRY(brio_grow(NULL, &past->items, &past->capacity, past->count + 1, sizeof *change, error));
    loaded->replaying = loaded->replaying && loaded->time < loaded->furthest;
    change->time = loaded->time;
    brio_result result = apply(loaded, change, error);
    if (past->lost || (cannot_keep && result != BRIO_OK)) return result;
    past->items[past->count++] = *change;
    past->bytes += sizeof *change + change->size;
    loaded->run.changes_made = past->count;
    change->data = NULL;
    if (cannot_keep) forget_history(loaded, cannot_keep);
    keep_within_limit(loaded);
    return result;
}

brio_result make_change(scene *loaded, host_change change, const char *cannot_keep, brio_error *error) {
    brio_result result;
    if (loaded->changing) { /* it is part of one that is kept */
        result = apply(loaded, &change, error);
    } else {
        scene_entry entry;
        result = enter_scene(loaded, &entry, error);
        if (result == BRIO_OK) result = leave_scene(&entry, keep_and_apply(loaded, &change, cannot_keep, entry.error));
    }
    free(change.data);
    return result;
}

brio_result brio_scene_apply(brio_scene *loaded, brio_scene_change *change, const void *data, size_t size,
                             brio_error *error) {
    if (!change) return BRIO_INVALID(error, "the change is NULL");
    void *copy = size ? brio_duplicate(NULL, data, size) : NULL;
    if (size && !copy) return BRIO_NO_MEMORY(error);
    return make_change(loaded, (host_change){.apply = change, .data = copy, .size = size}, NULL, error);
}

static brio_result add_input(scene *loaded, brio_input_event event, brio_error *error) {
    brio_replay *replay = loaded->options.replay;
    BRIO_TRY(check_usable(loaded, error));
    BRIO_TRY(brio_input_check(&event, error));
    int64_t next = brio_replay_tick_at(replay, loaded->time) + 1;
    if (event.tick == 0) event.tick = next;
    if (event.tick < next) {
        return BRIO_INVALID(error, "input: tick %lld has been run; the next is %lld", (long long)event.tick,
                            (long long)next);
    }
    BRIO_TRY(take_over(loaded, error));
    lock_replay(loaded, true);
    brio_result result = brio_replay_append(replay, &event, error);
    for (size_t i = replay->count - 1; result == BRIO_OK && i > 0 && replay->events[i - 1].tick > event.tick; i--) {
        replay->events[i] = replay->events[i - 1];
        replay->events[i - 1] = event;
    }
    lock_replay(loaded, false);
    keep_within_limit(loaded);
    return result;
}

brio_result brio_scene_input(brio_scene *loaded, const brio_input_event *event, brio_error *error) {
    if (!event) return BRIO_INVALID(error, "the event is NULL");
    scene_entry entry;
    BRIO_TRY(enter_scene(loaded, &entry, error));
    return leave_scene(&entry, add_input(loaded, *event, entry.error));
}

#include "scene/history.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/saves/saves.h"
#include "scene/scene.h"
#include "scene/vm/limits.h"

#include <stdlib.h>
#include <string.h>

const host_change *brio_next_change(const brio_scene *scene, double time) {
    size_t next = scene->run.changes_made;
    return next < scene->past.count && scene->past.items[next].time <= time ? &scene->past.items[next] : NULL;
}

bool brio_changed_after(const brio_scene *scene, double time) {
    size_t made = scene->run.changes_made;
    return made > 0 && scene->past.items[made - 1].time > time;
}

static brio_result apply(brio_scene *scene, const host_change *change, brio_error *error) {
    bool outer = scene->changing;
    scene->changing = true;
    if (!scene->run.limits.running) brio_renew_limits(scene);
    brio_result result = change->apply(scene, change->data, error);
    scene->changing = outer;
    return result;
}

/* One that failed is made again too, since a script may have done half of its work. The host has had its error. */
brio_result brio_repeat_change(brio_scene *scene, brio_error *error) {
    (void)apply(scene, &scene->past.items[scene->run.changes_made++], &(brio_error){{0}});
    return brio_report_stop(scene, error);
}

/* A change after going back drops the changes and the input that lay ahead. */
static brio_result take_over(brio_scene *scene, brio_error *error) {
    double time = scene->time;
    if (time >= scene->latest) return BRIO_OK;
    brio_replay *replay = scene->options.replay;
    int64_t tick = brio_replay_tick_at(replay, time);
    /* A world that nothing has changed can be drawn in its past, and so may be ahead. */
    bool is_ahead = brio_replay_tick_at(replay, scene->run.time) > tick || scene->run.failure != BRIO_OK;
    if (is_ahead) BRIO_TRY(brio_check_can_go_back(scene, error));
    brio_drop_changes_from(&scene->past, scene->run.changes_made);
    brio_undo_scores_after(scene, tick);
    brio_lock_replay(scene, true);
    brio_replay_cut(replay, tick);
    brio_lock_replay(scene, false);
    scene->furthest = scene->latest = time;
    if (is_ahead) BRIO_TRY(brio_execute_again(scene, error));
    return is_ahead ? brio_advance_scene(scene, time, error) : BRIO_OK;
}

/* The events of a host's own replay are the host's to limit. */
static void keep_within_limit(brio_scene *scene) {
    brio_replay *own = &scene->own_replay;
    int64_t megabytes = scene->options.history_memory ? scene->options.history_memory : BRIO_HISTORY_MEMORY;
    if (!scene->past.lost && (scene->past.bytes + own->count * sizeof *own->events) >> 20 >= (uint64_t)megabytes)
        brio_forget_history(scene, "its input and the host's changes have outgrown history_memory");
    size_t done = scene->run.events_queued;
    if (!scene->past.lost || done == 0 || own->count == 0) return;
    own->count -= done;
    memmove(own->events, own->events + done, own->count * sizeof *own->events);
    scene->run.events_queued = 0;
}

static brio_result keep_and_apply(brio_scene *scene, host_change *change, const char *cannot_keep, brio_error *error) {
    history *past = &scene->past;
    BRIO_TRY(brio_check_usable(scene, error));
    BRIO_TRY(take_over(scene, error));
    BRIO_TRY(brio_grow(NULL, &past->items, &past->capacity, past->count + 1, sizeof *change, error));
    scene->replaying = scene->replaying && scene->time < scene->furthest;
    change->time = scene->time;
    brio_result result = apply(scene, change, error);
    if (brio_is_stopped(scene)) { /* kept, it would stop the scene each time that it came this far */
        scene->run.failure = brio_report_stop(scene, error);
        scene->run.failure_text = *error;
        return scene->run.failure;
    }
    if (past->lost || (cannot_keep && result != BRIO_OK)) return result;
    past->items[past->count++] = *change;
    past->bytes += sizeof *change + change->size;
    scene->run.changes_made = past->count;
    change->data = NULL;
    if (cannot_keep) brio_forget_history(scene, cannot_keep);
    keep_within_limit(scene);
    return result;
}

brio_result brio_make_change(brio_scene *scene, host_change change, const char *cannot_keep, brio_error *error) {
    brio_result result;
    if (scene->changing) { /* it is part of one that is kept */
        result = apply(scene, &change, error);
    } else {
        scene_entry entry;
        result = brio_enter_scene(scene, &entry, error);
        if (result == BRIO_OK)
            result = brio_leave_scene(&entry, keep_and_apply(scene, &change, cannot_keep, entry.error));
    }
    if (change.release && change.data) change.release(change.data);
    free(change.data);
    return result;
}

brio_result brio_scene_apply(brio_scene *scene, brio_scene_change *change, const void *data, size_t size,
                             brio_error *error) {
    if (!change) return BRIO_INVALID(error, "the change is NULL");
    void *copy = size ? brio_duplicate(NULL, data, size) : NULL;
    if (size && !copy) return BRIO_NO_MEMORY(error);
    return brio_make_change(scene, (host_change){.apply = change, .data = copy, .size = size}, NULL, error);
}

static brio_result add_input(brio_scene *scene, brio_input_event event, brio_error *error) {
    brio_replay *replay = scene->options.replay;
    BRIO_TRY(brio_check_usable(scene, error));
    BRIO_TRY(brio_input_check(&event, error));
    int64_t next = brio_replay_tick_at(replay, scene->time) + 1;
    if (event.tick == 0) event.tick = next;
    if (event.tick < next) {
        return BRIO_INVALID(error, "input: tick %lld has been run; the next is %lld", (long long)event.tick,
                            (long long)next);
    }
    BRIO_TRY(take_over(scene, error));
    brio_lock_replay(scene, true);
    brio_result result = brio_replay_append(replay, &event, error);
    for (size_t i = replay->count - 1; result == BRIO_OK && i > 0 && replay->events[i - 1].tick > event.tick; i--) {
        replay->events[i] = replay->events[i - 1];
        replay->events[i - 1] = event;
    }
    brio_lock_replay(scene, false);
    keep_within_limit(scene);
    return result;
}

brio_result brio_scene_input(brio_scene *scene, const brio_input_event *event, brio_error *error) {
    if (!event) return BRIO_INVALID(error, "the event is NULL");
    scene_entry entry;
    BRIO_TRY(brio_enter_scene(scene, &entry, error));
    return brio_leave_scene(&entry, add_input(scene, *event, entry.error));
}

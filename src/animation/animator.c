/* An animator's memory, and the lives of its playables. */
#include "animation/animator.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

brio_result brio_animator_create(const brio_allocator *allocator, brio_animator **out, brio_error *error) {
    brio_allocator given = allocator ? *allocator : (brio_allocator){0};
    *out = brio_allocate(&given, 1, sizeof **out);
    if (!*out) return BRIO_NO_MEMORY(error);
    (*out)->allocator = given;
    return BRIO_OK;
}

void brio_animator_destroy(brio_animator *animator) {
    if (!animator) return;
    for (size_t i = 0; i < animator->handles.count; i++) {
        const brio_playable *playable = animator->handles.slots[i].object;
        if (playable) brio_playable_retire(animator, playable->root);
    }
    brio_allocator allocator = animator->allocator;
    brio_pool_release(&animator->pool, &allocator);
    brio_free(&allocator, animator->handles.slots);
    brio_free(&allocator, animator->queue);
    brio_free(&allocator, animator->running);
    brio_free(&allocator, animator->glides);
    brio_free(&allocator, animator->updaters);
    brio_free(&allocator, animator->sorting);
    brio_free(&allocator, animator->variables.entries);
    brio_free(&allocator, animator);
}

double brio_animator_now(const brio_animator *animator) {
    return animator->now;
}

brio_result brio_animator_allow(const brio_animator *animator, brio_error *error) {
    if (!animator) return BRIO_INVALID(error, "the animator is NULL");
    if (animator->overrun) return brio_refuse_chain(animator, error);
    return animator->host.allow ? animator->host.allow(animator->host.user, error) : BRIO_OK;
}

brio_result brio_find_playable(const brio_animator *animator, brio_animation animation, brio_playable **out,
                               brio_error *error) {
    if (!animator) return BRIO_INVALID(error, "the animator is NULL");
    *out = brio_handles_find(&animator->handles, animation.bits);
    if (*out) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_STALE, "the animation has ended or been cancelled, or never existed");
}

brio_result brio_playable_allocate(brio_animator *animator, size_t size, size_t track_count, brio_playable **out,
                                   brio_error *error) {
    const brio_allocator *allocator = &animator->allocator;
    BRIO_TRY(brio_handles_reserve(&animator->handles, allocator, BRIO_MAX_ANIMATIONS, "animations", error));
    size_t playables = animator->handles.count, tracks = animator->track_count + track_count;
    BRIO_TRY(brio_grow(allocator, &animator->queue, &animator->queue_capacity, playables, sizeof(brio_queued), error));
    BRIO_TRY(brio_grow(allocator, &animator->running, &animator->running_capacity, playables, sizeof(void *), error));
    BRIO_TRY(brio_grow(allocator, &animator->glides, &animator->glide_capacity, playables, sizeof(brio_glide), error));
    BRIO_TRY(
        brio_grow(allocator, &animator->updaters, &animator->updater_capacity, playables, sizeof(brio_updater), error));
    BRIO_TRY(brio_grow(allocator, &animator->sorting, &animator->sorting_capacity, tracks, sizeof(void *), error));
    brio_playable *playable = *out = brio_pool_take(&animator->pool, allocator, size);
    if (!playable) return BRIO_NO_MEMORY(error);
    playable->root = playable;
    playable->size = size;
    playable->holds = 1;
    playable->crossed_at = -HUGE_VAL;
    playable->tracks = (brio_track *)(playable + 1);
    playable->track_count = playable->counts.tracks = playable->counts.undisplaced = playable->counts.living =
        track_count;
    for (size_t i = 0; i < track_count; i++) {
        playable->tracks[i] = (brio_track){
            .playable = playable, .cancelled_at = HUGE_VAL, .cancellation = UINT64_MAX, .shown_at = (double)NAN};
    }
    animator->track_count = tracks;
    return BRIO_OK;
}

static void end_tree(brio_animator *animator, brio_playable *playable) {
    for (brio_playable *child = playable->first_child; child; child = child->next_sibling) end_tree(animator, child);
    for (size_t i = 0; i < playable->track_count; i++) brio_track_unlink(animator, &playable->tracks[i]);
    if (playable->handle.bits != 0) brio_handles_remove(&animator->handles, playable->handle.bits);
    playable->handle.bits = 0;
}

void brio_playable_retire(brio_animator *animator, brio_playable *playable) {
    brio_dequeue_tree(animator, playable);
    brio_unlist_unsettled(animator, playable);
    brio_withdraw_onsets(animator, playable);
    end_tree(animator, playable);
    if (playable->parent) return;
    brio_root_leave_timebase(playable);
    brio_playable_release(animator, playable);
}

static void free_tree(brio_animator *animator, brio_playable *playable) {
    for (brio_playable *child = playable->first_child, *next; child; child = next) {
        next = child->next_sibling;
        free_tree(animator, child);
    }
    for (brio_label *label = playable->labels, *next; label; label = next) {
        next = label->next;
        brio_pool_give(&animator->pool, label, sizeof *label + strlen(label->name) + 1);
    }
    for (size_t i = 0; i < playable->track_count; i++) {
        brio_signal_release(playable->tracks[i].keys);
        brio_path_release(playable->tracks[i].path);
        if (!playable->tracks[i].transition) continue;
        brio_transition_release(playable->tracks[i].transition);
        brio_free(&animator->allocator, playable->tracks[i].transition);
    }
    animator->track_count -= playable->track_count;
    brio_pool_give(&animator->pool, playable, playable->size);
}

void brio_playable_release(brio_animator *animator, brio_playable *root) {
    if (--root->holds == 0) free_tree(animator, root);
}

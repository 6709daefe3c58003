/* A target belongs to the last track that started on it. A track that loses its target before its end is overridden,
 * and writes it no more. */
#include "animation/animator.h"

#include "base/number.h"

#include <math.h>

/* A track this near to its end has finished, though its own event at that instant may not have had its turn yet. */
#define NEARLY 1e-7

static void count_standing(brio_track *track, bool lost) {
    if (track->lost == lost) return;
    track->lost = lost;
    for (brio_playable *playable = track->playable; playable; playable = playable->parent) {
        playable->counts.undisplaced = lost ? playable->counts.undisplaced - 1 : playable->counts.undisplaced + 1;
    }
}

void brio_track_link(brio_track *track, brio_target *target) {
    track->target = target;
    track->next_user = target->first_user;
    if (target->first_user) target->first_user->previous_user = track;
    target->first_user = track;
}

static void withdraw_onset(brio_animator *animator, brio_track *track) {
    if (isnan(track->shown_at)) return;
    animator->host.withdraw(animator->host.user, track);
    track->shown_at = (double)NAN;
    track->captured = false;
}

void brio_track_unlink(brio_animator *animator, brio_track *track) {
    brio_target *target = track->target;
    if (!target) return;
    brio_glide_end(animator, track->playable->root);
    withdraw_onset(animator, track);
    *(track->previous_user ? &track->previous_user->next_user : &target->first_user) = track->next_user;
    if (track->next_user) track->next_user->previous_user = track->previous_user;
    if (target->owner == track) target->owner = NULL;
    if (target->previewed == track) target->previewed = NULL;
    track->target = NULL;
    count_standing(track, true);
    for (brio_playable *playable = track->playable; playable; playable = playable->parent) playable->counts.living--;
    if (!target->first_user && target->variable != BRIO_VARIABLE_NONE) brio_variable_remove(animator, target);
}

bool brio_playable_overridden(const brio_playable *playable) {
    const brio_tree_counts *counts = &playable->counts;
    return counts->tracks > 0 && counts->undisplaced == 0 && (counts->timers == 0 || isinf(playable->timing.length));
}

void brio_stop_if_overridden(brio_animator *animator, brio_playable *root) {
    if (!brio_playable_overridden(root) || root->completing || root->handle.bits == 0) return;
    if (!root->keep || root->counts.living == 0) {
        brio_playable_retire(animator, root);
        return;
    }
    double now = brio_root_now(animator, root);
    root->playhead = (brio_playhead){now, brio_playhead_at(&root->playhead, now), 0};
    brio_dequeue_tree(animator, root);
}

bool brio_track_finished(const brio_track *track, double now) {
    const brio_playable *root = track->playable->root, *widest = track->playable;
    for (const brio_playable *playable = widest; playable; playable = playable->parent) {
        if (playable->timing.passes > 1 || playable->timing.flipped) widest = playable;
    }
    double time = brio_playable_time(widest, brio_playhead_at(&root->playhead, now));
    return root->backwards ? time <= NEARLY : time >= widest->timing.length - NEARLY;
}

/* Overrides the owner, and the earlier tracks that a loop would bring round again. Its root may be freed by this. */
static void override_owner(brio_animator *animator, brio_track *owner) {
    for (brio_track *track = owner; track; track = track->earlier) {
        if (track->begun && !brio_track_finished(track, brio_root_now(animator, track->playable->root)))
            count_standing(track, true);
    }
    brio_stop_if_overridden(animator, owner->playable->root);
}

static void take(brio_animator *animator, brio_track *track) {
    brio_track *owner = track->target->owner;
    if (owner) brio_glide_end(animator, owner->playable->root);
    track->target->owner = track;
    track->target->written = track->target->previewed = NULL;
    if (owner && owner->playable->root != track->playable->root) override_owner(animator, owner);
}

static void capture_variable(const brio_animator *animator, brio_track *track) {
    const brio_target *target = track->target;
    const brio_track *owner = target->owner;
    if (owner && owner->playable->root == track->playable->root) {
        brio_track_follow(track, owner, brio_root_now(animator, owner->playable->root));
        return;
    }
    if (target->previewed == track) { /* it found its base, if it needs one, before it showed its `from` */
        track->captured = true;
        return;
    }
    if (owner) brio_track_write(animator, owner, BRIO_VIEW_SHOWN);
    brio_capture found;
    int count = brio_capture_count(track);
    if (count > 0) brio_variable_read(target, target->address, found.numbers[0]);
    /* The value is the variable's, which the game may have changed. Only the speed is the owner's. */
    brio_capture moving;
    for (int i = 0; count > 1 && i < count; i++) {
        double time = (owner ? brio_root_now(animator, owner->playable->root) : 0) + i * BRIO_CAPTURE_STEP;
        if (owner) brio_track_sample(owner, &owner->playable->root->playhead, time, BRIO_VIEW_SHOWN, moving.numbers[i]);
        for (uint32_t n = 0; n < track->count; n++) {
            found.numbers[i][n] = found.numbers[0][n] + (owner ? moving.numbers[i][n] - moving.numbers[0][n] : 0);
        }
    }
    brio_track_capture(track, &found, track->playable->root->pace);
}

void brio_take_onsets(brio_animator *animator, brio_playable *root, double position) {
    for (brio_track *track; (track = root->next_onset) && track->onset <= position; root->next_onset = track->next) {
        if (track->begun || track->lost) continue;
        root->begun = track->begun = true;
        track->waiting = false;
        track->shown_at = (double)NAN;
        if (track->target->variable != BRIO_VARIABLE_NONE) capture_variable(animator, track);
        take(animator, track);
    }
}

void brio_take_back(brio_animator *animator, brio_playable *root) {
    root->next_onset = NULL;
    for (brio_track *track = root->first_track; track; track = track->next) {
        if (!track->target) continue;
        count_standing(track, false);
        if (track->begun) take(animator, track);
        if (!track->begun && !root->next_onset) root->next_onset = track;
    }
}

void brio_show_onsets(brio_animator *animator, brio_playable *root, double reached) {
    double now = brio_root_now(animator, root);
    for (brio_track *track = root->next_onset; track; track = track->next) {
        if (track->begun || track->lost) continue;
        double time = track->onset <= reached ? now : brio_onset_time(root, track->onset);
        if (isinf(time)) return;
        if (track->target->variable == BRIO_VARIABLE_NONE) {
            track->waiting = track->onset > reached;
            track->shown_at = brio_max(time, now);
            animator->host.show(animator->host.user, track, track->shown_at, root->playhead, true);
        }
        if (time > now + BRIO_INSTANT) brio_preview(animator, track);
    }
}

/* In reverse order, or the host would shift all the later segments for each one. */
void brio_withdraw_onsets(brio_animator *animator, brio_playable *root) {
    if (!root->next_onset || !animator->host.withdraw) return;
    for (brio_track *track = root->last_track; track != root->next_onset->previous; track = track->previous) {
        withdraw_onset(animator, track);
    }
}

/* A root that is stopped may be retired, which changes the target's list. So the roots are found first, and held. */
static void stop_users(brio_animator *animator, brio_target *target, bool drop) {
    size_t count = 0;
    for (brio_track *track = target->first_user; track; track = track->next_user) {
        animator->sorting[count++] = track;
        track->playable->root->holds++;
    }
    for (size_t i = 0; drop && i < count; i++) brio_track_unlink(animator, animator->sorting[i]);
    for (size_t i = 0; i < count; i++) {
        brio_playable *root = animator->sorting[i]->playable->root;
        brio_stop_if_overridden(animator, root);
        brio_playable_release(animator, root);
    }
}

void brio_target_replace(brio_animator *animator, brio_target *target) {
    if (!target->first_user) return;
    brio_animator_settle(animator);
    for (brio_track *track = target->first_user; track; track = track->next_user) {
        const brio_playable *root = track->playable->root;
        if (root->paused && !root->begun) continue; /* it has yet to start, and so will be the later one */
        if (track->begun && brio_track_finished(track, brio_root_now(animator, track->playable->root))) continue;
        withdraw_onset(animator, track);
        count_standing(track, true);
    }
    target->owner = NULL;
    stop_users(animator, target, false);
}

void brio_target_drop(brio_animator *animator, brio_target *target) {
    stop_users(animator, target, true);
}

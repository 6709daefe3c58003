/* Showing a `from` before its tween begins, so that what is to fade in is not seen first and then vanishes. */
#include "animation/animator.h"

/* Whether it is the first of its tree on its target, and will set out from a `from`. */
static bool leads_with_from(const brio_track *track) {
    if (!track->has_from || track->earlier) return false;
    for (const brio_playable *playable = track->playable; playable; playable = playable->parent) {
        if (playable->timing.flipped) return false; /* it sets out from its other end */
    }
    return true;
}

/* Whether `other` is moving the target that they share, or will begin to before `track` does. */
static bool comes_first(const brio_animator *animator, brio_track *other, const brio_track *track) {
    const brio_playable *root = other->playable->root;
    if (root == track->playable->root || other->lost) return false;
    if (other->begun)
        return other == track->target->owner && !brio_track_finished(other, brio_root_now(animator, root));
    if (root->unsettled) brio_track_place(other);
    double theirs = brio_instant(brio_onset_time(root, other->onset));
    double ours = brio_instant(brio_onset_time(track->playable->root, track->onset));
    return theirs < ours || (theirs == ours && root->serial < track->playable->root->serial);
}

void brio_preview(brio_animator *animator, brio_track *track) {
    if (!leads_with_from(track)) return;
    /* Searching outwards in both directions finds an earlier one soon, in whichever order many were made. */
    for (brio_track *older = track->next_user, *newer = track->previous_user; older || newer;) {
        if ((older && comes_first(animator, older, track)) || (newer && comes_first(animator, newer, track))) return;
        if (older) older = older->next_user;
        if (newer) newer = newer->previous_user;
    }
    /* As after an assignment, the value stays if the tween is paused or cancelled. */
    brio_target *target = track->target;
    if (target->owner) brio_glide_end(animator, target->owner->playable->root);
    target->owner = NULL;
    if (target->variable == BRIO_VARIABLE_NONE) {
        animator->host.preview(animator->host.user, track);
        return;
    }
    if (brio_track_is_relative(track) && target->previewed != track) {
        double base[BRIO_MAX_CONVERTED];
        brio_variable_read(target, target->address, base);
        brio_track_rebase(track, base);
    }
    target->previewed = track;
    brio_variable_write(target, track->numbers);
}

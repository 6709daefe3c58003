/* Putting a tree's tracks in order. It waits until the tree is needed, so that n additions cost one sort. */
#include "animation/animator.h"

#include "base/number.h"
#include "base/sort.h"
#include "motion/signal.h"

#include <math.h>

void brio_unsettle(brio_animator *animator, brio_playable *root, double from) {
    root->changed_from = root->unsettled ? brio_min(root->changed_from, from) : from;
    if (root->unsettled) return;
    brio_dequeue_tree(animator, root);
    root->unsettled = true;
    root->previous_unsettled = animator->last_unsettled;
    root->next_unsettled = NULL;
    *(animator->last_unsettled ? &animator->last_unsettled->next_unsettled : &animator->first_unsettled) = root;
    animator->last_unsettled = root;
}

void brio_unlist_unsettled(brio_animator *animator, brio_playable *root) {
    if (!root->unsettled) return;
    root->unsettled = false;
    brio_playable *previous = root->previous_unsettled, *next = root->next_unsettled;
    *(previous ? &previous->next_unsettled : &animator->first_unsettled) = next;
    *(next ? &next->previous_unsettled : &animator->last_unsettled) = previous;
}

/* A timeline that plays backwards shows its last steps first, so all of its tracks must begin when it does. */
void brio_track_place(brio_track *track) {
    track->onset = track->order = 0;
    for (const brio_playable *playable = track->playable; playable->parent; playable = playable->parent) {
        track->order = playable->timing.start + track->order / playable->timing.speed;
        track->onset =
            playable->parent->timing.flipped ? 0 : playable->timing.start + track->onset / playable->timing.speed;
    }
}

static size_t gather(brio_track **list, size_t count, const brio_playable *playable) {
    for (size_t i = 0; i < playable->track_count; i++) {
        brio_track *track = &playable->tracks[i];
        if (!track->target) continue;
        brio_track_place(track);
        track->rank = count;
        list[count++] = track;
    }
    for (const brio_playable *child = playable->first_child; child; child = child->next_sibling) {
        count = gather(list, count, child);
    }
    return count;
}

static bool starts_before(const void *a, const void *b) {
    const brio_track *first = *(brio_track *const *)a, *second = *(brio_track *const *)b;
    double onsets = brio_instant(first->onset) - brio_instant(second->onset);
    double orders = brio_instant(first->order) - brio_instant(second->order);
    return onsets != 0 ? onsets < 0 : orders != 0 ? orders < 0 : first->rank < second->rank;
}

/* Shortcuts span 1, 1, 3, 1, 1, 3, 7, ... tracks, as in a skew binary list. */
static void set_earlier(brio_track *track, brio_track *earlier) {
    brio_track *over = earlier ? earlier->shortcut : NULL;
    bool even = over && over->shortcut && earlier->depth - over->depth == over->depth - over->shortcut->depth;
    track->earlier = earlier;
    track->shortcut = even ? over->shortcut : earlier;
    track->depth = earlier ? earlier->depth + 1 : 0;
}

static void settle(brio_animator *animator, brio_playable *root) {
    brio_track **list = animator->sorting, **link = &root->first_track;
    brio_withdraw_onsets(animator, root);
    size_t count = gather(list, 0, root);
    brio_sort(list, count, sizeof(void *), starts_before);
    for (size_t i = 0; i < count; i++) list[i]->target->last_settled = NULL;
    for (size_t i = 0; i < count; i++) {
        brio_track *track = list[i];
        track->previous = i > 0 ? list[i - 1] : NULL;
        set_earlier(track, track->target->last_settled);
        track->target->last_settled = *link = track;
        link = &track->next;
    }
    *link = NULL;
    root->next_onset = root->first_track;
    root->last_track = count > 0 ? list[count - 1] : NULL;
    brio_show_onsets(animator, root, -HUGE_VAL);
    brio_enqueue(animator, root);
}

void brio_animator_settle(brio_animator *animator) {
    for (brio_playable *root; (root = animator->first_unsettled);) {
        brio_unlist_unsettled(animator, root);
        settle(animator, root);
    }
}

bool brio_settled_at(const brio_animator *animator, double time) {
    const brio_playable *root = animator->first_unsettled;
    while (root && time + 2 * BRIO_INSTANT < root->changed_from) root = root->next_unsettled;
    return !root;
}

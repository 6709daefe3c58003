#include "animation/animator.h"

#include "base/number.h"

#include <math.h>

double brio_instant(double time) {
    return floor(time * 1e9 + 0.5);
}

static int depth_of(const brio_playable *playable) {
    int depth = 0;
    while ((playable = playable->parent)) depth++;
    return depth;
}

/* At one instant a pass ends after all that is in it, and siblings go in the direction of the pass. It starts before
 * them without any rule, since they are queued only once it has started. */
static bool first_in_tree(const brio_playable *a, const brio_playable *b) {
    int lead = depth_of(a) - depth_of(b);
    for (int i = lead; i > 0; i--) a = a->parent;
    for (int i = lead; i < 0; i++) b = b->parent;
    if (a == b) return lead > 0;
    while (a->parent != b->parent) a = a->parent, b = b->parent;
    return (a->serial < b->serial) != brio_playable_backwards(a);
}

static bool before(brio_queued a, brio_queued b) {
    if (a.instant != b.instant) return a.instant < b.instant;
    if (a.playable->root != b.playable->root) return a.playable->root->serial < b.playable->root->serial;
    double first = brio_instant(a.playable->due), second = brio_instant(b.playable->due);
    return first != second ? first < second : first_in_tree(a.playable, b.playable);
}

static void put(brio_animator *animator, size_t at, brio_queued entry) {
    animator->queue[at] = entry;
    entry.playable->queued = at + 1;
}

static void sift(brio_animator *animator, size_t at, brio_queued entry) {
    const brio_queued *queue = animator->queue;
    for (; at > 0 && before(entry, queue[(at - 1) / 2]); at = (at - 1) / 2) put(animator, at, queue[(at - 1) / 2]);
    for (size_t child; (child = 2 * at + 1) < animator->queue_count; at = child) {
        if (child + 1 < animator->queue_count && before(queue[child + 1], queue[child])) child++;
        if (!before(queue[child], entry)) break;
        put(animator, at, queue[child]);
    }
    put(animator, at, entry);
}

void brio_queue_set(brio_animator *animator, brio_playable *playable, double time) {
    size_t place = playable->queued;
    playable->due = time;
    if (isfinite(time)) {
        /* A negative delay puts events in the past, but must not put them ahead of older animations'. */
        brio_queued entry = {brio_instant(brio_max(time, animator->now)), playable};
        sift(animator, place ? place - 1 : animator->queue_count++, entry);
    } else if (place) {
        playable->queued = 0;
        brio_queued last = animator->queue[--animator->queue_count];
        if (last.playable != playable) sift(animator, place - 1, last);
    }
}

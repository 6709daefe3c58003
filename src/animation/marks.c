/* The starts and ends of a playable's passes are numbered from 0, and its mark counts those that lie before the
 * playhead. Events step the mark. They are never found by comparing times, so none can be missed or found twice. */
#include "animation/animator.h"

#include "base/number.h"
#include "motion/signal.h"

#include <math.h>

bool brio_clip_listens(const brio_clip *clip) {
    return clip->on_begin || clip->on_update || clip->on_loop || clip->on_complete;
}

bool brio_follows_passes(const brio_clip *clip) {
    return clip->on_loop || clip->census.listeners > brio_clip_listens(clip);
}

double brio_last_mark(const brio_clip *clip) {
    return brio_follows_passes(clip) ? 2 * clip->timing.passes : 2;
}

bool brio_clip_inside(const brio_clip *clip) {
    return clip->mark > 0 && clip->mark < brio_last_mark(clip);
}

static bool in_pass(const brio_clip *clip) {
    return fmod(clip->mark, 2) == 1;
}

static double pass_of(const brio_clip *clip) {
    return floor(clip->mark / 2);
}

bool brio_clip_backwards(const brio_clip *clip) {
    bool backwards = clip->root->backwards;
    while ((clip = clip->parent)) backwards = backwards != brio_pass_backwards(&clip->timing, pass_of(clip));
    return backwards;
}

bool brio_root_resting(const brio_clip *root) {
    return root->mark == (root->backwards ? 0 : brio_last_mark(root)) || brio_clip_defeated(root);
}

static double pass_start(const brio_timing *timing, double pass) {
    return pass > 0 ? pass * (timing->duration + timing->loop_delay) : 0;
}

static double clock_time(const brio_playhead *playhead, double position) {
    return playhead->time + (position - playhead->position) / playhead->rate;
}

double brio_onset_time(const brio_clip *root, double position) {
    return root->playhead.rate > 0 ? clock_time(&root->playhead, position) : HUGE_VAL;
}

double brio_crossing_time(const brio_clip *clip) {
    double boundary = clip->mark - brio_clip_backwards(clip);
    if (clip->root->playhead.rate == 0 || boundary < 0 || boundary >= brio_last_mark(clip)) return HUGE_VAL;
    double time = pass_start(&clip->timing, floor(boundary / 2));
    if (fmod(boundary, 2) == 1) time = brio_follows_passes(clip) ? time + clip->timing.duration : clip->timing.length;
    for (; clip->parent; clip = clip->parent) {
        const brio_timing *outer = &clip->parent->timing;
        double pass = pass_of(clip->parent), inner = clip->timing.start + time / clip->timing.speed;
        time = pass_start(outer, pass) + (brio_pass_backwards(outer, pass) ? outer->duration - inner : inner);
    }
    return isfinite(time) ? clock_time(&clip->playhead, time) : HUGE_VAL;
}

static void set_running(brio_animator *animator, brio_clip *root, bool running) {
    if (running == (root->running != 0)) return;
    if (running) {
        animator->glides[animator->running_count].address = NULL;
        animator->running[animator->running_count++] = root;
        root->running = animator->running_count;
    } else {
        brio_glide_end(animator, root);
        brio_clip *last = animator->running[--animator->running_count];
        animator->glides[root->running - 1] = animator->glides[animator->running_count];
        animator->running[root->running - 1] = last;
        last->running = root->running;
        root->running = 0;
    }
}

void brio_enqueue(brio_animator *animator, brio_clip *clip) {
    double time = brio_crossing_time(clip);
    if (!clip->parent) {
        bool moving = clip->playhead.rate != 0 && !brio_root_resting(clip);
        if (clip->next_onset) time = brio_min(time, brio_onset_time(clip, clip->next_onset->onset));
        /* A playable that was moved past its start by a seek still fires on_begin, before its children do. */
        if (!clip->announced && brio_clip_inside(clip)) time = animator->now - 2 * BRIO_INSTANT;
        if (!moving) time = HUGE_VAL;
        set_running(animator, clip, moving && clip->begun && clip->census.variables + clip->census.updaters > 0);
    }
    brio_queue_set(animator, clip, time);
}

static bool is_heard(const brio_clip *child) {
    return child->census.listeners > 0 && child->handle.bits != 0;
}

void brio_enqueue_tree(brio_animator *animator, brio_clip *clip) {
    brio_enqueue(animator, clip);
    if (!in_pass(clip) || !brio_follows_passes(clip) || brio_clip_defeated(clip->root)) return;
    for (brio_clip *child = clip->first_child; child; child = child->next_sibling) {
        if (is_heard(child)) brio_enqueue_tree(animator, child);
    }
}

void brio_dequeue_tree(brio_animator *animator, brio_clip *clip) {
    for (brio_clip *child = clip->first_child; child && brio_follows_passes(clip); child = child->next_sibling) {
        if (child->census.listeners > 0) brio_dequeue_tree(animator, child);
    }
    brio_queue_set(animator, clip, HUGE_VAL);
    set_running(animator, clip, false);
}

void brio_mark_children(brio_clip *clip) {
    if (!clip->first_child || !brio_follows_passes(clip)) return;
    bool backwards = brio_clip_backwards(clip->first_child);
    for (brio_clip *child = clip->first_child; child; child = child->next_sibling) {
        if (is_heard(child)) child->mark = backwards ? brio_last_mark(child) : 0;
    }
}

void brio_mark_at(brio_clip *clip, double time) {
    const brio_timing *timing = &clip->timing;
    double behind = time + (brio_clip_backwards(clip) ? BRIO_INSTANT : -BRIO_INSTANT), pass = 0;
    if (behind < 0 || behind >= timing->length) {
        clip->mark = behind < 0 ? 0 : brio_last_mark(clip);
        return;
    }
    clip->mark = 1;
    if (!brio_follows_passes(clip)) return;
    if (timing->passes > 1) {
        pass = brio_min(floor(behind / (timing->duration + timing->loop_delay)), timing->passes - 1);
        bool between = pass < timing->passes - 1 && behind - pass_start(timing, pass) >= timing->duration;
        clip->mark = 2 * pass + 1 + between;
    }
    double inner = time - pass_start(timing, pass);
    if (brio_pass_backwards(timing, pass)) inner = timing->duration - inner;
    for (brio_clip *child = clip->first_child; child && in_pass(clip); child = child->next_sibling) {
        if (is_heard(child)) brio_mark_at(child, (inner - child->timing.start) * child->timing.speed);
    }
}

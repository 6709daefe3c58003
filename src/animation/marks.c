/* The starts and ends of a playable's passes are numbered from 0, and its mark counts those that lie before the
 * playhead. Events step the mark. They are never found by comparing times, so none can be missed or found twice. */
#include "animation/animator.h"

#include "base/number.h"
#include "motion/signal.h"

#include <math.h>

bool brio_playable_listens(const brio_playable *playable) {
    return playable->on_begin || playable->on_update || playable->on_loop || playable->on_complete;
}

bool brio_follows_passes(const brio_playable *playable) {
    return playable->on_loop || playable->counts.listeners > brio_playable_listens(playable);
}

double brio_last_mark(const brio_playable *playable) {
    return brio_follows_passes(playable) ? 2 * playable->timing.passes : 2;
}

bool brio_playable_inside(const brio_playable *playable) {
    return playable->mark > 0 && playable->mark < brio_last_mark(playable);
}

static bool in_pass(const brio_playable *playable) {
    return fmod(playable->mark, 2) == 1;
}

static double pass_of(const brio_playable *playable) {
    return floor(playable->mark / 2);
}

bool brio_playable_backwards(const brio_playable *playable) {
    bool backwards = playable->root->backwards;
    while ((playable = playable->parent))
        backwards = backwards != brio_pass_backwards(&playable->timing, pass_of(playable));
    return backwards;
}

bool brio_root_resting(const brio_playable *root) {
    return root->mark == (root->backwards ? 0 : brio_last_mark(root)) || brio_playable_overridden(root);
}

static double pass_start(const brio_timing *timing, double pass) {
    return pass > 0 ? pass * (timing->duration + timing->loop_delay) : 0;
}

static double clock_time(const brio_playhead *playhead, double position) {
    return playhead->time + (position - playhead->position) / playhead->rate;
}

double brio_onset_time(const brio_playable *root, double position) {
    return root->playhead.rate > 0 ? clock_time(&root->playhead, position) : HUGE_VAL;
}

double brio_crossing_time(const brio_playable *playable) {
    double boundary = playable->mark - brio_playable_backwards(playable);
    if (playable->root->playhead.rate == 0 || boundary < 0 || boundary >= brio_last_mark(playable)) return HUGE_VAL;
    double time = pass_start(&playable->timing, floor(boundary / 2));
    if (fmod(boundary, 2) == 1)
        time = brio_follows_passes(playable) ? time + playable->timing.duration : playable->timing.length;
    for (; playable->parent; playable = playable->parent) {
        const brio_timing *outer = &playable->parent->timing;
        double pass = pass_of(playable->parent), inner = playable->timing.start + time / playable->timing.speed;
        time = pass_start(outer, pass) + (brio_pass_backwards(outer, pass) ? outer->duration - inner : inner);
    }
    return isfinite(time) ? clock_time(&playable->playhead, time) : HUGE_VAL;
}

static void set_running(brio_animator *animator, brio_playable *root, bool running) {
    if (running == (root->running != 0)) return;
    if (running) {
        animator->glides[animator->running_count].address = NULL;
        animator->running[animator->running_count++] = root;
        root->running = animator->running_count;
    } else {
        brio_glide_end(animator, root);
        brio_playable *last = animator->running[--animator->running_count];
        animator->glides[root->running - 1] = animator->glides[animator->running_count];
        animator->running[root->running - 1] = last;
        last->running = root->running;
        root->running = 0;
    }
}

void brio_enqueue(brio_animator *animator, brio_playable *playable) {
    double time = brio_crossing_time(playable);
    if (!playable->parent) {
        bool moving = playable->playhead.rate != 0 && !brio_root_resting(playable);
        if (playable->next_onset) time = brio_min(time, brio_onset_time(playable, playable->next_onset->onset));
        /* A playable that was moved past its start by a seek still fires on_begin, before its children do. */
        if (!playable->announced && brio_playable_inside(playable))
            time = brio_root_now(animator, playable) - 2 * BRIO_INSTANT;
        if (!moving) time = HUGE_VAL;
        set_running(animator, playable,
                    moving && playable->begun && playable->counts.variables + playable->counts.updaters > 0);
    }
    brio_queue_set(animator, playable, time);
}

static bool is_heard(const brio_playable *child) {
    return child->counts.listeners > 0 && child->handle.bits != 0;
}

void brio_enqueue_tree(brio_animator *animator, brio_playable *playable) {
    brio_enqueue(animator, playable);
    if (!in_pass(playable) || !brio_follows_passes(playable) || brio_playable_overridden(playable->root)) return;
    for (brio_playable *child = playable->first_child; child; child = child->next_sibling) {
        if (is_heard(child)) brio_enqueue_tree(animator, child);
    }
}

void brio_dequeue_tree(brio_animator *animator, brio_playable *playable) {
    for (brio_playable *child = playable->first_child; child && brio_follows_passes(playable);
         child = child->next_sibling) {
        if (child->counts.listeners > 0) brio_dequeue_tree(animator, child);
    }
    brio_queue_set(animator, playable, HUGE_VAL);
    set_running(animator, playable, false);
}

void brio_mark_children(brio_playable *playable) {
    if (!playable->first_child || !brio_follows_passes(playable)) return;
    bool backwards = brio_playable_backwards(playable->first_child);
    for (brio_playable *child = playable->first_child; child; child = child->next_sibling) {
        if (is_heard(child)) child->mark = backwards ? brio_last_mark(child) : 0;
    }
}

void brio_mark_at(brio_playable *playable, double time) {
    const brio_timing *timing = &playable->timing;
    double behind = time + (brio_playable_backwards(playable) ? BRIO_INSTANT : -BRIO_INSTANT), pass = 0;
    if (behind < 0 || behind >= timing->length) {
        playable->mark = behind < 0 ? 0 : brio_last_mark(playable);
        return;
    }
    playable->mark = 1;
    if (!brio_follows_passes(playable)) return;
    if (timing->passes > 1) {
        pass = brio_min(floor(behind / (timing->duration + timing->loop_delay)), timing->passes - 1);
        bool between = pass < timing->passes - 1 && behind - pass_start(timing, pass) >= timing->duration;
        playable->mark = 2 * pass + 1 + between;
    }
    double inner = time - pass_start(timing, pass);
    if (brio_pass_backwards(timing, pass)) inner = timing->duration - inner;
    for (brio_playable *child = playable->first_child; child && in_pass(playable); child = child->next_sibling) {
        if (is_heard(child)) brio_mark_at(child, (inner - child->timing.start) * child->timing.speed);
    }
}

/* Steering a root: each call gives it a new playhead from the present time on. */
#include "animation/animator.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"

#include <math.h>

static brio_result find_root(brio_animator *animator, brio_animation animation, brio_playable **out,
                             brio_error *error) {
    BRIO_TRY(brio_animator_allow(animator, error));
    BRIO_TRY(brio_find_playable(animator, animation, out, error));
    if ((*out)->parent) return BRIO_INVALID(error, "the animation is in a timeline; steer the timeline");
    return BRIO_OK;
}

/* Takes the root out of the queue, whose order depends on its direction, and stops its playhead where it is. */
static void halt(brio_animator *animator, brio_playable *root) {
    brio_animator_settle(animator);
    brio_root_write(animator, root);
    brio_dequeue_tree(animator, root);
    brio_withdraw_onsets(animator, root);
    double now = brio_root_now(animator, root);
    root->playhead = (brio_playhead){now, brio_playhead_at(&root->playhead, now), 0};
}

static void show_owner(brio_animator *animator, brio_track *track, brio_playhead playhead) {
    const brio_target *target = track->target;
    if (!target || target->owner != track || target->variable != BRIO_VARIABLE_NONE) return;
    animator->host.show(animator->host.user, track, brio_root_now(animator, track->playable->root), playhead, false);
}

/* Sets it going again. The onsets up to `reached` happen at once. */
static void proceed(brio_animator *animator, brio_playable *root, double reached) {
    brio_playhead *playhead = &root->playhead;
    if (!brio_root_resting(root)) {
        if (root->begun) playhead->position = brio_clamp(playhead->position, 0, root->timing.length);
        playhead->rate = root->paused ? 0 : root->backwards ? -root->pace : root->pace;
    }
    for (brio_track *track = root->first_track; track; track = track->next) show_owner(animator, track, *playhead);
    brio_show_onsets(animator, root, reached);
    brio_take_onsets(animator, root, reached);
    brio_root_write(animator, root);
    brio_enqueue_tree(animator, root);
}

static brio_result set_paused(brio_animator *animator, brio_animation animation, bool paused, brio_error *error) {
    brio_playable *root;
    BRIO_TRY(find_root(animator, animation, &root, error));
    if (root->paused == paused) return BRIO_OK;
    halt(animator, root);
    root->paused = paused;
    proceed(animator, root, -HUGE_VAL);
    return BRIO_OK;
}

brio_result brio_animation_pause(brio_animator *animator, brio_animation animation, brio_error *error) {
    return set_paused(animator, animation, true, error);
}

brio_result brio_animation_resume(brio_animator *animator, brio_animation animation, brio_error *error) {
    return set_paused(animator, animation, false, error);
}

static void jump(brio_animator *animator, brio_playable *root, double position) {
    root->begun = true;
    root->playhead.position = position;
    brio_mark_at(root, position);
    brio_take_back(animator, root);
    proceed(animator, root, position + BRIO_INSTANT);
}

static void steer(brio_animator *animator, brio_playable *root, double pace, bool backwards) {
    bool turns = backwards != root->backwards;
    halt(animator, root);
    /* What is left of the delay is in seconds of the clock, whatever the speed. */
    if (!root->begun && pace > 0) root->playhead.position *= pace / root->timing.speed;
    if (pace > 0) root->timing.speed = pace;
    root->pace = pace;
    root->backwards = backwards;
    if (turns && !root->begun) {
        jump(animator, root, isfinite(root->timing.length) ? root->timing.length : 0);
        return;
    }
    if (turns) brio_take_back(animator, root);
    proceed(animator, root, -HUGE_VAL);
}

brio_result brio_animation_reverse(brio_animator *animator, brio_animation animation, brio_error *error) {
    brio_playable *root;
    BRIO_TRY(find_root(animator, animation, &root, error));
    steer(animator, root, root->pace, !root->backwards);
    return BRIO_OK;
}

brio_result brio_animation_set_speed(brio_animator *animator, brio_animation animation, double speed,
                                     brio_error *error) {
    brio_playable *root;
    BRIO_TRY(find_root(animator, animation, &root, error));
    BRIO_TRY(brio_check_speed(speed, error));
    steer(animator, root, fabs(speed), speed == 0 ? root->backwards : (speed < 0) != root->mirrored);
    return BRIO_OK;
}

/* A playable that was made with a negative speed runs forwards over passes that are turned round. Its user counts from
 * the other end, where it has one. */
static double as_counted(const brio_playable *playable, double time) {
    time = brio_clamp(time, 0, playable->timing.length);
    return playable->mirrored && isfinite(playable->timing.length) ? playable->timing.length - time : time;
}

brio_result brio_animation_seek(brio_animator *animator, brio_animation animation, double time, brio_error *error) {
    brio_playable *root;
    BRIO_TRY(find_root(animator, animation, &root, error));
    BRIO_TRY(brio_check_seconds("the time to seek", time, true, error));
    halt(animator, root);
    jump(animator, root, as_counted(root, time));
    return BRIO_OK;
}

static void freeze_tree(brio_animator *animator, const brio_playable *playable, brio_playhead still) {
    for (size_t i = 0; i < playable->track_count; i++) {
        brio_track *track = &playable->tracks[i];
        show_owner(animator, track, still);
        /* Its timeline plays on without it. Of a root, the last picture still needs all of the tracks. */
        if (!track->target || playable->root->handle.bits == 0) continue;
        if (track->target->variable == BRIO_VARIABLE_NONE) animator->host.capture(animator->host.user, track->target);
        track->cancelled_at = still.time;
        track->cancellation = animator->next_serial;
    }
    for (const brio_playable *child = playable->first_child; child; child = child->next_sibling) {
        freeze_tree(animator, child, still);
    }
}

brio_result brio_animation_cancel(brio_animator *animator, brio_animation animation, brio_error *error) {
    brio_playable *playable;
    BRIO_TRY(brio_animator_allow(animator, error));
    BRIO_TRY(brio_find_playable(animator, animation, &playable, error));
    brio_playable *root = playable->root;
    brio_root_write(animator, root);
    if (playable == root) {
        brio_handles_remove(&animator->handles, root->handle.bits);
        root->handle.bits = 0;
    }
    double now = brio_root_now(animator, root);
    freeze_tree(animator, playable, (brio_playhead){now, brio_playhead_shown(&root->playhead, now), 0});
    animator->next_serial++;
    brio_playable_retire(animator, playable);
    if (playable == root) return BRIO_OK;
    brio_root_write(animator, root);
    brio_stop_if_overridden(animator, root);
    return BRIO_OK;
}

static bool playing(const brio_playable *root) {
    return root->completing || (!root->paused && !brio_root_resting(root));
}

void brio_animation_release(brio_animator *animator, brio_animation animation) {
    brio_playable *playable;
    if (brio_find_playable(animator, animation, &playable, NULL) != BRIO_OK || playable->parent) return;
    playable->keep = false;
    if (!playing(playable)) brio_playable_retire(animator, playable);
}

brio_result brio_animation_get(brio_animator *animator, brio_animation animation, brio_animation_state *out,
                               brio_error *error) {
    *out = (brio_animation_state){0};
    brio_playable *playable;
    BRIO_TRY(brio_find_playable(animator, animation, &playable, error));
    const brio_playable *root = playable->root;
    const brio_timing *timing = &playable->timing;
    double time = brio_playable_time(playable, brio_playhead_at(&root->playhead, brio_root_now(animator, root)));
    out->time = as_counted(playable, time);
    out->duration = timing->duration;
    out->length = timing->length;
    if (timing->length == 0) {
        out->progress = root->begun && time >= 0;
    } else if (isfinite(timing->length)) {
        out->progress = out->time / timing->length;
    } else if (isfinite(timing->duration) && timing->duration > 0) {
        double period = timing->duration + timing->loop_delay;
        out->progress = brio_min(brio_loop_time(out->time, period) / timing->duration, 1);
        if (playable->mirrored) out->progress = 1 - out->progress;
    }
    double pace = playable->parent ? timing->speed : playable->pace;
    out->speed = playable->mirrored != (!playable->parent && playable->backwards) ? -pace : pace;
    out->paused = root->paused;
    out->playing = playing(root);
    return BRIO_OK;
}

/* Making a tween, and the playback options that timelines have too. */
#include "animation/animator.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"

#include <math.h>
#include <string.h>

static brio_result check_playback(const brio_animation_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_seconds("delay", desc->delay, true, error));
    BRIO_TRY(brio_check_seconds("loop_delay", desc->loop_delay, false, error));
    BRIO_TRY(brio_check_seconds("resolution", desc->resolution, false, error));
    if (desc->loops != BRIO_FOREVER) BRIO_TRY(brio_check_range("loops", (double)desc->loops, 0, 1e15, error));
    return brio_check_speed(desc->speed, error);
}

brio_result brio_check_seconds(const char *name, double seconds, bool may_be_negative, brio_error *error) {
    if (!may_be_negative) BRIO_TRY(brio_check_range(name, seconds, 0, HUGE_VAL, error));
    return brio_check_range(name, seconds, may_be_negative ? -1e9 : 0, 1e9, error);
}

brio_result brio_check_speed(double speed, brio_error *error) {
    BRIO_TRY(brio_check_range("speed", speed, -1e6, 1e6, error));
    if (speed == 0 || fabs(speed) >= 1e-9) return BRIO_OK;
    return BRIO_INVALID(error, "speed is %g; it must be 1e-9 or more, either way", speed);
}

static brio_result read_playback(brio_playable *playable, const brio_animation_desc *desc, brio_error *error) {
    BRIO_TRY(check_playback(desc, error));
    brio_timing *timing = &playable->timing;
    playable->loops = desc->loops == BRIO_FOREVER ? HUGE_VAL : desc->loops > 0 ? (double)desc->loops : 1 + desc->yoyo;
    if (!playable->is_timeline && playable->loops > 1 && timing->duration + desc->loop_delay < BRIO_MIN_PASS) {
        return BRIO_INVALID(error, "duration is %g; to loop it must be %g or more", timing->duration, BRIO_MIN_PASS);
    }
    timing->loop_delay = desc->loop_delay;
    timing->resolution = desc->resolution < BRIO_INSTANT ? 0 : desc->resolution;
    timing->speed = playable->pace = desc->speed != 0 ? fabs(desc->speed) : 1;
    timing->yoyo = desc->yoyo;
    timing->reset = desc->reset;
    playable->mirrored = desc->speed < 0;
    playable->delay = desc->delay;
    playable->paused = desc->paused;
    playable->keep = desc->keep;
    brio_playable_measure(playable);
    return BRIO_OK;
}

brio_result brio_playable_start(brio_animator *animator, brio_playable *playable, const brio_animation_desc *desc,
                                brio_animation *out, brio_error *error) {
    BRIO_TRY(read_playback(playable, desc, error));
    playable->on_begin = desc->on_begin;
    playable->on_update = desc->on_update;
    playable->on_loop = desc->on_loop;
    playable->on_complete = desc->on_complete;
    playable->user = desc->user;
    playable->counts.listeners = brio_playable_listens(playable);
    playable->counts.updaters = desc->on_update != NULL;
    playable->counts.timers = !playable->is_timeline && playable->track_count == 0;
    brio_root_choose_timebase(animator, playable, desc->clock);
    double now = brio_root_now(animator, playable);
    playable->playhead = desc->paused ? (brio_playhead){now, -desc->delay * playable->pace, 0}
                                      : (brio_playhead){now + desc->delay, 0, playable->pace};
    playable->serial = animator->next_serial++;
    playable->handle.bits = brio_handles_add(&animator->handles, playable);
    brio_unsettle(animator, playable, -HUGE_VAL);
    if (out) *out = playable->handle;
    return BRIO_OK;
}

static brio_result read_spring(brio_playable *playable, const brio_animation_desc *desc, brio_error *error) {
    if (desc->duration != 0 || desc->ease.curve != BRIO_CURVE_LINEAR) {
        return BRIO_INVALID(error, "a spring takes as long as it needs; it has no duration and no ease");
    }
    brio_spring_basis *basis = playable->spring;
    BRIO_TRY(brio_spring_init(&basis->pulled, desc->spring, 1, error));
    basis->pushed = basis->pulled;
    BRIO_TRY(brio_spring_launch(&basis->pulled, 0, 1, 0, 0, error));
    BRIO_TRY(brio_spring_launch(&basis->pushed, 0, 0, 1, 0, error));
    playable->timing.duration = brio_max(basis->pulled.rest_time, basis->pushed.rest_time);
    return BRIO_OK;
}

static brio_result read_duration(brio_playable *playable, const brio_animation_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_seconds("duration", desc->duration, false, error));
    BRIO_TRY(brio_ease_check(&desc->ease, error));
    playable->ease = desc->ease;
    playable->timing.duration = desc->duration;
    if (playable->spring) return read_spring(playable, desc, error);
    for (size_t i = 0; desc->duration == 0 && i < playable->track_count; i++) {
        if (!playable->tracks[i].keys) continue;
        const brio_keys *keys = &playable->tracks[i].keys->as.keys;
        if (isinf(keys->passes)) return BRIO_INVALID(error, "the keys loop for ever, so it needs a duration");
        playable->timing.duration = brio_max(playable->timing.duration, brio_keys_end(keys));
    }
    return BRIO_OK;
}

static brio_result fill(brio_animator *animator, brio_playable *playable, const brio_animation_desc *desc,
                        brio_error *error) {
    void *behind = playable->tracks + playable->track_count;
    if (desc->spring) playable->spring = behind;
    double *numbers = desc->spring ? (double *)(playable->spring + 1) : behind;
    for (size_t i = 0; i < desc->move_count; i++) {
        const brio_move move = desc->moves[i];
        playable->tracks[i].numbers = numbers;
        numbers += brio_move_numbers(&move, desc->spring);
        brio_result result = brio_move_read(animator, move, &playable->tracks[i], error);
        if (result == BRIO_OK) continue;
        if (move.property) return result; /* the message names the property */
        return BRIO_FAIL_WITHIN(error, result, "move %zu", i + 1);
    }
    return read_duration(playable, desc, error);
}

static brio_result make_tween(brio_animator *animator, const brio_animation_desc *desc, brio_animation *out,
                              brio_error *error) {
    if (desc->move_count > BRIO_MAX_MOVES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has %zu moves; the limit is %d", desc->move_count,
                         BRIO_MAX_MOVES);
    }
    if (desc->move_count > 0 && !desc->moves) return BRIO_INVALID(error, "moves is NULL");
    if (desc->move_count > 0) BRIO_TRY(brio_check_size("move_size", desc->move_size, sizeof(brio_move), error));
    size_t size = sizeof(brio_playable) + (desc->spring ? sizeof(brio_spring_basis) : 0);
    for (size_t i = 0; i < desc->move_count; i++) {
        size += sizeof(brio_track) + sizeof(double) * brio_move_numbers(&desc->moves[i], desc->spring);
    }
    brio_playable *playable;
    BRIO_TRY(brio_playable_allocate(animator, size, desc->move_count, &playable, error));
    brio_result result = fill(animator, playable, desc, error);
    if (result == BRIO_OK) result = brio_playable_start(animator, playable, desc, out, error);
    if (result != BRIO_OK) brio_playable_retire(animator, playable);
    return result;
}

brio_result brio_tween(brio_animator *animator, const brio_animation_desc *desc, brio_animation *out,
                       brio_error *error) {
    if (out) *out = (brio_animation){0};
    brio_animation_desc given;
    BRIO_TRY(brio_animator_allow(animator, error));
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "tween", error));
    return brio_within(error, make_tween(animator, &given, out, error), "tween");
}

#include "animation/playable.h"

#include "base/number.h"
#include "base/value.h"
#include "motion/signal.h"

#include <math.h>
#include <string.h>

/* A cancelled owner holds the value that it had, so the tracks that counted at that time still count for it. */
static bool counts(const brio_track *track, const brio_track *owner, double time) {
    return track->captured && (track->cancelled_at > time || track->cancellation >= owner->cancellation);
}

const brio_track *brio_track_choose(const brio_track *owner, double position, double time, brio_view view,
                                    brio_place *place) {
    const brio_track *chosen = owner;
    *place = brio_playable_locate(owner->playable, position, view);
    if (place->begun || !owner->earlier) return owner;
    /* None whose onset lies beyond this can have begun in the root's present pass. */
    double reached = brio_playable_locate(owner->playable->root, position, view).time + 1e-6;
    for (const brio_track *track = owner; !place->begun && track->earlier;) {
        bool skips = track->shortcut->onset > reached && counts(track->shortcut, owner, time);
        track = skips ? track->shortcut : track->earlier;
        if (!counts(track, owner, time)) continue;
        chosen = track;
        *place = brio_playable_locate(track->playable, position, view);
    }
    return chosen;
}

static void along_path(const brio_track *track, double eased, double *numbers) {
    brio_path_point point = brio_path_at(track->path, eased);
    numbers[0] = track->part == BRIO_PATH_HEADING ? point.angle : track->part == BRIO_PATH_Y ? point.y : point.x;
    if (track->part == BRIO_PATH_POINT) numbers[1] = point.y;
}

static void along_keys(const brio_track *track, double time, double *numbers) {
    const brio_keys *keys = &track->keys->as.keys;
    brio_value value = brio_keys_value(keys, track->type, brio_keys_locate(keys, time).time);
    double all[4];
    memcpy(numbers, all, brio_value_numbers(&value, all) * sizeof *all);
}

static void between_ends(const brio_track *track, double eased, double *numbers) {
    const double *from = track->numbers, *to = from + track->count;
    if (track->type == BRIO_TYPE_COLOR) {
        brio_value mixed = brio_interpolate(BRIO_TYPE_COLOR, from, to, eased);
        brio_value_numbers(&mixed, numbers);
    } else if (track->shortest && eased != 1) {
        numbers[0] = from[0] + (180 - brio_wrap(180 - (to[0] - from[0]), 360)) * eased;
    } else {
        for (uint32_t i = 0; i < track->count; i++) numbers[i] = brio_lerp(from[i], to[i], eased);
    }
}

/* The part of a spring's flight that comes from the speed that it started with. */
static void add_push(const brio_track *track, double time, double *numbers) {
    const double *speeds = track->numbers + 2 * (size_t)track->count;
    double push = brio_spring_position(&track->playable->spring->pushed, time);
    for (uint32_t i = 0; i < track->count; i++) {
        numbers[i] += speeds[i] * push; // NOLINT(clang-analyzer-core.uninitialized.Assign): `count` are written
        if (track->type == BRIO_TYPE_COLOR) numbers[i] = brio_clamp(numbers[i], 0, 1);
    }
}

void brio_track_numbers(const brio_track *track, const brio_place *place, double *numbers) {
    const brio_playable *playable = track->playable;
    double eased = brio_track_eased(track, place);
    if (track->keys) {
        along_keys(track, eased * playable->timing.duration, numbers);
    } else if (track->path) {
        along_path(track, eased, numbers);
    } else if (track->type == BRIO_TYPE_FLAG) {
        numbers[0] = track->numbers[place->fraction == 1];
    } else {
        between_ends(track, eased, numbers);
        if (playable->spring) add_push(track, place->time, numbers);
    }
}

void brio_track_sample(const brio_track *owner, const brio_playhead *playhead, double time, brio_view view,
                       double *numbers) {
    brio_place place;
    const brio_track *track = brio_track_choose(owner, brio_playhead_shown(playhead, time), time, view, &place);
    brio_track_numbers(track, &place, numbers);
}

void brio_track_rebase(brio_track *track, const double *base) {
    double *kept = brio_track_base(track), *ends = track->numbers;
    for (uint32_t i = 0, count = track->count; i < count; i++) {
        kept[i] = base[i];
        ends[i] = !track->has_from ? kept[i] : kept[count + i] + (track->relative_from ? kept[i] : 0);
        ends[count + i] = kept[2 * count + i] + (track->relative_to ? kept[i] : 0);
    }
}

int brio_capture_count(const brio_track *track) {
    if (track->keys || track->path) return 0;
    if (track->has_from) return brio_track_is_relative(track);
    return track->playable->spring ? 3 : 1;
}

/* Where the two differences disagree, one of them holds a jump, which must not count as speed. */
static double slope(double first, double second, double third) {
    double near = second - first, far = third - second;
    if (fabs(near - far) <= 0.5 * brio_max(fabs(near), fabs(far))) return (3 * near - far) / 2 / BRIO_CAPTURE_STEP;
    return (fabs(near) < fabs(far) ? near : far) / BRIO_CAPTURE_STEP;
}

void brio_track_capture(brio_track *track, const brio_capture *found, double rate) {
    track->captured = true;
    int samples = brio_capture_count(track);
    double *speeds = track->numbers + 2 * (size_t)track->count, pace = rate * brio_playable_pace(track->playable);
    for (uint32_t i = 0; samples > 0 && i < track->count; i++) {
        track->numbers[i] = found->numbers[0][i];
        if (samples == 1) continue;
        speeds[i] = pace > 0 ? slope(found->numbers[0][i], found->numbers[1][i], found->numbers[2][i]) / pace : 0;
    }
    if (brio_track_is_relative(track)) brio_track_rebase(track, found->numbers[0]);
}

void brio_track_follow(brio_track *track, const brio_track *earlier, double time) {
    brio_capture found = {0};
    for (int i = 0; i < brio_capture_count(track); i++) {
        brio_place place;
        const brio_track *chosen =
            brio_track_choose(earlier, track->order + i * BRIO_CAPTURE_STEP, time, BRIO_VIEW_PLAIN, &place);
        brio_track_numbers(chosen, &place, found.numbers[i]);
    }
    brio_track_capture(track, &found, 1);
}

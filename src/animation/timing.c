#include "animation/animator.h"

#include "base/number.h"
#include "motion/signal.h"

#include <math.h>

void brio_playable_measure(brio_playable *playable) {
    brio_timing *timing = &playable->timing;
    double period = timing->duration + timing->loop_delay;
    timing->passes = period >= BRIO_MIN_PASS && isfinite(period) ? playable->loops : 1;
    /* Written exactly as where events are timed, so that the length and the last event's time have the same bits. */
    timing->length = timing->passes > 1 ? (timing->passes - 1) * period + timing->duration : timing->duration;
    /* From its end, an even count of yoyo passes looks just as it does from its start. */
    timing->flipped = playable->mirrored && !(timing->yoyo && fmod(brio_min(timing->passes, 0x1p53 - 1), 2) == 0);
}

static bool turned_by_yoyo(const brio_timing *timing, double pass) {
    return timing->yoyo && floor(pass / 2) != pass / 2;
}

bool brio_pass_backwards(const brio_timing *timing, double pass) {
    return timing->flipped != turned_by_yoyo(timing, pass);
}

/* A mark is current only while all the playable's ancestors are inside a pass: a seek leaves the other marks as they
 * were. */
static bool marked_in_pass(const brio_playable *playable) {
    while (playable && fmod(playable->mark, 2) == 1) playable = playable->parent;
    return !playable;
}

/* The pass and the time in it, still counted forwards. It returns whether the last pass has ended. */
static bool find_pass(const brio_playable *playable, double time, brio_view view, brio_place *place) {
    const brio_timing *timing = &playable->timing;
    double period = timing->duration + timing->loop_delay;
    bool marked = view == BRIO_VIEW_MARKED && playable->counts.listeners > 0 && marked_in_pass(playable) &&
                  (timing->passes == 1 || brio_follows_passes(playable));
    if (marked) {
        place->pass = floor(playable->mark / 2);
    } else if (time >= timing->length - BRIO_INSTANT) {
        place->pass = timing->passes - 1;
        place->time = timing->duration;
        return true;
    } else {
        if (timing->resolution > 0 && view != BRIO_VIEW_PLAIN) {
            time = floor((time + BRIO_INSTANT) / timing->resolution) * timing->resolution;
        }
        if (timing->passes > 1) place->pass = brio_clamp(floor((time + BRIO_INSTANT) / period), 0, timing->passes - 1);
    }
    if (place->pass > 0) time -= place->pass * period;
    place->time = time < BRIO_INSTANT ? 0 : time > timing->duration - BRIO_INSTANT ? timing->duration : time;
    return false;
}

static double time_in_parent(const brio_playable *playable, const brio_place *parent) {
    return (parent->time - playable->timing.start) * playable->timing.speed;
}

brio_place brio_playable_locate(const brio_playable *playable, double position, brio_view view) {
    const brio_timing *timing = &playable->timing;
    brio_place place = {.begun = true};
    /* Before its start a flipped root shows its end, for which all in it must have begun. */
    double time = !playable->parent && timing->flipped ? brio_max(position, 0) : position;
    if (playable->parent) {
        brio_place parent = brio_playable_locate(playable->parent, position, view);
        time = time_in_parent(playable, &parent);
        place.begun = parent.begun;
    }
    place.begun = place.begun && time >= -BRIO_INSTANT;
    bool ended = place.begun && find_pass(playable, time, view, &place);
    bool flipped = timing->flipped && view != BRIO_VIEW_PLAIN;
    bool at_start = !place.begun || (ended && timing->reset);
    bool backwards = flipped != (!at_start && turned_by_yoyo(timing, place.pass));
    if (at_start) place.time = 0;
    if (backwards) place.time = timing->duration - place.time;
    place.fraction = timing->duration > 0 ? place.time / timing->duration : backwards == at_start;
    return place;
}

double brio_playable_time(const brio_playable *playable, double position) {
    if (!playable->parent) return position;
    brio_place parent = brio_playable_locate(playable->parent, position, BRIO_VIEW_MARKED);
    return parent.begun ? time_in_parent(playable, &parent) : -HUGE_VAL;
}

double brio_playable_pace(const brio_playable *playable) {
    double pace = 1;
    for (; playable->parent; playable = playable->parent) pace *= playable->timing.speed;
    return pace;
}

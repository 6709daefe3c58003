/* The fast path for the commonest tween: one number, from here to there, with an ease. A playable, its track and its
 * target are spread over many cache lines, and with many thousands of them a step's time would go in fetching those. A
 * glide is a copy, in one line's worth of an array, of what the middle of a pass needs. It gives the bits that timing.c
 * and track.c give, and leaves the ends of a pass, and everything else, to them. */
#include "animation/animator.h"

#include "base/number.h"
#include "motion/curves.h"

/* In seconds. Up to that position, rounding cannot carry a time that far from a pass's ends into another pass. */
#define MAX_POSITION 1e6
#define MARGIN 1e-6

static inline double time_in_pass(const brio_glide *glide, double now) {
    return brio_playhead_at(&glide->playhead, now) - glide->pass * glide->duration;
}

static inline bool is_well_inside(const brio_glide *glide, double time) {
    return time > MARGIN && time < glide->duration - MARGIN;
}

static inline double fraction_at(const brio_glide *glide, double time) {
    return (glide->backwards ? glide->duration - time : time) / glide->duration;
}

size_t brio_glide_from(const brio_animator *animator, size_t place) {
    const brio_glide *glides = animator->glides;
    const double now = animator->now;
    const size_t count = animator->running_count;
    if (now == animator->glided_at) { /* a value is not written twice */
        while (place < count && glides[place].address) place++;
        return place;
    }
    for (; place < count && glides[place].address; place++) {
        const brio_glide *glide = &glides[place];
        double time = time_in_pass(glide, now);
        if (!is_well_inside(glide, time)) break;
        double fraction = fraction_at(glide, time);
        double eased = glide->curve <= BRIO_CURVE_BOUNCE ? brio_curve_at(glide->curve, glide->mode, fraction)
                                                         : brio_ease_at(&animator->running[place]->ease, fraction);
        double value = brio_lerp(glide->from, glide->to, eased);
        if (glide->is_double) {
            *(double *)glide->address = value;
        } else {
            *(float *)glide->address = brio_to_float(value);
        }
    }
    return place;
}

static bool can_glide(const brio_playable *root) {
    if (root->track_count != 1 || root->spring || root->on_update || !root->running) return false;
    const brio_track *track = root->tracks;
    const brio_target *target = track->target;
    return target && target->owner == track && target->written == track &&
           (target->variable == BRIO_VARIABLE_FLOAT || target->variable == BRIO_VARIABLE_DOUBLE) && !track->keys &&
           !track->path && !track->shortest && root->timing.resolution == 0 && root->timing.loop_delay == 0;
}

void brio_glide_begin(const brio_animator *animator, const brio_playable *root) {
    if ((animator->clocked && root->base) || !can_glide(root)) return;
    const brio_track *track = root->tracks;
    double pass = brio_playable_locate(root, brio_playhead_at(&root->playhead, animator->now), BRIO_VIEW_SHOWN).pass;
    if (pass > UINT32_MAX || (pass + 1) * root->timing.duration > MAX_POSITION) return;
    const brio_glide glide = {.address = track->target->address,
                              .playhead = root->playhead,
                              .duration = root->timing.duration,
                              .from = track->numbers[0],
                              .to = track->numbers[1],
                              .pass = (uint32_t)pass,
                              .curve = (uint8_t)root->ease.curve,
                              .mode = (uint8_t)root->ease.mode,
                              .backwards = brio_pass_backwards(&root->timing, pass),
                              .is_double = track->target->variable == BRIO_VARIABLE_DOUBLE};
    if (is_well_inside(&glide, time_in_pass(&glide, animator->now))) animator->glides[root->running - 1] = glide;
}

void brio_glide_end(const brio_animator *animator, const brio_playable *root) {
    brio_glide *glide = root->running ? &animator->glides[root->running - 1] : NULL;
    if (!glide || !glide->address) return;
    root->tracks->target->written_at = fraction_at(glide, time_in_pass(glide, animator->glided_at));
    glide->address = NULL;
}

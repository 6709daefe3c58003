/* The easings that have no parameters, inline for loops over many tweens. Each family is defined once, as its "in"
 * form; the other modes are its reflections. */
#ifndef BRIO_MOTION_CURVES_H
#define BRIO_MOTION_CURVES_H

#include <brio/ease.h>
#include <brio/math.h>

#include <math.h>

#define BRIO_BACK_OVERSHOOT 1.70158 /* goes 10% past the end */

/* Four parabolas of a ball that keeps half of its speed; `drop` counts the times of its first fall. */
static inline double brio_bounce_out(double progress) {
    double drop = progress * 2.75;
    if (drop < 1) return drop * drop;
    double apex = drop < 2 ? 1.5 : drop < 2.5 ? 2.25 : 2.625;
    double height = drop < 2 ? 0.25 : drop < 2.5 ? 0.0625 : 0.015625;
    return 1 - height + (drop - apex) * (drop - apex);
}

static inline double brio_doubling(double progress) {
    return progress > 0 ? brio_exp((progress - 1) * 10 * 0.6931471805599453) : 0;
}

/* Penner's in-out forms of back and elastic use other constants than their halves, which `halved` selects. */
static inline __attribute__((always_inline)) double brio_ease_in(brio_curve curve, double p, bool halved) {
    double overshoot = halved ? BRIO_BACK_OVERSHOOT * 1.525 : BRIO_BACK_OVERSHOOT;
    switch (curve) {
    case BRIO_CURVE_QUAD: return p * p;
    case BRIO_CURVE_CUBIC: return p * p * p;
    case BRIO_CURVE_QUART: return (p * p) * (p * p);
    case BRIO_CURVE_QUINT: return (p * p) * (p * p) * p;
    case BRIO_CURVE_SINE: return 1 - brio_direction(p * 90).x;
    case BRIO_CURVE_EXPO: return brio_doubling(p);
    case BRIO_CURVE_CIRC: return 1 - sqrt(1 - p * p);
    case BRIO_CURVE_BACK: return p * p * (p + overshoot * (p - 1));
    case BRIO_CURVE_ELASTIC: return brio_doubling(p) * brio_direction((p - 1) * 360 / (halved ? 0.45 : 0.3)).x;
    case BRIO_CURVE_BOUNCE: return 1 - brio_bounce_out(1 - p);
    default: return p;
    }
}

/* For a curve up to BRIO_CURVE_BOUNCE, and a progress strictly between 0 and 1. */
static inline double brio_curve_at(brio_curve curve, brio_ease_mode mode, double progress) {
    if (curve == BRIO_CURVE_LINEAR) return progress;
    if (mode == BRIO_EASE_IN) return brio_ease_in(curve, progress, false);
    if (mode == BRIO_EASE_OUT) return 1 - brio_ease_in(curve, 1 - progress, false);
    if (progress < 0.5) return brio_ease_in(curve, 2 * progress, true) / 2;
    return 1 - brio_ease_in(curve, 2 - 2 * progress, true) / 2;
}

#endif

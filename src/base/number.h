/* Small arithmetic, spelled one way so that it gives the same bits on every CPU. */
#ifndef BRIO_BASE_NUMBER_H
#define BRIO_BASE_NUMBER_H

#include <float.h>
#include <stdint.h>

static inline double brio_min(double a, double b) {
    return a < b ? a : b;
}

static inline double brio_max(double a, double b) {
    return a > b ? a : b;
}

/* NaN becomes `low`, so the result is always safe to convert to an integer. */
static inline double brio_clamp(double value, double low, double high) {
    return brio_min(brio_max(value, low), high);
}

/* Exactly `from` at 0, `to` at 1, and constant between equal ends. */
static inline double brio_lerp(double from, double to, double fraction) {
    return fraction == 1 ? to : from + (to - from) * fraction;
}

/* Saturates where a plain conversion would give an infinity. */
static inline float brio_to_float(double value) {
    return (float)brio_clamp(value, -(double)FLT_MAX, (double)FLT_MAX);
}

/* A colour's channel, from 0 to 1, as the nearest of 256 levels. */
static inline uint8_t brio_to_byte(float channel) {
    return (uint8_t)(brio_clamp((double)channel, 0, 1) * 255 + 0.5);
}

#endif

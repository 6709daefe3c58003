/* What the library's own files need of spreads. */
#ifndef BRIO_PARTICLES_SPREAD_H
#define BRIO_PARTICLES_SPREAD_H

#include <brio/spread.h>

#include "base/number.h"

#define BRIO_FAR 1e15F /* no value of a particle lies further out, which keeps the arithmetic of floats finite */

static inline bool brio_spread_clamps(const brio_spread *spread) {
    return spread->least != 0 || spread->most != 0;
}

/* A number without stops, for the random fractions u and w. */
static inline float brio_spread_number(const brio_spread *spread, float u, float w) {
    const float *low = spread->range.low, *high = spread->range.high;
    float number = low[0] + (high[0] - low[0]) * u + (low[1] + (high[1] - low[1]) * w);
    if (!brio_spread_clamps(spread)) return number;
    return (float)brio_clamp((double)number, (double)spread->least, (double)spread->most);
}

/* The greatest that it can be. */
double brio_spread_greatest(const brio_spread *spread);

/* Points the spread at a copy of its stops, which the caller frees. On failure it is left without any. */
brio_result brio_spread_own(brio_spread *spread, const brio_allocator *allocator, brio_error *error);

#endif

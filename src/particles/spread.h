/* One particle's share of a spread. */
#ifndef BRIO_PARTICLES_SPREAD_H
#define BRIO_PARTICLES_SPREAD_H

#include <brio/particles.h>

/* `luck` is the particle's random fraction, and `progress` its age as a fraction of its life. */
float brio_spread_number(const brio_spread *spread, float luck, float progress);
brio_color brio_spread_color(const brio_spread *spread, float luck, float progress);

/* Points the spread at a copy of its stops, which the caller frees. On failure it is left without any. */
brio_result brio_spread_own(brio_spread *spread, const brio_allocator *allocator, brio_error *error);
void brio_spread_release(const brio_spread *spread, const brio_allocator *allocator);

#endif

/* The resampler's filters: sincs under a Kaiser window. A sound that is read faster than a frame per frame gets a
 * stretched one, which takes out what would alias. */
#ifndef BRIO_AUDIO_FILTER_H
#define BRIO_AUDIO_FILTER_H

#include "audio/kernel.h"

#include <brio/base.h>

enum { BRIO_FILTER_COUNT = 42, BRIO_MAX_TAPS = 1024 };

/* All zero at first. Each is made when it is first needed. */
typedef struct brio_filters {
    brio_filter_bank banks[BRIO_FILTER_COUNT];
} brio_filters;

/* For `step` frames of the source in each of the mix. NULL if there is no memory. */
const brio_filter_bank *brio_filter_for(brio_filters *filters, const brio_allocator *allocator, double step);
void brio_filters_release(brio_filters *filters, const brio_allocator *allocator);

#endif

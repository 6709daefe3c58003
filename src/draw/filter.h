/* A filter as a draw list keeps it. */
#ifndef BRIO_DRAW_FILTER_H
#define BRIO_DRAW_FILTER_H

#include <brio/filter.h>

/* Plain bytes, with zeros in all that is unused, so it can be copied, hashed and compared as memory. */
typedef struct brio_placed_filter {
    brio_transform transform; /* from the layer's units to output pixels */
    brio_filter_desc desc;
} brio_placed_filter;

/* The filter has passed brio_filter_check, and the transform is finite. */
void brio_filter_place(const brio_filter_desc *filter, const brio_transform *transform, brio_placed_filter *placed);

/* True if the filter leaves every picture as it is, and can be left out. */
bool brio_filter_is_idle(const brio_filter_desc *filter);

/* How far the filter has replaced the picture's own pixels, from 0 when it is idle, without a step, to 1. What only
 * adds to the picture, as a shadow does, stays at 0. */
double brio_filter_change(const brio_placed_filter *filter);

/* The output pixels in one of the layer's units: the geometric mean, if it is scaled unevenly. */
double brio_filter_scale(const brio_placed_filter *filter);

/* True if a pixel's result depends on no other pixel, and a transparent one stays so. */
static inline bool brio_filter_is_per_pixel(const brio_filter_desc *filter) {
    return filter->kind == BRIO_FILTER_FLASH || filter->kind == BRIO_FILTER_ADJUST ||
           filter->kind == BRIO_FILTER_MATRIX || (filter->kind == BRIO_FILTER_CUSTOM && filter->custom.reach == 0);
}

/* True if it only moves the picture's points. */
static inline bool brio_filter_is_distortion(const brio_filter_desc *filter) {
    return filter->kind == BRIO_FILTER_NOISE || filter->kind == BRIO_FILTER_RIPPLE ||
           filter->kind == BRIO_FILTER_DISPLACE;
}

#endif

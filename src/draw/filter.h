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

/* True if a pixel's result depends on no other pixel, and a transparent one stays so. */
static inline bool brio_filter_is_per_pixel(const brio_filter_desc *filter) {
    return filter->kind == BRIO_FILTER_FLASH || filter->kind == BRIO_FILTER_ADJUST ||
           filter->kind == BRIO_FILTER_MATRIX || (filter->kind == BRIO_FILTER_CUSTOM && filter->custom.reach == 0);
}

#endif

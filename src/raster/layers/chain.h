/* A layer's filters, taken together. */
#ifndef BRIO_RASTER_LAYERS_CHAIN_H
#define BRIO_RASTER_LAYERS_CHAIN_H

#include "draw/mark.h"

typedef struct brio_chain_boxes {
    brio_pixel_box inputs[BRIO_MAX_LAYER_FILTERS + 1]; /* what each filter is given, and then the result */
    brio_pixel_box map;                                /* what they read of the map */
} brio_chain_boxes;

/* Where the result may show, of a picture that lies in `source`. */
brio_pixel_box brio_chain_spread(const brio_layer_mark *mark, brio_pixel_box source);
/* What `area` of that result takes at each step. A backdrop stays within `source`. False if it takes nothing, and so is
 * transparent. */
bool brio_chain_reach(const brio_layer_mark *mark, brio_pixel_box source, brio_pixel_box area, brio_chain_boxes *boxes);

/* The first filter from `first` on that reads other pixels, or their count. */
uint32_t brio_chain_next_pass(const brio_layer_mark *mark, uint32_t first);
/* Applies the filters from `first` up to that one. */
void brio_chain_apply(const brio_layer_mark *mark, uint32_t first, bool simd, const brio_surface *pixels);

/* How far the filters change the picture's own pixels, from 0 to 1. It has no steps, and is 0 where they are idle. */
float brio_chain_change(const brio_layer_mark *mark);

#endif

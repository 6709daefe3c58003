/* The mean of a tile's sub-frames. The sums are whole numbers, so it is the same on any CPU. */
#ifndef BRIO_RASTER_MEAN_H
#define BRIO_RASTER_MEAN_H

#include "raster/bins.h"

/* Whether two lists, each with its bins, put the very same quads into a tile. */
bool brio_same_in_tile(const brio_draw_list lists[2], const brio_bins bins[2], uint32_t index);

/* `sums` has the layout of `pixels`, the tile's. This adds those `weight` times, to nothing if they are the `first`. */
void brio_add_tile(uint32_t *sums, const int16_t *pixels, brio_pixel_box tile, uint16_t weight, bool first);
/* The pixels become the sums over `count`, which is from 2 to BRIO_MAX_SUBFRAMES, rounded. */
void brio_divide_tile(const uint32_t *sums, int16_t *pixels, brio_pixel_box tile, uint32_t count);

#endif

/* From a quad to the block that a kernel draws. */
#ifndef BRIO_RASTER_BLOCK_H
#define BRIO_RASTER_BLOCK_H

#include "raster/kernel.h"

/* Draws the part of a checked quad that is in `area`, which lies within its bounds and within one tile. `pixels` is
 * the area's top left in that tile. */
void brio_draw_block(const brio_kernel *kernel, const brio_quad *quad, brio_pixel_box area, int16_t *pixels);

/* Does the same by the kernel's fast path, and returns true, if the quad is an image at scale 1 on whole pixels. */
bool brio_draw_as_copy(const brio_kernel *kernel, const brio_quad *quad, brio_pixel_box area, int16_t *pixels);

#endif

/* A bloom round all of a frame would run again for each sub-frame in which anything moves. A blur is linear, so it runs
 * once instead: the sub-frames' pictures are averaged, and so is the light that each gives, which is then blurred.
 * Taking the light from the mean picture would be cheaper still, but a fast spark would sink below the threshold. */
#ifndef BRIO_RASTER_LAYERS_SHARED_BLOOM_H
#define BRIO_RASTER_LAYERS_SHARED_BLOOM_H

#include "raster/layers/plan.h"
#include "raster/tiles.h"

/* True if the frame has several lists, and they differ only inside such a bloom, or in its numbers. Their plans, which
 * have been read, are then given the middle list's bloom and one extent, so that its pass has the same boxes in all. */
bool brio_share_bloom(const brio_frame *frame, brio_layer_plan *plans);

#endif

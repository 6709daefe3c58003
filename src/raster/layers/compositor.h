/* Drawing a frame that has layers. */
#ifndef BRIO_RASTER_LAYERS_COMPOSITOR_H
#define BRIO_RASTER_LAYERS_COMPOSITOR_H

#include "raster/tiles.h"

/* The frame's lists are checked and in their bins. `*compositor` is its working memory, made at the first call. */
brio_result brio_composite(struct brio_compositor **compositor, const brio_frame *frame, brio_error *error);
void brio_compositor_destroy(struct brio_compositor *compositor, const brio_allocator *allocator);

#endif

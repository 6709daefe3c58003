/* Halving a source as its tiles are painted, while each is in the cache. Only the tiles' borders are written at full
 * size, for the seams between them. The bits are those of brio_reduce. */
#ifndef BRIO_RASTER_FILTERS_INTAKE_H
#define BRIO_RASTER_FILTERS_INTAKE_H

#include "raster/filters/buffer.h"

/* Memory for the halved source. */
brio_buffer brio_intake_buffer(const brio_filter_pass *pass, brio_filter_work *work);
void brio_intake_tile(const brio_filter_pass *pass, const brio_buffer *half, const brio_surface *tile);
/* After all the tiles. */
void brio_intake_seams(const brio_filter_pass *pass, const brio_filter_work *work, const brio_buffer *half);

#endif

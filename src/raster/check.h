/* What the rasteriser refuses. */
#ifndef BRIO_RASTER_CHECK_H
#define BRIO_RASTER_CHECK_H

#include <brio/raster.h>

/* Its message names the field. Safe on any thread. */
brio_result brio_check_quad(const brio_quad *quad, brio_error *error);

/* Checks all but the list's quads, and copies the target's descriptor to `target` with its stride filled in. */
brio_result brio_check_frame(const brio_draw_list *list, const brio_target_desc *desc, brio_target_desc *target,
                             brio_error *error);

#endif

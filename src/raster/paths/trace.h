/* From a polygon under a matrix to the cells of one area. */
#ifndef BRIO_RASTER_PATHS_TRACE_H
#define BRIO_RASTER_PATHS_TRACE_H

#include "raster/paths/cells.h"
#include "vector/polygon_tree.h"

/* Begins the cells for `area` of the target, widened to whole groups of columns, and adds the polygon's edges. The
 * caller has set the fill rule. `points` is as the kernel's `add_edges` takes them. */
void brio_trace_polygon(const brio_path_kernel *kernel, const float *points, const brio_polygon_node *nodes,
                        const float matrix[6], brio_pixel_box area, brio_cells *cells);

/* The same for a rectangle. */
void brio_trace_box(const brio_path_kernel *kernel, brio_box box, const float matrix[6], brio_pixel_box area,
                    brio_cells *cells);

#endif

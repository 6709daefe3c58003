/* Square cells that are fixed to a layer, as the output sees them. */
#ifndef BRIO_RASTER_FILTERS_GRID_H
#define BRIO_RASTER_FILTERS_GRID_H

#include "raster/filters/buffer.h"

/* Cells are counted from the one at the output's corner, so that their coordinates are small. */
typedef struct brio_grid {
    brio_transform to_cells, to_pixels;
    int64_t first_column, first_row; /* that cell, counted from the layer's own first */
    double width, height;            /* pixels between a cell's opposite sides */
    double wanted;                   /* the greater of the two, before they were limited */
} brio_grid;

/* Cells of `size` units with a corner at `origin`, but from `least` to `most` pixels wide and high. */
brio_grid brio_grid_make(const brio_transform *transform, brio_vec2 origin, double size, double least, double most);

/* The cells that `area` touches. */
brio_area brio_grid_cells(const brio_grid *grid, brio_area area);

/* One coordinate of a transform, at the centres of row y's pixels. */
static inline brio_ramp brio_ramp_of(double per_x, double per_y, double start, int32_t y) {
    return (brio_ramp){(float)brio_clamp(start + per_y * (y + 0.5) + per_x * 0.5, -1e12, 1e12),
                       (float)brio_clamp(per_x, -1e8, 1e8)};
}

#endif

/* The kernels of rows.h, for rows_scalar.c and rows_simd.c to compile. */
#ifndef BRIO_RASTER_FILTERS_ROWS_TABLE_H
#define BRIO_RASTER_FILTERS_ROWS_TABLE_H

#include "raster/filters/rows_blur.h"
#include "raster/filters/rows_color.h"
#include "raster/filters/rows_halo.h"
#include "raster/filters/rows_warp.h"

static const brio_filter_rows row_kernels = {
    .extract = extract_row,
    .halve_down = halve_down,
    .halve_across = halve_across,
    .double_across = double_across,
    .mix = mix_rows,
    .convolve = convolve,
    .greatest = greatest,
    .add_rim = add_rim,
    .add_color = add_color,
    .add_light = add_light,
    .flash = flash_row,
    .adjust = adjust_row,
    .matrix = matrix_row,
    .warp = warp_row,
    .noise_offsets = noise_offsets,
    .ripple_offsets = ripple_offsets,
    .map_offsets = map_offsets,
    .cell_offsets = cell_offsets,
    .sum_cell = sum_cell,
};

#endif

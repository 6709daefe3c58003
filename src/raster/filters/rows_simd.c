#include "raster/filters/rows_table.h"

const brio_filter_rows *brio_filter_rows_simd(void) {
    return &row_kernels;
}

#define BRIO_PLAIN_LANES
#include "raster/filters/rows_table.h"

const brio_filter_rows *brio_filter_rows_scalar(void) {
    return &row_kernels;
}

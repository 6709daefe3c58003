#define BRIO_PLAIN_LANES
#include "raster/paths/composite.h"

const brio_path_kernel *brio_path_kernel_scalar(void) {
    return &path_kernel;
}

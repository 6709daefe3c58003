#include "raster/paths/composite.h"

const brio_path_kernel *brio_path_kernel_simd(void) {
    return &path_kernel;
}

#define BRIO_LANES_SIMD128
#include "particles/kernel_body.h"

const brio_particle_kernel *brio_particle_kernel_simd128(void) {
    return &kernel;
}

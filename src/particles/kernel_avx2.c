#define BRIO_LANES_AVX2
#include "particles/kernel_body.h"

const brio_particle_kernel *brio_particle_kernel_avx2(void) {
    return &kernel;
}

#define BRIO_LANES_NEON
#include "particles/kernel_body.h"

const brio_particle_kernel *brio_particle_kernel_neon(void) {
    return &kernel;
}

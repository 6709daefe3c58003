#include "particles/kernel_body.h"

const brio_particle_kernel *brio_particle_kernel_scalar(void) {
    return &kernel;
}

#include "particles/kernel_body.h"

const brio_particle_kernel *brio_particle_kernel_scalar(void) {
    return &kernel;
}

brio_vec2 brio_quick_direction(double degrees) {
    pair unit = unit_at((float)degrees);
    return (brio_vec2){(double)unit.x, (double)unit.y};
}

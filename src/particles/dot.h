#ifndef BRIO_PARTICLES_DOT_H
#define BRIO_PARTICLES_DOT_H

#include <brio/image.h>

/* The image of BRIO_PARTICLE_SOFT: white, opaque at its centre, and fading smoothly to nothing at its rim. */
brio_result brio_soft_dot_create(const brio_allocator *allocator, brio_image **out, brio_error *error);

#endif

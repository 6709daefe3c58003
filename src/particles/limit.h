/* The limit on an emitter's particles, for births that can only be counted as they come. */
#ifndef BRIO_PARTICLES_LIMIT_H
#define BRIO_PARTICLES_LIMIT_H

#include <brio/particles.h>

#include "base/error.h"

static inline brio_result brio_too_many_particles(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "more particles are born within one life than the limit of %d",
                     BRIO_MAX_PARTICLES);
}

#endif

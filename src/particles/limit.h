/* Limits that more than one file enforces. */
#ifndef BRIO_PARTICLES_LIMIT_H
#define BRIO_PARTICLES_LIMIT_H

#include <brio/particles.h>

#include "base/error.h"

static inline brio_result brio_too_many_particles(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "more particles are born within one life than the limit of %d",
                     BRIO_MAX_PARTICLES);
}

static inline brio_result brio_too_many_generations(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "at_death_of makes a chain of more than the limit of %d emitters",
                     BRIO_MAX_EMITTER_GENERATIONS);
}

#endif

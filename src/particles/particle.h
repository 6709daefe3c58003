/* One particle: the values that it is born with, and its state at an age. */
#ifndef BRIO_PARTICLES_PARTICLE_H
#define BRIO_PARTICLES_PARTICLE_H

#include <brio/particles.h>

#include "particles/store.h"

/* Checks a birth, and fills in its defaults. The height stays unset where it follows the width. */
brio_result brio_birth_complete(brio_birth *birth, brio_error *error);

/* Appends a row to the store, which must have room. All that is random comes from `key`. `aspect` is the image's
 * height over its width. */
void brio_particle_bear(brio_store *store, const brio_birth *birth, const brio_transform *pose, float aspect,
                        double time, uint64_t key);

/* Writes the store's particles that are alive at `time`, and returns how many. */
size_t brio_particles_at(const brio_store *store, const brio_birth *birth, double time, brio_particle *out);

#endif

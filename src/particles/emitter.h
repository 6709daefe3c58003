/* What a host whose values change as it plays needs of an emitter. */
#ifndef BRIO_PARTICLES_EMITTER_H
#define BRIO_PARTICLES_EMITTER_H

#include <brio/particles.h>

/* The rate, or what at_birth gives, has changed from `time` on. */
void brio_emitter_forget(brio_emitter *emitter, double time);
/* Takes over the integral of an emitter with the same rate, which is left with a fresh one. */
void brio_emitter_inherit(brio_emitter *emitter, brio_emitter *old);
/* None is born after `time`. */
void brio_emitter_stop(brio_emitter *emitter, double time);
/* Its births still repeat with its loop, but at_birth is asked for each at its real time. */
void brio_emitter_unroll(brio_emitter *emitter);

#endif

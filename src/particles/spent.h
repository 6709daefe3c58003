/* An emitter that emits no more: how to tell, and the little that must be kept to start it again. */
#ifndef BRIO_PARTICLES_SPENT_H
#define BRIO_PARTICLES_SPENT_H

#include "particles/emitter.h"

/* As long as nothing is changed. In order, so that the greatest holds for several together. */
typedef enum brio_emission_status { BRIO_ENDED, BRIO_ENDING, BRIO_ENDLESS } brio_emission_status;

/* Whether it has births after `time`. `rate` says that of its rate, or of the deaths at which it emits. */
brio_result brio_emitter_status(brio_emitter *emitter, double time, brio_emission_status rate,
                                brio_emission_status *out, brio_error *error);

typedef struct brio_dormant_emitter {
    brio_activation *activations; /* owned */
    size_t activation_count;
    double after, longest_emitted;
    uint64_t emitted;
    bool unrolled;
} brio_dormant_emitter;

/* For one whose particles are dead, whose rate and time scale are constants, and which has no openings. Destroy it
 * next. */
brio_dormant_emitter brio_emitter_suspend(brio_emitter *emitter);
/* Gives them to a new emitter with the same descriptor, unless they have been given already. */
void brio_emitter_resume(brio_emitter *emitter, brio_dormant_emitter *dormant);

#endif

/* An emitter that bears no more: how to tell, and the little that must be kept to start it again. */
#ifndef BRIO_PARTICLES_SPENT_H
#define BRIO_PARTICLES_SPENT_H

#include "particles/emitter.h"

/* As long as nothing is changed. In order, so that the greatest holds for several together. */
typedef enum brio_outlook { BRIO_ENDED, BRIO_ENDING, BRIO_ENDLESS } brio_outlook;

/* Whether it has births after `time`. `rate` says that of its rate, or of the deaths at which it bears. */
brio_result brio_emitter_outlook(brio_emitter *emitter, double time, brio_outlook rate, brio_outlook *out,
                                 brio_error *error);

typedef struct brio_remains {
    brio_run *runs; /* owned */
    size_t run_count;
    double after, longest_emitted;
    uint64_t emitted;
    bool unrolled;
} brio_remains;

/* For one whose particles are dead, whose rate and time scale are constants, and which has no openings. Destroy it
 * next. */
brio_remains brio_emitter_take_remains(brio_emitter *emitter);
/* Gives them to a new emitter with the same descriptor, unless they have been given already. */
void brio_emitter_revive(brio_emitter *emitter, brio_remains *remains);

#endif

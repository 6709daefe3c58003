/* Running a cadence: its pool of the living, its recent births, and checkpoints to go back to. */
#ifndef BRIO_PARTICLES_REPLAY_H
#define BRIO_PARTICLES_REPLAY_H

#include <brio/effect.h>

#include <stdalign.h>

#define BRIO_CHECKPOINTS 16

/* A cadence between two steps. */
typedef struct brio_cadence_place {
    alignas(max_align_t) unsigned char state[BRIO_MAX_CADENCE_STATE];
    double start;      /* of the next step */
    double last_birth; /* its time */
    uint64_t born;
    double *deaths; /* a heap of the living's `frees_at`, the earliest first */
    size_t alive, capacity;
} brio_cadence_place;

typedef struct brio_replayed_birth {
    brio_cadence_birth ruled;
    uint64_t number;
} brio_replayed_birth;

typedef struct brio_replay {
    brio_cadence_step step; /* first, so that the cadence's pointer to it is a pointer to this */
    const brio_emitter_desc *desc;
    bool begun;
    brio_cadence_place place;
    brio_replayed_birth *births; /* all that it has made after `kept_from` */
    size_t count, capacity;
    double kept_from;
    double work; /* of this seek */
    brio_cadence_place checkpoints[BRIO_CHECKPOINTS];
    size_t checkpoint_count;
    double spacing; /* between them; it doubles when they run out */
} brio_replay;

brio_result brio_cadence_check(const brio_cadence *cadence, brio_error *error);

/* Makes `births` hold those after `from` and up to `to`, from the index *first on, and perhaps later ones. */
brio_result brio_replay_cover(brio_replay *replay, const brio_emitter_desc *desc, uint64_t seed, double from, double to,
                              size_t *first, brio_error *error);

static inline void brio_replay_reset(brio_replay *replay) {
    replay->begun = false;
}

void brio_replay_release(brio_replay *replay, const brio_allocator *allocator);

#endif

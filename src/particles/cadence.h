/* Playing a cadence (an imported format's emission rule): its pool of living particles, its recent births, and
 * checkpoints for seeking back. */
#ifndef BRIO_PARTICLES_CADENCE_H
#define BRIO_PARTICLES_CADENCE_H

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

typedef struct brio_played_birth {
    brio_cadence_birth cadence_birth;
    uint64_t number;
} brio_played_birth;

typedef struct brio_cadence_player {
    brio_cadence_step step; /* first, so that the cadence's pointer to it is a pointer to this */
    const brio_emitter_desc *desc;
    bool begun;
    brio_cadence_place place;
    brio_played_birth *births; /* all that it has made after `kept_from` */
    size_t count, capacity;
    double kept_from;
    double work; /* of this seek */
    brio_cadence_place checkpoints[BRIO_CHECKPOINTS];
    size_t checkpoint_count;
    double spacing; /* between them; it doubles when they run out */
} brio_cadence_player;

brio_result brio_cadence_check(const brio_cadence *cadence, brio_error *error);

/* Makes `births` hold those after `from` and up to `to`, from the index *first on, and perhaps later ones. */
brio_result brio_cadence_cover(brio_cadence_player *player, const brio_emitter_desc *desc, uint64_t seed, double from,
                               double to, size_t *first, brio_error *error);

static inline void brio_cadence_reset(brio_cadence_player *player) {
    player->begun = false;
}

void brio_cadence_release(brio_cadence_player *player, const brio_allocator *allocator);

#endif

/* The emitter node's values, for its table and for the file that plays it. */
#ifndef BRIO_WORLD_EMITTER_VALUES_H
#define BRIO_WORLD_EMITTER_VALUES_H

#include "world/emitting.h"

typedef struct brio_emitter_values {
    brio_emitting_values shared;
    const brio_image *image, *mask;
    struct {
        double columns, rows, count, fps;
        int32_t play;
    } frames;
    int32_t shape, space, at_limit, heading;
    double rate;
    brio_pairs bursts;
    brio_entity at_death_of, attractors;
    double eddy_size, eddy_period;
    brio_rect bounds; /* its width is -1 for the view */
    brio_birth birth;
} brio_emitter_values;

typedef struct brio_emitter_state {
    brio_emitting shared;
    brio_emitter *source;
    bool life_animated;
    double life_tick, longest_life; /* the longest on the ticks before that one */
} brio_emitter_state;

#endif

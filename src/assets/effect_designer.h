/* The births of a Particle Designer effect. */
#ifndef BRIO_ASSETS_EFFECT_DESIGNER_H
#define BRIO_ASSETS_EFFECT_DESIGNER_H

#include "assets/effect_builder.h"

typedef struct brio_designer_pool {
    double capacity;
    double lifespan, variance; /* seconds */
    double duration;           /* infinity for ever */
} brio_designer_pool;

/* Each gives the layer its cadence, which borrows the pool, and its duration: as cocos2d-x has them, or Starling. */
void brio_plist_schedule(brio_designer_pool *pool, brio_effect_layer *layer);
void brio_pex_schedule(brio_designer_pool *pool, brio_effect_layer *layer);

#endif

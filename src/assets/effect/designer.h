/* The births and the blending of a Particle Designer effect. */
#ifndef BRIO_ASSETS_EFFECT_DESIGNER_H
#define BRIO_ASSETS_EFFECT_DESIGNER_H

#include "assets/effect/builder.h"

typedef struct brio_designer_pool {
    double capacity;
    double lifespan, variance; /* seconds */
    double duration;           /* infinity for ever */
} brio_designer_pool;

/* Each gives the layer its cadence, which borrows the pool, and its duration: as cocos2d-x has them, or Starling. */
void brio_plist_schedule(brio_designer_pool *pool, brio_effect_layer *layer);
void brio_pex_schedule(brio_designer_pool *pool, brio_effect_layer *layer);

typedef struct brio_designer_blend {
    double source, destination; /* OpenGL's factors */
    double tint[4];             /* straight RGBA, half way through a life */
    bool premultiplied_tint;    /* Starling's always is; cocos2d-x's only for ONE, ONE_MINUS_SRC_ALPHA */
} brio_designer_blend;

/* Sets the emitter's blend and fades, and may replace its image. */
brio_result brio_designer_apply_blend(brio_effect_builder *builder, brio_designer_blend pair, brio_emitter_desc *desc);

#endif

/* All of an emitter's descriptor that says what its particles are like, checked and ready for use. */
#ifndef BRIO_PARTICLES_STYLE_H
#define BRIO_PARTICLES_STYLE_H

#include <brio/particles.h>

#include "particles/curve.h"
#include "particles/mask.h"
#include "particles/recipe.h"
#include "particles/store.h"

typedef struct brio_style {
    brio_recipe recipe;
    brio_stop *stops; /* of all its spreads */
    brio_life_curve curves[TRAIT_COUNT];
    brio_trait random_traits[TRAIT_COUNT]; /* those whose curves need random fractions */
    size_t random_trait_count;
    brio_spread first_direction; /* of one with stops */
    brio_birth_mask mask;

    bool driven;     /* stops dictate a velocity */
    bool surrounded; /* there may be walls or attractors */
    bool flip_y, mirrors;
    brio_at_limit at_limit;
    brio_particle_align align;
    float turbulence_size;
    double longest_life;

    brio_atlas_frame *frames; /* at least one; its image is NULL for a solid shape */
    uint32_t frame_count;
    float aspect;           /* the first frame's height over its width */
    float *frame_scales[2]; /* of each frame's width and height; NULL if the frames are all one size */
    brio_frame_order frame_order;
    float fps;
    brio_image *dot; /* if the frame's image is our own */
} brio_style;

/* Release it after a failure too. */
brio_result brio_style_init(brio_style *style, const brio_emitter_desc *desc, brio_error *error);
void brio_style_release(brio_style *style, const brio_allocator *allocator);

/* Gives a copy of a style the recipe and the curves of a checked birth. Release those after a failure too. */
brio_result brio_style_take_birth(brio_style *style, const brio_birth *birth, const brio_allocator *allocator,
                                  brio_error *error);
void brio_style_release_curves(brio_style *style, const brio_allocator *allocator);

#endif

/* A brio_birth, ready to draw particles' numbers from. */
#ifndef BRIO_PARTICLES_RECIPE_H
#define BRIO_PARTICLES_RECIPE_H

#include <brio/particles.h>

#include "particles/store.h"

/* A particle's random values are a hash of its key and one of these. The traits come first, in their order. Add at the
 * end only: users' scenes must keep their particles. */
typedef enum brio_pick {
    PICK_LIFE = TRAIT_COUNT,
    PICK_GRAVITY_X,
    PICK_GRAVITY_Y,
    PICK_DRAG,
    PICK_RADIAL,
    PICK_TANGENTIAL,
    PICK_ORBIT,
    PICK_TURBULENCE,
    PICK_SWAY,
    PICK_SWAY_PERIOD,
    PICK_BOUNCE,
    PICK_FRICTION,
    PICK_SPIN,
    PICK_STRETCH,
    PICK_GROWTH, /* this and the next two are of the width, and the height's follows each */
    PICK_MINIMUM = PICK_GROWTH + 2,
    PICK_MAXIMUM = PICK_MINIMUM + 2,
    PICK_AREA = PICK_MAXIMUM + 2, /* from here on they have no spread */
    PICK_PIXEL,
    PICK_PHASE,
    PICK_COUNT
} brio_pick;

typedef struct brio_recipe {
    brio_birth birth;
    float fixed[PICK_COUNT];   /* the numbers that are the same for all */
    uint8_t drawn[PICK_COUNT]; /* the others */
    size_t drawn_count;
    uint64_t drawn_bits; /* 1 << pick for each of those, and for a colour that differs */
} brio_recipe;

/* Two random fractions. */
typedef struct brio_random_pair {
    float u, w;
} brio_random_pair;

/* A particle's key is a good hash already, so one round of mixing does. */
static inline uint64_t brio_random_bits(uint64_t key, int pick) {
    uint64_t bits = key + (uint64_t)(pick + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline brio_random_pair brio_random_pair_of(uint64_t key, int pick) {
    uint64_t bits = brio_random_bits(key, pick);
    return (brio_random_pair){(float)(int32_t)(bits >> 40) * 0x1p-24F, (float)(int32_t)(bits & 0xffffff) * 0x1p-24F};
}

brio_result brio_birth_check(const brio_birth *birth, brio_at_limit at_limit, brio_error *error);
brio_spread *brio_birth_trait(brio_birth *birth, brio_trait trait);
double brio_birth_longest_life(const brio_birth *birth);
/* Whether the same traits have stops, and those are equal. `checked` has been checked. */
bool brio_birth_same_stops(const brio_birth *checked, const brio_birth *other);
/* Points a checked birth at copies of its stops. They are one block, which the caller frees; NULL if it has none. */
brio_result brio_birth_own_stops(brio_birth *birth, const brio_allocator *allocator, brio_stop **block,
                                 brio_error *error);

/* Fills in the rest from a `birth` that has been checked. */
void brio_recipe_prepare(brio_recipe *recipe);
/* Checks and prepares `out`, whose birth the host has changed. It has the same stops as that of `own`. */
brio_result brio_recipe_adapt(brio_recipe *out, const brio_recipe *own, brio_error *error);
/* The numbers of all spreads without stops, but for the colour. */
void brio_recipe_draw(const brio_recipe *recipe, uint64_t key, float numbers[PICK_COUNT]);

#endif

/* Effects: emitters that play together, and births by other engines' rules. brio/effect_file.h reads them from files.
 */
#ifndef BRIO_EFFECT_H
#define BRIO_EFFECT_H

#include <brio/particles.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_EFFECT_EMITTERS 256
#define BRIO_MAX_CADENCE_STATE 256 /* bytes */
#define BRIO_MAX_CADENCE_STEPS 1e8 /* in one seek, counting each birth as one too */

/* The "effect" kind of node plays one. Without a world, create an emitter from each descriptor, and draw them in order.
 * The node supplies the allocator, the seed, the pose, the loop and the time scale. */
typedef struct brio_effect {
    const brio_emitter_desc *const *emitters;
    size_t emitter_count;
} brio_effect;

/* Copies an emitter's descriptor, to give it a seed, an allocator or jobs. The copy borrows from the effect. */
BRIO_API brio_result brio_effect_emitter_desc(const brio_effect *effect, size_t index, brio_emitter_desc *out,
                                              brio_error *error);

/* The rest is for writing an importer of another engine's effects, as brio::assets does. Playing an effect needs none
 * of it. */

/* One birth of a cadence. Times count from the emitter's start, at a time scale of 1. */
typedef struct brio_cadence_birth {
    double time;       /* not before the last birth's, nor before the step's start */
    double place_time; /* it takes the emitter's pose of this time, which is not after `time` */
    double frees_at;   /* it counts as alive for the steps that start before this */
    float life;        /* in place of the brio_birth's; at 0 or less nothing is drawn, but it counts as above */
    float age;         /* it is born this old, and as far along as its velocity of that age would have taken it */
    float x, y;        /* added to its place in the area */
    float direction;   /* if `directed`, in place of a direction without stops */
    bool directed;
} brio_cadence_birth;

typedef struct brio_cadence_step {
    void *state;    /* the cadence's own plain bytes, zero at first; they are copied to return to this step */
    uint64_t seed;  /* all that is random must be a hash of this */
    uint64_t born;  /* so far; brio_cadence_bear counts it up */
    uint32_t alive; /* at the step's start; brio_cadence_bear counts it up */
    double start;   /* 0 for the first step */
    double next;    /* to be set: the next step's start, not before this one's, or infinity after the last */
} brio_cadence_step;

/* A cadence is an emission rule in which births depend on earlier births and deaths. The emitter runs its steps from
 * the first, or from a checkpoint, so it must give the same births each time. */
typedef struct brio_cadence {
    uint32_t struct_size;
    size_t state_size;
    double longest_life;
    brio_result (*step)(const void *user, brio_cadence_step *step, brio_error *error);
    const void *user;
} brio_cadence;
#define BRIO_CADENCE_DESC(...) ((brio_cadence){.struct_size = sizeof(brio_cadence), __VA_ARGS__})

/* Emits one particle. Call it from `step`, with the pointer that was passed to that. */
BRIO_API brio_result brio_cadence_bear(brio_cadence_step *step, const brio_cadence_birth *birth, brio_error *error);
/* The earliest `frees_at` of those alive, or infinity: a cadence with a full pool can skip to it. */
BRIO_API double brio_cadence_next_death(const brio_cadence_step *step);

#ifdef __cplusplus
}
#endif

#endif

/* One emitter of a libGDX effect, as its file has it: times are milliseconds, and y points up. */
#ifndef BRIO_ASSETS_EFFECT_LIBGDX_H
#define BRIO_ASSETS_EFFECT_LIBGDX_H

#include "assets/effect/builder.h"

/* Values along a timeline that never goes back. Without any, it is 0 throughout. */
typedef struct brio_gdx_keys {
    size_t count, stride;
    const double *values, *timeline;
} brio_gdx_keys;

/* Its value is low + span * keys(progress), with low and high each drawn from between their ends. */
typedef struct brio_gdx_curve {
    bool active;
    bool relative;    /* the span is high, and not high - low */
    bool independent; /* it is drawn for each particle, and not for each cycle */
    double low[2], high[2];
    brio_gdx_keys keys;
} brio_gdx_curve;

enum { BRIO_GDX_POINT, BRIO_GDX_LINE, BRIO_GDX_SQUARE, BRIO_GDX_ELLIPSE };
enum { BRIO_GDX_BOTH, BRIO_GDX_TOP, BRIO_GDX_BOTTOM };
enum { BRIO_GDX_SINGLE, BRIO_GDX_RANDOM, BRIO_GDX_ANIMATED };

typedef struct brio_gdx_emitter {
    brio_gdx_curve delay, duration; /* only their `low` */
    size_t least, most;             /* particles alive */
    brio_gdx_curve emission, life, life_offset, x_offset, y_offset, spawn_width, spawn_height;
    int shape, side;
    bool edges;
    brio_gdx_curve x_scale, y_scale, velocity, angle, rotation, wind, gravity, transparency;
    brio_gdx_keys tint; /* of red; green and blue follow each */
    bool attached, continuous, aligned, additive, premultiplied;
    int sprite_mode;
} brio_gdx_emitter;

/* Keys count as varying even if they are all equal, since that is how libGDX chooses its code paths. */
static inline bool brio_gdx_varies(const brio_gdx_curve *curve) {
    return curve->keys.count > 1;
}

/* libgdx_cadence.c */
double brio_gdx_keys_at(const brio_gdx_keys *keys, double progress);
/* Its delay and its duration, in seconds. */
double brio_gdx_longest_cycle(const brio_gdx_emitter *emitter);
/* Gives the layer its cadence, which borrows the emitter, and its duration. */
void brio_gdx_schedule(const brio_gdx_emitter *emitter, brio_effect_layer *layer);

/* libgdx_birth.c: gives it all else but its images. */
brio_result brio_gdx_translate(brio_effect_builder *builder, const brio_gdx_emitter *emitter, brio_effect_layer *layer);

#endif

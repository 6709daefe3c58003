/* A spread's stops, laid out as tables for the kernel. */
#ifndef BRIO_PARTICLES_CURVE_H
#define BRIO_PARTICLES_CURVE_H

#include <brio/spread.h>

/* At a stop the value is base + u * first + w * second, for a particle's random fractions u and w. */
typedef struct brio_curve_channel {
    float *base, *first, *second;
} brio_curve_channel;

/* Each table has an entry for every stop, and repeats the last as padding. */
typedef struct brio_life_curve {
    uint32_t count;  /* of stops; 0 if the spread has none */
    uint32_t stride; /* the first of a binary search: a power of two, or 0 for one stop */
    float *at;       /* the start of the one block that holds all tables; its padding is infinite */
    float *slope;    /* 1 over the length of the segment that starts here, or 0 */
    brio_curve_channel channels[4];
    brio_ease *eases; /* of the segments that start at each stop; NULL if all are linear */
    float least, most;
    bool clamps;
    bool random[2];     /* whether u and w matter */
    bool premultiplied; /* a colour whose alpha changes, and weighs the other channels as brio_color_mix does */
} brio_life_curve;

brio_result brio_life_curve_init(brio_life_curve *curve, const brio_spread *spread, const brio_allocator *allocator,
                                 brio_error *error);
void brio_life_curve_release(brio_life_curve *curve, const brio_allocator *allocator);

#endif

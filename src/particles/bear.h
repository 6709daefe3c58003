/* One particle's birth: from its key and its circumstances to its row of the store. */
#ifndef BRIO_PARTICLES_BEAR_H
#define BRIO_PARTICLES_BEAR_H

#include <brio/effect.h>

#include "particles/style.h"

/* A pose, with what each birth at it would have to work out. */
typedef struct brio_stance {
    brio_transform pose;
    double scale_x, scale_y;
    double scale; /* for lengths that have no direction */
    double turn;  /* degrees */
    double mirror;
} brio_stance;

brio_stance brio_stance_of(const brio_transform *pose);

typedef struct brio_cradle {
    uint64_t key; /* all that is random comes from it */
    const brio_recipe *recipe;
    const brio_stance *stance;
    brio_vec2 velocity;              /* to inherit, per second of the particles' own time */
    brio_color color;                /* likewise */
    const brio_cadence_birth *ruled; /* optional */
    bool warm; /* `row` is the last birth's, which had the same recipe and, but for its place, the same stance */
    float row[COLUMN_COUNT];
} brio_cradle;

/* Writes the cradle's row. */
void brio_particle_bear(const brio_style *style, brio_cradle *cradle);

#endif

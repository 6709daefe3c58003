/* Initialising one particle: from its random key, the emitter's values and the pose to its row of the store. */
#ifndef BRIO_PARTICLES_BIRTH_H
#define BRIO_PARTICLES_BIRTH_H

#include <brio/effect.h>

#include "particles/outline_area.h"
#include "particles/style.h"

/* A pose, with the values derived from it that every birth there needs. */
typedef struct brio_birth_pose {
    brio_transform pose;
    double scale_x, scale_y;
    double scale; /* for lengths that have no direction */
    double turn;  /* degrees */
    double mirror;
} brio_birth_pose;

brio_birth_pose brio_birth_pose_of(const brio_transform *pose);

typedef struct brio_birth_context {
    uint64_t key; /* all that is random comes from it */
    const brio_recipe *recipe;
    const brio_birth_pose *birth_pose;
    const brio_outline_area *outline;
    brio_vec2 velocity;                      /* to inherit, per second of the particles' own time */
    brio_color color;                        /* likewise */
    const brio_cadence_birth *cadence_birth; /* optional */
    bool warm; /* `row` holds the last birth, which had the same recipe and pose, apart from its position */
    float row[COLUMN_COUNT];
} brio_birth_context;

/* Writes the context's row. */
void brio_particle_init(const brio_style *style, brio_birth_context *context);

#endif

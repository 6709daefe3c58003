/* The grid of an emitter's steps. Particles that are in the same one share its eddies and its surroundings. */
#ifndef BRIO_PARTICLES_STEPS_H
#define BRIO_PARTICLES_STEPS_H

#include <math.h>

#define BRIO_STEP_RATE 120 /* in a second of the particles' own time; in a loop, nearly so */

/* A loop holds a whole number of steps, so that a particle meets the same forces in every period. */
typedef struct brio_step_grid {
    double rate;   /* steps in a second of own time */
    double period; /* steps after which the forces repeat; 0 without a loop */
    double loops;  /* in one such period: 1, unless the loop is shorter than a step */
    double lead;   /* the fraction of a step that is added to a birth's time */
} brio_step_grid;

/* For a loop of this much own time, or 0 for none. */
static inline brio_step_grid brio_step_grid_for(double loop) {
    /* Round rates put many births exactly between two steps, where rounding would choose anew in each period. */
    const double lead = 7.31e-4;
    if (loop <= 0) return (brio_step_grid){BRIO_STEP_RATE};
    double steps = floor(loop * BRIO_STEP_RATE + 0.5 - lead);
    double period = steps > 0 ? steps : 1, loops = steps > 0 ? 1 : floor(1 / (loop * BRIO_STEP_RATE) + 0.5 - lead);
    return (brio_step_grid){period / (loop * loops), period, loops, lead};
}

static inline double brio_step_of(const brio_step_grid *grid, double own_time) {
    return floor(own_time * grid->rate);
}

static inline double brio_birth_step(const brio_step_grid *grid, double own_time) {
    return floor(own_time * grid->rate + grid->lead);
}

/* The same step in the loop's first period. */
static inline double brio_step_in_period(const brio_step_grid *grid, double step) {
    return grid->period > 0 ? step - floor(step / grid->period) * grid->period : step;
}

#endif

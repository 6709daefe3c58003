/* How a Gaussian of any size and shape is made of short convolutions, on a grid that is as coarse as it allows. */
#ifndef BRIO_RASTER_FILTERS_GAUSSIAN_H
#define BRIO_RASTER_FILTERS_GAUSSIAN_H

#include "raster/filters/pyramid.h"

#define BRIO_MAX_SIGMA 2048.0 /* pixels */

enum { BRIO_MAX_RADIUS = 11, BRIO_MAX_STENCILS = 9 };

/* In output pixels. */
typedef struct brio_gaussian {
    double xx, xy, yy; /* the covariance */
    brio_vec2 shift;   /* no more than half a pixel along each axis */
} brio_gaussian;

/* With these deviations along two axes that `angle` turns, seen through `transform`. */
brio_gaussian brio_gaussian_make(const brio_transform *transform, double x, double y, double angle);

/* Taps at any places, as brio_taps sums them. */
typedef struct brio_stencil {
    struct {
        int16_t x, y, weight;
    } taps[BRIO_MAX_TAPS];
    int32_t count;
    bool mirrored;            /* each tap is paired with its opposite, not with itself */
    int32_t reach_x, reach_y; /* the furthest */
} brio_stencil;

/* On the reduced grid: a convolution along each axis, and then the stencils, for a slant and for a shift. */
typedef struct brio_gaussian_plan {
    brio_levels levels;
    double variance_x, variance_y;
    int32_t radius_x, radius_y;
    int32_t stencil_count;
    brio_stencil stencils[BRIO_MAX_STENCILS];
} brio_gaussian_plan;

void brio_gaussian_plan_make(const brio_gaussian *gaussian, brio_gaussian_plan *plan);

/* The weight of each pair of taps, from the nearest outwards. Returns how many there are. */
int32_t brio_gaussian_weights(double variance, double weights[BRIO_MAX_RADIUS]);

#endif

/* A quad, measured for cutting into triangles. Along each of its axes, coverage and texture coordinates are linear
 * between a few places, so it becomes a grid of cells. Index 0 is x or u, and 1 is y or v. */
#ifndef BRIO_MESH_FIGURE_H
#define BRIO_MESH_FIGURE_H

#include "mesh/patch.h"

#define BRIO_MAX_FIGURE_STOPS 600

typedef struct brio_figure_axis {
    double edges[2];   /* low and high, in the quad's own space */
    bool hard[2];      /* the quad ends at that edge, and has no ramp across it */
    double ramps[2];   /* where coverage is half; infinite where it has no ramp */
    double ramp_width; /* in own units */
    double pixel;      /* own units per pixel, across the edges */
    double visible[2]; /* what lies outside is outside the clip */
    double source_at_zero, stretch;
    double jacobian[2]; /* source units per pixel along x and y */
} brio_figure_axis;

typedef struct brio_figure {
    const brio_quad *quad;
    bool ellipse;
    brio_figure_axis axes[2];
} brio_figure;

typedef struct brio_axis_stop {
    double own, coverage;
    double texel; /* in the patch, from inside its gutter */
    bool joined;  /* a cell lies between the stop before and this one */
} brio_axis_stop;

typedef struct brio_axis_stops {
    size_t count;
    brio_axis_stop items[BRIO_MAX_FIGURE_STOPS];
} brio_axis_stops;

/* False if nothing of it can show in `clip`. */
bool brio_figure_measure(const brio_quad *quad, brio_pixel_box clip, brio_figure *out);
/* For an image with a transparent rim, which needs no ramps where it shows that rim: 2 triangles then do for 18. */
void brio_figure_drop_ramps(brio_figure *figure);
/* `patch` is NULL for a quad without an image. */
void brio_figure_stops(const brio_figure *figure, int axis, const brio_patch_axis *patch, brio_axis_stops *out);

#endif

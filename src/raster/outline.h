/* A quad's four edges in output pixels: which pixels it touches, and how much of each it covers. */
#ifndef BRIO_RASTER_OUTLINE_H
#define BRIO_RASTER_OUTLINE_H

#include "base/number.h"
#include "raster/kernel.h"

/* One axis of the quad's own space, and the two edges that lie across it. Lengths are in that space. */
typedef struct brio_outline_axis {
    double per_x, per_y;          /* the coordinate's change from one pixel to the next */
    double low, high;             /* the edges */
    double outer_low, outer_high; /* how far their ramps reach; a hard edge reaches no further than itself */
    double ramp;                  /* the width of a soft edge */
} brio_outline_axis;

typedef struct brio_outline {
    brio_transform matrix;
    brio_outline_axis across, down;
    double feather; /* of the edges; an ellipse's is on its rim instead */
    bool upright;   /* the quad's axes are the output's, scaled or mirrored */
} brio_outline;

static inline bool brio_quad_is_ellipse(const brio_quad *quad) {
    return !quad->image && (quad->flags & BRIO_QUAD_ELLIPSE);
}

static inline bool brio_pixel_box_is_empty(brio_pixel_box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

static inline brio_pixel_box brio_pixel_box_overlap(brio_pixel_box a, brio_pixel_box b) {
    return (brio_pixel_box){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                            a.right < b.right ? a.right : b.right, a.bottom < b.bottom ? a.bottom : b.bottom};
}

/* The coordinate along `axis` of the point (x, y) of the output. */
static inline double brio_outline_at(const brio_outline *outline, const brio_outline_axis *axis, double x, double y) {
    return axis->per_x * (x - outline->matrix.tx) + axis->per_y * (y - outline->matrix.ty);
}

/* A number for a kernel, which then stays finite whatever the quad holds. */
static inline float brio_kernel_float(double value, double limit) {
    return (float)brio_clamp(value, -limit, limit);
}

/* False if the quad has no area. */
bool brio_outline_make(const brio_quad *quad, brio_outline *outline);

/* The pixels of `limits` that the quad may touch. An upright box touches them all. */
brio_pixel_box brio_outline_bounds(const brio_outline *outline, brio_pixel_box limits);

/* For each row of `area`, which lies within the bounds, the pixels that the quad touches, counted from the area's left.
 * False if there are none at all. */
bool brio_outline_spans(const brio_outline *outline, brio_pixel_box area, brio_span *spans);

/* The coverage along `axis`, for a block whose first pixel has its centre at (x, y). */
brio_band brio_outline_band(const brio_outline *outline, const brio_outline_axis *axis, double x, double y);

#endif

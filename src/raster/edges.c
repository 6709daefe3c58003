/* A soft edge is a linear ramp, one pixel or one feather wide, that a kernel evaluates. A hard edge is decided here, by
 * which side of it a pixel's centre is on. Where a hard edge crosses a row is computed from the matrix and that edge's
 * coordinate and from nothing else, so two quads that share both agree on every pixel, however the sums round. */
#include "raster/edges.h"

#include "draw/quad.h"

#include <math.h>

/* The quad's box along one axis, and what the axis needs to know to place its edges. */
typedef struct extent {
    float low, high, source_low, source_high;
    bool hard_low, hard_high;
} extent;

static inline void place_edges(brio_edge_pair *axis, const extent *box, double ramp) {
    axis->ramp = ramp;
    axis->low = (double)box->low;
    axis->high = (double)box->high;
    axis->outer_low = box->hard_low ? axis->low : axis->low - ramp * BRIO_RAMP_REACH;
    axis->outer_high = box->hard_high ? axis->high : axis->high + ramp * BRIO_RAMP_REACH;
}

/* The feather belongs to the ellipse's rim. An edge of the box that does not cut the ellipse would soften the rim a
 * second time and clip its ramp, so it moves out to where that ramp ends. */
static bool place_ellipse_edges(brio_edge_pair *axis, const extent *box, double pixel, double feather) {
    place_edges(axis, box, pixel);
    double first = (double)box->source_low, last = (double)box->source_high;
    if (first == last) return false;
    if (first > last) first = 1 - first, last = 1 - last;
    double diameter = (axis->high - axis->low) / (last - first), centre = axis->low + (0.5 - first) * diameter;
    double ramp = brio_max(pixel, feather), reach = (brio_max(diameter, ramp) + ramp) / 2;
    if (first <= 0 && !box->hard_low) axis->outer_low = axis->low = centre - reach;
    if (last >= 1 && !box->hard_high) axis->outer_high = axis->high = centre + reach;
    return axis->low < axis->high;
}

static inline bool make_axis(const brio_quad *quad, const extent *box, brio_edge_pair *axis) {
    double pixel = sqrt(axis->per_x * axis->per_x + axis->per_y * axis->per_y); /* at right angles to the edges */
    if (brio_quad_is_ellipse(quad)) return place_ellipse_edges(axis, box, pixel, (double)quad->feather);
    place_edges(axis, box, brio_max(pixel, (double)quad->feather));
    return true;
}

bool brio_edges_make(const brio_quad *quad, brio_edges *sides) {
    const brio_box box = quad->box, source = quad->source;
    const brio_transform m = brio_quad_transform(quad);
    double determinant = m.a * m.d - m.b * m.c;
    if (determinant == 0) return false;

    double inverse = 1 / determinant;
    sides->matrix = m;
    sides->feather = brio_quad_is_ellipse(quad) ? 0 : (double)quad->feather;
    sides->across.per_x = m.d * inverse;
    sides->across.per_y = -m.c * inverse;
    sides->down.per_x = -m.b * inverse;
    sides->down.per_y = m.a * inverse;

    unsigned hard = brio_quad_hard_edges(quad);
    const extent across = {
        box.left, box.right, source.left, source.right, hard & BRIO_QUAD_ABUT_LEFT, hard & BRIO_QUAD_ABUT_RIGHT};
    const extent down = {
        box.top, box.bottom, source.top, source.bottom, hard & BRIO_QUAD_ABUT_TOP, hard & BRIO_QUAD_ABUT_BOTTOM};
    return make_axis(quad, &across, &sides->across) && make_axis(quad, &down, &sides->down);
}

/* Narrows `bounds` to the rows between two edges that lie along them. */
static void narrow_rows(const brio_edge_pair *axis, double scale, double shift, brio_pixel_box *bounds) {
    double one = axis->outer_low * scale + shift, other = axis->outer_high * scale + shift;
    double top = bounds->top, bottom = bounds->bottom;
    bounds->top = brio_first_pixel(brio_min(one, other), top, bottom);
    bounds->bottom = brio_first_pixel(brio_max(one, other), top, bottom);
}

/* The range of scale * coordinate over the box and its feather. The pixel-wide ramp is left out: under a strong shear
 * it would stretch a corner into a long spike. */
static void add_range(const brio_edge_pair *axis, double feather, double scale, double *low, double *high) {
    double one = brio_max(axis->outer_low, axis->low - feather / 2) * scale;
    double other = brio_min(axis->outer_high, axis->high + feather / 2) * scale;
    *low += brio_min(one, other);
    *high += brio_max(one, other);
}

brio_pixel_box brio_edges_bounds(const brio_edges *sides, brio_pixel_box limits) {
    const brio_transform *m = &sides->matrix;
    double left = m->tx - 1, right = m->tx + 1, top = m->ty - 1, bottom = m->ty + 1;
    add_range(&sides->across, sides->feather, m->a, &left, &right);
    add_range(&sides->down, sides->feather, m->c, &left, &right);
    add_range(&sides->across, sides->feather, m->b, &top, &bottom);
    add_range(&sides->down, sides->feather, m->d, &top, &bottom);
    brio_pixel_box bounds = {
        brio_first_pixel(left, limits.left, limits.right), brio_first_pixel(top, limits.top, limits.bottom),
        brio_first_pixel(right, limits.left, limits.right), brio_first_pixel(bottom, limits.top, limits.bottom)};
    /* Edges that lie along the rows never cross one, so the spans cannot apply them. */
    if (m->d == 0) narrow_rows(&sides->across, m->b, m->ty, &bounds);
    if (m->b == 0) narrow_rows(&sides->down, m->d, m->ty, &bounds);
    return bounds;
}

/* `normal` is the image of the axis's unit vector, and `tangent` that of the other axis, along which the edges run. */
static brio_crossings cross_rows(const brio_edges *sides, const brio_edge_pair *axis, brio_vec2 normal,
                                 brio_vec2 tangent) {
    if (tangent.y == 0) return (brio_crossings){-HUGE_VAL, HUGE_VAL, 0};
    double slope = tangent.x / tangent.y;
    double scale = normal.x - normal.y * slope, shift = sides->matrix.tx - sides->matrix.ty * slope;
    double one = axis->outer_low * scale + shift, other = axis->outer_high * scale + shift;
    return (brio_crossings){brio_min(one, other), brio_max(one, other), slope};
}

void brio_edges_cross_rows(const brio_edges *sides, brio_crossings edges[2]) {
    const brio_vec2 x_axis = {sides->matrix.a, sides->matrix.b}, y_axis = {sides->matrix.c, sides->matrix.d};
    edges[0] = cross_rows(sides, &sides->across, x_axis, y_axis);
    edges[1] = cross_rows(sides, &sides->down, y_axis, x_axis);
}

void brio_edges_band(const brio_edges *sides, const brio_edge_pair *axis, double x, double y, brio_band *band) {
    double place = axis->per_x * (x - sides->matrix.tx) + axis->per_y * (y - sides->matrix.ty);
    double scale = BRIO_COVERED / axis->ramp;
    brio_band_place(band, axis->low, axis->high, axis->outer_low != axis->low, axis->outer_high != axis->high, place,
                    scale);
    band->per_x = (float)(axis->per_x * scale);
    band->per_y = (float)(axis->per_y * scale);
}

#include "mesh/triangles.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

#define FLATNESS 0.04 /* pixels between an ellipse's rim and a side of its polygon */
#define MIN_SIDES 12
#define MAX_SIDES 1024
#define MAX_CORNERS 64 /* of four corners after four cuts, however rounding falls */
#define FAR 1e9        /* pixels */

brio_result brio_reserve_triangles(brio_triangles *out, size_t vertices, size_t indices, brio_error *error) {
    if (out->index_count + indices > BRIO_MAX_MESH_INDICES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the frame needs more than the limit of %d indices",
                         BRIO_MAX_MESH_INDICES);
    }
    BRIO_TRY(brio_grow(&out->allocator, &out->vertices, &out->vertex_capacity, out->vertex_count + vertices,
                       sizeof *out->vertices, error));
    return brio_grow(&out->allocator, &out->indices, &out->index_capacity, out->index_count + indices,
                     sizeof *out->indices, error);
}

static void add_vertex(brio_triangles *out, const brio_figure *figure, const brio_coloring *coloring,
                       const double own[2], const double texel[2], double opacity) {
    const float *m = figure->quad->matrix;
    brio_mesh_vertex *vertex = &out->vertices[out->vertex_count++];
    vertex->x = (float)brio_clamp((double)m[0] * own[0] + (double)m[2] * own[1] + (double)m[4], -FAR, FAR);
    vertex->y = (float)brio_clamp((double)m[1] * own[0] + (double)m[3] * own[1] + (double)m[5], -FAR, FAR);
    vertex->u = (float)(coloring->corner[0] + texel[0] * coloring->texel[0]);
    vertex->v = (float)(coloring->corner[1] + texel[1] * coloring->texel[1]);
    for (int c = 0; c < 4; c++) vertex->color[c] = (uint8_t)(coloring->color[c] * opacity + 0.5);
}

void brio_add_triangle(brio_triangles *out, size_t a, size_t b, size_t c) {
    uint32_t *indices = out->indices + out->index_count;
    indices[0] = (uint32_t)a;
    indices[1] = (uint32_t)b;
    indices[2] = (uint32_t)c;
    out->index_count += 3;
}

static bool ends_cell(const brio_axis_stop *stop) {
    return stop->joined && stop->own > stop[-1].own;
}

brio_result brio_add_grid(brio_triangles *out, const brio_figure *figure, const brio_coloring *coloring,
                          brio_error *error) {
    size_t columns = out->stops[0].count, rows = out->stops[1].count;
    BRIO_TRY(brio_reserve_triangles(out, columns * rows, 6 * columns * rows, error));
    bool solid = !figure->quad->image;
    for (const brio_axis_stop *y = out->stops[1].items; y < out->stops[1].items + rows; y++) {
        for (const brio_axis_stop *x = out->stops[0].items; x < out->stops[0].items + columns; x++) {
            const double texel[2] = {solid ? 0.5 + x->coverage : x->texel, solid ? 0.5 + y->coverage : y->texel};
            size_t here = out->vertex_count, above = here - columns;
            add_vertex(out, figure, coloring, (double[]){x->own, y->own}, texel, solid ? 1 : x->coverage * y->coverage);
            if (!ends_cell(x) || !ends_cell(y)) continue;
            /* All four corners of an image are split alike, through their most opaque vertex. */
            bool falling = (x->coverage > x[-1].coverage) == (y->coverage > y[-1].coverage);
            brio_add_triangle(out, above - 1, above, falling ? here : here - 1);
            brio_add_triangle(out, falling ? above - 1 : above, here, here - 1);
        }
    }
    return BRIO_OK;
}

/* An ellipse is a fan inside a ring, across which it fades. The parts are cut to the cells of its box. */

typedef struct corner {
    double own[2], opacity;
} corner;

typedef struct polygon {
    size_t count;
    corner corners[MAX_CORNERS];
} polygon;

/* The space in which the rim is the unit circle, with axes along which the ramp is widest and narrowest. */
typedef struct ring {
    double centre[2], axes[2][2]; /* in the quad's own space */
    double ramps[2], opacity;
    int sides;
} ring;

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

static ring measure_ring(const brio_figure *figure) {
    const brio_figure_axis *axes = figure->axes;
    const double *u = axes[0].jacobian, *v = axes[1].jacobian;
    double feather[2], spread[2], radius_in_pixels = 0;
    ring out = {.opacity = 1};
    for (int i = 0; i < 2; i++) {
        const double *row = axes[i].jacobian;
        out.centre[i] = (0.5 - axes[i].source_at_zero) / axes[i].stretch;
        feather[i] = 2 * (double)figure->quad->feather * axes[i].stretch;
        spread[i] = 4 * (row[0] * row[0] + row[1] * row[1]) + feather[i] * feather[i];
    }
    double angle = brio_atan2(8 * (u[0] * v[0] + u[1] * v[1]), spread[0] - spread[1]) / 2;
    double cosine = brio_cos(angle), sine = brio_sin(angle);
    for (int i = 0; i < 2; i++) {
        double x = i ? -sine : cosine, y = i ? cosine : sine;
        double pixel = 2 * length_of(u[0] * x + v[0] * y, u[1] * x + v[1] * y);
        double width = brio_max(pixel, length_of(feather[0] * x, feather[1] * y));
        double radius = brio_max(sqrt(brio_max(1 - pixel * pixel / 12, 0)), width / 2);
        out.opacity /= sqrt(radius * radius + pixel * pixel / 12);
        out.ramps[i] = width / radius;
        out.axes[i][0] = x * radius / (2 * axes[0].stretch);
        out.axes[i][1] = y * radius / (2 * axes[1].stretch);
        radius_in_pixels = brio_max(radius_in_pixels, (radius + width / 2) / pixel);
    }
    out.opacity = brio_clamp(out.opacity, 0, 1);
    double sides = BRIO_PI * sqrt(radius_in_pixels / (2 * FLATNESS));
    out.sides = 4 * (int)ceil((sides > MIN_SIDES ? brio_min(sides, MAX_SIDES) : MIN_SIDES) / 4);
    return out;
}

/* The ring's inner and outer corner in one direction. */
static void find_spoke(const ring *shape, brio_vec2 direction, corner out[2]) {
    double ramp = length_of(shape->ramps[0] * direction.x, shape->ramps[1] * direction.y);
    double step = BRIO_PI / shape->sides, bulge = 1 + step * step / 3; /* gives the polygon the circle's area */
    for (int i = 0; i < 2; i++) {
        double distance = (1 + (i - 0.5) * ramp) * bulge;
        for (int j = 0; j < 2; j++) {
            out[i].own[j] =
                shape->centre[j] + distance * (direction.x * shape->axes[0][j] + direction.y * shape->axes[1][j]);
        }
        out[i].opacity = i ? 0 : shape->opacity;
    }
}

static void cut(const polygon *in, int axis, double limit, double outward, polygon *out) {
    out->count = 0;
    for (size_t i = 0; i < in->count; i++) {
        const corner *from = &in->corners[i], *to = &in->corners[i + 1 < in->count ? i + 1 : 0];
        bool keeps_from = (from->own[axis] - limit) * outward <= 0, keeps_to = (to->own[axis] - limit) * outward <= 0;
        if (keeps_from) out->corners[out->count++] = *from;
        if (keeps_from == keeps_to) continue;
        /* Measured from the inner end, so that the two polygons that share this side get exactly the same point. */
        const corner *inner = keeps_from ? from : to, *outer = keeps_from ? to : from;
        double share = brio_clamp((limit - inner->own[axis]) / (outer->own[axis] - inner->own[axis]), 0, 1);
        corner *crossing = &out->corners[out->count++];
        crossing->own[axis] = limit;
        crossing->own[!axis] = inner->own[!axis] + (outer->own[!axis] - inner->own[!axis]) * share;
        crossing->opacity = inner->opacity + (outer->opacity - inner->opacity) * share;
    }
}

/* `cell` has the stop at which it ends on each axis. */
static brio_result add_part(brio_triangles *out, const brio_figure *figure, const brio_coloring *coloring,
                            const brio_axis_stop *const cell[2], const corner *corners, size_t count,
                            brio_error *error) {
    polygon part, spare;
    for (part.count = 0; part.count < count; part.count++) part.corners[part.count] = corners[part.count];
    for (int axis = 0; axis < 2; axis++) {
        cut(&part, axis, cell[axis][-1].own, -1, &spare);
        cut(&spare, axis, cell[axis]->own, 1, &part);
    }
    BRIO_TRY(brio_reserve_triangles(out, part.count, 3 * part.count, error));
    for (size_t i = 0, first = out->vertex_count; i < part.count; i++) {
        double texel[2];
        for (int axis = 0; axis < 2; axis++) {
            const brio_axis_stop *low = cell[axis] - 1, *high = cell[axis];
            double share = brio_clamp((part.corners[i].own[axis] - low->own) / (high->own - low->own), 0, 1);
            texel[axis] = 0.5 + low->coverage + (high->coverage - low->coverage) * share;
        }
        add_vertex(out, figure, coloring, part.corners[i].own, texel, part.corners[i].opacity);
        if (i >= 2) brio_add_triangle(out, first, first + i - 1, first + i);
    }
    return BRIO_OK;
}

static brio_result add_cell(brio_triangles *out, const brio_figure *figure, const brio_coloring *coloring,
                            const ring *shape, const brio_axis_stop *const cell[2], brio_error *error) {
    const corner centre = {{shape->centre[0], shape->centre[1]}, shape->opacity};
    brio_vec2 turn = brio_direction(360.0 / shape->sides), direction = {1, 0};
    corner from[2], to[2];
    find_spoke(shape, direction, to);
    for (int i = 1; i <= shape->sides; i++) {
        from[0] = to[0];
        from[1] = to[1];
        direction =
            (brio_vec2){direction.x * turn.x - direction.y * turn.y, direction.x * turn.y + direction.y * turn.x};
        find_spoke(shape, i < shape->sides ? direction : (brio_vec2){1, 0}, to);
        BRIO_TRY(add_part(out, figure, coloring, cell, (corner[]){centre, from[0], to[0]}, 3, error));
        BRIO_TRY(add_part(out, figure, coloring, cell, (corner[]){from[0], from[1], to[1], to[0]}, 4, error));
    }
    return BRIO_OK;
}

brio_result brio_add_ellipse(brio_triangles *out, const brio_figure *figure, const brio_coloring *coloring,
                             brio_error *error) {
    ring shape = measure_ring(figure);
    if (!isfinite(shape.axes[0][0] + shape.axes[0][1] + shape.axes[1][0] + shape.axes[1][1])) return BRIO_OK;
    for (size_t row = 1; row < out->stops[1].count; row++) {
        for (size_t column = 1; column < out->stops[0].count; column++) {
            const brio_axis_stop *const cell[2] = {&out->stops[0].items[column], &out->stops[1].items[row]};
            if (ends_cell(cell[0]) && ends_cell(cell[1]))
                BRIO_TRY(add_cell(out, figure, coloring, &shape, cell, error));
        }
    }
    return BRIO_OK;
}

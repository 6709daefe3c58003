/* A figure's vertices and indices. */
#ifndef BRIO_MESH_TRIANGLES_H
#define BRIO_MESH_TRIANGLES_H

#include "mesh/figure.h"

#include <brio/mesh.h>

typedef struct brio_triangles {
    brio_allocator allocator;
    brio_mesh_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
    brio_axis_stops stops[2]; /* of the figure in hand */
} brio_triangles;

/* How a figure is coloured. */
typedef struct brio_coloring {
    double color[4];            /* from 0 to 255 */
    double corner[2], texel[2]; /* its patch's corner and a texel's size, in texture coordinates */
} brio_coloring;

/* Makes room for that many more. */
brio_result brio_reserve_triangles(brio_triangles *out, size_t vertices, size_t indices, brio_error *error);
void brio_add_triangle(brio_triangles *out, size_t a, size_t b, size_t c);

/* Each appends the figure whose stops are in out->stops. */
brio_result brio_add_grid(brio_triangles *out, const brio_figure *figure, const brio_coloring *coloring,
                          brio_error *error);
brio_result brio_add_ellipse(brio_triangles *out, const brio_figure *figure, const brio_coloring *coloring,
                             brio_error *error);

#endif

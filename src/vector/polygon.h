/* What a quad's detail points to: closed contours of straight edges, in the quad's own space. */
#ifndef BRIO_VECTOR_POLYGON_H
#define BRIO_VECTOR_POLYGON_H

#include "vector/flat.h"
#include "vector/polygon_tree.h"

enum { BRIO_POLYGON_PADDING = 8 }; /* points after the last, which may be read and are finite */

/* It heads one block of `size` bytes, which holds all that it points to. */
typedef struct brio_polygon {
    const float *points;            /* x and y in turn, all finite; each contour ends with its first point again */
    const uint32_t *ends;           /* for each contour, the index after its last point */
    const brio_polygon_node *nodes; /* the first bounds the whole */
    uint32_t point_count, contour_count, node_count;
    brio_fill_rule rule;
    size_t size;
} brio_polygon;

size_t brio_polygon_size(const brio_flat *flat);
/* Fills a block of that size, with each point as (point - origin) * unit. */
brio_polygon *brio_polygon_make(void *block, const brio_flat *flat, brio_vec2 origin, double unit);
/* Fills a block of polygon->size bytes. */
brio_polygon *brio_polygon_copy(void *block, const brio_polygon *polygon);

#endif

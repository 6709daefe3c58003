/* A tree of boxes over a polygon's edges. With it a tile passes over the edges that miss it, so a long path that spans
 * many tiles is not walked once for each. */
#ifndef BRIO_VECTOR_POLYGON_TREE_H
#define BRIO_VECTOR_POLYGON_TREE_H

#include <stddef.h>
#include <stdint.h>

/* Either some consecutive edges of one contour, or several whole contours. Its children follow it in the array. */
typedef struct brio_polygon_node {
    float left, top, right, bottom;
    uint32_t first, last; /* the points where its edges start and end; for several contours, the same point */
    uint32_t next;        /* the first node that is not below it; for a leaf, the one after it */
} brio_polygon_node;

/* A contour's points come before its entry in `ends`. It has at least one, and its last repeats its first. There is
 * always a first node, which bounds the whole polygon. */
size_t brio_polygon_tree_size(const uint32_t *ends, uint32_t contour_count);
/* `points` holds x and y in turn. */
void brio_polygon_tree_build(const float *points, const uint32_t *ends, uint32_t contour_count,
                             brio_polygon_node *nodes);

#endif

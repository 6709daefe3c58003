#include "vector/polygon.h"

#include <string.h>

typedef struct layout {
    size_t points, nodes, ends, size; /* in bytes from the block's start */
} layout;

static layout lay_out(size_t point_count, size_t node_count, size_t contour_count) {
    layout at = {.points = sizeof(brio_polygon)};
    at.nodes = at.points + (point_count + BRIO_POLYGON_PADDING) * 2 * sizeof(float);
    at.ends = at.nodes + node_count * sizeof(brio_polygon_node);
    at.size = at.ends + contour_count * sizeof(uint32_t);
    return at;
}

static void *inside(void *block, size_t offset) {
    return (char *)block + offset;
}

static layout link_arrays(brio_polygon *polygon) {
    layout at = lay_out(polygon->point_count, polygon->node_count, polygon->contour_count);
    polygon->points = inside(polygon, at.points);
    polygon->nodes = inside(polygon, at.nodes);
    polygon->ends = inside(polygon, at.ends);
    polygon->size = at.size;
    return at;
}

static size_t count_nodes(const brio_flat *flat) {
    return brio_polygon_tree_size(flat->ends, (uint32_t)flat->contour_count);
}

size_t brio_polygon_size(const brio_flat *flat) {
    return lay_out(flat->points.count, count_nodes(flat), flat->contour_count).size;
}

brio_polygon *brio_polygon_make(void *block, const brio_flat *flat, brio_vec2 origin, double unit) {
    brio_polygon *polygon = block;
    *polygon = (brio_polygon){.point_count = (uint32_t)flat->points.count,
                              .contour_count = (uint32_t)flat->contour_count,
                              .node_count = (uint32_t)count_nodes(flat),
                              .rule = flat->rule};
    layout at = link_arrays(polygon);
    float *out = inside(block, at.points);
    for (size_t i = 0; i < flat->points.count; i++) {
        brio_vec2 point = flat->points.items[i];
        *out++ = (float)((point.x - origin.x) * unit);
        *out++ = (float)((point.y - origin.y) * unit);
    }
    memset(out, 0, sizeof *out * 2 * BRIO_POLYGON_PADDING);
    if (flat->contour_count > 0) memcpy(inside(block, at.ends), flat->ends, flat->contour_count * sizeof *flat->ends);
    brio_polygon_tree_build(polygon->points, polygon->ends, polygon->contour_count, inside(block, at.nodes));
    return polygon;
}

brio_polygon *brio_polygon_copy(void *block, const brio_polygon *polygon) {
    link_arrays(memcpy(block, polygon, polygon->size));
    return block;
}

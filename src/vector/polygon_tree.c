#include "vector/polygon_tree.h"

#include <stdbool.h>
#include <string.h>

enum { LEAF_EDGES = 64, CHILDREN = 8, FEW_CONTOURS = 64, GRID_BITS = 4, GRID_CELLS = 1 << 2 * GRID_BITS };

/* Without `nodes` it only counts them. */
typedef struct builder {
    const float *points;
    const uint32_t *ends;
    brio_polygon_node *nodes;
    uint32_t count;
    const char *order; /* of the contours, as uint32_t; NULL for their own */
} builder;

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

/* Two points at a time, a shape that compilers turn into vector instructions. */
static void bound_points(const float *points, brio_polygon_node *leaf) {
    const float *last = points + (size_t)leaf->last * 2;
    float low[4] = {last[0], last[1], last[0], last[1]}, high[4];
    memcpy(high, low, sizeof low);
    for (const float *pair = points + (size_t)leaf->first * 2; pair < last; pair += 4) {
        for (int i = 0; i < 4; i++) low[i] = lesser(low[i], pair[i]);
        for (int i = 0; i < 4; i++) high[i] = greater(high[i], pair[i]);
    }
    leaf->left = lesser(low[0], low[2]);
    leaf->top = lesser(low[1], low[3]);
    leaf->right = greater(high[0], high[2]);
    leaf->bottom = greater(high[1], high[3]);
}

/* Sets a node, once all that are below it have been added. */
static void finish_node(const builder *tree, uint32_t index, uint32_t first, uint32_t last) {
    if (!tree->nodes) return;
    brio_polygon_node *node = &tree->nodes[index];
    const bool is_leaf = tree->count == index + 1;
    if (!is_leaf) *node = node[1];
    node->first = first;
    node->last = last;
    node->next = tree->count;
    if (is_leaf) bound_points(tree->points, node);
    for (uint32_t i = index + 1; i < tree->count; i = tree->nodes[i].next) {
        node->left = lesser(node->left, tree->nodes[i].left);
        node->top = lesser(node->top, tree->nodes[i].top);
        node->right = greater(node->right, tree->nodes[i].right);
        node->bottom = greater(node->bottom, tree->nodes[i].bottom);
    }
}

/* How much of `count` each child takes, so that all but the last are full trees. */
static uint32_t child_share(uint32_t count, uint32_t least) {
    while ((count - 1) / CHILDREN >= least) least *= CHILDREN;
    return least;
}

static void add_edges(builder *tree, uint32_t first, uint32_t last) {
    const uint32_t index = tree->count++;
    if (last - first > LEAF_EDGES) {
        const uint32_t share = child_share(last - first, LEAF_EDGES);
        for (uint32_t at = first; at < last; at += share) add_edges(tree, at, last - at < share ? last : at + share);
    }
    finish_node(tree, index, first, last);
}

static uint32_t start_of(const builder *tree, uint32_t contour) {
    return contour == 0 ? 0 : tree->ends[contour - 1];
}

static void add_contours(builder *tree, uint32_t first, uint32_t end) {
    if (end - first == 1) {
        uint32_t contour = first;
        if (tree->order) memcpy(&contour, tree->order + first * sizeof contour, sizeof contour);
        add_edges(tree, start_of(tree, contour), tree->ends[contour] - 1);
        return;
    }
    const uint32_t index = tree->count++, share = child_share(end - first, 1);
    for (uint32_t at = first; at < end; at += share) add_contours(tree, at, end - at < share ? end : at + share);
    finish_node(tree, index, 0, 0);
}

/* The cell that a contour starts in, in a grid over `bounds` that is numbered along a Z-order curve. */
static uint32_t cell_of(const builder *tree, const brio_polygon_node *bounds, uint32_t contour) {
    const float *point = tree->points + (size_t)start_of(tree, contour) * 2;
    const double low[2] = {(double)bounds->left, (double)bounds->top};
    const double size[2] = {(double)bounds->right - low[0], (double)bounds->bottom - low[1]};
    uint32_t cell = 0;
    for (int axis = 0; axis < 2; axis++) {
        const double share = size[axis] > 0 ? ((double)point[axis] - low[axis]) / size[axis] : 0;
        const uint32_t place = (uint32_t)(share * ((1 << GRID_BITS) - 0.01));
        for (int bit = 0; bit < GRID_BITS; bit++) cell |= (place >> bit & 1) << (2 * bit + axis);
    }
    return cell;
}

/* Puts neighbours together, or the boxes over a scatter of dots would each cover all of it. The order lies at the end
 * of the nodes' own memory. Each contour makes at least one node, so no entry is overwritten before it is read. */
static void sort_contours(builder *tree, uint32_t count) {
    char *order = (char *)(tree->nodes + brio_polygon_tree_size(tree->ends, count)) - count * sizeof(uint32_t);
    brio_polygon_node bounds = {.last = tree->ends[count - 1] - 1};
    bound_points(tree->points, &bounds);
    uint32_t starts[GRID_CELLS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) starts[cell_of(tree, &bounds, i) + 1]++;
    for (uint32_t i = 1; i < GRID_CELLS; i++) starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < count; i++) memcpy(order + starts[cell_of(tree, &bounds, i)]++ * sizeof i, &i, sizeof i);
    tree->order = order;
}

size_t brio_polygon_tree_size(const uint32_t *ends, uint32_t contour_count) {
    if (contour_count == 0) return 1;
    builder tree = {.ends = ends};
    add_contours(&tree, 0, contour_count);
    return tree.count;
}

void brio_polygon_tree_build(const float *points, const uint32_t *ends, uint32_t contour_count,
                             brio_polygon_node *nodes) {
    builder tree = {points, ends, nodes, 0};
    nodes[0] = (brio_polygon_node){.next = 1};
    if (contour_count > FEW_CONTOURS) sort_contours(&tree, contour_count);
    if (contour_count > 0) add_contours(&tree, 0, contour_count);
}

/* Edges count from the pixel that the polygon's origin falls in, so moving it by whole pixels changes no coverage. A
 * polygon too large for floats is first cut to the area, in doubles. */
#include "raster/paths/trace.h"

#include "base/number.h"

#include <math.h>

#define NODE_MARGIN 0.125 /* pixels; more than the kernel's floats can be out by */
#define FARTHEST_ORIGIN (BRIO_CELL_REACH + INT16_MAX)

enum { PADDED_POINTS = 4 + BRIO_CELL_GROUP }; /* for up to four edges */

typedef struct tracing {
    const brio_path_kernel *kernel;
    brio_cells *cells;
    const float *points;
    const float *matrix;             /* to the target */
    float near_matrix[6];            /* to the edges' coordinates, unless it is huge */
    double left, top, right, bottom; /* the cells' area in the target */
    bool is_huge;
} tracing;

static brio_vec2 place(const float m[6], float x, float y) {
    return (brio_vec2){((double)m[0] * (double)x + (double)m[2] * (double)y) + (double)m[4],
                       ((double)m[1] * (double)x + (double)m[3] * (double)y) + (double)m[5]};
}

/* The second coordinate of the line from (u0, v0) to (u1, v1) where the first is u. This form keeps its digits when
 * both ends are far away. */
static double line_at(double u0, double v0, double u1, double v1, double u) {
    if (u == u0 || u == u1) return u == u0 ? v0 : v1;
    return brio_clamp((u * (v1 - v0) + (v0 * u1 - u0 * v1)) / (u1 - u0), brio_min(v0, v1), brio_max(v0, v1));
}

/* What lies beside the area adds nothing, and what lies above or below it may as well run along its border. */
static void add_huge_edge(const tracing *work, brio_vec2 from, brio_vec2 to) {
    const double x[2] = {brio_clamp(from.x, work->left, work->right), brio_clamp(to.x, work->left, work->right)};
    if (x[0] == x[1]) return;
    float points[PADDED_POINTS * 2] = {0};
    for (size_t i = 0; i < 2; i++) {
        const double y = line_at(from.x, from.y, to.x, to.y, x[i]), inner_y = brio_clamp(y, work->top, work->bottom);
        double inner_x = y == inner_y || from.y == to.y ? x[i] : line_at(from.y, from.x, to.y, to.x, inner_y);
        inner_x = brio_clamp(inner_x, brio_min(x[0], x[1]), brio_max(x[0], x[1]));
        float *outer = points + 6 * i, *inner = points + 2 + 2 * i;
        outer[0] = (float)(x[i] - work->left);
        inner[0] = (float)(inner_x - work->left);
        outer[1] = inner[1] = (float)(inner_y - work->top);
    }
    work->kernel->add_edges(work->cells, points, 3, (const float[]){1, 0, 0, 1, 0, 0});
}

static void add_edges(const tracing *work, const float *points, uint32_t count) {
    if (!work->is_huge) {
        work->kernel->add_edges(work->cells, points, count, work->near_matrix);
        return;
    }
    for (; count > 0; count--, points += 2) {
        add_huge_edge(work, place(work->matrix, points[0], points[1]), place(work->matrix, points[2], points[3]));
    }
}

/* Edges that are all above the area add to it what one edge from their start to their end would. */
static void add_chord(const tracing *work, const brio_polygon_node *node) {
    const float *first = work->points + (size_t)node->first * 2, *last = work->points + (size_t)node->last * 2;
    if (first[0] == last[0] && first[1] == last[1]) return;
    add_edges(work, (const float[PADDED_POINTS * 2]){first[0], first[1], last[0], last[1]}, 1);
}

/* The least or the greatest of a x + b y + c in the node's box. */
static double extreme(const brio_polygon_node *node, float a, float b, float c, bool greatest) {
    const float x = (a > 0) == greatest ? node->right : node->left, y = (b > 0) == greatest ? node->bottom : node->top;
    return ((double)a * (double)x + (double)b * (double)y) + (double)c;
}

static void add_nodes(const tracing *work, const brio_polygon_node *nodes) {
    const float *m = work->matrix;
    for (uint32_t i = 0, next; i < nodes[0].next; i = next) {
        const brio_polygon_node *node = &nodes[i];
        next = node->next;
        if (extreme(node, m[0], m[2], m[4], true) < work->left - NODE_MARGIN ||
            extreme(node, m[0], m[2], m[4], false) > work->right + NODE_MARGIN ||
            extreme(node, m[1], m[3], m[5], false) > work->bottom + NODE_MARGIN) {
            continue;
        }
        if (extreme(node, m[1], m[3], m[5], true) < work->top - NODE_MARGIN) {
            add_chord(work, node);
        } else if (next == i + 1) {
            add_edges(work, work->points + (size_t)node->first * 2, node->last - node->first);
        } else {
            next = i + 1;
        }
    }
}

static bool is_huge(const brio_polygon_node *root, const float m[6]) {
    const double x = brio_max(-(double)root->left, (double)root->right);
    const double y = brio_max(-(double)root->top, (double)root->bottom);
    return (double)fabsf(m[0]) * x + (double)fabsf(m[2]) * y > BRIO_CELL_REACH ||
           (double)fabsf(m[1]) * x + (double)fabsf(m[3]) * y > BRIO_CELL_REACH || fabsf(m[4]) > FARTHEST_ORIGIN ||
           fabsf(m[5]) > FARTHEST_ORIGIN;
}

static int32_t round_down(float value) {
    const int32_t whole = (int32_t)value;
    return whole - ((float)whole > value);
}

void brio_trace_polygon(const brio_path_kernel *kernel, const float *points, const brio_polygon_node *nodes,
                        const float matrix[6], brio_pixel_box area, brio_cells *cells) {
    const int32_t left = area.left & -BRIO_CELL_GROUP, right = (area.right + BRIO_CELL_GROUP - 1) & -BRIO_CELL_GROUP;
    const bool huge = is_huge(nodes, matrix);
    const int32_t origin_x = huge ? left : round_down(matrix[4]), origin_y = huge ? area.top : round_down(matrix[5]);
    const tracing work = {
        .kernel = kernel,
        .cells = cells,
        .points = points,
        .matrix = matrix,
        .near_matrix = {matrix[0], matrix[1], matrix[2], matrix[3], matrix[4] - (float)origin_x,
                        matrix[5] - (float)origin_y},
        .left = left,
        .top = area.top,
        .right = right,
        .bottom = area.bottom,
        .is_huge = huge,
    };
    cells->left = (float)(left - origin_x);
    cells->top = (float)(area.top - origin_y);
    cells->width = right - left;
    cells->height = area.bottom - area.top;
    cells->first_column = area.left - left;
    cells->end_column = area.right - left;
    kernel->begin(cells);
    if (nodes->next == 1) {
        add_edges(&work, points + (size_t)nodes->first * 2, nodes->last - nodes->first);
    } else {
        add_nodes(&work, nodes);
    }
}

void brio_trace_box(const brio_path_kernel *kernel, brio_box box, const float matrix[6], brio_pixel_box area,
                    brio_cells *cells) {
    const float corners[PADDED_POINTS * 2] = {box.left,   box.top,  box.right,  box.top,  box.right,
                                              box.bottom, box.left, box.bottom, box.left, box.top};
    const brio_polygon_node node = {box.left, box.top, box.right, box.bottom, .last = 4, .next = 1};
    cells->even_odd = false;
    brio_trace_polygon(kernel, corners, &node, matrix, area, cells);
}

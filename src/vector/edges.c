#include "vector/edges.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "vector/curve.h"

#include <math.h>

#define LEAF_EDGES 8
#define MAX_CUBIC_STEPS 1024
#define MAX_EDGES (1 << 22)

static brio_result reserve(brio_edges *edges, size_t more, const brio_allocator *allocator, brio_error *error) {
    if (edges->count + more > MAX_EDGES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the outline makes more than %d edges; simplify it", MAX_EDGES);
    return brio_grow(allocator, &edges->items, &edges->capacity, edges->count + more, sizeof(brio_edge), error);
}

double brio_edge_length(const brio_edge *edge) {
    return brio_vec_length(brio_vec_subtract(edge->to, edge->from));
}

brio_vec2 brio_edge_point(const brio_edge *edge, double fraction) {
    return (brio_vec2){brio_lerp(edge->from.x, edge->to.x, fraction), brio_lerp(edge->from.y, edge->to.y, fraction)};
}

/* By Wang's formula. */
static size_t cubic_steps(const brio_cubic *curve, double tolerance) {
    double bend = brio_max(brio_vec_length(brio_cubic_acceleration(curve, 0)),
                           brio_vec_length(brio_cubic_acceleration(curve, 1)));
    return (size_t)brio_clamp(ceil(sqrt(bend / (8 * tolerance))), 1, MAX_CUBIC_STEPS);
}

brio_result brio_edges_trace(brio_edges *edges, const brio_outline *outline, brio_open_contours open, double tolerance,
                             const brio_allocator *allocator, brio_error *error) {
    brio_outline_data data = brio_outline_read(outline);
    for (size_t verb = 0, point = 0; verb < data.verb_count; point++) {
        size_t first = edges->count;
        brio_vec2 start = data.points[point], at = start;
        bool closed = false;
        for (verb++; verb < data.verb_count && data.verbs[verb] != BRIO_VERB_MOVE; verb++) {
            closed = data.verbs[verb] == BRIO_VERB_CLOSE;
            if (closed) continue;
            bool curved = data.verbs[verb] == BRIO_VERB_CUBIC;
            const brio_vec2 *points = data.points + point;
            brio_cubic curve = curved ? brio_cubic_of(points) : (brio_cubic){0};
            size_t steps = curved ? cubic_steps(&curve, tolerance) : 1;
            point += curved ? 3 : 1;
            BRIO_TRY(reserve(edges, steps, allocator, error));
            for (size_t i = 1; i <= steps; i++) {
                brio_vec2 next = i < steps ? brio_cubic_point(&curve, (double)i / (double)steps) : data.points[point];
                edges->items[edges->count++] = (brio_edge){at, next};
                at = next;
            }
        }
        BRIO_TRY(reserve(edges, 1, allocator, error));
        if ((closed || open == BRIO_OPEN_CLOSED) && (!brio_vec_equal(at, start) || edges->count == first))
            edges->items[edges->count++] = (brio_edge){at, start};
        if (open == (closed ? BRIO_OPEN_ONLY : BRIO_OPEN_LEFT_OUT)) edges->count = first;
    }
    return BRIO_OK;
}

brio_result brio_edges_add_flat(brio_edges *edges, const brio_flat *flat, brio_error *error) {
    BRIO_TRY(reserve(edges, flat->points.count, &flat->allocator, error));
    for (size_t contour = 0, at = 0; contour < flat->contour_count; contour++) {
        for (at++; at < flat->ends[contour]; at++)
            edges->items[edges->count++] = (brio_edge){flat->points.items[at - 1], flat->points.items[at]};
    }
    return BRIO_OK;
}

brio_result brio_edges_stroke(brio_edges *edges, const brio_outline *outline, const brio_stroke *stroke,
                              double tolerance, const brio_allocator *allocator, brio_error *error) {
    brio_flat flat = {.allocator = *allocator};
    brio_result result = brio_flatten_stroke(&flat, outline, stroke, (brio_flatness){tolerance}, error);
    if (result == BRIO_OK) result = brio_edges_add_flat(edges, &flat, error);
    brio_flat_free(&flat);
    return result;
}

brio_stretch brio_trimmed_stretch(double from, double to, double offset) {
    from = brio_clamp(from, 0, 1), to = brio_clamp(to, 0, 1);
    const double low = brio_min(from, to); /* with no offset a 1 stays, so that a trim that has run out is at the end */
    return (brio_stretch){offset == 0 ? low : brio_wrap(low + brio_wrap(offset, 1), 1), fabs(to - from)};
}

static brio_bounds bounds_of(const brio_edge *edge) {
    return brio_bounds_with(brio_bounds_at(edge->from), edge->to);
}

static brio_bounds join(brio_bounds a, brio_bounds b) {
    return brio_bounds_with(brio_bounds_with(a, (brio_vec2){b.left, b.top}), (brio_vec2){b.right, b.bottom});
}

static brio_bounds build(brio_edges *edges, size_t node, size_t first, size_t count) {
    brio_bounds all = bounds_of(&edges->items[first]);
    if (count > LEAF_EDGES) {
        all = build(edges, 2 * node + 1, first, count / 2);
        all = join(all, build(edges, 2 * node + 2, first + count / 2, count - count / 2));
    } else {
        for (size_t i = 1; i < count; i++) all = join(all, bounds_of(&edges->items[first + i]));
    }
    return edges->tree[node] = all;
}

brio_result brio_edges_index(brio_edges *edges, const brio_allocator *allocator, brio_error *error) {
    if (edges->count == 0) return BRIO_OK;
    size_t leaves = 1;
    while (leaves * LEAF_EDGES < edges->count) leaves *= 2;
    edges->tree = brio_allocate(allocator, 2 * leaves, sizeof *edges->tree);
    if (!edges->tree) return BRIO_NO_MEMORY(error);
    build(edges, 0, 0, edges->count);
    return BRIO_OK;
}

void brio_edges_release(brio_edges *edges, const brio_allocator *allocator) {
    brio_free(allocator, edges->items);
    brio_free(allocator, edges->tree);
    *edges = (brio_edges){0};
}

typedef struct query {
    const brio_edges *edges;
    brio_bounds within;
    bool (*test)(void *user, const brio_edge *edge);
    void *user;
} query;

static bool meet(brio_bounds a, brio_bounds b) {
    return brio_bounds_gap(a, b) <= 0;
}

static bool search(const query *asked, size_t node, size_t first, size_t count) {
    if (!meet(asked->edges->tree[node], asked->within)) return false;
    if (count > LEAF_EDGES) {
        return search(asked, 2 * node + 1, first, count / 2) ||
               search(asked, 2 * node + 2, first + count / 2, count - count / 2);
    }
    for (const brio_edge *edge = asked->edges->items + first; count-- > 0; edge++) {
        if (meet(bounds_of(edge), asked->within) && asked->test(asked->user, edge)) return true;
    }
    return false;
}

bool brio_edges_any(const brio_edges *edges, brio_bounds within, bool (*test)(void *user, const brio_edge *edge),
                    void *user) {
    return edges->count > 0 && search(&(query){edges, within, test, user}, 0, 0, edges->count);
}

typedef struct ray {
    brio_vec2 start;
    int winding;
} ray;

static bool count_crossing(void *user, const brio_edge *edge) {
    ray *upwards = user;
    brio_vec2 point = upwards->start, a = edge->from, b = edge->to;
    if ((a.x <= point.x) == (b.x <= point.x)) return false;
    if (brio_lerp(a.y, b.y, (point.x - a.x) / (b.x - a.x)) < point.y) upwards->winding += a.x < b.x ? 1 : -1;
    return false;
}

bool brio_edges_surround(const brio_edges *edges, brio_vec2 point) {
    ray upwards = {point, 0};
    brio_edges_any(edges, (brio_bounds){point.x, -HUGE_VAL, point.x, point.y}, count_crossing, &upwards);
    return edges->even_odd ? upwards.winding % 2 != 0 : upwards.winding != 0;
}

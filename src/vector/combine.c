/* Unions, differences and intersections of areas. Their edges are cut wherever they meet, and a piece is kept if the
 * result lies on one side of it only. Points lie on a fine grid, so that pieces which meet have equal ends. */
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "vector/builder.h"
#include "vector/edges.h"
#include "vector/outline.h"

#define TOLERANCE 0x1p-13 /* of the size: how far an edge may lie from its curve */
#define GRID 0x1p-26      /* of the size */
#define NEAR 2            /* steps of the grid within which a point lies on an edge */
#define ASIDE 8           /* steps from a piece at which its sides are tested */
#define MAX_WORK 30000000 /* pairs of edges, and tests of a side */

typedef struct cut {
    size_t edge;
    double along;
    brio_vec2 point;
} cut;

typedef struct combiner {
    const brio_allocator *allocator;
    brio_edges *areas;
    size_t area_count;
    brio_combination combination;
    double step; /* of the grid */
    brio_edge *edges;
    cut *cuts;
    size_t edge_count, edge_capacity, cut_count, cut_capacity, work;
} combiner;

static brio_vec2 snap(const combiner *self, brio_vec2 point) {
    return (brio_vec2){floor(point.x / self->step + 0.5) * self->step, floor(point.y / self->step + 0.5) * self->step};
}

static bool point_before(brio_vec2 a, brio_vec2 b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

static bool edge_before(const void *first, const void *second) {
    const brio_edge *a = first, *b = second;
    return brio_vec_equal(a->from, b->from) ? point_before(a->to, b->to) : point_before(a->from, b->from);
}

static bool cut_before(const void *first, const void *second) {
    const cut *a = first, *b = second;
    if (a->edge != b->edge) return a->edge < b->edge;
    return a->along != b->along ? a->along < b->along : point_before(a->point, b->point);
}

/* From left to right, unless it has no length. */
static brio_result add_edge(combiner *self, brio_vec2 a, brio_vec2 b, brio_error *error) {
    if (brio_vec_equal(a, b)) return BRIO_OK;
    BRIO_TRY(brio_grow(self->allocator, &self->edges, &self->edge_capacity, self->edge_count + 1, sizeof *self->edges,
                       error));
    self->edges[self->edge_count++] = point_before(a, b) ? (brio_edge){a, b} : (brio_edge){b, a};
    return BRIO_OK;
}

static brio_result spend(combiner *self, size_t work, brio_error *error) {
    if ((self->work += work) <= MAX_WORK) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the outlines are too tangled to combine; simplify them");
}

/* Cuts the edge at the point, if that lies on it. */
static brio_result cut_at(combiner *self, size_t index, brio_vec2 point, brio_error *error) {
    const brio_edge edge = self->edges[index];
    brio_vec2 way = brio_vec_subtract(edge.to, edge.from), arm = brio_vec_subtract(point, edge.from);
    double square = brio_vec_dot(way, way), along = brio_vec_dot(arm, way), aside = brio_vec_cross(way, arm);
    if (along < 0 || along > square || aside * aside > NEAR * NEAR * self->step * self->step * square) return BRIO_OK;
    BRIO_TRY(spend(self, 50, error));
    BRIO_TRY(brio_grow(self->allocator, &self->cuts, &self->cut_capacity, self->cut_count + 1, sizeof(cut), error));
    self->cuts[self->cut_count++] = (cut){index, along, point};
    return BRIO_OK;
}

static brio_result cut_pair(combiner *self, size_t first, size_t second, brio_error *error) {
    const brio_edge a = self->edges[first], b = self->edges[second];
    const double margin = NEAR * self->step;
    if (brio_min(a.from.y, a.to.y) > brio_max(b.from.y, b.to.y) + margin ||
        brio_min(b.from.y, b.to.y) > brio_max(a.from.y, a.to.y) + margin)
        return BRIO_OK;
    size_t count = self->cut_count;
    BRIO_TRY(cut_at(self, first, b.from, error));
    BRIO_TRY(cut_at(self, first, b.to, error));
    BRIO_TRY(cut_at(self, second, a.from, error));
    BRIO_TRY(cut_at(self, second, a.to, error));
    brio_vec2 way = brio_vec_subtract(a.to, a.from), other = brio_vec_subtract(b.to, b.from);
    brio_vec2 gap = brio_vec_subtract(b.from, a.from);
    double turn = brio_vec_cross(way, other);
    if (self->cut_count > count || turn == 0) return BRIO_OK;
    double on_first = brio_vec_cross(gap, other) / turn, on_second = brio_vec_cross(gap, way) / turn;
    if (!(on_first > 0 && on_first < 1 && on_second > 0 && on_second < 1)) return BRIO_OK;
    brio_vec2 point = snap(self, brio_vec_step(a.from, way, on_first));
    BRIO_TRY(cut_at(self, first, point, error));
    return cut_at(self, second, point, error);
}

/* Replaces the edges by their pieces, in order. */
static brio_result cut_all(combiner *self, brio_error *error) {
    brio_sort(self->edges, self->edge_count, sizeof *self->edges, edge_before);
    for (size_t i = 0; i < self->edge_count; i++) {
        BRIO_TRY(cut_at(self, i, self->edges[i].from, error));
        BRIO_TRY(cut_at(self, i, self->edges[i].to, error));
        size_t k = i + 1;
        for (; k < self->edge_count && self->edges[k].from.x <= self->edges[i].to.x + NEAR * self->step; k++)
            BRIO_TRY(cut_pair(self, i, k, error));
        BRIO_TRY(spend(self, k - i, error));
    }
    brio_sort(self->cuts, self->cut_count, sizeof(cut), cut_before);
    self->edge_count = 0;
    for (size_t i = 1; i < self->cut_count; i++) {
        const cut *to = &self->cuts[i];
        if (to[-1].edge == to->edge) BRIO_TRY(add_edge(self, to[-1].point, to->point, error));
    }
    brio_sort(self->edges, self->edge_count, sizeof *self->edges, edge_before);
    return BRIO_OK;
}

static bool is_inside(const combiner *self, brio_vec2 point) {
    bool inside = brio_edges_surround(&self->areas[0], point);
    for (size_t i = 1; i < self->area_count; i++) {
        bool other = brio_edges_surround(&self->areas[i], point);
        inside = self->combination == BRIO_UNION          ? inside || other
                 : self->combination == BRIO_DIFFERENCE   ? inside && !other
                 : self->combination == BRIO_INTERSECTION ? inside && other
                                                          : inside != other;
    }
    return inside;
}

/* Leaves the pieces of the border, turned so that the inside is on their right, and in order. */
static void keep_border(combiner *self) {
    size_t kept = 0;
    brio_edge last = {0};
    for (size_t i = 0; i < self->edge_count; i++) {
        const brio_edge edge = self->edges[i];
        if (i > 0 && !edge_before(&last, &edge)) continue;
        last = edge;
        brio_vec2 middle = brio_edge_point(&edge, 0.5), normal = brio_vec_normal(brio_vec_subtract(edge.to, edge.from));
        double reach = ASIDE * self->step / brio_edge_length(&edge);
        bool right = is_inside(self, brio_vec_step(middle, normal, reach));
        if (right != is_inside(self, brio_vec_step(middle, normal, -reach)))
            self->edges[kept++] = right ? edge : (brio_edge){edge.to, edge.from};
    }
    brio_sort(self->edges, self->edge_count = kept, sizeof *self->edges, edge_before);
}

/* A piece that has been used ends where it starts. Where rounding has lost a crumb of the border, the nearest piece
 * goes on in its place. */
static brio_edge *find_next(const combiner *self, brio_vec2 point) {
    const double reach = 16 * ASIDE * self->step;
    size_t low = 0;
    for (size_t high = self->edge_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (self->edges[middle].from.x < point.x - reach) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    brio_edge *found = NULL;
    double least = reach;
    for (brio_edge *edge = self->edges + low; edge < self->edges + self->edge_count; edge++) {
        if (edge->from.x > point.x + reach || least == 0) break;
        double distance = brio_vec_length(brio_vec_subtract(edge->from, point));
        if (distance < least && !brio_vec_equal(edge->from, edge->to)) found = edge, least = distance;
    }
    return found;
}

static brio_result trace_border(combiner *self, brio_outline **out, brio_error *error) {
    brio_builder builder = brio_builder_make(self->allocator);
    for (size_t i = 0; i < self->edge_count; i++) {
        brio_edge *edge = &self->edges[i];
        if (brio_vec_equal(edge->from, edge->to)) continue;
        brio_builder_move(&builder, edge->from);
        for (brio_vec2 to; edge; edge = find_next(self, to)) {
            to = edge->to;
            edge->to = edge->from;
            if (brio_vec_equal(to, builder.start)) break;
            brio_builder_line(&builder, to);
        }
        brio_builder_close(&builder);
    }
    return brio_builder_finish(&builder, out, error);
}

static brio_result combine(combiner *self, double size, brio_outline **out, brio_error *error) {
    int exponent;
    (void)frexp(size * GRID, &exponent);
    self->step = ldexp(1, exponent);
    for (brio_edges *area = self->areas; area < self->areas + self->area_count; area++) {
        BRIO_TRY(brio_edges_index(area, self->allocator, error));
        for (size_t i = 0; i < area->count; i++)
            BRIO_TRY(add_edge(self, snap(self, area->items[i].from), snap(self, area->items[i].to), error));
    }
    BRIO_TRY(cut_all(self, error));
    BRIO_TRY(spend(self, self->edge_count * self->area_count, error));
    keep_border(self);
    return trace_border(self, out, error);
}

static brio_result finish(combiner *self, brio_result result, double size, brio_outline **out, brio_error *error) {
    if (result == BRIO_OK) result = combine(self, size, out, error);
    for (size_t i = 0; i < self->area_count; i++) brio_edges_release(&self->areas[i], self->allocator);
    brio_free(self->allocator, self->edges);
    brio_free(self->allocator, self->cuts);
    return result;
}

/* Far from the origin a double has fewer digits to spare, so that distance counts a little. */
static double size_of(const brio_outline *outline) {
    const brio_bounds box = outline->bounds;
    return brio_max(box.right - box.left, box.bottom - box.top) + (fabs(box.left) + fabs(box.top)) * 0x1p-16 + 1e-30;
}

brio_result brio_outline_combine(const brio_allocator *allocator, brio_outline *const *outlines, size_t count,
                                 brio_combination combination, brio_outline **out, brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_check_range("the combination", combination, 0, BRIO_EXCLUSION, error));
    BRIO_TRY(brio_check_range("the count of outlines", (double)count, 1, HUGE_VAL, error));
    const brio_allocator own = allocator ? *allocator : (brio_allocator){0};
    combiner self = {&own, brio_allocate(allocator, count, sizeof(brio_edges)), count, combination};
    if (!self.areas) return BRIO_NO_MEMORY(error);
    brio_result result = BRIO_OK;
    double size = 0;
    for (size_t i = 0; i < count && result == BRIO_OK; i++) {
        size = brio_max(size, size_of(outlines[i]));
        result = brio_edges_trace(&self.areas[i], outlines[i], BRIO_OPEN_CLOSED, size_of(outlines[i]) * TOLERANCE, &own,
                                  error);
    }
    result = finish(&self, result, size, out, error);
    brio_free(allocator, self.areas);
    return result;
}

brio_result brio_outline_offset(const brio_outline *outline, double distance, brio_join join, double miter_limit,
                                brio_outline **out, brio_error *error) {
    *out = NULL;
    const brio_stroke stroke = {2 * fabs(distance), join == BRIO_JOIN_ROUND ? BRIO_CAP_ROUND : BRIO_CAP_BUTT, join,
                                miter_limit};
    brio_edges areas[2] = {0};
    combiner self = {&outline->allocator, areas, 2, distance < 0 ? BRIO_DIFFERENCE : BRIO_UNION};
    double size = size_of(outline) + stroke.width;
    brio_result result = brio_edges_stroke(&areas[1], outline, &stroke, size * TOLERANCE, self.allocator, error);
    if (result == BRIO_OK)
        result = brio_edges_trace(&areas[0], outline, BRIO_OPEN_LEFT_OUT, size * TOLERANCE, self.allocator, error);
    return finish(&self, result, size, out, error);
}

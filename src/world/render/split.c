/* A node's shape as convex pieces, for a physics engine. */
#include "base/error.h"
#include "base/number.h"
#include "vector/trapezoids.h"
#include "world/pose/figure.h"
#include "world/render/region.h"

#include <math.h>

#define STRAIGHT 1e-12 /* the sine of a turn that is only rounding */

typedef struct splitter {
    const brio_figure *figure;
    const brio_allocator *allocator;
    double tolerance;
    brio_piece_visitor *visit;
    void *user;
    brio_edges edges;
    brio_trapezoids trapezoids;
} splitter;

/* Unless it repeats the last, or the first. One that goes straight on replaces the last. */
static void add_corner(brio_vec2 *points, size_t *count, brio_vec2 point) {
    if (*count > 0) {
        brio_vec2 last = points[*count - 1], before = points[*count > 1 ? *count - 2 : 0];
        if ((point.x == last.x && point.y == last.y) || (point.x == points[0].x && point.y == points[0].y)) return;
        brio_vec2 a = {last.x - before.x, last.y - before.y}, b = {point.x - last.x, point.y - last.y};
        if (fabs(a.x * b.y - a.y * b.x) < STRAIGHT * (a.x * b.x + a.y * b.y)) --*count;
    }
    points[(*count)++] = point;
}

static brio_result visit_chain(const splitter *self, const brio_trapezoid *next, brio_error *error) {
    enum { LONGEST = BRIO_MAX_PIECE_POINTS / 2 - 1 };
    while (next) {
        const brio_trapezoid *chain[LONGEST] = {next};
        size_t length = 0, count = 0;
        for (; next && length < LONGEST; next = next->next ? &self->trapezoids.items[next->next] : NULL)
            chain[length++] = next;
        brio_vec2 points[BRIO_MAX_PIECE_POINTS];
        add_corner(points, &count, (brio_vec2){chain[0]->x[0], chain[0]->top[0]});
        for (size_t i = 0; i < length; i++) add_corner(points, &count, (brio_vec2){chain[i]->x[1], chain[i]->top[1]});
        for (size_t i = length; i-- > 0;) add_corner(points, &count, (brio_vec2){chain[i]->x[1], chain[i]->bottom[1]});
        add_corner(points, &count, (brio_vec2){chain[0]->x[0], chain[0]->bottom[0]});
        if (count >= 3) BRIO_TRY(self->visit(self->user, &(brio_convex_piece){points, count}, error));
    }
    return BRIO_OK;
}

static brio_result trace(splitter *self, brio_open_contours open, brio_error *error) {
    self->edges.count = 0;
    return brio_edges_trace(&self->edges, self->figure->outline, open, self->tolerance, self->allocator, error);
}

static brio_result split_fill(splitter *self, brio_error *error) {
    BRIO_TRY(trace(self, self->figure->lines ? BRIO_OPEN_LEFT_OUT : BRIO_OPEN_CLOSED, error));
    self->edges.even_odd = self->figure->fill_rule == BRIO_FILL_EVENODD;
    BRIO_TRY(brio_cut_trapezoids(&self->edges, self->allocator, &self->trapezoids, error));
    for (size_t i = 0; i < self->trapezoids.count; i++) {
        if (!self->trapezoids.items[i].continues) BRIO_TRY(visit_chain(self, &self->trapezoids.items[i], error));
    }
    return BRIO_OK;
}

static brio_result split_lines(splitter *self, brio_open_contours open, brio_error *error) {
    BRIO_TRY(trace(self, open, error));
    const brio_stroke *stroke = &self->figure->stroke;
    brio_stretch shown = {0, 1};
    if (stroke->trimmed) shown = brio_trimmed_stretch(stroke->trim_from, stroke->trim_to, stroke->trim_offset);
    double total = 0, reached = 0;
    for (size_t i = 0; i < self->edges.count; i++) total += brio_edge_length(&self->edges.items[i]);
    for (size_t i = 0; i < self->edges.count; i++) {
        const brio_edge *edge = &self->edges.items[i];
        double length = brio_edge_length(edge);
        for (int lap = 0; lap < 2 && length > 0; lap++) { /* the second is what has passed the end */
            double from = brio_max(((shown.start - lap) * total - reached) / length, 0);
            double to = brio_min(((shown.start + shown.length - lap) * total - reached) / length, 1);
            if (to - from < 1e-9) continue;
            const brio_vec2 ends[] = {brio_edge_point(edge, from), brio_edge_point(edge, to)};
            BRIO_TRY(self->visit(self->user, &(brio_convex_piece){ends, 2, stroke->width / 2}, error));
        }
        reached += length;
    }
    return BRIO_OK;
}

static brio_result split(splitter *self, brio_error *error) {
    const brio_figure *figure = self->figure;
    if (figure->filled) BRIO_TRY(split_fill(self, error));
    if (figure->stroke.width > 0 || self->trapezoids.count == 0) return split_lines(self, BRIO_OPEN_KEPT, error);
    return figure->lines ? split_lines(self, BRIO_OPEN_ONLY, error) : BRIO_OK;
}

brio_result brio_shape_split(const brio_node_shape *shape, double tolerance, brio_piece_visitor *visit, void *user,
                             brio_error *error) {
    BRIO_TRY(brio_check_range("the tolerance", tolerance, DBL_MIN, HUGE_VAL, error));
    brio_figure figure = {shape->bounds, shape->round, .filled = true};
    if (shape->region) figure = shape->region->figure;
    splitter self = {&figure, shape->region ? &shape->region->allocator : NULL, tolerance, visit, user};
    brio_outline *outline;
    BRIO_TRY(brio_figure_outline(&figure, self.allocator, &outline, error));
    figure.outline = outline;
    brio_result result = split(&self, error);
    brio_edges_release(&self.edges, self.allocator);
    brio_free(self.allocator, self.trapezoids.items);
    brio_outline_release(outline);
    return result;
}

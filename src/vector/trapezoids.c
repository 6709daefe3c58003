/* A line sweeps from left to right, and stops wherever an edge starts, ends or crosses another. Between two stops the
 * edges keep their order, so the fill rule pairs them into spans. */
#include "vector/trapezoids.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/sort.h"

#include <math.h>

#define MAX_WORK 50000000 /* edges on the line, summed over its stops */
#define MAX_TRAPEZOIDS 1000000
#define RESOLUTION 1e-10 /* of the largest coordinate: edges this close count as one */

/* An edge from left to right. */
typedef struct slope {
    brio_vec2 left, right;
    int winding;
    uint32_t number;
    double y; /* just beyond the last stop */
} slope;

typedef struct span {
    uint32_t top, bottom; /* the numbers of its edges */
    size_t trapezoid;
} span;

typedef struct sweep {
    const brio_allocator *allocator;
    brio_trapezoids *out;
    bool even_odd;
    double resolution;
    slope *waiting, *active; /* by their left ends; and from top to bottom */
    size_t waiting_count, next_waiting, active_count;
    span *spans, *last_spans;
    size_t span_count, last_span_count;
    size_t work;
} sweep;

static double y_at(const slope *edge, double x) {
    return brio_lerp(edge->left.y, edge->right.y, (x - edge->left.x) / (edge->right.x - edge->left.x));
}

static bool starts_before(const void *first, const void *second) {
    const slope *a = first, *b = second;
    if (a->left.x != b->left.x) return a->left.x < b->left.x;
    return a->left.y != b->left.y ? a->left.y < b->left.y : a->number < b->number;
}

/* Brings the active edges up to `x`, and returns where the next one starts or ends. */
static double update_active(sweep *self, double x) {
    size_t kept = 0;
    for (size_t i = 0; i < self->active_count; i++) {
        if (self->active[i].right.x > x) self->active[kept++] = self->active[i];
    }
    while (self->next_waiting < self->waiting_count && self->waiting[self->next_waiting].left.x <= x)
        self->active[kept++] = self->waiting[self->next_waiting++];
    self->active_count = kept;
    self->work += kept;
    double stop = self->next_waiting < self->waiting_count ? self->waiting[self->next_waiting].left.x : HUGE_VAL;
    for (size_t i = 0; i < kept; i++) stop = brio_min(stop, self->active[i].right.x);
    return stop;
}

/* Orders them a little beyond `x`, where those that meet at it have parted. Returns their first crossing, or `stop`. */
static double order_active(sweep *self, double x, double stop) {
    double probe = brio_min(x + self->resolution, stop), first = stop;
    slope *active = self->active;
    for (size_t i = 0; i < self->active_count && self->work <= MAX_WORK; i++) { /* they are nearly in order */
        slope moved = active[i];
        moved.y = y_at(&moved, probe);
        size_t at = i;
        for (; at > 0 && active[at - 1].y > moved.y; at--) active[at] = active[at - 1];
        active[at] = moved;
        self->work += i - at;
    }
    for (size_t i = 1; i < self->active_count; i++) {
        double gap = active[i].y - active[i - 1].y, excess = y_at(&active[i - 1], stop) - y_at(&active[i], stop);
        if (excess <= self->resolution) continue;
        /* Never at the probe itself: edges that are still level there must have parted by the next one. */
        double crossing = probe + (stop - probe) * (gap / (gap + excess));
        first = brio_min(first, brio_max(crossing, probe + (stop - probe) * (self->resolution / excess) / 1e3));
    }
    return first;
}

static double rise(const brio_trapezoid *piece, const double *side) {
    return (side[1] - side[0]) / (piece->x[1] - piece->x[0]);
}

/* `last` is the first of the previous stop's spans that may still be this one's neighbour. */
static brio_result add_span(sweep *self, const slope *top, const slope *bottom, const double x[2], size_t *last,
                            brio_error *error) {
    brio_trapezoids *out = self->out;
    brio_trapezoid piece = {{x[0], x[1]}, {y_at(top, x[0]), y_at(top, x[1])}, {y_at(bottom, x[0]), y_at(bottom, x[1])}};
    for (int i = 0; i < 2; i++) piece.bottom[i] = brio_max(piece.bottom[i], piece.top[i]);
    if (piece.bottom[0] - piece.top[0] + piece.bottom[1] - piece.top[1] <= self->resolution / 1e3) return BRIO_OK;
    BRIO_TRY(brio_grow(self->allocator, &out->items, &out->capacity, out->count + 1, sizeof piece, error));
    while (*last < self->last_span_count && out->items[self->last_spans[*last].trapezoid].top[1] < piece.top[0])
        ++*last;
    const span *beside = *last < self->last_span_count ? &self->last_spans[*last] : NULL;
    brio_trapezoid *left = beside ? &out->items[beside->trapezoid] : NULL;
    if (left && left->top[1] == piece.top[0] && left->bottom[1] == piece.bottom[0]) {
        ++*last;
        if (beside->top == top->number && beside->bottom == bottom->number) {
            left->x[1] = x[1], left->top[1] = piece.top[1], left->bottom[1] = piece.bottom[1];
            self->spans[self->span_count++] = *beside;
            return BRIO_OK;
        }
        piece.continues =
            piece.bottom[0] > piece.top[0] &&
            (beside->top == top->number || rise(&piece, piece.top) >= rise(left, left->top) - 1e-9) &&
            (beside->bottom == bottom->number || rise(&piece, piece.bottom) <= rise(left, left->bottom) + 1e-9);
        if (piece.continues) left->next = out->count;
    }
    self->spans[self->span_count++] = (span){top->number, bottom->number, out->count};
    out->items[out->count++] = piece;
    return BRIO_OK;
}

static brio_result add_spans(sweep *self, const double x[2], brio_error *error) {
    span *spare = self->last_spans;
    self->last_spans = self->spans, self->last_span_count = self->span_count;
    self->spans = spare, self->span_count = 0;
    const slope *top = NULL;
    size_t last = 0;
    int winding = 0;
    for (const slope *edge = self->active; edge < self->active + self->active_count; edge++) {
        winding += edge->winding;
        bool inside = self->even_odd ? winding % 2 != 0 : winding != 0;
        if (top && !inside) BRIO_TRY(add_span(self, top, edge, x, &last, error));
        if (!top || !inside) top = inside ? edge : NULL;
    }
    return BRIO_OK;
}

static brio_result run(sweep *self, const brio_edges *edges, brio_error *error) {
    for (size_t i = 0; i < edges->count; i++) {
        brio_vec2 from = edges->items[i].from, to = edges->items[i].to;
        self->resolution = brio_max(self->resolution, RESOLUTION * brio_max(fabs(from.x), fabs(from.y)));
        if (from.x < to.x) self->waiting[self->waiting_count++] = (slope){from, to, 1, (uint32_t)i};
        if (from.x > to.x) self->waiting[self->waiting_count++] = (slope){to, from, -1, (uint32_t)i};
    }
    brio_sort(self->waiting, self->waiting_count, sizeof(slope), starts_before);
    for (double x = self->waiting[0].left.x, stop; (stop = update_active(self, x)) < HUGE_VAL; x = stop) {
        stop = order_active(self, x, stop);
        if (self->work > MAX_WORK || self->out->count > MAX_TRAPEZOIDS)
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the outline is too tangled to cut into pieces; simplify it");
        BRIO_TRY(add_spans(self, (const double[]){x, stop}, error));
    }
    return BRIO_OK;
}

brio_result brio_cut_trapezoids(const brio_edges *edges, const brio_allocator *allocator, brio_trapezoids *out,
                                brio_error *error) {
    out->count = 0;
    if (edges->count == 0) return BRIO_OK;
    slope *slopes = brio_allocate(allocator, edges->count, 2 * sizeof *slopes);
    span *spans = brio_allocate(allocator, edges->count, 2 * sizeof *spans);
    brio_result result = slopes && spans ? BRIO_OK : BRIO_NO_MEMORY(error);
    if (slopes && spans) {
        sweep self = {allocator,
                      out,
                      edges->even_odd,
                      .waiting = slopes,
                      .active = slopes + edges->count,
                      .spans = spans,
                      .last_spans = spans + edges->count};
        result = run(&self, edges, error);
    }
    brio_free(allocator, slopes);
    brio_free(allocator, spans);
    return result;
}

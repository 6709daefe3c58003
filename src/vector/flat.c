#include "vector/flat.h"

#include "base/error.h"
#include "base/memory.h"
#include "vector/curve.h"

void brio_flat_begin(brio_flat *flat, brio_fill_rule rule) {
    flat->points.count = flat->spare[0].count = flat->spare[1].count = flat->contour_count = 0;
    flat->rule = rule;
    flat->result = BRIO_OK;
}

bool brio_flat_grow(brio_flat *flat, brio_points *points, size_t more) {
    enum { LEAST = 256 };
    if (flat->result != BRIO_OK) return false;
    if (more > BRIO_MAX_FLAT_POINTS - points->count) {
        flat->result = BRIO_ERROR_LIMIT;
        return false;
    }
    /* Capacities are powers of two, as the limit is, so it strikes at the same count whatever the flat held before. */
    size_t needed = LEAST;
    while (needed < points->count + more) needed *= 2;
    flat->result = brio_grow(&flat->allocator, &points->items, &points->capacity, needed, sizeof *points->items, NULL);
    return flat->result == BRIO_OK;
}

/* One side of a window. What has `sign * (coordinate - place)` of 0 or more is kept. */
typedef struct border {
    bool level;
    double place, sign;
} border;

static double depth_in(border side, brio_vec2 point) {
    return side.sign * ((side.level ? point.y : point.x) - side.place);
}

/* Measured from the nearer end, since the other may be so far off that its digits say nothing about the window. */
static brio_vec2 crossing(border side, brio_vec2 a, brio_vec2 b) {
    bool swap = fabs(depth_in(side, a)) > fabs(depth_in(side, b));
    brio_vec2 from = swap ? b : a, to = swap ? a : b;
    double fraction = depth_in(side, from) / (depth_in(side, from) - depth_in(side, to));
    brio_vec2 point = brio_vec_step(from, brio_vec_subtract(to, from), fraction);
    return side.level ? (brio_vec2){point.x, side.place} : (brio_vec2){side.place, point.y};
}

/* One pass of Sutherland and Hodgman's method, which keeps the winding of every point inside. */
static void cut(brio_flat *flat, border side, const brio_vec2 *points, size_t count, brio_points *out) {
    for (size_t i = 0; i < count && brio_flat_room(flat, out, 2); i++) {
        brio_vec2 from = points[i > 0 ? i - 1 : count - 1], to = points[i];
        bool inside = depth_in(side, to) >= 0;
        if (inside != (depth_in(side, from) >= 0)) brio_points_add(out, crossing(side, from, to));
        if (inside) brio_points_add(out, to);
    }
}

static void cut_to_window(brio_flat *flat, size_t first, brio_bounds window) {
    brio_points *points = &flat->points, *spare = &flat->spare[1];
    brio_bounds bounds = brio_bounds_at(points->items[first]);
    for (size_t i = first; i < points->count; i++) bounds = brio_bounds_with(bounds, points->items[i]);
    if (brio_bounds_hold(window, bounds)) return;
    const border sides[] = {
        {false, window.left, 1}, {false, window.right, -1}, {true, window.top, 1}, {true, window.bottom, -1}};
    for (size_t i = 0; i < 4; i += 2) {
        spare->count = 0;
        cut(flat, sides[i], points->items + first, points->count - first, spare);
        points->count = first;
        cut(flat, sides[i + 1], spare->items, spare->count, points);
    }
    spare->count = 0;
}

void brio_flat_end_contour(brio_flat *flat, const brio_bounds *window) {
    brio_points *points = &flat->points;
    size_t first = flat->contour_count > 0 ? flat->ends[flat->contour_count - 1] : 0;
    if (window && points->count > first) cut_to_window(flat, first, *window);
    if (points->count < first + 3 || !brio_flat_room(flat, points, 1)) {
        points->count = first;
        return;
    }
    brio_vec2 start = points->items[first];
    if (!brio_vec_equal(start, points->items[points->count - 1])) brio_points_add(points, start);
    flat->result = brio_grow(&flat->allocator, &flat->ends, &flat->contour_capacity, flat->contour_count + 1,
                             sizeof *flat->ends, NULL);
    if (flat->result == BRIO_OK) flat->ends[flat->contour_count++] = (uint32_t)points->count;
}

brio_result brio_flat_finish(brio_flat *flat, brio_error *error) {
    if (flat->result == BRIO_OK) return BRIO_OK;
    flat->points.count = flat->contour_count = 0;
    if (flat->result != BRIO_ERROR_LIMIT) return BRIO_NO_MEMORY(error);
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "at this size the shape needs more than the limit of %d straight edges",
                     BRIO_MAX_FLAT_POINTS);
}

void brio_flat_free(brio_flat *flat) {
    brio_free(&flat->allocator, flat->points.items);
    brio_free(&flat->allocator, flat->spare[0].items);
    brio_free(&flat->allocator, flat->spare[1].items);
    brio_free(&flat->allocator, flat->ends);
    *flat = (brio_flat){.allocator = flat->allocator};
}

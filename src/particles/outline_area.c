#include "particles/outline_area.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

#define TOLERANCE 5e-5 /* of the outline's size */

static brio_result make_tables(brio_outline_area *area, const brio_outline *outline, const brio_allocator *allocator,
                               brio_error *error) {
    brio_rect box = brio_outline_bounds(outline);
    area->centre = (brio_vec2){box.x + box.width / 2, box.y + box.height / 2};
    area->size = brio_max(brio_max(box.width, box.height), 1e-30);
    double tolerance = area->size * TOLERANCE;
    brio_open_contours open = area->inside ? BRIO_OPEN_CLOSED : BRIO_OPEN_LEFT_OUT;
    BRIO_TRY(brio_edges_trace(&area->fill, outline, open, tolerance, allocator, error));
    if (area->inside) BRIO_TRY(brio_cut_trapezoids(&area->fill, allocator, &area->trapezoids, error));
    if (area->trapezoids.count == 0) { /* what has no inside bears along its line */
        BRIO_TRY(brio_edges_trace(&area->lines, outline, BRIO_OPEN_KEPT, tolerance, allocator, error));
        BRIO_TRY(brio_edges_index(&area->fill, allocator, error));
    }
    size_t count = area->trapezoids.count + area->lines.count;
    BRIO_TRY(brio_grow(allocator, &area->sums, &area->capacity, count, sizeof *area->sums, error));
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        area->sums[i] = sum += area->lines.count > 0 ? brio_edge_length(&area->lines.items[i])
                                                     : brio_trapezoid_area(&area->trapezoids.items[i]);
    }
    area->count = count;
    return BRIO_OK;
}

brio_result brio_outline_area_set(brio_outline_area *area, const brio_area_outline *given, bool inside,
                                  const brio_allocator *allocator, brio_error *error) {
    const brio_transform *by = &given->transform;
    BRIO_TRY(brio_check_finite("the area's transform", by->a + by->b + by->c + by->d + by->tx + by->ty, error));
    BRIO_TRY(brio_check_finite("the area's trim", given->trim_from + given->trim_to + given->trim_offset, error));
    bool even_odd = given->fill_rule == BRIO_FILL_EVENODD;
    uint64_t key = given->outline ? brio_hash(brio_outline_hash(given->outline), 2U * inside + even_odd) | 1 : 0;
    if (key != area->key) {
        brio_outline_area_release(area, allocator);
        area->inside = inside;
        area->fill.even_odd = even_odd;
        brio_result result = given->outline ? make_tables(area, given->outline, allocator, error) : BRIO_OK;
        if (result != BRIO_OK) {
            brio_outline_area_release(area, allocator);
            return brio_within(error, result, "area");
        }
        area->key = key;
    }
    area->transform = given->moved ? *by : brio_transform_identity();
    area->stretch = given->trimmed ? brio_trimmed_stretch(given->trim_from, given->trim_to, given->trim_offset)
                                   : (brio_stretch){0, 1};
    return BRIO_OK;
}

void brio_outline_area_release(brio_outline_area *area, const brio_allocator *allocator) {
    brio_edges_release(&area->lines, allocator);
    brio_edges_release(&area->fill, allocator);
    brio_free(allocator, area->trapezoids.items);
    brio_free(allocator, area->sums);
    *area = (brio_outline_area){0};
}

/* The first piece whose sum reaches a fraction of the whole. */
static size_t find_piece(const brio_outline_area *area, double goal) {
    size_t low = 0;
    for (size_t high = area->count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (area->sums[middle] >= goal && area->sums[middle] > 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* The height changes linearly across it, so the area to the left of a place is a quadratic, which this inverts. */
static brio_vec2 place_in_trapezoid(const brio_trapezoid *piece, double u, double v) {
    double left = piece->bottom[0] - piece->top[0], right = piece->bottom[1] - piece->top[1];
    double height = sqrt(brio_lerp(left * left, right * right, u));
    double across = left + height > 0 ? u * (left + right) / (left + height) : u;
    return (brio_vec2){brio_lerp(piece->x[0], piece->x[1], across),
                       brio_lerp(piece->top[0], piece->top[1], across) + v * height};
}

/* To the left of its way, unless only that side is filled. */
static brio_vec2 normal_of(const brio_outline_area *area, const brio_edge *edge) {
    double length = brio_edge_length(edge), step = area->size * 1e-7;
    if (length == 0) return (brio_vec2){0, 0};
    brio_vec2 left = {(edge->to.y - edge->from.y) / length, (edge->from.x - edge->to.x) / length};
    brio_vec2 middle = brio_edge_point(edge, 0.5);
    bool inwards = brio_edges_surround(&area->fill, (brio_vec2){middle.x + left.x * step, middle.y + left.y * step}) &&
                   !brio_edges_surround(&area->fill, (brio_vec2){middle.x - left.x * step, middle.y - left.y * step});
    if (inwards) left = (brio_vec2){-left.x, -left.y};
    /* A normal takes the inverse of the transform's transpose. */
    const brio_transform *by = &area->transform;
    double sign = by->a * by->d < by->b * by->c ? -1 : 1;
    return (brio_vec2){sign * (by->d * left.x - by->b * left.y), sign * (by->a * left.y - by->c * left.x)};
}

brio_vec2 brio_outline_area_pick(const brio_outline_area *area, const double randoms[3], brio_vec2 *way_out) {
    if (way_out) *way_out = (brio_vec2){0, 0};
    if (area->count == 0) return (brio_vec2){0, 0};
    double total = area->sums[area->count - 1];
    brio_vec2 place;
    if (area->trapezoids.count > 0) {
        place =
            place_in_trapezoid(&area->trapezoids.items[find_piece(area, randoms[0] * total)], randoms[1], randoms[2]);
        if (way_out)
            *way_out = brio_transform_vector(&area->transform,
                                             (brio_vec2){place.x - area->centre.x, place.y - area->centre.y});
    } else {
        double fraction = area->stretch.start + randoms[0] * area->stretch.length;
        double goal = (fraction > 1 ? fraction - 1 : fraction) * total;
        size_t index = find_piece(area, goal);
        double before = index > 0 ? area->sums[index - 1] : 0;
        const brio_edge *edge = &area->lines.items[index];
        place = brio_edge_point(edge, brio_clamp((goal - before) / (area->sums[index] - before), 0, 1));
        if (way_out) *way_out = normal_of(area, edge);
    }
    return brio_transform_point(&area->transform, place);
}

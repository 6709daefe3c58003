/* A pixel's coverage comes from its mean winding number, so where contours that run opposite ways abut, 1 and -1 would
 * cancel and leave a light seam. Such a fill is cut into trapezoids, which all run one way. */
#include "base/memory.h"
#include "base/sort.h"
#include "vector/curve.h"
#include "vector/flat.h"
#include "vector/trapezoids.h"

enum { MOST_POINTS = 4096 }; /* with more, the search and the cutting would take longer than drawing */

/* An edge, as a range of a line. Only level and upright edges are found to share a part of their length. */
typedef struct border {
    double line[4]; /* its ends, or for those two its direction and its distance from the origin */
    double low, high;
    bool clockwise; /* its contour is */
} border;

static bool is_clockwise(const brio_flat *flat, size_t contour) {
    const brio_vec2 *first = flat->points.items + (contour > 0 ? flat->ends[contour - 1] : 0);
    double area = 0;
    for (const brio_vec2 *at = first + 1; at + 1 < flat->points.items + flat->ends[contour]; at++)
        area += brio_vec_cross(brio_vec_subtract(at[0], *first), brio_vec_subtract(at[1], *first));
    return area >= 0;
}

static border border_of(brio_vec2 from, brio_vec2 to, bool clockwise) {
    if (from.y == to.y)
        return (border){{HUGE_VAL, to.x > from.x, to.y}, brio_min(from.x, to.x), brio_max(from.x, to.x), clockwise};
    if (from.x == to.x)
        return (border){{-HUGE_VAL, to.y > from.y, to.x}, brio_min(from.y, to.y), brio_max(from.y, to.y), clockwise};
    return (border){{from.x, from.y, to.x, to.y}, 0, 1, clockwise};
}

static int compare_lines(const border *a, const border *b) {
    for (int i = 0; i < 4; i++) {
        if (a->line[i] != b->line[i]) return a->line[i] < b->line[i] ? -1 : 1;
    }
    return 0;
}

/* The order of those that tie does not change what the search finds. */
static bool goes_before(const void *first, const void *second) {
    const border *a = first, *b = second;
    int order = compare_lines(a, b);
    return order != 0 ? order < 0 : a->low < b->low;
}

/* Such contours run the same way along the border between them. `borders` has room for each edge. */
static bool has_seam(const brio_flat *flat, border *borders) {
    size_t count = 0;
    for (size_t contour = 0, at = 0; contour < flat->contour_count; contour++) {
        bool clockwise = is_clockwise(flat, contour);
        for (at++; at < flat->ends[contour]; at++) {
            const brio_vec2 from = flat->points.items[at - 1], to = flat->points.items[at];
            if (!brio_vec_equal(from, to)) borders[count++] = border_of(from, to, clockwise);
        }
    }
    brio_sort(borders, count, sizeof *borders, goes_before);
    double reached[2] = {-HUGE_VAL, -HUGE_VAL}; /* along the line, by contours of each direction */
    for (const border *each = borders; each < borders + count; each++) {
        if (each > borders && compare_lines(each - 1, each) != 0) reached[0] = reached[1] = -HUGE_VAL;
        if (each->low < reached[!each->clockwise]) return true;
        reached[each->clockwise] = brio_max(reached[each->clockwise], each->high);
    }
    return false;
}

static void replace_contours(brio_flat *flat, const brio_trapezoids *pieces) {
    brio_flat_begin(flat, BRIO_FILL_NONZERO);
    for (size_t i = 0; i < pieces->count && brio_flat_room(flat, &flat->points, 4); i++) {
        const brio_trapezoid *piece = &pieces->items[i];
        brio_points_add(&flat->points, (brio_vec2){piece->x[0], piece->top[0]});
        brio_points_add(&flat->points, (brio_vec2){piece->x[1], piece->top[1]});
        brio_points_add(&flat->points, (brio_vec2){piece->x[1], piece->bottom[1]});
        brio_points_add(&flat->points, (brio_vec2){piece->x[0], piece->bottom[0]});
        brio_flat_end_contour(flat, NULL);
    }
}

/* One that is too tangled to cut stays as it is. */
static void cut_up(brio_flat *flat) {
    brio_edges edges = {.even_odd = flat->rule == BRIO_FILL_EVENODD};
    brio_trapezoids pieces = {0};
    brio_result result = brio_edges_add_flat(&edges, flat, NULL);
    if (result == BRIO_OK) result = brio_cut_trapezoids(&edges, &flat->allocator, &pieces, NULL);
    if (result == BRIO_OK) replace_contours(flat, &pieces);
    if (result != BRIO_OK && result != BRIO_ERROR_LIMIT) flat->result = result;
    brio_edges_release(&edges, &flat->allocator);
    brio_free(&flat->allocator, pieces.items);
}

void brio_flat_close_seams(brio_flat *flat) {
    if (flat->result != BRIO_OK || flat->contour_count < 2 || flat->points.count > MOST_POINTS) return;
    size_t clockwise = 0;
    for (size_t i = 0; i < flat->contour_count; i++) clockwise += is_clockwise(flat, i);
    if (clockwise == 0 || clockwise == flat->contour_count) return;
    border *borders = NULL;
    flat->result = brio_grow(&flat->allocator, &borders, &(size_t){0}, flat->points.count, sizeof *borders, NULL);
    if (flat->result == BRIO_OK && has_seam(flat, borders)) cut_up(flat);
    brio_free(&flat->allocator, borders);
}

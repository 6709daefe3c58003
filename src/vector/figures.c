#include <brio/figures.h>

#include "base/error.h"
#include "base/number.h"

#include <math.h>

#define LARGEST 1e15
enum { ARC_CURVES = 8 }; /* for any angle, so that two arcs have points that correspond */

static brio_result check_length(const char *name, double length, brio_error *error) {
    BRIO_TRY(brio_check_range(name, length, 0, HUGE_VAL, error));
    return brio_check_range(name, length, 0, LARGEST, error);
}

static brio_vec2 at_angle(double degrees, double radius) {
    brio_vec2 direction = brio_direction(degrees);
    return (brio_vec2){direction.x * radius, direction.y * radius};
}

/* Its corners have the two radii in turn. */
static brio_result make_ring_of_corners(const brio_allocator *allocator, int32_t count, const double radii[2],
                                        brio_outline **out, brio_error *error) {
    const brio_allocator given = allocator ? *allocator : (brio_allocator){0};
    brio_vec2 *points = brio_allocate(&given, (size_t)count, sizeof *points);
    if (!points) return BRIO_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++) points[i] = at_angle(360.0 * i / count - 90, radii[i % 2]);
    brio_result result = brio_outline_from_points(allocator, points, (size_t)count, true, out, error);
    brio_free(&given, points);
    return result;
}

brio_result brio_outline_polygon(const brio_allocator *allocator, int32_t sides, double radius, brio_outline **out,
                                 brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_check_range("sides", sides, 3, BRIO_MAX_FIGURE_CORNERS, error));
    BRIO_TRY(check_length("radius", radius, error));
    return make_ring_of_corners(allocator, sides, (const double[]){radius, radius}, out, error);
}

brio_result brio_outline_star(const brio_allocator *allocator, int32_t tips, double radius, double inner_radius,
                              brio_outline **out, brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_check_range("tips", tips, 2, BRIO_MAX_FIGURE_CORNERS, error));
    BRIO_TRY(check_length("radius", radius, error));
    BRIO_TRY(check_length("inner_radius", inner_radius, error));
    return make_ring_of_corners(allocator, 2 * tips, (const double[]){radius, inner_radius}, out, error);
}

/* Room for two arcs. */
typedef struct sketch {
    uint8_t verbs[2 * (ARC_CURVES + 2)];
    brio_vec2 points[2 * (3 * ARC_CURVES + 1)];
    size_t verb_count, point_count;
} sketch;

static void add_point(sketch *drawn, brio_verb verb, brio_vec2 point) {
    drawn->verbs[drawn->verb_count++] = (uint8_t)verb;
    drawn->points[drawn->point_count++] = point;
}

/* `verb` leads to its start. */
static void add_arc(sketch *drawn, brio_verb verb, double radius, double from, double sweep) {
    brio_vec2 quarter = brio_direction(sweep / ARC_CURVES / 4);
    double handle = 4.0 / 3 * quarter.y / quarter.x;
    brio_vec2 first = at_angle(from, radius), start = first;
    add_point(drawn, verb, start);
    for (int i = 1; i <= ARC_CURVES; i++) {
        brio_vec2 end = i == ARC_CURVES && fabs(sweep) == 360 ? first : at_angle(from + sweep * i / ARC_CURVES, radius);
        add_point(drawn, BRIO_VERB_CUBIC, (brio_vec2){start.x - handle * start.y, start.y + handle * start.x});
        drawn->points[drawn->point_count++] = (brio_vec2){end.x + handle * end.y, end.y - handle * end.x};
        drawn->points[drawn->point_count++] = start = end;
    }
}

static void close_contour(sketch *drawn) {
    drawn->verbs[drawn->verb_count++] = BRIO_VERB_CLOSE;
}

static brio_result finish(const brio_allocator *allocator, const sketch *drawn, brio_outline **out, brio_error *error) {
    const brio_outline_data data = {drawn->verbs, drawn->verb_count, drawn->points, drawn->point_count};
    return brio_outline_create(allocator, &data, out, error);
}

static brio_result find_sweep(double radius, double from, double to, double *out, brio_error *error) {
    BRIO_TRY(check_length("radius", radius, error));
    BRIO_TRY(brio_check_range("from", from, -LARGEST, LARGEST, error));
    BRIO_TRY(brio_check_range("to", to, -LARGEST, LARGEST, error));
    *out = fabs(to - from) > 360 - 1e-9 ? copysign(360, to - from) : to - from;
    return BRIO_OK;
}

brio_result brio_outline_arc(const brio_allocator *allocator, double radius, double from, double to, brio_outline **out,
                             brio_error *error) {
    *out = NULL;
    double sweep;
    BRIO_TRY(find_sweep(radius, from, to, &sweep, error));
    sketch drawn = {0};
    add_arc(&drawn, BRIO_VERB_MOVE, radius, from, sweep);
    if (fabs(sweep) == 360) close_contour(&drawn);
    return finish(allocator, &drawn, out, error);
}

brio_result brio_outline_pie(const brio_allocator *allocator, double radius, double inner_radius, double from,
                             double to, brio_outline **out, brio_error *error) {
    *out = NULL;
    double sweep;
    BRIO_TRY(find_sweep(radius, from, to, &sweep, error));
    BRIO_TRY(check_length("inner_radius", inner_radius, error));
    bool whole = fabs(sweep) == 360; /* it has no straight sides, which a stroke would show */
    sketch drawn = {0};
    add_arc(&drawn, BRIO_VERB_MOVE, radius, from, sweep);
    if (inner_radius > 0) {
        if (whole) close_contour(&drawn);
        add_arc(&drawn, whole ? BRIO_VERB_MOVE : BRIO_VERB_LINE, inner_radius, from + sweep, -sweep);
    } else if (!whole) {
        add_point(&drawn, BRIO_VERB_LINE, (brio_vec2){0, 0});
    }
    close_contour(&drawn);
    return finish(allocator, &drawn, out, error);
}

brio_result brio_outline_arrow(const brio_allocator *allocator, brio_vec2 from, brio_vec2 to, double width,
                               double head_width, double head_length, brio_outline **out, brio_error *error) {
    *out = NULL;
    const double ends[] = {from.x, from.y, to.x, to.y};
    for (int i = 0; i < 4; i++) BRIO_TRY(brio_check_range(i < 2 ? "from" : "to", ends[i], -LARGEST, LARGEST, error));
    BRIO_TRY(check_length("width", width, error));
    BRIO_TRY(check_length("head_width", head_width, error));
    BRIO_TRY(check_length("head_length", head_length, error));
    brio_vec2 way = {to.x - from.x, to.y - from.y};
    double length = sqrt(way.x * way.x + way.y * way.y), shrink = length < head_length ? length / head_length : 1;
    way = length > 0 ? (brio_vec2){way.x / length, way.y / length} : (brio_vec2){1, 0};
    double shaft = shrink * width / 2, barb = shrink * head_width / 2, neck = brio_max(length - head_length, 0);
    brio_vec2 points[] = {{0, -shaft},  {neck, -shaft}, {neck, -barb}, {length, 0},
                          {neck, barb}, {neck, shaft},  {0, shaft}};
    const brio_transform place = {way.x, way.y, -way.y, way.x, from.x, from.y};
    for (size_t i = 0; i < BRIO_COUNT(points); i++) points[i] = brio_transform_point(&place, points[i]);
    return brio_outline_from_points(allocator, points, BRIO_COUNT(points), true, out, error);
}

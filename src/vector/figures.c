#include <brio/figures.h>

#include "base/error.h"
#include "base/number.h"
#include "vector/builder.h"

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

/* The two corners on one rim of a slice: circles that touch the rim and a straight side. */
typedef struct rim {
    double radius, round;
    double centres; /* their distance from (0, 0) */
    double inset;   /* degrees from a side to its circle's centre */
} rim;

/* `inwards` is 1 for the outer rim and -1 for the inner. On a thin slice the circles shrink until they are one. */
static rim fit_rim(double radius, double inwards, double round, double sweep) {
    double sine = brio_direction(brio_min(fabs(sweep) / 2, 90)).y;
    if (round > sine * (radius - inwards * round)) round = radius * sine / (1 + inwards * sine);
    if (radius == 0) round = 0;
    double centres = radius - inwards * round;
    double along = sqrt(brio_max(centres * centres - round * round, 0));
    return (rim){radius, round, centres, brio_atan2(round, along) * 180 / BRIO_PI};
}

/* From the side at `from` to the other side, `sweep` degrees on. The contour turns the way of `turn`, 1 or -1. */
static void add_rim(brio_builder *builder, const rim *edge, double from, double sweep, double turn) {
    double way = copysign(1, sweep), inset = way * edge->inset, corner = turn * 90 + inset;
    const brio_vec2 round = {edge->round, edge->round}, radii = {edge->radius, edge->radius};
    brio_vec2 start = at_angle(from, edge->centres * brio_direction(inset).x);
    (way == turn ? brio_builder_move : brio_builder_line)(builder, start);
    if (edge->radius == 0) return;
    brio_builder_arc(builder, at_angle(from + inset, edge->centres), round, from - way * 90, corner);
    brio_builder_arc(builder, (brio_vec2){0, 0}, radii, from + inset, sweep - 2 * inset);
    brio_builder_arc(builder, at_angle(from + sweep - inset, edge->centres), round, from + sweep + way * 90 - corner,
                     corner);
}

static brio_result make_rounded_slice(const brio_allocator *allocator, double outer, double inner, double from,
                                      double sweep, double round, brio_outline **out, brio_error *error) {
    round = brio_min(round, (outer - inner) / 2);
    const rim rims[] = {fit_rim(outer, 1, round, sweep), fit_rim(inner, -1, round, sweep)};
    brio_builder builder = brio_builder_make(allocator);
    add_rim(&builder, &rims[0], from, sweep, copysign(1, sweep));
    add_rim(&builder, &rims[1], from + sweep, -sweep, copysign(1, sweep));
    brio_builder_close(&builder);
    return brio_builder_finish(&builder, out, error);
}

brio_result brio_outline_pie(const brio_allocator *allocator, double radius, double inner_radius, double from,
                             double to, double round, brio_outline **out, brio_error *error) {
    *out = NULL;
    double sweep;
    BRIO_TRY(find_sweep(radius, from, to, &sweep, error));
    BRIO_TRY(check_length("inner_radius", inner_radius, error));
    bool whole = fabs(sweep) == 360; /* it has no straight sides, which a stroke would show */
    BRIO_TRY(check_length("round", round, error));
    if (round > 0 && !whole && sweep != 0 && radius != inner_radius) {
        return make_rounded_slice(allocator, brio_max(radius, inner_radius), brio_min(radius, inner_radius), from,
                                  sweep, round, out, error);
    }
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
    size_t count = BRIO_COUNT(points);
    if (head_width == 0 || head_length == 0) { /* a head without area would leave spikes, which a stroke shows */
        points[1] = (brio_vec2){length, -shaft};
        points[2] = (brio_vec2){length, shaft};
        points[3] = points[6];
        count = 4;
    }
    const brio_transform place = {way.x, way.y, -way.y, way.x, from.x, from.y};
    for (size_t i = 0; i < count; i++) points[i] = brio_transform_point(&place, points[i]);
    return brio_outline_from_points(allocator, points, count, true, out, error);
}

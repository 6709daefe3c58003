/* Every kind of path becomes cubic segments, and those are cut into pieces. In a piece the heading stays within one
 * quadrant, so it can be unwrapped without history, and the speed is smooth enough for one rule of quadrature. */
#include <brio/path.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "vector/builder.h"
#include "vector/outline.h"

#include <math.h>

#define FARTHEST 1e15   /* as a fraction; past it a double cannot tell the places of a lap apart */
#define TOLERANCE 1e-10 /* of a piece's length */
#define MAX_HALVINGS 12 /* bounds the pieces of a brio_cubic */
#define STANDSTILL 1e-5 /* of a segment's size; under this speed the tangent is mostly noise */

typedef struct piece {
    size_t segment;
    double from, to;         /* the segment's parameter */
    double distance, length; /* of the path before it, and its own */
    double heading;          /* of its chord, unwrapped */
} piece;

struct brio_path {
    brio_allocator allocator;
    size_t references;
    brio_outline *outline; /* the one that it was made from, or that it has been asked for; or NULL */
    brio_cubic *segments;
    size_t segment_count;
    piece *pieces; /* none has length 0 */
    size_t piece_count, piece_capacity;
    double length;
    brio_path_point first, last;
    bool closed, straight;
};

static double degrees_of(brio_vec2 vector) {
    return brio_atan2(vector.y + 0.0, vector.x) / BRIO_PI * 180; /* + 0.0, or a negative zero would give -180 */
}

/* `angle`, plus the whole periods that bring it nearest to `reference`. */
static double nearest(double angle, double reference, double period) {
    return angle + period * floor((reference - angle) / period + 0.5);
}

static double heading_at(const brio_cubic *curve, double t, double chord_heading) {
    double still = STANDSTILL * brio_cubic_size(curve);
    brio_vec2 velocity = brio_cubic_velocity(curve, t);
    if (brio_vec_length(velocity) > still) return nearest(degrees_of(velocity), chord_heading, 360);
    /* At a standstill the curve arrives against its acceleration and leaves along it. The chord tells which. */
    brio_vec2 acceleration = brio_cubic_acceleration(curve, t);
    return brio_vec_length(acceleration) > still ? nearest(degrees_of(acceleration), chord_heading, 180)
                                                 : chord_heading;
}

/* The velocity at a point of a centripetal spline, where a chord takes the square root of its length in time. */
static brio_vec2 smooth_velocity(brio_vec2 arriving, brio_vec2 leaving) {
    double before = sqrt(brio_vec_length(arriving)), after = sqrt(brio_vec_length(leaving));
    brio_vec2 early = brio_vec_scale(arriving, after / before), late = brio_vec_scale(leaving, before / after);
    return (brio_vec2){(early.x + late.x) / (before + after), (early.y + late.y) / (before + after)};
}

/* Straight segments, without those of repeated points. Returns their count. */
static size_t join_points(const brio_path_desc *desc, brio_cubic *segments) {
    size_t count = 0, chords = desc->closed ? desc->count : desc->count - 1;
    for (size_t i = 0; i < chords; i++) {
        brio_vec2 third =
            brio_vec_scale(brio_vec_subtract(desc->points[(i + 1) % desc->count], desc->points[i]), 1.0 / 3);
        if (brio_vec_length(third) > 0) segments[count++] = (brio_cubic){desc->points[i], {third, third, third}};
    }
    return count;
}

/* Bends straight segments into the spline. An open end acts as if its chord went on. */
static void smooth_segments(brio_cubic *segments, size_t count, bool closed) {
    if (count == 0) return;
    /* These are thirds of chords. The handles scale with them, and so come out as the thirds that a Bezier needs. */
    brio_vec2 before = segments[closed ? count - 1 : 0].sides[1];
    brio_vec2 beyond = segments[closed ? 0 : count - 1].sides[1];
    for (size_t i = 0; i < count; i++) {
        brio_vec2 *sides = segments[i].sides;
        brio_vec2 own = sides[1], after = i + 1 < count ? segments[i + 1].sides[1] : beyond;
        double duration = sqrt(brio_vec_length(own));
        sides[0] = brio_vec_scale(smooth_velocity(before, own), duration);
        sides[2] = brio_vec_scale(smooth_velocity(own, after), duration);
        sides[1] = brio_vec_subtract(brio_vec_subtract(brio_vec_scale(own, 3), sides[0]), sides[2]);
        before = own;
    }
}

static size_t make_segments(const brio_path_desc *desc, brio_cubic *segments) {
    if (desc->curve != BRIO_PATH_BEZIER) {
        size_t count = join_points(desc, segments);
        if (desc->curve == BRIO_PATH_SMOOTH) smooth_segments(segments, count, desc->closed);
        return count;
    }
    for (size_t i = 0; i < desc->count / 3; i++) {
        segments[i].start = desc->points[3 * i];
        for (size_t side = 0; side < 3; side++) {
            size_t corner = 3 * i + side;
            segments[i].sides[side] = brio_vec_subtract(desc->points[(corner + 1) % desc->count], desc->points[corner]);
        }
    }
    return desc->count / 3;
}

static brio_result add_piece(brio_path *path, size_t index, double from, double to, double length, brio_error *error) {
    if (length == 0) return BRIO_OK;
    BRIO_TRY(brio_grow(&path->allocator, &path->pieces, &path->piece_capacity, path->piece_count + 1,
                       sizeof *path->pieces, error));
    const brio_cubic *curve = &path->segments[index];
    /* Simpson's rule is exact for a cubic's velocity, and does not cancel as the difference of two points would. */
    brio_vec2 early = brio_cubic_velocity(curve, from), middle = brio_cubic_velocity(curve, (from + to) / 2);
    brio_vec2 late = brio_cubic_velocity(curve, to);
    double heading = degrees_of((brio_vec2){early.x + 4 * middle.x + late.x, early.y + 4 * middle.y + late.y});

    /* Whole turns are chosen by the tangents that meet at the joint: two chords can differ by more than 180. */
    double entry = heading_at(curve, from, heading);
    double unwrapped = nearest(entry, path->last.angle, 360);
    heading = nearest(heading, unwrapped, 360);
    if (path->piece_count == 0) path->first.angle = unwrapped;
    path->last.angle = heading_at(curve, to, heading);
    path->pieces[path->piece_count++] = (piece){index, from, to, path->length, length, heading};
    path->length += length;
    return BRIO_OK;
}

static brio_result add_span(brio_path *path, size_t index, double from, double to, int halvings, brio_error *error) {
    const brio_cubic *curve = &path->segments[index];
    double middle = (from + to) / 2, whole = brio_cubic_length(curve, from, to);
    double halves = brio_cubic_length(curve, from, middle) + brio_cubic_length(curve, middle, to);
    if (halvings == MAX_HALVINGS || fabs(whole - halves) <= TOLERANCE * halves) {
        return add_piece(path, index, from, to, whole, error);
    }
    BRIO_TRY(add_span(path, index, from, middle, halvings + 1, error));
    return add_span(path, index, middle, to, halvings + 1, error);
}

/* Cuts wherever the curve is level or upright. A cusp is both, so no piece has one inside it. */
static brio_result add_segment(brio_path *path, size_t index, brio_error *error) {
    double cuts[5], from = 0;
    size_t count = brio_cubic_turns(&path->segments[index], cuts);
    for (size_t i = 0; i < count; from = cuts[i++]) BRIO_TRY(add_span(path, index, from, cuts[i], 0, error));
    return BRIO_OK;
}

static brio_result check_desc(const brio_path_desc *desc, brio_error *error) {
    if ((unsigned)desc->curve > BRIO_PATH_LINES) {
        return BRIO_INVALID(error, "curve is %d; it must be a brio_path_curve", (int)desc->curve);
    }
    if (desc->count == 0) return BRIO_INVALID(error, "there are no points; it needs 1 or more");
    if (desc->count > BRIO_MAX_PATH_POINTS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "there are %zu points; the limit is %d", desc->count,
                         BRIO_MAX_PATH_POINTS);
    }
    if (!desc->points) return BRIO_INVALID(error, "points is NULL");
    if (desc->curve == BRIO_PATH_BEZIER && desc->count % 3 != (desc->closed ? 0 : 1)) {
        return BRIO_INVALID(error, "the count of points is %zu; %s", desc->count,
                            desc->closed ? "a closed Bezier path needs 3n (3, 6, 9, ...)"
                                         : "an open Bezier path needs 1 + 3n (4, 7, 10, ...)");
    }
    for (size_t i = 0; i < desc->count; i++) {
        brio_result result = brio_check_range("x", desc->points[i].x, -BRIO_MAX_COORDINATE, BRIO_MAX_COORDINATE, error);
        if (result == BRIO_OK)
            result = brio_check_range("y", desc->points[i].y, -BRIO_MAX_COORDINATE, BRIO_MAX_COORDINATE, error);
        if (result != BRIO_OK) return BRIO_FAIL_WITHIN(error, result, "point %zu", i + 1);
    }
    return BRIO_OK;
}

/* A path with room for its segments, or NULL. */
static brio_path *allocate_path(const brio_allocator *allocator, size_t segments, brio_vec2 first, brio_vec2 last) {
    brio_path *path = brio_allocate(allocator, 1, sizeof *path);
    if (!path) return NULL;
    *path = (brio_path){.allocator = *allocator,
                        .references = 1,
                        .segments = brio_allocate(allocator, segments, sizeof *path->segments),
                        .first = {first.x, first.y, 0},
                        .last = {last.x, last.y, 0}};
    if (path->segments) return path;
    brio_path_release(path);
    return NULL;
}

/* Releases the path if it fails. */
static brio_result cut_into_pieces(brio_path *path, brio_path **out, brio_error *error) {
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < path->segment_count && result == BRIO_OK; i++) result = add_segment(path, i, error);
    if (result == BRIO_OK) {
        *out = path;
    } else {
        brio_path_release(path);
    }
    return result;
}

brio_result brio_path_create(const brio_path_desc *desc, brio_path **out, brio_error *error) {
    *out = NULL;
    brio_path_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "path", error));
    BRIO_TRY(brio_within(error, check_desc(&given, error), "path"));
    brio_path *path = allocate_path(&given.allocator, given.curve == BRIO_PATH_BEZIER ? given.count / 3 : given.count,
                                    given.points[0], given.points[given.closed ? 0 : given.count - 1]);
    if (!path) return BRIO_NO_MEMORY(error);
    path->closed = given.closed;
    path->straight = given.curve == BRIO_PATH_LINES;
    path->segment_count = make_segments(&given, path->segments);
    return cut_into_pieces(path, out, error);
}

brio_result brio_path_from_outline(brio_outline *outline, brio_path **out, brio_error *error) {
    *out = NULL;
    if (!outline || outline->contour_count == 0) return BRIO_INVALID(error, "path: the outline is empty");
    const brio_contour *last = &outline->contours[outline->contour_count - 1];
    brio_path *path = allocate_path(&outline->allocator, outline->verb_count, outline->points[0],
                                    outline->points[last->closed ? last->first_point : outline->point_count - 1]);
    if (!path) return BRIO_NO_MEMORY(error);
    path->outline = brio_outline_retain(outline);
    path->closed = outline->contour_count == 1 && last->closed;
    /* Relative coordinates seldom add up to exactly the start, and the line that closes the gap heads anywhere. */
    brio_rect bounds = brio_outline_bounds(outline);
    double rounding = 1e-12 * (fabs(bounds.x) + fabs(bounds.y) + bounds.width + bounds.height);
    for (const brio_contour *contour = outline->contours; contour <= last; contour++) {
        for (brio_cursor at = brio_cursor_of(outline, contour); at.verb < at.end; brio_cursor_next(&at)) {
            brio_cubic curve = brio_cursor_cubic(&at);
            if (*at.verb == BRIO_VERB_CLOSE && brio_cubic_size(&curve) <= rounding) continue;
            path->segments[path->segment_count++] = curve;
        }
    }
    return cut_into_pieces(path, out, error);
}

static brio_result trace(const brio_path *path, brio_outline **out, brio_error *error) {
    brio_builder builder = brio_builder_make(&path->allocator);
    brio_vec2 last = {path->last.x, path->last.y};
    brio_builder_move(&builder, (brio_vec2){path->first.x, path->first.y});
    if (path->segment_count == 0) brio_builder_line(&builder, last);
    for (size_t i = 0; i < path->segment_count; i++) {
        const brio_cubic *curve = &path->segments[i];
        bool more = i + 1 < path->segment_count;
        brio_vec2 to = more ? curve[1].start : last;
        if (!path->straight) {
            brio_builder_cubic(&builder, brio_vec_add(curve->start, curve->sides[0]),
                               brio_vec_subtract(to, curve->sides[2]), to);
        } else if (more || !path->closed) {
            brio_builder_line(&builder, to);
        }
    }
    if (path->closed) brio_builder_close(&builder);
    return brio_builder_finish(&builder, out, error);
}

brio_result brio_path_outline(brio_path *path, brio_outline **out, brio_error *error) {
    *out = NULL;
    if (!path->outline) BRIO_TRY(trace(path, &path->outline, error));
    *out = brio_outline_retain(path->outline);
    return BRIO_OK;
}

brio_path *brio_path_retain(brio_path *path) {
    if (path) path->references++;
    return path;
}

void brio_path_release(brio_path *path) {
    if (!path || --path->references > 0) return;
    brio_allocator allocator = path->allocator;
    brio_outline_release(path->outline);
    brio_free(&allocator, path->segments);
    brio_free(&allocator, path->pieces);
    brio_free(&allocator, path);
}

double brio_path_length(const brio_path *path) {
    return path->length;
}

/* The last piece that starts at or before `distance`. */
static const piece *find_piece(const brio_path *path, double distance) {
    size_t low = 0, high = path->piece_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (path->pieces[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &path->pieces[low];
}

/* For a fraction from 0 to 1. */
static brio_path_point on_path(const brio_path *path, double fraction) {
    if (fraction == 0) return path->first;
    if (fraction == 1) return path->last;
    double distance = fraction * path->length;
    const piece *part = find_piece(path, distance);
    const brio_cubic *curve = &path->segments[part->segment];
    double t = brio_cubic_parameter(curve, part->from, part->to, part->length,
                                    brio_min(distance - part->distance, part->length));
    brio_vec2 point = brio_cubic_point(curve, t);
    return (brio_path_point){point.x, point.y, heading_at(curve, t, part->heading)};
}

static brio_path_point straight_on(brio_path_point end, double distance) {
    brio_vec2 step = brio_vec_scale(brio_direction(end.angle), distance);
    return (brio_path_point){end.x + step.x, end.y + step.y, end.angle};
}

brio_path_point brio_path_at(const brio_path *path, double fraction) {
    if (isnan(fraction)) return path->first;
    if (path->piece_count == 0) return fraction < 1 ? path->first : path->last;
    if (fraction >= 0 && fraction <= 1) return on_path(path, fraction);
    fraction = brio_clamp(fraction, -FARTHEST, FARTHEST);
    if (!path->closed) {
        return fraction < 0 ? straight_on(path->first, fraction * path->length)
                            : straight_on(path->last, (fraction - 1) * path->length);
    }
    double laps = floor(fraction);
    brio_path_point point = on_path(path, fraction - laps);
    point.angle += laps * nearest(0, path->last.angle - path->first.angle, 360);
    return point;
}

/* Every kind of path becomes cubic segments, and those are cut into pieces. In a piece the heading stays within one
 * quadrant, so it can be unwrapped without history, and the speed is smooth enough for one rule of quadrature. */
#include <brio/path.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

#define LARGEST 1e100   /* leaves room for squares */
#define FARTHEST 1e15   /* as a fraction; past it a double cannot tell the places of a lap apart */
#define TOLERANCE 1e-10 /* of a piece's length */
#define MAX_HALVINGS 12 /* bounds the pieces of a segment */
#define NARROWEST 1e-6  /* cuts closer than this, as parameters, are one cusp that rounding has split */
#define STANDSTILL 1e-5 /* of a segment's size; under this speed the tangent is mostly noise */

/* The sides of the control polygon are kept, not its corners, so that a tangent is as exact far from the origin. */
typedef struct segment {
    brio_vec2 start, sides[3];
} segment;

typedef struct piece {
    size_t segment;
    double from, to;         /* the segment's parameter */
    double distance, length; /* of the path before it, and its own */
    double heading;          /* of its chord, unwrapped */
} piece;

struct brio_path {
    brio_allocator allocator;
    size_t references;
    segment *segments;
    piece *pieces; /* none has length 0 */
    size_t piece_count, piece_capacity;
    double length;
    brio_path_point first, last;
    bool closed;
};

static brio_vec2 difference(brio_vec2 to, brio_vec2 from) {
    return (brio_vec2){to.x - from.x, to.y - from.y};
}

static brio_vec2 scaled(brio_vec2 vector, double factor) {
    return (brio_vec2){vector.x * factor, vector.y * factor};
}

static double norm(brio_vec2 vector) {
    return sqrt(vector.x * vector.x + vector.y * vector.y);
}

static brio_vec2 mix_sides(const segment *curve, double first, double second, double third) {
    const brio_vec2 *sides = curve->sides;
    return (brio_vec2){sides[0].x * first + sides[1].x * second + sides[2].x * third,
                       sides[0].y * first + sides[1].y * second + sides[2].y * third};
}

static brio_vec2 offset_at(const segment *curve, double t) {
    return mix_sides(curve, t * (3 - t * (3 - t)), t * t * (3 - 2 * t), t * t * t);
}

static brio_vec2 velocity_at(const segment *curve, double t) {
    return mix_sides(curve, 3 * (1 - t) * (1 - t), 6 * t * (1 - t), 3 * t * t);
}

static brio_vec2 acceleration_at(const segment *curve, double t) {
    return mix_sides(curve, -6 * (1 - t), 6 - 12 * t, 6 * t);
}

/* By the five-point rule of Gauss and Legendre. */
static double length_between(const segment *curve, double from, double to) {
    static const double nodes[] = {-0.906179845938664, -0.5384693101056831, 0, 0.5384693101056831, 0.906179845938664};
    static const double weights[] = {0.23692688505618908, 0.47862867049936647, 0.5688888888888889, 0.47862867049936647,
                                     0.23692688505618908};
    double half = (to - from) / 2, sum = 0;
    for (int i = 0; i < 5; i++) sum += weights[i] * norm(velocity_at(curve, from + half * (1 + nodes[i])));
    return sum * half;
}

static double degrees_of(brio_vec2 vector) {
    return brio_atan2(vector.y + 0.0, vector.x) / BRIO_PI * 180; /* + 0.0, or a negative zero would give -180 */
}

/* `angle`, plus the whole periods that bring it nearest to `reference`. */
static double nearest(double angle, double reference, double period) {
    return angle + period * floor((reference - angle) / period + 0.5);
}

static double heading_at(const segment *curve, double t, double chord_heading) {
    double still = STANDSTILL * (norm(curve->sides[0]) + norm(curve->sides[1]) + norm(curve->sides[2]));
    brio_vec2 velocity = velocity_at(curve, t);
    if (norm(velocity) > still) return nearest(degrees_of(velocity), chord_heading, 360);
    /* At a standstill the curve arrives against its acceleration and leaves along it. The chord tells which. */
    brio_vec2 acceleration = acceleration_at(curve, t);
    return norm(acceleration) > still ? nearest(degrees_of(acceleration), chord_heading, 180) : chord_heading;
}

/* The velocity at a point of a centripetal spline, where a chord takes the square root of its length in time. */
static brio_vec2 smooth_velocity(brio_vec2 arriving, brio_vec2 leaving) {
    double before = sqrt(norm(arriving)), after = sqrt(norm(leaving));
    brio_vec2 early = scaled(arriving, after / before), late = scaled(leaving, before / after);
    return (brio_vec2){(early.x + late.x) / (before + after), (early.y + late.y) / (before + after)};
}

/* Straight segments, without those of repeated points. Returns their count. */
static size_t join_points(const brio_path_desc *desc, segment *segments) {
    size_t count = 0, chords = desc->closed ? desc->count : desc->count - 1;
    for (size_t i = 0; i < chords; i++) {
        brio_vec2 third = scaled(difference(desc->points[(i + 1) % desc->count], desc->points[i]), 1.0 / 3);
        if (norm(third) > 0) segments[count++] = (segment){desc->points[i], {third, third, third}};
    }
    return count;
}

/* Bends straight segments into the spline. An open end acts as if its chord went on. */
static void smooth_segments(segment *segments, size_t count, bool closed) {
    if (count == 0) return;
    /* These are thirds of chords. The handles scale with them, and so come out as the thirds that a Bezier needs. */
    brio_vec2 before = segments[closed ? count - 1 : 0].sides[1];
    brio_vec2 beyond = segments[closed ? 0 : count - 1].sides[1];
    for (size_t i = 0; i < count; i++) {
        brio_vec2 *sides = segments[i].sides;
        brio_vec2 own = sides[1], after = i + 1 < count ? segments[i + 1].sides[1] : beyond;
        double duration = sqrt(norm(own));
        sides[0] = scaled(smooth_velocity(before, own), duration);
        sides[2] = scaled(smooth_velocity(own, after), duration);
        sides[1] = difference(difference(scaled(own, 3), sides[0]), sides[2]);
        before = own;
    }
}

static size_t make_segments(const brio_path_desc *desc, segment *segments) {
    if (desc->curve != BRIO_PATH_BEZIER) {
        size_t count = join_points(desc, segments);
        if (desc->curve == BRIO_PATH_SMOOTH) smooth_segments(segments, count, desc->closed);
        return count;
    }
    for (size_t i = 0; i < desc->count / 3; i++) {
        segments[i].start = desc->points[3 * i];
        for (size_t side = 0; side < 3; side++) {
            size_t corner = 3 * i + side;
            segments[i].sides[side] = difference(desc->points[(corner + 1) % desc->count], desc->points[corner]);
        }
    }
    return desc->count / 3;
}

/* Writes the two parameters at which one coordinate of the velocity is 0, given that coordinate of the sides. A root
 * that does not exist is left as it was. */
static void find_turns(double first, double second, double third, double roots[2]) {
    double a = (first - second) + (third - second), b = second - first, discriminant = b * b - a * first;
    if (discriminant < 0) return;
    double q = -(b + copysign(sqrt(discriminant), b)); /* this form of the roots does not cancel */
    if (a != 0) roots[0] = q / a;
    if (q != 0) roots[1] = first / q;
}

static brio_result add_piece(brio_path *path, size_t index, double from, double to, double length, brio_error *error) {
    if (length == 0) return BRIO_OK;
    BRIO_TRY(brio_grow(&path->allocator, &path->pieces, &path->piece_capacity, path->piece_count + 1,
                       sizeof *path->pieces, error));
    const segment *curve = &path->segments[index];
    /* Simpson's rule is exact for a cubic's velocity, and does not cancel as the difference of two points would. */
    brio_vec2 early = velocity_at(curve, from), middle = velocity_at(curve, (from + to) / 2);
    brio_vec2 late = velocity_at(curve, to);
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
    const segment *curve = &path->segments[index];
    double middle = (from + to) / 2, whole = length_between(curve, from, to);
    double halves = length_between(curve, from, middle) + length_between(curve, middle, to);
    if (halvings == MAX_HALVINGS || fabs(whole - halves) <= TOLERANCE * halves) {
        return add_piece(path, index, from, to, whole, error);
    }
    BRIO_TRY(add_span(path, index, from, middle, halvings + 1, error));
    return add_span(path, index, middle, to, halvings + 1, error);
}

/* Cuts wherever the curve is level or upright. A cusp is both, so no piece has one inside it. */
static brio_result add_segment(brio_path *path, size_t index, brio_error *error) {
    const brio_vec2 *sides = path->segments[index].sides;
    double cuts[4] = {0}, from = 0;
    find_turns(sides[0].x, sides[1].x, sides[2].x, cuts);
    find_turns(sides[0].y, sides[1].y, sides[2].y, cuts + 2);
    while (from < 1) {
        double to = 1;
        for (size_t i = 0; i < BRIO_COUNT(cuts); i++) {
            if (cuts[i] > from + NARROWEST && cuts[i] < 1 - NARROWEST) to = brio_min(to, cuts[i]);
        }
        BRIO_TRY(add_span(path, index, from, to, 0, error));
        from = to;
    }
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
        brio_result result = brio_check_range("x", desc->points[i].x, -LARGEST, LARGEST, error);
        if (result == BRIO_OK) result = brio_check_range("y", desc->points[i].y, -LARGEST, LARGEST, error);
        if (result != BRIO_OK) return BRIO_FAIL_WITHIN(error, result, "point %zu", i + 1);
    }
    return BRIO_OK;
}

static brio_result build(brio_path *path, const brio_path_desc *desc, brio_error *error) {
    size_t most = desc->curve == BRIO_PATH_BEZIER ? desc->count / 3 : desc->count;
    path->segments = brio_allocate(&path->allocator, most, sizeof *path->segments);
    if (!path->segments) return BRIO_NO_MEMORY(error);
    brio_vec2 first = desc->points[0], last = desc->closed ? first : desc->points[desc->count - 1];
    path->first = (brio_path_point){first.x, first.y, 0};
    path->last = (brio_path_point){last.x, last.y, 0};
    path->closed = desc->closed;
    size_t count = make_segments(desc, path->segments);
    for (size_t i = 0; i < count; i++) BRIO_TRY(add_segment(path, i, error));
    return BRIO_OK;
}

brio_result brio_path_create(const brio_path_desc *desc, brio_path **out, brio_error *error) {
    *out = NULL;
    brio_path_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "path", error));
    BRIO_TRY(brio_within(error, check_desc(&given, error), "path"));
    brio_path *path = brio_allocate(&given.allocator, 1, sizeof *path);
    if (!path) return BRIO_NO_MEMORY(error);
    path->allocator = given.allocator;
    path->references = 1;
    brio_result result = build(path, &given, error);
    if (result == BRIO_OK) {
        *out = path;
    } else {
        brio_path_release(path);
    }
    return result;
}

brio_path *brio_path_retain(brio_path *path) {
    if (path) path->references++;
    return path;
}

void brio_path_release(brio_path *path) {
    if (!path || --path->references > 0) return;
    brio_allocator allocator = path->allocator;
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

/* Newton's method, kept inside a bracket because the speed may be 0 at the piece's ends. */
static double parameter_at(const segment *curve, const piece *part, double distance) {
    double low = part->from, high = part->to, t = brio_lerp(low, high, distance / part->length);
    for (int step = 0; step < 60; step++) {
        double excess = length_between(curve, part->from, t) - distance;
        if (fabs(excess) <= 1e-12 * part->length) break;
        if (excess < 0) {
            low = t;
        } else {
            high = t;
        }
        double speed = norm(velocity_at(curve, t)), next = speed > 0 ? t - excess / speed : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

/* For a fraction from 0 to 1. */
static brio_path_point on_path(const brio_path *path, double fraction) {
    if (fraction == 0) return path->first;
    if (fraction == 1) return path->last;
    double distance = fraction * path->length;
    const piece *part = find_piece(path, distance);
    const segment *curve = &path->segments[part->segment];
    double t = parameter_at(curve, part, brio_min(distance - part->distance, part->length));
    brio_vec2 offset = offset_at(curve, t);
    return (brio_path_point){curve->start.x + offset.x, curve->start.y + offset.y, heading_at(curve, t, part->heading)};
}

static brio_path_point straight_on(brio_path_point end, double distance) {
    brio_vec2 step = scaled(brio_direction(end.angle), distance);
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

/* Vectors and cubic curves. */
#ifndef BRIO_VECTOR_CURVE_H
#define BRIO_VECTOR_CURVE_H

#include <brio/math.h>

#include <math.h>

static inline brio_vec2 brio_vec_add(brio_vec2 a, brio_vec2 b) {
    return (brio_vec2){a.x + b.x, a.y + b.y};
}

static inline brio_vec2 brio_vec_subtract(brio_vec2 a, brio_vec2 b) {
    return (brio_vec2){a.x - b.x, a.y - b.y};
}

static inline brio_vec2 brio_vec_scale(brio_vec2 vector, double factor) {
    return (brio_vec2){vector.x * factor, vector.y * factor};
}

/* point + direction * distance */
static inline brio_vec2 brio_vec_step(brio_vec2 point, brio_vec2 direction, double distance) {
    return (brio_vec2){point.x + direction.x * distance, point.y + direction.y * distance};
}

/* A quarter turn clockwise: to the right of one who travels along the vector. */
static inline brio_vec2 brio_vec_normal(brio_vec2 vector) {
    return (brio_vec2){-vector.y, vector.x};
}

static inline double brio_vec_dot(brio_vec2 a, brio_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` lies clockwise of `a`. */
static inline double brio_vec_cross(brio_vec2 a, brio_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double brio_vec_length(brio_vec2 vector) {
    return sqrt(brio_vec_dot(vector, vector));
}

static inline bool brio_vec_equal(brio_vec2 a, brio_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* The sides of the control polygon are kept, not its corners, so that a tangent is as exact far from the origin. */
typedef struct brio_cubic {
    brio_vec2 start, sides[3];
} brio_cubic;

static inline brio_cubic brio_cubic_of(const brio_vec2 points[4]) {
    return (brio_cubic){points[0],
                        {brio_vec_subtract(points[1], points[0]), brio_vec_subtract(points[2], points[1]),
                         brio_vec_subtract(points[3], points[2])}};
}

static inline brio_cubic brio_cubic_line(brio_vec2 from, brio_vec2 to) {
    brio_vec2 third = brio_vec_scale(brio_vec_subtract(to, from), 1.0 / 3);
    return (brio_cubic){from, {third, third, third}};
}

static inline brio_vec2 brio_cubic_mix(const brio_cubic *curve, double first, double second, double third) {
    const brio_vec2 *sides = curve->sides;
    return (brio_vec2){sides[0].x * first + sides[1].x * second + sides[2].x * third,
                       sides[0].y * first + sides[1].y * second + sides[2].y * third};
}

static inline brio_vec2 brio_cubic_point(const brio_cubic *curve, double t) {
    return brio_vec_add(curve->start, brio_cubic_mix(curve, t * (3 - t * (3 - t)), t * t * (3 - 2 * t), t * t * t));
}

static inline brio_vec2 brio_cubic_velocity(const brio_cubic *curve, double t) {
    return brio_cubic_mix(curve, 3 * (1 - t) * (1 - t), 6 * t * (1 - t), 3 * t * t);
}

static inline brio_vec2 brio_cubic_acceleration(const brio_cubic *curve, double t) {
    return brio_cubic_mix(curve, -6 * (1 - t), 6 - 12 * t, 6 * t);
}

/* The middle side of the part between two parameters, over their difference. With `a` equal to `b` it is a third of
 * the velocity. */
static inline brio_vec2 brio_cubic_blossom(const brio_cubic *curve, double a, double b) {
    return brio_cubic_mix(curve, (1 - a) * (1 - b), a * (1 - b) + b * (1 - a), a * b);
}

/* The length of the control polygon, which is at least the curve's. */
static inline double brio_cubic_size(const brio_cubic *curve) {
    return brio_vec_length(curve->sides[0]) + brio_vec_length(curve->sides[1]) + brio_vec_length(curve->sides[2]);
}

brio_cubic brio_cubic_part(const brio_cubic *curve, double from, double to);

/* The parameters at which the curve is level or upright, in order, and then 1. Returns their count. A cusp is both, so
 * none lies between two of them. */
size_t brio_cubic_turns(const brio_cubic *curve, double cuts[5]);

/* By one rule of quadrature, so the speed must be smooth between the two parameters. */
double brio_cubic_length(const brio_cubic *curve, double from, double to);
/* The parameter that lies `distance` along such a part, whose whole length is `length`. */
double brio_cubic_parameter(const brio_cubic *curve, double from, double to, double length, double distance);

enum { BRIO_RULER_MARKS = 96 };

/* Distances along any cubic. The first mark is its start, and the last its end. */
typedef struct brio_ruler {
    brio_cubic curve;
    double parameters[BRIO_RULER_MARKS], distances[BRIO_RULER_MARKS];
    size_t count;
} brio_ruler;

/* Returns the curve's length. */
double brio_ruler_measure(brio_ruler *ruler, const brio_cubic *curve);
double brio_ruler_parameter(const brio_ruler *ruler, double distance);

#endif

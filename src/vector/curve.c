#include "vector/curve.h"

#include "base/error.h"
#include "base/number.h"

#define NARROWEST 1e-6       /* cuts closer than this, as parameters, are one cusp that rounding has split */
#define RULER_TOLERANCE 1e-7 /* of the curve's size, between a part and its halves; the halves are far more exact */

enum { RULER_HALVINGS = 10 };

brio_cubic brio_cubic_part(const brio_cubic *curve, double from, double to) {
    double span = to - from;
    return (brio_cubic){brio_cubic_point(curve, from),
                        {brio_vec_scale(brio_cubic_blossom(curve, from, from), span),
                         brio_vec_scale(brio_cubic_blossom(curve, from, to), span),
                         brio_vec_scale(brio_cubic_blossom(curve, to, to), span)}};
}

/* Writes the two parameters at which one coordinate of the velocity is 0, given that coordinate of the sides. A root
 * that does not exist is left as it was. */
static void find_roots(double first, double second, double third, double roots[2]) {
    double a = (first - second) + (third - second), b = second - first, discriminant = b * b - a * first;
    if (discriminant < 0) return;
    double q = -(b + copysign(sqrt(discriminant), b)); /* this form of the roots does not cancel */
    if (a != 0) roots[0] = q / a;
    if (q != 0) roots[1] = first / q;
}

size_t brio_cubic_turns(const brio_cubic *curve, double cuts[5]) {
    const brio_vec2 *sides = curve->sides;
    double roots[4] = {0}, from = 0;
    find_roots(sides[0].x, sides[1].x, sides[2].x, roots);
    find_roots(sides[0].y, sides[1].y, sides[2].y, roots + 2);
    size_t count = 0;
    while (from < 1) {
        double to = 1;
        for (size_t i = 0; i < BRIO_COUNT(roots); i++) {
            if (roots[i] > from + NARROWEST && roots[i] < 1 - NARROWEST) to = brio_min(to, roots[i]);
        }
        cuts[count++] = from = to;
    }
    return count;
}

/* The five-point rule of Gauss and Legendre. */
double brio_cubic_length(const brio_cubic *curve, double from, double to) {
    static const double nodes[] = {-0.906179845938664, -0.5384693101056831, 0, 0.5384693101056831, 0.906179845938664};
    static const double weights[] = {0.23692688505618908, 0.47862867049936647, 0.5688888888888889, 0.47862867049936647,
                                     0.23692688505618908};
    double half = (to - from) / 2, sum = 0;
    for (int i = 0; i < 5; i++) {
        sum += weights[i] * brio_vec_length(brio_cubic_velocity(curve, from + half * (1 + nodes[i])));
    }
    return sum * half;
}

/* Newton's method, kept inside a bracket because the speed may be 0 at the part's ends. */
double brio_cubic_parameter(const brio_cubic *curve, double from, double to, double length, double distance) {
    double low = from, high = to, t = brio_lerp(low, high, distance / length);
    for (int step = 0; step < 60; step++) {
        double excess = brio_cubic_length(curve, from, t) - distance;
        if (fabs(excess) <= 1e-12 * length) break;
        if (excess < 0) {
            low = t;
        } else {
            high = t;
        }
        double speed = brio_vec_length(brio_cubic_velocity(curve, t)), next = speed > 0 ? t - excess / speed : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

static void add_mark(brio_ruler *ruler, double parameter, double length) {
    ruler->parameters[ruler->count] = parameter;
    ruler->distances[ruler->count] = ruler->distances[ruler->count - 1] + length;
    ruler->count++;
}

static void add_marks(brio_ruler *ruler, double from, double to, double whole, double tolerance, int halvings) {
    double middle = (from + to) / 2;
    double early = brio_cubic_length(&ruler->curve, from, middle), late = brio_cubic_length(&ruler->curve, middle, to);
    /* Each half that is waiting, and each span between turns, needs two marks yet. */
    bool full = ruler->count + 2 * (RULER_HALVINGS + 6) > BRIO_RULER_MARKS;
    if (full || halvings == RULER_HALVINGS || fabs(early + late - whole) <= tolerance) {
        add_mark(ruler, middle, early);
        add_mark(ruler, to, late);
        return;
    }
    add_marks(ruler, from, middle, early, tolerance, halvings + 1);
    add_marks(ruler, middle, to, late, tolerance, halvings + 1);
}

double brio_ruler_measure(brio_ruler *ruler, const brio_cubic *curve) {
    ruler->curve = *curve;
    ruler->parameters[0] = ruler->distances[0] = 0;
    ruler->count = 1;
    double cuts[5], from = 0, tolerance = RULER_TOLERANCE * brio_cubic_size(curve);
    size_t count = brio_cubic_turns(curve, cuts);
    for (size_t i = 0; i < count; from = cuts[i++]) {
        add_marks(ruler, from, cuts[i], brio_cubic_length(curve, from, cuts[i]), tolerance, 0);
    }
    return ruler->distances[ruler->count - 1];
}

double brio_ruler_parameter(const brio_ruler *ruler, double distance) {
    if (distance <= 0) return 0;
    if (distance >= ruler->distances[ruler->count - 1]) return 1;
    size_t i = 0;
    while (ruler->distances[i + 1] <= distance) i++;
    return brio_cubic_parameter(&ruler->curve, ruler->parameters[i], ruler->parameters[i + 1],
                                ruler->distances[i + 1] - ruler->distances[i], distance - ruler->distances[i]);
}

/* A stroke is the area that a line of its width sweeps as it moves along the outline, square to it. The sweep is cut
 * into pieces (a band for each step, a wedge for each join) that all wind the same way, and the edges between
 * neighbours cancel. What is left is the left side forwards and the right side backwards.
 *
 * Coverage counts an overlap twice within a pixel of an edge, so an inner join is cut to the point where the sides
 * meet. Where the steps are too short for that, the side runs back along an arc, or failing that goes round by the
 * outline's own corner, the pivot. */
#include "vector/stroker.h"

#define STANDSTILL 1e-4 /* of a curve's size; under this speed its tangent is mostly the rounding of its points */
#define SHARPEST_STEP 1 /* radians */
#define FINEST_STEP 1e-15

enum { LEFT, RIGHT, NEITHER = -1 };
/* That a part of a curve is cut into at once; and one whose pieces may need very different numbers of steps. */
enum { MOST_STEPS = 24, SURVEY_STEPS = 6 };

brio_stroker brio_stroker_make(brio_flat *flat, const brio_stroke *stroke, brio_flatness flatness) {
    return (brio_stroker){.flat = flat,
                          .flatness = flatness,
                          .radius = stroke->width / 2,
                          .miter_limit = brio_miter_limit(stroke),
                          .cap = stroke->cap,
                          .join = stroke->join,
                          .sides = {&flat->points, &flat->spare[0]}};
}

static inline bool make_room(brio_stroker *self, size_t more) {
    return brio_flat_room(self->flat, self->sides[LEFT], more) && brio_flat_room(self->flat, self->sides[RIGHT], more);
}

/* The unit vector from the outline to one side. */
static inline brio_vec2 outward(brio_vec2 tangent, int side) {
    return brio_vec_scale(brio_vec_normal(tangent), side == RIGHT ? 1 : -1);
}

/* `shift` moves both to the right, and `spread` apart. */
static inline void add_pair(brio_stroker *self, brio_vec2 point, brio_vec2 tangent, double shift, double spread) {
    brio_vec2 normal = brio_vec_normal(tangent);
    brio_points_add(self->sides[LEFT], brio_vec_step(point, normal, shift - self->radius - spread));
    brio_points_add(self->sides[RIGHT], brio_vec_step(point, normal, shift + self->radius + spread));
}

static bool misses_window(const brio_stroker *self, brio_vec2 a, brio_vec2 b, double margin) {
    return brio_bounds_gap(brio_bounds_with(brio_bounds_at(a), b), *self->flatness.window) > margin;
}

typedef struct arc {
    brio_points *points;
    brio_vec2 centre;
    double radius;
} arc;

static brio_vec2 halfway(brio_vec2 from, brio_vec2 to, bool clockwise) {
    brio_vec2 middle = brio_vec_add(from, to);
    if (brio_vec_dot(from, to) < 0) middle = outward(brio_vec_subtract(from, to), clockwise ? RIGHT : LEFT);
    return brio_vec_scale(middle, 1 / brio_vec_length(middle));
}

static void halve_arc(brio_stroker *self, const arc *round, brio_vec2 from, brio_vec2 to, bool clockwise, int times) {
    if (self->flatness.window) {
        double bulge = self->radius * brio_vec_dot(brio_vec_subtract(to, from), brio_vec_subtract(to, from)) / 2;
        brio_vec2 a = brio_vec_step(round->centre, from, self->radius);
        if (misses_window(self, a, brio_vec_step(round->centre, to, self->radius), bulge)) return;
    }
    brio_vec2 middle = halfway(from, to, clockwise);
    if (times > 1) halve_arc(self, round, from, middle, clockwise, times - 1);
    if (!brio_flat_room(self->flat, round->points, 4)) return; /* and for what follows the arc */
    brio_points_add(round->points, brio_vec_step(round->centre, middle, round->radius));
    if (times > 1) halve_arc(self, round, middle, to, clockwise, times - 1);
}

/* The inner points of an arc of up to half a turn, between two unit vectors. They lie outside the circle by just enough
 * to give the arc its true area. */
static void add_arc(brio_stroker *self, brio_points *points, brio_vec2 centre, brio_vec2 from, brio_vec2 to,
                    bool clockwise) {
    double chord = 2 - 2 * brio_vec_dot(from, to);
    double square = chord * (1 + chord * (1.0 / 12 + chord * chord * 0.0177)); /* of the angle, within 4% */
    double most = brio_min(10 * self->flatness.tolerance / self->radius, 0.7), steps = 1;
    int times = 0;
    for (; times < 40 && (times == 0 || square > most); times++) square /= 4, steps *= 2;
    arc round = {points, centre, self->radius * (1 + square / 12 * steps / (steps - 1))};
    halve_arc(self, &round, from, to, clockwise, times);
}

/* Where a curve is tighter than the stroke is wide, its inner side runs backwards, and the area beyond the centres of
 * curvature would wind the wrong way. The side goes by those centres instead, and once more round that area. Until the
 * fold ends, the side has the centres, and the second spare the points that run backwards. */
static void end_fold(brio_stroker *self) {
    brio_points *side = self->sides[self->fold_side], *folded = &self->flat->spare[1];
    size_t end = side->count;
    self->fold_side = NEITHER;
    if (!brio_flat_room(self->flat, side, 2 * folded->count + 8)) return;
    for (size_t i = folded->count; i-- > 0;) brio_points_add(side, folded->items[i]);
    for (size_t i = self->fold_start; i < end; i++) brio_points_add(side, side->items[i]);
    brio_points_add(side, folded->items[folded->count - 1]);
}

/* Takes the point that the step has just added to that side. */
static void fold(brio_stroker *self, int side, brio_vec2 centre) {
    brio_points *points = self->sides[side], *folded = &self->flat->spare[1];
    if (!brio_flat_room(self->flat, folded, 2)) return;
    if (self->fold_side == NEITHER) {
        self->fold_side = side;
        self->fold_start = points->count - 1;
        folded->count = 0;
        brio_points_add(folded, points->items[points->count - 2]);
    }
    brio_points_add(folded, points->items[points->count - 1]);
    points->items[points->count - 1] = centre;
}

/* The side ends with an edge, the pivot and another edge. If the edges cross, it goes by the crossing instead. */
static bool cut_corner(brio_points *side) {
    brio_vec2 *points = side->items + side->count - 5;
    brio_vec2 before = brio_vec_subtract(points[1], points[0]), after = brio_vec_subtract(points[4], points[3]);
    brio_vec2 between = brio_vec_subtract(points[3], points[0]);
    double turn = brio_vec_cross(before, after);
    double early = brio_vec_cross(between, after) / turn, late = brio_vec_cross(between, before) / turn;
    if (!(early >= 0 && early <= 1 && late >= 0 && late <= 1)) return false;
    points[1] = brio_vec_step(points[0], before, early);
    points[2] = points[4];
    side->count -= 2;
    return true;
}

/* Follows each step's points. */
static inline void end_step(brio_stroker *self, brio_stroke_end end) {
    if (self->pivot_side != NEITHER && self->pivot_room <= end.room) cut_corner(self->sides[self->pivot_side]);
    self->pivot_side = NEITHER;
    if (self->steps++ == 0) self->first.room = end.room;
    self->last = end;
}

static bool within_width(const brio_stroker *self, brio_vec2 other) {
    brio_vec2 between = brio_vec_subtract(other, self->last.point);
    return brio_vec_dot(between, between) <= 4 * self->radius * self->radius;
}

/* If every join is an arc on both sides, a point's winding counts the stretches of the outline that pass within the
 * radius of it. So a dense, shaky line has none of the many overlaps that pivots leave along its edges. The count falls
 * short if such a stretch has a butt or a bevel, or is a whole closed contour. */
static bool may_skip_pivot(const brio_stroker *self) {
    if (self->all_pivots || within_width(self, self->bevel)) return false;
    return self->capped || (self->goal && !within_width(self, *self->goal) && !within_width(self, self->first.point));
}

/* At a slight turn all three joins are within tolerance of each other. After a short step there is less to spare,
 * since the joins overlap and their errors add up. */
static bool is_slight(const brio_stroker *self, double cosine) {
    double share = self->last.room < self->radius ? 0.125 : 1;
    return cosine > 0.9 && self->radius * (1 - cosine) < self->flatness.tolerance * share;
}

static void add_inner_join(brio_stroker *self, int side, brio_vec2 tangent, double sine, double cosine) {
    brio_points *points = self->sides[side];
    brio_vec2 corner = self->last.point, to = outward(tangent, side);
    /* Cutting the corner takes away the overlap of the two bands, so both must hold all of it. */
    self->pivot_room = self->radius * fabs(sine) / brio_min(1 + cosine, 1);
    if (self->pivot_room > 0 && self->pivot_room <= self->last.room) self->pivot_side = side;
    if (self->pivot_side == NEITHER && cosine > -0.9 && self->last.straight && may_skip_pivot(self)) {
        if (!is_slight(self, cosine))
            add_arc(self, points, corner, outward(self->last.tangent, side), to, side == RIGHT);
        if (self->flat->result != BRIO_OK) return;
        self->skip = corner;
    } else {
        brio_points_add(points, corner);
    }
    brio_points_add(points, brio_vec_step(corner, to, self->radius));
}

static void add_outer_join(brio_stroker *self, int side, brio_vec2 tangent, brio_join join, bool straight) {
    brio_points *points = self->sides[side];
    brio_vec2 corner = self->last.point, from = outward(self->last.tangent, side), to = outward(tangent, side);
    double nearness = 1 + brio_vec_dot(from, to); /* 2 over the square of the miter's length, in widths */
    bool slight = is_slight(self, nearness - 1);  /* then a miter has the fewest points */
    if (slight || (join == BRIO_JOIN_MITER && nearness * self->miter_limit * self->miter_limit >= 2)) {
        if (self->last.straight) points->count--;
        brio_points_add(points, brio_vec_step(corner, brio_vec_add(from, to), self->radius / nearness));
        if (straight) return;
    } else if (join == BRIO_JOIN_ROUND) {
        add_arc(self, points, corner, from, to, side == LEFT);
        if (self->flat->result != BRIO_OK) return;
    } else {
        self->bevel = corner;
        if (within_width(self, self->skip)) self->unsafe = true;
    }
    brio_points_add(points, brio_vec_step(corner, to, self->radius));
}

/* Starts the run, or joins what comes next to it. Each side then has room for one more point, unless it is false. */
static bool turn_to(brio_stroker *self, brio_vec2 tangent, brio_join join, bool straight) {
    if (!make_room(self, 4)) return false;
    if (self->steps == 0) {
        self->first.tangent = self->last.tangent = tangent;
        add_pair(self, self->first.point, tangent, 0, 0);
        return true;
    }
    double sine = brio_vec_cross(self->last.tangent, tangent), cosine = brio_vec_dot(self->last.tangent, tangent);
    if (cosine > 0.9995 && self->radius * fabs(sine) < self->flatness.tolerance / 8) return true;
    if (self->fold_side != NEITHER) end_fold(self);
    if (self->flat->result != BRIO_OK) return false;
    int inner = sine > 0 ? RIGHT : LEFT;
    add_outer_join(self, 1 - inner, tangent, join, straight);
    if (self->flat->result == BRIO_OK) add_inner_join(self, inner, tangent, sine, cosine);
    return self->flat->result == BRIO_OK;
}

void brio_stroker_begin(brio_stroker *stroker, brio_vec2 point) {
    stroker->left_start = stroker->sides[LEFT]->count;
    stroker->sides[RIGHT]->count = stroker->steps = 0;
    stroker->first = stroker->last = (brio_stroke_end){.point = point};
    stroker->pivot_side = stroker->fold_side = NEITHER;
    stroker->capped = stroker->cap != BRIO_CAP_BUTT;
    stroker->goal = NULL;
    stroker->bevel = stroker->skip = (brio_vec2){HUGE_VAL, HUGE_VAL};
}

static void add_line(brio_stroker *self, brio_stroke_end end, brio_join join) {
    if (!turn_to(self, end.tangent, join, end.straight)) return;
    if (self->fold_side != NEITHER) end_fold(self);
    if (self->flat->result != BRIO_OK) return;
    add_pair(self, end.point, end.tangent, 0, 0);
    end_step(self, end);
}

/* A line that goes back over the last would count its edges twice, so the sides follow it with no width. */
static void retrace(brio_stroker *self, brio_vec2 to, brio_vec2 tangent) {
    if (!turn_to(self, tangent, self->join, false) || !make_room(self, 3)) return;
    add_pair(self, self->last.point, tangent, 0, -self->radius);
    add_pair(self, to, tangent, 0, -self->radius);
    add_pair(self, to, tangent, 0, 0);
    end_step(self, (brio_stroke_end){to, tangent, 0, false});
}

void brio_stroker_line_along(brio_stroker *stroker, brio_vec2 to, brio_vec2 tangent, double length) {
    const brio_stroke_end *last = &stroker->last;
    double aside = fabs(brio_vec_cross(last->tangent, tangent));
    if (aside < 1e-9 && last->straight && brio_vec_dot(last->tangent, tangent) < 0 &&
        length <= last->room * (1 + 1e-9)) {
        retrace(stroker, to, tangent);
    } else {
        add_line(stroker, (brio_stroke_end){to, tangent, length, true}, stroker->join);
    }
}

void brio_stroker_line(brio_stroker *stroker, brio_vec2 to) {
    brio_vec2 chord = brio_vec_subtract(to, stroker->last.point);
    double length = brio_vec_length(chord);
    if (brio_stroker_ignores(stroker, length)) return;
    brio_stroker_line_along(stroker, to, (brio_vec2){chord.x / length, chord.y / length}, length);
}

typedef struct sweep {
    const brio_cubic *curve;
    double still;      /* a speed that counts as none */
    double start, end; /* parameters */
} sweep;

typedef struct sample {
    brio_vec2 point, tangent;
    double t, speed; /* a third of the true speed, as the sides of the control polygon have it */
} sample;

/* At a standstill a curve arrives against its acceleration, and leaves along it. */
static brio_vec2 tangent_at_rest(const sweep *along, double t, bool leaving) {
    brio_vec2 direction = brio_vec_scale(brio_cubic_acceleration(along->curve, t), leaving ? 1 : -1);
    if (brio_vec_length(direction) <= 12 * along->still) direction = brio_cubic_mix(along->curve, 1, -2, 1);
    double length = brio_vec_length(direction);
    return length > 0 ? brio_vec_scale(direction, 1 / length) : (brio_vec2){1, 0};
}

static inline sample sample_at(const brio_cubic *curve, double t) {
    brio_vec2 velocity = brio_cubic_blossom(curve, t, t);
    double speed = brio_vec_length(velocity);
    return (sample){brio_cubic_point(curve, t), brio_vec_scale(velocity, 1 / speed), t, speed};
}

static sample sample_end(const sweep *along, double t, bool leaving) {
    sample end = sample_at(along->curve, t);
    if (end.speed <= along->still) end.tangent = tangent_at_rest(along, t, leaving);
    return end;
}

/* Between two unit vectors, in radians, within 5%. */
static inline double angle_between(brio_vec2 a, brio_vec2 b) {
    double cosine = brio_vec_dot(a, b), rest = 1 - fabs(cosine);
    double angle = fabs(brio_vec_cross(a, b)) + 0.57 * rest * rest;
    return cosine >= 0 ? angle : BRIO_PI - angle;
}

/* One band, between the curve's own normals. As in a fill, a `bulge` of 1 moves its far end out by two thirds of the
 * gap between each side's chord and its arc, which keeps the stroke's area and its place. */
static inline void add_step(brio_stroker *self, const sample *from, const sample *to, double bulge) {
    brio_vec2 chord = brio_vec_subtract(to->point, from->point);
    double sine = brio_vec_cross(from->tangent, to->tangent), advance = brio_vec_dot(chord, to->tangent);
    double swing = self->radius * fabs(sine);
    int folds = NEITHER;
    if (swing > 0 && swing > advance && swing > brio_vec_dot(chord, from->tangent)) folds = sine > 0 ? RIGHT : LEFT;
    if (self->fold_side != NEITHER && self->fold_side != folds) end_fold(self);
    if (!make_room(self, 1)) return;
    double share = bulge * sine / 12;
    add_pair(self, to->point, to->tangent, -advance * share, self->radius * sine * share);
    if (folds != NEITHER) {
        double reach = brio_max(advance, 0) / fabs(sine);
        fold(self, folds, brio_vec_step(from->point, outward(from->tangent, folds), reach));
    }
    end_step(self, (brio_stroke_end){to->point, to->tangent, folds == NEITHER ? advance : 0, false});
}

/* Whether neither side can come into the window, if each stays within `error` of its chord. */
static bool sides_miss_window(const brio_stroker *self, const sample *from, const sample *to, double error) {
    for (int side = LEFT; side <= RIGHT; side++) {
        brio_vec2 a = brio_vec_step(from->point, outward(from->tangent, side), self->radius);
        brio_vec2 b = brio_vec_step(to->point, outward(to->tangent, side), self->radius);
        if (!misses_window(self, a, b, error)) return false;
    }
    return true;
}

/* How far the control polygon of a part turns, which is at least as far as the part does; and its middle side's speed.
 */
static inline double turn_between(const sweep *along, const sample *from, const sample *to, double *speed) {
    brio_vec2 middle = brio_cubic_blossom(along->curve, from->t, to->t);
    double early = brio_vec_dot(from->tangent, middle), early_aside = fabs(brio_vec_cross(from->tangent, middle));
    double late = brio_vec_dot(middle, to->tangent), late_aside = fabs(brio_vec_cross(middle, to->tangent));
    *speed = brio_min(early, late);
    /* Most steps turn so little that tangents serve as angles, which saves a root. */
    if (*speed > along->still + 3 * brio_max(early_aside, late_aside)) return (early_aside + late_aside) / *speed;
    *speed = brio_vec_length(middle);
    middle = *speed > along->still ? brio_vec_scale(middle, 1 / *speed) : from->tangent;
    return angle_between(from->tangent, middle) + angle_between(middle, to->tangent);
}

/* Covers a part of a curve in one step if that is within tolerance, and returns 0. Otherwise, how many to try. */
static inline double try_step(brio_stroker *self, const sweep *along, const sample *from, const sample *to) {
    double speed, turn = turn_between(along, from, to, &speed), tolerance = self->flatness.tolerance;
    double length = (to->t - from->t) * (from->speed + speed + to->speed);
    double error = turn * (length + self->radius * turn) / 8;
    /* The curve's ends do not bulge. Its first inner point makes up for them, so all but a slight bend needs one. */
    bool first = from->t == along->start, last = to->t == along->end;
    bool gentle = turn <= (first && last ? SHARPEST_STEP / 2.0 : SHARPEST_STEP),
         windowed = self->flatness.window != NULL;
    if (gentle && (error <= tolerance || (windowed && sides_miss_window(self, from, to, 2 * error)))) {
        add_step(self, from, to, last || error > tolerance ? 0 : first && error <= 0.75 * tolerance ? 2 : 1);
        return 0;
    }
    bool hidden = windowed && misses_window(self, from->point, to->point, 2 * self->radius + length);
    if (hidden || length <= tolerance / 4 || to->t - from->t <= FINEST_STEP) {
        /* A cusp, or as good as one: the stroke turns on the spot. */
        add_line(self, (brio_stroke_end){to->point, to->tangent, 0, false}, hidden ? BRIO_JOIN_BEVEL : BRIO_JOIN_ROUND);
        return 0;
    }
    /* A sharp turn lies in a small part of the curve, so equal steps for the width's sake would be wasted. */
    if (!gentle) error = turn * (length + brio_min(self->radius * turn, length / 2)) / 8;
    return brio_clamp(sqrt(error / tolerance) + 1.1, 2, windowed || turn > 2 ? SURVEY_STEPS : MOST_STEPS);
}

/* The samples come first, so that the roots and divisions of one overlap those of the next. */
static void add_steps(brio_stroker *self, const sweep *along, const sample *from, const sample *to, int count) {
    const brio_cubic curve = *along->curve;
    double start = from->t, step = (to->t - start) / count;
    sample samples[MOST_STEPS];
    for (int i = 1; i < count; i++) {
        samples[i] = sample_at(&curve, start + step * i);
        if (samples[i].speed <= along->still) samples[i].tangent = tangent_at_rest(along, samples[i].t, false);
    }
    for (int i = 1; i <= count && self->flat->result == BRIO_OK; i++) {
        const sample *after = i == count ? to : &samples[i];
        int parts = (int)try_step(self, along, from, after);
        if (parts > 0) add_steps(self, along, from, after, parts);
        from = after;
    }
}

void brio_stroker_curve(brio_stroker *stroker, const brio_cubic *curve, double from, double to) {
    double size = brio_cubic_size(curve);
    if (brio_stroker_ignores(stroker, size)) return;
    sweep along = {curve, STANDSTILL * size, from, to};
    sample first = sample_end(&along, from, from < 1), last = from == to ? first : sample_end(&along, to, false);
    if (turn_to(stroker, first.tangent, stroker->join, false)) add_steps(stroker, &along, &first, &last, 1);
}

/* From the left side to the right, as seen along `tangent`. The points of the sides themselves are not added. */
static void add_cap(brio_stroker *self, brio_vec2 point, brio_vec2 tangent) {
    brio_points *points = self->sides[LEFT];
    if (self->cap == BRIO_CAP_ROUND) {
        add_arc(self, points, point, outward(tangent, LEFT), outward(tangent, RIGHT), true);
    } else if (self->cap == BRIO_CAP_SQUARE && brio_flat_room(self->flat, points, 2)) {
        brio_vec2 ahead = brio_vec_step(point, tangent, self->radius);
        brio_points_add(points, brio_vec_step(ahead, outward(tangent, LEFT), self->radius));
        brio_points_add(points, brio_vec_step(ahead, outward(tangent, RIGHT), self->radius));
    }
}

static void add_right_side(brio_stroker *self) {
    brio_points *left = self->sides[LEFT], *right = self->sides[RIGHT];
    if (!brio_flat_room(self->flat, left, right->count)) return;
    brio_vec2 *out = left->items + left->count;
    for (size_t i = right->count; i-- > 0;) *out++ = right->items[i];
    left->count += right->count;
}

/* The edge after the last join is the run's first. */
static void join_ends(brio_stroker *self) {
    if (!turn_to(self, self->first.tangent, self->join, false)) return;
    if (self->pivot_side == NEITHER || self->pivot_room > self->first.room) return;
    brio_points *side = self->sides[self->pivot_side];
    size_t start = self->pivot_side == LEFT ? self->left_start : 0;
    brio_points_add(side, side->items[start + 1]);
    if (cut_corner(side)) side->items[start] = side->items[side->count - 2];
    side->count--;
}

void brio_stroker_end(brio_stroker *stroker, bool closed) {
    if (stroker->steps == 0) {
        if (stroker->cap == BRIO_CAP_BUTT) return;
        brio_stroker_line_along(stroker, stroker->first.point, (brio_vec2){1, 0}, 0);
        closed = false;
    }
    if (closed) join_ends(stroker);
    if (stroker->fold_side != NEITHER) end_fold(stroker);
    const brio_bounds *window = stroker->flatness.window;
    if (closed) {
        brio_flat_end_contour(stroker->flat, window);
        add_right_side(stroker);
    } else {
        add_cap(stroker, stroker->last.point, stroker->last.tangent);
        add_right_side(stroker);
        add_cap(stroker, stroker->first.point, brio_vec_scale(stroker->first.tangent, -1));
    }
    brio_flat_end_contour(stroker->flat, window);
}

/* An outline's inside: as straight edges, and whether it holds a point. */
#include "base/error.h"
#include "vector/flat.h"
#include "vector/outline.h"

enum {
    MOST_STEPS = 16,   /* equal ones; a curve that needs more is halved, so that each part gets only what it needs */
    MOST_HALVINGS = 52 /* a double has no more digits */
};

static brio_bounds hull_of(const brio_cubic *curve, brio_vec2 end) {
    brio_bounds hull = brio_bounds_with(brio_bounds_at(curve->start), end);
    hull = brio_bounds_with(hull, brio_vec_add(curve->start, curve->sides[0]));
    return brio_bounds_with(hull, brio_vec_subtract(end, curve->sides[2]));
}

/* A sixth of the most that the curve accelerates sideways. Wang's bound counts acceleration along the curve too, which
 * bends nothing; it serves where the curve turns too far for the other. */
static double bend_of(const brio_cubic *curve) {
    const brio_vec2 *sides = curve->sides;
    brio_vec2 early = brio_vec_subtract(sides[1], sides[0]), late = brio_vec_subtract(sides[2], sides[1]);
    double wang = sqrt(brio_max(brio_vec_dot(early, early), brio_vec_dot(late, late)));
    brio_vec2 chord = brio_cubic_mix(curve, 1, 1, 1);
    double slowest =
        brio_min(brio_vec_dot(sides[0], chord), brio_min(brio_vec_dot(sides[1], chord), brio_vec_dot(sides[2], chord)));
    if (!(slowest > 0)) return wang;
    double turning = brio_max(fabs(brio_vec_cross(sides[0], sides[1])), fabs(brio_vec_cross(sides[1], sides[2])));
    turning = brio_max(turning, fabs(brio_vec_cross(sides[0], sides[2])) / 2);
    return brio_min(wang, turning * brio_vec_length(chord) / slowest);
}

/* Chords between points on a curve all cut inside it, so a small disc would lose a tenth of its area. Each inner point
 * is therefore moved out by two thirds of a chord's gap, which restores the area. The ends stay on the curve, and
 * their neighbours make up for them. */
static void add_steps(brio_points *points, const brio_cubic *curve, int count) {
    const brio_vec2 *sides = curve->sides;
    brio_vec2 linear = brio_vec_scale(sides[0], 3), square = brio_vec_scale(brio_vec_subtract(sides[1], sides[0]), 3);
    brio_vec2 cube = brio_cubic_mix(curve, 1, -2, 1), start = curve->start, *out = points->items + points->count;
    double step = 1.0 / count, bulge = step * step / 12;
    for (int i = 1; i < count; i++) {
        double t = i * step, share = bulge * (1 + 0.5 * ((i == 1) + (i == count - 1)));
        brio_vec2 offset = brio_vec_scale(brio_vec_step(linear, brio_vec_step(square, cube, t), t), t);
        offset = brio_vec_step(offset, brio_vec_step(square, cube, 3 * t), -2 * share);
        *out++ = brio_vec_add(start, offset);
    }
    points->count += (size_t)count - 1;
}

static void add_curve(brio_flat *flat, const brio_flatness *flatness, const brio_cubic *curve, brio_vec2 end,
                      int halvings) {
    if (!brio_flat_room(flat, &flat->points, MOST_STEPS + 1)) return;
    bool hidden = flatness->window && brio_bounds_gap(hull_of(curve, end), *flatness->window) > 0;
    double steps = hidden ? 0 : sqrt(0.75 * bend_of(curve) / flatness->tolerance);
    if (steps > MOST_STEPS && halvings < MOST_HALVINGS) {
        brio_cubic early = brio_cubic_part(curve, 0, 0.5), late = brio_cubic_part(curve, 0.5, 1);
        add_curve(flat, flatness, &early, late.start, halvings + 1);
        add_curve(flat, flatness, &late, end, halvings + 1);
        return;
    }
    /* Rounding up by a little more keeps the points that move furthest, in a curve of few steps, within tolerance. */
    add_steps(&flat->points, curve, (int)(brio_clamp(steps, 0, MOST_STEPS) + 1.4));
    brio_points_add(&flat->points, end);
}

brio_result brio_flatten_fill(brio_flat *flat, const brio_outline *outline, brio_fill_rule rule, brio_flatness flatness,
                              brio_error *error) {
    if ((unsigned)rule > BRIO_FILL_EVENODD) {
        return BRIO_INVALID(error, "the fill rule is %d; it must be a brio_fill_rule", (int)rule);
    }
    brio_flat_begin(flat, rule);
    for (size_t i = 0; i < outline->contour_count && brio_flat_room(flat, &flat->points, 1); i++) {
        brio_cursor at = brio_cursor_of(outline, &outline->contours[i]);
        brio_points_add(&flat->points, *at.start);
        for (; at.verb < at.end && brio_flat_room(flat, &flat->points, 1); brio_cursor_next(&at)) {
            if (brio_cursor_is_curve(&at)) {
                brio_cubic curve = brio_cubic_of(at.from);
                add_curve(flat, &flatness, &curve, at.from[3], 0);
            } else if (*at.verb == BRIO_VERB_LINE) {
                brio_points_add(&flat->points, at.from[1]);
            }
        }
        brio_flat_end_contour(flat, flatness.window);
    }
    if (!flatness.window) brio_flat_close_seams(flat); /* along a window's edge, any two contours may seem to abut */
    return brio_flat_finish(flat, error);
}

typedef struct probe {
    brio_vec2 point;
    int winding;
    bool touches;
} probe;

static void probe_line(probe *self, brio_vec2 from, brio_vec2 to) {
    double side = brio_vec_cross(brio_vec_subtract(to, from), brio_vec_subtract(self->point, from));
    brio_bounds bounds = brio_bounds_with(brio_bounds_at(from), to);
    if (side == 0 && brio_bounds_hold(bounds, brio_bounds_at(self->point))) self->touches = true;
    if (from.y <= self->point.y && to.y > self->point.y && side > 0) self->winding++;
    if (from.y > self->point.y && to.y <= self->point.y && side < 0) self->winding--;
}

/* A curve winds about a point outside its hull as its chord does. */
static void probe_curve(probe *self, const brio_cubic *curve, brio_vec2 end, int halvings) {
    if (!brio_bounds_hold(hull_of(curve, end), brio_bounds_at(self->point))) {
        probe_line(self, curve->start, end);
    } else if (halvings == MOST_HALVINGS - 12) {
        self->touches = true;
    } else if (!self->touches) {
        brio_cubic early = brio_cubic_part(curve, 0, 0.5), late = brio_cubic_part(curve, 0.5, 1);
        probe_curve(self, &early, late.start, halvings + 1);
        probe_curve(self, &late, end, halvings + 1);
    }
}

static void probe_contour(probe *self, brio_cursor at) {
    for (; at.verb < at.end; brio_cursor_next(&at)) {
        if (brio_cursor_is_curve(&at)) {
            brio_cubic curve = brio_cubic_of(at.from);
            probe_curve(self, &curve, at.from[3], 0);
        } else {
            probe_line(self, *at.from, *brio_cursor_to(&at));
        }
    }
    probe_line(self, *at.from, *at.start);
}

bool brio_contour_contains(const brio_outline *outline, const brio_contour *contour, brio_vec2 point) {
    probe self = {.point = point};
    probe_contour(&self, brio_cursor_of(outline, contour));
    return self.touches || self.winding != 0;
}

bool brio_outline_contains(const brio_outline *outline, brio_fill_rule rule, brio_vec2 point) {
    if (!brio_bounds_hold(outline->bounds, brio_bounds_at(point))) return false;
    probe self = {.point = point};
    for (size_t i = 0; i < outline->contour_count; i++) {
        probe_contour(&self, brio_cursor_of(outline, &outline->contours[i]));
    }
    return self.touches || (rule == BRIO_FILL_EVENODD ? self.winding % 2 : self.winding) != 0;
}

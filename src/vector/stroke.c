/* Which parts of an outline a stroke covers: its trim and its dashes. They are measured on the curves themselves, so
 * they do not move with the tolerance, and their ends are square to the true curve. */
#include "base/error.h"
#include "vector/edges.h"
#include "vector/outline.h"
#include "vector/stroker.h"

#define SLACK 1e-9 /* of a contour's length; distances closer than this differ only by rounding */

typedef struct span {
    double from, to;
} span;

typedef struct dasher {
    brio_stroker *stroker;
    const brio_outline *outline;
    const brio_stroke *stroke;
    const double *lengths;
    size_t dash_count;    /* in a period, on and off; 0 for a solid stroke */
    double period, phase; /* of the pattern */

    const brio_contour *contour;
    double length, slack;
    double held; /* the end of a span from the start of a closed contour, which the last one may join; or 0 */
    brio_cursor at;
    double distance; /* to the start of that segment */
    bool measured;   /* the ruler is that segment's */
    brio_ruler ruler;
} dasher;

brio_result brio_check_stroke(const brio_stroke *stroke, brio_error *error) {
    const double most = BRIO_MAX_COORDINATE;
    BRIO_TRY(brio_check_range("stroke: width", stroke->width, 0, most, error));
    BRIO_TRY(brio_check_range("stroke: cap", stroke->cap, 0, BRIO_CAP_SQUARE, error));
    BRIO_TRY(brio_check_range("stroke: join", stroke->join, 0, BRIO_JOIN_BEVEL, error));
    if (stroke->miter_limit != 0) {
        BRIO_TRY(brio_check_range("stroke: miter_limit", stroke->miter_limit, 1, HUGE_VAL, error));
    }
    if (stroke->dash_count > BRIO_MAX_DASH_LENGTHS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "stroke: the dash pattern has %zu lengths; the limit is %d",
                         stroke->dash_count, BRIO_MAX_DASH_LENGTHS);
    }
    if (stroke->dash_count > 0) {
        if (!stroke->dashes) return BRIO_INVALID(error, "stroke: dashes is NULL");
        BRIO_TRY(brio_check_finite("stroke: dash_offset", stroke->dash_offset, error));
    }
    for (size_t i = 0; i < stroke->dash_count; i++) {
        BRIO_TRY(brio_check_range("stroke: a dash's length", stroke->dashes[i], 0, most, error));
    }
    if (!stroke->trimmed) return BRIO_OK;
    BRIO_TRY(brio_check_finite("trim: from", stroke->trim_from, error));
    BRIO_TRY(brio_check_finite("trim: to", stroke->trim_to, error));
    return brio_check_finite("trim: offset", stroke->trim_offset, error);
}

double brio_stroke_reach(const brio_stroke *stroke) {
    double widths = stroke->cap == BRIO_CAP_SQUARE ? sqrt(2) : 1;
    if (stroke->join == BRIO_JOIN_MITER) widths = brio_max(widths, brio_miter_limit(stroke));
    return stroke->width / 2 * widths;
}

brio_rect brio_stroke_bounds(const brio_outline *outline, const brio_stroke *stroke) {
    return brio_bounds_rect(brio_bounds_grow(outline->bounds, brio_stroke_reach(stroke)));
}

static void stroke_whole(brio_stroker *stroker, const brio_outline *outline, const brio_contour *contour) {
    brio_cursor at = brio_cursor_of(outline, contour);
    const brio_contour *last = outline->contours + outline->contour_count - 1;
    const brio_vec2 *end = outline->points + (contour < last ? contour[1].first_point : outline->point_count) - 1;
    brio_stroker_begin(stroker, *at.start);
    stroker->goal = contour->closed ? at.start : end;
    if (contour->closed) stroker->capped = false;
    for (; at.verb < at.end; brio_cursor_next(&at)) {
        if (brio_cursor_is_curve(&at)) {
            brio_cubic curve = brio_cubic_of(at.from);
            brio_stroker_curve(stroker, &curve, 0, 1);
        } else {
            brio_stroker_line(stroker, *brio_cursor_to(&at));
        }
    }
    brio_stroker_end(stroker, contour->closed);
}

static double segment_length(const dasher *self) {
    return self->lengths[self->at.verb - self->outline->verbs];
}

static void rewind_contour(dasher *self) {
    self->at = brio_cursor_of(self->outline, self->contour);
    self->distance = 0;
    self->measured = false;
}

/* Moves on to the next segment, unless what is left of the contour has no length. */
static bool next_segment(dasher *self) {
    double end = self->distance + segment_length(self);
    if (self->at.verb + 1 == self->at.end || end >= self->length - self->slack) return false;
    self->distance = end;
    self->measured = false;
    brio_cursor_next(&self->at);
    return true;
}

static double parameter_at(dasher *self, double distance) {
    double along = distance - self->distance, length = segment_length(self);
    if (along <= self->slack) return 0;
    if (along >= length - self->slack) return 1;
    if (!brio_cursor_is_curve(&self->at)) return along / length;
    if (!self->measured) {
        brio_cubic curve = brio_cubic_of(self->at.from);
        brio_ruler_measure(&self->ruler, &curve);
        self->measured = true;
    }
    return brio_ruler_parameter(&self->ruler, along);
}

/* What lies on the current segment of a span. */
static void add_part(dasher *self, span part, bool begins) {
    double from = parameter_at(self, part.from), to = part.to > part.from ? parameter_at(self, part.to) : from;
    double length = segment_length(self);
    if (brio_cursor_is_curve(&self->at)) {
        brio_cubic curve = brio_cubic_of(self->at.from);
        if (begins) brio_stroker_begin(self->stroker, brio_cubic_point(&curve, from));
        brio_stroker_curve(self->stroker, &curve, from, brio_max(from, to));
        return;
    }
    brio_vec2 start = *self->at.from, end = *brio_cursor_to(&self->at), chord = brio_vec_subtract(end, start);
    if (begins) brio_stroker_begin(self->stroker, brio_vec_step(start, chord, from));
    if (brio_stroker_ignores(self->stroker, length)) return;
    brio_stroker_line_along(self->stroker, to == 1 ? end : brio_vec_step(start, chord, to),
                            (brio_vec2){chord.x / length, chord.y / length}, (to - from) * length);
}

static void add_span(dasher *self, span part, bool begins) {
    while (self->distance + segment_length(self) <= part.from + self->slack && next_segment(self)) continue;
    add_part(self, part, begins);
    while (self->distance + segment_length(self) < part.to - self->slack && next_segment(self)) {
        add_part(self, part, false);
    }
}

static void add_held_span(dasher *self, bool begins) {
    rewind_contour(self);
    add_span(self, (span){0, self->held}, begins);
    self->held = 0;
}

/* Spans come in order. True if it was stroked at once, so that the stroker is at its end. */
static bool stroke_span(dasher *self, span part) {
    bool closed = self->contour->closed;
    bool at_start = part.from <= self->slack, at_end = part.to >= self->length - self->slack;
    if (at_start && at_end) {
        stroke_whole(self->stroker, self->outline, self->contour);
        return false;
    }
    if (closed && at_start && part.to > self->slack) {
        self->held = part.to;
        return false;
    }
    if (part.to <= part.from && self->stroke->cap == BRIO_CAP_BUTT) return false;
    add_span(self, part, true);
    if (at_end && self->held > 0) add_held_span(self, false);
    brio_stroker_end(self->stroker, false);
    return !at_end;
}

/* The whole periods after the stroker's place that cannot come into the window. */
static double hidden_periods(const dasher *self) {
    const brio_bounds *window = self->stroker->flatness.window;
    if (!window) return 0;
    double gap = brio_bounds_gap(brio_bounds_at(self->stroker->last.point), *window) - brio_stroke_reach(self->stroke);
    return gap > 0 ? floor(gap / self->period) : 0;
}

/* As in SVG, a dash of no length shows at the start of a contour, but not at its end. */
static void stroke_dashes(dasher *self, span shown) {
    const double *dashes = self->stroke->dashes, slack = brio_min(self->slack, self->period * 1e-6);
    size_t count = self->stroke->dash_count, index = 0;
    double cycle = floor((shown.from + self->phase) / self->period), within = 0;
    while (self->stroker->flat->result == BRIO_OK) {
        double on = dashes[index % count], from = cycle * self->period - self->phase + within;
        if (from > shown.to + slack || (from > slack && from >= self->length - slack)) return;
        span part = {brio_max(from, shown.from), brio_min(from + on, shown.to)};
        bool shows = on > 0 && self->length > 0 ? part.to > part.from + slack : from + on >= shown.from - slack;
        if (shows && stroke_span(self, part)) cycle += hidden_periods(self);
        within += on + dashes[(index + 1) % count];
        index += 2;
        if (index == self->dash_count) index = 0, within = 0, cycle++;
    }
}

/* `start` is the length of the contours before it. */
static void stroke_contour(dasher *self, const span *shown, size_t count, double start) {
    self->slack = self->length * SLACK;
    rewind_contour(self);
    for (size_t i = 0; i < count; i++) {
        span part = {brio_max(shown[i].from - start, 0), brio_min(shown[i].to - start, self->length)};
        if (self->length > 0 ? part.to <= part.from + self->slack : part.to < part.from) continue;
        if (self->dash_count > 0) {
            stroke_dashes(self, part);
        } else {
            stroke_span(self, part);
        }
    }
    if (self->held == 0) return;
    add_held_span(self, true);
    brio_stroker_end(self->stroker, false);
}

/* The parts of the whole length that the trim leaves, in order. Returns their count. */
static size_t find_shown(const brio_stroke *stroke, double length, span shown[2]) {
    const brio_stretch part = brio_trimmed_stretch(stroke->trim_from, stroke->trim_to, stroke->trim_offset);
    const double from = part.start, to = from + part.length;
    shown[0] = (span){0, HUGE_VAL};
    if (!stroke->trimmed || part.length == 1) return 1;
    if (part.length == 0) return 0;
    if (to <= 1) {
        shown[0] = (span){from * length, to * length};
        return 1;
    }
    shown[0].to = (to - 1) * length;
    shown[1] = (span){from * length, HUGE_VAL};
    return 2;
}

static brio_result read_pattern(dasher *self, brio_error *error) {
    const brio_stroke *stroke = self->stroke;
    size_t count = stroke->dash_count * (1 + stroke->dash_count % 2);
    for (size_t i = 0; i < count; i++) self->period += stroke->dashes[i % stroke->dash_count];
    if (self->period == 0) return BRIO_OK;
    self->dash_count = count;
    self->phase = brio_wrap(stroke->dash_offset, self->period);
    double dashes = brio_outline_length(self->outline) / self->period * (double)count / 2;
    if (dashes <= BRIO_MAX_DASHES) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "stroke: the dash pattern makes %.9g dashes; the limit is %d",
                     ceil(dashes), BRIO_MAX_DASHES);
}

static brio_result stroke_parts(brio_stroker *stroker, const brio_outline *outline, const brio_stroke *stroke,
                                brio_error *error) {
    dasher self = {.stroker = stroker, .outline = outline, .stroke = stroke, .lengths = brio_outline_lengths(outline)};
    BRIO_TRY(read_pattern(&self, error));
    span shown[2];
    size_t count = find_shown(stroke, brio_outline_length(outline), shown);
    double start = 0;
    for (size_t i = 0; i < outline->contour_count; i++, start += self.length) {
        self.contour = &outline->contours[i];
        self.length = self.lengths[self.contour->first_verb - 1];
        stroke_contour(&self, shown, count, start);
    }
    return BRIO_OK;
}

static brio_result stroke_all(brio_stroker *stroker, const brio_outline *outline, const brio_stroke *stroke,
                              brio_error *error) {
    brio_flat_begin(stroker->flat, BRIO_FILL_NONZERO);
    if (stroke->width == 0) return BRIO_OK;
    if (stroke->trimmed || stroke->dash_count > 0) return stroke_parts(stroker, outline, stroke, error);
    for (size_t i = 0; i < outline->contour_count; i++) stroke_whole(stroker, outline, &outline->contours[i]);
    return BRIO_OK;
}

brio_result brio_flatten_stroke(brio_flat *flat, const brio_outline *outline, const brio_stroke *stroke,
                                brio_flatness flatness, brio_error *error) {
    BRIO_TRY(brio_check_stroke(stroke, error));
    brio_stroker stroker = brio_stroker_make(flat, stroke, flatness);
    BRIO_TRY(stroke_all(&stroker, outline, stroke, error));
    stroker.all_pivots = stroker.unsafe && flat->result == BRIO_OK;
    if (stroker.all_pivots) BRIO_TRY(stroke_all(&stroker, outline, stroke, error));
    return brio_flat_finish(flat, error);
}

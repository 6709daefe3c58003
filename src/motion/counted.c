#include "motion/counted.h"

#include <brio/outline.h>

#include "base/error.h"
#include "base/number.h"
#include "base/value.h"

#include <math.h>
#include <string.h>

brio_value brio_value_retain(brio_value value) {
    if (value.type == BRIO_TYPE_OUTLINE) brio_outline_retain(value.as.outline);
    if (value.type == BRIO_TYPE_PAINT) brio_paint_count(value.as.paint, true);
    return value;
}

void brio_value_release(brio_value value) {
    if (value.type == BRIO_TYPE_OUTLINE) brio_outline_release(value.as.outline);
    if (value.type == BRIO_TYPE_PAINT) brio_paint_count(value.as.paint, false);
}

bool brio_same_counted(brio_value a, brio_value b) {
    if (a.type != b.type) return false;
    if (a.type == BRIO_TYPE_OUTLINE) return brio_outline_hash(a.as.outline) == brio_outline_hash(b.as.outline);
    return a.type == BRIO_TYPE_PAINT && brio_paint_hash(a.as.paint) == brio_paint_hash(b.as.paint);
}

static bool is_ink(brio_value value) {
    return value.type == BRIO_TYPE_PAINT || value.type == BRIO_TYPE_COLOR;
}

bool brio_counted_alike(brio_value a, brio_value b) {
    if (a.type != BRIO_TYPE_OUTLINE || b.type != BRIO_TYPE_OUTLINE) return is_ink(a) && is_ink(b);
    brio_outline_data first = brio_outline_read(a.as.outline), second = brio_outline_read(b.as.outline);
    return first.verb_count == second.verb_count &&
           (first.verb_count == 0 || memcmp(first.verbs, second.verbs, first.verb_count) == 0);
}

/* Sums along an outline, which do not depend on how it is cut into segments. */
typedef struct reaches {
    brio_vec2 at;
    double length, sums[4];
} reaches;

/* Adds how far the line lies out in four directions, which are uneven so that symmetry hides no change. */
static void reach_to(reaches *all, brio_vec2 to) {
    static const brio_vec2 directions[] = {{0.96, 0.28}, {-0.6, 0.8}, {-0.8, -0.6}, {0.352, -0.936}};
    brio_vec2 from = all->at;
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    for (int i = 0; i < 4; i++) {
        double a = from.x * directions[i].x + from.y * directions[i].y;
        double b = to.x * directions[i].x + to.y * directions[i].y, most = brio_max(a, b);
        double outside = a >= 0 && b >= 0 ? (a + b) / 2 : most > 0 ? most * most / (2 * fabs(a - b)) : 0;
        all->sums[i] += length * outside;
    }
    all->length += length;
    all->at = to;
}

static void reach_along_curve(reaches *all, const brio_vec2 points[3]) {
    enum { PIECES = 32 };
    brio_vec2 start = all->at;
    for (int i = 1; i <= PIECES; i++) {
        double t = (double)i / PIECES, u = 1 - t, a = u * u * u, b = 3 * u * u * t, c = 3 * u * t * t, d = t * t * t;
        reach_to(all, (brio_vec2){a * start.x + b * points[0].x + c * points[1].x + d * points[2].x,
                                  a * start.y + b * points[0].y + c * points[1].y + d * points[2].y});
    }
}

static void summarize_outline(const brio_outline *outline, double numbers[4]) {
    brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *point = data.points;
    reaches all = {0};
    brio_vec2 start = {0, 0};
    for (size_t i = 0; i < data.verb_count; i++) {
        switch (data.verbs[i]) {
        case BRIO_VERB_MOVE: all.at = start = *point++; break;
        case BRIO_VERB_LINE: reach_to(&all, *point++); break;
        case BRIO_VERB_CLOSE: reach_to(&all, start); break;
        default: reach_along_curve(&all, point), point += 3; break;
        }
    }
    for (int i = 0; i < 4 && all.length > 0; i++) numbers[i] = all.sums[i] / all.length;
}

void brio_value_summarize(brio_value value, double numbers[4]) {
    if (value.type == BRIO_TYPE_COLOR) value.as.color = brio_color_premultiply(value.as.color, 1);
    brio_value_numbers(&value, numbers);
    if (value.type == BRIO_TYPE_OUTLINE) summarize_outline(value.as.outline, numbers);
    if (value.type == BRIO_TYPE_PAINT) brio_paint_summarize(value.as.paint, numbers);
}

void brio_transition_release(brio_transition *transition) {
    brio_value_release(transition->from);
    brio_value_release(transition->to);
    brio_value_release(transition->result);
    if (transition->morph) brio_morph_destroy(transition->morph);
    *transition = (brio_transition){0};
}

void brio_transition_set(brio_transition *transition, brio_value from, brio_value to) {
    if (brio_same_counted(transition->from, from) && brio_same_counted(transition->to, to)) return;
    brio_transition fresh = {.from = brio_value_retain(from), .to = brio_value_retain(to)};
    brio_transition_release(transition);
    *transition = fresh;
}

/* The caller gets a reference. */
static brio_result interpolate(brio_transition *transition, double fraction, const brio_allocator *allocator,
                               brio_value *out, brio_error *error) {
    const brio_value from = transition->from, to = transition->to;
    if (from.type == BRIO_TYPE_OUTLINE) {
        out->type = BRIO_TYPE_OUTLINE;
        if (!transition->morph)
            BRIO_TRY(brio_morph_create(from.as.outline, to.as.outline, false, &transition->morph, error));
        return brio_morph_at(transition->morph, fraction, &out->as.outline, error);
    }
    if (from.type == BRIO_TYPE_COLOR && to.type == BRIO_TYPE_COLOR) {
        *out = (brio_value){BRIO_TYPE_COLOR, {.color = brio_color_mix(from.as.color, to.as.color, (float)fraction)}};
        return BRIO_OK;
    }
    out->type = BRIO_TYPE_PAINT;
    return brio_paint_mix(from, to, fraction, allocator, &out->as.paint, error);
}

brio_result brio_transition_at(brio_transition *transition, double fraction, const brio_allocator *allocator,
                               brio_value *out, brio_error *error) {
    if (!transition->to.type) fraction = 0;
    if (!transition->from.type || brio_same_counted(transition->from, transition->to)) fraction = 1;
    if (fraction == 0 || fraction == 1) {
        *out = fraction == 0 ? transition->from : transition->to;
        return BRIO_OK;
    }
    if (!transition->result.type || transition->fraction != fraction) {
        brio_value made;
        BRIO_TRY(interpolate(transition, fraction, allocator, &made, error));
        brio_value_release(transition->result);
        transition->result = made;
        transition->fraction = fraction;
    }
    *out = transition->result;
    return BRIO_OK;
}

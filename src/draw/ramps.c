/* From a gradient's stops to its ramps. An eased segment becomes as many straight ones as its curve needs. */
#include "base/number.h"
#include "draw/paint.h"
#include "draw/store.h"

#include <math.h>
#include <string.h>

#define FULL (255 << 7)
#define MARGIN 1e-5
#define TOLERANCE (0.125 / 255) /* between an ease and the straight line that stands for it, as a channel */
/* The least piece of a segment, as a share of the gradient. It bounds the ramps of many eased stops. */
#define NARROWEST 0x1p-15

enum {
    LEAST_DEPTH = 3, /* of halving an eased segment; a curve can cross its chord's middle */
    MOST_DEPTH = 12,
    MOST_STEPS = 1024 /* finer ones are less than a quarter of a level high */
};

typedef struct premultiplied {
    int32_t channel[4];
} premultiplied;

/* Follows the colour from left to right. */
typedef struct builder {
    brio_stored_paint *paint; /* NULL while it only counts */
    uint32_t count;
    double at;
    premultiplied color;
    double sum[4]; /* the integral of the colour so far */
} builder;

static inline premultiplied premultiply(brio_color color) {
    float alpha = color.a * FULL;
    return (premultiplied){{(int32_t)(color.r * alpha + 0.5f), (int32_t)(color.g * alpha + 0.5f),
                            (int32_t)(color.b * alpha + 0.5f), (int32_t)(alpha + 0.5f)}};
}

static void line_to(builder *self, double at, premultiplied color) {
    double length = at - self->at;
    bool changes = memcmp(&color, &self->color, sizeof color) != 0;
    if (self->paint && changes) {
        brio_ramp *ramp = &self->paint->ramps[self->count];
        ramp->centre = (float)((self->at + at) / 2);
        ramp->steepness = length * (double)BRIO_HARD_STEEPNESS > 1 ? (float)(1 / length) : BRIO_HARD_STEEPNESS;
        ramp->low = (float)(self->at - MARGIN);
        ramp->high = (float)(at + MARGIN);
        for (int c = 0; c < 4; c++) {
            ramp->before[c] = (int16_t)-self->color.channel[c];
            ramp->change[c] = (int16_t)(color.channel[c] - self->color.channel[c]);
        }
        if (ramp->steepness > self->paint->steepest) self->paint->steepest = ramp->steepness;
        if (color.channel[3] != FULL) self->paint->opaque = false;
    }
    for (int c = 0; c < 4; c++) self->sum[c] += length * (self->color.channel[c] + color.channel[c]);
    self->count += changes;
    self->at = at;
    self->color = color;
}

/* `to` is a stop that has one before it. */
static void line_within(builder *self, const brio_paint_stop *to, double progress, double eased) {
    line_to(self, brio_lerp((double)to[-1].at, (double)to->at, progress),
            premultiply(brio_color_mix(to[-1].color, to->color, (float)eased)));
}

static double color_distance(brio_color a, brio_color b, double from, double to, double middle) {
    premultiplied first = premultiply(brio_color_mix(a, b, (float)from));
    premultiplied last = premultiply(brio_color_mix(a, b, (float)to));
    premultiplied between = premultiply(brio_color_mix(a, b, (float)middle));
    double most = 0;
    for (int c = 0; c < 4; c++)
        most = brio_max(most, fabs((first.channel[c] + last.channel[c]) / 2.0 - between.channel[c]));
    return most / FULL;
}

/* x is the progress, and y what the ease makes of it. */
// NOLINTNEXTLINE(misc-no-recursion): to MOST_DEPTH
static void curve_within(builder *self, const brio_paint_stop *to, brio_vec2 first, brio_vec2 last, int depth) {
    brio_vec2 middle = {(first.x + last.x) / 2, brio_ease_at(&to->ease, (first.x + last.x) / 2)};
    bool straight =
        depth >= LEAST_DEPTH && color_distance(to[-1].color, to->color, first.y, last.y, middle.y) <= TOLERANCE;
    if (straight && depth < MOST_DEPTH) {
        double quarter = brio_ease_at(&to->ease, (first.x + middle.x) / 2);
        straight = color_distance(to[-1].color, to->color, first.y, middle.y, quarter) <= TOLERANCE;
    }
    if (straight || depth == MOST_DEPTH || (last.x - first.x) * (double)(to->at - to[-1].at) <= NARROWEST) {
        line_within(self, to, last.x, last.y);
        return;
    }
    curve_within(self, to, first, middle, depth + 1);
    curve_within(self, to, middle, last, depth + 1);
}

static void add_segment(builder *self, const brio_paint_stop *to) {
    if (to->ease.curve == BRIO_CURVE_STEPS && to->at > to[-1].at) {
        const double most = brio_min(MOST_STEPS, (double)(to->at - to[-1].at) / NARROWEST);
        uint32_t steps = to->ease.as.steps <= most ? to->ease.as.steps : 0;
        for (uint32_t i = 0; i < steps; i++) {
            double level = brio_ease_at(&to->ease, (i + 0.5) / steps);
            line_within(self, to, (double)i / steps, level);
            line_within(self, to, (i + 1.0) / steps, level);
        }
    } else if (to->ease.curve != BRIO_CURVE_LINEAR && to->at > to[-1].at) {
        curve_within(self, to, (brio_vec2){0, 0}, (brio_vec2){1, 1}, 0);
    }
    line_to(self, (double)to->at, premultiply(to->color));
}

/* Beyond each end of a repeat lies the other end, so its seam is a hard stop like any other. */
static void follow(builder *self, const brio_paint_stop *stops, uint32_t count, brio_extend extend) {
    if (extend != BRIO_EXTEND_PAD) {
        for (; count > 1 && stops[1].at == 0; count--) stops++;
        while (count > 1 && stops[count - 2].at == 1) count--;
    }
    const premultiplied first = premultiply(stops[0].color), last = premultiply(stops[count - 1].color), clear = {{0}};
    self->color = extend == BRIO_EXTEND_REPEAT ? last : extend == BRIO_EXTEND_NONE ? clear : first;
    if (self->paint) self->paint->opaque = self->color.channel[3] == FULL;
    if (extend != BRIO_EXTEND_PAD) line_to(self, 0, first);
    if (stops[0].at > 0) line_to(self, (double)stops[0].at, first);
    for (uint32_t i = 1; i < count; i++) add_segment(self, &stops[i]);
    if (self->at < 1) line_to(self, 1, last);
    if (extend == BRIO_EXTEND_REPEAT) line_to(self, 1, first);
    if (extend == BRIO_EXTEND_NONE) line_to(self, 1, clear);
}

static uint32_t most_ramps(const brio_paint_stop *stops, uint32_t count, brio_extend extend) {
    for (uint32_t i = 1; i < count; i++) {
        if (stops[i].ease.curve == BRIO_CURVE_LINEAR) continue;
        builder counter = {0};
        follow(&counter, stops, count, extend);
        return counter.count + 1;
    }
    return count + 1;
}

brio_stored_paint *brio_store_ramps(brio_draw_list *list, const brio_paint_stop *stops, uint32_t count,
                                    brio_extend extend) {
    brio_stored_paint *paint = brio_list_allocate(list, brio_stored_paint_size(most_ramps(stops, count, extend)));
    if (!paint) return NULL;
    builder self = {.paint = paint};
    follow(&self, stops, count, extend);
    /* One colour is a ramp without a change. */
    paint->ramp_count = self.count > 0 ? self.count : 1;
    for (int c = 0; c < 4; c++) {
        paint->ramps[self.count].before[c] = (int16_t)-self.color.channel[c];
        paint->ramps[paint->ramp_count].before[c] = (int16_t)-self.color.channel[c];
        paint->mean[c] = (int16_t) - (self.sum[c] / 2 + 0.5);
    }
    paint->ramps[paint->ramp_count].low = FLT_MAX;
    return paint;
}

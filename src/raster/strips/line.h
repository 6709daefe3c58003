/* A line's segments. A pixel's coverage is a ramp in its distance from the segment, and its colour is that of the
 * nearest point. Past its end a segment draws only the wedge on the outside of the joint. */
#ifndef BRIO_RASTER_STRIPS_LINE_H
#define BRIO_RASTER_STRIPS_LINE_H

#include "raster/strips/slab.h"

#define OVERLAP 0.02f /* pixels by which neighbours overlap, for the rounding of their planes */

/* Lengths are in pixels at right angles to it. */
typedef struct segment {
    const brio_rib *from;
    brio_plane along, across;
    float length, per_length;
    float radius, growth; /* at its start, and the change to its end */
    float feather;
    float first, last;            /* it has no pixels beyond these, along it */
    float turn_cosine, turn_sine; /* to the next; both 0 at the end of a piece */
    bool cut_start, cut_end;      /* by a butt cap */
    float reach;
} segment;

BRIO_LANES_INLINE pixel_run shade_segment(const segment *part, const brio_sampler *sampler, floats x, int32_t y,
                                          int32_t end) {
    const floats along = plane_at(part->along, x, y), across = plane_at(part->across, x, y);
    const floats share = held_between(along * part->per_length, 0, 1), past = along - part->length;
    floats beyond = along - share * part->length, cut = every_float(1);
    if (part->cut_start) {
        beyond = greater_of(beyond, every_float(0));
        cut = held_between(along + 0.5f, 0, 1);
    }
    if (part->cut_end) {
        beyond = lesser_of(beyond, every_float(0));
        cut = held_between(cut - held_between(past + 0.5f, 0, 1), 0, 1);
    }
    const floats distance = root_of(beyond * beyond + across * across), radius = part->radius + part->growth * share;
    floats inside = radius - distance;
    if (part->feather > 1) inside /= held_between(radius * 2, 1, part->feather);
    /* Where the ramps of its two sides overlap they level off, so one thinner than a pixel keeps its weight. */
    const floats coverage = lesser_of(inside + 0.5f, radius * 2);
    const words owned = (along >= part->first) & (x < (float)end) &
                        (lesser_of(past, past * part->turn_cosine + across * part->turn_sine) <= OVERLAP);
    pixel_run sample = white_sample();
    if (sampler) {
        const brio_rib *from = part->from;
        const floats side = pick_floats(across < 0, -distance, distance);
        sample = read_image(sampler, from[0].u + (from[1].u - from[0].u) * share,
                            0.5f + 0.5f * side / greater_of(radius, every_float(1e-6f)));
    }
    const floats shown = (floats)((words)(lesser_of(coverage, every_float(1)) * cut) & owned);
    return multiply_runs(multiply_runs(mix_ribs(part->from, share), sample), spread_share(shown));
}

/* Where a plane lies between two values, along row y: from low + slope * y to high + slope * y. */
typedef struct row_limits {
    float low, high, slope;
} row_limits;

static inline row_limits limits_of(brio_plane plane, float low, float high) {
    if (fabsf(plane.per_x) < 1e-3f) return (row_limits){-BRIO_FAR, BRIO_FAR, 0};
    const float unit = 1 / plane.per_x;
    const float one = (low - OVERLAP - plane.start) * unit, other = (high + OVERLAP - plane.start) * unit;
    return (row_limits){one < other ? one : other, one < other ? other : one, -plane.per_y * unit};
}

static inline float held(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

BRIO_LANES_INLINE void fill_segment(slab *self, const segment *given, const brio_sampler *sampler, brio_pixel_box box) {
    const segment part = *given;
    const row_limits sides = limits_of(part.across, -part.reach, part.reach);
    const row_limits ends = limits_of(part.along, part.first, part.last);
    const float left = box.left, right = box.right;
    for (int32_t y = box.top; y < box.bottom; y++) {
        const float side_shift = sides.slope * (float)y, end_shift = ends.slope * (float)y;
        const int32_t begin =
            (int32_t)held(sides.low + side_shift + 1, held(ends.low + end_shift + 1, left, right), right);
        const int32_t end =
            (int32_t)held(sides.high + side_shift + 1, left, held(ends.high + end_shift + 1, left, right));
        if (begin >= end) continue;
        int16_t *row = self->pixels + enter_row(self, y, begin, end);
        for (int32_t x = begin; x < end; x += BRIO_WORD_LANES) {
            const pixel_run shaded = shade_segment(&part, sampler, BRIO_LANE_COLUMNS + (float)x, y, end);
            store_run(row + x * 4, lay_over(load_run(row + x * 4), shaded));
        }
    }
}

static void draw_segment(slab *self, const brio_rib *from, brio_pixel_box box) {
    const brio_rib *to = from + 1;
    const brio_transform *back = &self->from_pixels;
    const double way_x = (double)from->line.way_x, way_y = (double)from->line.way_y;
    const double x = back->tx - (double)from->x, y = back->ty - (double)from->y;
    const double across_x = way_x * back->b - way_y * back->a, across_y = way_x * back->d - way_y * back->c;
    const double scale = brio_clamp(1 / sqrt(across_x * across_x + across_y * across_y), 1 / FAR_PIXELS, FAR_PIXELS);
    const double length =
        (((double)to->x - (double)from->x) * way_x + ((double)to->y - (double)from->y) * way_y) * scale;
    const double radius = (double)from->line.radius * scale, end_radius = (double)to->line.radius * scale;
    const double ramp = brio_max(brio_min((double)self->strip->feather * scale, 2 * brio_max(radius, end_radius)), 1);
    const bool starts = from == self->strip->ribs || from[-1].ends_piece, is_round = self->strip->is_round;
    segment part = {
        .from = from,
        .along = make_plane((way_x * x + way_y * y) * scale, (way_x * back->a + way_y * back->b) * scale,
                            (way_x * back->c + way_y * back->d) * scale),
        .across = make_plane((way_x * y - way_y * x) * scale, across_x * scale, across_y * scale),
        .length = (float)length,
        .per_length = (float)(1 / brio_max(length, 1 / FAR_PIXELS)),
        .radius = (float)radius,
        .growth = (float)(end_radius - radius),
        .feather = (float)ramp,
        .first = -OVERLAP,
        .cut_start = starts && !is_round,
        .cut_end = to->ends_piece && !is_round,
        .reach = (float)(brio_max(radius, end_radius) + ramp / 2),
    };
    if (starts) part.first = -part.reach;
    if (!to->ends_piece) {
        part.turn_cosine = from->line.way_x * to->line.way_x + from->line.way_y * to->line.way_y;
        part.turn_sine = from->line.way_x * to->line.way_y - from->line.way_y * to->line.way_x;
    }
    part.last = part.length + OVERLAP + part.reach * (part.turn_cosine > 0 ? fabsf(part.turn_sine) : 1);
    if (!self->quad->image) {
        fill_segment(self, &part, NULL, box);
        return;
    }
    const double u = ((double)to->u - (double)from->u) * (double)part.per_length,
                 v = 1 / brio_max(radius + end_radius, 1);
    brio_sampler sampler;
    open_image(self,
               (brio_transform){u * (double)part.along.per_x, v * (double)part.across.per_x,
                                u * (double)part.along.per_y, v * (double)part.across.per_y, 0, 0},
               &sampler);
    fill_segment(self, &part, &sampler, box);
}

static void draw_line(slab *self) {
    const brio_strip *strip = self->strip;
    const brio_transform m = self->to_pixels;
    const double wide = sqrt(m.a * m.a + m.c * m.c), high = sqrt(m.b * m.b + m.d * m.d);
    for (const brio_rib *from = strip->ribs, *to = from + 1; to < strip->ribs + strip->count; from++, to++) {
        if (from->ends_piece) continue;
        const double reach = brio_max((double)from->line.radius, (double)to->line.radius) + (double)strip->feather / 2;
        const double x0 = m.a * (double)from->x + m.c * (double)from->y, x1 = m.a * (double)to->x + m.c * (double)to->y;
        const double y0 = m.b * (double)from->x + m.d * (double)from->y, y1 = m.b * (double)to->x + m.d * (double)to->y;
        const double margin = strip->is_round ? 0.5 : 0.75, across = reach * wide + margin,
                     down = reach * high + margin;
        brio_pixel_box box;
        if (enter_slab(self, m.tx + brio_min(x0, x1) - across, m.ty + brio_min(y0, y1) - down,
                       m.tx + brio_max(x0, x1) + across, m.ty + brio_max(y0, y1) + down, &box)) {
            draw_segment(self, from, box);
        }
    }
}

#endif

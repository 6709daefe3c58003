/* A blade's triangles. Each covers a pixel by its exact area, so neighbours add up to a whole one without a seam, and
 * slivers keep their weight. What no longer fits in a pixel is an overlap, and is laid over it. */
#ifndef BRIO_RASTER_STRIPS_BLADE_H
#define BRIO_RASTER_STRIPS_BLADE_H

#include "raster/strips/slab.h"

typedef struct corner {
    brio_vec2 at;
    double along, across; /* 0 or 1: from its first rib to the next, and from the tip to the hilt */
} corner;

typedef struct triangle {
    const brio_rib *from;
    brio_vec2 points[3];
    float sign; /* of its area */
    brio_plane along, across;
    float feathers[2]; /* how many fit across each of its two ribs; 0 without one */
} triangle;

/* An edge's part in one row. */
typedef struct crossing {
    float left, width, height; /* the height is signed */
} crossing;

/* Both triangles of an edge compute it from its upper end, and so agree. */
static inline crossing cross_row(brio_vec2 from, brio_vec2 to, int32_t y) {
    const brio_vec2 upper = from.y < to.y ? from : to, lower = from.y < to.y ? to : from;
    const double top = brio_max(upper.y, y - 0.5), bottom = brio_min(lower.y, y + 0.5);
    if (!(top < bottom)) return (crossing){0};
    const double slope = (lower.x - upper.x) / (lower.y - upper.y);
    const double one = upper.x + slope * (top - upper.y), other = upper.x + slope * (bottom - upper.y);
    return (crossing){(float)brio_min(one, other), (float)brio_max(fabs(other - one), 1e-6),
                      (float)(from.y < to.y ? top - bottom : bottom - top)};
}

/* The area of each pixel that lies to the right of the edge: all of the part that ends before the pixel, and a
 * trapezium of the part that is in it. */
BRIO_LANES_INLINE floats area_right_of(crossing edge, floats x) {
    const floats start = (x - 0.5f) - edge.left;
    const floats before = held_between(start, 0, edge.width), within = held_between(start + 1, 0, edge.width);
    return (before + (within - before) * ((start + 1) - (before + within) * 0.5f)) * (edge.height / edge.width);
}

BRIO_LANES_INLINE pixel_run shade_triangle(const triangle *part, const brio_sampler *sampler, floats x, int32_t y) {
    const brio_rib *from = part->from;
    const floats along = held_between(plane_at(part->along, x, y), 0, 1);
    const floats across = held_between(plane_at(part->across, x, y), 0, 1);
    floats fade = 1 + (from->hilt.fade - 1) * across;
    if (part->feathers[0] > 0) {
        const floats feathers = part->feathers[0] + (part->feathers[1] - part->feathers[0]) * along;
        fade *= held_between(lesser_of(across, 1 - across) * feathers, 0, 1);
    }
    const pixel_run sample =
        sampler ? read_image(sampler, from[0].u + (from[1].u - from[0].u) * along, across) : white_sample();
    return multiply_runs(multiply_runs(mix_ribs(from, along), sample), spread_share(fade));
}

BRIO_LANES_INLINE shorts least_shorts(shorts a, shorts b) {
    return b + ((a - b) & (a < b));
}

BRIO_LANES_INLINE void add_area(int16_t *pixels, int16_t *covered, pixel_run color, floats area) {
    const pixel_run share = spread_lanes(words_of(held_between(area, 0, 1) * INT16_MAX + 0.5f));
    const pixel_run used = load_run(covered), old = load_run(pixels);
    const pixel_run fits = {least_shorts(share.left, INT16_MAX - used.left),
                            least_shorts(share.right, INT16_MAX - used.right)};
    const pixel_run added = multiply_runs(color, fits);
    const pixel_run sum = {add_up_to_white(old.left, added.left), add_up_to_white(old.right, added.right)};
    store_run(covered, (pixel_run){used.left + fits.left, used.right + fits.right});
    store_run(pixels,
              lerp_runs(sum, lay_over(sum, color), (pixel_run){share.left - fits.left, share.right - fits.right}));
}

static void fill_triangle(slab *self, const triangle *part, const brio_sampler *sampler, brio_pixel_box box) {
    for (int32_t y = box.top; y < box.bottom; y++) {
        crossing edges[3];
        int count = 0;
        double left = HUGE_VAL, right = -HUGE_VAL;
        for (int i = 0; i < 3; i++) {
            edges[count] = cross_row(part->points[i], part->points[i < 2 ? i + 1 : 0], y);
            if (edges[count].height == 0) continue;
            left = brio_min(left, (double)edges[count].left);
            right = brio_max(right, (double)(edges[count].left + edges[count].width));
            count++;
        }
        const int32_t begin = (int32_t)brio_clamp(left + 0.5, box.left, box.right);
        const int32_t end = (int32_t)brio_clamp(right + 1.5, box.left, box.right);
        if (begin >= end) continue;
        const ptrdiff_t row = enter_row(self, y, begin, end);
        for (int32_t column = begin; column < end; column += BRIO_WORD_LANES) {
            const floats x = BRIO_LANE_COLUMNS + (float)column;
            floats area = {0};
            for (int i = 0; i < count; i++) area += area_right_of(edges[i], x);
            add_area(self->pixels + row + column * 4, self->covered + row + column * 4,
                     shade_triangle(part, sampler, x, y), (floats)((words)(area * part->sign) & (x < (float)end)));
        }
    }
}

/* The plane that has these values at the corners. */
static brio_plane plane_through(const triangle *part, double area, double first, double second, double third) {
    const brio_vec2 *p = part->points;
    const double per_x = ((second - first) * (p[2].y - p[0].y) - (third - first) * (p[1].y - p[0].y)) / area;
    const double per_y = ((third - first) * (p[1].x - p[0].x) - (second - first) * (p[2].x - p[0].x)) / area;
    return make_plane(first - per_x * p[0].x - per_y * p[0].y, per_x, per_y);
}

static float feathers_across(const brio_strip *strip, const brio_rib *rib) {
    const double x = (double)rib->hilt.x - (double)rib->x, y = (double)rib->hilt.y - (double)rib->y;
    return strip->feather > 0 ? (float)brio_clamp(sqrt(x * x + y * y) / (double)strip->feather, 2, FAR_PIXELS) : 0;
}

static void draw_triangle(slab *self, const brio_rib *from, corner a, corner b, corner c) {
    const double area = (b.at.x - a.at.x) * (c.at.y - a.at.y) - (c.at.x - a.at.x) * (b.at.y - a.at.y);
    brio_pixel_box box;
    if (area == 0 ||
        !enter_slab(self, brio_min(a.at.x, brio_min(b.at.x, c.at.x)) - 0.5,
                    brio_min(a.at.y, brio_min(b.at.y, c.at.y)) - 0.5, brio_max(a.at.x, brio_max(b.at.x, c.at.x)) + 0.5,
                    brio_max(a.at.y, brio_max(b.at.y, c.at.y)) + 0.5, &box)) {
        return;
    }
    triangle part = {from,
                     {a.at, b.at, c.at},
                     area > 0 ? 1.0f : -1.0f,
                     .feathers = {feathers_across(self->strip, from), feathers_across(self->strip, from + 1)}};
    part.along = plane_through(&part, area, a.along, b.along, c.along);
    part.across = plane_through(&part, area, a.across, b.across, c.across);
    brio_sampler sampler;
    if (self->quad->image) {
        const double u = (double)from[1].u - (double)from[0].u;
        open_image(self,
                   (brio_transform){u * (double)part.along.per_x, (double)part.across.per_x,
                                    u * (double)part.along.per_y, (double)part.across.per_y, 0, 0},
                   &sampler);
    }
    fill_triangle(self, &part, self->quad->image ? &sampler : NULL, box);
}

static corner corner_of(const slab *self, float x, float y, double along, double across) {
    const brio_vec2 at = brio_transform_point(&self->to_pixels, (brio_vec2){(double)x, (double)y});
    return (corner){
        {brio_clamp(at.x, -FAR_PIXELS, FAR_PIXELS), brio_clamp(at.y, -FAR_PIXELS, FAR_PIXELS)}, along, across};
}

static void draw_blade(slab *self) {
    const brio_strip *strip = self->strip;
    for (const brio_rib *from = strip->ribs, *to = from + 1; to < strip->ribs + strip->count; from++, to++) {
        if (from->ends_piece) continue;
        const corner hilt = corner_of(self, from->hilt.x, from->hilt.y, 0, 1),
                     tip = corner_of(self, to->x, to->y, 1, 0);
        draw_triangle(self, from, corner_of(self, from->x, from->y, 0, 0), hilt, tip);
        draw_triangle(self, from, hilt, tip, corner_of(self, to->hilt.x, to->hilt.y, 1, 1));
    }
}

#endif

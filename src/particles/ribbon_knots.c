/* A ribbon's width and colour, as one row of knots. */
#include "base/error.h"
#include "base/sort.h"
#include "particles/ribbon.h"
#include "particles/spread.h"

#include <math.h>
#include <string.h>

#define USUAL_WIDTH 8

enum { EASE_PIECES = 32 }; /* straight ones that stand for an eased segment, or the most steps that stay sharp */

static size_t pieces_before(const brio_stop *stop) {
    if (stop->ease.curve == BRIO_CURVE_LINEAR) return 1;
    return stop->ease.curve == BRIO_CURVE_STEPS && stop->ease.as.steps < EASE_PIECES ? stop->ease.as.steps
                                                                                     : EASE_PIECES;
}

/* The places at which the spread may bend or jump. With NULL it only counts them. */
static size_t list_places(const brio_spread *spread, double *places) {
    size_t count = 0;
    for (const brio_stop *stop = spread->stops; stop && stop < spread->stops + spread->stop_count; stop++) {
        const size_t pieces = stop > spread->stops ? pieces_before(stop) : 1;
        const double from = stop > spread->stops ? (double)stop[-1].at : 0;
        for (size_t i = 1; i <= pieces && places; i++)
            places[count + i - 1] = brio_lerp(from, (double)stop->at, (double)i / (double)pieces);
        count += pieces;
    }
    return count;
}

/* The ranges on either side of `at`, and the second's share. `side` is a nudge that decides at a jump. */
static double find_ranges(const brio_spread *spread, double at, double side, const brio_range *ranges[2]) {
    ranges[0] = ranges[1] = &spread->range;
    if (spread->stop_count == 0) return 0;
    size_t after = 0;
    for (size_t end = spread->stop_count; after < end;) {
        const size_t middle = after + (end - after) / 2;
        if ((double)spread->stops[middle].at <= at + side) {
            after = middle + 1;
        } else {
            end = middle;
        }
    }
    const brio_stop *from = &spread->stops[after > 0 ? after - 1 : 0];
    const brio_stop *to = &spread->stops[after < spread->stop_count ? after : after - 1];
    ranges[0] = &from->range;
    ranges[1] = &to->range;
    if (from == to) return 0;
    if (to->ease.curve == BRIO_CURVE_STEPS) at += side;
    return brio_ease_at(&to->ease, (at - (double)from->at) / ((double)to->at - (double)from->at));
}

static brio_color color_of(const brio_range *range) {
    return (brio_color){range->low[0], range->low[1], range->low[2], range->low[3]};
}

static brio_ribbon_knot knot_at(const brio_ribbon_builder *builder, double at, double side) {
    const brio_ribbon_style *style = builder->style;
    brio_ribbon_knot knot = {at, builder->blade ? (double)BRIO_FAR : USUAL_WIDTH, {1, 1, 1, 1}};
    const brio_range *ranges[2];
    if (style->width.type) {
        const double share = find_ranges(&style->width, at, side, ranges);
        knot.width = brio_max(brio_lerp((double)ranges[0]->low[0] + (double)ranges[0]->low[1],
                                        (double)ranges[1]->low[0] + (double)ranges[1]->low[1], share),
                              0);
    }
    if (style->color.type) {
        const float share = (float)find_ranges(&style->color, at, side, ranges);
        const brio_color color =
            brio_color_premultiply(brio_color_mix(color_of(ranges[0]), color_of(ranges[1]), share), 1);
        memcpy(knot.color, &color, sizeof knot.color);
    }
    return knot;
}

static bool is_less(const void *a, const void *b) {
    return *(const double *)a < *(const double *)b;
}

static bool look_alike(const brio_ribbon_knot *a, const brio_ribbon_knot *b) {
    return a->width == b->width && a->color[0] == b->color[0] && a->color[1] == b->color[1] &&
           a->color[2] == b->color[2] && a->color[3] == b->color[3];
}

brio_result brio_make_knots(brio_ribbon_builder *builder, brio_error *error) {
    const double nudge = 1e-12;
    const brio_spread *width = &builder->style->width, *color = &builder->style->color;
    const size_t count = 2 + list_places(width, NULL) + list_places(color, NULL);
    /* A jump takes two knots. The places lie behind the knots, in their block. */
    builder->knots = brio_allocate(&builder->list->allocator, count, 2 * sizeof *builder->knots + sizeof(double));
    if (!builder->knots) return BRIO_NO_MEMORY(error);
    double *places = (double *)(builder->knots + 2 * count);
    places[0] = 0;
    places[1] = 1;
    list_places(color, places + 2 + list_places(width, places + 2));
    brio_sort(places, count, sizeof *places, is_less);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && places[i] == places[i - 1]) continue;
        const brio_ribbon_knot before = knot_at(builder, places[i], -nudge), after = knot_at(builder, places[i], nudge);
        if (places[i] > 0) builder->knots[builder->knot_count++] = before;
        if (places[i] == 0 || (places[i] < 1 && !look_alike(&before, &after)))
            builder->knots[builder->knot_count++] = after;
    }
    for (size_t i = 0; i < builder->knot_count; i++)
        builder->widest = brio_max(builder->widest, builder->knots[i].width);
    return BRIO_OK;
}

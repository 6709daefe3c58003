/* COLR's gradients and Porter-Duff modes. Its stops may lie anywhere, and Brio's run from 0 to 1. */
#include "assets/font/colr_table.h"
#include "base/number.h"

#include <math.h>

/* Sorts them, keeping the order of equal ones, and stretches them from 0 to 1. *range is where they ran before. */
static void read_stops(brio_colr_reader *reader, brio_place gradient, brio_paint_desc *paint, brio_vec2 *range) {
    brio_font_table *colr = &reader->colr;
    brio_place line = brio_colr_child(colr, gradient, 1), step = brio_table_number(colr, gradient, 1) % 2 ? 10 : 6;
    uint32_t extend = brio_table_number(colr, line, 1), count = brio_table_number(colr, line + 1, 2);
    if (count > BRIO_COLR_STOPS) count = BRIO_COLR_STOPS;
    brio_paint_stop *stops = reader->given;
    for (uint32_t i = 0; i < count; i++) {
        brio_place stop = line + 3 + i * step;
        brio_paint_stop next = {.at = (float)brio_table_fraction(colr, stop),
                                .color = brio_colr_color(reader, stop + 2, brio_table_fraction(colr, stop + 4))};
        uint32_t at = i;
        for (; at > 0 && stops[at - 1].at > next.at; at--) stops[at] = stops[at - 1];
        stops[at] = next;
    }
    *paint = (brio_paint_desc){.extend = extend <= BRIO_EXTEND_REFLECT ? (brio_extend)extend : BRIO_EXTEND_PAD,
                               .stops = stops,
                               .stop_count = count};
    if (count == 0) return;
    /* Stops that are all in one place make a hard edge there. */
    *range = (brio_vec2){(double)stops[0].at, brio_max((double)stops[count - 1].at, (double)stops[0].at + 0x1p-14)};
    for (uint32_t i = 0; i < count; i++)
        stops[i].at = (float)(((double)stops[i].at - range->x) / (range->y - range->x));
}

static brio_vec2 point_at(brio_font_table *colr, brio_place at) {
    return (brio_vec2){brio_table_signed(colr, at), brio_table_signed(colr, at + 2)};
}

static brio_vec2 between(brio_vec2 from, brio_vec2 to, double fraction) {
    return (brio_vec2){brio_lerp(from.x, to.x, fraction), brio_lerp(from.y, to.y, fraction)};
}

/* Lines of one colour run parallel to the line from the first point to the third. */
static bool make_linear(brio_font_table *colr, brio_place at, brio_vec2 range, brio_paint_desc *paint) {
    brio_vec2 start = point_at(colr, at), end = point_at(colr, at + 4), side = point_at(colr, at + 8);
    brio_vec2 normal = {side.y - start.y, start.x - side.x};
    double along = (end.x - start.x) * normal.x + (end.y - start.y) * normal.y;
    if (along == 0) return false;
    along /= normal.x * normal.x + normal.y * normal.y;
    end = (brio_vec2){start.x + normal.x * along, start.y + normal.y * along};
    paint->from = between(start, end, range.x);
    paint->to = between(start, end, range.y);
    return true;
}

static void reverse_stops(brio_paint_stop *stops, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) stops[i].at = 1 - stops[i].at;
    for (uint32_t i = 0; i < count / 2; i++) {
        brio_paint_stop first = stops[i];
        stops[i] = stops[count - 1 - i];
        stops[count - 1 - i] = first;
    }
}

static bool make_radial(brio_colr_reader *reader, brio_place at, brio_vec2 range, brio_paint_desc *paint) {
    brio_vec2 start = point_at(&reader->colr, at), end = point_at(&reader->colr, at + 6);
    double first = brio_table_number(&reader->colr, at + 4, 2), second = brio_table_number(&reader->colr, at + 10, 2);
    if (second < first) { /* Brio's last circle must have a size */
        range = (brio_vec2){range.y, range.x};
        reverse_stops(reader->given, paint->stop_count);
    }
    brio_vec2 focus = between(start, end, range.x);
    double radius = brio_lerp(first, second, range.y);
    paint->type = BRIO_PAINT_RADIAL;
    paint->from = between(start, end, range.y);
    paint->to = (brio_vec2){paint->from.x + radius, paint->from.y};
    paint->focus = (brio_vec2){focus.x - paint->from.x, focus.y - paint->from.y};
    paint->focus_radius = brio_max(brio_lerp(first, second, range.x), 0);
    return radius > 0;
}

static brio_color color_at(const brio_paint_desc *paint, double position) {
    if (paint->extend == BRIO_EXTEND_REPEAT) position -= floor(position);
    if (paint->extend == BRIO_EXTEND_REFLECT) position = 1 - fabs(position - 2 * floor(position / 2) - 1);
    const brio_paint_stop *stop = paint->stops, *last = stop + paint->stop_count - 1;
    while (stop < last && (double)stop[1].at <= position) stop++;
    if (stop == last || position <= (double)stop->at) return stop->color;
    return brio_color_mix(stop->color, stop[1].color, ((float)position - stop->at) / (stop[1].at - stop->at));
}

/* Brio's conic gradient is one whole turn, so the sweep is sampled at each half degree of that. */
static bool make_sweep(brio_colr_reader *reader, brio_place at, brio_vec2 range, brio_paint_desc *paint) {
    double first = (brio_table_fraction(&reader->colr, at + 4) + 1) / 2;
    double second = (brio_table_fraction(&reader->colr, at + 6) + 1) / 2;
    double start = brio_lerp(first, second, range.x), turns = brio_lerp(first, second, range.y) - start;
    if (turns == 0 && paint->extend != BRIO_EXTEND_PAD) return false;
    for (uint32_t i = 0; i < BRIO_COLR_SWEEP_STOPS; i++) {
        double turn = (double)i / (BRIO_COLR_SWEEP_STOPS - 1);
        reader->swept[i] = (brio_paint_stop){.at = (float)turn,
                                             .color = color_at(paint, (turn - start) / (turns != 0 ? turns : 1e-9))};
    }
    brio_vec2 centre = point_at(&reader->colr, at);
    *paint = (brio_paint_desc){.type = BRIO_PAINT_CONIC,
                               .stops = reader->swept,
                               .stop_count = BRIO_COLR_SWEEP_STOPS,
                               .from = centre,
                               .to = {centre.x + 1000, centre.y}};
    return true;
}

bool brio_colr_gradient(brio_colr_reader *reader, brio_place paint, brio_paint_desc *out) {
    brio_vec2 range = {0, 1};
    read_stops(reader, paint, out, &range);
    if (out->stop_count == 0) return false;
    switch (brio_colr_format_of(&reader->colr, paint)) {
    case BRIO_COLR_LINEAR: return make_linear(&reader->colr, paint + 4, range, out);
    case BRIO_COLR_RADIAL: return make_radial(reader, paint + 4, range, out);
    default: return make_sweep(reader, paint + 4, range, out);
    }
}

void brio_colr_composite(brio_colr_mode mode, const uint8_t *source, uint8_t *backdrop, size_t count) {
    /* How much of the source, and of the backdrop, is kept: by the other's alpha. */
    enum { NONE, ALL, INSIDE, OUTSIDE };
    static const uint8_t shares[BRIO_COLR_PLUS + 1][2] = {
        {NONE, NONE},                          /* clear */
        {ALL, NONE},        {NONE, ALL},       /* source, and backdrop */
        {ALL, OUTSIDE},     {OUTSIDE, ALL},    /* each over the other */
        {INSIDE, NONE},     {NONE, INSIDE},    /* in */
        {OUTSIDE, NONE},    {NONE, OUTSIDE},   /* out */
        {INSIDE, OUTSIDE},  {OUTSIDE, INSIDE}, /* atop */
        {OUTSIDE, OUTSIDE}, {ALL, ALL},        /* exclusive or, and plus */
    };
    for (const uint8_t *end = source + 4 * count; source < end; source += 4, backdrop += 4) {
        int of_source = (const int[]){0, 255, backdrop[3], 255 - backdrop[3]}[shares[mode][0]];
        int of_backdrop = (const int[]){0, 255, source[3], 255 - source[3]}[shares[mode][1]];
        for (int c = 0; c < 4; c++) {
            int sum = (source[c] * of_source + backdrop[c] * of_backdrop + 127) / 255;
            backdrop[c] = (uint8_t)(sum < 255 ? sum : 255);
        }
    }
}

#include "drawings.h"

#include "contestant.h"
#include "frames.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_MARKS = 8192, POINTS = 40, MAX_POINTS = 256, HILLS = 6, TREES = 14, BLADES = 1500, FLOWERS = 400 };

typedef struct artist {
    drawing made;
    uint64_t draws;
} artist;

static double pick(artist *hand, double low, double high) {
    return low + (high - low) * brio_hash_unit(brio_hash(2, hand->draws++));
}

static brio_vec2 pick_point(artist *hand, double width, double height) {
    const double x = pick(hand, 0, width);
    return (brio_vec2){x, pick(hand, 0, height)};
}

/* In whole levels, which every peer can hold. */
static brio_color levels(double red, double green, double blue, double alpha) {
    return (brio_color){(float)(floor(red) / 255), (float)(floor(green) / 255), (float)(floor(blue) / 255),
                        (float)(floor(alpha) / 255)};
}

static brio_color pick_color(artist *hand, double least_alpha) {
    const brio_vec2 red_green = pick_point(hand, 256, 256), blue_alpha = pick_point(hand, 256, 255 - least_alpha);
    return levels(red_green.x, red_green.y, blue_alpha.x, least_alpha + blue_alpha.y);
}

static mark *add_mark(artist *hand, brio_outline *outline, brio_vec2 place, brio_color color) {
    mark *added = &hand->made.marks[hand->made.count++];
    *added = (mark){.outline = outline, .place = place, .colors = {color}};
    return added;
}

static void shade(mark *shaded, bool radial, brio_vec2 from, brio_vec2 to, brio_color middle, brio_color last) {
    shaded->has_gradient = true;
    shaded->is_radial = radial;
    shaded->from = from;
    shaded->to = to;
    shaded->colors[1] = middle;
    shaded->colors[2] = last;
}

/* After the first point, each three make a cubic. */
static brio_outline *curves_through(const brio_vec2 *points, size_t count, bool closed) {
    uint8_t verbs[MAX_POINTS] = {BRIO_VERB_MOVE};
    size_t verb_count = 1;
    while (verb_count <= count / 3) verbs[verb_count++] = BRIO_VERB_CUBIC;
    if (closed) verbs[verb_count++] = BRIO_VERB_CLOSE;
    brio_outline *outline;
    must(brio_outline_create(NULL, &(brio_outline_data){verbs, verb_count, points, count}, &outline, &failure));
    return outline;
}

/* Random shapes, as in Blend2D's benchmark */

static void add_scribbles(artist *hand, int kind) {
    const double side = kind & DRAWING_LARGE ? 256 : 32;
    const int count = (kind & DRAWING_LARGE ? 200 : 2000) / (kind & DRAWING_STROKED ? 2 : 1);
    for (int i = 0; i < count; i++) {
        brio_vec2 points[POINTS];
        for (int k = 0; k < POINTS; k++) points[k] = pick_point(hand, side, side);
        brio_outline *outline = kind & DRAWING_CURVES ? curves_through(points, POINTS, true) : NULL;
        if (!outline) must(brio_outline_from_points(NULL, points, POINTS, true, &outline, &failure));
        const brio_vec2 place = pick_point(hand, FRAME_WIDTH - side, FRAME_HEIGHT - side);
        add_mark(hand, outline, place, pick_color(hand, 50))->stroke_width = kind & DRAWING_STROKED ? 2 : 0;
    }
}

static void add_rounded_rects(artist *hand, int kind) {
    const bool small = kind == DRAWING_SMALL_LINEAR || kind == DRAWING_SMALL_RADIAL;
    const bool radial = kind == DRAWING_RADIAL || kind == DRAWING_SMALL_RADIAL;
    const int count = kind == DRAWING_ROUNDED ? 1000 : small ? 2000 : 100;
    for (int i = 0; i < count; i++) {
        const double side = kind == DRAWING_ROUNDED ? pick(hand, 32, 256) : small ? 32 : 256;
        const double radius = pick(hand, 4, side / 4);
        brio_outline *outline;
        must(brio_outline_rect(NULL, (brio_rect){0, 0, side, side}, (double[]){radius, radius, radius, radius},
                               &outline, &failure));
        const brio_vec2 place = pick_point(hand, FRAME_WIDTH - side, FRAME_HEIGHT - side);
        mark *added = add_mark(hand, outline, place, pick_color(hand, 50));
        if (kind == DRAWING_ROUNDED) continue;
        /* One alpha for all the stops, because the peers do not agree on how alphas mix. */
        brio_color middle = pick_color(hand, 0), last = pick_color(hand, 0);
        middle.a = last.a = added->colors[0].a;
        const double from = side * (radial ? 0.5 : 0.2);
        shade(added, radial, (brio_vec2){from, from}, (brio_vec2){side * 0.9, side * 0.8}, middle, last);
    }
}

/* The illustration */

/* A round shape whose rim swells out between `lobes` points: a cloud, a crown of leaves or a flower. */
static brio_outline *rosette(artist *hand, size_t lobes, double inner, double outer, double flatness) {
    brio_vec2 points[MAX_POINTS];
    const double start = pick(hand, 0, 360);
    for (size_t i = 0; i <= lobes * 3; i++) {
        static const double along[] = {0, -0.05, 1.05};
        const size_t lobe = i / 3 % lobes;
        const brio_vec2 direction = brio_direction(start + 360 * ((double)lobe + along[i % 3]) / (double)lobes);
        const double radius = i % 3 ? outer * pick(hand, 0.9, 1.1) : inner;
        points[i] = (brio_vec2){direction.x * radius, direction.y * radius * flatness};
    }
    return curves_through(points, lobes * 3 + 1, true);
}

static void add_outlined(artist *hand, brio_outline *outline, brio_vec2 place, brio_color fill, brio_color line) {
    add_mark(hand, outline, place, fill);
    add_mark(hand, brio_outline_retain(outline), place, line)->stroke_width = 1.5;
}

static void add_stalk(artist *hand, brio_vec2 tip, double length, double width, brio_color color) {
    const double lean = pick(hand, -0.4, 0.4) * length;
    const brio_vec2 points[] = {{0, 0}, {lean * 0.6, length * 0.3}, {lean, length * 0.6}, {lean, length}};
    add_mark(hand, curves_through(points, 4, false), tip, color)->stroke_width = width;
}

static void add_hill(artist *hand, int index) {
    enum { SWELLS = 12, RIDGE = SWELLS * 3 + 1 };
    const double top = 380 + 70 * index, step = FRAME_WIDTH / (SWELLS * 3.0), depth = FRAME_HEIGHT - top;
    const double phase = pick(hand, 0, 6), haze = (HILLS - index) * 18;
    brio_vec2 points[RIDGE + 3] = {[RIDGE] = {FRAME_WIDTH * 1.5, depth * 2}, {-FRAME_WIDTH * 0.5, depth * 2}};
    for (int i = 0; i < RIDGE; i++) {
        points[i] = (brio_vec2){i * step, 40 * brio_sin(phase + i * 0.25) + 12 * brio_sin(i * 0.6 + index)};
    }
    points[RIDGE + 2] = points[0];
    mark *hill = add_mark(hand, curves_through(points, RIDGE + 3, true), (brio_vec2){0, top},
                          levels(70 + haze, 150 + haze / 2, 70 + haze, 255));
    shade(hill, false, (brio_vec2){0, -50}, (brio_vec2){0, 250}, levels(40 + haze, 120 + haze / 2, 60 + haze, 255),
          levels(20 + haze, 90 + haze / 2, 50 + haze, 255));
    for (int i = 0; i < TREES; i++) {
        const double size = 10 + 5 * index;
        brio_vec2 place = pick_point(hand, FRAME_WIDTH, 40);
        place.y += top - size;
        add_stalk(hand, place, size * 2.5, size / 4, levels(80, 60, 40, 255));
        add_outlined(hand, rosette(hand, 11, size, size * 1.4, 1), place, levels(30 + haze, 110 + haze / 2, 60, 255),
                     levels(20, 60, 40, 160));
    }
}

static void add_meadow(artist *hand) {
    mark *sun = add_mark(hand, rosette(hand, 24, 150, 420, 1), (brio_vec2){1400, 300}, levels(255, 250, 220, 255));
    shade(sun, true, (brio_vec2){0, 0}, (brio_vec2){360, 0}, levels(255, 220, 150, 255), levels(150, 200, 240, 255));
    for (int i = 0; i < 30; i++) {
        const brio_vec2 place = pick_point(hand, FRAME_WIDTH, 350);
        add_mark(hand, rosette(hand, 13, 110, 160, 0.35), place, levels(255, 255, 255, 130));
    }
    for (int i = 0; i < HILLS; i++) add_hill(hand, i);
    for (int i = 0; i < BLADES + FLOWERS; i++) {
        const double near = pick(hand, 0, 1), size = 8 + 22 * near;
        const brio_vec2 place = {pick(hand, 0, FRAME_WIDTH), 760 + 300 * near};
        add_stalk(hand, place, size * 3, 1 + 2 * near, levels(30 + 60 * near, pick(hand, 100, 200), 50, 255));
        if (i < BLADES) continue;
        const brio_color petals = levels(255, pick(hand, 60, 256), 150, 255);
        add_outlined(hand, rosette(hand, 5 + (size_t)i % 5, size / 4, size * 1.3, 0.8), place, petals,
                     levels(120, 30, 70, 200));
        add_mark(hand, rosette(hand, 8, size / 4, size / 3, 0.8), place, levels(250, 200, 40, 255));
    }
}

static artist start_drawing(void) {
    return (artist){{.marks = must_allocate(MAX_MARKS * sizeof(mark)), .background = levels(150, 200, 240, 255)}};
}

drawing drawing_make(int kind) {
    artist hand = start_drawing();
    if (kind == DRAWING_MEADOW) {
        add_meadow(&hand);
    } else if (kind > DRAWING_UNCACHED) {
        add_rounded_rects(&hand, kind);
    } else {
        add_scribbles(&hand, kind == DRAWING_UNCACHED ? DRAWING_CURVES | DRAWING_STROKED : kind);
    }
    return hand.made;
}

drawing drawing_of_one_line(int segments) {
    artist hand = start_drawing();
    brio_vec2 *points = must_allocate(((size_t)segments + 1) * sizeof *points);
    for (int i = 0; i <= segments; i++) {
        points[i] = (brio_vec2){940 * brio_sin(i * 0.005), 520 * brio_sin(i * 0.00809)};
    }
    brio_outline *outline;
    must(brio_outline_from_points(NULL, points, (size_t)segments + 1, false, &outline, &failure));
    free(points);
    add_mark(&hand, outline, (brio_vec2){FRAME_WIDTH / 2.0, FRAME_HEIGHT / 2.0}, levels(0, 0, 0, 200))->stroke_width =
        2;
    return hand.made;
}

void drawing_release(drawing *made) {
    for (size_t i = 0; i < made->count; i++) brio_outline_release(made->marks[i].outline);
    free(made->marks);
}

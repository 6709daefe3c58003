/* The vector drawings of the benchmark, in a form that Brio and each peer can draw. Each is the same on every run. */
#ifndef BENCH_DRAWINGS_H
#define BENCH_DRAWINGS_H

#include <brio/outline.h>
#include <brio/paint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Any of the first three add up to a kind. Without them it is filled 40-point polygons of 32 pixels. */
enum drawing_kind {
    DRAWING_POLYGONS = 0,
    DRAWING_LARGE = 1,
    DRAWING_STROKED = 2,
    DRAWING_CURVES = 4,
    DRAWING_UNCACHED = 8, /* stroked curves whose width Brio is given slightly changed in each frame */
    DRAWING_ROUNDED,
    DRAWING_LINEAR,
    DRAWING_RADIAL,
    DRAWING_SMALL_LINEAR,
    DRAWING_SMALL_RADIAL,
    DRAWING_MEADOW
};

enum { MARK_STOPS = 3, MARK_MITER_LIMIT = 4 };

/* One outline, filled by the nonzero rule or stroked with butt caps and mitred joins. */
typedef struct mark {
    brio_outline *outline;
    brio_vec2 place;
    double stroke_width; /* 0 for a fill */
    bool has_gradient, is_radial;
    brio_vec2 from, to;            /* the gradient's, as in brio_paint_desc, in the outline's space */
    brio_color colors[MARK_STOPS]; /* straight; a gradient's are evenly spaced, and without one the first is used */
} mark;

typedef struct drawing {
    mark *marks;
    size_t count;
    brio_color background; /* opaque */
} drawing;

drawing drawing_make(int kind);
/* One stroked line of that many segments, which winds all over the frame. */
drawing drawing_of_one_line(int segments);
void drawing_release(drawing *made);

/* A peer prepares all that it can beforehand, and then draws whole frames into `pixels`. */
typedef struct path_peer {
    void *(*create)(const drawing *source, uint8_t *pixels);
    void (*draw)(void *peer);
    void (*destroy)(void *peer); /* leaves the pixels as RGBA8 */
} path_peer;

extern const path_peer cairo_peer, agg_peer;

#ifdef __cplusplus
}
#endif

#endif

/* Paths: curves in the plane, travelled at even speed. */
#ifndef BRIO_PATH_H
#define BRIO_PATH_H

#include <brio/outline.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_PATH_POINTS 100000

/* It never changes. It is shared by counting references, so all who hold it must be on one thread. */
typedef struct brio_path brio_path;

typedef enum brio_path_curve {
    BRIO_PATH_SMOOTH = 0, /* a centripetal Catmull-Rom spline through every point */
    BRIO_PATH_BEZIER = 1, /* cubic: a start, then two controls and an end for each segment, so 1 + 3n points */
    BRIO_PATH_LINES = 2
} brio_path_curve;

typedef struct brio_path_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    const brio_vec2 *points; /* within 1e100 of 0; they may repeat */
    size_t count;            /* from 1 to BRIO_MAX_PATH_POINTS */
    brio_path_curve curve;
    bool closed; /* it returns to the first point, which a Bezier path then leaves off its end: 3n points */
} brio_path_desc;
#define BRIO_PATH_DESC(...) ((brio_path_desc){.struct_size = sizeof(brio_path_desc), __VA_ARGS__})

typedef struct brio_path_point {
    double x, y;
    /* The heading, in degrees clockwise from +x. It starts within 180 of 0 and never wraps, so it may pass 360. It
     * jumps only at a corner, by 180 at most. A path of no length heads along +x. */
    double angle;
} brio_path_point;

/* The caller holds the one reference. Time and memory are linear in the count of points. */
BRIO_API brio_result brio_path_create(const brio_path_desc *desc, brio_path **out, brio_error *error);

/* Travels each contour in turn, and jumps from one to the next. It is closed if the outline is one closed contour. It
 * holds a reference to the outline, which must not be empty, and uses its allocator. */
BRIO_API brio_result brio_path_from_outline(brio_outline *outline, brio_path **out, brio_error *error);
/* The path as an outline, to draw. The caller gets a reference. */
BRIO_API brio_result brio_path_outline(brio_path *path, brio_outline **out, brio_error *error);

BRIO_API brio_path *brio_path_retain(brio_path *path);
BRIO_API void brio_path_release(brio_path *path);

BRIO_API double brio_path_length(const brio_path *path);

/* The point at a fraction of the length: exactly the ends at 0 and 1. Beyond them, where an ease overshoots, an open
 * path goes straight on, and a closed one goes round again with its heading still counting. NaN counts as 0. It
 * allocates nothing. */
BRIO_API brio_path_point brio_path_at(const brio_path *path, double fraction);

#ifdef __cplusplus
}
#endif

#endif

/* Gradients and patterns as values: a node takes one as its colour, and keys and tweens go from one to another. */
#ifndef BRIO_GRADIENT_H
#define BRIO_GRADIENT_H

#include <brio/paint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A gradient or a pattern that fits itself to a box. It never changes. It is shared by counting references, so all who
 * hold it must be on one thread. */
typedef struct brio_paint brio_paint;

/* With no geometry it spans the box: a linear one from side to side, or to the corners as in CSS; a radial one to the
 * ellipse that fits in the box; a conic one round its middle. */
typedef struct brio_gradient_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    brio_paint_type type; /* not a pattern */
    brio_extend extend;
    const brio_paint_stop *stops; /* in order; at least one */
    uint32_t stop_count;
    double angle; /* degrees clockwise from +x: a linear one's direction, a conic one's start, a radial one's tilt */

    /* All optional, and in the node's units. */
    const brio_vec2 *from;   /* a linear one's start; another's centre */
    const brio_vec2 *to;     /* a linear one's end; a point on a radial one's circle, or on a conic one's start */
    const brio_vec2 *radius; /* a radial one's, along x and y */
    const brio_vec2 *focus;  /* where a radial one starts, if not at its centre */
    bool relative;           /* those four are fractions of the box, whose top left is (0, 0) */

    double focus_radius;      /* of the circle round the focus on which it starts, as a fraction of the radius */
    brio_transform transform; /* moves it in the node's space; all zero leaves it where it is */
} brio_gradient_desc;
#define BRIO_GRADIENT_DESC(...) ((brio_gradient_desc){.struct_size = sizeof(brio_gradient_desc), __VA_ARGS__})

/* An image with its top left at the box's, and one texel to a unit. */
typedef struct brio_pattern_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    const brio_image *image;   /* borrowed for the paint's life, and that of any that is mixed from it */
    const brio_extend *extend; /* optional; without it the image repeats */
    brio_vec2 offset;          /* units */
    const brio_vec2 *scale;    /* optional */
    double angle;              /* degrees clockwise, round the image's top left */
    /* Unless it is all zero, the image counts from the node's (0, 0) and not from the box, and this moves it last. */
    brio_transform transform;
} brio_pattern_desc;
#define BRIO_PATTERN_DESC(...) ((brio_pattern_desc){.struct_size = sizeof(brio_pattern_desc), __VA_ARGS__})

/* The caller holds the one reference. */
BRIO_API brio_result brio_gradient_create(const brio_gradient_desc *desc, brio_paint **out, brio_error *error);
BRIO_API brio_result brio_pattern_create(const brio_pattern_desc *desc, brio_paint **out, brio_error *error);

BRIO_API brio_paint *brio_paint_retain(brio_paint *paint);
BRIO_API void brio_paint_release(brio_paint *paint);

/* Paints of different types fade into each other, so one that is on its way has several parts. */
#define BRIO_MAX_PAINT_PARTS 4

/* Writes the paint as it lies across `box`, for brio_paint_quads: out[0], which leads to any other parts. They borrow
 * from the paint. `filter` is for a pattern's image. */
BRIO_API void brio_paint_fit(const brio_paint *paint, brio_rect box, brio_filter filter,
                             brio_paint_desc out[BRIO_MAX_PAINT_PARTS]);

#ifdef __cplusplus
}
#endif

#endif

/* The inside of a paint. */
#ifndef BRIO_DRAW_GRADIENT_H
#define BRIO_DRAW_GRADIENT_H

#include <brio/gradient.h>

/* A point or a size that may be in units, in fractions of the box, or left to its default. It is a weighted sum of the
 * three, so that any two can be interpolated number by number before the box is known. */
typedef struct brio_paint_measure {
    brio_vec2 units, fractions;
    double given, relative; /* the weights of both together, and of the fractions */
} brio_paint_measure;

/* Doubles only. A pattern's offset is `from`, and its scale `radius`; with `to` given, it ignores the box. */
typedef struct brio_paint_geometry {
    brio_paint_measure from, to, radius, focus;
    double angle, focus_radius;
    brio_transform transform;
} brio_paint_geometry;

enum { BRIO_GEOMETRY_NUMBERS = sizeof(brio_paint_geometry) / sizeof(double) };

typedef struct brio_paint_part {
    double weight;
    brio_paint_type type;
    brio_extend extend;
    bool plain; /* a colour, which has one stop and suits any geometry */
    brio_paint_geometry geometry;
    const brio_image *image;
    brio_paint_stop *stops; /* owned */
    uint32_t stop_count;
} brio_paint_part;

struct brio_paint {
    brio_allocator allocator;
    size_t references;
    uint64_t hash;
    size_t count;
    brio_paint_part parts[];
};

/* With one reference, and zeroed parts; or NULL. */
brio_paint *brio_paint_allocate(const brio_allocator *allocator, size_t count);
/* Call it when the parts are filled in. */
void brio_paint_seal(brio_paint *paint);

/* On the C library's allocator, or NULL. It adds what the copy takes to `bytes`. */
brio_paint *brio_paint_copy(const brio_paint *paint, size_t *bytes);

bool brio_same_ease(const brio_ease *a, const brio_ease *b);
/* A gradient's colour at a position; at a hard edge, the one before it or the one after. */
brio_color brio_paint_part_color(const brio_paint_part *part, float at, bool after);

#endif

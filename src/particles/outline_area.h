/* An outline as an area: each stretch of it, or each patch of its inside, is as likely as it is large. */
#ifndef BRIO_PARTICLES_OUTLINE_AREA_H
#define BRIO_PARTICLES_OUTLINE_AREA_H

#include <brio/particles.h>

#include "vector/trapezoids.h"

/* All zero is a point. */
typedef struct brio_outline_area {
    uint64_t key; /* of what the tables were made from */
    bool inside;
    brio_edges lines, fill;
    brio_trapezoids trapezoids;
    double *sums; /* of the lines' lengths or the trapezoids' areas, up to and with each */
    size_t count, capacity;
    brio_vec2 centre;
    double size;
    brio_stretch stretch;
    brio_transform transform;
} brio_outline_area;

/* It keeps nothing that `given` points to, and costs little unless the outline has changed. */
brio_result brio_outline_area_set(brio_outline_area *area, const brio_area_outline *given, bool inside,
                                  const brio_allocator *allocator, brio_error *error);
void brio_outline_area_release(brio_outline_area *area, const brio_allocator *allocator);

/* The place that three random fractions pick. `way_out`, if given, gets a vector of any length: the normal, or from the
 * inside, the way from the centre. */
brio_vec2 brio_outline_area_pick(const brio_outline_area *area, const double randoms[3], brio_vec2 *way_out);

#endif

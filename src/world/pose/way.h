/* The way that a ribbon's node has come, in the scene's space. */
#ifndef BRIO_WORLD_POSE_WAY_H
#define BRIO_WORLD_POSE_WAY_H

#include <brio/ribbon.h>

#include "world/entity/builtin.h"

typedef struct brio_way {
    const brio_rect *view;     /* for pins; NULL for the scene's */
    double tolerance;          /* in units */
    brio_ribbon_point *points; /* from the head; the caller frees them, after a failure too */
    size_t count, capacity;
} brio_way;

brio_result brio_sample_way(brio_world *world, brio_record *ribbon, double time, brio_way *way, brio_error *error);
/* Without its gaps. */
brio_result brio_way_distance(brio_world *world, brio_record *ribbon, double time, double *out, brio_error *error);

#endif

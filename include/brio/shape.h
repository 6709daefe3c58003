/* The shapes of nodes, and whether they overlap. */
#ifndef BRIO_SHAPE_H
#define BRIO_SHAPE_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The rectangle of a node's own picture, hidden or not, without its wobble and its children. A node without one, such
 * as a group or an emitter, is a point. */
typedef struct brio_node_shape {
    brio_rect bounds;    /* in the node's space */
    bool round;          /* it is the ellipse inside the bounds */
    brio_transform pose; /* from the node's space to the scene's */
} brio_node_shape;

BRIO_API brio_result brio_shape_of(brio_world *world, brio_entity entity, double time, brio_node_shape *out,
                                   brio_error *error);

/* Shapes that only touch overlap too. */
BRIO_API bool brio_shapes_overlap(const brio_node_shape *a, const brio_node_shape *b);
BRIO_API bool brio_shape_contains(const brio_node_shape *shape, brio_vec2 point);

#ifdef __cplusplus
}
#endif

#endif

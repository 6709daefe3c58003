/* A draw list that knows which node drew what. */
#ifndef APP_CHECK_TRACING_H
#define APP_CHECK_TRACING_H

#include <brio/world.h>

/* Pixels. Right and bottom are not included. */
typedef struct area {
    int32_t left, top, right, bottom;
} area;

static inline bool area_is_empty(area box) {
    return box.left >= box.right || box.top >= box.bottom;
}
area area_union(area a, area b);
area area_overlap(area a, area b);

/* One run of a node's quads. A node has several if it has ghosts, or shows in an inset. */
typedef struct quad_span {
    brio_drawn drawn;
    brio_entity inset; /* that it shows in, or zero */
} quad_span;

/* All zero is an empty one. */
typedef struct tracing {
    brio_draw_list list;
    area whole;
    bool layered;     /* the list has layers, */
    int32_t reach;    /* whose filters may spread a quad by this many pixels */
    quad_span *spans; /* by entity, and then in drawing order; none is empty, and no two share a quad */
    size_t count, capacity;
    area *areas, *blocks;          /* after tracing_index: of each quad, and of each run of a few dozen */
    const brio_image **identities; /* likewise: each quad's image, which stays when the quad is given a copy */
} tracing;

/* Its images expire as after brio_world_draw. */
brio_result tracing_draw(tracing *out, brio_world *world, const brio_frame_desc *frame, brio_error *error);
void tracing_release(tracing *drawing);
brio_result tracing_index(tracing *drawing, brio_error *error);
/* The first quad from `begin` on that touches the box, or else `end`. It adds the areas that it tests to `effort`. */
size_t tracing_next_within(const tracing *drawing, size_t begin, size_t end, area box, size_t *effort);

/* The spans of one node. */
typedef struct node_spans {
    const quad_span *spans;
    size_t count;
} node_spans;

node_spans tracing_spans(const tracing *drawing, brio_entity entity);
/* The pixels of the output that it may change. */
area tracing_quad_area(const tracing *drawing, const brio_quad *quad);
area tracing_span_area(const tracing *drawing, const quad_span *run);
brio_vec2 quad_point(const brio_quad *quad, float x, float y);

#endif

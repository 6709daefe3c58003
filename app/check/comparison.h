/* The pictures at a loop's two ends, and the ways to compare one node in them. */
#ifndef APP_CHECK_COMPARISON_H
#define APP_CHECK_COMPARISON_H

#include "check/changed_nodes.h"

#include <brio/raster.h>

#include <math.h>

/* The work that matching and substituting may take, in tests of a quad's area. After that, any node that touches a
 * changed pixel counts as changed, so the time stays in proportion to the scene. */
#define EFFORT 400000000

typedef struct image_copy {
    const brio_image *original;
    brio_image *copy;
} image_copy;

/* A change is explained once some node alone is seen to make it. */
enum { SAME, CHANGED, EXPLAINED };

typedef struct comparison {
    brio_world *world;
    brio_raster *raster;
    tracing before, first, last; /* a moment before time 0, at it, and a moment before the loop's end */
    size_t effort;
    bool brief;
    uint8_t *pixels[2];
    uint8_t *changed;           /* for each pixel */
    area changes;               /* around those */
    changed_nodes inconclusive; /* they change, but make no difference alone */
    brio_draw_list substituted;
    image_copy *copies;
    size_t copy_count, copy_capacity;
} comparison;

static inline bool has_layers(const comparison *self) {
    return self->before.layered || self->first.layered || self->last.layered;
}

static inline bool is_close(float a, float b) {
    return fabsf(a - b) <= 0.002f;
}

/* comparison.c */
/* Draws both ends of the loop, and marks the pixels that differ. Close it even after a failure. */
brio_result comparison_open(comparison *self, const subject *place, const brio_frame_desc *picture, bool brief,
                            brio_error *error);
void comparison_close(comparison *self);
bool pixels_differ(const uint8_t *a, const uint8_t *b);
brio_result paint_part(comparison *self, const brio_draw_list *list, area box, int which, brio_error *error);

/* matching.c */
typedef struct match_count {
    size_t sought, found;
} match_count;

bool is_unchanged(const comparison *self, const tracing *start, node_spans first, node_spans last);
/* Looks for some of a node's visible quads among those from `begin` to `end` at the other end of the loop. */
match_count count_matches(comparison *self, node_spans node, const tracing *own, size_t begin, size_t end);
bool is_replaced_by_another(comparison *self, node_spans first, node_spans last);

/* substitution.c */
area spans_area(const tracing *drawing, node_spans node);
/* Whether the substitution shows: anywhere, or only in pixels that change at the seam. */
brio_result try_substitution(comparison *self, const tracing *base, node_spans removed, node_spans added, bool anywhere,
                             bool *shows, brio_error *error);

#endif

/* Closing the seams between opaque neighbours.
 *
 * Where two anti-aliased edges meet inside a pixel, each covers a part, and blending one after the other leaves up to a
 * quarter of the background. So the earlier quad is made to reach under the later one, whose edge then mixes the two.
 */
#ifndef BRIO_DRAW_SEAMS_H
#define BRIO_DRAW_SEAMS_H

#include <brio/draw.h>

/* Quads of one section of a layer, or of none, by their places in the list, in order. */
typedef struct brio_neighbours {
    const uint32_t *places;
    size_t count;
    bool snapped; /* each has a corner on a whole pixel, so a gap of less than a pixel is a seam too */
} brio_neighbours;

/* The places, as they were, before which a quad has been inserted, in order. They last until the list is cleared. */
typedef struct brio_insertions {
    const uint32_t *places;
    size_t count;
} brio_insertions;

/* A quad is widened where the whole of a side is shared. For a part of a side, a thin one is inserted before it. */
brio_result brio_close_seams(brio_draw_list *list, brio_neighbours neighbours, brio_insertions *out, brio_error *error);

/* Whether a quad could have a seam at all. */
static inline bool brio_may_have_seams(const brio_quad *quad) {
    return quad->color.a >= 1 && quad->blend == BRIO_BLEND_NORMAL && quad->feather == 0 &&
           (quad->image || !(quad->flags & BRIO_QUAD_ELLIPSE));
}

#endif

/* A paint as a draw list keeps it. */
#ifndef BRIO_DRAW_PAINT_H
#define BRIO_DRAW_PAINT_H

#include <brio/paint.h>

#include "draw/detail.h"

#define BRIO_HARD_STEEPNESS 1e9f

/* A gradient's colour is its first ramp's `before`, plus the share of each ramp's change that the position has passed.
 * A ramp narrower than a pixel is drawn one pixel wide, which anti-aliases hard stops and seams. Colours are
 * premultiplied, with 255 << 7 as a full channel. */
typedef struct brio_ramp {
    float centre, steepness; /* 1 / its length, up to BRIO_HARD_STEEPNESS */
    float low, high;         /* its ends, moved apart by more than any rounding */
    int16_t before[4];       /* negated, as a kernel's samples are */
    int16_t change[4];
} brio_ramp;

/* In its unit space, a linear gradient's position is x. A conic one turns round the origin from +x. A radial one's
 * circle at position t has its centre at (t * drift, 0), and the radius `radius` + t * growth. A pattern's unit is a
 * texel, counted from its region's top left. */
typedef struct brio_stored_paint {
    const brio_image *image;
    brio_pixel_box region;
    uint8_t type, extend, extend_y, filter;
    bool opaque;
    float drift, radius, growth;
    float steepest;  /* of the ramps */
    int16_t mean[4]; /* the colour from 0 to 1, negated */
    uint32_t ramp_count;
    brio_ramp ramps[]; /* at least one, and then one more that only has `before`, and a `low` that is never reached */
} brio_stored_paint;

typedef struct brio_placed_paint {
    brio_transform to_unit; /* from the quad's own space */
    const brio_stored_paint *paint;
    const struct brio_placed_paint *other; /* what it fades to, or NULL */
    float other_share;
} brio_placed_paint;

/* NULL if it has none. */
static inline const brio_placed_paint *brio_quad_paint(const brio_quad *quad) {
    return brio_quad_detail(quad) ? quad->detail->paint : NULL;
}

/* Whether it is a radial gradient whose focus is not inside its end circle. */
static inline bool brio_paints_cone(const brio_stored_paint *paint) {
    return paint->drift > 0 && paint->drift >= paint->growth && paint->drift >= -paint->growth;
}

static inline size_t brio_stored_paint_size(uint32_t ramp_count) {
    return sizeof(brio_stored_paint) + ((size_t)ramp_count + 1) * sizeof(brio_ramp);
}

/* A stored paint with the ramps of a checked gradient, and what follows from them. NULL if there is no memory. */
brio_stored_paint *brio_store_ramps(brio_draw_list *list, const brio_paint_stop *stops, uint32_t count,
                                    brio_extend extend);

#endif

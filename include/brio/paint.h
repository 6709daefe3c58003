/* Paints: gradients and image patterns, which colour any quad of a draw list. */
#ifndef BRIO_PAINT_H
#define BRIO_PAINT_H

#include <brio/draw.h>
#include <brio/ease.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_PAINT_STOPS 4096 /* in one gradient */
#define BRIO_MAX_MIXED_PAINTS 8   /* in a chain of `other` */

/* A gradient gives each point a position, from 0 at its start to 1 at its end. One of no size, whose `from` and `to`
 * are the same point, shows its last stop's colour; so does one whose transform flattens the plane. Such a pattern
 * shows nothing. */
typedef enum brio_paint_type {
    BRIO_PAINT_LINEAR = 0, /* 0 at `from` and 1 at `to` */
    BRIO_PAINT_RADIAL = 1, /* 0 at the focus, and 1 on the circle round `from` that passes through `to` */
    BRIO_PAINT_CONIC = 2,  /* one clockwise turn round `from`, which starts towards `to` */
    BRIO_PAINT_PATTERN = 3 /* an image, one unit to a texel, with its top left at (0, 0) */
} brio_paint_type;

/* What lies beyond a gradient's ends, or a pattern's image. */
typedef enum brio_extend {
    BRIO_EXTEND_PAD = 0, /* the colour at the nearest end or edge */
    BRIO_EXTEND_REPEAT = 1,
    BRIO_EXTEND_REFLECT = 2, /* it repeats, and every second copy is mirrored */
    BRIO_EXTEND_NONE = 3     /* nothing */
} brio_extend;

/* Colours mix as in brio_color_mix. Two stops at one position make a hard edge, which is anti-aliased. */
typedef struct brio_paint_stop {
    float at;         /* from 0 to 1 */
    brio_color color; /* straight */
    brio_ease ease;   /* shapes the segment that ends here */
} brio_paint_stop;

typedef struct brio_paint_desc {
    brio_paint_type type;
    brio_extend extend;       /* of a linear or radial gradient; of a pattern, along x */
    brio_transform transform; /* moves the whole paint; all zero leaves it where it is */

    const brio_paint_stop *stops; /* in order; at least one */
    uint32_t stop_count;
    brio_vec2 from, to;
    /* A radial gradient starts on the circle of `focus_radius` round `from` + `focus`, as SVG's fx, fy and fr have it.
     * If that reaches outside the end circle, only the cone that touches both is painted. */
    brio_vec2 focus;
    double focus_radius;

    const brio_image *image; /* borrowed, as a quad's is */
    brio_pixel_box region;   /* the part of the image in use; all zero means all of it */
    brio_extend extend_y;
    brio_filter filter;

    /* Optional, for a cross-fade: the colour is `other_share` of the way, from 0 to 1, to the other paint's. */
    const struct brio_paint_desc *other;
    float other_share;
} brio_paint_desc;

/* Every call that takes a paint checks it. */
BRIO_API brio_result brio_paint_check(const brio_paint_desc *paint, brio_error *error);

/* Paints `count` quads of the list from `first` on: the paint multiplies their colour and their image, and replaces any
 * paint that they had. `space` maps the paint's coordinates to output pixels, as a pen's transform does; with NULL they
 * are each quad's own. The paint is copied into the list, and from then on moves with each quad's matrix. */
BRIO_API brio_result brio_paint_quads(brio_draw_list *list, size_t first, size_t count, const brio_paint_desc *paint,
                                      const brio_transform *space, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

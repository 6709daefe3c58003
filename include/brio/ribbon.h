/* Ribbons: bands through a row of points, whose width and colour change along their length. */
#ifndef BRIO_RIBBON_H
#define BRIO_RIBBON_H

#include <brio/particles.h>
#include <brio/spread.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_RIBBON_POINTS 65536 /* in one ribbon */
#define BRIO_MAX_RIBBON_SECONDS 60   /* of the past that one shows */

typedef enum brio_ribbon_cap { BRIO_RIBBON_ROUND = 0, BRIO_RIBBON_BUTT = 1 } brio_ribbon_cap;

/* How a ribbon looks. Stops go by the share of its length, from 0 at its head to 1 at its tail. No value is random. */
typedef struct brio_ribbon_style {
    brio_spread width; /* all zero means 8; a blade's counts from its points towards their hilts, and then means all */
    brio_spread color; /* all zero means white */
    double feather;    /* the width of a soft edge, centred on each side; at most the ribbon's own there */
    brio_ribbon_cap cap;
    double hilt_fade; /* how much fainter a blade is on its hilt's side, from 0 to 1 */

    const brio_image *image; /* optional and borrowed; its right side is at the head */
    brio_pixel_box region;   /* the part of it in use; all zero means all of it */
    double image_length;     /* the units that one copy takes; 0 stretches one over the whole length */
    double image_offset;     /* the units by which the copies are moved towards the tail */
} brio_ribbon_style;

typedef struct brio_ribbon_point {
    brio_vec2 at;
    brio_vec2 hilt; /* of a blade */
    bool gap;       /* nothing joins it to the next point, and that distance does not count */
} brio_ribbon_point;

typedef struct brio_ribbon_desc {
    const brio_ribbon_point *points; /* from the head to the tail, in the pen's space */
    size_t count;
    brio_ribbon_style style;
    bool blade; /* it spans from each point to its hilt, as a sword's trail does; else it is centred on the points */
    /* For points that are samples of a motion: gentle bends between them become curves, while corners stay, and a
     * ribbon that is shorter than it is wide narrows to its length, so that it vanishes when the motion stops. */
    bool trail;
} brio_ribbon_desc;

/* Appends one quad, or none if the ribbon has no length or lies outside the pen's clip. It is one even picture: where
 * it crosses itself, the part nearer the head lies on top, and nothing is blended twice. */
BRIO_API brio_result brio_ribbon_draw(const brio_ribbon_desc *ribbon, const brio_pen *pen, brio_draw_list *list,
                                      brio_error *error);

/* Appends a trail for each particle, along its way in the last `seconds` of its own time; after its death the tail
 * catches up. The style's colour multiplies the particle's, and a width of all zero tapers from the particle's own.
 * Call it before brio_emitter_draw, so that the particles lie on top. */
BRIO_API brio_result brio_emitter_draw_ribbons(brio_emitter *emitter, double time, double seconds,
                                               const brio_ribbon_style *style, const brio_pen *pen,
                                               brio_draw_list *list, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

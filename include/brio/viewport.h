/* Viewports: how a scene of one size meets an output of another. */
#ifndef BRIO_VIEWPORT_H
#define BRIO_VIEWPORT_H

#include <brio/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum brio_viewport_mode {
    BRIO_VIEWPORT_FIT = 0,     /* the whole scene, undistorted, between bars */
    BRIO_VIEWPORT_FILL = 1,    /* no bars: the scene's sides are cut off */
    BRIO_VIEWPORT_STRETCH = 2, /* the whole scene, distorted */
    BRIO_VIEWPORT_EXTEND = 3,  /* as fit, with more of the world in place of the bars */
    BRIO_VIEWPORT_SCREEN = 4   /* no scaling: a unit is a point, from the top left */
} brio_viewport_mode;

typedef struct brio_viewport_desc {
    uint32_t struct_size;
    brio_vec2 size;        /* the scene's design size */
    int32_t width, height; /* the output, in pixels */
    brio_viewport_mode mode;
    bool integer_scale; /* whole pixels per unit, wherever the output has room for one */
    double pixel_ratio; /* pixels per point; 0 means 1 */
} brio_viewport_desc;
#define BRIO_VIEWPORT_DESC(...) ((brio_viewport_desc){.struct_size = sizeof(brio_viewport_desc), __VA_ARGS__})

typedef struct brio_viewport {
    brio_transform transform; /* scene units to output pixels */
    brio_rect view;           /* what is visible, in scene units */
    brio_pixel_box pixels;    /* where it shows; the rest of the output is bars */
    double pixel_ratio;       /* pixels per point */
} brio_viewport;

BRIO_API brio_result brio_viewport_compute(const brio_viewport_desc *desc, brio_viewport *out, brio_error *error);

/* From scene units in the view to points of the window, and back. Each returns whether the place is visible, and writes
 * *out either way. */
BRIO_API bool brio_viewport_project(const brio_viewport *viewport, brio_vec2 place, brio_vec2 *out);
BRIO_API bool brio_viewport_unproject(const brio_viewport *viewport, brio_vec2 point, brio_vec2 *out);

#ifdef __cplusplus
}
#endif

#endif

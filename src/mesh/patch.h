/* A patch: the texels that a quad samples, cut from one mip level, averaged over its taps, and framed by a gutter. With
 * it, a plain bilinear sampler extends or wraps a region's edge as the rasteriser does, wherever in a texture the patch
 * lies. */
#ifndef BRIO_MESH_PATCH_H
#define BRIO_MESH_PATCH_H

#include "draw/taps.h"

#define BRIO_GUTTER 2 /* texels */

/* The region along one axis, at one level. */
typedef struct brio_patch_axis {
    int32_t first, count; /* the level's texels that lie wholly inside it */
    int32_t length;       /* of the patch without its gutter: a short repeat is in it several times */
    bool repeats;
    double scale, offset; /* from a quad's source coordinate to those texels */
} brio_patch_axis;

typedef struct brio_patch {
    const brio_image *image;
    brio_pixel_box region;
    brio_filter filter;
    brio_patch_axis axes[2];
    int32_t tap_count;
    brio_tap taps[BRIO_MAX_TAPS]; /* all of one level */
} brio_patch;

/* For a quad with an image, along whose axes a pixel spans `spans` texels. False if no level fits in `max_side`. */
bool brio_patch_choose(const brio_quad *quad, const double spans[2], int32_t max_side, brio_patch *out);
/* Equal for patches with equal texels. */
uint64_t brio_patch_hash(const brio_patch *patch);
/* With the gutter. */
int32_t brio_patch_side(const brio_patch *patch, int axis);
/* Writes it in packed rows. Returns whether the region's outermost texels are all but transparent. */
bool brio_patch_fill(const brio_patch *patch, uint8_t *pixels);

#endif

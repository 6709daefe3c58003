/* A strip's vertices and indices. Where it overlaps itself, a GPU blends it twice. */
#ifndef BRIO_MESH_RIBBONS_H
#define BRIO_MESH_RIBBONS_H

#include "mesh/triangles.h"

/* Texels of its image that a pixel spans, along it and across. */
void brio_strip_spans(const brio_quad *quad, double spans[2]);
/* The pixels of `clip` that its box leaves of it. */
brio_pixel_box brio_strip_clip(const brio_quad *quad, brio_pixel_box clip);
/* `patch` is NULL for a strip without an image. */
brio_result brio_add_strip(brio_triangles *out, const brio_quad *quad, const brio_patch *patch,
                           const brio_coloring *coloring, brio_error *error);

#endif

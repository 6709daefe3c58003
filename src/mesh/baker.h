/* Baking: the rasteriser draws what triangles cannot, a box of the frame at a time, for the GPU to show as a texture.
 *
 * Outlines, paints and most layers are baked alone, on nothing. What depends on the picture behind it, as a backdrop or
 * most blend modes do, is baked together with all that comes before it in its box. */
#ifndef BRIO_MESH_BAKER_H
#define BRIO_MESH_BAKER_H

#include <brio/raster.h>

#include "raster/layers/plan.h"

enum { BRIO_MAX_STACKS = 4 };

/* A quad, or an outermost layer with all that is in it. */
typedef struct brio_item {
    uint32_t first, end;
    brio_pixel_box box; /* the pixels that it may change */
    brio_blend blend;   /* by which its own picture meets what is behind it */
    bool needs_backdrop;
} brio_item;

/* A box in which all the quads before `end` are baked as one. */
typedef struct brio_stack {
    brio_pixel_box box;
    uint32_t end;
} brio_stack;

/* All zero, with the first two set, is empty. */
typedef struct brio_baker {
    brio_allocator allocator;
    brio_jobs jobs;
    brio_raster *raster; /* made when it is first needed */
    brio_layer_plan plan;
    brio_pixel_box frame;
    uint64_t frame_number;
    brio_stack stacks[BRIO_MAX_STACKS]; /* in the order of their ends */
    uint32_t stack_count;

    brio_draw_list staged; /* the quads to bake, moved to the corner of `drawn` */
    brio_pixel_box drawn;
    uint8_t *pixels; /* those of `drawn`, premultiplied */
    size_t pixel_capacity;
} brio_baker;

void brio_baker_release(brio_baker *baker);

/* Checks the list's quads and marks, and finds its stacks. A target that is not opaque gets at most one. */
brio_result brio_baker_plan(brio_baker *baker, const brio_draw_list *list, brio_pixel_box frame, bool opaque,
                            brio_error *error);

/* Whether the quad is no more than triangles can draw. */
bool brio_is_for_triangles(const brio_quad *quad);
/* The item that starts at a quad. `layer` counts the layers before it, and is moved past the item's. */
brio_item brio_read_item(const brio_baker *baker, const brio_draw_list *list, uint32_t first, uint32_t *layer);

/* These choose what to bake next, and give a hash of the picture. A lone quad is baked white, to be tinted. */
brio_result brio_stage_item(brio_baker *baker, const brio_draw_list *list, const brio_item *item, uint64_t *hash,
                            brio_error *error);
brio_result brio_stage_stack(brio_baker *baker, const brio_draw_list *list, brio_stack stack, brio_color background,
                             uint64_t *hash, brio_error *error);
/* The result is to be blended over the background, so a translucent one is taken out of it again. */
brio_result brio_bake(brio_baker *baker, brio_error *error);

#endif

/* Drawing one tile of a list that has layers. Marks are in no bin: a tile's quads and the plan's layers are walked side
 * by side. What a layer needs besides the tile comes from a stack of buffers that are laid out like it. */
#ifndef BRIO_RASTER_LAYERS_PAINTER_H
#define BRIO_RASTER_LAYERS_PAINTER_H

#include "raster/layers/plan.h"
#include "raster/tiles.h"

/* A run of a list's quads, sorted into tiles that start at (x, y) of the frame. */
typedef struct brio_view {
    const brio_layer_plan *plan;
    const brio_quad *quads; /* the run's, placed relative to (x, y) */
    const brio_bins *bins;
    uint32_t first; /* the run's place in the list */
    int32_t x, y;
} brio_view;

/* A stretch of a frame's list, which is drawn over all that comes before it. It starts outside all layers. It may end
 * inside some, which are then drawn as if they had no marks. */
typedef struct brio_stretch {
    uint32_t first, end; /* quads */
    uint32_t first_layer, end_layer;
    uint32_t first_pass, end_pass;
    int16_t *before; /* the frame's tiles, one after another, or NULL at the start of the list */
} brio_stretch;

static inline brio_stretch brio_whole_list(const brio_layer_plan *plan, size_t quad_count) {
    return (brio_stretch){.end = (uint32_t)quad_count, .end_layer = plan->layer_count, .end_pass = plan->pass_count};
}

/* The part of a stretch that comes before a pass's layer. */
static inline brio_stretch brio_stretch_before(brio_stretch stretch, const brio_layer_plan *plan,
                                               const brio_pass *pass) {
    stretch.end = plan->layers[pass->layer].begin;
    stretch.end_layer = pass->layer;
    stretch.end_pass = plan->layers[pass->layer].pass;
    return stretch;
}

/* What one thread draws with. */
typedef struct brio_tools {
    const brio_frame *frame;
    uint32_t worker;
    int16_t *stack;
} brio_tools;

/* Each sets `area` of a tile's pixels. It lies in that tile, and is in the view's coordinates. */
void brio_paint_section(const brio_tools *tools, const brio_view *view, const brio_section *section, uint32_t tile,
                        brio_pixel_box area, int16_t *pixels);
void brio_paint_stretch(const brio_tools *tools, const brio_view *view, brio_color background,
                        const brio_stretch *stretch, uint32_t tile, brio_pixel_box area, int16_t *pixels);

/* A hash of all that a section, or a stretch from the start of the list, draws in the area. The passes must have their
 * keys. */
uint64_t brio_sign_section(const brio_view *view, const brio_section *section, uint32_t tile, brio_pixel_box area);
uint64_t brio_sign_tile(const brio_view *view, brio_color background, const brio_stretch *stretch, uint32_t tile,
                        brio_pixel_box area);
uint64_t brio_sign_quad(uint64_t seed, const brio_quad *quad);

/* Copies the pixels of `box`, which lies in both. */
void brio_copy_surface(const brio_surface *to, const brio_surface *from, brio_pixel_box box);

/* The part of a tile's pixels that `area` takes, as a surface of the frame. */
brio_surface brio_tile_surface(const brio_view *view, int16_t *pixels, brio_pixel_box area);

#endif

/* Running the passes of a stretch: each draws its source and its map into surfaces, and runs its filters as far as the
 * last one's preparation. A large pass spreads each step over the threads, and small ones take a thread each. */
#ifndef BRIO_RASTER_LAYERS_PASSES_H
#define BRIO_RASTER_LAYERS_PASSES_H

#include "raster/layers/copies.h"

/* What passes work in, kept from frame to frame. All zero is empty. */
typedef struct brio_pass_runner {
    brio_section_copies copies;
    uint32_t *levels; /* the first pass of each */
    size_t level_capacity;
    size_t small_quads; /* the most of any small pass so far */
} brio_pass_runner;

/* One list of a frame, with the memory to draw it in. */
typedef struct brio_subframe {
    const brio_frame *frame;
    brio_layer_plan *plan;
    brio_view view;
    brio_color background;
    brio_stretch stretch;
    char *blocks;    /* of the passes */
    int16_t *stacks; /* one for each worker */
    uint32_t stack_buffers;
} brio_subframe;

static inline brio_tools brio_tools_of(const brio_subframe *subframe, uint32_t worker) {
    const size_t offset = (size_t)worker * subframe->stack_buffers * BRIO_TILE_CHANNELS;
    return (brio_tools){subframe->frame, worker, subframe->stacks + offset};
}

/* Points the last filter at the pass's block. Running a pass does this too. */
void brio_address_pass(const brio_subframe *subframe, brio_pass *pass);
brio_result brio_run_passes(brio_pass_runner *runner, const brio_subframe *subframe, brio_error *error);
void brio_pass_runner_release(brio_pass_runner *runner, const brio_allocator *allocator);

/* The tiles that a box meets, which is not empty and has no side below 0, and its part in each of them. */
uint32_t brio_count_tiles(brio_pixel_box box);
brio_pixel_box brio_tile_part(brio_pixel_box box, uint32_t index);

static inline uint32_t brio_tile_of(const brio_bins *bins, brio_pixel_box part) {
    return (uint32_t)part.top / BRIO_TILE_HEIGHT * bins->columns + (uint32_t)part.left / BRIO_TILE_WIDTH;
}

#endif

/* Where the passes' blocks lie in the one piece of memory that they share. A list whose passes would take much of it is
 * drawn in several stretches, each of which uses it afresh. Otherwise a block stays where it is for as long as the next
 * sub-frames have the same pass. */
#ifndef BRIO_RASTER_LAYERS_MEMORY_H
#define BRIO_RASTER_LAYERS_MEMORY_H

#include "base/table.h"
#include "raster/layers/painter.h"

/* All zero is empty. */
typedef struct brio_placer {
    struct brio_placed_block *blocks, *earlier; /* of this sub-frame and the last, from the lowest */
    size_t count, capacity, earlier_capacity;
    brio_table by_key;
    uint64_t size; /* that all so far need */
} brio_placer;

/* The jobs that a pass's filters run on. */
const brio_jobs *brio_pass_jobs(const brio_pass *pass, const brio_jobs *jobs);
/* Lays out each pass's block, and sets all of its last filter but the addresses. */
void brio_size_passes(brio_layer_plan *plan, const brio_raster *raster);
/* Gives each pass its key. */
void brio_key_passes(brio_layer_plan *plan, const brio_view *view, brio_color background);

/* Moves on to the list's next stretch, from one that is all zero at first. It leaves `before` alone. */
void brio_next_stretch(const brio_frame *frame, const brio_layer_plan *plan, uint32_t quad_count,
                       brio_stretch *stretch);

/* Forgets the last frame's blocks. */
void brio_placer_reset(brio_placer *placer);
/* Sets the offsets of the next sub-frame's passes, and which of them are kept. */
brio_result brio_place_passes(brio_placer *placer, const brio_frame *frame, brio_layer_plan *plan, uint32_t quad_count,
                              brio_error *error);
void brio_placer_release(brio_placer *placer, const brio_allocator *allocator);

/* A surface in a block. Its rows take an odd count of cache lines, so that a column is spread over the cache's sets. */
static inline brio_surface brio_block_surface(void *memory, brio_pixel_box box) {
    const int32_t lines = (box.right - box.left + 7) / 8 | 1;
    return (brio_surface){memory, lines * 8 * 4, box};
}

#endif

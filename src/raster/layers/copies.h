/* A section's quads, moved so that its surface starts at (0, 0), which lets that lie off the frame. */
#ifndef BRIO_RASTER_LAYERS_COPIES_H
#define BRIO_RASTER_LAYERS_COPIES_H

#include "raster/layers/painter.h"

typedef struct brio_section_copy {
    brio_draw_list list;
    brio_bins bins;
    brio_view view; /* of those */
} brio_section_copy;

/* They keep their memory from frame to frame. All zero is empty. */
typedef struct brio_section_copies {
    brio_section_copy *items;
    size_t capacity;
} brio_section_copies;

brio_result brio_reserve_copies(brio_section_copies *copies, const brio_allocator *allocator, size_t count,
                                brio_error *error);
void brio_release_copies(brio_section_copies *copies, const brio_allocator *allocator);

/* Makes room for that many quads, on a small surface. */
brio_result brio_reserve_copy(brio_section_copy *copy, const brio_allocator *allocator, size_t count,
                              brio_error *error);
/* `whole` is the view of the section's list, and `box` the surface's. */
brio_result brio_copy_section(brio_section_copy *copy, const brio_raster *raster, const brio_view *whole,
                              const brio_section *section, brio_pixel_box box, brio_error *error);

#endif

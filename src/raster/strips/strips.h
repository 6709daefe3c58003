/* Drawing a quad that has a strip. */
#ifndef BRIO_RASTER_STRIPS_STRIPS_H
#define BRIO_RASTER_STRIPS_STRIPS_H

#include "raster/kernel.h"

void brio_draw_strip_scalar(const brio_kernel *kernel, const brio_quad *quad, brio_pixel_box area, int16_t *pixels);
void brio_draw_strip_simd(const brio_kernel *kernel, const brio_quad *quad, brio_pixel_box area, int16_t *pixels);

/* As brio_draw_block. */
static inline void brio_draw_strip(const brio_kernel *kernel, const brio_quad *quad, brio_pixel_box area,
                                   int16_t *pixels) {
    (brio_takes_plain_twin(kernel->is_scalar) ? brio_draw_strip_scalar : brio_draw_strip_simd)(kernel, quad, area,
                                                                                               pixels);
}

#endif

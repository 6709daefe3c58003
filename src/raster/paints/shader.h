/* The colours of a quad's paint, pixel by pixel. */
#ifndef BRIO_RASTER_PAINTS_SHADER_H
#define BRIO_RASTER_PAINTS_SHADER_H

#include "raster/kernel.h"

typedef struct brio_shader brio_shader;

/* A paint as it lies on the part of one quad that is in one tile. */
struct brio_shader {
    void (*shade)(const brio_shader *shader, int32_t x, int32_t y, int32_t width, int32_t height, int16_t *out);
    bool opaque; /* every pixel has full alpha, so in the normal mode a covered one can be shaded into the tile itself */
};

/* For a quad with a paint, and an `area` of the target within one tile. The shader gives the paint times `tint`, which
 * is as brio_make_tint makes it; NULL is white. */
void brio_shader_start(brio_shader *shader, const brio_kernel *kernel, const brio_quad *quad, brio_pixel_box area,
                       const int32_t tint[4]);

/* Sets a rectangle of pixels as a tile holds them, in rows BRIO_TILE_STRIDE apart. x and y count from the area's top
 * left, and `out` is the place of that pixel (x, y). It may read and write back 8 pixels past a row's end. A pixel does
 * not depend on the rectangle that it is asked for in, and one call for several rows is cheaper than one for each. */
static inline void brio_shade(const brio_shader *shader, int32_t x, int32_t y, int32_t width, int32_t height,
                              int16_t *out) {
    shader->shade(shader, x, y, width, height, out);
}

#endif

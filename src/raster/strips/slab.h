/* A strip's parts are merged in a slab of rows, which is then blended into the tile once. A slab's pixels are a tile's,
 * without the quad's colour. */
#ifndef BRIO_RASTER_STRIPS_SLAB_H
#define BRIO_RASTER_STRIPS_SLAB_H

#include "base/number.h"
#include "draw/strip.h"
#include "raster/paints/sample_lanes.h"

#define FAR_PIXELS 1e12

enum { SLAB_PIXELS = 3584, SLAB_MARGIN = 8 }; /* a vector may reach that far past a row's end */

/* Its pixel (x, y) has its centre at (x, y), counted from the area's first. */
typedef struct slab {
    const brio_quad *quad;
    const brio_strip *strip;
    brio_transform to_pixels, from_pixels; /* the quad's own space */
    int32_t width, top, bottom;
    int32_t stride; /* in channels */
    bool is_used;   /* until it is, it has not been cleared either */
    int16_t *pixels;
    int16_t *covered;                  /* of a blade: laid out as the pixels are, with INT16_MAX as all */
    brio_span spans[BRIO_TILE_HEIGHT]; /* what has been drawn on */
} slab;

/* The pixels whose centres lie in a rectangle. False if there are none; else the slab is ready. */
static inline bool enter_slab(slab *self, double left, double top, double right, double bottom, brio_pixel_box *out) {
    if (!(bottom >= self->top && top < self->bottom && right >= 0 && left < self->width)) return false;
    *out = (brio_pixel_box){(int16_t)ceil(brio_max(left, 0)), (int16_t)ceil(brio_max(top, self->top)),
                            (int16_t)(brio_min(right, self->width - 1) + 1),
                            (int16_t)(brio_min(bottom, self->bottom - 1) + 1)};
    if (self->is_used) return true;
    const size_t bytes = (size_t)((self->bottom - self->top) * self->stride) * sizeof *self->pixels;
    memset(self->pixels, 0, bytes);
    if (self->covered) memset(self->covered, 0, bytes);
    for (int32_t y = self->top; y < self->bottom; y++) self->spans[y] = (brio_span){INT16_MAX, 0};
    self->is_used = true;
    return true;
}

/* Returns the place of that row's first pixel. */
static inline ptrdiff_t enter_row(slab *self, int32_t y, int32_t begin, int32_t end) {
    brio_span *span = &self->spans[y];
    span->begin = (int16_t)(begin < span->begin ? begin : span->begin);
    span->end = (int16_t)(end > span->end ? end : span->end);
    return (ptrdiff_t)(y - self->top) * self->stride;
}

static inline brio_plane make_plane(double start, double per_x, double per_y) {
    return (brio_plane){(float)brio_clamp(start, -FAR_PIXELS, FAR_PIXELS),
                        (float)brio_clamp(per_x, -FAR_PIXELS, FAR_PIXELS),
                        (float)brio_clamp(per_y, -FAR_PIXELS, FAR_PIXELS)};
}

BRIO_LANES_INLINE floats plane_at(brio_plane plane, floats x, int32_t y) {
    return (plane.start + plane.per_y * (float)y) + plane.per_x * x;
}

/* For a part along which the image's place changes by `steps` from pixel to pixel, in shares of its region. */
static inline void open_image(const slab *self, brio_transform steps, brio_sampler *sampler) {
    const brio_quad *quad = self->quad;
    const double width = quad->region.right - quad->region.left, height = quad->region.bottom - quad->region.top;
    const brio_extend extend[2] = {quad->flags & BRIO_QUAD_REPEAT_X ? BRIO_EXTEND_REPEAT : BRIO_EXTEND_PAD,
                                   BRIO_EXTEND_PAD};
    steps = (brio_transform){steps.a * width, steps.b * height, steps.c * width, steps.d * height, 0, 0};
    brio_sampler_make(sampler, quad->image, quad->region, (brio_filter)quad->filter, extend, &steps);
}

BRIO_LANES_INLINE pixel_run read_image(const brio_sampler *sampler, floats u, floats v) {
    return sample_image(sampler, u * sampler->size[0], v * sampler->size[1]);
}

BRIO_LANES_INLINE pixel_run white_sample(void) {
    return (pixel_run){all_shorts(-BRIO_WHITE), all_shorts(-BRIO_WHITE)};
}

/* The share is from 0 to 1. */
BRIO_LANES_INLINE pixel_run mix_ribs(const brio_rib *from, floats share) {
    return lerp_runs(run_of(from[0].color), run_of(from[1].color), spread_lanes(words_of(share * INT16_MAX)));
}

BRIO_LANES_INLINE floats alphas_of(pixel_run run) {
#ifdef BRIO_LANES_AVX2
    const words high = __builtin_shufflevector((words)run.left, (words)run.right, 1, 3, 9, 11, 5, 7, 13, 15);
#else
    const words high = __builtin_shufflevector((words)run.left, (words)run.right, 1, 3, 5, 7);
#endif
    return __builtin_convertvector(high >> 16, floats);
}

/* `upper`, and as much of `lower` as makes it as opaque as that is. Drawing a pixel twice changes nothing. */
BRIO_LANES_INLINE pixel_run lay_over(pixel_run lower, pixel_run upper) {
    const floats under = alphas_of(lower);
    if (!any_lane(under > 0)) return upper;
    const pixel_run rest = multiply_runs(lower, spread_share((under - alphas_of(upper)) / under));
    return (pixel_run){add_up_to_white(upper.left, -rest.left), add_up_to_white(upper.right, -rest.right)};
}

#endif

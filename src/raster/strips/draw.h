/* The kernel of strips, for draw_scalar.c and draw_simd.c, which name it with BRIO_DRAW_STRIP. */
#include "draw/quad.h"
#include "raster/edges.h"
#include "raster/layers/pixels.h"
#include "raster/paints/shader.h"
#include "raster/strips/blade.h"
#include "raster/strips/line.h"
#include "raster/strips/strips.h"

#define ALL_SIDES (BRIO_QUAD_ABUT_LEFT | BRIO_QUAD_ABUT_TOP | BRIO_QUAD_ABUT_RIGHT | BRIO_QUAD_ABUT_BOTTOM)

/* What a slab goes through on its way into the tile. */
typedef struct finish {
    const brio_kernel *kernel;
    int16_t tint[4];
    const brio_span *spans; /* of the box, if it cuts the strip; else NULL */
    const brio_shader *shader;
} finish;

static void paint_row(const brio_shader *shader, int16_t *source, int32_t begin, int32_t y, int32_t count) {
    int16_t paint[BRIO_TILE_STRIDE] = {0};
    brio_shade(shader, begin, y, count, 1, paint);
    for (int32_t i = 0; i < count * 4; i += BRIO_SHORT_LANES)
        store_shorts(source + i, scale_by_channel(load_shorts(source + i), load_shorts(paint + i)));
}

/* Beyond a row's span the slab is zero, which changes no pixel. */
BRIO_LANES_INLINE void blend_row(brio_blend blend, const int16_t tint[4], const int16_t *source, int16_t *pixels,
                                 int32_t count) {
    for (int32_t i = 0; i < count * 4; i += BRIO_SHORT_LANES) {
        const shorts tinted = multiply_q15(-load_shorts(source + i), all_pixels(tint));
        store_shorts(pixels + i, blend_pixels(blend, tinted, load_shorts(pixels + i)));
    }
}

static void finish_slab(const slab *self, const finish *how, int16_t *pixels) {
    const brio_blend blend = (brio_blend)self->quad->blend;
    for (int32_t y = self->top; y < self->bottom; y++) {
        brio_span span = self->spans[y];
        int16_t *row = self->pixels + (ptrdiff_t)(y - self->top) * self->stride;
        if (how->spans) {
            if (span.begin < how->spans[y].begin) span.begin = how->spans[y].begin;
            if (span.end > how->spans[y].end) span.end = how->spans[y].end;
            memset(row + span.end * 4, 0, sizeof *row * 4 * SLAB_MARGIN);
        }
        if (span.begin >= span.end) continue;
        const int32_t count = span.end - span.begin;
        int16_t *source = row + span.begin * 4, *to = pixels + y * BRIO_TILE_STRIDE + span.begin * 4;
        if (how->shader) paint_row(how->shader, source, span.begin, y, count);
        if (blend == BRIO_BLEND_NORMAL) {
            blend_row(BRIO_BLEND_NORMAL, how->tint, source, to, count);
        } else if (blend <= BRIO_BLEND_SCREEN) {
            blend_row(blend, how->tint, source, to, count);
        } else {
            for (int32_t i = 0; i < count * 4; i += BRIO_SHORT_LANES)
                store_shorts(source + i, multiply_q15(-load_shorts(source + i), all_pixels(how->tint)));
            brio_blend_row(how->kernel, blend, to, source, count);
        }
    }
}

void BRIO_DRAW_STRIP(const brio_kernel *kernel, const brio_quad *quad, brio_pixel_box area, int16_t *pixels) {
    _Alignas(32) int16_t room[SLAB_PIXELS * 4];
    slab self;
    self.quad = quad;
    self.strip = quad->detail->strip;
    self.to_pixels = brio_quad_transform(quad);
    self.to_pixels.tx -= area.left + 0.5;
    self.to_pixels.ty -= area.top + 0.5;
    if (!brio_transform_invert(&self.to_pixels, &self.from_pixels)) return;
    self.width = area.right - area.left;
    self.stride = (self.width + SLAB_MARGIN) * 4;
    self.pixels = room;
    self.covered = self.strip->is_blade ? room + SLAB_PIXELS * 2 : NULL;

    finish how = {.kernel = kernel};
    int32_t tint[4];
    brio_make_tint(quad, 1, tint);
    for (int c = 0; c < 4; c++) how.tint[c] = (int16_t)tint[c];
    brio_span spans[BRIO_TILE_HEIGHT];
    brio_edges sides;
    if (quad->flags & ALL_SIDES && brio_edges_make(quad, &sides)) {
        brio_crossings edges[2];
        brio_edges_cross_rows(&sides, edges);
        kernel->find_spans(edges, 2, area, spans);
        how.spans = spans;
    }
    brio_shader shader;
    if (quad->detail->paint) {
        brio_shader_start(&shader, kernel, quad, area, NULL);
        how.shader = &shader;
    }

    const int32_t height = area.bottom - area.top, rows = SLAB_PIXELS * (self.covered ? 2 : 4) / self.stride;
    for (self.top = 0; self.top < height; self.top += rows) {
        self.bottom = self.top + rows < height ? self.top + rows : height;
        self.is_used = false;
        (self.strip->is_blade ? draw_blade : draw_line)(&self);
        if (self.is_used) finish_slab(&self, &how, pixels);
    }
}

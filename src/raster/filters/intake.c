#include "raster/filters/intake.h"

#include "raster/filters/pyramid.h"

#include <string.h>

enum { BORDER = 3, PIXEL_BYTES = 4 * sizeof(int16_t) };

/* Writes exactly the columns from `left` up to `right`, since other threads write those beside them. */
static void halve_span(const brio_filter_rows *kernels, const brio_buffer *from, const brio_buffer *half, int32_t left,
                       int32_t right, int32_t y) {
    _Alignas(32) int16_t spare[4][BRIO_TILE_ROW], wide[BRIO_TILE_ROW];
    for (int32_t count; left < right; left += count) {
        count = brio_least(right - left, BRIO_TILE_WIDTH / 2);
        const int16_t *rows[4];
        for (int i = 0; i < 4; i++)
            rows[i] = brio_buffer_read(from, 2 * left - 1, 2 * y - 1 + i, 2 * count + 2, spare[i]);
        kernels->halve_down(wide, rows, (2 * count + 2) * 4);
        kernels->halve_across(spare[0], wide, count, 4);
        memcpy(brio_buffer_at(half, left, y), spare[0], (size_t)count * PIXEL_BYTES);
    }
}

/* What can be halved from the tile's own pixels. */
static brio_area inside_of(brio_area tile) {
    return (brio_area){(tile.left + 2) >> 1, (tile.top + 2) >> 1, (tile.right - 1) >> 1, (tile.bottom - 1) >> 1};
}

brio_buffer brio_intake_buffer(const brio_filter_pass *pass, brio_filter_work *work) {
    const brio_buffer source = brio_buffer_of(&pass->source);
    return brio_work_buffer(work, brio_halved_box(&source, (brio_levels){1, 1}), 4, source.extend);
}

void brio_intake_tile(const brio_filter_pass *pass, const brio_buffer *half, const brio_surface *tile) {
    const brio_filter_rows *kernels = brio_choose_filter_rows(pass->simd);
    const brio_buffer from = brio_buffer_of(tile);
    const brio_area box = from.box, inside = inside_of(box);
    for (int32_t y = inside.top; y < inside.bottom; y++) halve_span(kernels, &from, half, inside.left, inside.right, y);
    const int32_t width = box.right - box.left, last = box.right - BORDER;
    for (int32_t y = box.top; y < box.bottom; y++) {
        int16_t *out = brio_surface_at(&pass->source, box.left, y);
        if (y < box.top + BORDER || y >= box.bottom - BORDER || width < BORDER) {
            memcpy(out, brio_surface_at(tile, box.left, y), (size_t)width * PIXEL_BYTES);
        } else {
            memcpy(out, brio_surface_at(tile, box.left, y), (size_t)BORDER * PIXEL_BYTES);
            memcpy(brio_surface_at(&pass->source, last, y), brio_surface_at(tile, last, y),
                   (size_t)BORDER * PIXEL_BYTES);
        }
    }
}

typedef struct seams {
    const brio_filter_pass *pass;
    const brio_filter_rows *kernels;
    brio_buffer source, half;
} seams;

static void seam_band(const void *context, brio_area band, uint32_t worker) {
    const seams *all = context;
    const brio_area box = all->source.box;
    (void)worker;
    for (int32_t y = band.top; y < band.bottom; y++) {
        const int32_t top = 2 * y - ((2 * y - all->pass->tiles_y) & (BRIO_TILE_HEIGHT - 1));
        int32_t done = band.left;
        for (int32_t left = all->pass->tiles_x; left < box.right; left += BRIO_TILE_WIDTH) {
            const brio_area tile = {left, top, left + BRIO_TILE_WIDTH, top + BRIO_TILE_HEIGHT};
            const brio_area inside = inside_of(brio_area_overlap(tile, box));
            if (brio_area_is_empty(inside) || y < inside.top || y >= inside.bottom) continue;
            halve_span(all->kernels, &all->source, &all->half, done, inside.left, y);
            done = inside.right;
        }
        halve_span(all->kernels, &all->source, &all->half, done, band.right, y);
    }
}

void brio_intake_seams(const brio_filter_pass *pass, const brio_filter_work *work, const brio_buffer *half) {
    const seams all = {pass, work->rows, brio_buffer_of(&pass->source), *half};
    brio_work_run(work, half->box, seam_band, &all);
}

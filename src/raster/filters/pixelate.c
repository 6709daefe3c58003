/* Each cell gets the mean of what it covers, and each pixel the mean of the cells that cover it. A pixel that a border
 * crosses is shared both ways, so cells can have any size and move smoothly. */
#include "raster/filters/grid.h"
#include "raster/filters/kinds.h"

#include <math.h>

#define MAX_CELL 2048.0 /* pixels */

static brio_grid grid_of(const brio_placed_filter *filter) {
    const brio_filter_desc *desc = &filter->desc;
    return brio_grid_make(&filter->transform, (brio_vec2){(double)desc->pixelate.x, (double)desc->pixelate.y},
                          (double)desc->pixelate.size, 1, MAX_CELL);
}

/* Round the centres of the pixels that have a share in one cell. */
static brio_rect cell_bounds(const brio_grid *grid) {
    return brio_transform_bounds(&grid->to_pixels, (brio_rect){0, 0, 1 + 1 / grid->width, 1 + 1 / grid->height});
}

static brio_area reach(const brio_placed_filter *filter, brio_area area) {
    const brio_grid grid = grid_of(filter);
    const brio_rect cell = cell_bounds(&grid);
    return brio_area_grown(area, (int32_t)cell.width + 1, (int32_t)cell.height + 1);
}

typedef struct prepared {
    const brio_filter_rows *kernels;
    brio_grid grid;
    brio_buffer source, cells;
} prepared;

/* `part` is counted from the corner of the cell's `pixels`. */
static void sum_part(const prepared *kept, const brio_cell *cell, brio_area pixels, brio_area part, int64_t sums[5]) {
    const brio_buffer *source = &kept->source;
    const brio_area read = brio_area_moved(part, pixels.left, pixels.top);
    if (read.left >= source->box.left && read.right <= source->box.right && read.top >= source->box.top &&
        read.bottom <= source->box.bottom) {
        kept->kernels->sum_cell(sums, cell, brio_buffer_at(source, read.left, read.top), source->stride, part);
        return;
    }
    for (int32_t y = part.top; y < part.bottom; y++) {
        int16_t spare[BRIO_TILE_ROW];
        const int16_t *row = brio_buffer_read(source, read.left, pixels.top + y, part.right - part.left, spare);
        kept->kernels->sum_cell(sums, cell, row, 0, (brio_area){part.left, y, part.right, y + 1});
    }
}

/* One of a cell's axes, in pixels from its middle, which lies at (x, y). */
static brio_plane axis_of(double per_x, double per_y, double size, double x, double y) {
    return (brio_plane){(float)((per_x * (0.5 - x) + per_y * (0.5 - y)) * size), (float)(per_x * size),
                        (float)(per_y * size)};
}

static int32_t rounded(double value) {
    enum { OFFSET = 1 << 24 }; /* makes truncation round down */
    return (int32_t)(value + (OFFSET + 0.5)) - OFFSET;
}

static void average_cell(const prepared *kept, brio_vec2 middle, brio_vec2 half, int16_t mean[4]) {
    const brio_grid *grid = &kept->grid;
    const brio_area pixels = {rounded(middle.x - half.x), rounded(middle.y - half.y), rounded(middle.x + half.x),
                              rounded(middle.y + half.y)};
    const double x = middle.x - pixels.left, y = middle.y - pixels.top;
    const brio_cell cell = {axis_of(grid->to_cells.a, grid->to_cells.c, grid->width, x, y),
                            axis_of(grid->to_cells.b, grid->to_cells.d, grid->height, x, y),
                            (float)(grid->width + 1) / 2, (float)(grid->height + 1) / 2};
    const bool shows = kept->source.extend || !brio_area_is_empty(brio_area_overlap(pixels, kept->source.box));
    const int32_t width = pixels.right - pixels.left, height = shows ? pixels.bottom - pixels.top : 0;
    int64_t sums[5] = {0};
    for (int32_t top = 0; top < height; top += BRIO_TILE_HEIGHT) {
        for (int32_t left = 0; left < width; left += BRIO_TILE_WIDTH) {
            const brio_area part = {left, top, brio_least(left + BRIO_TILE_WIDTH, width),
                                    brio_least(top + BRIO_TILE_HEIGHT, height)};
            sum_part(kept, &cell, pixels, part, sums);
        }
    }
    const double scale = sums[4] > 0 ? BRIO_WHITE / (double)sums[4] : 0;
    for (int c = 0; c < 4; c++) mean[c] = (int16_t)((double)sums[c] * scale + 0.5);
}

static void average_band(const void *context, brio_area band, uint32_t worker) {
    const prepared *kept = context;
    const brio_grid *grid = &kept->grid;
    const brio_rect size = cell_bounds(grid);
    (void)worker;
    for (int32_t row = band.top; row < band.bottom; row++) {
        for (int32_t column = band.left; column < band.right; column++) {
            average_cell(kept, brio_transform_point(&grid->to_pixels, (brio_vec2){column + 0.5, row + 0.5}),
                         (brio_vec2){size.width / 2, size.height / 2}, brio_buffer_at(&kept->cells, column, row));
        }
    }
}

static void prepare(const brio_filter_pass *pass, brio_filter_work *work) {
    prepared *kept = brio_work_take(work, sizeof *kept);
    const brio_grid grid = grid_of(pass->filter);
    const brio_area cells =
        grid.wanted > 1 ? brio_grid_cells(&grid, brio_area_grown(brio_area_of(pass->area), 1, 1)) : (brio_area){0};
    const prepared made = {work->rows, grid, brio_buffer_of(&pass->source), brio_work_buffer(work, cells, 4, false)};
    brio_work_run(work, cells, average_band, &made);
    if (kept) *kept = made;
}

static void draw(const brio_filter_pass *pass, const brio_filter_rows *kernels, const brio_surface *target) {
    const prepared *kept = pass->memory;
    const brio_transform *to = &kept->grid.to_cells;
    const int32_t left = target->box.left, count = target->box.right - left;
    /* Cells of one pixel would still blur a picture that is not aligned with them, so below two they fade out. */
    const int16_t picture_share = brio_to_factor(2 - kept->grid.wanted);
    int16_t cells[BRIO_TILE_ROW], spare[BRIO_TILE_ROW];
    float drawn_row = NAN;
    for (int32_t y = target->box.top; y < target->box.bottom; y++) {
        const brio_cell_row row = {brio_ramp_of(to->a, to->c, to->tx, y), brio_ramp_of(to->b, to->d, to->ty, y),
                                   (float)kept->grid.width, (float)kept->grid.height};
        brio_offsets offsets;
        kernels->cell_offsets(&offsets, &row, left, 1);
        /* Upright cells give the same row again and again. */
        if (kept->grid.wanted > 1 && (to->b != 0 || to->c != 0 || offsets.y[0] != drawn_row)) {
            kernels->cell_offsets(&offsets, &row, left, count);
            kernels->warp(cells, &kept->cells, left, 0, &offsets, count);
            drawn_row = offsets.y[0];
        }
        const int16_t *picture = picture_share ? brio_buffer_read(&kept->source, left, y, count, spare) : cells;
        const int16_t *rows[3] = {picture, kept->grid.wanted > 1 ? cells : picture, picture};
        kernels->mix(brio_surface_at(target, left, y), rows, picture_share, 0, count * 4);
    }
}

const brio_filter_family *brio_pixelate_filter(void) {
    static const brio_filter_family family = {reach, NULL, prepare, draw};
    return &family;
}

/* Each cell gets the mean of what it covers, and each pixel the mean of the cells that cover it. A pixel that a border
 * crosses is shared both ways, so cells can have any size and move smoothly. */
#include "raster/filters/grid.h"
#include "raster/filters/kinds.h"

#include <math.h>
#include <string.h>

#define MAX_CELL 2048.0 /* pixels */

enum { WHOLE = 4096 }; /* a share of 1 */

static brio_grid grid_of(const brio_placed_filter *filter) {
    const brio_filter_desc *desc = &filter->desc;
    return brio_grid_make(&filter->transform, (brio_vec2){desc->pixelate.x, desc->pixelate.y}, desc->pixelate.size, 1,
                          MAX_CELL);
}

static brio_area reach(const brio_placed_filter *filter, brio_area area) {
    const brio_grid grid = grid_of(filter);
    const brio_rect cell =
        brio_transform_bounds(&grid.to_pixels, (brio_rect){0, 0, 1 + 1 / grid.width, 1 + 1 / grid.height});
    return brio_area_grown(area, (int32_t)cell.width + 1, (int32_t)cell.height + 1);
}

/* One of the grid's axes along a row of pixels. */
typedef struct axis {
    double start, step; /* the coordinate at column x is start + step * x */
    double size;        /* of a cell, in pixels */
    double columns;     /* that it takes to come a pixel nearer to a border; 0 if the row never does */
} axis;

static axis axis_of(double per_x, double per_y, double start, double size, int32_t y) {
    const double speed = fabs(per_x) * size;
    return (axis){start + per_y * (y + 0.5) + per_x * 0.5, per_x, size, per_x == 0 ? 0 : 1 / brio_max(speed, 1e-9)};
}

/* The share of the pixel at column x that lies in `cell`. Lowers *run to the columns for which that surely holds. */
static inline int32_t share_of(const axis *line, int32_t x, int32_t cell, int32_t *run) {
    const double place = line->start + line->step * x - cell;
    const double behind = place * line->size + 0.5, ahead = (1 - place) * line->size + 0.5;
    const double depth = brio_min(behind, ahead);
    if (line->columns > 0) {
        const double room = depth >= 1 ? (line->step > 0 ? ahead : behind) - 1 : -depth;
        *run = (int32_t)brio_clamp(room * line->columns + 1, 1, *run);
    }
    return (int32_t)(brio_clamp(depth, 0, 1) * WHOLE + 0.5);
}

typedef struct prepared {
    brio_grid grid;
    brio_buffer source, cells;
} prepared;

static void add_pixels(const brio_buffer *source, int32_t x, int32_t y, int32_t count, int64_t share, int64_t sums[4]) {
    typedef int16_t narrow __attribute__((vector_size(8)));
    typedef int32_t wide __attribute__((vector_size(16)));
    const bool inside = x >= source->box.left && x + count <= source->box.right;
    const int16_t *row = inside ? brio_buffer_row(source, x, y) : NULL;
    wide sum = {0};
    for (ptrdiff_t i = 0; i < count && (row || !inside); i++) {
        narrow pixel;
        memcpy(&pixel, row ? row + i * 4 : brio_buffer_pixel(source, x + (int32_t)i, y), sizeof pixel);
        sum += __builtin_convertvector(pixel, wide);
    }
    for (int c = 0; c < 4; c++) sums[c] += sum[c] * share;
}

static void average_cell(const prepared *kept, int32_t column, int32_t row, int16_t mean[4]) {
    const brio_grid *grid = &kept->grid;
    const brio_transform *to = &grid->to_cells;
    const brio_rect bounds =
        brio_transform_bounds(&grid->to_pixels, (brio_rect){column - 0.5 / grid->width, row - 0.5 / grid->height,
                                                            1 + 1 / grid->width, 1 + 1 / grid->height});
    const brio_area pixels = {(int32_t)floor(bounds.x + 0.5), (int32_t)floor(bounds.y + 0.5),
                              (int32_t)ceil(bounds.x + bounds.width - 0.5),
                              (int32_t)ceil(bounds.y + bounds.height - 0.5)};
    int64_t sums[4] = {0}, total = 0;
    const bool shows = kept->source.extend || !brio_area_is_empty(brio_area_overlap(pixels, kept->source.box));
    for (int32_t y = pixels.top; shows && y < pixels.bottom; y++) {
        const axis u = axis_of(to->a, to->c, to->tx, grid->width, y),
                   v = axis_of(to->b, to->d, to->ty, grid->height, y);
        for (int32_t x = pixels.left, run; x < pixels.right; x += run) {
            run = pixels.right - x;
            const int32_t across = share_of(&u, x, column, &run), down = share_of(&v, x, row, &run);
            const int64_t share = (int64_t)across * down;
            if (share > 0) add_pixels(&kept->source, x, y, run, share, sums);
            total += share * run;
        }
    }
    const double scale = total > 0 ? 1 / (double)total : 0;
    for (int c = 0; c < 4; c++) mean[c] = (int16_t)((double)sums[c] * scale + 0.5);
}

static void average_band(const void *context, brio_area band, uint32_t worker) {
    const prepared *kept = context;
    (void)worker;
    for (int32_t row = band.top; row < band.bottom; row++) {
        for (int32_t column = band.left; column < band.right; column++)
            average_cell(kept, column, row, brio_buffer_at(&kept->cells, column, row));
    }
}

static void prepare(const brio_filter_pass *pass, brio_filter_work *work) {
    prepared *kept = brio_work_take(work, sizeof *kept);
    const brio_grid grid = grid_of(pass->filter);
    const brio_area cells = grid.wanted > 1 ? brio_grid_cells(&grid, brio_area_of(pass->area)) : (brio_area){0};
    const prepared made = {grid, brio_buffer_of(&pass->source, pass->extend), brio_work_buffer(work, cells, 4, false)};
    brio_work_run(work, cells, average_band, &made);
    if (kept) *kept = made;
}

/* The cell that column x lies in, and the neighbour that has the rest of the pixel. Returns the first one's share. */
static inline int32_t find_cells(const axis *line, int32_t x, int32_t cells[2], int32_t *run) {
    const double place = line->start + line->step * x;
    cells[0] = (int32_t)place;
    cells[0] -= cells[0] > place;
    cells[1] = cells[0] + (place - cells[0] < 0.5 ? -1 : 1);
    return share_of(line, x, cells[0], run);
}

static int32_t mixed(int32_t first, int32_t second, int32_t share) {
    return (first * share + second * (WHOLE - share) + WHOLE / 2) / WHOLE;
}

static void draw_cells(const prepared *kept, const axis *u, const axis *v, int32_t x, int32_t end, int16_t *out) {
    for (int32_t run; x < end; x += run) {
        int32_t columns[2], rows[2];
        run = end - x;
        const int32_t across = find_cells(u, x, columns, &run), down = find_cells(v, x, rows, &run);
        const int16_t *corners[4];
        int16_t color[4];
        for (int i = 0; i < 4; i++) corners[i] = brio_buffer_pixel(&kept->cells, columns[i % 2], rows[i / 2]);
        for (int c = 0; c < 4; c++) {
            color[c] = (int16_t)mixed(mixed(corners[0][c], corners[1][c], across),
                                      mixed(corners[2][c], corners[3][c], across), down);
        }
        for (int32_t i = 0; i < run; i++, out += 4) memcpy(out, color, sizeof color);
    }
}

static void draw(const brio_filter_pass *pass, const brio_filter_rows *kernels, const brio_surface *target) {
    const prepared *kept = pass->memory;
    const brio_grid *grid = &kept->grid;
    const brio_transform *to = &grid->to_cells;
    const int32_t left = target->box.left, count = target->box.right - left;
    /* Cells of one pixel would still blur a picture that is not aligned with them, so below two they fade out. */
    const int16_t picture_share = brio_to_factor(2 - grid->wanted);
    int16_t cells[BRIO_TILE_ROW], spare[BRIO_TILE_ROW];
    int32_t drawn_row = INT32_MIN;
    for (int32_t y = target->box.top; y < target->box.bottom; y++) {
        const axis u = axis_of(to->a, to->c, to->tx, grid->width, y),
                   v = axis_of(to->b, to->d, to->ty, grid->height, y);
        int32_t rows[2], run = 1;
        const bool plain = to->b == 0 && to->c == 0 && find_cells(&v, left, rows, &run) == WHOLE;
        if (!plain || rows[0] != drawn_row) draw_cells(kept, &u, &v, left, left + count, cells);
        drawn_row = plain ? rows[0] : INT32_MIN;
        const int16_t *picture = picture_share ? brio_buffer_read(&kept->source, left, y, count, spare) : cells;
        kernels->mix(brio_surface_at(target, left, y),
                     (const int16_t *[3]){picture, grid->wanted > 1 ? cells : picture, cells}, picture_share, 0,
                     count * 4);
    }
}

const brio_filter_family *brio_pixelate_filter(void) {
    static const brio_filter_family family = {reach, NULL, prepare, draw};
    return &family;
}

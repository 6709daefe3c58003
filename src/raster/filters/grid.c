#include "raster/filters/grid.h"

#include <math.h>

#define FAR 1e12

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

brio_grid brio_grid_make(const brio_transform *transform, brio_vec2 origin, double size, double least, double most) {
    const double across = length_of(transform->a, transform->b), down = length_of(transform->c, transform->d);
    brio_vec2 u = {transform->a / across, transform->b / across}, v = {transform->c / down, transform->d / down};
    double sine = fabs(u.x * v.y - u.y * v.x);
    brio_grid grid = {.wanted = brio_clamp(size * brio_max(across, down) * sine, 0, FAR)};
    if (!(sine > 0.05)) { /* a layer that is skewed nearly flat would have cells without end */
        u = (brio_vec2){1, 0};
        v = (brio_vec2){0, 1};
        sine = 1;
    }
    grid.width = brio_clamp(size * across * sine, least, most * sine);
    grid.height = brio_clamp(size * down * sine, least, most * sine);
    const brio_vec2 corner = brio_transform_point(transform, origin);
    grid.to_pixels =
        (brio_transform){u.x * grid.width / sine,  u.y * grid.width / sine,         v.x * grid.height / sine,
                         v.y * grid.height / sine, brio_clamp(corner.x, -FAR, FAR), brio_clamp(corner.y, -FAR, FAR)};
    brio_transform_invert(&grid.to_pixels, &grid.to_cells);
    grid.first_column = (int64_t)floor(grid.to_cells.tx);
    grid.first_row = (int64_t)floor(grid.to_cells.ty);
    grid.to_cells.tx -= (double)grid.first_column;
    grid.to_cells.ty -= (double)grid.first_row;
    brio_transform_invert(&grid.to_cells, &grid.to_pixels);
    return grid;
}

brio_area brio_grid_cells(const brio_grid *grid, brio_area area) {
    const brio_rect cells = brio_transform_bounds(
        &grid->to_cells, (brio_rect){area.left, area.top, area.right - area.left, area.bottom - area.top});
    return (brio_area){(int32_t)floor(cells.x), (int32_t)floor(cells.y), (int32_t)floor(cells.x + cells.width) + 1,
                       (int32_t)floor(cells.y + cells.height) + 1};
}

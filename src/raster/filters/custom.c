/* A program's own filters. */
#include "raster/filters/kinds.h"

#include <math.h>

void brio_surface_sample(const brio_surface *surface, double x, double y, int16_t pixel[4]) {
    const brio_buffer source = brio_buffer_of(surface);
    const double u = brio_clamp(x - 0.5, -1e6, 1e6), v = brio_clamp(y - 0.5, -1e6, 1e6);
    const int32_t column = (int32_t)floor(u), row = (int32_t)floor(v);
    const int16_t *corners[4];
    for (int i = 0; i < 4; i++) corners[i] = brio_buffer_pixel(&source, column + i % 2, row + i / 2);
    for (int c = 0; c < 4; c++) {
        const double top = brio_lerp(corners[0][c], corners[1][c], u - column);
        pixel[c] = (int16_t)(brio_lerp(top, brio_lerp(corners[2][c], corners[3][c], u - column), v - row) + 0.5);
    }
}

void brio_call_custom_filter(const brio_placed_filter *filter, const brio_surface *source, const brio_surface *target) {
    const brio_filter_desc *desc = &filter->desc;
    desc->custom.function(
        &(brio_filter_call){*source, *target, filter->transform, desc->custom.parameters, desc->custom.user});
    /* The kernels agree only on channels that are in range. */
    for (int32_t y = target->box.top; y < target->box.bottom; y++) {
        int16_t *row = brio_surface_at(target, target->box.left, y);
        for (int32_t i = 0; i < (target->box.right - target->box.left) * 4; i++)
            row[i] = (int16_t)brio_least(brio_most(row[i], 0), BRIO_WHITE);
    }
}

/* A square of the layer, and a pixel for interpolating. */
static brio_area reach(const brio_placed_filter *filter, brio_area area) {
    const double side = (double)filter->desc.custom.reach;
    const brio_transform *t = &filter->transform;
    return brio_area_grown(area, (int32_t)brio_clamp((fabs(t->a) + fabs(t->c)) * side, 0, BRIO_MAX_DISPLACEMENT) + 2,
                           (int32_t)brio_clamp((fabs(t->b) + fabs(t->d)) * side, 0, BRIO_MAX_DISPLACEMENT) + 2);
}

static void draw(const brio_filter_pass *pass, const brio_filter_rows *kernels, const brio_surface *target) {
    (void)kernels;
    brio_call_custom_filter(pass->filter, &pass->source, target);
}

const brio_filter_family *brio_custom_filters(void) {
    static const brio_filter_family family = {reach, NULL, NULL, draw};
    return &family;
}

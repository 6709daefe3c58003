/* The filters that work on each pixel by itself. */
#include "raster/filters/kinds.h"

/* The constants are those of CSS's Filter Effects. */
static brio_adjustment adjustment_of(const brio_filter_desc *desc) {
    static const float luma[3] = {0.213f, 0.715f, 0.072f};
    static const float sines[3][3] = {{-0.213f, -0.715f, 0.928f}, {0.143f, 0.140f, -0.283f}, {-0.787f, 0.715f, 0.072f}};
    const brio_vec2 hue = brio_direction((double)desc->adjust.hue);
    brio_adjustment made = {desc->adjust.brightness, desc->adjust.contrast};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const float chroma = (row == column ? 1.0f : 0.0f) - luma[column];
            made.saturate[row][column] = luma[column] + desc->adjust.saturation * chroma;
            made.rotate[row][column] = luma[column] + (float)hue.x * chroma + (float)hue.y * sines[row][column];
        }
    }
    return made;
}

void brio_filter_apply(const brio_placed_filter *filter, bool simd, const brio_surface *pixels) {
    const brio_filter_rows *kernels = brio_choose_filter_rows(simd);
    const brio_filter_desc *desc = &filter->desc;
    const int32_t count = pixels->box.right - pixels->box.left, height = pixels->box.bottom - pixels->box.top;
    if (count <= 0 || height <= 0) return;
    if (desc->kind == BRIO_FILTER_FLASH) {
        const brio_color to = desc->flash.color;
        const int16_t amount = brio_to_factor((double)(desc->flash.amount * to.a));
        int16_t color[4];
        brio_color_pixel((brio_color){to.r, to.g, to.b, 1}, color);
        for (int32_t y = 0; y < height; y++)
            kernels->flash(pixels->pixels + y * pixels->stride, color, (int16_t[4]){amount, amount, amount, 0}, count);
    } else if (desc->kind == BRIO_FILTER_ADJUST) {
        const brio_adjustment adjustment = adjustment_of(desc);
        for (int32_t y = 0; y < height; y++) kernels->adjust(pixels->pixels + y * pixels->stride, &adjustment, count);
    } else if (desc->kind == BRIO_FILTER_MATRIX) {
        for (int32_t y = 0; y < height; y++) kernels->matrix(pixels->pixels + y * pixels->stride, desc->matrix, count);
    } else {
        brio_call_custom_filter(filter, pixels, pixels);
    }
}

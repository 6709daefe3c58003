/* Each texel is the mean of the bitmap over a box around its centre. A box as large as the texel gives the exact area,
 * which keeps pixel art sharp; one that is as large as a pixel of the bitmap interpolates linearly. */
#include "assets/font/bitmap.h"

#include "base/number.h"

#include <math.h>

/* The box along one axis, in the bitmap's pixels. */
typedef struct footprint {
    double from, to;
    int32_t first, end;
} footprint;

static footprint footprint_of(double centre, double width, int32_t count) {
    double from = centre - width / 2, to = centre + width / 2;
    return (footprint){from, to, (int32_t)brio_clamp(from, 0, count), (int32_t)brio_clamp(ceil(to), 0, count)};
}

static double overlap(const footprint *box, int32_t pixel) {
    return brio_min(box->to, pixel + 1) - brio_max(box->from, pixel);
}

static void add_pixels(const brio_glyph_bitmap *bitmap, const footprint *across, const footprint *down, double sum[4]) {
    for (int32_t y = down->first; y < down->end; y++) {
        const uint8_t *row = bitmap->pixels + y * bitmap->stride;
        double height = overlap(down, y);
        for (int32_t x = across->first; x < across->end; x++) {
            double area = height * overlap(across, x);
            for (int c = 0; c < 4; c++) sum[c] += area * row[4 * x + c];
        }
    }
}

void brio_bitmap_draw(const brio_glyph_bitmap *bitmap, const brio_glyph_canvas *canvas, bool in_color) {
    brio_vec2 step = {bitmap->pixel_size / canvas->scale.x, bitmap->pixel_size / canvas->scale.y};
    brio_vec2 box = bitmap->smooth ? (brio_vec2){brio_max(step.x, 1), brio_max(step.y, 1)} : step;
    double weight = 1 / (box.x * box.y);
    uint8_t *out = canvas->coverage;
    for (int32_t y = 0; y < canvas->height; y++) {
        footprint down = footprint_of((y + 0.5 - canvas->origin.y) * step.y - bitmap->corner.y, box.y, bitmap->height);
        for (int32_t x = 0; x < canvas->width; x++) {
            footprint across =
                footprint_of((x + 0.5 - canvas->origin.x) * step.x - bitmap->corner.x, box.x, bitmap->width);
            double sum[4] = {0};
            add_pixels(bitmap, &across, &down, sum);
            for (int c = in_color ? 0 : 3; c < 4; c++)
                *out++ = (uint8_t)brio_clamp(sum[bitmap->order[c]] * weight + 0.5, 0, 255);
        }
    }
}

#include "pack/icon.h"

#include "base/error.h"
#include "export/painter.h"
#include "pack/convert.h"

#include <math.h>
#include <stdlib.h>

#define LONGEST_SIDE 2048.0 /* pixels, of the picture that is cropped */

static uint32_t level_of(float channel) {
    return (uint32_t)lroundf(fminf(fmaxf(channel, 0), 1) * 255);
}

static brio_result paint(brio_scene *scene, const brio_frame_desc *frame, const brio_target_desc *target,
                         uint32_t *background, brio_error *error) {
    frame_painter *painter;
    const brio_exposure *drawn;
    BRIO_TRY(painter_create(1, BRIO_SIMD_AUTO, &painter, error));
    brio_result result = painter_expose(painter, scene, frame, &drawn, error);
    if (result == BRIO_OK) {
        brio_color color = drawn->lists[0].background;
        *background = level_of(color.r) << 16 | level_of(color.g) << 8 | level_of(color.b);
        result = painter_rasterise(painter, drawn->lists, drawn->count, target, error);
    }
    painter_destroy(painter);
    return result;
}

brio_result icon_from_scene(brio_scene *scene, double time, brio_image **out, uint32_t *background, brio_error *error) {
    brio_vec2 size = brio_world_settings(brio_scene_world(scene))->size;
    double scale = fmin(ICON_SIDE / fmin(size.x, size.y), LONGEST_SIDE / fmax(size.x, size.y));
    int32_t width = (int32_t)fmax(round(size.x * scale), 1), height = (int32_t)fmax(round(size.y * scale), 1);
    int32_t side = width < height ? width : height;
    size_t stride = (size_t)width * 4;
    uint8_t *pixels = malloc(stride * (size_t)height);
    if (!pixels) return BRIO_NO_MEMORY(error);
    brio_result result = paint(
        scene, &BRIO_FRAME_DESC(.time = time, .width = width, .height = height, .pixel_ratio = scale),
        &BRIO_TARGET_DESC(.pixels = pixels, .width = width, .height = height, .format = BRIO_PIXELS_PREMULTIPLIED),
        background, error);
    const uint8_t *corner = pixels + (size_t)(height - side) / 2 * stride + (size_t)(width - side) / 2 * 4;
    if (result == BRIO_OK) {
        result = brio_image_create(&BRIO_IMAGE_DESC(.pixels = corner, .width = side, .height = side, .stride = stride,
                                                    .format = BRIO_PIXELS_PREMULTIPLIED),
                                   out, error);
    }
    free(pixels);
    return result;
}

/* The mean of a square of the image, as straight RGBA. Enlarging by this leaves pixel art sharp. */
static void average(const brio_image *image, double left, double top, double side, uint8_t out[4]) {
    int32_t width = brio_image_width(image), height = brio_image_height(image);
    double sums[4] = {0};
    for (int32_t y = (int32_t)fmax(top, 0); y < height && y < top + side; y++) {
        double rows = fmin(y + 1, top + side) - fmax(y, top);
        for (int32_t x = (int32_t)fmax(left, 0); x < width && x < left + side; x++) {
            const uint8_t *pixel = brio_image_pixels(image) + ((size_t)y * (size_t)width + (size_t)x) * 4;
            double area = rows * (fmin(x + 1, left + side) - fmax(x, left));
            for (int c = 0; c < 4; c++) sums[c] += pixel[c] * area;
        }
    }
    double alpha = fmax(fmax(sums[0], sums[1]), fmax(sums[2], sums[3])); /* added light has less than its colour */
    for (int c = 0; c < 3; c++) out[c] = alpha > 0 ? (uint8_t)lround(sums[c] / alpha * 255) : 0;
    out[3] = (uint8_t)lround(alpha / (side * side));
}

void icon_add_pixels(buffer *out, const brio_image *image, int32_t side) {
    double width = brio_image_width(image), height = brio_image_height(image);
    double span = fmax(width, height), step = span / side;
    uint8_t *pixel = buffer_extend(out, (size_t)side * (size_t)side * 4);
    for (int32_t y = 0; pixel && y < side; y++) {
        for (int32_t x = 0; x < side; x++, pixel += 4)
            average(image, (width - span) / 2 + x * step, (height - span) / 2 + y * step, step, pixel);
    }
}

brio_result icon_add_png(buffer *out, const brio_image *image, int32_t side, brio_error *error) {
    buffer pixels = {0};
    icon_add_pixels(&pixels, image, side);
    brio_result result = buffer_check(&pixels, error);
    if (result == BRIO_OK) result = add_png(out, (const uint8_t *)pixels.bytes, side, side, error);
    buffer_release(&pixels);
    return result;
}

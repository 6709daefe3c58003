#include <brio/viewport.h>

#include "base/error.h"
#include "base/number.h"
#include "draw/quad.h"

#include <math.h>

/* One axis of a viewport. */
typedef struct span {
    double scale, offset;
    double low, high; /* output pixels */
    double units;     /* between those */
} span;

static double choose_scale(const brio_viewport_desc *desc, double own, double other) {
    double scale = brio_min(own, other);
    if (desc->mode == BRIO_VIEWPORT_FILL) scale = brio_max(own, other);
    if (desc->mode == BRIO_VIEWPORT_STRETCH) scale = own;
    if (desc->mode == BRIO_VIEWPORT_SCREEN) scale = desc->pixel_ratio > 0 ? desc->pixel_ratio : 1;
    if (!desc->integer_scale) return scale;
    if (desc->mode == BRIO_VIEWPORT_FILL) return ceil(scale); /* rounding down would leave bars */
    return scale >= 1 ? floor(scale) : scale;
}

static span lay_out(const brio_viewport_desc *desc, double size, double pixels, double other_scale) {
    double scale = choose_scale(desc, pixels / size, other_scale);
    if (desc->mode == BRIO_VIEWPORT_SCREEN) return (span){scale, 0, 0, pixels, pixels / scale};
    if (desc->mode == BRIO_VIEWPORT_FILL || desc->mode == BRIO_VIEWPORT_EXTEND) {
        double offset = (pixels - size * scale) / 2;
        if (fabs(offset) < 1e-9) return (span){scale, 0, 0, pixels, size}; /* exactly, on the axis that fits */
        return (span){scale, desc->integer_scale ? floor(offset) : offset, 0, pixels, pixels / scale};
    }
    /* Between bars the scene takes whole pixels, or a blurred line would run along each bar. */
    double taken = brio_clamp(floor(size * scale + 0.5), 1, pixels), offset = floor((pixels - taken) / 2);
    return (span){taken / size, offset, offset, offset + taken, size};
}

/* Removes rounding noise, so that a scene which rounds its view down gets 40 from 133.33 / 3.33, and not 39. */
static double without_noise(double units) {
    double whole = floor(units + 0.5);
    return fabs(units - whole) < 1e-12 * fabs(whole) ? whole : units;
}

brio_result brio_viewport_compute(const brio_viewport_desc *desc, brio_viewport *out, brio_error *error) {
    brio_viewport_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "viewport", error));
    BRIO_TRY(brio_within(error, brio_image_check_size(given.width, given.height, error), "viewport"));
    BRIO_TRY(brio_check_range("viewport: the scene's width", given.size.x, 1e-9, 1e9, error));
    BRIO_TRY(brio_check_range("viewport: the scene's height", given.size.y, 1e-9, 1e9, error));
    BRIO_TRY(brio_check_range("viewport: pixel_ratio", given.pixel_ratio, 0, BRIO_MAX_IMAGE_SIDE, error));
    BRIO_TRY(brio_check_range("viewport: mode", given.mode, 0, BRIO_VIEWPORT_SCREEN, error));

    span x = lay_out(&given, given.size.x, given.width, given.height / given.size.y);
    span y = lay_out(&given, given.size.y, given.height, given.width / given.size.x);
    *out = (brio_viewport){
        .transform = {x.scale, 0, 0, y.scale, x.offset, y.offset},
        .view = {without_noise((x.low - x.offset) / x.scale), without_noise((y.low - y.offset) / y.scale),
                 without_noise(x.units), without_noise(y.units)},
        .pixels = {(int16_t)x.low, (int16_t)y.low, (int16_t)x.high, (int16_t)y.high},
        .pixel_ratio = given.pixel_ratio > 0 ? given.pixel_ratio : 1,
    };
    return BRIO_OK;
}

bool brio_viewport_project(const brio_viewport *viewport, brio_vec2 place, brio_vec2 *out) {
    brio_vec2 pixel = brio_transform_point(&viewport->transform, place);
    *out = (brio_vec2){pixel.x / viewport->pixel_ratio, pixel.y / viewport->pixel_ratio};
    return brio_rect_contains(brio_pixel_rect(viewport->pixels), pixel);
}

bool brio_viewport_unproject(const brio_viewport *viewport, brio_vec2 point, brio_vec2 *out) {
    brio_vec2 pixel = {point.x * viewport->pixel_ratio, point.y * viewport->pixel_ratio};
    brio_transform back = {0};
    (void)brio_transform_invert(&viewport->transform, &back);
    *out = brio_transform_point(&back, pixel);
    return brio_rect_contains(brio_pixel_rect(viewport->pixels), pixel);
}

#include "raster/paints/sampler.h"

#include "base/number.h"

#include <math.h>

#define NEAREST_BIAS (1.0 / 256) /* in pixels */
#define MAX_PIXELS 1e9

static brio_sampled_level make_level(const brio_image *image, const brio_region_axis region[2], int32_t level) {
    const float size = (float)(1 << level);
    brio_sampled_level made = {.stride = image->levels[level].width};
    ptrdiff_t firsts[2];
    for (int i = 0; i < 2; i++) {
        const brio_region_axis *axis = &region[i];
        const brio_texel_range range = brio_range_at_level(axis, level);
        firsts[i] = range.first;
        made.count[i] = range.count;
        /* Stretching the level over the region keeps the period exact where halving does not divide it. */
        made.scale[i] = axis->repeats ? (float)range.count / (float)(axis->high - axis->low) : 1 / size;
        made.shift[i] = axis->repeats ? -0.5f : (float)axis->low / size - (float)range.first - 0.5f;
    }
    made.texels = image->levels[level].texels + (firsts[1] * made.stride + firsts[0]) * 4;
    return made;
}

void brio_sampler_make(brio_sampler *sampler, const brio_image *image, brio_pixel_box region, brio_filter filter,
                       const brio_extend extend[2], const brio_transform *steps) {
    const double a = steps->a, b = steps->b, c = steps->c, d = steps->d;
    const double spans[2] = {sqrt(a * a + c * c), sqrt(b * b + d * d)};
    const brio_region_axis axes[2] = {
        {region.left, region.right, image->levels[0].width, extend[0] == BRIO_EXTEND_REPEAT},
        {region.top, region.bottom, image->levels[0].height, extend[1] == BRIO_EXTEND_REPEAT}};
    sampler->nearest = filter == BRIO_FILTER_NEAREST;
    for (int i = 0; i < 2; i++) {
        sampler->extend[i] = extend[i];
        sampler->size[i] = (float)(axes[i].high - axes[i].low);
        sampler->pixels[i] = (float)brio_clamp(1 / spans[i], 0, MAX_PIXELS);
    }
    sampler->tap_count = brio_plan_taps(image, axes, sampler->nearest ? (const double[2]){1, 1} : spans, sampler->taps);
    sampler->levels[0] = make_level(image, axes, sampler->taps[0].level);
    sampler->levels[1] = make_level(image, axes, sampler->taps[sampler->tap_count - 1].level);
    if (!sampler->nearest) return;
    sampler->levels[0].shift[0] = (float)brio_clamp((a + c) * NEAREST_BIAS, -0.25, 0.25);
    sampler->levels[0].shift[1] = (float)brio_clamp((b + d) * NEAREST_BIAS, -0.25, 0.25);
}

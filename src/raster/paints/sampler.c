#include "raster/paints/sampler.h"

#include "base/number.h"
#include "draw/image.h"

#include <math.h>

#define FADE_START 1.5           /* as for a quad's image: see block.c */
#define NEAREST_BIAS (1.0 / 256) /* in pixels */
#define MAX_PIXELS 1e9

/* With the texels of that level that take nothing from outside the region. False if there are none. */
static bool make_level(brio_sampled_level *out, const brio_image *image, brio_pixel_box region,
                       const brio_extend extend[2], int32_t level) {
    if (level >= image->level_count) return false;
    const int32_t lows[2] = {region.left, region.top}, highs[2] = {region.right, region.bottom};
    const int32_t sides[2] = {image->levels[0].width, image->levels[0].height}, size = 1 << level;
    brio_sampled_level made = {.stride = image->levels[level].width};
    ptrdiff_t firsts[2];
    for (int i = 0; i < 2; i++) {
        const bool repeats = extend[i] == BRIO_EXTEND_REPEAT;
        int32_t first = (lows[i] + size - 1) >> level, end = highs[i] >> level;
        if (highs[i] == sides[i]) end = (highs[i] + (repeats && end > first ? size / 2 : size - 1)) >> level;
        if (end <= first) return false;
        firsts[i] = first;
        made.count[i] = end - first;
        /* Stretching the level over the region keeps the period exact where halving does not divide it. */
        made.scale[i] = repeats ? (float)(end - first) / (float)(highs[i] - lows[i]) : 1 / (float)size;
        made.shift[i] = repeats ? -0.5f : (float)lows[i] / (float)size - (float)first - 0.5f;
    }
    made.texels = image->levels[level].texels + (firsts[1] * made.stride + firsts[0]) * 4;
    *out = made;
    return true;
}

void brio_sampler_make(brio_sampler *sampler, const brio_image *image, brio_pixel_box region, brio_filter filter,
                       const brio_extend extend[2], const brio_transform *steps) {
    const double a = steps->a, b = steps->b, c = steps->c, d = steps->d;
    *sampler = (brio_sampler){.nearest = filter == BRIO_FILTER_NEAREST,
                              .extend = {extend[0], extend[1]},
                              .size = {(float)(region.right - region.left), (float)(region.bottom - region.top)},
                              .pixels = {(float)brio_clamp(1 / sqrt(a * a + c * c), 0, MAX_PIXELS),
                                         (float)brio_clamp(1 / sqrt(b * b + d * d), 0, MAX_PIXELS)}};
    brio_sampled_level *levels = sampler->levels;
    make_level(&levels[0], image, region, extend, 0);
    if (sampler->nearest) {
        levels[0].shift[0] = (float)brio_clamp((a + c) * NEAREST_BIAS, -0.25, 0.25);
        levels[0].shift[1] = (float)brio_clamp((b + d) * NEAREST_BIAS, -0.25, 0.25);
        return;
    }
    double texels_per_pixel = sqrt(brio_max(a * a + b * b, c * c + d * d));
    int32_t level = 0;
    for (; texels_per_pixel >= 2 && make_level(&levels[0], image, region, extend, level + 1); level++)
        texels_per_pixel /= 2;
    double mix = brio_clamp((texels_per_pixel - FADE_START) / (2 - FADE_START), 0, 1);
    if (mix > 0 && make_level(&levels[1], image, region, extend, level + 1)) sampler->mix = (int16_t)(mix * INT16_MAX);
}

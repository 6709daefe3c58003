/* Blurring a picture by one Gaussian, or by the mean of several, each half as wide as the last. */
#ifndef BRIO_RASTER_FILTERS_BLUR_H
#define BRIO_RASTER_FILTERS_BLUR_H

#include "raster/filters/gaussian.h"

enum { BRIO_MAX_OCTAVES = 4 };

typedef struct brio_blur {
    brio_gaussian gaussian; /* the widest */
    int32_t octaves;
    brio_extract what;
    bool is_halved; /* the source that it is given is at level 1 already */
} brio_blur;

/* A convolution down and then across. */
typedef struct brio_separable {
    int16_t across[BRIO_MAX_RADIUS], down[BRIO_MAX_RADIUS];
    int32_t radius_x, radius_y;
} brio_separable;

/* The result, short of its last step: it is still to be enlarged, or if it is of full size, perhaps to be convolved. */
typedef struct brio_blurred {
    brio_buffer buffer;
    brio_levels levels;
    bool to_convolve;
    brio_separable convolution;
} brio_blurred;

/* All that `area` of the result depends on. */
brio_area brio_blurred_from(const brio_blur *blur, brio_area area);
brio_blurred brio_blur_prepare(brio_filter_work *work, const brio_blur *blur, const brio_buffer *source,
                               brio_area area);

/* Writes exactly row y of the result, for an enlarger that was started on its buffer and levels. */
void brio_blurred_row(const brio_blurred *blurred, brio_enlarger *enlarger, int32_t y, int16_t *out);

#endif

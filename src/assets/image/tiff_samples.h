/* From the rows that libtiff unpacks, which are in this machine's byte order, to sRGB. */
#ifndef BRIO_ASSETS_IMAGE_TIFF_SAMPLES_H
#define BRIO_ASSETS_IMAGE_TIFF_SAMPLES_H

#include "assets/image/profile.h"

typedef struct brio_tiff_samples {
    unsigned model, format; /* libtiff's PHOTOMETRIC_ and SAMPLEFORMAT_ */
    unsigned depth;         /* bits */
    size_t count, colors;   /* of a pixel's samples; those of its colour come first */
    size_t alpha;           /* which sample that is, or `count` */
    bool planar;
    uint16_t *palette[3];
} brio_tiff_samples;

bool brio_tiff_can_read_samples(const brio_tiff_samples *samples);
/* The bytes of a row in one plane. */
size_t brio_tiff_stride(const brio_tiff_samples *samples, size_t width);
/* The same row of the next plane lies `plane_size` further on. `scratch` has room for four numbers a pixel. */
void brio_tiff_convert_row(const brio_tiff_samples *samples, const brio_profile *profile, const uint8_t *row,
                           size_t plane_size, uint16_t *scratch, uint8_t *pixels, size_t count);

#endif

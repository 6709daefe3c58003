/* How much a clip shows of each colour, in memory of a fixed size. */
#ifndef APP_PALETTE_HISTOGRAM_H
#define APP_PALETTE_HISTOGRAM_H

#include <brio/base.h>

/* Colours are counted exactly while there are no more than this, and after that together with their neighbours. */
#define HISTOGRAM_MAX_COLORS (1 << 16)

typedef struct histogram histogram;

typedef struct color_sample {
    float color[3]; /* red, green and blue, from 0 to 255 */
    float weight;   /* above 0 */
} color_sample;

/* NULL if memory ran out. */
histogram *histogram_create(void);
void histogram_destroy(histogram *colors);

/* Counts the RGBA pixels of one frame, apart from those whose alpha is 0. Returns whether there were such. */
bool histogram_add_frame(histogram *colors, const uint8_t *pixels, size_t count);

/* Fills `out`, which has room for HISTOGRAM_MAX_COLORS, and returns their number. */
size_t histogram_samples(const histogram *colors, color_sample *out);

#endif

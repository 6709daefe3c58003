/* Knoll's pattern dithering: each colour gets a mix of palette entries whose mean is near it, and a threshold matrix
 * picks among them. Adding the matrix to the colour instead would need one strength for the whole palette, whose
 * entries lie a level apart in a sky and fifty apart elsewhere. */
#include "palette/dither.h"

#include "palette/pixel.h"

#include <stdlib.h>

#define MIX_SIZE 8
#define CACHE_BITS 18

typedef struct mix {
    uint32_t pixel;            /* opaque, so an unused place matches none */
    uint8_t entries[MIX_SIZE]; /* from dark to light */
} mix;

struct dither {
    const palette *table;
    mix cache[1 << CACHE_BITS];
};

/* Bayer's matrix, halved. */
static const uint8_t thresholds[4][4] = {{0, 4, 1, 5}, {6, 2, 7, 3}, {1, 5, 0, 4}, {7, 3, 6, 2}};

dither *dither_create(const palette *table) {
    dither *mixes = calloc(1, sizeof *mixes);
    if (mixes) mixes->table = table;
    return mixes;
}

void dither_destroy(dither *mixes) {
    free(mixes);
}

static float brightness(const palette *table, int index) {
    const float *color = table->colors[index];
    return 3 * color[0] + 6 * color[1] + color[2];
}

/* Each entry is the nearest to the colour plus what those before it have missed. */
static void make_mix(const palette *table, uint32_t pixel, int guess, mix *out) {
    float missed[3] = {0};
    out->pixel = pixel;
    for (int count = 0; count < MIX_SIZE; count++) {
        float aim[3];
        for (int channel = 0; channel < 3; channel++)
            aim[channel] = (float)pixel_channel(pixel, channel) + missed[channel];
        guess = palette_nearest(table, aim, guess);
        for (int channel = 0; channel < 3; channel++) missed[channel] = aim[channel] - table->colors[guess][channel];
        int place = count;
        for (; place > 0 && brightness(table, out->entries[place - 1]) > brightness(table, guess); place--) {
            out->entries[place] = out->entries[place - 1];
        }
        out->entries[place] = (uint8_t)guess;
    }
}

void dither_map(dither *mixes, const uint8_t *pixels, int32_t width, int32_t height, int offset, uint8_t *indices) {
    int index = 0;
    size_t at = 0;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++, at++) {
            uint32_t pixel = pixel_load(pixels, at);
            if (pixel_is_hole(pixel)) {
                indices[at] = 0;
                continue;
            }
            mix *known = &mixes->cache[pixel_hash(pixel, CACHE_BITS)];
            if (known->pixel != pixel) make_mix(mixes->table, pixel, index, known);
            index = known->entries[thresholds[y % 4][x % 4]];
            indices[at] = (uint8_t)(index + offset);
        }
    }
}

/* An RGBA pixel as one number, with red in its low byte, for the loops that count and map colours. */
#ifndef APP_PALETTE_PIXEL_H
#define APP_PALETTE_PIXEL_H

#include <brio/base.h>

#include <string.h>

#define PIXEL_COLOR_BITS 0xffffffU
/* The tables of colours are too large for the nearest caches, so a loop asks for an entry this many pixels early. */
#define PIXEL_LOOKAHEAD 16

static inline uint32_t pixel_load(const uint8_t *pixels, size_t index) {
    const uint8_t *bytes = pixels + 4 * index;
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* The same, for an index that may lie past the end. */
static inline uint32_t pixel_ahead(const uint8_t *pixels, size_t index, size_t count) {
    return index < count ? pixel_load(pixels, index) : 0;
}

static inline uint32_t pixel_channel(uint32_t pixel, int channel) {
    return pixel >> (8 * channel) & 255;
}

static inline bool pixel_is_hole(uint32_t pixel) {
    return pixel <= PIXEL_COLOR_BITS;
}

/* Fibonacci hashing, to a number of that many bits. */
static inline uint32_t pixel_hash(uint32_t color, int bits) {
    return color * 0x9e3779b1U >> (32 - bits);
}

/* How many pixels from `start` on are the same. Drawn pictures are mostly such runs. */
static inline size_t pixel_run(const uint8_t *pixels, size_t start, size_t count) {
    uint32_t pixel = pixel_load(pixels, start);
    size_t end = start + 1;
    if (end == count || pixel_load(pixels, end) != pixel) return 1;
    while (end + 4 <= count && memcmp(pixels + 4 * (end - 1), pixels + 4 * end, 4 * sizeof pixel) == 0) end += 4;
    while (end < count && pixel_load(pixels, end) == pixel) end++;
    return end - start;
}

#endif

/* A palette, and the search for the nearest of its colours. */
#ifndef APP_PALETTE_PALETTE_H
#define APP_PALETTE_PALETTE_H

#include <brio/base.h>

#define PALETTE_MAX_COLORS 255 /* a GIF's 256th stands for "transparent" or "as before" */
#define PALETTE_CACHE_BITS 18

/* It starts as all zero. */
typedef struct palette {
    int count, prepared_count;
    float colors[PALETTE_MAX_COLORS][3]; /* red, green and blue, from 0 to 255 */
    /* For each colour, all of them from near to far. */
    struct neighbour {
        float distance; /* squared */
        int index;
    } neighbours[PALETTE_MAX_COLORS][PALETTE_MAX_COLORS];
    uint32_t cache[1 << PALETTE_CACHE_BITS]; /* recent answers: a colour, with its index plus 1 in the top byte */
    uint8_t guesses[1 << 15]; /* the last answer for any colour with these top five bits of each channel */
} palette;

/* Call it after changing the colours, and before searching. */
void palette_prepare(palette *table);

/* The index of the nearest colour, and of equals the first. A good guess makes it quick, but never changes it. */
int palette_nearest(const palette *table, const float color[3], int guess);

/* Writes an index for each RGBA pixel: 0 where alpha is 0, and else the nearest colour's plus `offset`. Answers are
 * kept, so the colours may not change afterwards. */
void palette_map(palette *table, const uint8_t *pixels, size_t count, int offset, uint8_t *indices);

#endif

/* Ordered dithering. A pixel's index depends on its colour and its place alone, so what stands still stays the same
 * from frame to frame. Error diffusion would let any change ripple over all that lies below it. */
#ifndef APP_PALETTE_DITHER_H
#define APP_PALETTE_DITHER_H

#include "palette/palette.h"

typedef struct dither dither;

/* NULL if memory ran out. It borrows the palette, which must be final by the first frame. */
dither *dither_create(const palette *table);
void dither_destroy(dither *mixes);

/* As palette_map. A colour that the palette has stays flat. */
void dither_map(dither *mixes, const uint8_t *pixels, int32_t width, int32_t height, int offset, uint8_t *indices);

#endif

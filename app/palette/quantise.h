/* Choosing a palette. */
#ifndef APP_PALETTE_QUANTISE_H
#define APP_PALETTE_QUANTISE_H

#include "palette/histogram.h"
#include "palette/palette.h"

/* Fills and prepares the palette with at least one colour, all of whole levels, so that the squared error over the
 * histogram is small. If all its colours fit, the error is 0. */
brio_result quantise(const histogram *colors, palette *out, brio_error *error);

#endif

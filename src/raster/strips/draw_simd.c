#define BRIO_DRAW_STRIP brio_draw_strip_simd
#include "raster/strips/draw.h"

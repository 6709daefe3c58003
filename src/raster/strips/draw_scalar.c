#define BRIO_PLAIN_LANES
#define BRIO_DRAW_STRIP brio_draw_strip_scalar
#include "raster/strips/draw.h"

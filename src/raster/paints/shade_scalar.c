#define BRIO_PLAIN_LANES
#define BRIO_SHADERS brio_shaders_scalar
#include "raster/paints/shade.h"

#define BRIO_SHADERS brio_shaders_simd
#include "raster/paints/shade.h"

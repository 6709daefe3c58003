/* What the parts of an svg or a lottie read of their node. Times are the world's. */
#ifndef BRIO_WORLD_KINDS_GRAPHIC_H
#define BRIO_WORLD_KINDS_GRAPHIC_H

#include <brio/graphic.h>

#include "world/entity/builtin.h"

const brio_graphic *brio_record_graphic(const brio_record *record);
brio_result brio_graphic_frame(brio_world *world, brio_record *record, double time, double *out, brio_error *error);
/* By how much its rectangle is stretched. */
brio_result brio_graphic_stretch(brio_record *record, double time, brio_vec2 *out, brio_error *error);

#endif

/* The figure of a node whose kind has one, at a time. */
#ifndef BRIO_WORLD_POSE_FIGURE_H
#define BRIO_WORLD_POSE_FIGURE_H

#include "world/property/sample.h"

/* What it points to expires when any value is next sampled. */
brio_result brio_sample_figure(brio_world *world, brio_record *record, double time, brio_figure *out,
                               brio_error *error);
/* Gives the caller a reference to its outline, also if it is a plain box or ellipse. */
brio_result brio_figure_outline(const brio_figure *figure, const brio_allocator *allocator, brio_outline **out,
                                brio_error *error);

#endif

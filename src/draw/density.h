/* Choosing among an image's denser versions. */
#ifndef BRIO_DRAW_DENSITY_H
#define BRIO_DRAW_DENSITY_H

#include <brio/paint.h>

/* Moves the list's quads from `first` on to the least dense versions of their images that have `density` texels for
 * each of the image's own, or else to the densest. What they show, and where, stays the same. */
void brio_choose_density(brio_draw_list *list, size_t first, double density);
/* The same for a paint, if it is a pattern of a whole image and has a transform. */
void brio_choose_pattern_density(brio_paint_desc *paint, double density);

#endif

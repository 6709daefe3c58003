/* The fast way to draw small upright glyphs. */
#ifndef BRIO_TEXT_SMALL_H
#define BRIO_TEXT_SMALL_H

#include "text/plan.h"

/* For a plan that is small, and whose letters neither wobble nor are cut. The glyphs are of the layer's span. */
brio_result brio_draw_small_glyphs(const brio_text_plan *plan, const brio_text_layer *layer, brio_text_range glyphs,
                                   brio_glyph_cache *cache, brio_draw_list *list, brio_error *error);

#endif

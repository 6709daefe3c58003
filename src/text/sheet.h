/* A whole text flattened into one image. */
#ifndef BRIO_TEXT_SHEET_H
#define BRIO_TEXT_SHEET_H

#include "text/plan.h"

/* Appends at most one quad, or with a paint one for each layer. The fill of a mixed plan is left to the caller. If
 * the visible part of the text is too large for an image, it appends none and *drawn is false. */
brio_result brio_text_sheet_draw(const brio_text_plan *plan, brio_glyph_cache *cache, brio_draw_list *list, bool *drawn,
                                 brio_error *error);

#endif

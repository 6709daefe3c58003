/* Drawing outlines into a list. */
#ifndef BRIO_DRAW_OUTLINE_H
#define BRIO_DRAW_OUTLINE_H

#include <brio/draw.h>
#include <brio/outline.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each adds one quad in the pen's colour, or none if nothing can show inside the pen's clip. The outline is not needed
 * afterwards. A list keeps the polygons of its last frames, by content, so an outline that only moves or turns is not
 * flattened or stroked again. The quad's own space is the pen's, unless the outline reaches tens of thousands of pixels
 * from the pen's origin: then it is the part around the clip, in a space that floats can hold. */
BRIO_API brio_result brio_draw_fill(brio_draw_list *list, const brio_pen *pen, const brio_outline *outline,
                                    brio_fill_rule rule, brio_error *error);
/* The width is in the pen's space, so it stretches and skews with the outline. */
BRIO_API brio_result brio_draw_stroke(brio_draw_list *list, const brio_pen *pen, const brio_outline *outline,
                                      const brio_stroke *stroke, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

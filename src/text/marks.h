/* What is drawn with a text besides its letters. */
#ifndef BRIO_TEXT_MARKS_H
#define BRIO_TEXT_MARKS_H

#include "text/plan.h"

brio_result brio_draw_text_background(const brio_text_plan *plan, brio_draw_list *list, brio_error *error);
brio_result brio_draw_span_backgrounds(brio_text_plan *plan, brio_draw_list *list, brio_error *error);
/* Underlines and strikes. */
brio_result brio_draw_text_rules(brio_text_plan *plan, brio_draw_list *list, brio_error *error);
/* Around the letters' ink and their spans' backgrounds, where the spans shift them, from the text's top left. */
brio_rect brio_text_reach(const brio_text *text, const brio_text_style_desc *style, brio_text_range letters);

#endif

/* What is drawn with a text besides its letters. */
#ifndef BRIO_TEXT_MARKS_H
#define BRIO_TEXT_MARKS_H

#include "text/plan.h"

brio_result brio_draw_text_background(const brio_text_plan *plan, brio_draw_list *list, brio_error *error);
brio_result brio_draw_span_backgrounds(brio_text_plan *plan, brio_draw_list *list, brio_error *error);
/* Underlines and strikes. */
brio_result brio_draw_text_rules(brio_text_plan *plan, brio_draw_list *list, brio_error *error);

#endif

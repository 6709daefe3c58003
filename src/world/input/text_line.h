/* What the input system does to its line of text. */
#ifndef BRIO_WORLD_INPUT_TEXT_LINE_H
#define BRIO_WORLD_INPUT_TEXT_LINE_H

#include <brio/input.h>

/* Whether a line can hold that character. */
bool brio_is_typable(int32_t code);
/* Applies a CHARACTER, a CUT_TEXT or an END_TEXT, if the line is being typed. */
void brio_text_line_apply(brio_text_line *line, const brio_input_event *event);

#endif

/* Drawing a text whose letters the caller moves, as an ancestor's wobble does. */
#ifndef BRIO_TEXT_DRAW_H
#define BRIO_TEXT_DRAW_H

#include <brio/text.h>

/* Says how far the letter whose centre is at `point` moves. Both are in output pixels. */
typedef struct brio_letter_mover {
    brio_vec2 (*shift)(const void *user, brio_vec2 point); /* NULL moves nothing */
    const void *user;
} brio_letter_mover;

/* As brio_text_draw. Moving its quads afterwards is no substitute, since one quad may hold all the letters. */
brio_result brio_text_draw_moved(const brio_text *text, const brio_text_style_desc *style, brio_letter_mover mover,
                                 const brio_pen *pen, brio_glyph_cache *cache, brio_draw_list *list, brio_error *error);

#endif

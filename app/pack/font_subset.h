/* Cutting an installed face down to some characters, with the same shapes and the same shaping. */
#ifndef APP_PACK_FONT_SUBSET_H
#define APP_PACK_FONT_SUBSET_H

#include "assets/font/face.h"
#include "pack/buffer.h"

/* Adds the characters of a text, and all that a shaper may put in their place. */
void font_characters_add(hb_set_t *characters, const char *text);

/* Whether the font's own flags allow a part of it to be embedded. */
bool font_may_be_embedded(const brio_font_face *face);
brio_result font_subset(const brio_font_face *face, const hb_set_t *characters, buffer *out, brio_error *error);
/* Appends the copyright and the licence that the font states. */
void font_add_notice(const brio_font_face *face, buffer *out);

#endif

#ifndef BRIO_DRAW_WOBBLE_H
#define BRIO_DRAW_WOBBLE_H

#include <brio/wobble.h>

/* Checks a caller's descriptor, and copies it with its defaults filled in. */
brio_result brio_read_wobble(const brio_wobble_desc *given, brio_wobble_desc *wobble, brio_error *error);

/* How far the point `offset` from the picture's top left moves. */
brio_vec2 brio_wobble_shift(const brio_wobble_desc *wobble, brio_vec2 offset);

#endif

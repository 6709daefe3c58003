/* Colours. */
#ifndef BRIO_COLOR_H
#define BRIO_COLOR_H

#include <brio/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* sRGB, each channel from 0 to 1. Alpha is straight unless a field says that it is premultiplied. */
typedef struct brio_color {
    float r, g, b, a;
} brio_color;

/* Reads a CSS colour in any letter case: #rgb, #rgba, #rrggbb, #rrggbbaa, a name, "transparent", rgb() or hsl(). */
BRIO_API brio_result brio_color_parse(const char *text, brio_color *out, brio_error *error);

/* Straight to premultiplied, faded by `opacity`: for a quad's colour, or a draw list's background. */
BRIO_API brio_color brio_color_premultiply(brio_color color, float opacity);

/* Exactly `from` at 0 and `to` at 1, and clamped beyond. Like CSS it weights each colour by its alpha, so a fade to
 * "transparent" does not pass through grey. */
BRIO_API brio_color brio_color_mix(brio_color from, brio_color to, float fraction);

#ifdef __cplusplus
}
#endif

#endif

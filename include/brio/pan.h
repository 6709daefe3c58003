/* Pan: an image or a text that scrolls through a rectangle and wraps around. */
#ifndef BRIO_PAN_H
#define BRIO_PAN_H

#include <brio/text.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum brio_pan_wrap { BRIO_WRAP_BOTH = 0, BRIO_WRAP_X = 1, BRIO_WRAP_Y = 2 } brio_pan_wrap;

typedef struct brio_pan_desc {
    uint32_t struct_size;
    brio_rect rect;   /* in the pen's space; nothing is drawn outside it */
    brio_vec2 offset; /* of the picture's top left from the rectangle's; any size */
    brio_pan_wrap wrap;
    const brio_wobble_desc *wobble; /* optional; the picture wobbles, and the rectangle stays */
    /* The picture: an image, at one texel to the unit, */
    const brio_image *image;
    /* or a text. */
    const brio_text *text;
    const brio_text_style_desc *style; /* its position, wobble and path are ignored */
    brio_glyph_cache *glyphs;
    double gap; /* between one copy of the text and the next, along x */
} brio_pan_desc;
#define BRIO_PAN_DESC(...) ((brio_pan_desc){.struct_size = sizeof(brio_pan_desc), __VA_ARGS__})

/* An image takes one repeating quad however often it tiles, so it has no joints. A text whose size is under one
 * output pixel is not drawn. */
BRIO_API brio_result brio_pan_draw(const brio_pan_desc *desc, const brio_pen *pen, brio_draw_list *list,
                                   brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

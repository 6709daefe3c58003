/* Wobble: a picture cut into slices that ride a sine wave. */
#ifndef BRIO_WOBBLE_H
#define BRIO_WOBBLE_H

#include <brio/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum brio_axis { BRIO_AXIS_Y = 0, BRIO_AXIS_X = 1 } brio_axis;

#define BRIO_SLICE_WHOLE (-1.0) /* do not cut: move each quad, or each letter of a text, in one piece */

/* The slice whose centre is u from the picture's edge moves by amplitude * sin(2 pi (time / period + u / wavelength)).
 * Along BRIO_AXIS_Y columns move up and down, and u runs from the left; along BRIO_AXIS_X rows move sideways, and u
 * runs from the top. */
typedef struct brio_wobble_desc {
    uint32_t struct_size;
    double time;
    double amplitude;
    double period;     /* seconds; 0 holds the wave still */
    double wavelength; /* negative travels the other way; 0 moves all slices together */
    double slice;      /* a slice's width; 0 means 1 */
    brio_axis axis;
    double phase; /* whole waves added to the angle */
} brio_wobble_desc;
#define BRIO_WOBBLE_DESC(...) ((brio_wobble_desc){.struct_size = sizeof(brio_wobble_desc), __VA_ARGS__})

/* Replaces the list's quads from `first` on by their slices. `space` maps the picture's space to output pixels, and
 * `picture` is its place there. A quad that is turned relative to that space moves in one piece. No slice is
 * narrower than a quarter of an output pixel, and none at either end than a half. */
BRIO_API brio_result brio_wobble_apply(const brio_wobble_desc *wobble, const brio_transform *space, brio_rect picture,
                                       brio_draw_list *list, size_t first, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

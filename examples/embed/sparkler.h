/* The scene that the examples of embedding share: a sparkler that follows the pointer, and bursts on a click. */
#ifndef EXAMPLES_SPARKLER_H
#define EXAMPLES_SPARKLER_H

#include <brio/brio.h>

typedef struct sparkler {
    brio_world *world;
    brio_input *input;
    brio_entity tip, sparks;
    brio_vec2 pointer;   /* as of the last tick */
    brio_draw_list list; /* of the last frame */
} sparkler;

/* It must stay at this address. Close it even after a failure. */
brio_result sparkler_open(sparkler *scene, brio_error *error);
void sparkler_close(sparkler *scene);

/* The pointer is at `pixel` in an output of width by height pixels. */
brio_result sparkler_point(sparkler *scene, brio_vec2 pixel, int32_t width, int32_t height, brio_error *error);
brio_result sparkler_click(sparkler *scene, brio_error *error);

/* Runs the world up to `time`, and fills the scene's list. */
brio_result sparkler_frame(sparkler *scene, double time, int32_t width, int32_t height, brio_error *error);

#endif

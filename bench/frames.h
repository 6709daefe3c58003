/* The frames that the benchmark draws. Each is the same on every run. */
#ifndef BENCH_FRAMES_H
#define BENCH_FRAMES_H

#include <brio/draw.h>

enum { FRAME_WIDTH = 1920, FRAME_HEIGHT = 1080, FRAME_BYTES = FRAME_WIDTH * FRAME_HEIGHT * 4, SCENE_IMAGES = 3 };

typedef enum frame_kind {
    /* 20,000 sprites. All but the first kind are tinted, faded and at sub-pixel positions. */
    FRAME_ALIGNED,
    FRAME_TINTED,
    FRAME_TURNED,
    FRAME_ADDITIVE,
    FRAME_ATLAS,
    FRAME_TURNED_ATLAS,
    FRAME_ELLIPSES,

    FRAME_RECTANGLES,
    FRAME_LAYERS,
    FRAME_LARGE,
    FRAME_SLICES
} frame_kind;

typedef struct scene {
    brio_draw_list list;
    brio_image *images[SCENE_IMAGES];
} scene;

brio_result scene_build(frame_kind kind, scene *out, brio_error *error);
void scene_release(scene *built);

#endif

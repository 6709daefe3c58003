/* The frames that the benchmark draws. Each is the same on every run. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include <brio/draw.h>

enum { FRAME_WIDTH = 1920, FRAME_HEIGHT = 1080, SCENE_IMAGES = 3 };

typedef struct scene {
    brio_draw_list list;
    brio_image *images[SCENE_IMAGES];
} scene;

typedef struct workload {
    const char *key; /* to choose it on the command line */
    const char *title;
    brio_result (*build)(scene *out, brio_error *error); /* into a scene that is all zero */
    bool has_peer;                                       /* pixman has no ellipses */
} workload;

extern const workload workloads[];
extern const size_t workload_count;

void scene_release(scene *built);

#endif

/* What a scene asks of its window. */
#ifndef BRIO_SCENE_BIND_WINDOW_H
#define BRIO_SCENE_BIND_WINDOW_H

#include "scene/scene.h"

/* --vsync travels as this param, so that a replay holds it and the scene reads the same value again. */
#define VSYNC_PARAM "window.vsync="

typedef struct window_request {
    int32_t width, height; /* points; 0 for the scene's size */
    double max_fps;        /* 0 for no cap */
    bool vsync, fullscreen;
    bool keeps_escape; /* Esc is input, and does not quit */
    char title[200];   /* empty for the scene's path */
} window_request;

/* As of the scene's last tick. */
window_request scene_window(const scene *loaded);

#endif

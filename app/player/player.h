/* The player: a scene in a window, in real time. */
#ifndef APP_PLAYER_PLAYER_H
#define APP_PLAYER_PLAYER_H

#include "painter.h"

typedef struct player_options {
    const char *title;
    int32_t width, height; /* the window's first size, in points */
    double start;          /* the scene's time when it opens */
} player_options;

/* Returns when the user quits or the scene fails. */
brio_result player_run(scene *loaded, painter *brush, const player_options *options, brio_error *error);

#endif

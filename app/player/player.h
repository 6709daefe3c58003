/* The player: a scene in a window, in real time. */
#ifndef APP_PLAYER_PLAYER_H
#define APP_PLAYER_PLAYER_H

#include "painter.h"
#include "player/recorder.h"

typedef struct player_options {
    const char *title;
    int32_t width, height; /* the window's first size, in points */
    double start;          /* the scene's time when it opens */
    recorder *input;       /* adds to the replay that the scene reads */
    bool replaying;        /* that replay came from a file: play it, and pause at its end */
} player_options;

/* Returns when the user quits or the scene fails. */
brio_result player_run(scene *loaded, painter *brush, const player_options *options, brio_error *error);

#endif

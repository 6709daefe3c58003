/* The player: a scene in a window, in real time. */
#ifndef APP_PLAYER_PLAYER_H
#define APP_PLAYER_PLAYER_H

#include "export/painter.h"
#include "player/choices.h"
#include "player/editor.h"

typedef struct player_options {
    player_choices chosen;
    int32_t width, height; /* the window's first size, in points; 0 to leave it to the scene */
    double scale;          /* of the size that the scene asks for */
    double start;          /* the scene's time when it opens */
    bool replaying;        /* the tape came from a file: play it, and pause at its end */
    const char *const *imports;
    size_t import_count;
} player_options;

/* Returns when the user quits, and then fails if an error was showing. With `no_reload` it returns at the first. */
brio_result player_run(editor *versions, painter *brush, const player_options *options, brio_error *error);

#endif

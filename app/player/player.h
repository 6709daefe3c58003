/* The player: a scene in a window, in real time. Whoever owns the loop starts it, and then gives it events and frames,
 * as SDL 3 does with its callbacks. No call waits: long work is done in slices, one a frame. */
#ifndef APP_PLAYER_PLAYER_H
#define APP_PLAYER_PLAYER_H

#include "player/choices.h"
#include "player/editor.h"

#include <SDL.h>

typedef struct player player;

/* A packed game. It cannot be edited, paused or wound back, and its keys are the scene's. */
typedef struct player_release {
    const char *title; /* until the scene changes its own */
    void *icon;        /* optional: a square of straight RGBA */
    int icon_side;
} player_release;

typedef struct player_options {
    player_choices chosen;
    const player_release *release; /* NULL for `brio play` */
    uint32_t threads;              /* these two are for painter_create */
    brio_simd simd;
    int32_t width, height;      /* the window's first size, in points; 0 to leave it to the scene */
    double scale;               /* of the size that the scene asks for */
    double start;               /* the scene's time when it opens */
    bool replaying;             /* the recording came from a file: play it, and pause at its end */
    const char *const *imports; /* friends' runs, which are verified before the scene starts */
    size_t import_count;
} player_options;

/* Opens the window. It borrows the editor and the painter. Stop *out even after a failure. */
brio_result player_start(player_editor *editor, frame_painter *painter, const player_options *options, player **out,
                         brio_error *error);
brio_result player_event(player *self, const SDL_Event *event, brio_error *error);
/* Call it as often as you like: it draws when a frame is wanted and due. With `no_reload`, it fails when the scene
 * does. */
brio_result player_frame(player *self, brio_error *error);

/* The seconds for which it has no use for a frame, unless an event comes. */
double player_delay(const player *self);
/* The user or the scene has quit. */
bool player_is_done(const player *self);
/* Closes the window. It returns `outcome`, the last call's, or else fails if an error was showing. */
brio_result player_stop(player *self, brio_result outcome, brio_error *error);

/* loop.c: all of the above, for a desktop, where the command owns the loop. It returns when the player is done. */
brio_result player_run(player_editor *editor, frame_painter *painter, const player_options *options, brio_error *error);

#endif

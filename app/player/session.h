/* A scene from its loading to its end, with all that the player borrows. `brio play` and a packed game are each one. */
#ifndef APP_PLAYER_SESSION_H
#define APP_PLAYER_SESSION_H

#include "player/host.h"
#include "player/player.h"

/* It must not move once it is open. */
typedef struct player_session {
    player_host host;
    player_editor editor;
    brio_replay recording;
} player_session;

/* Loads the scene. Without `host.files` it reads the disk, and watches that for edits. `replay` is optional, and is the
 * path of the input to play. Close the session even after a failure. */
brio_result session_open(player_session *self, const brio_scene_desc *scene, const char *replay, brio_error *error);
/* Plays it in a window until the user or the scene quits. `record` is optional, and is where to write the input. */
brio_result session_play(player_session *self, const player_options *options, const char *record, brio_error *error);
void session_close(player_session *self);

#endif

/* Where the player is in the scene's time, and whose input the scene gets there: the tape's, or the user's. */
#ifndef APP_PLAYER_PLAYHEAD_H
#define APP_PLAYER_PLAYHEAD_H

#include "player/controls.h"
#include "player/editor.h"

typedef struct playhead {
    editor *versions;
    controls *hands; /* deaf while the tape plays */
    double time;
    double start; /* the earliest that can be sought: 0, or a start before it */
    int slowness; /* time runs at 1 / slowness */
    bool paused;
    bool from_file; /* the tape is a replay's, and has not been taken over */
} playhead;

/* The stretch of time that the scrubber spans. */
typedef struct stretch {
    double start, length;
} stretch;

void playhead_open(playhead *self, editor *versions, controls *hands, double time, bool from_file);

/* By real seconds. It pauses at the end of a replay. */
brio_result playhead_run(playhead *self, double seconds, brio_error *error);
/* At the end of a replay, going on takes over. */
brio_result playhead_toggle_pause(playhead *self, brio_error *error);
brio_result playhead_seek(playhead *self, double time, brio_error *error);
/* Pauses on the scene's next frame, or with -1 on the one before. */
brio_result playhead_step(playhead *self, int direction, brio_error *error);
/* Forgets the input after this moment, and gives the scene the user's from here on. */
brio_result playhead_take_over(playhead *self, brio_error *error);

bool playhead_at_end_of_replay(const playhead *self);
stretch playhead_stretch(const playhead *self);

#endif

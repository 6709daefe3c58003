/* Where the player is in the scene's time, and whose input the scene gets there: the recording's, or the user's. */
#ifndef APP_PLAYER_PLAYHEAD_H
#define APP_PLAYER_PLAYHEAD_H

#include "player/controls.h"
#include "player/editor.h"

typedef struct player_playhead {
    player_editor *editor;
    player_controls *controls;
    double time;
    double start; /* the earliest that can be sought: 0, or a start before it */
    int slowness; /* time runs at 1 / slowness */
    bool paused;
    bool from_file;   /* the recording is a replay's, and has not been taken over */
    bool taking_over; /* the user will have control once the scene has been brought to `time` */
} player_playhead;

/* What the scrubber spans. */
typedef struct time_range {
    double start, length;
} time_range;

void playhead_open(player_playhead *self, player_editor *editor, player_controls *controls, double time,
                   bool from_file);

/* By real seconds. It pauses at the end of a replay. */
brio_result playhead_run(player_playhead *self, double seconds, brio_error *error);
/* At the end of a replay, going on takes over. */
brio_result playhead_toggle_pause(player_playhead *self, brio_error *error);
brio_result playhead_seek(player_playhead *self, double time, brio_error *error);
/* Pauses on the scene's next frame, or with -1 on the one before. */
brio_result playhead_step(player_playhead *self, int direction, brio_error *error);
/* Gives the scene the user's input from here on. Before the recording's end that only sets `taking_over`; the second
 * call, for when the scene is at the playhead, then forgets the input after it. */
brio_result playhead_take_over(player_playhead *self, brio_error *error);
brio_result playhead_finish_take_over(player_playhead *self, brio_error *error);

bool playhead_at_end_of_replay(const player_playhead *self);
time_range playhead_range(const player_playhead *self);

#endif

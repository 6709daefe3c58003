/* Live input on its way into a replay. The scene reads its input from there, so it sees just what a file will hold. */
#ifndef APP_PLAYER_RECORDER_H
#define APP_PLAYER_RECORDER_H

#include "native/interrupt.h"
#include "player/journal.h"

typedef struct player_recorder {
    brio_replay *recording;
    const char *path; /* NULL if no file is wanted */
    bool begun;       /* until the first frame there is nothing that should replace an older file */
    player_journal journal;
    cleanup saving;
} player_recorder;

/* A path needs interrupt_watch. From then on Ctrl-C and its kin write the file, so *self must not move. */
brio_result recorder_open(player_recorder *self, brio_replay *recording, const char *path, brio_error *error);
/* Writes the file. It returns `outcome`, the run's own, unless only the writing failed. */
brio_result recorder_close(player_recorder *self, brio_result outcome, brio_error *error);

/* For the first tick that has not been run. */
brio_result recorder_add(player_recorder *self, brio_input_event event, brio_error *error);
/* Call it before the scene is advanced, so that the file includes a tick that fails or hangs. */
void recorder_reach(player_recorder *self, double time);
/* Forgets all after the tick of `time`. A scene that has run further must run again. */
void recorder_cut(player_recorder *self, double time);
/* For a restart: empties the recording of input and answers, and returns it as it was. The second call frees those, or
 * with `restore` puts them back. */
brio_replay recorder_set_aside(player_recorder *self);
void recorder_settle(player_recorder *self, brio_replay *old, bool restore);
/* For an edited scene. At another tick rate each event moves to the first tick at or after its time. */
void recorder_adopt(player_recorder *self, int64_t seed, double tick_rate);
/* For an edited scene: the recording is of the version that plays. */
void recorder_adopt_digest(player_recorder *self, uint64_t digest);
/* For a scene whose size or viewport was edited, to which the recorded views no longer apply. */
void recorder_forget_views(player_recorder *self);

#endif

/* Live input on its way into a replay. The scene reads its input from there, so it sees just what a file will hold. */
#ifndef APP_PLAYER_RECORDER_H
#define APP_PLAYER_RECORDER_H

#include "player/journal.h"
#include "posix/interrupt.h"

typedef struct recorder {
    brio_replay *tape;
    const char *path; /* NULL if no file is wanted */
    bool begun;       /* until the first frame there is nothing that should replace an older file */
    journal spare;
    cleanup saving;
} recorder;

/* A path needs interrupt_watch. From then on Ctrl-C and its kin write the file, so *self must not move. */
brio_result recorder_open(recorder *self, brio_replay *tape, const char *path, brio_error *error);
/* Writes the file. It returns `outcome`, the run's own, unless only the writing failed. */
brio_result recorder_close(recorder *self, brio_result outcome, brio_error *error);

/* For the first tick that has not been run. */
brio_result recorder_add(recorder *self, brio_input_event event, brio_error *error);
/* Call it before the scene is advanced, so that the file includes a tick that fails or hangs. */
void recorder_reach(recorder *self, double time);
/* Forgets all after the tick of `time`. A scene that has run further must run again. */
void recorder_cut(recorder *self, double time);
/* For an edited scene. At another tick rate each event moves to the first tick at or after its time. */
void recorder_adopt(recorder *self, int64_t seed, double tick_rate);
/* For an edited scene: the recording is of the version that plays. */
void recorder_adopt_digest(recorder *self, uint64_t digest);
/* For a scene whose size or viewport was edited, to which the recorded views no longer apply. */
void recorder_forget_views(recorder *self);

#endif

/* Live editing: the version of the scene that plays, the one before it, and what went wrong with the newest. */
#ifndef APP_PLAYER_EDITOR_H
#define APP_PLAYER_EDITOR_H

#include "player/recorder.h"
#include "posix/file_watch.h"

typedef struct version {
    brio_scene *loaded;
    file_watch *files;
    uint64_t digest; /* of its Lua, once it had loaded */
} version;

typedef struct editor {
    brio_scene_desc options; /* as the first version was given them */
    recorder *input;
    version current;
    version previous;             /* to go back to if the current one fails later; it may be empty */
    file_watch *refused;          /* those of the newest version, if that is not the one that plays */
    brio_scene_settings settings; /* the current one's, which can be read even after it has failed */
    bool faulty;                  /* the current one has failed at some time */
    bool must_rerun;
    double rerun_time;
    brio_error problem; /* empty if there is none */
} editor;

/* Loads the first version, as replay_load_scene does. Close the editor even after a failure. */
brio_result editor_open(editor *self, brio_replay *tape, const char *replay_path, const brio_scene_desc *options,
                        brio_error *error);
void editor_close(editor *self);

/* Call it before the current scene is used. */
brio_result editor_prepare(editor *self, brio_error *error);
/* The scene is to forget all after `time`, and run again up to there. */
void editor_rewind(editor *self, double time);

/* Whether a save is waiting. `now` is in seconds. */
bool editor_sees_change(editor *self, double now);
/* Loads the files anew, and plays them silently up to the frame. On failure it sets `problem`, and nothing else
 * changes. */
bool editor_reload(editor *self, const brio_frame_desc *frame);
/* For when the current version has failed after `time`. Returns whether an older one has taken its place. */
bool editor_fall_back(editor *self, const brio_error *problem, double time);

#endif

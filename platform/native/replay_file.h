/* Replays as files. */
#ifndef BRIO_NATIVE_REPLAY_FILE_H
#define BRIO_NATIVE_REPLAY_FILE_H

#include <brio/replay.h>

/* As brio_replay_load_scene, with *replay read from `path` or, if that is NULL, empty. Release it after the scene, even
 * on failure. */
brio_result replay_load_scene(brio_replay *replay, const char *path, const brio_scene_desc *desc, brio_scene **out,
                              brio_error *error);

/* It replaces the file in one step. Both need interrupt_watch. */
brio_result replay_write(const brio_replay *replay, const char *path, brio_error *error);
/* Finds out before the run whether the file could be written. */
brio_result replay_check_writable(const char *path, brio_error *error);

#endif

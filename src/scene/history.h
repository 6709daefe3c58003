/* What the host has done to a scene, kept so that it can be done again in each new run. */
#ifndef BRIO_SCENE_HISTORY_H
#define BRIO_SCENE_HISTORY_H

#include "scene/vm/state.h"

/* Makes a change now, and keeps it. It takes over change.data, which is from malloc. `cannot_keep` is NULL, or the
 * reason why the change cannot be made again. */
brio_result make_change(scene *loaded, host_change change, const char *cannot_keep, brio_error *error);
/* The first that this run has yet to make, if it is due by `time`; else NULL. */
const host_change *next_change(const scene *loaded, double time);
/* Makes that one again. */
brio_result repeat_change(scene *loaded, brio_error *error);
/* Whether this run has made one after `time`. */
bool changed_after(const scene *loaded, double time);
/* `reason` completes "the scene cannot go back, because". */
void forget_history(scene *loaded, const char *reason);
void release_history(history *past);

#endif

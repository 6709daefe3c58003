/* What the host has done to a scene, kept so that it can be done again in each new run. */
#ifndef BRIO_SCENE_HISTORY_H
#define BRIO_SCENE_HISTORY_H

#include "scene/vm/state.h"

/* Makes a change now, and keeps it. It takes over change.data, which is from malloc. `cannot_keep` is NULL, or the
 * reason why the change cannot be made again. */
brio_result brio_make_change(brio_scene *scene, host_change change, const char *cannot_keep, brio_error *error);
/* The first that this run has yet to make, if it is due by `time`; else NULL. */
const host_change *brio_next_change(const brio_scene *scene, double time);
/* Makes that one again. */
brio_result brio_repeat_change(brio_scene *scene, brio_error *error);
/* Whether this run has made one after `time`. */
bool brio_changed_after(const brio_scene *scene, double time);

#endif

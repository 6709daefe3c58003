/* What the commands need of a scene's saves and runs. */
#ifndef BRIO_STORE_BIND_RUNS_H
#define BRIO_STORE_BIND_RUNS_H

#include "scene/scene.h"

#include <jansson.h>

#define IMPORT_QUESTION "import %lld" /* from 1. The answer is {"row"} or {"problem"}, and is told on its tick. */

/* The name given to store.open; empty if there is none. */
const char *scene_game(const scene *loaded);

/* Begins a run that has passed run_check, in a scene that has just been loaded. Advance the scene while it is being
 * verified; then the verdict fails unless it ended as it claims. */
brio_result begin_verifying(scene *fresh, json_t *record, brio_error *error);
bool is_verifying(const scene *fresh);
brio_result give_verdict(const scene *fresh, brio_error *error);

#endif

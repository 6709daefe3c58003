/* Taking in a friend's run. */
#ifndef BRIO_STORE_IMPORT_H
#define BRIO_STORE_IMPORT_H

#include "scene/scene.h"

#include <jansson.h>

#define IMPORT_MAX_SECONDS 60 /* of the processor, to play one run */

/* Reads the file, and plays it in a fresh load of the scene. Only if it earns its score there does it join the friends'
 * board of the host's save, and *row is then the caller's; else it is NULL. A failure's message leaves out the path. */
brio_result import_run(const scene_options *options, struct host *keeper, const char *path, json_t **row,
                       brio_error *error);

#endif

/* The warning about a --set that the scene has no use for. */
#ifndef APP_CLI_UNREAD_PARAMS_H
#define APP_CLI_UNREAD_PARAMS_H

#include "scene/scene.h"

/* Call it after the run, when all its modules are known. After a failure some may not be, so it then speaks only of a
 * name that is near one that the scene reads. */
void unread_params_warn(const scene_options *given, bool failed);

#endif

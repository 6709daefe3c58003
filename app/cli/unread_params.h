/* The warning about a --set that the scene has no use for. */
#ifndef APP_CLI_UNREAD_PARAMS_H
#define APP_CLI_UNREAD_PARAMS_H

#include <brio/scene.h>

/* Call it after the run, when all its modules are known. After a failure some may not be, so it then speaks only of a
 * name that is near one that the scene reads. */
void unread_params_warn(const brio_scene_desc *given, bool failed);

#endif

/* Signal functions whose value depends on what was asked before. */
#ifndef APP_CHECK_PURITY_H
#define APP_CHECK_PURITY_H

#include "check/findings.h"
#include <brio/scene.h>

/* Adds each that it catches in the first `duration` seconds. The scene is run again, silently. */
brio_result purity_check(brio_scene *scene, int64_t frames, double fps, findings *out, brio_error *error);

#endif

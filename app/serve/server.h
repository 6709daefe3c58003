/* `brio serve`: a pack's site, and its circles' boards. */
#ifndef APP_SERVE_SERVER_H
#define APP_SERVE_SERVER_H

#include "pack/target.h"
#include "serve/choices.h"

#define SERVE_HOST "127.0.0.1"
#define SERVE_PORT 8080
#define MAX_VERIFY_TIME 60 /* seconds; a verifier stops there by itself */

/* Serves until it is interrupted. `given` has the scene's limits and its host. Call it before any thread starts. */
brio_result serve(package *scene, const runtime *with, const brio_scene_desc *given, const serve_choices *choices,
                  brio_error *error);

#endif

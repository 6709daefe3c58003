/* Screenshots. */
#ifndef APP_PLAYER_SCREENSHOT_H
#define APP_PLAYER_SCREENSHOT_H

#include <brio/raster.h>

/* Writes a target with straight alpha to the first of SCENE-001.png, SCENE-002.png, ... that is not in the working
 * folder yet, and gives that name. */
brio_result screenshot_write(const char *scene_path, const brio_target_desc *picture, char *name, size_t name_size,
                             brio_error *error);

#endif

/* Where an effect ends. */
#ifndef APP_EXPORT_ENDING_H
#define APP_EXPORT_ENDING_H

#include <brio/scene.h>

/* Changes a clip's number of frames so that its last is the last with a living particle. A pause between two bursts is
 * no end, so all the frames are looked at, and then more for as long as particles live. It advances the scene. */
brio_result ending_find(brio_scene *scene, double fps, int64_t *count, brio_error *error);

#endif

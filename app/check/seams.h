/* What breaks a loop where it starts again. */
#ifndef APP_CHECK_SEAMS_H
#define APP_CHECK_SEAMS_H

#include "check/findings.h"
#include <brio/scene.h>

/* Adds each cause of a jump that shows in a picture of this size. A scene with a loop is run again, silently. */
brio_result seams_find(brio_scene *scene, const brio_frame_desc *picture, double fps, findings *out, brio_error *error);

/* After a render of this many frames from time 0: warns of a broken seam, if they are whole loops. It never fails. */
void seams_warn(brio_scene *scene, const brio_frame_desc *picture, double fps, int64_t frames);

#endif

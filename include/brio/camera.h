/* The view, which is the part of the scene that an output shows, and the cameras that the scene is seen through.
 *
 * A point goes from the scene's space through a camera to the view, and from there through a viewport to the output. */
#ifndef BRIO_CAMERA_H
#define BRIO_CAMERA_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The viewport that the frame is drawn through. Its time is ignored. */
BRIO_API brio_result brio_world_viewport(const brio_world *world, const brio_frame_desc *frame, brio_viewport *out,
                                         brio_error *error);

/* Both set the scene's property "view", which is the scene's own rectangle until then: for all time while the world is
 * being authored, and from the last tick on once it is live. A host that queues BRIO_INPUT_VIEW needs neither after
 * that.
 *
 * The first takes the output's size in points, where 0 means the scene's, and its pixels per point, where 0 means 1. It
 * may be called before the scene has its size and its viewport: the view follows those. */
BRIO_API brio_result brio_world_set_output(brio_world *world, brio_vec2 size, double pixel_ratio, brio_error *error);
BRIO_API brio_result brio_world_set_view(brio_world *world, brio_rect view, brio_error *error);
/* The latest. brio_get has its past. */
BRIO_API brio_rect brio_world_view(const brio_world *world);

/* From the scene's space to the view, and back. `camera` is the world's camera or a node of the kind "inset". `inside`
 * is optional, and says whether the point lies in what that camera fills. Its shake counts; pixel snapping does not. */
BRIO_API brio_result brio_camera_project(brio_world *world, brio_entity camera, double time, brio_vec2 point,
                                         brio_vec2 *out, bool *inside, brio_error *error);
BRIO_API brio_result brio_camera_unproject(brio_world *world, brio_entity camera, double time, brio_vec2 point,
                                           brio_vec2 *out, bool *inside, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

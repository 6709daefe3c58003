/* From a scene to pixels, for files and the window alike. */
#ifndef APP_EXPORT_PAINTER_H
#define APP_EXPORT_PAINTER_H

#include <brio/scene.h>

#include <brio/exposure.h>
#include <brio/raster.h>

/* The rasteriser, its threads and the draw lists, kept from frame to frame. */
typedef struct frame_painter frame_painter;

/* 0 threads means one for each processor. */
brio_result painter_create(uint32_t threads, brio_simd simd, frame_painter **out, brio_error *error);
void painter_destroy(frame_painter *self);
/* Its threads, to lend between its own calls. */
brio_jobs painter_jobs(const frame_painter *self);

/* Advances the scene to the frame's time, and draws it, with its motion blur. The frame and the target have the same
 * size. */
brio_result painter_paint(frame_painter *self, brio_scene *scene, const brio_frame_desc *frame,
                          const brio_target_desc *target, brio_error *error);
/* Its two halves. *out lasts until the painter next draws. */
brio_result painter_expose(frame_painter *self, brio_scene *scene, const brio_frame_desc *frame,
                           const brio_exposure **out, brio_error *error);
brio_result painter_rasterise(frame_painter *self, const brio_draw_list *lists, size_t count,
                              const brio_target_desc *target, brio_error *error);

#endif

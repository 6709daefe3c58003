/* A pack's icon, from a file or from the scene's own picture. */
#ifndef APP_PACK_ICON_H
#define APP_PACK_ICON_H

#include "pack/buffer.h"

#include <brio/scene.h>

#define ICON_SIDE 512 /* pixels; the largest that a target asks for */

/* The middle of the picture at that time, and the background under it as 0xrrggbb. */
brio_result icon_from_scene(brio_scene *scene, double time, brio_image **out, uint32_t *background, brio_error *error);

/* They append a square in the middle of which the whole image fits: as straight RGBA, or as a PNG. */
void icon_add_pixels(buffer *out, const brio_image *image, int32_t side);
brio_result icon_add_png(buffer *out, const brio_image *image, int32_t side, brio_error *error);

#endif

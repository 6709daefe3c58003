/* The frames of frames.h in WebAssembly, on the web runtime's own build of the core. web.mjs drives it. */
#include "../frames.h"

#include <brio/raster.h>

#define EXPORT(name) __attribute__((export_name(#name))) name

bool EXPORT(open_frame)(frame_kind kind);
bool EXPORT(draw_frame)(void);

static scene built;
static brio_raster *raster;
static uint8_t pixels[FRAME_BYTES];

bool open_frame(frame_kind kind) {
    return scene_build(kind, &built, NULL) == BRIO_OK &&
           brio_raster_create(&BRIO_RASTER_DESC(), &raster, NULL) == BRIO_OK;
}

bool draw_frame(void) {
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = pixels, .width = FRAME_WIDTH, .height = FRAME_HEIGHT,
                                                     .format = BRIO_PIXELS_PREMULTIPLIED);
    return brio_raster_draw(raster, &built.list, &target, NULL) == BRIO_OK;
}

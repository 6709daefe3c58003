/* The sparkler on a web page's canvas. main.js owns the loop, and this owns the pixels. */
#include "canvas.h"

#include "sparkler.h"

#include <stdlib.h>

static sparkler scene;
static brio_raster *raster;
static uint8_t *pixels;
static size_t capacity;
static brio_error error;

bool canvas_open(void) {
    return sparkler_open(&scene, &error) == BRIO_OK &&
           brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &raster, &error) == BRIO_OK;
}

bool canvas_point(double x, double y, int32_t width, int32_t height) {
    return sparkler_point(&scene, (brio_vec2){x, y}, width, height, &error) == BRIO_OK;
}

bool canvas_click(void) {
    return sparkler_click(&scene, &error) == BRIO_OK;
}

static brio_result make_room(int32_t width, int32_t height) {
    brio_result result = brio_image_check_size(width, height, &error);
    size_t size = (size_t)width * (size_t)height * 4;
    if (result != BRIO_OK || size <= capacity) return result;
    free(pixels);
    pixels = malloc(size);
    capacity = pixels ? size : 0;
    return pixels ? BRIO_OK : brio_fail(&error, BRIO_ERROR_MEMORY, "there is no memory for the canvas");
}

const uint8_t *canvas_draw(double time, int32_t width, int32_t height) {
    if (make_room(width, height) != BRIO_OK || sparkler_frame(&scene, time, width, height, &error) != BRIO_OK)
        return NULL;
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = pixels, .width = width, .height = height);
    return brio_raster_draw(raster, &scene.list, &target, &error) == BRIO_OK ? pixels : NULL;
}

const char *canvas_error(void) {
    return error.message;
}

/* A user's C program on the core. It prints the colours of two pixels, inside and outside a rectangle. */
#include <brio/brio.h>

#include <stdio.h>

enum { SIDE = 64 };

int main(void) {
    brio_raster *raster;
    if (brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &raster, NULL) != BRIO_OK) return 1;
    brio_pen pen = brio_pen_make();
    brio_quad quad = brio_pen_quad(&pen, NULL, (brio_rect){0, 0, SIDE, SIDE});
    brio_draw_list list = {.quads = &quad, .count = 1, .background = {0, 0, 1, 1}};
    static uint8_t pixels[2][SIDE * SIDE][4];
    brio_result result =
        brio_raster_draw(raster, &list, &BRIO_TARGET_DESC(.pixels = pixels, .width = SIDE, .height = 2 * SIDE), NULL);
    for (int i = 0; i < 2; i++) printf("#%02x%02x%02x", pixels[i][0][0], pixels[i][0][1], pixels[i][0][2]);
    brio_raster_destroy(raster);
    return result != BRIO_OK;
}

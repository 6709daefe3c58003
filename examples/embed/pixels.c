/* Brio in a program that has only a buffer of pixels. It paints a sky, and Brio adds sparks to it, for two seconds:
 *     build/embed-pixels | ffplay -f rawvideo -pixel_format rgba -video_size 320x180 -framerate 30 - */
#include "sparkler.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 180, FPS = 30 };

static uint8_t pixels[HEIGHT][WIDTH][4]; /* red, green, blue, alpha */
static brio_error error;

static void check(brio_result result) {
    if (result == BRIO_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static void draw_game(void) {
    for (int y = 0; y < HEIGHT; y++) {
        const uint8_t sky[4] = {(uint8_t)(y / 4), 16, (uint8_t)(38 + y / 5), 255};
        for (int i = 0; i < WIDTH * 4; i++) pixels[y][i / 4][i % 4] = sky[i % 4];
    }
}

int main(void) {
    sparkler scene;
    brio_raster *raster;
    check(sparkler_open(&scene, &error));
    check(brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &raster, &error));
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = pixels, .width = WIDTH, .height = HEIGHT, .keep = true);

    for (int frame = 0; frame < 2 * FPS; frame++) {
        draw_game();
        check(sparkler_frame(&scene, (double)frame / FPS, WIDTH, HEIGHT, &error));
        check(brio_raster_draw(raster, &scene.list, &target, &error));
        if (fwrite(pixels, sizeof pixels, 1, stdout) != 1) break;
    }

    brio_raster_destroy(raster);
    sparkler_close(&scene);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}

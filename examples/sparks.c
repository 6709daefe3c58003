/* A world in C, drawn into the program's own pixels, with libbrio alone:  build/example-sparks > sparks.ppm */
#include <brio/brio.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 480, HEIGHT = 270 };

static brio_error error;

static void check(brio_result result) {
    if (result == BRIO_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static void build(brio_world *world) {
    check(brio_set(world, brio_world_scene(world),
                   BRIO_SETTINGS({"size", BRIO_VEC2(WIDTH, HEIGHT)}, {"background", BRIO_STRING("#0b1026")}), &error));

    const brio_key keys[] = {{.time = 0, .value = BRIO_NUMBER(0)}, {.time = 1, .value = BRIO_NUMBER(360)}};
    brio_signal *turning;
    check(brio_signal_create_keys(&BRIO_KEYS_DESC(.keys = keys, .count = 2, .loops = BRIO_FOREVER), &turning, &error));
    brio_entity arm;
    check(
        brio_spawn(world, "group",
                   BRIO_SETTINGS({"x", BRIO_NUMBER(240)}, {"y", BRIO_NUMBER(135)}, {"rotation", BRIO_SIGNAL(turning)}),
                   &arm, &error));
    brio_signal_release(turning); /* the node keeps it */

    const brio_stop embers[] = {{.at = 0, .range = {{1, 0.8F, 0.3F, 1}, {1, 0.5F, 0.1F, 1}}},
                                {.at = 1, .range = {{0.9F, 0.1F, 0.4F, 0.1F}, {0.3F, 0.1F, 0.9F, 0.1F}}}};
    const brio_spread color = brio_over(BRIO_TYPE_COLOR, embers, 2), speed = brio_between(0, 45),
                      size = brio_between(3, 9);
    check(brio_spawn(world, "emitter",
                     BRIO_SETTINGS({"parent", BRIO_ENTITY(arm)}, {"x", BRIO_NUMBER(90)}, {"rate", BRIO_NUMBER(2500)},
                                   {"life", BRIO_NUMBER(0.8)}, {"speed", BRIO_SPREAD(&speed)},
                                   {"size", BRIO_SPREAD(&size)}, {"color", BRIO_SPREAD(&color)},
                                   {"blend", BRIO_STRING("add")}),
                     NULL, &error));
    check(brio_spawn(world, "circle",
                     BRIO_SETTINGS({"parent", BRIO_ENTITY(arm)}, {"x", BRIO_NUMBER(90)}, {"radius", BRIO_NUMBER(7)}),
                     NULL, &error));
}

int main(void) {
    brio_world *world;
    brio_raster *raster;
    check(brio_world_create(&BRIO_WORLD_DESC(.font = NULL), &world, &error));
    check(brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &raster, &error));
    build(world);

    /* A game does these three in each frame. Any time will do, in any order. */
    static uint8_t pixels[HEIGHT * WIDTH][4];
    brio_draw_list list = {0};
    brio_draw_list_clear(&list);
    check(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 1), &list, &error));
    check(
        brio_raster_draw(raster, &list, &BRIO_TARGET_DESC(.pixels = pixels, .width = WIDTH, .height = HEIGHT), &error));

    (void)printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < HEIGHT * WIDTH; i++) (void)fwrite(pixels[i], 1, 3, stdout);

    brio_draw_list_free(&list);
    brio_raster_destroy(raster);
    brio_world_destroy(world);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

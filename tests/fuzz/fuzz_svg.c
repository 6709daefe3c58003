/* SVG files: read, and then drawn small. A file that is read must make nodes that a world accepts. */
#include <brio/graphic_file.h>
#include <brio/raster.h>

#include "fuzz/fuzz.h"

enum { SIDE = 24 };

static void check_warning(void *user, const char *message) {
    (void)user;
    REQUIRE(*message);
}

static brio_result draw(brio_world *world, const brio_graphic *graphic, brio_draw_list *list, brio_error *error) {
    REQUIRE(brio_set(world, brio_world_scene(world), BRIO_SETTINGS({"size", BRIO_VEC2(SIDE, SIDE)}), error) == BRIO_OK);
    brio_result result = brio_spawn(world, "svg",
                                    BRIO_SETTINGS({"file", BRIO_GRAPHIC(graphic)}, {"origin", BRIO_VEC2(0, 0)},
                                                  {"width", BRIO_NUMBER(SIDE)}, {"height", BRIO_NUMBER(SIDE)}),
                                    NULL, error);
    if (result == BRIO_ERROR_INVALID) (void)fprintf(stderr, "%s\n", error->message);
    REQUIRE(result != BRIO_ERROR_INVALID);
    if (result == BRIO_OK) result = brio_world_draw(world, &BRIO_FRAME_DESC(.time = 0), list, error);
    brio_raster *raster = NULL;
    uint32_t pixels[SIDE * SIDE];
    if (result == BRIO_OK) result = brio_raster_create(&BRIO_RASTER_DESC(.allocator = list->allocator), &raster, error);
    if (result == BRIO_OK)
        result =
            brio_raster_draw(raster, list, &BRIO_TARGET_DESC(.pixels = pixels, .width = SIDE, .height = SIDE), error);
    brio_raster_destroy(raster);
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_graphic *graphic;
    brio_world *world;
    brio_error error = {0};
    const brio_graphic_file_desc desc =
        BRIO_GRAPHIC_FILE_DESC(.allocator = modest_allocator(), .bytes = bytes, .size = size, .warn = check_warning);
    if (!accepted(brio_graphic_read(&desc, &graphic, &error), &error)) return 0;
    if (graphic->fps == 0 &&
        accepted(brio_world_create(&BRIO_WORLD_DESC(.allocator = desc.allocator), &world, &error), &error)) {
        brio_draw_list list = {.allocator = desc.allocator};
        accepted(draw(world, graphic, &list, &error), &error);
        brio_draw_list_free(&list);
        brio_world_destroy(world);
    }
    brio_graphic_destroy(graphic);
    return 0;
}

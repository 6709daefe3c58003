/* Lottie files: read, and then played forwards and back. A frame must not depend on those that were drawn before. */
#include <brio/graphic_file.h>

#include "fuzz/fuzz.h"

static void check_warning(void *user, const char *message) {
    (void)user;
    REQUIRE(*message);
}

static void play(brio_world *world, const brio_graphic *graphic) {
    brio_error error = {0};
    brio_entity node;
    const brio_setting settings[] = {{"file", BRIO_GRAPHIC(graphic)},
                                     {"origin", BRIO_VEC2(0, 0)},
                                     {"width", BRIO_NUMBER(24)},
                                     {"height", BRIO_NUMBER(24)}};
    if (!accepted(brio_spawn(world, "lottie", settings, 4, &node, &error), &error)) return;
    const double times[] = {1.3, 0, 0.71, 1.3};
    size_t counts[4];
    brio_draw_list list = {.allocator = modest_allocator()};
    for (size_t i = 0; i < 4; i++) {
        brio_draw_list_clear(&list);
        if (!accepted(brio_world_draw(world, &BRIO_FRAME_DESC(.time = times[i]), &list, &error), &error)) break;
        counts[i] = list.count;
        REQUIRE(i < 3 || counts[i] == counts[0]);
    }
    brio_draw_list_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_graphic *graphic;
    brio_world *world;
    brio_error error = {0};
    const brio_graphic_file_desc desc =
        BRIO_GRAPHIC_FILE_DESC(.allocator = modest_allocator(), .bytes = bytes, .size = size, .warn = check_warning);
    if (!accepted(brio_graphic_read(&desc, &graphic, &error), &error)) return 0;
    if (graphic->fps > 0 &&
        accepted(brio_world_create(&BRIO_WORLD_DESC(.allocator = desc.allocator), &world, &error), &error)) {
        play(world, graphic);
        brio_world_destroy(world);
    }
    brio_graphic_destroy(graphic);
    return 0;
}

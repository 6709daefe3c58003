/* Effect files: read, and then played for a moment, forwards and back. */
#include <brio/effect_file.h>

#include "fuzz/fuzz.h"

static void play(const brio_effect *effect, size_t index) {
    brio_emitter *emitter;
    brio_error error = {0};
    brio_emitter_desc desc = BRIO_EMITTER_DESC();
    REQUIRE(brio_effect_emitter_desc(effect, index, &desc, &error) == BRIO_OK);
    desc.allocator = modest_allocator();
    if (!accepted(brio_emitter_create(&desc, &emitter, &error), &error)) return;
    brio_draw_list list = {.allocator = desc.allocator};
    brio_pen pen = brio_pen_make();
    const double times[] = {0.05, 0.4, 0.2};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        if (!accepted(brio_emitter_draw(emitter, times[i], &pen, &list, &error), &error)) break;
    }
    brio_draw_list_free(&list);
    brio_emitter_destroy(emitter);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_effect *effect;
    brio_error error = {0};
    brio_effect_file_desc desc = BRIO_EFFECT_FILE_DESC(.allocator = modest_allocator(), .bytes = bytes, .size = size,
                                                       .image_folder = INPUTS_DIR "/images");
    if (!accepted(brio_effect_read(&desc, &effect, &error), &error)) return 0;
    REQUIRE(brio_is_effect_file(bytes, size));
    REQUIRE(brio_effect_cycle(effect) >= 0);
    for (size_t i = 0; i < effect->emitter_count; i++) play(effect, i);
    brio_effect_destroy(effect);
    return 0;
}

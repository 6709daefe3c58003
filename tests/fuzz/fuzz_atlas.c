/* Atlas files: read, and then their frames looked up and their animations played. */
#include <brio/atlas_file.h>

#include "fuzz/fuzz.h"

static void check_frames(const brio_atlas *atlas) {
    const brio_atlas_frame *frame, *found;
    for (size_t i = 0; (frame = brio_atlas_frame_by_index(atlas, i)); i++) {
        REQUIRE(brio_atlas_find_frame(atlas, frame->name, &found, NULL) == BRIO_OK);
        REQUIRE(frame->rect.x >= 0 && frame->rect.x + frame->rect.width <= brio_image_width(frame->image));
        REQUIRE(frame->rect.y >= 0 && frame->rect.y + frame->rect.height <= brio_image_height(frame->image));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_atlas *atlas;
    brio_error error = {0};
    brio_image_file_desc desc = BRIO_IMAGE_FILE_DESC(.allocator = modest_allocator(), .bytes = bytes, .size = size,
                                                     .path = INPUTS_DIR "/images/input", .densities = true);
    if (!accepted(brio_atlas_read(&desc, &atlas, &error), &error)) return 0;
    check_frames(atlas);
    const brio_atlas_animation *animation;
    for (size_t i = 0; (animation = brio_atlas_animation_by_index(atlas, i)); i++) {
        const brio_atlas_frame *frame;
        brio_flipbook_desc flipbook = BRIO_FLIPBOOK_DESC(.animation = animation->name);
        if (accepted(brio_atlas_frame_at(atlas, &flipbook, 1.3, &frame, &error), &error)) REQUIRE(frame);
    }
    brio_atlas_destroy(atlas);
    return 0;
}

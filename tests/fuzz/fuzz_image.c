/* Images, for the parts that Brio reads itself: PNG's chunks and frames, GIF's LZW, EXIF and TIFF's samples. */
#include <brio/atlas_file.h>

#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_image *image;
    brio_error error = {0};
    brio_image_file_desc desc = BRIO_IMAGE_FILE_DESC(.bytes = bytes, .size = size, .allocator = modest_allocator());
    if (size == 0 || !accepted(brio_image_read(&desc, &image, &error), &error)) return 0;
    REQUIRE(brio_image_check_size(brio_image_width(image), brio_image_height(image), NULL) == BRIO_OK);
    brio_image_destroy(image);
    brio_atlas *frames;
    if (accepted(brio_atlas_read(&desc, &frames, &error), &error)) brio_atlas_destroy(frames);
    return 0;
}

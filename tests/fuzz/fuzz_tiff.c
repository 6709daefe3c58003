/* TIFF files, the one image format that Brio decodes itself. */
#include <brio/image_file.h>

#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2 || (memcmp(bytes, "II", 2) != 0 && memcmp(bytes, "MM", 2) != 0)) return 0;
    brio_image *image;
    brio_error error = {0};
    brio_allocator allocator = modest_allocator();
    if (!accepted(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = bytes, .size = size, .allocator = allocator), &image,
                                  &error),
                  &error))
        return 0;
    REQUIRE(brio_image_check_size(brio_image_width(image), brio_image_height(image), NULL) == BRIO_OK);
    brio_image_destroy(image);
    return 0;
}

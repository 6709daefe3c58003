/* One function for each format of image. */
#ifndef BRIO_ASSETS_IMAGE_DECODERS_H
#define BRIO_ASSETS_IMAGE_DECODERS_H

#include <brio/image.h>

/* The bytes start with the format's signature, and the allocator is not NULL. A decoder calls brio_image_check_size
 * before it allocates for pixels, and prints nothing. */
typedef brio_result brio_image_decoder(const uint8_t *bytes, size_t size, const brio_allocator *allocator,
                                       brio_image **out, brio_error *error);

brio_image_decoder brio_decode_png;

#endif

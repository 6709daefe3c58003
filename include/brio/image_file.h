/* Images from files, which are recognised by their content. PNG is the one format read. Link brio::assets. */
#ifndef BRIO_IMAGE_FILE_H
#define BRIO_IMAGE_FILE_H

#include <brio/image.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A missing, damaged or foreign file is a BRIO_ERROR_FILE, and a size that brio_image_check_size refuses is a
 * BRIO_ERROR_LIMIT. Messages start with the path. `allocator` may be NULL; a codec's working memory is the C
 * library's. Samples are taken as sRGB, whatever profile or gamma the file declares. */
BRIO_API brio_result brio_image_load(const char *path, const brio_allocator *allocator, brio_image **out,
                                     brio_error *error);
/* The same for a file's bytes. */
BRIO_API brio_result brio_image_decode(const void *bytes, size_t size, const brio_allocator *allocator,
                                       brio_image **out, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

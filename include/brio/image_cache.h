/* Decoded images within a budget. An image in a cache always has its size, but has its pixels only while it shows, and
 * for a little while after. Give the cache to a world, whose draws have the pixels read again when they need them. */
#ifndef BRIO_IMAGE_CACHE_H
#define BRIO_IMAGE_CACHE_H

#include <brio/atlas.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_IDLE_IMAGE_BYTES (128 << 20) /* that a cache keeps of images which do not show */

typedef struct brio_image_cache brio_image_cache; /* one thread at a time */

typedef struct brio_image_cache_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    uint64_t budget; /* bytes of pixels and mipmaps; 0 for no limit. A frame that needs more is a BRIO_ERROR_LIMIT. */
    const char *remedy; /* optional advice that is appended to that message; borrowed for the cache's life */
} brio_image_cache_desc;
#define BRIO_IMAGE_CACHE_DESC(...) ((brio_image_cache_desc){.struct_size = sizeof(brio_image_cache_desc), __VA_ARGS__})

BRIO_API brio_result brio_image_cache_create(const brio_image_cache_desc *desc, brio_image_cache **out,
                                             brio_error *error);
/* Destroy its atlases and its worlds first. */
BRIO_API void brio_image_cache_destroy(brio_image_cache *cache);

/* An image with a size and no pixels, for an atlas that a cache is to fill. `allocator` may be NULL. */
BRIO_API brio_result brio_image_create_blank(const brio_allocator *allocator, int32_t width, int32_t height,
                                             brio_image **out, brio_error *error);

/* Makes an atlas a second time, with all its pixels and from the same allocator. The cache destroys it. */
typedef brio_result brio_atlas_reader(void *user, brio_atlas **out, brio_error *error);

/* The images that the atlas owns are in the cache until it is destroyed. They are decoded and dropped together. One
 * that was read as `deferred` gets its pixels here if all that has been added fits in BRIO_IDLE_IMAGE_BYTES, else when
 * it shows. */
BRIO_API brio_result brio_image_cache_add(brio_image_cache *cache, brio_atlas *atlas, brio_atlas_reader *read,
                                          void *user, brio_error *error);
/* The bytes that it holds at present. */
BRIO_API uint64_t brio_image_cache_bytes(const brio_image_cache *cache);

/* For using an image without a world: it has its pixels until its cache is next added to, fetched from or drawn with.
 * An image that is in no cache always has them. */
BRIO_API brio_result brio_image_fetch(const brio_image *image, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif

/* The inside of the glyph cache: images by key, and working memory for making them. */
#ifndef BRIO_TEXT_GLYPH_CACHE_H
#define BRIO_TEXT_GLYPH_CACHE_H

#include "text/glyph_source.h"

#include <brio/text.h>

#include <string.h>

/* A key is a 64-bit hash of everything that the image's texels depend on. This adds a number to one. */
static inline uint64_t brio_key_with(uint64_t key, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return brio_hash(key, bits);
}

/* Sheets are large and, in moving text, good for one frame. Kept with the masks, they would crowd them out. */
typedef enum brio_glyph_pool { BRIO_GLYPH_MASKS, BRIO_GLYPH_SHEETS, BRIO_GLYPH_POOLS } brio_glyph_pool;

/* *out is NULL if the image is not there. Found and added images last until the next frame, and fail if they take
 * this frame past its limit. */
brio_result brio_glyph_cache_find(brio_glyph_cache *cache, brio_glyph_pool which, uint64_t key, const brio_image **out,
                                  brio_error *error);
/* The key must be new. The descriptor's allocator is ignored. */
brio_result brio_glyph_cache_add(brio_glyph_cache *cache, brio_glyph_pool which, uint64_t key, brio_image_desc desc,
                                 const brio_image **out, brio_error *error);

/* As brio_glyph_outline, but borrowed until the next frame. */
brio_result brio_glyph_cache_outline(brio_glyph_cache *cache, const brio_glyph_shape *shape, brio_outline **out,
                                     brio_error *error);

typedef enum brio_scratch {
    BRIO_SCRATCH_MASK,
    BRIO_SCRATCH_FINE_MASK,
    BRIO_SCRATCH_FILTER,
    BRIO_SCRATCH_SHEET,
    BRIO_SCRATCHES
} brio_scratch;

/* Zeroed memory that lasts until the same scratch is asked for again, or NULL. `size` is not 0. */
void *brio_glyph_cache_scratch(brio_glyph_cache *cache, brio_scratch which, size_t size);

#endif

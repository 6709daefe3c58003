/* Images are cut from a few large blocks and all dropped together, once enough of them have gone out of use. Freeing
 * them one by one would keep more, but text that changes size would then call the allocator in every frame. */
#include "text/glyph_cache.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/table.h"

enum {
    FIRST_BLOCK_BYTES = 1 << 20,
    MAX_BLOCKS = 32,          /* each new block doubles the total, so these never run out */
    IDLE_OUTLINES = 4096,     /* as for images, below */
    MAX_FRAME_BYTES = 1 << 30 /* of one pool's images in one frame */
};

/* Images out of use may take this much, or as much as those in use. */
static const size_t idle_allowance[BRIO_GLYPH_POOLS] = {[BRIO_GLYPH_MASKS] = 30 << 20, [BRIO_GLYPH_SHEETS] = 4 << 20};

typedef struct block {
    uint8_t *bytes;
    size_t used, capacity;
} block;

typedef struct slot {
    uint64_t key;
    const brio_image *image;
    size_t size;    /* bytes */
    uint64_t frame; /* the last one to use it */
} slot;

typedef struct image_pool {
    const brio_allocator *allocator;
    block blocks[MAX_BLOCKS];
    brio_table slots;
    size_t held_bytes, frame_bytes; /* in all images, and in those that this frame has used */
    uint64_t frame;
} image_pool;

typedef struct kept_outline {
    uint64_t key;
    brio_outline *outline;
    uint64_t frame; /* the last one to use it */
} kept_outline;

struct brio_glyph_cache {
    brio_allocator allocator;
    image_pool pools[BRIO_GLYPH_POOLS];
    block scratches[BRIO_SCRATCHES];
    brio_table outlines;
    size_t frame_outlines; /* that this frame has used */
};

static void release_outlines(brio_table *outlines) {
    for (size_t i = 0; i < outlines->capacity; i++) {
        kept_outline *entry = (kept_outline *)outlines->entries + i;
        brio_outline_release(entry->outline);
        *entry = (kept_outline){0};
    }
    outlines->count = 0;
}

brio_result brio_glyph_cache_create(const brio_allocator *allocator, brio_glyph_cache **out, brio_error *error) {
    *out = NULL;
    brio_glyph_cache *cache = brio_allocate(allocator, 1, sizeof *cache);
    if (!cache) return BRIO_NO_MEMORY(error);
    if (allocator) cache->allocator = *allocator;
    for (size_t i = 0; i < BRIO_GLYPH_POOLS; i++) cache->pools[i].allocator = &cache->allocator;
    *out = cache;
    return BRIO_OK;
}

void brio_glyph_cache_destroy(brio_glyph_cache *cache) {
    if (!cache) return;
    brio_allocator allocator = cache->allocator;
    for (image_pool *store = cache->pools; store < cache->pools + BRIO_GLYPH_POOLS; store++) {
        for (size_t i = 0; i < MAX_BLOCKS; i++) brio_free(&allocator, store->blocks[i].bytes);
        brio_free(&allocator, store->slots.entries);
    }
    for (size_t i = 0; i < BRIO_SCRATCHES; i++) brio_free(&allocator, cache->scratches[i].bytes);
    release_outlines(&cache->outlines);
    brio_free(&allocator, cache->outlines.entries);
    brio_free(&allocator, cache);
}

static void empty_pool(image_pool *store) {
    for (size_t i = 0; i < MAX_BLOCKS; i++) store->blocks[i].used = 0;
    memset(store->slots.entries, 0, store->slots.capacity * sizeof(slot));
    store->slots.count = 0;
    store->held_bytes = 0;
}

void brio_glyph_cache_next_frame(brio_glyph_cache *cache) {
    for (size_t i = 0; i < BRIO_GLYPH_POOLS; i++) {
        image_pool *store = &cache->pools[i];
        size_t idle_bytes = store->held_bytes - store->frame_bytes;
        /* The second test keeps a frame that is large by itself from being rasterised again every time. */
        if (idle_bytes > idle_allowance[i] && idle_bytes >= store->frame_bytes) empty_pool(store);
        store->frame_bytes = 0;
        store->frame++;
    }
    size_t idle = cache->outlines.count - cache->frame_outlines;
    if (idle > IDLE_OUTLINES && idle >= cache->frame_outlines) release_outlines(&cache->outlines);
    cache->frame_outlines = 0;
}

/* The images' allocator. They are never resized or destroyed, so it only hands memory out. */
static void *cut_from_blocks(void *user, void *old, size_t size) {
    (void)old;
    image_pool *store = user;
    size = (size + _Alignof(max_align_t) - 1) / _Alignof(max_align_t) * _Alignof(max_align_t);
    size_t total = 0;
    for (block *from = store->blocks; from < store->blocks + MAX_BLOCKS; from++) {
        if (!from->bytes) {
            size_t wanted = total > 0 ? total : FIRST_BLOCK_BYTES;
            if (wanted < size) wanted = size;
            if (brio_grow(store->allocator, &from->bytes, &from->capacity, wanted, 1, NULL) != BRIO_OK) return NULL;
        }
        if (from->capacity - from->used >= size) {
            from->used += size;
            store->held_bytes += size;
            return from->bytes + from->used - size;
        }
        total += from->capacity;
    }
    return NULL;
}

/* Old and new images count alike, so that whether a frame is too large does not depend on the frames before it. */
static brio_result use_in_frame(image_pool *store, slot *entry, const brio_image **out, brio_error *error) {
    if (entry->frame != store->frame) {
        if (entry->size > MAX_FRAME_BYTES - store->frame_bytes) {
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the frame's letters need more than the limit of %d MiB",
                             MAX_FRAME_BYTES >> 20);
        }
        store->frame_bytes += entry->size;
        entry->frame = store->frame;
    }
    *out = entry->image;
    return BRIO_OK;
}

brio_result brio_glyph_cache_find(brio_glyph_cache *cache, brio_glyph_pool which, uint64_t key, const brio_image **out,
                                  brio_error *error) {
    *out = NULL;
    image_pool *store = &cache->pools[which];
    if (store->slots.count == 0) return BRIO_OK;
    slot *entry = brio_table_find(&store->slots, sizeof *entry, brio_table_key(key));
    return entry->image ? use_in_frame(store, entry, out, error) : BRIO_OK;
}

brio_result brio_glyph_cache_add(brio_glyph_cache *cache, brio_glyph_pool which, uint64_t key, brio_image_desc desc,
                                 const brio_image **out, brio_error *error) {
    *out = NULL;
    image_pool *store = &cache->pools[which];
    BRIO_TRY(brio_table_reserve(&store->slots, store->allocator, sizeof(slot), error));
    size_t held_before = store->held_bytes;
    brio_image *image;
    desc.allocator = (brio_allocator){cut_from_blocks, store};
    BRIO_TRY(brio_image_create(&desc, &image, error));
    slot *entry = brio_table_find(&store->slots, sizeof *entry, brio_table_key(key));
    *entry = (slot){brio_table_key(key), image, store->held_bytes - held_before, store->frame - 1};
    store->slots.count++;
    return use_in_frame(store, entry, out, error);
}

brio_result brio_glyph_cache_outline(brio_glyph_cache *cache, const brio_glyph_shape *shape, brio_outline **out,
                                     brio_error *error) {
    *out = NULL;
    uint64_t key = brio_table_key(brio_hash(brio_hash(shape->style_key, shape->face->identity), shape->id));
    uint64_t frame = cache->pools[BRIO_GLYPH_MASKS].frame;
    BRIO_TRY(brio_table_reserve(&cache->outlines, &cache->allocator, sizeof(kept_outline), error));
    kept_outline *entry = brio_table_find(&cache->outlines, sizeof *entry, key);
    if (!entry->key) {
        BRIO_TRY(brio_glyph_outline(shape, &cache->allocator, out, error));
        *entry = (kept_outline){key, *out, frame - 1};
        cache->outlines.count++;
    }
    cache->frame_outlines += entry->frame != frame;
    entry->frame = frame;
    *out = entry->outline;
    return BRIO_OK;
}

void *brio_glyph_cache_scratch(brio_glyph_cache *cache, brio_scratch which, size_t size) {
    block *scratch = &cache->scratches[which];
    if (brio_grow(&cache->allocator, &scratch->bytes, &scratch->capacity, size, 1, NULL) != BRIO_OK) return NULL;
    return memset(scratch->bytes, 0, size);
}

/* Images are cut from a few large blocks and all dropped together, once enough of them have gone out of use. Freeing
 * them one by one would keep more, but text that changes size would then call the allocator in every frame. */
#include "draw/glyph_cache.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    FIRST_BLOCK_BYTES = 1 << 20,
    MAX_BLOCKS = 32,           /* each new block doubles the total, so these never run out */
    IDLE_BYTES = 16 << 20,     /* images out of use may take this much, or as much as those in use */
    MAX_FRAME_BYTES = 1 << 30, /* of images in one frame */
    FIRST_SLOT_COUNT = 1024
};

typedef struct block {
    uint8_t *bytes;
    size_t used, capacity;
} block;

typedef struct slot {
    uint64_t key;
    const brio_image *image; /* NULL in a free slot */
    size_t size;             /* bytes */
    uint64_t frame;          /* the last one to use it */
} slot;

struct brio_glyph_cache {
    brio_allocator allocator;
    block blocks[MAX_BLOCKS];
    block scratches[BRIO_SCRATCHES];
    slot *slots;                    /* open addressing, at most half full */
    size_t slot_count, image_count; /* the first is a power of two */
    size_t held_bytes, frame_bytes; /* in all images, and in those that this frame has used */
    uint64_t frame;
};

brio_result brio_glyph_cache_create(const brio_allocator *allocator, brio_glyph_cache **out, brio_error *error) {
    *out = NULL;
    brio_glyph_cache *cache = brio_allocate(allocator, 1, sizeof *cache);
    if (!cache) return BRIO_NO_MEMORY(error);
    if (allocator) cache->allocator = *allocator;
    *out = cache;
    return BRIO_OK;
}

void brio_glyph_cache_destroy(brio_glyph_cache *cache) {
    if (!cache) return;
    brio_allocator allocator = cache->allocator;
    for (size_t i = 0; i < MAX_BLOCKS; i++) brio_free(&allocator, cache->blocks[i].bytes);
    for (size_t i = 0; i < BRIO_SCRATCHES; i++) brio_free(&allocator, cache->scratches[i].bytes);
    brio_free(&allocator, cache->slots);
    brio_free(&allocator, cache);
}

void brio_glyph_cache_next_frame(brio_glyph_cache *cache) {
    size_t idle_bytes = cache->held_bytes - cache->frame_bytes;
    /* The second test spares a frame that is large by itself from being rasterised again every time. */
    if (idle_bytes > IDLE_BYTES && idle_bytes >= cache->frame_bytes) {
        for (size_t i = 0; i < MAX_BLOCKS; i++) cache->blocks[i].used = 0;
        memset(cache->slots, 0, cache->slot_count * sizeof *cache->slots);
        cache->image_count = 0;
        cache->held_bytes = 0;
    }
    cache->frame_bytes = 0;
    cache->frame++;
}

/* The images' allocator. They are never resized or destroyed, so it only hands memory out. */
static void *cut_from_blocks(void *user, void *old, size_t size) {
    (void)old;
    brio_glyph_cache *cache = user;
    size = (size + _Alignof(max_align_t) - 1) / _Alignof(max_align_t) * _Alignof(max_align_t);
    size_t total = 0;
    for (block *from = cache->blocks; from < cache->blocks + MAX_BLOCKS; from++) {
        if (!from->bytes) {
            size_t wanted = total > 0 ? total : FIRST_BLOCK_BYTES;
            if (wanted < size) wanted = size;
            if (brio_grow(&cache->allocator, &from->bytes, &from->capacity, wanted, 1, NULL) != BRIO_OK) return NULL;
        }
        if (from->capacity - from->used >= size) {
            from->used += size;
            cache->held_bytes += size;
            return from->bytes + from->used - size;
        }
        total += from->capacity;
    }
    return NULL;
}

/* The slot that holds the key, or the free one where it belongs. */
static slot *find_slot(slot *slots, size_t count, uint64_t key) {
    size_t index = (size_t)key & (count - 1);
    while (slots[index].image && slots[index].key != key) index = (index + 1) & (count - 1);
    return &slots[index];
}

static brio_result make_room_for_slot(brio_glyph_cache *cache, brio_error *error) {
    if (cache->image_count < cache->slot_count / 2) return BRIO_OK;
    size_t count = cache->slot_count ? cache->slot_count * 2 : FIRST_SLOT_COUNT;
    slot *slots = brio_allocate(&cache->allocator, count, sizeof *slots);
    if (!slots) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < cache->slot_count; i++) {
        if (cache->slots[i].image) *find_slot(slots, count, cache->slots[i].key) = cache->slots[i];
    }
    brio_free(&cache->allocator, cache->slots);
    cache->slots = slots;
    cache->slot_count = count;
    return BRIO_OK;
}

/* Old and new images count alike, so that whether a frame is too large does not depend on the frames before it. */
static brio_result use_in_frame(brio_glyph_cache *cache, slot *entry, const brio_image **out, brio_error *error) {
    if (entry->frame != cache->frame) {
        if (entry->size > MAX_FRAME_BYTES - cache->frame_bytes) {
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the frame's letters need more than the limit of %d MiB",
                             MAX_FRAME_BYTES >> 20);
        }
        cache->frame_bytes += entry->size;
        entry->frame = cache->frame;
    }
    *out = entry->image;
    return BRIO_OK;
}

brio_result brio_glyph_cache_find(brio_glyph_cache *cache, uint64_t key, const brio_image **out, brio_error *error) {
    *out = NULL;
    if (cache->image_count == 0) return BRIO_OK;
    slot *entry = find_slot(cache->slots, cache->slot_count, key);
    return entry->image ? use_in_frame(cache, entry, out, error) : BRIO_OK;
}

brio_result brio_glyph_cache_add(brio_glyph_cache *cache, uint64_t key, brio_image_desc desc, const brio_image **out,
                                 brio_error *error) {
    *out = NULL;
    BRIO_TRY(make_room_for_slot(cache, error));
    size_t held_before = cache->held_bytes;
    brio_image *image;
    desc.allocator = (brio_allocator){cut_from_blocks, cache};
    BRIO_TRY(brio_image_create(&desc, &image, error));
    slot *entry = find_slot(cache->slots, cache->slot_count, key);
    *entry = (slot){key, image, cache->held_bytes - held_before, cache->frame - 1};
    cache->image_count++;
    return use_in_frame(cache, entry, out, error);
}

void *brio_glyph_cache_scratch(brio_glyph_cache *cache, brio_scratch which, size_t size) {
    block *scratch = &cache->scratches[which];
    if (brio_grow(&cache->allocator, &scratch->bytes, &scratch->capacity, size, 1, NULL) != BRIO_OK) return NULL;
    return memset(scratch->bytes, 0, size);
}

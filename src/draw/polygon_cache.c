#include "draw/polygon_cache.h"

#include "base/error.h"
#include "base/memory.h"
#include "vector/polygon.h"

enum { SPARE_BYTES = 1 << 20 };

/* The polygon's arrays follow it. */
typedef struct entry {
    uint64_t frame; /* the last that drew it */
    brio_detail detail;
    brio_polygon polygon;
} entry;

typedef struct slot {
    uint64_t key;
    entry *entry;
} slot;

static size_t bytes_of(const entry *kept) {
    return offsetof(entry, polygon) + kept->polygon.size;
}

const brio_detail *brio_polygon_cache_find(brio_polygon_cache *cache, uint64_t hash) {
    if (cache->slots.count == 0) return NULL;
    const slot *found = brio_table_find(&cache->slots, sizeof *found, brio_table_key(hash));
    if (!found->key) return NULL;
    if (found->entry->frame != cache->frame) cache->used += bytes_of(found->entry);
    found->entry->frame = cache->frame;
    return &found->entry->detail;
}

brio_result brio_polygon_cache_add(brio_polygon_cache *cache, uint64_t hash, brio_vec2 origin, double unit,
                                   const brio_detail **out, brio_error *error) {
    const brio_allocator *allocator = &cache->flat.allocator;
    BRIO_TRY(brio_table_reserve(&cache->slots, allocator, sizeof(slot), error));
    entry *added = NULL;
    size_t size = 0; /* it is grown from nothing, because a new block would be zeroed for no purpose */
    BRIO_TRY(brio_grow(allocator, &added, &size, offsetof(entry, polygon) + brio_polygon_size(&cache->flat), 1, error));
    added->frame = cache->frame;
    added->detail = (brio_detail){.hash = hash};
    added->detail.polygon = brio_polygon_make((char *)added + offsetof(entry, polygon), &cache->flat, origin, unit);
    *(slot *)brio_table_find(&cache->slots, sizeof(slot), brio_table_key(hash)) = (slot){brio_table_key(hash), added};
    cache->slots.count++;
    cache->bytes += size;
    cache->used += size;
    cache->made = true;
    *out = &added->detail;
    return BRIO_OK;
}

static void drop_unused(brio_polygon_cache *cache) {
    slot *slots = cache->slots.entries;
    for (size_t i = 0; i < cache->slots.capacity; i++) {
        /* Removing one may move another into its place. */
        while (slots[i].key && slots[i].entry->frame + 1 < cache->frame) {
            cache->bytes -= bytes_of(slots[i].entry);
            brio_free(&cache->flat.allocator, slots[i].entry);
            brio_table_remove(&cache->slots, sizeof *slots, &slots[i]);
        }
    }
}

void brio_polygon_cache_end_frame(brio_polygon_cache *cache) {
    if (cache->bytes > 2 * (cache->used + cache->used_before) + SPARE_BYTES) drop_unused(cache);
    if (!cache->made && cache->flat.points.capacity * sizeof(brio_vec2) > SPARE_BYTES) brio_flat_free(&cache->flat);
    cache->used_before = cache->used;
    cache->used = 0;
    cache->made = false;
    cache->frame++;
}

void brio_polygon_cache_free(brio_polygon_cache *cache) {
    slot *slots = cache->slots.entries;
    for (size_t i = 0; i < cache->slots.capacity; i++) {
        if (slots[i].key) brio_free(&cache->flat.allocator, slots[i].entry);
    }
    brio_free(&cache->flat.allocator, slots);
    brio_flat_free(&cache->flat);
    *cache = (brio_polygon_cache){.flat = cache->flat};
}

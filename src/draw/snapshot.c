#include <brio/snapshot.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/table.h"
#include "draw/image_cache.h"
#include "draw/paint.h"

/* By fingerprint, since the address of a glyph's image is used again for others. */
typedef struct image_slot {
    uint64_t key;
    brio_image *copy; /* NULL once it has no users */
    size_t users;
    uint64_t last_user;
} image_slot;

struct brio_snapshot_pool {
    brio_allocator allocator;
    brio_table slots;
    size_t unused_slots;
    size_t bytes;
    uint64_t snapshots_made;
};

struct brio_snapshot {
    brio_snapshot_pool *pool;
    uint64_t number;
    size_t bytes;            /* without its images */
    brio_image_cache *cache; /* of the images that it borrows, or NULL */
    uint64_t *keys;          /* of the copies that it uses */
    size_t key_count, key_capacity;
    size_t count;
    brio_draw_list lists[];
};

brio_result brio_snapshot_pool_create(const brio_allocator *allocator, brio_snapshot_pool **out, brio_error *error) {
    *out = brio_allocate(allocator, 1, sizeof **out);
    if (!*out) return BRIO_NO_MEMORY(error);
    if (allocator) (*out)->allocator = *allocator;
    return BRIO_OK;
}

void brio_snapshot_pool_destroy(brio_snapshot_pool *pool) {
    if (!pool) return;
    brio_allocator allocator = pool->allocator;
    brio_free(&allocator, pool->slots.entries);
    brio_free(&allocator, pool);
}

size_t brio_snapshot_pool_bytes(const brio_snapshot_pool *pool) {
    return pool->bytes + pool->slots.capacity * sizeof(image_slot);
}

static size_t copy_bytes(const brio_image *copy) {
    return sizeof *copy + brio_image_bytes(copy);
}

/* The table cannot remove an entry, so it is made anew once most are unused. Without memory for that, it stays. */
static void drop_unused_slots(brio_snapshot_pool *pool) {
    if (2 * pool->unused_slots <= pool->slots.count) return;
    image_slot *old = pool->slots.entries, *fresh = brio_allocate(&pool->allocator, pool->slots.capacity, sizeof *old);
    if (!fresh) return;
    pool->slots = (brio_table){fresh, pool->slots.count - pool->unused_slots, pool->slots.capacity};
    pool->unused_slots = 0;
    for (const image_slot *slot = old; slot < old + pool->slots.capacity; slot++) {
        if (slot->copy) *(image_slot *)brio_table_find(&pool->slots, sizeof *slot, slot->key) = *slot;
    }
    brio_free(&pool->allocator, old);
}

static brio_result fill_slot(brio_snapshot_pool *pool, image_slot *slot, const brio_image *image, brio_error *error) {
    BRIO_TRY(brio_image_check_pixels(image, error));
    const brio_level *level = &image->levels[0];
    BRIO_TRY(
        brio_image_create(&BRIO_IMAGE_DESC(.allocator = pool->allocator, .pixels = level->texels, .width = level->width,
                                           .height = level->height, .format = BRIO_PIXELS_PREMULTIPLIED),
                          &slot->copy, error));
    pool->bytes += copy_bytes(slot->copy);
    if (slot->key) {
        pool->unused_slots--;
    } else {
        pool->slots.count++;
    }
    slot->key = brio_table_key(image->fingerprint);
    return BRIO_OK;
}

static brio_result keep_image(void *snapshot, const brio_image *image, const brio_image **out, brio_error *error) {
    brio_snapshot *self = snapshot;
    *out = image;
    if (!image) return BRIO_OK;
    if (brio_cache_holds_atlas(image->entry)) {
        self->cache = image->entry->cache;
        return BRIO_OK;
    }
    brio_snapshot_pool *pool = self->pool;
    BRIO_TRY(brio_table_reserve(&pool->slots, &pool->allocator, sizeof(image_slot), error));
    image_slot *slot = brio_table_find(&pool->slots, sizeof *slot, brio_table_key(image->fingerprint));
    if (slot->last_user != self->number) {
        BRIO_TRY(brio_grow(&pool->allocator, &self->keys, &self->key_capacity, self->key_count + 1, sizeof *self->keys,
                           error));
        if (!slot->copy) BRIO_TRY(fill_slot(pool, slot, image, error));
        self->keys[self->key_count++] = slot->key;
        slot->last_user = self->number;
        slot->users++;
    }
    *out = slot->copy;
    return BRIO_OK;
}

static brio_result keep_list(brio_snapshot *self, const brio_draw_list *list, brio_error *error) {
    brio_draw_list *kept = &self->lists[self->count++];
    *kept = (brio_draw_list){.background = list->background, .allocator = self->pool->allocator};
    if (list->count == 0) return BRIO_OK;
    kept->quads = brio_duplicate(&kept->allocator, list->quads, list->count * sizeof(brio_quad));
    if (!kept->quads) return BRIO_NO_MEMORY(error);
    kept->count = kept->capacity = list->count;
    self->bytes += list->count * sizeof(brio_quad);
    const brio_image *original = NULL, *image = NULL;
    brio_detail_copier copier = {.list = kept, .keep_image = keep_image, .user = self};
    for (brio_quad *quad = kept->quads; quad < kept->quads + kept->count; quad++) {
        if (quad->image != original) BRIO_TRY(keep_image(self, quad->image, &image, error));
        original = quad->image;
        quad->image = image;
        if (brio_quad_detail(quad)) BRIO_TRY(brio_copy_detail(&copier, quad, error));
    }
    self->bytes += copier.bytes;
    return BRIO_OK;
}

brio_result brio_snapshot_create(brio_snapshot_pool *pool, const brio_draw_list *lists, size_t count,
                                 brio_snapshot **out, brio_error *error) {
    *out = NULL;
    if (!pool || !lists || count == 0) return BRIO_INVALID(error, "snapshot: it needs a pool and a list");
    size_t bytes = sizeof(brio_snapshot) + count * sizeof *lists;
    brio_snapshot *self = brio_allocate(&pool->allocator, 1, bytes);
    if (!self) return BRIO_NO_MEMORY(error);
    *self = (brio_snapshot){.pool = pool, .number = ++pool->snapshots_made, .bytes = bytes};
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < count && result == BRIO_OK; i++) result = keep_list(self, &lists[i], error);
    self->bytes += self->key_capacity * sizeof *self->keys;
    pool->bytes += self->bytes;
    if (result == BRIO_OK) {
        *out = self;
    } else {
        brio_snapshot_destroy(self);
    }
    return result;
}

void brio_snapshot_destroy(brio_snapshot *snapshot) {
    if (!snapshot) return;
    brio_snapshot_pool *pool = snapshot->pool;
    for (size_t i = 0; i < snapshot->key_count; i++) {
        image_slot *slot = brio_table_find(&pool->slots, sizeof *slot, snapshot->keys[i]);
        if (--slot->users > 0) continue;
        pool->bytes -= copy_bytes(slot->copy);
        brio_image_destroy(slot->copy);
        slot->copy = NULL;
        pool->unused_slots++;
    }
    drop_unused_slots(pool);
    for (size_t i = 0; i < snapshot->count; i++) brio_draw_list_free(&snapshot->lists[i]);
    pool->bytes -= snapshot->bytes;
    brio_free(&pool->allocator, snapshot->keys);
    brio_free(&pool->allocator, snapshot);
}

brio_result brio_snapshot_lists(const brio_snapshot *snapshot, const brio_draw_list **lists, size_t *count,
                                brio_error *error) {
    *lists = snapshot->lists;
    *count = snapshot->count;
    brio_image_cache *cache = snapshot->cache;
    if (!cache) return BRIO_OK;
    brio_cache_begin_frame(cache, cache->time);
    for (const brio_draw_list *list = snapshot->lists; list < snapshot->lists + snapshot->count; list++) {
        for (const brio_quad *quad = list->quads; quad < list->quads + list->count; quad++) {
            BRIO_TRY(brio_cache_show(cache, quad->image, error));
            for (const brio_placed_paint *placed = brio_quad_paint(quad); placed; placed = placed->other)
                BRIO_TRY(brio_cache_show(cache, placed->paint->image, error));
        }
    }
    return brio_cache_end_frame(cache, error);
}

uint64_t brio_quad_detail_hash(const brio_quad *quad) {
    return brio_quad_detail(quad) ? quad->detail->hash : 0;
}

/* Images that nodes share. */
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "particles/dot.h"

#include <math.h>

/* The key as brio_image_create_keyed compares it with pixels. */
static uint64_t key_bytes(brio_color key) {
    const float channels[] = {key.r, key.g, key.b};
    uint64_t bytes = 0;
    for (size_t i = 0; i < BRIO_COUNT(channels); i++) {
        bytes = bytes << 8 | (uint8_t)floor(brio_clamp((double)channels[i], 0, 1) * 255 + 0.5);
    }
    return bytes;
}

/* `keyed` is a hash table, at most half full, whose capacity is a power of two. This finds an image's entry, or the
 * empty one for it. The source's address decides only where that lies. */
static brio_keyed_image *find_keyed(brio_keyed_image *table, size_t capacity, const brio_image *source,
                                    brio_color key) {
    uint64_t bytes = key_bytes(key);
    for (uint64_t place = brio_hash((uintptr_t)source, bytes);; place++) {
        brio_keyed_image *entry = &table[place & (capacity - 1)];
        if (!entry->image || (entry->source == source && key_bytes(entry->key) == bytes)) return entry;
    }
}

static brio_result grow_keyed(brio_world *world, brio_error *error) {
    size_t capacity = world->keyed_capacity ? 2 * world->keyed_capacity : 8;
    brio_keyed_image *table = brio_allocate(&world->allocator, capacity, sizeof *table);
    if (!table) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < world->keyed_capacity; i++) {
        const brio_keyed_image *old = &world->keyed[i];
        if (old->image) *find_keyed(table, capacity, old->source, old->key) = *old;
    }
    brio_free(&world->allocator, world->keyed);
    world->keyed = table;
    world->keyed_capacity = capacity;
    return BRIO_OK;
}

brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color key, const brio_image **out,
                                   brio_error *error) {
    *out = source;
    if (isnan(key.r)) return BRIO_OK; /* unset */
    if (2 * world->keyed_count >= world->keyed_capacity) BRIO_TRY(grow_keyed(world, error));
    brio_keyed_image *entry = find_keyed(world->keyed, world->keyed_capacity, source, key);
    if (!entry->image) {
        brio_image *image;
        BRIO_TRY(brio_image_create_keyed(source, key, &image, error));
        *entry = (brio_keyed_image){source, key, image};
        world->keyed_count++;
    }
    *out = entry->image;
    return BRIO_OK;
}

brio_result brio_world_soft_dot(brio_world *world, const brio_image **out, brio_error *error) {
    if (!world->soft_dot) BRIO_TRY(brio_soft_dot_create(&world->allocator, &world->soft_dot, error));
    *out = world->soft_dot;
    return BRIO_OK;
}

void brio_world_release_images(brio_world *world) {
    for (size_t i = 0; i < world->keyed_capacity; i++) brio_image_destroy(world->keyed[i].image);
    brio_free(&world->allocator, world->keyed);
    brio_image_destroy(world->soft_dot);
}

/* Images that nodes share. */
#include "base/error.h"
#include "base/number.h"
#include "draw/image_cache.h"
#include "world/render/render.h"

#include <math.h>

#define FEW_KEYED 16

/* An image with a colour key. It is in the world's cache, and gets its pixels when it shows. */
typedef struct keyed_image {
    brio_cache_entry entry;
    const brio_image *source;
    brio_color color;
    brio_image *image;
} keyed_image;

typedef struct keyed_slot {
    uint64_t key;
    keyed_image *keyed;
} keyed_slot;

static brio_result restore_keyed(brio_cache_entry *entry, brio_error *error) {
    const keyed_image *keyed = (const keyed_image *)entry;
    brio_image *fresh;
    BRIO_TRY(brio_image_create_keyed(keyed->source, keyed->color, &fresh, error));
    brio_image_take_pixels(keyed->image, fresh);
    brio_image_destroy(fresh);
    return BRIO_OK;
}

static void destroy_keyed(brio_world *world, keyed_image *keyed) {
    if (!keyed) return;
    brio_cache_leave(&keyed->entry);
    brio_image_destroy(keyed->image);
    brio_free(&world->allocator, keyed);
}

/* NULL if there is no memory. */
static keyed_image *create_keyed(brio_world *world, const brio_image *source, brio_color color) {
    keyed_image *keyed = brio_allocate(&world->allocator, 1, sizeof *keyed);
    if (!keyed) return NULL;
    *keyed = (keyed_image){{&keyed->image, 1, restore_keyed}, source, color};
    for (brio_image **copy = &keyed->image; source; source = source->denser, copy = &(*copy)->denser) {
        const brio_level *size = &source->levels[0];
        if (brio_image_create_blank(&source->allocator, size->width, size->height, copy, NULL) != BRIO_OK) {
            destroy_keyed(world, keyed);
            return NULL;
        }
        (*copy)->density = source->density;
    }
    brio_cache_enter(world->images, &keyed->entry);
    return keyed;
}

brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color color,
                                   const brio_image **out, brio_error *error) {
    *out = source;
    if (isnan(color.r) || !world->drawing.frame) return BRIO_OK; /* it is unset, or the node is only being measured */
    while (world->outer) world = world->outer;                   /* only that one has frames, and so can sweep them */
    /* The colour as it is compared with pixels. The source's address decides only where the entry lies. */
    const uint8_t rgb[] = {brio_to_byte(color.r), brio_to_byte(color.g), brio_to_byte(color.b)};
    uint64_t key = brio_table_key(brio_hash((uintptr_t)source, (uint64_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2])));
    BRIO_TRY(brio_table_reserve(&world->keyed, &world->allocator, sizeof(keyed_slot), error));
    keyed_slot *slot = brio_table_find(&world->keyed, sizeof *slot, key);
    if (!slot->keyed) {
        slot->keyed = create_keyed(world, source, color);
        if (!slot->keyed) return BRIO_NO_MEMORY(error);
        slot->key = key;
        world->keyed.count++;
    }
    *out = slot->keyed->image;
    return BRIO_OK;
}

/* Keeps those that were used in the last second. Without memory for a new table, it keeps all. */
static void sweep_keyed(brio_world *world) {
    brio_table old = world->keyed;
    keyed_slot *slots = old.entries, *fresh = brio_allocate(&world->allocator, old.capacity, sizeof *fresh);
    if (!fresh) return;
    world->keyed = (brio_table){fresh, 0, old.capacity};
    for (keyed_slot *slot = slots; slot < slots + old.capacity; slot++) {
        const brio_cache_entry *entry = slot->keyed ? &slot->keyed->entry : NULL;
        if (entry && entry->resident && world->images->clock - entry->used_at <= 1) {
            *(keyed_slot *)brio_table_find(&world->keyed, sizeof *slot, slot->key) = *slot;
            world->keyed.count++;
        } else {
            destroy_keyed(world, slot->keyed);
        }
    }
    brio_free(&world->allocator, slots);
    world->keyed_kept = world->keyed.count;
}

void brio_begin_images(brio_world *world, double time) {
    if (world->keyed.count >= 2 * world->keyed_kept + FEW_KEYED) sweep_keyed(world);
    brio_cache_begin_frame(world->images, time);
}

void brio_release_images(brio_world *world) {
    keyed_slot *slots = world->keyed.entries;
    for (size_t i = 0; i < world->keyed.capacity; i++) destroy_keyed(world, slots[i].keyed);
    brio_free(&world->allocator, slots);
    brio_image_cache_destroy(world->own_images);
    if (!world->outer) brio_image_destroy(world->soft_dot);
}

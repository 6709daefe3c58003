/* Images that nodes share. */
#include "world/world.h"

#include "base/error.h"
#include "base/number.h"
#include "particles/dot.h"

#include <math.h>

typedef struct keyed_image {
    uint64_t key;
    brio_image *image;
} keyed_image;

brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color color,
                                   const brio_image **out, brio_error *error) {
    *out = source;
    if (isnan(color.r)) return BRIO_OK; /* unset */
    /* The colour as it is compared with pixels. The source's address decides only where the entry lies. */
    const uint8_t rgb[] = {brio_to_byte(color.r), brio_to_byte(color.g), brio_to_byte(color.b)};
    uint64_t key = brio_table_key(brio_hash((uintptr_t)source, (uint64_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2])));
    BRIO_TRY(brio_table_reserve(&world->keyed, &world->allocator, sizeof(keyed_image), error));
    keyed_image *entry = brio_table_find(&world->keyed, sizeof *entry, key);
    if (!entry->image) {
        BRIO_TRY(brio_image_create_keyed(source, color, &entry->image, error));
        entry->key = key;
        world->keyed.count++;
    }
    *out = entry->image;
    return BRIO_OK;
}

brio_result brio_world_soft_dot(brio_world *world, const brio_image **out, brio_error *error) {
    if (!world->soft_dot) BRIO_TRY(brio_soft_dot_create(&world->allocator, &world->soft_dot, error));
    *out = world->soft_dot;
    return BRIO_OK;
}

void brio_release_images(brio_world *world) {
    keyed_image *keyed = world->keyed.entries;
    for (size_t i = 0; i < world->keyed.capacity; i++) brio_image_destroy(keyed[i].image);
    brio_free(&world->allocator, keyed);
    brio_image_destroy(world->soft_dot);
}

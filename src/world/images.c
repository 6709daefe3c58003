/* Images that nodes share. */
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "particles/dot.h"

#include <math.h>

brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color key, const brio_image **out,
                                   brio_error *error) {
    *out = source;
    if (isnan(key.r)) return BRIO_OK; /* unset */
    for (size_t i = 0; i < world->keyed_count; i++) {
        const brio_keyed_image *known = &world->keyed[i];
        *out = known->image;
        if (known->source == source && known->key.r == key.r && known->key.g == key.g && known->key.b == key.b)
            return BRIO_OK;
    }
    BRIO_TRY(brio_grow(&world->allocator, &world->keyed, &world->keyed_capacity, world->keyed_count + 1,
                       sizeof *world->keyed, error));
    brio_image *image;
    BRIO_TRY(brio_image_create_keyed(source, key, &image, error));
    world->keyed[world->keyed_count++] = (brio_keyed_image){source, key, image};
    *out = image;
    return BRIO_OK;
}

brio_result brio_world_soft_dot(brio_world *world, const brio_image **out, brio_error *error) {
    if (!world->soft_dot) BRIO_TRY(brio_soft_dot_create(&world->allocator, &world->soft_dot, error));
    *out = world->soft_dot;
    return BRIO_OK;
}

void brio_world_release_images(brio_world *world) {
    for (size_t i = 0; i < world->keyed_count; i++) brio_image_destroy(world->keyed[i].image);
    brio_free(&world->allocator, world->keyed);
    brio_image_destroy(world->soft_dot);
}

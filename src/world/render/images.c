/* Images that nodes share. */
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/number.h"
#include "draw/image_cache.h"
#include "draw/taps.h"
#include "world/render/render.h"

#include <math.h>

#define FEW_DERIVED 16
#define MAX_CUT_TEXELS (2048 * 2048) /* a larger region is too slow to copy each time that it moves */

/* An image with a colour key, a region of one by itself, or a drawing at another size. It is in the world's cache, and
 * gets its pixels when it shows. */
typedef struct derived_image {
    brio_cache_entry entry;
    const brio_image *source; /* as of its last use */
    brio_color color;         /* NaN for a region */
    brio_pixel_box region;    /* for a drawing, its new size */
    brio_rect area;           /* of a drawing; else empty */
    brio_image *image;
} derived_image;

typedef struct derived_slot {
    uint64_t key;
    derived_image *derived;
} derived_slot;

static brio_result copy_region(const brio_image *source, brio_pixel_box region, brio_image **out, brio_error *error) {
    BRIO_TRY(brio_image_fetch(source, error));
    const size_t stride = (size_t)brio_image_width(source) * 4;
    const uint8_t *corner = brio_image_pixels(source) + (size_t)region.top * stride + (size_t)region.left * 4;
    return brio_image_create(&BRIO_IMAGE_DESC(.allocator = source->allocator, .pixels = corner, .stride = stride,
                                              .width = region.right - region.left, .height = region.bottom - region.top,
                                              .format = BRIO_PIXELS_PREMULTIPLIED),
                             out, error);
}

static brio_result restore_derived(brio_cache_entry *entry, brio_error *error) {
    const derived_image *derived = (const derived_image *)entry;
    brio_image *fresh;
    const brio_image *source = derived->source;
    if (derived->area.width > 0) {
        BRIO_TRY(source->drawing->draw(source, derived->area, derived->region.right, derived->region.bottom,
                                       &derived->image->allocator, &fresh, error));
    } else {
        BRIO_TRY(isnan(derived->color.r) ? copy_region(source, derived->region, &fresh, error)
                                         : brio_image_create_keyed(source, derived->color, &fresh, error));
    }
    brio_image_take_pixels(derived->image, fresh);
    brio_image_destroy(fresh);
    return BRIO_OK;
}

static void destroy_derived(brio_world *world, derived_image *derived) {
    if (!derived) return;
    brio_cache_leave(&derived->entry);
    brio_image_destroy(derived->image);
    brio_free(&world->allocator, derived);
}

/* Gives it blank images of the right sizes. A keyed one has all its source's densities. */
static brio_result lay_out(const brio_world *world, derived_image *derived) {
    const brio_image *source = derived->source;
    const brio_pixel_box region = derived->region;
    if (isnan(derived->color.r)) {
        return brio_image_create_blank(derived->area.width > 0 ? &world->allocator : &source->allocator,
                                       region.right - region.left, region.bottom - region.top, &derived->image, NULL);
    }
    for (brio_image **copy = &derived->image; source; source = source->denser, copy = &(*copy)->denser) {
        const brio_level *size = &source->levels[0];
        BRIO_TRY(brio_image_create_blank(&source->allocator, size->width, size->height, copy, NULL));
        (*copy)->density = source->density;
    }
    return BRIO_OK;
}

static brio_result find_derived(brio_world *world, uint64_t hash, derived_image wanted, const brio_image **out,
                                brio_error *error) {
    while (world->outer) world = world->outer; /* only that one has frames, and so can sweep them */
    BRIO_TRY(brio_table_reserve(&world->derived, &world->allocator, sizeof(derived_slot), error));
    derived_slot *slot = brio_table_find(&world->derived, sizeof *slot, brio_table_key(hash));
    if (!slot->derived) {
        derived_image *made = brio_duplicate(&world->allocator, &wanted, sizeof wanted);
        if (made) made->entry = (brio_cache_entry){&made->image, 1, restore_derived};
        if (!made || lay_out(world, made) != BRIO_OK) {
            destroy_derived(world, made);
            return BRIO_NO_MEMORY(error);
        }
        brio_cache_enter(world->images, &made->entry);
        *slot = (derived_slot){brio_table_key(hash), made};
        world->derived.count++;
    }
    slot->derived->source = wanted.source;
    *out = slot->derived->image;
    return BRIO_OK;
}

brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color color,
                                   const brio_image **out, brio_error *error) {
    *out = source;
    if (isnan(color.r) || !world->drawing.frame) return BRIO_OK; /* it is unset, or the node is only being measured */
    /* The colour as it is compared with pixels. The source's address decides only where the entry lies. */
    const uint8_t rgb[] = {brio_to_byte(color.r), brio_to_byte(color.g), brio_to_byte(color.b)};
    uint64_t hash = brio_hash((uintptr_t)source, (uint64_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
    return find_derived(world, hash, (derived_image){.source = source, .color = color}, out, error);
}

brio_result brio_world_drawn_image(brio_world *world, const brio_image *source, brio_rect area, brio_pixel_box size,
                                   const brio_image **out, brio_error *error) {
    uint64_t hash = brio_hash_bytes(brio_hash_bytes((uintptr_t)source, &area, sizeof area), &size, sizeof size);
    return find_derived(world, hash, (derived_image){.source = source, .color = {NAN}, .region = size, .area = area},
                        out, error);
}

static bool is_reduced_region(const brio_quad *quad) {
    if (!brio_shows_region(quad) || quad->filter != BRIO_FILTER_LINEAR || !brio_has_valid_region(quad)) return false;
    const int32_t texels = (quad->region.right - quad->region.left) * (quad->region.bottom - quad->region.top);
    if (texels > MAX_CUT_TEXELS) return false;
    double spans[2];
    brio_quad_spans(quad, spans);
    return spans[0] > BRIO_STEADY_SPAN || spans[1] > BRIO_STEADY_SPAN;
}

brio_result brio_cut_out_regions(brio_world *world, brio_draw_list *list, size_t first, brio_error *error) {
    for (size_t i = first; i < list->count; i++) {
        brio_quad *quad = &list->quads[i];
        if (!is_reduced_region(quad)) continue;
        const brio_pixel_box region = quad->region;
        if (!quad->image->fingerprint) BRIO_TRY(brio_image_fetch(quad->image, error));
        const derived_image wanted = {.source = quad->image, .color = {NAN}, .region = region};
        uint64_t hash = brio_hash_bytes(quad->image->fingerprint, &region, sizeof region);
        BRIO_TRY(find_derived(world, hash, wanted, &quad->image, error));
        quad->region =
            (brio_pixel_box){0, 0, (int16_t)(region.right - region.left), (int16_t)(region.bottom - region.top)};
        BRIO_TRY(brio_cache_show(world->images, quad->image, error));
    }
    return BRIO_OK;
}

/* Keeps those that were used in the last second. Without memory for a new table, it keeps all. */
static void sweep_derived(brio_world *world) {
    brio_table old = world->derived;
    derived_slot *slots = old.entries, *fresh = brio_allocate(&world->allocator, old.capacity, sizeof *fresh);
    if (!fresh) return;
    world->derived = (brio_table){fresh, 0, old.capacity};
    for (derived_slot *slot = slots; slot < slots + old.capacity; slot++) {
        const brio_cache_entry *entry = slot->derived ? &slot->derived->entry : NULL;
        if (entry && entry->resident && world->images->clock - entry->used_at <= 1) {
            *(derived_slot *)brio_table_find(&world->derived, sizeof *slot, slot->key) = *slot;
            world->derived.count++;
        } else {
            destroy_derived(world, slot->derived);
        }
    }
    brio_free(&world->allocator, slots);
    world->derived_kept = world->derived.count;
}

void brio_begin_images(brio_world *world, double time) {
    if (world->derived.count >= 2 * world->derived_kept + FEW_DERIVED) sweep_derived(world);
    brio_cache_begin_frame(world->images, time);
}

void brio_release_images(brio_world *world) {
    derived_slot *slots = world->derived.entries;
    for (size_t i = 0; i < world->derived.capacity; i++) destroy_derived(world, slots[i].derived);
    brio_free(&world->allocator, slots);
    brio_image_cache_destroy(world->own_images);
    if (!world->outer) brio_image_destroy(world->soft_dot);
}

#include "mesh/pages.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define SHARED_SIDE 1024
#define IDLE_FRAMES 300       /* after which an unused page is evicted */
#define IDLE_TEXELS (1 << 25) /* that may lie in pages which the last frame did not use */
#define RAMP_KEY 1            /* brio_table_key gives no such key */

void brio_pages_release(brio_pages *pages) {
    void *blocks[] = {pages->textures, pages->pages, pages->slots.entries, pages->uploads, pages->staging};
    for (size_t i = 0; i < BRIO_COUNT(blocks); i++) brio_free(&pages->allocator, blocks[i]);
}

static brio_patch_slot *entry_for(const brio_pages *pages, uint64_t key) {
    return brio_table_find(&pages->slots, sizeof(brio_patch_slot), key);
}

/* Reinserts the remaining entries in table order, starting after a vacant one. Each lands no later than it was, so no
 * search is cut short by a new gap. */
static void drop_evicted_slots(brio_pages *pages) {
    if (pages->slots.count == 0) return;
    brio_patch_slot *all = pages->slots.entries;
    size_t start = (size_t)(entry_for(pages, 0) - all);
    for (size_t i = 1; i < pages->slots.capacity; i++) {
        brio_patch_slot *entry = &all[(start + i) % pages->slots.capacity], slot = *entry;
        if (!slot.key) continue;
        entry->key = 0;
        if (pages->textures[slot.page].width > 0) {
            *entry_for(pages, slot.key) = slot;
        } else {
            pages->slots.count--;
        }
    }
}

void brio_pages_begin_frame(brio_pages *pages) {
    size_t idle_texels = 0;
    bool vacated = false;
    for (size_t i = 0; i < pages->count; i++) {
        brio_mesh_texture *texture = &pages->textures[i];
        uint64_t idle = pages->frame - pages->pages[i].last_used;
        if (idle > 0) idle_texels += (size_t)texture->width * (size_t)texture->height;
        texture->changed = pages->lost || (texture->width > 0 && idle > (idle_texels > IDLE_TEXELS ? 0 : IDLE_FRAMES));
        if (texture->changed) texture->width = texture->height = 0;
        vacated = vacated || texture->changed;
    }
    if (vacated) drop_evicted_slots(pages);
    pages->frame++;
    pages->lost = false;
    pages->upload_count = pages->staged = 0;
}

void brio_pages_end_frame(brio_pages *pages) {
    const uint8_t *pixels = pages->staging;
    for (size_t i = 0; i < pages->upload_count; i++) {
        brio_pixel_box box = pages->uploads[i].box;
        pages->uploads[i].pixels = pixels;
        pixels += (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top) * 4;
    }
}

static bool shelve(brio_page *page, const brio_mesh_texture *texture, int32_t width, int32_t height,
                   brio_pixel_box *out) {
    bool beside = page->shelf_used + width <= texture->width;
    int32_t left = beside ? page->shelf_used : 0, top = page->shelf_top + (beside ? 0 : page->shelf_height);
    if (top + height > texture->height) return false;
    if (!beside || height > page->shelf_height) page->shelf_height = height;
    page->shelf_top = top;
    page->shelf_used = left + width;
    *out = (brio_pixel_box){(int16_t)left, (int16_t)top, (int16_t)(left + width), (int16_t)(top + height)};
    return true;
}

static brio_result find_space(brio_pages *pages, int32_t width, int32_t height, brio_filter filter,
                              brio_mesh_upload *out, brio_error *error) {
    int32_t side = pages->max_side < SHARED_SIDE ? pages->max_side : SHARED_SIDE;
    bool shared = width <= side / 2 && height <= side / 2;
    size_t vacant = pages->count;
    for (size_t i = pages->count; i-- > 0;) {
        const brio_mesh_texture *texture = &pages->textures[i];
        out->texture = (uint32_t)i;
        if (texture->width == 0) {
            vacant = i;
        } else if (shared && pages->pages[i].shared && texture->filter == filter &&
                   shelve(&pages->pages[i], texture, width, height, &out->box)) {
            return BRIO_OK;
        }
    }
    const brio_allocator *allocator = &pages->allocator;
    BRIO_TRY(
        brio_grow(allocator, &pages->textures, &pages->texture_capacity, vacant + 1, sizeof *pages->textures, error));
    BRIO_TRY(brio_grow(allocator, &pages->pages, &pages->page_capacity, vacant + 1, sizeof *pages->pages, error));
    if (vacant == pages->count) pages->count++;
    pages->textures[vacant] = (brio_mesh_texture){shared ? side : width, shared ? side : height, filter, true};
    pages->pages[vacant] = (brio_page){.shared = shared};
    out->texture = (uint32_t)vacant;
    shelve(&pages->pages[vacant], &pages->textures[vacant], width, height, &out->box);
    return BRIO_OK;
}

static void fill_ramp(uint8_t *pixels, int32_t side) {
    for (int32_t i = 0; i < side * side; i++) {
        memset(pixels + i * 4, i % side > BRIO_GUTTER && i / side > BRIO_GUTTER ? 255 : 0, 4);
    }
}

/* A NULL patch is the ramp. */
static brio_result add_slot(brio_pages *pages, uint64_t key, const brio_patch *patch, brio_error *error) {
    int32_t width = patch ? brio_patch_side(patch, 0) : 2 + 2 * BRIO_GUTTER;
    int32_t height = patch ? brio_patch_side(patch, 1) : width;
    size_t bytes = (size_t)width * (size_t)height * 4;
    BRIO_TRY(brio_table_reserve(&pages->slots, &pages->allocator, sizeof(brio_patch_slot), error));
    BRIO_TRY(brio_grow(&pages->allocator, &pages->staging, &pages->staging_capacity, pages->staged + bytes, 1, error));
    BRIO_TRY(brio_grow(&pages->allocator, &pages->uploads, &pages->upload_capacity, pages->upload_count + 1,
                       sizeof *pages->uploads, error));
    brio_mesh_upload upload = {0};
    BRIO_TRY(find_space(pages, width, height, patch ? patch->filter : BRIO_FILTER_LINEAR, &upload, error));
    brio_patch_slot slot = {
        key, upload.texture, {(int16_t)(upload.box.left + BRIO_GUTTER), (int16_t)(upload.box.top + BRIO_GUTTER)}};
    if (patch) {
        slot.clear_rim = brio_patch_fill(patch, pages->staging + pages->staged);
    } else {
        fill_ramp(pages->staging + pages->staged, width);
    }
    pages->staged += bytes;
    pages->uploads[pages->upload_count++] = upload;
    *entry_for(pages, key) = slot;
    pages->slots.count++;
    return BRIO_OK;
}

static brio_result find(brio_pages *pages, uint64_t key, const brio_patch *patch, brio_patch_slot *out,
                        brio_error *error) {
    if (pages->slots.count == 0 || !entry_for(pages, key)->key) BRIO_TRY(add_slot(pages, key, patch, error));
    *out = *entry_for(pages, key);
    pages->pages[out->page].last_used = pages->frame;
    return BRIO_OK;
}

brio_result brio_pages_find(brio_pages *pages, const brio_patch *patch, brio_patch_slot *out, brio_error *error) {
    return find(pages, brio_table_key(brio_patch_hash(patch)), patch, out, error);
}

brio_result brio_pages_find_ramp(brio_pages *pages, brio_patch_slot *out, brio_error *error) {
    return find(pages, RAMP_KEY, NULL, out, error);
}

#include "mesh/pages.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define SHARED_SIDE 1024
#define IDLE_FRAMES 300        /* after which an unused page is evicted */
#define IDLE_TEXELS (1 << 25)  /* that may lie in pages which the last frame did not use */
#define STALE_TEXELS (1 << 21) /* of baked pieces, besides as many as the last frame showed, before all are dropped */
#define RAMP_KEY 1             /* brio_table_key gives no such key */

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
        if (pages->textures[slot.page].width > 0 && pages->pages[slot.page].shelf_used > 0) {
            *entry_for(pages, slot.key) = slot;
        } else {
            pages->slots.count--;
        }
    }
}

void brio_pages_begin_frame(brio_pages *pages) {
    size_t idle_texels = 0;
    const bool empties = pages->baked_texels > 2 * pages->shown_texels + STALE_TEXELS;
    bool vacated = empties;
    for (size_t i = 0; i < pages->count; i++) {
        brio_mesh_texture *texture = &pages->textures[i];
        uint64_t idle = pages->frame - pages->pages[i].last_used;
        if (idle > 0) idle_texels += (size_t)texture->width * (size_t)texture->height;
        texture->changed = pages->lost || (texture->width > 0 && idle > (idle_texels > IDLE_TEXELS ? 0 : IDLE_FRAMES));
        if (texture->changed) texture->width = texture->height = 0;
        brio_page *page = &pages->pages[i];
        if (empties && page->use == BRIO_PAGE_BAKED)
            *page = (brio_page){.use = page->use, .last_used = page->last_used};
        vacated = vacated || texture->changed;
    }
    if (vacated) drop_evicted_slots(pages);
    pages->frame++;
    pages->lost = false;
    pages->upload_count = pages->staged = pages->shown_texels = 0;
    if (empties) pages->baked_texels = 0;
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

static brio_result find_space(brio_pages *pages, int32_t width, int32_t height, brio_filter filter, bool baked,
                              brio_mesh_upload *out, brio_error *error) {
    int32_t side = pages->max_side < SHARED_SIDE ? pages->max_side : SHARED_SIDE;
    bool shared = width <= side / 2 && height <= side / 2;
    const brio_page_use use = baked ? BRIO_PAGE_BAKED : shared ? BRIO_PAGE_SHARED : BRIO_PAGE_WHOLE;
    size_t vacant = pages->count;
    for (size_t i = pages->count; i-- > 0;) {
        const brio_mesh_texture *texture = &pages->textures[i];
        out->texture = (uint32_t)i;
        if (texture->width == 0) {
            vacant = i;
        } else if (shared && pages->pages[i].use == use && texture->filter == filter &&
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
    pages->pages[vacant] = (brio_page){.use = use};
    out->texture = (uint32_t)vacant;
    shelve(&pages->pages[vacant], &pages->textures[vacant], width, height, &out->box);
    return BRIO_OK;
}

static void fill_ramp(uint8_t *pixels, int32_t side) {
    for (int32_t i = 0; i < side * side; i++) {
        memset(pixels + i * 4, i % side > BRIO_GUTTER && i / side > BRIO_GUTTER ? 255 : 0, 4);
    }
}

/* Makes a slot for a key, with room to upload its texels. */
static brio_result add_slot(brio_pages *pages, uint64_t key, int32_t width, int32_t height, brio_filter filter,
                            bool baked, brio_error *error) {
    const size_t bytes = (size_t)width * (size_t)height * 4;
    BRIO_TRY(brio_table_reserve(&pages->slots, &pages->allocator, sizeof(brio_patch_slot), error));
    BRIO_TRY(brio_grow(&pages->allocator, &pages->staging, &pages->staging_capacity, pages->staged + bytes, 1, error));
    BRIO_TRY(brio_grow(&pages->allocator, &pages->uploads, &pages->upload_capacity, pages->upload_count + 1,
                       sizeof *pages->uploads, error));
    brio_mesh_upload *upload = &pages->uploads[pages->upload_count];
    BRIO_TRY(find_space(pages, width, height, filter, baked, upload, error));
    const int gutter = baked ? 0 : BRIO_GUTTER;
    *entry_for(pages, key) = (brio_patch_slot){
        key, upload->texture, {(int16_t)(upload->box.left + gutter), (int16_t)(upload->box.top + gutter)}};
    pages->slots.count++;
    return BRIO_OK;
}

/* The place for the texels of the slot that has just been added. */
static uint8_t *begin_upload(brio_pages *pages) {
    const brio_pixel_box box = pages->uploads[pages->upload_count++].box;
    uint8_t *place = pages->staging + pages->staged;
    pages->staged += (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top) * 4;
    return place;
}

static bool has_slot(const brio_pages *pages, uint64_t key) {
    return pages->slots.count > 0 && entry_for(pages, key)->key;
}

static brio_patch_slot use_slot(brio_pages *pages, uint64_t key) {
    const brio_patch_slot slot = *entry_for(pages, key);
    pages->pages[slot.page].last_used = pages->frame;
    return slot;
}

brio_result brio_pages_find(brio_pages *pages, const brio_patch *patch, brio_patch_slot *out, brio_error *error) {
    const uint64_t key = brio_table_key(brio_patch_hash(patch));
    if (!has_slot(pages, key)) {
        BRIO_TRY(
            add_slot(pages, key, brio_patch_side(patch, 0), brio_patch_side(patch, 1), patch->filter, false, error));
        entry_for(pages, key)->clear_rim = brio_patch_fill(patch, begin_upload(pages));
    }
    *out = use_slot(pages, key);
    return BRIO_OK;
}

brio_result brio_pages_find_ramp(brio_pages *pages, brio_patch_slot *out, brio_error *error) {
    const int32_t side = 2 + 2 * BRIO_GUTTER;
    if (!has_slot(pages, RAMP_KEY)) {
        BRIO_TRY(add_slot(pages, RAMP_KEY, side, side, BRIO_FILTER_LINEAR, false, error));
        fill_ramp(begin_upload(pages), side);
    }
    *out = use_slot(pages, RAMP_KEY);
    return BRIO_OK;
}

/* Pieces */

static bool is_flat(const brio_piece *piece) {
    const size_t bytes = (size_t)piece->width * 4;
    if (memcmp(piece->pixels, piece->pixels + 4, bytes - 4) != 0) return false;
    for (size_t y = 1; y < (size_t)piece->height; y++) {
        if (memcmp(piece->pixels, piece->pixels + y * piece->stride, bytes) != 0) return false;
    }
    return true;
}

static brio_result add_piece(brio_pages *pages, uint64_t key, const brio_piece *piece, brio_error *error) {
    const bool flat = is_flat(piece), empty = flat && memcmp(piece->pixels, "\0\0\0", 4) == 0;
    const int32_t width = flat ? 1 : piece->width, height = flat ? 1 : piece->height;
    BRIO_TRY(add_slot(pages, key, width, height, BRIO_FILTER_NEAREST, true, error));
    entry_for(pages, key)->is_flat = flat;
    entry_for(pages, key)->is_empty = empty;
    pages->baked_texels += (size_t)piece->width * (size_t)piece->height;
    if (empty) return BRIO_OK;
    uint8_t *texels = begin_upload(pages);
    for (size_t y = 0, bytes = (size_t)width * 4; y < (size_t)height; y++)
        memcpy(texels + y * bytes, piece->pixels + y * piece->stride, bytes);
    return BRIO_OK;
}

bool brio_pages_have_piece(const brio_pages *pages, const brio_piece *piece) {
    return has_slot(pages, brio_table_key(piece->hash));
}

brio_result brio_pages_find_piece(brio_pages *pages, const brio_piece *piece, brio_patch_slot *out, brio_error *error) {
    const uint64_t key = brio_table_key(piece->hash);
    if (!has_slot(pages, key)) BRIO_TRY(add_piece(pages, key, piece, error));
    pages->shown_texels += (size_t)piece->width * (size_t)piece->height;
    *out = use_slot(pages, key);
    return BRIO_OK;
}

/* What the host's textures hold. Small patches share pages, so that sprites, glyphs and shapes draw in one batch. */
#ifndef BRIO_MESH_PAGES_H
#define BRIO_MESH_PAGES_H

#include "base/table.h"
#include "mesh/patch.h"

#include <brio/mesh.h>

typedef struct brio_page {
    int32_t shelf_top, shelf_height, shelf_used; /* the row of patches that is being filled */
    bool shared;
    uint64_t last_used; /* a frame's number */
} brio_page;

/* A patch's position in a texture page. */
typedef struct brio_patch_slot {
    uint64_t key;
    uint32_t page;
    int16_t corner[2]; /* inside the gutter */
    bool clear_rim;
} brio_patch_slot;

/* All zero, with the first two set, is empty. */
typedef struct brio_pages {
    brio_allocator allocator;
    int32_t max_side;
    uint64_t frame;
    bool lost; /* the host's textures no longer match these pages */
    brio_mesh_texture *textures;
    brio_page *pages; /* one for each texture */
    size_t count, texture_capacity, page_capacity;
    brio_table slots;
    brio_mesh_upload *uploads;
    size_t upload_count, upload_capacity;
    uint8_t *staging; /* the uploads' pixels, one after another */
    size_t staged, staging_capacity;
} brio_pages;

void brio_pages_release(brio_pages *pages);
/* Evicts the pages that have long been out of use. */
void brio_pages_begin_frame(brio_pages *pages);
/* Points the uploads at their pixels, which no longer move. */
void brio_pages_end_frame(brio_pages *pages);

brio_result brio_pages_find(brio_pages *pages, const brio_patch *patch, brio_patch_slot *out, brio_error *error);
/* For quads without an image: a patch of two by two texels, of which only the last is white. Sampled at (0.5 + a,
 * 0.5 + b) it gives a * b, which is a corner's coverage, and which no colours at a triangle's vertices can. */
brio_result brio_pages_find_ramp(brio_pages *pages, brio_patch_slot *out, brio_error *error);

#endif

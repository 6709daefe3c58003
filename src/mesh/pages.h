/* What the host's textures hold. Small patches share pages, so that sprites, glyphs and shapes draw in one batch. */
#ifndef BRIO_MESH_PAGES_H
#define BRIO_MESH_PAGES_H

#include "base/table.h"
#include "mesh/patch.h"

#include <brio/mesh.h>

enum { BRIO_PIECE_SIDE = 128 }; /* of the squares into which a baked picture is cut */

/* Baked pictures often change with each frame, so their pages are emptied and filled again rather than replaced. */
typedef enum brio_page_use { BRIO_PAGE_WHOLE, BRIO_PAGE_SHARED, BRIO_PAGE_BAKED } brio_page_use;

typedef struct brio_page {
    int32_t shelf_top, shelf_height, shelf_used; /* the row of patches that is being filled */
    brio_page_use use;
    uint64_t last_used; /* a frame's number */
} brio_page;

/* A patch's or a piece's position in a texture page. */
typedef struct brio_patch_slot {
    uint64_t key;
    uint32_t page;
    int16_t corner[2]; /* inside the gutter */
    bool clear_rim;
    bool is_flat, is_empty; /* a piece of one colour is one texel, and a transparent one is not uploaded */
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
    size_t baked_texels, shown_texels; /* since their pages were emptied; and those of them that this frame shows */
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

/* A part of a baked picture. Its rows of premultiplied pixels lie `stride` bytes apart. */
typedef struct brio_piece {
    uint64_t hash;
    int32_t width, height;
    const uint8_t *pixels; /* needed only if the pages lack it */
    size_t stride;
} brio_piece;

bool brio_pages_have_piece(const brio_pages *pages, const brio_piece *piece);
brio_result brio_pages_find_piece(brio_pages *pages, const brio_piece *piece, brio_patch_slot *out, brio_error *error);

#endif

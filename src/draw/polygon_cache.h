/* The polygons that a draw list has made lately, by a hash of all that went into each. */
#ifndef BRIO_DRAW_POLYGON_CACHE_H
#define BRIO_DRAW_POLYGON_CACHE_H

#include "base/table.h"
#include "draw/detail.h"
#include "vector/flat.h"

/* Zero, with the flat's allocator, is empty. */
typedef struct brio_polygon_cache {
    brio_flat flat; /* where the next polygon is put together */
    brio_table slots;
    uint64_t frame;
    size_t bytes;
    size_t used, used_before; /* the bytes of those that this frame has drawn, and that the one before drew */
    bool made;                /* this frame has used the flat */
} brio_polygon_cache;

/* A detail with that polygon alone, or NULL. It lasts until the frame ends. */
const brio_detail *brio_polygon_cache_find(brio_polygon_cache *cache, uint64_t hash);
/* Adds what the flat holds, as brio_polygon_make does. */
brio_result brio_polygon_cache_add(brio_polygon_cache *cache, uint64_t hash, brio_vec2 origin, double unit,
                                   const brio_detail **out, brio_error *error);

/* Keeps what the last two frames drew, and at most as much again and a megabyte. */
void brio_polygon_cache_end_frame(brio_polygon_cache *cache);
void brio_polygon_cache_free(brio_polygon_cache *cache);

#endif

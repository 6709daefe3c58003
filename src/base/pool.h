/* Blocks that are kept for reuse, so that what comes and goes at a steady pace stops reaching the allocator. */
#ifndef BRIO_BASE_POOL_H
#define BRIO_BASE_POOL_H

#include <brio/base.h>

/* All zero is empty. */
typedef struct brio_pool {
    void *spare[96]; /* a list for each size, threaded through its blocks */
} brio_pool;

/* A zeroed block of at most 2^26 bytes, or NULL. */
void *brio_pool_take(brio_pool *pool, const brio_allocator *allocator, size_t size);
/* `size` is the one that it was taken with. */
void brio_pool_give(brio_pool *pool, void *block, size_t size);
/* Frees the blocks that have been given back. */
void brio_pool_release(brio_pool *pool, const brio_allocator *allocator);

#endif

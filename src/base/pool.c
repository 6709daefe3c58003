#include "base/pool.h"

#include "base/error.h"

#include <string.h>

/* Four sizes to each doubling, from 64 bytes, so that at most a fifth of a block is wasted. */
static size_t size_of_list(size_t list) {
    return (4 + list % 4) << (list / 4 + 4);
}

static size_t list_for(size_t size) {
    size_t list = 0;
    while (size_of_list(list) < size) list++;
    return list;
}

void *brio_pool_take(brio_pool *pool, const brio_allocator *allocator, size_t size) {
    size_t list = list_for(size);
    void *block = pool->spare[list];
    if (!block) return brio_allocate(allocator, 1, size_of_list(list));
    pool->spare[list] = *(void **)block;
    return memset(block, 0, size);
}

void brio_pool_give(brio_pool *pool, void *block, size_t size) {
    size_t list = list_for(size);
    *(void **)block = pool->spare[list];
    pool->spare[list] = block;
}

void brio_pool_release(brio_pool *pool, const brio_allocator *allocator) {
    for (size_t list = 0; list < BRIO_COUNT(pool->spare); list++) {
        while (pool->spare[list]) {
            void *block = pool->spare[list];
            pool->spare[list] = *(void **)block;
            brio_free(allocator, block);
        }
    }
}

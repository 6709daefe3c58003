#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static void *resize(const brio_allocator *allocator, void *block, size_t count, size_t size) {
    if (size != 0 && count > PTRDIFF_MAX / size) return NULL;
    size_t bytes = count * size;
    if (bytes == 0) bytes = 1; /* 0 would free the block */
    return allocator && allocator->resize ? allocator->resize(allocator->user, block, bytes) : realloc(block, bytes);
}

void *brio_allocate(const brio_allocator *allocator, size_t count, size_t size) {
    void *block = resize(allocator, NULL, count, size);
    if (block) memset(block, 0, count * size);
    return block;
}

void brio_free(const brio_allocator *allocator, void *block) {
    if (!block) return;
    if (allocator && allocator->resize) {
        allocator->resize(allocator->user, block, 0);
    } else {
        free(block);
    }
}

brio_result brio_grow(const brio_allocator *allocator, void *items_pointer, size_t *capacity, size_t needed,
                      size_t size, brio_error *error) {
    if (needed <= *capacity) return BRIO_OK;
    size_t grown = needed > *capacity * 2 ? needed : *capacity * 2;
    void *items;
    memcpy(&items, items_pointer, sizeof items); /* the caller's pointer has its own type */
    items = resize(allocator, items, grown, size);
    if (!items) return BRIO_NO_MEMORY(error);
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return BRIO_OK;
}

void *brio_duplicate(const brio_allocator *allocator, const void *block, size_t size) {
    void *copy = resize(allocator, NULL, 1, size);
    if (copy && size) memcpy(copy, block, size);
    return copy;
}

void brio_free_constant(const brio_allocator *allocator, const void *block) {
    union {
        const void *constant;
        void *owned;
    } pointer = {block};
    brio_free(allocator, pointer.owned);
}

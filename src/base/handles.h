/* Handles that can be kept after their object is gone: a slot's generation, above its index plus 1. */
#ifndef BRIO_BASE_HANDLES_H
#define BRIO_BASE_HANDLES_H

#include <brio/base.h>

typedef struct brio_slot {
    void *object; /* NULL if it is free */
    uint32_t generation;
    uint32_t next_free; /* as an index plus 1 */
} brio_slot;

/* All zero is empty. Free `slots` to release it. */
typedef struct brio_handles {
    brio_slot *slots;
    size_t count, capacity;
    uint32_t first_free;
} brio_handles;

/* Makes room for one more. `what` is the plural for the message when there are `limit` already. */
brio_result brio_handles_reserve(brio_handles *handles, const brio_allocator *allocator, size_t limit, const char *what,
                                 brio_error *error);
/* Call brio_handles_reserve first. */
uint64_t brio_handles_add(brio_handles *handles, void *object);
void brio_handles_remove(brio_handles *handles, uint64_t handle);

/* NULL if the handle's object has been removed. */
static inline void *brio_handles_find(const brio_handles *handles, uint64_t handle) {
    uint32_t index = (uint32_t)handle - 1;
    if (index >= handles->count || handles->slots[index].generation != handle >> 32) return NULL;
    return handles->slots[index].object;
}

#endif

#include "base/handles.h"

#include "base/error.h"
#include "base/memory.h"

brio_result brio_handles_reserve(brio_handles *handles, const brio_allocator *allocator, size_t limit, const char *what,
                                 brio_error *error) {
    if (handles->first_free != 0) return BRIO_OK;
    if (handles->count == limit) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the limit of %zu %s has been reached", limit, what);
    }
    BRIO_TRY(brio_grow(allocator, &handles->slots, &handles->capacity, handles->count + 1, sizeof(brio_slot), error));
    handles->slots[handles->count++] = (brio_slot){0};
    handles->first_free = (uint32_t)handles->count;
    return BRIO_OK;
}

uint64_t brio_handles_add(brio_handles *handles, void *object) {
    uint32_t number = handles->first_free;
    brio_slot *slot = &handles->slots[number - 1];
    slot->object = object;
    handles->first_free = slot->next_free;
    return (uint64_t)slot->generation << 32 | number;
}

void brio_handles_remove(brio_handles *handles, uint64_t handle) {
    brio_slot *slot = &handles->slots[(uint32_t)handle - 1];
    slot->object = NULL;
    /* Retire a slot whose generation wraps: reusing it would bring an ancient handle back to life. */
    if (++slot->generation == 0) return;
    slot->next_free = handles->first_free;
    handles->first_free = (uint32_t)handle;
}

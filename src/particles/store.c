#include "particles/store.h"

#include "base/error.h"

#include <string.h>

/* To the front of `to`, which may be the same store. */
static void move_rows(const brio_store *from, brio_store *to) {
    size_t first = from->first, count = from->end - first;
    if (count > 0) {
        memmove(to->birth, from->birth + first, count * sizeof *to->birth);
        memmove(to->luck, from->luck + first, count * sizeof *to->luck);
        for (int i = 0; i < BRIO_COLUMN_COUNT; i++)
            memmove(to->columns[i], from->columns[i] + first, count * sizeof(float));
    }
    to->first = 0;
    to->end = count;
}

brio_result brio_store_reserve(brio_store *store, size_t more, const brio_allocator *allocator, brio_error *error) {
    if (store->end + more <= store->capacity) return BRIO_OK;
    /* Slide only while that frees a fifth of the room, so that a birth costs a few moved rows at the most. */
    size_t needed = store->end - store->first + more;
    if (needed <= store->capacity - store->capacity / 5) {
        move_rows(store, store);
        return BRIO_OK;
    }
    brio_store grown = {.capacity = needed + needed / 2 + 16};
    grown.birth =
        brio_allocate(allocator, grown.capacity, sizeof(double) + sizeof(uint64_t) + BRIO_COLUMN_COUNT * sizeof(float));
    if (!grown.birth) return BRIO_NO_MEMORY(error);
    grown.luck = (uint64_t *)(grown.birth + grown.capacity);
    float *column = (float *)(grown.luck + grown.capacity);
    for (int i = 0; i < BRIO_COLUMN_COUNT; i++, column += grown.capacity) grown.columns[i] = column;
    move_rows(store, &grown);
    brio_store_release(store, allocator);
    *store = grown;
    return BRIO_OK;
}

void brio_store_release(brio_store *store, const brio_allocator *allocator) {
    brio_free(allocator, store->birth);
    *store = (brio_store){0};
}

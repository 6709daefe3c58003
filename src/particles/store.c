#include "particles/store.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static void move(void *array, size_t size, size_t from, size_t to, size_t count) {
    if (array) memmove((char *)array + to * size, (char *)array + from * size, count * size);
}

void brio_store_close_gap(brio_store *store, size_t to, size_t from) {
    size_t count = store->end - from;
    store->first = 0;
    store->end = to + count;
    if (to == from) return;
    move(store->birth, sizeof(double), from, to, count);
    move(store->own, sizeof(double), from, to, count);
    for (int i = 0; i < COLUMN_COUNT; i++) move(store->columns[i], sizeof(float), from, to, count);
}

/* The new rows are zero, because a kernel reads past the last. */
static bool enlarge(void *pointer, size_t size, size_t used, size_t capacity, const brio_allocator *allocator) {
    void *old, *grown = brio_allocate(allocator, capacity + BRIO_STORE_PADDING, size);
    if (!grown) return false;
    memcpy(&old, pointer, sizeof old);
    if (old) memcpy(grown, old, used * size);
    brio_free(allocator, old);
    memcpy(pointer, &grown, sizeof grown);
    return true;
}

brio_result brio_store_reserve(brio_store *store, size_t more, const brio_allocator *allocator, brio_error *error) {
    if (store->end + more <= store->capacity) return BRIO_OK;
    brio_store_close_gap(store, 0, store->first);
    /* Sliding the rows down is enough only if it frees a fifth of the room, so that a birth costs a few moved rows at
     * most. */
    size_t used = store->end, needed = used + more, capacity = needed + needed / 2 + 16;
    if (needed <= store->capacity - store->capacity / 5) return BRIO_OK;
    bool grown = enlarge(&store->birth, sizeof(double), used, capacity, allocator);
    if (store->has_own) grown = grown && enlarge(&store->own, sizeof(double), used, capacity, allocator);
    for (size_t i = 0; i < store->varying_count; i++) {
        grown = grown && enlarge(&store->columns[store->varying[i]], sizeof(float), used, capacity, allocator);
    }
    if (!grown) return BRIO_NO_MEMORY(error);
    store->capacity = capacity;
    return BRIO_OK;
}

brio_result brio_store_vary(brio_store *store, int column, const brio_allocator *allocator, brio_error *error) {
    if (store->columns[column]) return BRIO_OK;
    if (!enlarge(&store->columns[column], sizeof(float), 0, store->capacity, allocator)) return BRIO_NO_MEMORY(error);
    for (size_t row = store->first; row < store->end; row++) store->columns[column][row] = store->shared[column];
    store->varying[store->varying_count++] = (uint8_t)column;
    return BRIO_OK;
}

/* By their bits, so that a particle's values never depend on which others are in the store. */
static bool same_floats(const void *a, const void *b, size_t count) {
    return memcmp(a, b, count * sizeof(float)) == 0;
}

brio_result brio_store_append(brio_store *store, double birth, double own, const float row[COLUMN_COUNT],
                              const brio_allocator *allocator, brio_error *error) {
    if (store->end == store->capacity) BRIO_TRY(brio_store_reserve(store, 1, allocator, error));
    size_t index = store->end;
    if (index == store->first) memcpy(store->shared, row, sizeof store->shared);
    for (size_t i = 0; i < store->varying_count; i++) {
        int column = store->varying[i];
        store->columns[column][index] = row[column];
        store->shared[column] = row[column]; /* it is unused, and now drops out of the comparison */
    }
    if (!same_floats(row, store->shared, COLUMN_COUNT)) {
        for (int column = 0; column < COLUMN_COUNT; column++) {
            if (same_floats(&row[column], &store->shared[column], 1)) continue;
            BRIO_TRY(brio_store_vary(store, column, allocator, error));
            store->columns[column][index] = row[column];
        }
    }
    store->birth[index] = birth;
    if (store->has_own) store->own[index] = own;
    store->end++;
    store->appended++;
    return BRIO_OK;
}

size_t brio_store_after(const brio_store *store, double time) {
    size_t at = store->first;
    for (size_t end = store->end; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (store->birth[middle] <= time) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

void brio_store_release(brio_store *store, const brio_allocator *allocator) {
    brio_free(allocator, store->birth);
    brio_free(allocator, store->own);
    for (int i = 0; i < COLUMN_COUNT; i++) brio_free(allocator, store->columns[i]);
    *store = (brio_store){0};
}

#include "base/table.h"

#include "base/error.h"

#include <string.h>

brio_result brio_table_reserve(brio_table *table, const brio_allocator *allocator, size_t size, brio_error *error) {
    if (2 * table->count < table->capacity) return BRIO_OK;
    brio_table grown = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 256};
    grown.entries = brio_allocate(allocator, grown.capacity, size);
    if (!grown.entries) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < table->capacity; i++) {
        const uint64_t *entry = (void *)((char *)table->entries + i * size);
        if (*entry != 0) memcpy(brio_table_find(&grown, size, *entry), entry, size);
    }
    brio_free(allocator, table->entries);
    *table = grown;
    return BRIO_OK;
}

/* Later entries move back into the gap, since a search for them would stop at a vacant entry. */
void brio_table_remove(brio_table *table, size_t size, void *entry) {
    char *entries = table->entries;
    size_t mask = table->capacity - 1, gap = (size_t)((char *)entry - entries) / size;
    for (size_t at = (gap + 1) & mask;; at = (at + 1) & mask) {
        const uint64_t *key = (void *)(entries + at * size);
        if (*key == 0) break;
        if (((at - (size_t)*key) & mask) < ((at - gap) & mask)) continue; /* its search starts after the gap */
        memcpy(entries + gap * size, key, size);
        gap = at;
    }
    memset(entries + gap * size, 0, size);
    table->count--;
}

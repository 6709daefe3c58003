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

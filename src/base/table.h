/* A hash table of structs whose first member is a uint64_t key. The key is itself a hash, long enough to identify what
 * was hashed. It is never 0, which marks a vacant entry. */
#ifndef BRIO_BASE_TABLE_H
#define BRIO_BASE_TABLE_H

#include <brio/base.h>

/* All zero is empty. Free `entries` to release it. */
typedef struct brio_table {
    void *entries;
    size_t count, capacity; /* it is at most half full, and the capacity is a power of two */
} brio_table;

/* Makes room for one more entry of `size` bytes. The caller that fills a vacant entry increments `count`. */
brio_result brio_table_reserve(brio_table *table, const brio_allocator *allocator, size_t size, brio_error *error);

/* Removes an entry that is in the table. Other entries may move. */
void brio_table_remove(brio_table *table, size_t size, void *entry);

/* A key for any hash. */
static inline uint64_t brio_table_key(uint64_t hash) {
    return hash | UINT64_C(1) << 63;
}

/* The entry with that key, or the vacant one where it belongs. The table must have been reserved at least once. */
static inline void *brio_table_find(const brio_table *table, size_t size, uint64_t key) {
    for (size_t at = (size_t)key;; at++) {
        uint64_t *entry = (void *)((char *)table->entries + (at & (table->capacity - 1)) * size);
        if (*entry == key || *entry == 0) return entry;
    }
}

#endif

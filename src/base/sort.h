#ifndef BRIO_BASE_SORT_H
#define BRIO_BASE_SORT_H

#include <brio/base.h>

/* In place of qsort, which may allocate. It is not stable, so `before` must be a total order. Items that are in order
 * already cost one pass. */
void brio_sort(void *items, size_t count, size_t size, bool (*before)(const void *a, const void *b));

/* A radix sort by the bits from `lowest` up, which keeps the order of keys that agree in those. `spare` has room for as
 * many keys. */
void brio_sort_keys(uint64_t *keys, uint64_t *spare, size_t count, int lowest);

#endif

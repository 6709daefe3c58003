#ifndef BRIO_BASE_SORT_H
#define BRIO_BASE_SORT_H

#include <brio/base.h>

/* In place of qsort, which may allocate. It is not stable, so `before` must be a total order. Items that are in order
 * already cost one pass. */
void brio_sort(void *items, size_t count, size_t size, bool (*before)(const void *a, const void *b));

#endif

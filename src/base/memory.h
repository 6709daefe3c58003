/* Growing arrays and copies, on the caller's allocator. */
#ifndef BRIO_BASE_MEMORY_H
#define BRIO_BASE_MEMORY_H

#include <brio/base.h>

enum { BRIO_CACHE_LINE = 64 }; /* bytes */

/* Makes the array that `items_pointer` points to hold at least `needed` elements, at least doubling it when it must
 * grow. New elements are not zeroed. On failure the array is as it was. */
brio_result brio_grow(const brio_allocator *allocator, void *items_pointer, size_t *capacity, size_t needed,
                      size_t size, brio_error *error);

/* NULL if there is no memory. */
void *brio_duplicate(const brio_allocator *allocator, const void *block, size_t size);

/* Frees a copy that we own, but keep in a field that is const for everyone else. */
void brio_free_constant(const brio_allocator *allocator, const void *block);

#endif

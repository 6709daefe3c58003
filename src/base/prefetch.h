/* Asking for memory before it is needed. It is only a hint, so the block may have been freed. */
#ifndef BRIO_BASE_PREFETCH_H
#define BRIO_BASE_PREFETCH_H

#include "base/memory.h"

static inline void brio_prefetch(const void *block, size_t size) {
    const char *bytes = block;
    for (size_t at = 0; at < size - 1; at += BRIO_CACHE_LINE) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + size - 1);
}

#endif

/* Hashing blocks of memory, for caches and comparisons. No picture may depend on the result. */
#ifndef BRIO_BASE_HASH_H
#define BRIO_BASE_HASH_H

#include <brio/math.h>

uint64_t brio_hash_bytes(uint64_t seed, const void *bytes, size_t size);

#endif

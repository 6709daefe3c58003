/* Every scene's random values come from these. Changing a constant changes every particle that users have placed. */
#include "base/hash.h"

#include <string.h>

/* The finaliser of SplitMix64: a bijection in which each input bit flips about half of the output. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

uint64_t brio_hash(uint64_t seed, uint64_t value) {
    return scramble(scramble(seed) + (value + 1) * 0x9e3779b97f4a7c15U);
}

uint64_t brio_hash_string(uint64_t seed, const char *string) {
    for (; *string; string++) seed = brio_hash(seed, (uint8_t)*string);
    return brio_hash(seed, 0);
}

double brio_hash_unit(uint64_t hash) {
    return (double)(hash >> 11) * 0x1p-53;
}

uint64_t brio_hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    const char *at = bytes;
    uint64_t word;
    seed = brio_hash(seed, size);
    if (size >= 8 * sizeof word) { /* four chains, which the processor works on at once */
        uint64_t lanes[4] = {seed, ~seed, scramble(seed), scramble(~seed)}, words[4];
        for (; size >= sizeof words; size -= sizeof words, at += sizeof words) {
            memcpy(words, at, sizeof words);
            for (int i = 0; i < 4; i++) lanes[i] = scramble(lanes[i] ^ words[i]);
        }
        for (int i = 0; i < 4; i++) seed = brio_hash(seed, lanes[i]);
    }
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        seed = scramble(seed ^ word);
    }
    word = 0;
    if (size > 0) memcpy(&word, at, size);
    return brio_hash(seed, word);
}

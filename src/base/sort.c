#include "base/sort.h"

#include <string.h>

typedef struct heap {
    uint8_t *items;
    size_t size;
    bool (*before)(const void *a, const void *b);
} heap;

static bool precedes(const heap *sorted, size_t a, size_t b) {
    return sorted->before(sorted->items + a * sorted->size, sorted->items + b * sorted->size);
}

static void swap(const heap *sorted, size_t a, size_t b) {
    uint8_t *first = sorted->items + a * sorted->size, *second = sorted->items + b * sorted->size;
    for (size_t i = 0; i < sorted->size; i++) {
        uint8_t kept = first[i];
        first[i] = second[i];
        second[i] = kept;
    }
}

static void sink(const heap *sorted, size_t at, size_t count) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && precedes(sorted, child, child + 1)) child++;
        if (!precedes(sorted, at, child)) return;
        swap(sorted, at, child);
    }
}

void brio_sort(void *items, size_t count, size_t size, bool (*before)(const void *a, const void *b)) {
    const heap sorted = {items, size, before};
    size_t ordered = 1;
    while (ordered < count && !precedes(&sorted, ordered, ordered - 1)) ordered++;
    if (ordered >= count) return;
    for (size_t i = count / 2; i-- > 0;) sink(&sorted, i, count);
    while (--count > 0) {
        swap(&sorted, 0, count);
        sink(&sorted, 0, count);
    }
}

void brio_sort_keys(uint64_t *keys, uint64_t *spare, size_t count, int lowest) {
    uint64_t differing = 0, *from = keys, *to = spare;
    for (size_t i = 1; i < count; i++) differing |= keys[i] ^ keys[0];
    for (int shift = lowest; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0) continue;
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) memcpy(keys, from, count * sizeof *keys);
}

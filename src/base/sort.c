#include "base/sort.h"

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
